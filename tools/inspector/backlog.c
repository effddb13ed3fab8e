#include "inspector/backlog.h"

bool backlog_add(struct backlog *backlog, const struct record *record, struct failure *failure)
{
    struct record bare = record_without_pixels(record);
    if (!record_encode(&backlog->records, &bare))
        return FAIL(failure, "out of memory");
    backlog->frames += record->type == RECORD_PRESENT;
    return true;
}

bool backlog_play_frame(struct backlog *backlog, struct inspect_run *run, struct failure *failure)
{
    struct record record = { 0 };
    while (backlog_bytes(backlog) && record.type != RECORD_PRESENT)
        if (!record_decode(backlog->records.items, backlog->records.count, &backlog->position,
                           &record, failure) ||
            !inspect_run_feed(run, &record, failure)) {
            backlog_drop(backlog);
            return false;
        }
    backlog->frames -= record.type == RECORD_PRESENT;
    if (!backlog_bytes(backlog))
        backlog_drop(backlog);
    return true;
}

void backlog_drop(struct backlog *backlog)
{
    *backlog =
        (struct backlog){ .records = { backlog->records.items, 0, backlog->records.capacity } };
}
