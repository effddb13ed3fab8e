/* The peripheral bus, its controllers, and the interrupt mask that holds their callbacks back. */
#include "host/host.h"
#include "parts.h"
#include "system.h"

#include <dc/maple.h>
#include <dc/maple/controller.h>
#include <dc/maple/vmu.h>
#include <kos/irq.h>

#include <signal.h>
#include <string.h>

#define MAX_CALLBACKS 32U
#define IRQ_MASKED 0xF0U /* the status register's priority bits */

struct callback {
    cont_btn_callback_t function; /* NULL in a free slot */
    uint8_t address;
    uint32_t buttons;
};

static maple_device_t devices[HOST_PORTS];
static cont_state_t states[HOST_PORTS];
static struct callback callbacks[MAX_CALLBACKS];
static volatile sig_atomic_t masked, calling, callbacks_due;

void pad_reset(void)
{
    memset(devices, 0, sizeof devices);
    memset(states, 0, sizeof states);
    memset(callbacks, 0, sizeof callbacks);
    masked = calling = callbacks_due = 0;
}

static maple_device_t *poll_port(uint32_t port)
{
    struct host_pad pad = host_pad(port);
    states[port] = (cont_state_t){ .buttons = pad.buttons,
                                   .ltrig = pad.ltrig,
                                   .rtrig = pad.rtrig,
                                   .joyx = pad.joyx,
                                   .joyy = pad.joyy,
                                   .joy2x = pad.joy2x,
                                   .joy2y = pad.joy2y };
    devices[port] = (maple_device_t){ .valid = pad.connected,
                                      .port = (int)port,
                                      .info = { .functions = MAPLE_FUNC_CONTROLLER,
                                                .function_data = { CONT_TYPE_STANDARD_CONTROLLER },
                                                .area_code = 0xFF,
                                                .product_name = "Dreamcast Controller" },
                                      .status = &states[port] };
    return pad.connected ? &devices[port] : NULL;
}

static void run_callback(void *argument)
{
    const struct callback *callback = argument;
    callback->function(callback->address, callback->buttons);
}

static void run_callbacks(void)
{
    if (masked || calling || !callbacks_due)
        return;
    calling = 1;
    callbacks_due = 0;
    for (uint32_t i = 0; i < MAX_CALLBACKS; i++) {
        struct callback callback = callbacks[i];
        bool held = false;
        for (int port = 0; callback.function && port < MAPLE_PORT_COUNT; port++)
            held |= devices[port].valid && !(callback.buttons & ~states[port].buttons) &&
                    (!callback.address || callback.address == maple_addr(port, 0));
        if (held)
            host_call_user(run_callback, &callback);
    }
    calling = 0;
}

void system_pad_changed(void)
{
    for (uint32_t port = 0; port < HOST_PORTS; port++)
        poll_port(port);
    callbacks_due = 1;
    run_callbacks();
}

int cont_btn_callback(uint8_t address, uint32_t buttons, cont_btn_callback_t callback)
{
    HOST_CALL();
    for (struct callback *slot = callbacks; slot < callbacks + MAX_CALLBACKS; slot++) {
        if (callback && !slot->function) {
            *slot = (struct callback){ callback, address, buttons };
            return 0;
        }
        if (!callback && slot->address == address && slot->buttons == buttons)
            slot->function = NULL;
    }
    return callback ? -1 : 0;
}

irq_mask_t irq_disable(void)
{
    irq_mask_t before = masked ? IRQ_MASKED : 0;
    masked = 1;
    return before;
}

void irq_restore(irq_mask_t state)
{
    HOST_CALL();
    masked = (state & IRQ_MASKED) != 0;
    run_callbacks();
}

void irq_enable(void)
{
    irq_restore(0);
}

maple_device_t *maple_enum_dev(int port, int unit)
{
    HOST_CALL();
    return (uint32_t)port < HOST_PORTS && unit == 0 ? poll_port((uint32_t)port) : NULL;
}

maple_device_t *maple_enum_type(int index, uint32_t function)
{
    HOST_CALL();
    for (uint32_t port = 0; function & MAPLE_FUNC_CONTROLLER && port < HOST_PORTS; port++)
        if (poll_port(port) && index-- == 0)
            return &devices[port];
    return NULL;
}

int maple_enum_count(void)
{
    int count = 0;
    for (int port = 0; port < MAPLE_PORT_COUNT; port++)
        count += maple_dev_valid(port, 0);
    return count;
}

int maple_dev_valid(int port, int unit)
{
    return maple_enum_dev(port, unit) != NULL;
}

void *maple_dev_status(maple_device_t *device)
{
    HOST_CALL();
    return device && maple_dev_valid(device->port, device->unit) ? device->status : NULL;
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

int cont_has_capabilities(const maple_device_t *controller, uint32_t capabilities)
{
    return controller ? !(capabilities & ~controller->info.function_data[0]) : -1;
}

int cont_is_type(const maple_device_t *controller, uint32_t type)
{
    return controller ? controller->info.function_data[0] == type : -1;
}

int vmu_draw_lcd(maple_device_t *device __unused, const void *bitmap __unused)
{
    return MAPLE_EINVALID;
}

int vmu_draw_lcd_rotated(maple_device_t *device __unused, const void *bitmap __unused)
{
    return MAPLE_EINVALID;
}

int vmu_draw_lcd_xbm(maple_device_t *device __unused, const char *icon __unused)
{
    return MAPLE_EINVALID;
}

int vmu_beep_raw(maple_device_t *device __unused, uint32_t beep __unused)
{
    return MAPLE_EINVALID;
}

void vmu_set_icon(const char *icon __unused)
{
}
