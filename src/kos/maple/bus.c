#include "bus.h"

#include "kos/init_flags.h"
#include "kos/thread/wait.h"
#include "native/native.h"
#include "support/array.h"

#include <dc/maple/controller.h>
#include <dc/maple/mouse.h>
#include <dc/video.h>

#include <stdio.h>

#undef maple_attach_callback
#undef maple_detach_callback

enum kind {
    KIND_NONE,
    KIND_PAD,
    KIND_KEYBOARD,
    KIND_MOUSE,
    KIND_GUN,
    KIND_VMU,
    KIND_RUMBLE,
    KIND_COUNT,
};

static const struct model {
    const char *name;
    maple_driver_t driver;
    uint32_t init_flag;
    uint32_t function_data[3];
} models[KIND_COUNT] = {
    [KIND_PAD] = { "Dreamcast Controller",
                   { MAPLE_FUNC_CONTROLLER, "Controller Driver" },
                   INIT_CONTROLLER,
                   { CONT_TYPE_STANDARD_CONTROLLER } },
    [KIND_KEYBOARD] = { "Keyboard",
                        { MAPLE_FUNC_KEYBOARD, "Keyboard Driver" },
                        INIT_KEYBOARD,
                        { 0x80000502 } },
    [KIND_MOUSE] = { "Dreamcast Mouse",
                     { MAPLE_FUNC_MOUSE, "Mouse Driver" },
                     INIT_MOUSE,
                     { 0x00070E00 } },
    [KIND_GUN] = { "Dreamcast Gun",
                   { MAPLE_FUNC_LIGHTGUN | MAPLE_FUNC_CONTROLLER, "Lightgun" },
                   INIT_LIGHTGUN,
                   { 0, 0xFE000000 } },
    [KIND_VMU] = { "Visual Memory",
                   { MAPLE_FUNC_MEMCARD | MAPLE_FUNC_LCD | MAPLE_FUNC_CLOCK, "VMU Driver" },
                   INIT_VMU,
                   { 0x403F7E7E, 0x00100500, 0x00410F00 } },
    [KIND_RUMBLE] = { "Puru Puru Pack",
                      { MAPLE_FUNC_PURUPURU, "PuruPuru (Vibration) Pack" },
                      INIT_PURUPURU,
                      { 0x00000101 } },
};

struct callback {
    maple_user_callback_t function;
    maple_attach_callback_t without_user;
    void *user;
    maple_device_t *device;
};

static struct bus {
    bool started;
    struct slot {
        enum kind kind;
        maple_device_t device;
    } slots[MAPLE_PORT_COUNT][MAPLE_UNIT_COUNT];
    struct callback on_attach[KIND_COUNT], on_detach[KIND_COUNT];
    struct mouse last_mouse;
    mouse_state_t mouse;
} bus;

maple_state_t maple_state = { .gun_port = -1 };

void maple_reset(void)
{
    memset(&bus, 0, sizeof bus);
    maple_state = (maple_state_t){ .gun_port = -1 };
    controller_reset();
    frames_reset();
    keyboard_reset();
}

static void take_port(enum kind kinds[MAPLE_PORT_COUNT], enum kind kind, int usual_port)
{
    for (int i = 0; i < MAPLE_PORT_COUNT; i++) {
        int port = (usual_port + MAPLE_PORT_COUNT - i) % MAPLE_PORT_COUNT;
        if (!kinds[port]) {
            kinds[port] = kind;
            return;
        }
    }
}

static void assign_ports(const struct input *input, enum kind kinds[MAPLE_PORT_COUNT])
{
    for (int port = 0; port < MAPLE_PORT_COUNT; port++)
        kinds[port] = input->pads[port].connected ? KIND_PAD : KIND_NONE;
    if (input->keyboard.connected)
        take_port(kinds, KIND_KEYBOARD, 3);
    if (input->mouse.connected)
        take_port(kinds, KIND_MOUSE, 2);
    if (input->gun.connected)
        take_port(kinds, KIND_GUN, 1);
}

static void call_back(void *argument)
{
    const struct callback *callback = argument;
    if (callback->function)
        callback->function(callback->device, callback->user);
    else
        callback->without_user(callback->device);
}

static bool is_set(const struct callback *callback)
{
    return callback->function || callback->without_user;
}

static void announce(struct callback callback, maple_device_t *device)
{
    callback.device = device;
    if (is_set(&callback))
        native_call_user(call_back, &callback);
}

