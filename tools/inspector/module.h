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
    __typeof__(window_close) *close;
    __typeof__(window_feed) *feed;
    __typeof__(window_restart_run) *restart_run;
    __typeof__(window_end_run) *end_run;
    __typeof__(window_update) *update;
    __typeof__(window_release_frame) *release_frame;
    __typeof__(window_closed) *closed;
    __typeof__(window_pad) *pad;
    __typeof__(window_open_file) *open_file;
    __typeof__(window_focus) *focus;
    __typeof__(window_screenshot) *screenshot;
};

#endif
