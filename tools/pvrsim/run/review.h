/*
 * What `run` and `replay` both do with a stream of records: show it, record it, compare its
 * pictures, and at the end write the outputs and give the verdict.
 */
#ifndef RUN_REVIEW_H
#define RUN_REVIEW_H

#include "check/allow.h"
#include "run/dumper.h"
#include "run/regression.h"

struct review {
    char *const *words; /* the program and its arguments, or the capture */
    struct results results;
    struct regression regression;
    struct dumper dumper;
    struct allow_list allowed;
    struct capture_writer *capture;     /* opened by the first record */
    struct window *window;              /* NULL when headless */
    bool window_is_used, window_closed; /* by an earlier process; by the user */
    struct file_watch *watch;           /* NULL without --watch */
    const char *changed;                /* the file for which the run was abandoned, or NULL */
};

/* Close it in the end, even if it was not opened. */
void review_init(struct review *review, const struct run_options *options, char *const *words);

/* Catches signals, checks the options and the outputs, and retracts old reports. */
bool review_open(struct review *review, struct failure *failure);

/* Unless the run is headless or has one. A display that does not work counts as none, with a note.
 */
void review_open_window(struct review *review);

/* The RECORD_WANT_ bits for the next frame. */
uint32_t review_wants(const struct review *review);

/* These two fail if the run cannot go on; the results then say why. */
struct process *review_add_process(struct review *review, enum process_role role);
bool review_take(struct review *review, struct process *process, const struct record *record);

/* Tells the window how the latest process ended. */
void review_show_ending(struct review *review);

/* Writes the outputs and the summary, and returns the exit status. */
int review_finish(struct review *review);

/* Keeps the window until it is closed, unless the run had a limit of frames. */
void review_linger(struct review *review);

void review_close(struct review *review);

#endif
