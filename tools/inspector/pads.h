/* The Dreamcast's four pads, driven by game controllers and, on the first port, by the keyboard. */
#ifndef INSPECTOR_PADS_H
#define INSPECTOR_PADS_H

#include "inspector/window.h"

#include <SDL.h>

#define PAD_PORTS 4U

/* Zeroed, nothing is held or plugged in. */
struct pads {
    uint32_t keys_held, keys_tapped; /* a bit for each key that the pad has */
    SDL_GameController *controllers[PAD_PORTS];
    uint32_t buttons_tapped[PAD_PORTS];
};

/* A key that is released always counts. False if the pad has no use for the key. */
bool pads_key(struct pads *pads, SDL_Scancode key, bool down);
void pads_release_keys(struct pads *pads);

/* Takes any event. True if a controller came or went. */
bool pads_event(struct pads *pads, const SDL_Event *event);
uint32_t pads_controller_count(const struct pads *pads);

/* What is held, or was tapped since the last reading. */
struct window_pad pads_read(struct pads *pads, uint32_t port);

void pads_close(struct pads *pads);

#endif
