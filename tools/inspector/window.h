/*
 * The inspector's window, as `run`, `replay` and `view` drive it. Use it from the main thread.
 *
 *     window = window_open(&options, &failure);
 *     for each record of the run, with window_update() every WINDOW_UPDATE_MS while none comes:
 *         window_feed(window, &record);
 *         after a present:
 *             while (!window_release_frame(window, 100)) see to signals and the child;
 *             if (window_closed(window)) end the run; else reply with window_input(window);
 *     window_end_run(window, "Crashed: SIGSEGV at game.c:12", true);
 *     while (!window_closed(window)) window_update(window, 100);
 *     window_close(window);
 */
#ifndef INSPECTOR_WINDOW_H
#define INSPECTOR_WINDOW_H

#include "support/failure.h"
#include "trace/input.h"

#include <stdint.h>

#define WINDOW_UPDATE_MS 10

struct picture;
struct record;
struct window;

struct window_options {
    const char *title;      /* the program's or file's name */
    const char *page;       /* NULL for the one that suits what is shown */
    uint32_t width, height; /* in pixels; 0 for a size that suits the screen */
    float scale;            /* of text and controls; 0 to follow the screen's density */
    const char *palette;    /* a palette file for the paletted texture files, or NULL */
    bool offscreen;         /* draw into memory, with no display */

    /* The command reads more kinds of picture than the window does. It may be NULL. */
    bool (*load_picture)(struct picture *picture, const char *path, struct failure *failure);
};

/* What to show first. Zeroed, it is the last frame, with nothing selected. */
struct window_focus {
    uint32_t frame;
    const char *texture; /* its name, or a part of it */
    bool pixel;
    uint32_t x, y;
};

/* Whether the desktop has a display to open a window on. */
bool window_display_present(void);

/* Loads the window's module. It installs no signal handlers. */
struct window *window_open(const struct window_options *options, struct failure *failure);

/* A window brings its own functions, since they are in that module. */
struct window_calls {
    void (*close)(struct window *);
    void (*feed)(struct window *, const struct record *);
    void (*restart_run)(struct window *);
    void (*end_run)(struct window *, const char *, bool);
    void (*update)(struct window *, uint32_t);
    bool (*release_frame)(struct window *, uint32_t);
    bool (*closed)(const struct window *);
    struct input (*input)(struct window *);
    bool (*open_file)(struct window *, const char *, struct failure *);
    bool (*focus)(struct window *, const struct window_focus *, struct failure *);
    bool (*screenshot)(struct window *, const char *, struct failure *);
};

static inline const struct window_calls *window_calls_of(const struct window *window)
{
    return *(const struct window_calls *const *)window;
}

/* Accepts NULL. */
static inline void window_close(struct window *window)
{
    if (window)
        window_calls_of(window)->close(window);
}

/* Copies the record into the bounded history. A failure is shown in the window. */
static inline void window_feed(struct window *window, const struct record *record)
{
    window_calls_of(window)->feed(window, record);
}

/* The program starts again. It forgets the history, and keeps the page and the selection. */
static inline void window_restart_run(struct window *window)
{
    window_calls_of(window)->restart_run(window);
}

/* No more records will come. `outcome` is a short sentence for the status bar. */
static inline void window_end_run(struct window *window, const char *outcome, bool failed)
{
    window_calls_of(window)->end_run(window, outcome, failed);
}

/* Handles input and redraws what changed, waiting up to `timeout_ms` for input; 0 never waits. */
static inline void window_update(struct window *window, uint32_t timeout_ms)
{
    window_calls_of(window)->update(window, timeout_ms);
}

/*
 * Paces the run at 60 frames a second. True once the program may go on, or the window is closed;
 * false if it is still paused after `timeout_ms`. A run that is late is let go before its frame is
 * shown: call window_update() straight after the reply, and the two work side by side.
 */
static inline bool window_release_frame(struct window *window, uint32_t timeout_ms)
{
    return window_calls_of(window)->release_frame(window, timeout_ms);
}

static inline bool window_closed(const struct window *window)
{
    return window_calls_of(window)->closed(window);
}

/* A key or button that was tapped since the last call counts as held, once. */
static inline struct input window_input(struct window *window)
{
    return window_calls_of(window)->input(window);
}

/* A capture, texture file, palette, VRAM dump or picture. The first texture stays selected. */
static inline bool window_open_file(struct window *window, const char *path,
                                    struct failure *failure)
{
    return window_calls_of(window)->open_file(window, path, failure);
}

static inline bool window_focus(struct window *window, const struct window_focus *focus,
                                struct failure *failure)
{
    return window_calls_of(window)->focus(window, focus, failure);
}

/* Writes the window as it would look once everything open is read. */
static inline bool window_screenshot(struct window *window, const char *path,
                                     struct failure *failure)
{
    return window_calls_of(window)->screenshot(window, path, failure);
}

#endif
