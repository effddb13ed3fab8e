/*
 * The inspector's window, as `run`, `replay` and `view` drive it. Use it from the main thread.
 *
 *     window = window_open(&options, &failure);
 *     for each record of the run, with window_update() every WINDOW_UPDATE_MS while none comes:
 *         window_feed(window, &record);
 *         after a present:
 *             while (!window_release_frame(window, 100)) see to signals and the child;
 *             if (window_closed(window)) end the run; else reply with window_pad(window, port);
 *     window_end_run(window, "Crashed: SIGSEGV at game.c:12", true);
 *     while (!window_closed(window)) window_update(window, 100);
 *     window_close(window);
 */
#ifndef INSPECTOR_WINDOW_H
#define INSPECTOR_WINDOW_H

#include "support/failure.h"

#include <stdint.h>

#define WINDOW_UPDATE_MS 10

struct record;
struct window;

struct window_options {
    const char *title;      /* the program's or file's name */
    const char *page;       /* NULL for the one that suits what is shown */
    uint32_t width, height; /* in pixels; 0 for a size that suits the screen */
    float scale;            /* of text and controls; 0 to follow the screen's density */
    const char *palette;    /* a palette file for the paletted texture files, or NULL */
    bool offscreen;         /* draw into memory, with no display */
};

struct window_pad {
    bool connected;   /* always so for port 0, which the keyboard drives too */
    uint32_t buttons; /* KOS's CONT_ bits */
    int32_t ltrig, rtrig, joyx, joyy, joy2x, joy2y;
};

/* Whether the desktop has a display to open a window on. */
bool window_display_present(void);

/* It installs no signal handlers. */
struct window *window_open(const struct window_options *options, struct failure *failure);

/* Accepts NULL. */
void window_close(struct window *window);

/* Copies the record into the bounded history. A failure is shown in the window. */
void window_feed(struct window *window, const struct record *record);

/* Another process took over the link, as at a debugger's second `run`: forgets the history. */
void window_restart_run(struct window *window);

/* No more records will come. `outcome` is a short sentence for the status bar. */
void window_end_run(struct window *window, const char *outcome, bool failed);

/* Handles input and redraws what changed, waiting up to `timeout_ms` for input; 0 never waits. */
void window_update(struct window *window, uint32_t timeout_ms);

/*
 * Paces the run at 60 frames a second. True once the program may go on, or the window is closed;
 * false if it is still paused after `timeout_ms`. A run that is late is let go before its frame is
 * shown: call window_update() straight after the reply, and the two work side by side.
 */
bool window_release_frame(struct window *window, uint32_t timeout_ms);

bool window_closed(const struct window *window);

/* A button that was tapped since the last call counts as held, once. */
struct window_pad window_pad(const struct window *window, uint32_t port);

/* What to show first. Zeroed, it is the last frame, with nothing selected. */
struct window_focus {
    uint32_t frame;
    const char *texture; /* its name, or a part of it */
    bool pixel;
    uint32_t x, y;
};

/* Opens a capture, a texture file, a palette or a VRAM dump. The first texture stays selected. */
bool window_open_file(struct window *window, const char *path, struct failure *failure);

bool window_focus(struct window *window, const struct window_focus *focus, struct failure *failure);

/* Writes the window as it would look once everything open is read. */
bool window_screenshot(struct window *window, const char *path, struct failure *failure);

#endif
