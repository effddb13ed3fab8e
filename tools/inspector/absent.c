/* The window of a build without SDL: it cannot be opened, so nothing else is ever called. */
#include "inspector/window.h"

#include <stdlib.h>

#pragma GCC diagnostic ignored "-Wunused-parameter"
/* NOLINTBEGIN(misc-unused-parameters): there is no window for these to act on */

bool window_display_present(void)
{
    return getenv("DISPLAY") || getenv("WAYLAND_DISPLAY");
}

struct window *window_open(const struct window_options *options, struct failure *failure)
{
    failure_format(failure, "this pvrsim was built without its window (-Dinspector=disabled); "
                            "`run`, `replay` and `demo` work with --headless");
    return NULL;
}

void window_close(struct window *window)
{
}

void window_feed(struct window *window, const struct record *record)
{
}

void window_restart_run(struct window *window)
{
}

void window_end_run(struct window *window, const char *outcome, bool failed)
{
}

void window_update(struct window *window, uint32_t timeout_ms)
{
}

bool window_release_frame(struct window *window, uint32_t timeout_ms)
{
    return true;
}

bool window_closed(const struct window *window)
{
    return true;
}

struct window_pad window_pad(const struct window *window, uint32_t port)
{
    return (struct window_pad){ 0 };
}

bool window_open_file(struct window *window, const char *path, struct failure *failure)
{
    return false;
}

bool window_focus(struct window *window, const struct window_focus *focus, struct failure *failure)
{
    return false;
}

bool window_screenshot(struct window *window, const char *path, struct failure *failure)
{
    return false;
}

/* NOLINTEND(misc-unused-parameters) */
