/* The pads that the program sees: the input script and the window's, together, and their log. */
#ifndef RUN_PADS_H
#define RUN_PADS_H

#include "options.h"
#include "script.h"

#include "capture/record.h"

struct window;

/* Zeroed, it can be freed. */
struct pads {
    struct script script;
    struct script_pads sent;

    FILE *log; /* for --record-input, or NULL */
    char *log_text;
    size_t log_size;
    uint32_t logged_frame;
};

bool pads_open(struct pads *pads, const struct run_options *options, struct failure *failure);
void pads_free(struct pads *pads);

/* A process begins. */
void pads_rewind(struct pads *pads);

/*
 * Fills in the pads while `frame` is built. `window` may be NULL. A program that is `waiting` for
 * input makes no frames to count by, so it gets the script's next events at once. True if it did.
 */
bool pads_read(struct pads *pads, uint32_t frame, bool waiting, const struct window *window,
               struct record_pad result[RECORD_PORTS]);

/* Writes the log as an input script. */
bool pads_save(struct pads *pads, const char *path, struct failure *failure);

#endif
