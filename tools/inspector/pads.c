#include "inspector/pads.h"

#include "support/array.h"

/* KOS's CONT_ bits. */
enum {
    PAD_B = 0x2,
    PAD_A = 0x4,
    PAD_START = 0x8,
    PAD_UP = 0x10,
    PAD_DOWN = 0x20,
    PAD_LEFT = 0x40,
    PAD_RIGHT = 0x80,
    PAD_Y = 0x200,
    PAD_X = 0x400,
};

/* A worn stick does not return to the very middle. */
#define DEAD_ZONE 3000

/* By position, so that they stay together on any layout. */
static const struct {
    SDL_Scancode key;
    struct window_pad effect;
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

bool pads_key(struct pads *pads, SDL_Scancode key, bool down)
{
    for (uint32_t i = 0; i < COUNT_OF(keys); i++)
        if (keys[i].key == key) {
            pads->keys_held = down ? pads->keys_held | 1U << i : pads->keys_held & ~(1U << i);
            pads->keys_tapped |= (uint32_t)down << i;
            return true;
        }
    return false;
}

void pads_release_keys(struct pads *pads)
{
    pads->keys_held = 0;
}

/* PAD_PORTS if no port has it. NULL finds the first free one. */
static uint32_t port_of(const struct pads *pads, const SDL_GameController *controller)
{
    uint32_t port = 0;
    while (port < PAD_PORTS && pads->controllers[port] != controller)
        port++;
    return port;
}

static bool plug_in(struct pads *pads, int device)
{
    uint32_t port = port_of(pads, NULL);
    if (port == PAD_PORTS ||
        SDL_GameControllerFromInstanceID(SDL_JoystickGetDeviceInstanceID(device)))
        return false;
    pads->controllers[port] = SDL_GameControllerOpen(device);
    return pads->controllers[port];
}

bool pads_event(struct pads *pads, const SDL_Event *event)
{
    if (event->type == SDL_CONTROLLERDEVICEADDED)
        return plug_in(pads, event->cdevice.which);
    bool removed = event->type == SDL_CONTROLLERDEVICEREMOVED;
    if (!removed && event->type != SDL_CONTROLLERBUTTONDOWN)
        return false;
    SDL_GameController *controller =
        SDL_GameControllerFromInstanceID(removed ? event->cdevice.which : event->cbutton.which);
    uint32_t port = controller ? port_of(pads, controller) : PAD_PORTS;
    if (port == PAD_PORTS)
        return false;
    if (removed) {
        SDL_GameControllerClose(controller);
        pads->controllers[port] = NULL;
    } else if (event->cbutton.button < COUNT_OF(buttons)) {
        pads->buttons_tapped[port] |= buttons[event->cbutton.button];
    }
    return removed;
}

uint32_t pads_controller_count(const struct pads *pads)
{
    uint32_t count = 0;
    for (uint32_t port = 0; port < PAD_PORTS; port++)
        count += pads->controllers[port] != NULL;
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

static struct window_pad read_controller(SDL_GameController *controller)
{
    struct window_pad pad = {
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

struct window_pad pads_read(struct pads *pads, uint32_t port)
{
    struct window_pad pad = { .connected = port == 0 }, typed = { 0 };
    if (port >= PAD_PORTS)
        return pad;
    if (pads->controllers[port])
        pad = read_controller(pads->controllers[port]);
    pad.buttons |= pads->buttons_tapped[port];
    pads->buttons_tapped[port] = 0;
    if (port != 0)
        return pad;
    for (uint32_t i = 0; i < COUNT_OF(keys); i++)
        if ((pads->keys_held | pads->keys_tapped) >> i & 1) {
            pad.buttons |= keys[i].effect.buttons;
            pad.ltrig |= keys[i].effect.ltrig;
            pad.rtrig |= keys[i].effect.rtrig;
            typed.joyx += keys[i].effect.joyx;
            typed.joyy += keys[i].effect.joyy;
        }
    pads->keys_tapped = 0;
    pad.joyx = add_stick(pad.joyx, typed.joyx);
    pad.joyy = add_stick(pad.joyy, typed.joyy);
    return pad;
}

void pads_close(struct pads *pads)
{
    for (uint32_t port = 0; port < PAD_PORTS; port++)
        if (pads->controllers[port])
            SDL_GameControllerClose(pads->controllers[port]);
    *pads = (struct pads){ 0 };
}
