/* Records that have come and have not been played yet, first in and first out, without pixels. */
#ifndef RUN_BACKLOG_H
#define RUN_BACKLOG_H

#include "capture/codec.h"

/* Zeroed, it is empty. Release it with free(backlog.records.items). */
struct backlog {
    record_buffer records;
    size_t position;
    uint32_t frames; /* that are complete */
};

bool backlog_add(struct backlog *backlog, const struct record *record, struct failure *failure);

/* It must not be empty. What the record points to lasts until the next backlog_add(). */
bool backlog_take(struct backlog *backlog, struct record *record, struct failure *failure);

static inline size_t backlog_bytes(const struct backlog *backlog)
{
    return backlog->records.count - backlog->position;
}

void backlog_drop(struct backlog *backlog);

#endif