static void *read_mouse(const struct mouse *mouse)
{
    bus.mouse = (mouse_state_t){ mouse->buttons, mouse->x - bus.last_mouse.x,
                                 mouse->y - bus.last_mouse.y, mouse->wheel - bus.last_mouse.wheel };
    bus.last_mouse = *mouse;
    return &bus.mouse;
}

static void *read_gun(int port, const struct gun *gun)
{
    /* The counters count from the sync pulses, where the picture starts some way in. */
    if (maple_state.gun_port == port) {
        maple_state.gun_x = (gun->x + vid_mode->bitmapx) & 0x3FF;
        maple_state.gun_y =
            (gun->y / (vid_mode->flags & VID_INTERLACE ? 2 : 1) + vid_mode->bitmapy) & 0x3FF;
    }
    return controller_read(port, &(struct pad){ .buttons = gun->buttons });
}

static void *read_status(enum kind kind, int port, const struct input *input)
{
    switch (kind) {
    case KIND_PAD:
        return controller_read(port, &input->pads[port]);
    case KIND_KEYBOARD:
        return keyboard_read(&input->keyboard);
    case KIND_MOUSE:
        return read_mouse(&input->mouse);
    case KIND_GUN:
        return read_gun(port, &input->gun);
    default:
        return NULL;
    }
}

static void attach(int port, int unit, enum kind kind)
{
    const struct model *model = &models[kind];
    maple_device_t *device = &bus.slots[port][unit].device;
    *device =
        (maple_device_t){ .valid = 1,
                          .port = port,
                          .unit = unit,
                          .status_valid = 1,
                          .drv = &model->driver,
                          .info = { .functions = model->driver.functions, .area_code = 0xFF } };
    memcpy(device->info.function_data, model->function_data, sizeof model->function_data);
    strcpy(device->info.product_name, model->name);
    maple_state.ports[port].port = port;
    maple_state.ports[port].units[unit] = device;
}

static void poll_slot(int port, int unit, enum kind kind, const struct input *input)
{
    struct slot *slot = &bus.slots[port][unit];
    enum kind before = slot->kind;
    slot->kind = kind = init_flags_have(models[kind].init_flag) ? kind : KIND_NONE;
    if (before && before != kind) {
        slot->device.valid = 0;
        announce(bus.on_detach[before], &slot->device);
    }
    if (kind && before != kind)
        attach(port, unit, kind);
    slot->device.status = read_status(kind, port, input);
    if (kind && before != kind)
        announce(bus.on_attach[kind], &slot->device);
}

static void read_devices(void)
{
    const struct input input = *native_input();
    enum kind kinds[MAPLE_PORT_COUNT];
    assign_ports(&input, kinds);
    bus.started = true;
    for (int port = 0; port < MAPLE_PORT_COUNT; port++)
        poll_slot(port, 0, kinds[port], &input);
    poll_slot(0, 1, kinds[0] == KIND_PAD ? KIND_VMU : KIND_NONE, &input);
    poll_slot(0, 2, kinds[0] == KIND_PAD ? KIND_RUMBLE : KIND_NONE, &input);
    maple_state.gun_port = -1;
}

static bool input_has_callbacks(void)
{
    bool any = controller_has_callbacks() || keyboard_has_callback();
    for (enum kind kind = KIND_PAD; kind < KIND_COUNT; kind++)
        any |= is_set(&bus.on_attach[kind]) || is_set(&bus.on_detach[kind]);
    return any;
}

/* KOS has scanned the bus before any of the program's own constructors run. */
__attribute__((constructor(201))) static void scan(void)
{
    NATIVE_CALL();
    thread_watch_input(input_has_callbacks);
    if (!bus.started)
        read_devices();
}

void maple_poll(void)
{
    read_devices();
    keyboard_run_callbacks(maple_enum_type(0, MAPLE_FUNC_KEYBOARD));
    controller_run_callbacks();
}

bool maple_is(const maple_device_t *device, uint32_t function)
{
    return device && device->valid && device->info.functions & function;
}

static maple_device_t *device_in(int port, int unit)
{
    if ((uint32_t)port >= MAPLE_PORT_COUNT || (uint32_t)unit >= MAPLE_UNIT_COUNT)
        return NULL;
    return bus.slots[port][unit].device.valid ? &bus.slots[port][unit].device : NULL;
}

/* A program that keeps looking at the bus is waiting for input. */
static void look(void)
{
    scan();
    native_input();
}

