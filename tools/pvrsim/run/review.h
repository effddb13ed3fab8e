/*
 * What `run` and `replay` both do with a stream of records: show it, record it, compare its
 * pictures, and at the end write the outputs and give the verdict.
 */
#ifndef RUN_REVIEW_H
#define RUN_REVIEW_H

#include "regression.h"

#include "check/allow.h"

struct review {
    struct results results;
    struct regression regression;
    struct allow_list allowed;
    struct capture_writer *capture; /* opened by the first record */
    struct window *window;          /* NULL when headless */
};

/* Checks the options and the outputs, and changes no file. Close the review either way. */
bool review_open(struct review *review, const struct run_options *options, const char *subject,
                 struct failure *failure);

/* Unless the run is headless. A display that does not work counts as none, with a note. */
void review_open_window(struct review *review);

/* The RECORD_WANT_ bits for the next frame. */
uint32_t review_wants(const struct review *review);

/* False if the run cannot go on; the results then say why. */
bool review_take(struct review *review, const struct record *record);

/* Tells the window how the latest process ended. */
void review_show_ending(struct review *review);

/*
 * Writes the outputs and the summary, and returns the exit status. With `linger` the window stays
 * until it is closed. If the run was interrupted, this process then dies of the same signal.
 */
int review_finish(struct review *review, bool linger);

void review_close(struct review *review);

#endif
