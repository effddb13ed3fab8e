/* What the reader and the player of input scripts share: the words, and what each stands for. */
#ifndef RUN_SCRIPT_WORDS_H
#define RUN_SCRIPT_WORDS_H

#include "run/script.h"

enum script_verb {
    SCRIPT_PRESS,
    SCRIPT_RELEASE,
    SCRIPT_CONNECT,
    SCRIPT_DISCONNECT,
    SCRIPT_AXIS,
    SCRIPT_MOVE, /* the mouse, by so much */
    SCRIPT_AIM,  /* the gun, at a pixel */
    SCRIPT_TYPE, /* never in an event: it becomes presses and releases */
    SCRIPT_VERBS,
};

/* The pads come first, by port. */
enum script_device {
    SCRIPT_KEYBOARD = INPUT_PORTS,
    SCRIPT_MOUSE,
    SCRIPT_GUN,
    SCRIPT_DEVICES,
};

#define SCRIPT_BUTTONS 16U
#define SCRIPT_AXES 6U
#define SCRIPT_TRIGGERS 2U /* the first of the axes */

static const char *const script_verbs[SCRIPT_VERBS] = {
    "press", "release", "connect", "disconnect", "axis", "mouse", "gun", "type",
};
static const char *const script_devices[SCRIPT_DEVICES] = {
    [SCRIPT_KEYBOARD] = "keyboard",
    "mouse",
    "gun",
};
static const char *const script_axes[SCRIPT_AXES] = {
    "ltrig", "rtrig", "joyx", "joyy", "joy2x", "joy2y",
};

/* By bit number. The gun has a pad's. */
static const char *const script_buttons[SCRIPT_BUTTONS] = {
    "c", "b", "a", "start", "up",  "down",  "left",  "right",
    "z", "y", "x", "d",     "up2", "down2", "left2", "right2",
};
static const char *const script_mouse_buttons[SCRIPT_BUTTONS] = { NULL, "right", "left", "side" };

#endif