maple_device_t *maple_enum_dev(int port, int unit)
{
    NATIVE_CALL();
    look();
    return device_in(port, unit);
}

int maple_dev_valid(int port, int unit)
{
    NATIVE_CALL();
    return maple_enum_dev(port, unit) != NULL;
}

maple_device_t *maple_enum_type_ex(int index, uint32_t function, uint32_t capabilities)
{
    NATIVE_CALL();
    look();
    uint32_t wanted = __builtin_bswap32(capabilities);
    for (int place = 0; place < MAPLE_PLACES; place++) {
        maple_device_t *device = device_in(place / MAPLE_UNIT_COUNT, place % MAPLE_UNIT_COUNT);
        if (!maple_is(device, function))
            continue;

        /* A word of data for each function, the highest bit's first. */
        int word =
            __builtin_popcount(device->info.functions >> (31 - __builtin_clz(function)) >> 1);
        if ((device->info.function_data[word] & wanted) == wanted && index-- == 0)
            return device;
    }
    if (function == MAPLE_FUNC_CONTROLLER)
        init_flags_need(INIT_CONTROLLER, "INIT_CONTROLLER", "finding a controller");
    return NULL;
}

maple_device_t *maple_enum_type(int index, uint32_t function)
{
    NATIVE_CALL();
    return maple_enum_type_ex(index, function, 0);
}

int maple_enum_count(void)
{
    NATIVE_CALL();
    int count = 0;
    while (maple_enum_type(count, MAPLE_FUNC_ANY))
        count++;
    return count;
}

void *maple_dev_status(maple_device_t *device)
{
    NATIVE_CALL();
    look();
    return device && device->valid ? device->status : NULL;
}

uint8_t maple_addr(int port, int unit)
{
    return (uint8_t)((uint32_t)port << 6 | (unit > 0 && unit <= 5 ? 1U << (unit - 1) : 0x20U));
}

void maple_raddr(uint8_t address, int *port, int *unit)
{
    uint32_t units = address & 0x3FU;
    *port = units ? address >> 6 : -1;
    *unit = units ? (32 - __builtin_clz(units)) % MAPLE_UNIT_COUNT : -1;
}

const char *maple_pcaps(uint32_t functions)
{
    static const char *const names[32] = {
        "LightGun",   "Keyboard",   "Argun",         "Microphone",   "Clock",    "LCD",
        "MemoryCard", "Controller", [12] = "Camera", [14] = "Mouse", "JumpPack",
    };
    static char text[32 * sizeof "UNKNOWN(00000000), "];
    char *end = text;
    for (uint32_t i = 0, bit = 1U << 31; bit; i++, bit >>= 1)
        if (functions & bit)
            end += names[i] ? sprintf(end, "%s, ", names[i]) : sprintf(end, "UNKNOWN(%08x), ", bit);
    end[end > text ? -2 : 0] = '\0';
    return text;
}

static void set_callbacks(struct callback *callbacks, uint32_t functions, struct callback callback)
{
    for (enum kind kind = KIND_PAD; kind < KIND_COUNT; kind++)
        if (!functions || functions & models[kind].driver.functions)
            callbacks[kind] = callback;
}

void maple_attach_callback(uint32_t functions, maple_user_callback_t callback, void *user)
{
    set_callbacks(bus.on_attach, functions,
                  (struct callback){ .function = callback, .user = user });
}

void maple_detach_callback(uint32_t functions, maple_user_callback_t callback, void *user)
{
    set_callbacks(bus.on_detach, functions,
                  (struct callback){ .function = callback, .user = user });
}

void pvrsim_maple_on_attach(uint32_t functions, maple_attach_callback_t callback)
{
    set_callbacks(bus.on_attach, functions, (struct callback){ .without_user = callback });
}

void pvrsim_maple_on_detach(uint32_t functions, maple_detach_callback_t callback)
{
    set_callbacks(bus.on_detach, functions, (struct callback){ .without_user = callback });
}

int maple_gun_enable(int port)
{
    if ((uint32_t)port >= MAPLE_PORT_COUNT)
        return MAPLE_EFAIL;
    maple_state.gun_port = port;
    return MAPLE_EOK;
}

void maple_gun_disable(void)
{
    maple_state.gun_port = -1;
}

void maple_gun_read_pos(int *x, int *y)
{
    *x = maple_state.gun_x;
    *y = maple_state.gun_y;
}
