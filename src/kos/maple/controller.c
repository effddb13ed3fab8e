#include "bus.h"
#include "kos/thread/wait.h"
#include "native/native.h"

#include <dc/maple/controller.h>
#include <kos/thread.h>

#include <string.h>

#define MAX_CALLBACKS 32U

struct callback {
    cont_btn_callback_t function; /* NULL in a free slot */
    uint32_t buttons;
    uint8_t address;
    bool running;
};

static cont_state_t states[MAPLE_PORT_COUNT];
static struct callback callbacks[MAX_CALLBACKS];

void controller_reset(void)
{
    memset(states, 0, sizeof states);
    memset(callbacks, 0, sizeof callbacks);
}

void *controller_read(int port, const struct pad *pad)
{
    states[port] = (cont_state_t){ .buttons = pad->buttons,
                                   .ltrig = pad->ltrig,
                                   .rtrig = pad->rtrig,
                                   .joyx = pad->joyx,
                                   .joyy = pad->joyy,
                                   .joy2x = pad->joy2x,
                                   .joy2y = pad->joy2y };
    return &states[port];
}

bool controller_has_callbacks(void)
{
    for (uint32_t i = 0; i < MAX_CALLBACKS; i++)
        if (callbacks[i].function)
            return true;
    return false;
}

static bool is_held(const struct callback *callback)
{
    for (int port = 0; port < MAPLE_PORT_COUNT; port++)
        if (maple_is(maple_state.ports[port].units[0], MAPLE_FUNC_CONTROLLER) &&
            !(callback->buttons & ~states[port].buttons) &&
            (!callback->address || callback->address == maple_addr(port, 0)))
            return true;
    return false;
}

static void *run_callback(void *argument)
{
    struct callback *callback = argument;
    if (callback->function)
        callback->function(callback->address, callback->buttons);
    callback->running = false;
    return NULL;
}

/* KOS gives each a thread, so it may wait: most call exit(), whose handlers join other threads. */
void controller_run_callbacks(void)
{
    const kthread_attr_t attributes = { .create_detached = true, .label = "cont_btn_callback" };
    for (struct callback *slot = callbacks; slot < callbacks + MAX_CALLBACKS; slot++) {
        if (slot->function && !slot->running && is_held(slot)) {
            slot->running = thd_create_ex(&attributes, run_callback, slot) != NULL;
            thread_yield_soon();
        }
    }
}

int cont_btn_callback(uint8_t address, uint32_t buttons, cont_btn_callback_t callback)
{
    NATIVE_CALL();
    for (struct callback *slot = callbacks; slot < callbacks + MAX_CALLBACKS; slot++) {
        if (callback && !slot->function && !slot->running) {
            *slot = (struct callback){ callback, buttons, address, false };
            return 0;
        }
        if (!callback && slot->address == address && slot->buttons == buttons)
            slot->function = NULL;
    }
    return callback ? -1 : 0;
}

int cont_has_capabilities(const maple_device_t *controller, uint32_t capabilities)
{
    return controller ? !(capabilities & ~controller->info.function_data[0]) : -1;
}

int cont_is_type(const maple_device_t *controller, uint32_t type)
{
    return controller ? controller->info.function_data[0] == type : -1;
}
