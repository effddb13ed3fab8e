#include "inspector/app/live_input.h"

#include "support/array.h"

/* A worn stick does not return to the very middle. */
#define DEAD_ZONE 3000

/* By position, so that they stay together on any layout. */
static const struct {
    SDL_Scancode key;
    struct pad effect;
} keys[] = {
    { SDL_SCANCODE_UP, { .buttons = PAD_UP } },
    { SDL_SCANCODE_DOWN, { .buttons = PAD_DOWN } },
    { SDL_SCANCODE_LEFT, { .buttons = PAD_LEFT } },
    { SDL_SCANCODE_RIGHT, { .buttons = PAD_RIGHT } },
    { SDL_SCANCODE_Z, { .buttons = PAD_A } },
    { SDL_SCANCODE_X, { .buttons = PAD_B } },
    { SDL_SCANCODE_C, { .buttons = PAD_X } },
    { SDL_SCANCODE_V, { .buttons = PAD_Y } },
    { SDL_SCANCODE_RETURN, { .buttons = PAD_START } },
    { SDL_SCANCODE_Q, { .ltrig = 255 } },
    { SDL_SCANCODE_E, { .rtrig = 255 } },
    { SDL_SCANCODE_W, { .joyy = -128 } },
    { SDL_SCANCODE_S, { .joyy = 128 } },
    { SDL_SCANCODE_A, { .joyx = -128 } },
    { SDL_SCANCODE_D, { .joyx = 128 } },
};

static const uint32_t buttons[SDL_CONTROLLER_BUTTON_MAX] = {
    [SDL_CONTROLLER_BUTTON_A] = PAD_A,
    [SDL_CONTROLLER_BUTTON_B] = PAD_B,
    [SDL_CONTROLLER_BUTTON_X] = PAD_X,
    [SDL_CONTROLLER_BUTTON_Y] = PAD_Y,
    [SDL_CONTROLLER_BUTTON_START] = PAD_START,
    [SDL_CONTROLLER_BUTTON_DPAD_UP] = PAD_UP,
    [SDL_CONTROLLER_BUTTON_DPAD_DOWN] = PAD_DOWN,
    [SDL_CONTROLLER_BUTTON_DPAD_LEFT] = PAD_LEFT,
    [SDL_CONTROLLER_BUTTON_DPAD_RIGHT] = PAD_RIGHT,
};

bool live_input_key(struct live_input *live, SDL_Scancode key, bool down)
{
    bool used = live->device == LIVE_KEYBOARD;
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        used |= keys[i].key == key;
    if (key >= INPUT_KEYS || (down && !used))
        return false;
    live->keys_held[key] = down;
    live->keys_tapped[key] |= down;
    return true;
}

bool live_input_click(struct live_input *live, uint8_t button, bool down)
{
    uint32_t bit = button <= SDL_BUTTON_X2 ? SDL_BUTTON(button) : 0;
    if (down ? !live->pointing : !(live->clicks_held & bit))
        return false;
    live->clicks_held = down ? live->clicks_held | bit : live->clicks_held & ~bit;
    live->clicks_tapped |= down ? bit : 0;
    return true;
}

bool live_input_wheel(struct live_input *live, int32_t notches)
{
    bool used = live->pointing && live->device == LIVE_KEYBOARD;
    live->mouse.wheel -= used ? notches : 0;
    return used;
}

void live_input_point(struct live_input *live, bool at_picture, int32_t x, int32_t y)
{
    if (live->pointing && at_picture && live->device == LIVE_KEYBOARD) {
        live->mouse.x += x - live->x;
        live->mouse.y += y - live->y;
    }
    live->pointing = at_picture && live->device != LIVE_PAD;
    if (live->pointing) {
        live->x = x;
        live->y = y;
    }
}

void live_input_let_go(struct live_input *live)
{
    memset(live->keys_held, 0, sizeof live->keys_held);
    live->clicks_held = 0;
    live->pointing = false;
}

/* INPUT_PORTS if no port has it. NULL finds the first free one. */
static uint32_t port_of(const struct live_input *live, const SDL_GameController *controller)
{
    uint32_t port = 0;
    while (port < INPUT_PORTS && live->controllers[port] != controller)
        port++;
    return port;
}

static bool plug_in(struct live_input *live, int device)
{
    uint32_t port = port_of(live, NULL);
    if (port == INPUT_PORTS ||
        SDL_GameControllerFromInstanceID(SDL_JoystickGetDeviceInstanceID(device)))
        return false;
    live->controllers[port] = SDL_GameControllerOpen(device);
    return live->controllers[port];
}

bool live_input_event(struct live_input *live, const SDL_Event *event)
{
    if (event->type == SDL_CONTROLLERDEVICEADDED)
        return plug_in(live, event->cdevice.which);
    bool removed = event->type == SDL_CONTROLLERDEVICEREMOVED;
    if (!removed && event->type != SDL_CONTROLLERBUTTONDOWN)
        return false;
    SDL_GameController *controller =
        SDL_GameControllerFromInstanceID(removed ? event->cdevice.which : event->cbutton.which);
    uint32_t port = controller ? port_of(live, controller) : INPUT_PORTS;
    if (port == INPUT_PORTS)
        return false;
    if (removed) {
        SDL_GameControllerClose(controller);
        live->controllers[port] = NULL;
    } else if (event->cbutton.button < COUNT_OF(buttons)) {
        live->buttons_tapped[port] |= buttons[event->cbutton.button];
    }
    return removed;
}

