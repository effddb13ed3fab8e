#include "inspector/module.h"

__attribute__((visibility("default"))) const struct window_module pvrsim_window_module = {
    .version = PVRSIM_VERSION,
    .open = window_open,
    .close = window_close,
    .feed = window_feed,
    .restart_run = window_restart_run,
    .end_run = window_end_run,
    .update = window_update,
    .release_frame = window_release_frame,
    .closed = window_closed,
    .pad = window_pad,
    .open_file = window_open_file,
    .focus = window_focus,
    .screenshot = window_screenshot,
};
