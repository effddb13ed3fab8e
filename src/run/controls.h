/* The input that the program sees: the script's and a live player's together, and their log. */
#ifndef RUN_CONTROLS_H
#define RUN_CONTROLS_H

#include "run/options.h"
#include "run/script.h"

/* Zeroed, it can be freed. */
struct controls {
    struct script script;
    struct input input; /* as of the latest update */

    FILE *log; /* for --record-input, or NULL */
    char *log_text;
    size_t log_size;
    uint32_t logged_frame; /* 0 while the log is empty */
};

bool controls_open(struct controls *controls, const struct run_options *options,
                   struct failure *failure);
void controls_free(struct controls *controls);

/* A process begins. */
void controls_rewind(struct controls *controls);

/*
 * Sets the input while `frame` is built. `live` may be NULL. A program that is `waiting` for input
 * makes no frames to count by, so it gets the script's next events at once. True if it did.
 */
bool controls_update(struct controls *controls, uint32_t frame, bool waiting,
                     const struct input *live);

/* Writes the log as an input script. */
bool controls_save(struct controls *controls, const char *path, struct failure *failure);

#endif