uint32_t live_input_controller_count(const struct live_input *live)
{
    uint32_t count = 0;
    for (uint32_t port = 0; port < INPUT_PORTS; port++)
        count += live->controllers[port] != NULL;
    return count;
}

static int32_t stick(SDL_GameController *controller, SDL_GameControllerAxis axis)
{
    int32_t value = SDL_GameControllerGetAxis(controller, axis);
    return abs(value) < DEAD_ZONE ? 0 : value / 256;
}

static int32_t trigger(SDL_GameController *controller, SDL_GameControllerAxis axis,
                       SDL_GameControllerButton shoulder)
{
    return SDL_GameControllerGetButton(controller, shoulder)
               ? 255
               : SDL_GameControllerGetAxis(controller, axis) / 128;
}

static struct pad read_controller(SDL_GameController *controller)
{
    struct pad pad = {
        .connected = true,
        .ltrig = trigger(controller, SDL_CONTROLLER_AXIS_TRIGGERLEFT,
                         SDL_CONTROLLER_BUTTON_LEFTSHOULDER),
        .rtrig = trigger(controller, SDL_CONTROLLER_AXIS_TRIGGERRIGHT,
                         SDL_CONTROLLER_BUTTON_RIGHTSHOULDER),
        .joyx = stick(controller, SDL_CONTROLLER_AXIS_LEFTX),
        .joyy = stick(controller, SDL_CONTROLLER_AXIS_LEFTY),
        .joy2x = stick(controller, SDL_CONTROLLER_AXIS_RIGHTX),
        .joy2y = stick(controller, SDL_CONTROLLER_AXIS_RIGHTY),
    };
    for (int button = 0; button < SDL_CONTROLLER_BUTTON_MAX; button++)
        if (SDL_GameControllerGetButton(controller, button))
            pad.buttons |= buttons[button];
    return pad;
}

static int32_t add_stick(int32_t a, int32_t b)
{
    return a + b < -128 ? -128 : a + b > 127 ? 127 : a + b;
}

static void add_keys(const struct live_input *live, struct pad *pad)
{
    struct pad typed = { 0 };
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        if (live->keys_held[keys[i].key] || live->keys_tapped[keys[i].key]) {
            pad->buttons |= keys[i].effect.buttons;
            pad->ltrig |= keys[i].effect.ltrig;
            pad->rtrig |= keys[i].effect.rtrig;
            typed.joyx += keys[i].effect.joyx;
            typed.joyy += keys[i].effect.joyy;
        }
    pad->joyx = add_stick(pad->joyx, typed.joyx);
    pad->joyy = add_stick(pad->joyy, typed.joyy);
}

static uint32_t map_clicks(const struct live_input *live, uint32_t left, uint32_t right,
                           uint32_t middle)
{
    uint32_t clicks = live->clicks_held | live->clicks_tapped;
    return (clicks & SDL_BUTTON_LMASK ? left : 0) | (clicks & SDL_BUTTON_RMASK ? right : 0) |
           (clicks & SDL_BUTTON_MMASK ? middle : 0);
}

struct input live_input_read(struct live_input *live)
{
    struct input input = { .pads[0].connected = true, .mouse = live->mouse };
    for (uint32_t port = 0; port < INPUT_PORTS; port++) {
        if (live->controllers[port])
            input.pads[port] = read_controller(live->controllers[port]);
        input.pads[port].buttons |= live->buttons_tapped[port];
        live->buttons_tapped[port] = 0;
    }
    live->chosen |= 1U << live->device;
    input.keyboard.connected = input.mouse.connected = live->chosen >> LIVE_KEYBOARD & 1;
    input.gun.connected = live->chosen >> LIVE_GUN & 1;
    if (live->device == LIVE_KEYBOARD) {
        for (uint32_t key = 0; key < INPUT_KEYS; key++)
            input.keyboard.held[key] = live->keys_held[key] || live->keys_tapped[key];
        input.mouse.buttons =
            map_clicks(live, INPUT_MOUSE_LEFT, INPUT_MOUSE_RIGHT, INPUT_MOUSE_SIDE);
    } else {
        add_keys(live, &input.pads[0]);
    }
    if (live->device == LIVE_GUN)
        input.gun =
            (struct gun){ true, map_clicks(live, PAD_A, PAD_B, PAD_START), live->x, live->y };
    memset(live->keys_tapped, 0, sizeof live->keys_tapped);
    live->clicks_tapped = 0;
    return input;
}

void live_input_close(struct live_input *live)
{
    for (uint32_t port = 0; port < INPUT_PORTS; port++)
        if (live->controllers[port])
            SDL_GameControllerClose(live->controllers[port]);
    *live = (struct live_input){ 0 };
}
