#include "backlog.h"

#include <errno.h>

#define MAX_BYTES (256U << 20)

/* Plays up to `end`, or stops at the RENDER of `scene`. Scenes count from 1. */
static bool play(struct backlog *backlog, size_t end, uint32_t scene, struct failure *failure)
{
    if (!backlog->player && !(backlog->player = player_create(1, failure)))
        return false;
    while (backlog->played < end) {
        struct record record;
        if (!record_decode(backlog->records.items, end, &backlog->played, &record, failure))
            return false;
        if (record.type == RECORD_RENDER && record.render.scene == scene)
            return true;
        if (record.type != RECORD_RENDER && !player_apply(backlog->player, &record, failure))
            return false;
    }
    return scene == 0;
}

static bool retire(struct backlog *backlog, size_t end, struct failure *failure)
{
    record_buffer *records = &backlog->records;
    if (end > 0) {
        if (!play(backlog, end, 0, failure))
            return false;
        records->count -= end;
        memmove(records->items, records->items + end, records->count);
    }
    backlog->played = backlog->frame_ends = 0;
    return true;
}

bool backlog_add(struct backlog *backlog, const struct record *record, struct failure *failure)
{
    switch (record->type) {
    case RECORD_PRESENT:
        if (!retire(backlog, backlog->frame_ends, failure))
            return false;
        backlog->frame_ends = backlog->records.count;
        return true;
    case RECORD_UNKNOWN:
    case RECORD_TARGET:
    case RECORD_IDLE:
        return true;
    default:
        if (backlog->records.count > MAX_BYTES && !retire(backlog, backlog->records.count, failure))
            return false;
        return record_encode(&backlog->records, record) || FAIL(failure, "%s", strerror(ENOMEM));
    }
}

const struct player *backlog_reach(struct backlog *backlog, uint32_t scene)
{
    struct failure failure;
    return scene > 0 && play(backlog, backlog->frame_ends, scene, &failure) ? backlog->player
                                                                            : NULL;
}

void backlog_free(struct backlog *backlog)
{
    player_destroy(backlog->player);
    free(backlog->records.items);
}
