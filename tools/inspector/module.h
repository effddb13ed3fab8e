/*
 * The window is a module that the command loads only to open one. Every other command then starts
 * without SDL's libraries, and runs on a machine that lacks them.
 */
#ifndef INSPECTOR_MODULE_H
#define INSPECTOR_MODULE_H

#include "inspector/window.h"

#define WINDOW_MODULE_FILE "pvrsim-window.so"
#define WINDOW_MODULE_SYMBOL "pvrsim_window_module"

/* Records cross as structs, so both sides must come from one release. */
struct window_module {
    const char *version;
    __typeof__(window_open) *open;
};

extern const struct window_module pvrsim_window_module;

#endif
