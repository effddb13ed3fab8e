/*
 * Records that the window has not played yet. Holding them lets the program build its next frame
 * while the window renders this one, and lets a pause stop on the very frame that is in view.
 */
#ifndef INSPECTOR_BACKLOG_H
#define INSPECTOR_BACKLOG_H

#include "inspect/run.h"

/* Zeroed, it is empty. Release it with free(backlog.records.items). */
struct backlog {
    record_buffer records;
    size_t position;
    uint32_t frames; /* that are complete */
};

bool backlog_add(struct backlog *backlog, const struct record *record, struct failure *failure);

static inline size_t backlog_bytes(const struct backlog *backlog)
{
    return backlog->records.count - backlog->position;
}

/* Feeds the run up to the end of the next frame, or else all that there is. */
bool backlog_play_frame(struct backlog *backlog, struct inspect_run *run, struct failure *failure);

void backlog_drop(struct backlog *backlog);

#endif
