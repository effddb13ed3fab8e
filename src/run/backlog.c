#include "run/backlog.h"

bool backlog_add(struct backlog *backlog, const struct record *record, struct failure *failure)
{
    record_buffer *records = &backlog->records;
    if (backlog->position > backlog_bytes(backlog)) {
        records->count -= backlog->position;
        memmove(records->items, records->items + backlog->position, records->count);
        backlog->position = 0;
    }
    struct record bare = record_without_pixels(record);
    if (!record_encode(records, &bare))
        return FAIL(failure, "out of memory");
    backlog->frames += record->type == RECORD_PRESENT;
    return true;
}

bool backlog_take(struct backlog *backlog, struct record *record, struct failure *failure)
{
    if (!record_decode(backlog->records.items, backlog->records.count, &backlog->position, record,
                       failure))
        return false;
    backlog->frames -= record->type == RECORD_PRESENT;
    return true;
}

void backlog_drop(struct backlog *backlog)
{
    backlog->records.count = backlog->position = backlog->frames = 0;
}
