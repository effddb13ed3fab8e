/* What the player does: game controllers drive the four pads, and keys and pointer one device. */
#ifndef INSPECTOR_APP_LIVE_INPUT_H
#define INSPECTOR_APP_LIVE_INPUT_H

#include "trace/input.h"

#include <SDL.h>

/* What the keys and the pointer stand for while the game has them. */
enum live_device {
    LIVE_PAD,
    LIVE_KEYBOARD, /* and mouse */
    LIVE_GUN,      /* the keys are still the pad's */
    LIVE_DEVICES,
};

/* Zeroed, nothing is held or plugged in. What is `tapped` counts once, even if it is let go. */
struct live_input {
    uint32_t device; /* an enum live_device */
    uint32_t chosen; /* a bit for each that ever was: it stays plugged in */

    bool keys_held[INPUT_KEYS], keys_tapped[INPUT_KEYS];
    uint32_t clicks_held, clicks_tapped; /* SDL's button masks */
    bool pointing;                       /* at the picture, and at this pixel of it: */
    int32_t x, y;
    struct mouse mouse;

    SDL_GameController *controllers[INPUT_PORTS];
    uint32_t buttons_tapped[INPUT_PORTS];
};

/* A key or button that is released always counts. False if the device has no use for it. */
bool live_input_key(struct live_input *live, SDL_Scancode key, bool down);
bool live_input_click(struct live_input *live, uint8_t button, bool down);
bool live_input_wheel(struct live_input *live, int32_t notches);
void live_input_point(struct live_input *live, bool at_picture, int32_t x, int32_t y);

/* The game no longer has the keys or the pointer. */
void live_input_let_go(struct live_input *live);

/* Takes any event. True if a controller came or went. */
bool live_input_event(struct live_input *live, const SDL_Event *event);
uint32_t live_input_controller_count(const struct live_input *live);

/* What is held, or was tapped since the last reading. */
struct input live_input_read(struct live_input *live);

void live_input_close(struct live_input *live);

#endif
