#include "run/holdback.h"

#define MAX_BYTES (256U << 20)

/* Plays the oldest record, unless it would draw or read a picture. */
static bool step(struct holdback *holdback, struct record *record, struct failure *failure)
{
    return (holdback->player || (holdback->player = player_create(1, failure))) &&
           backlog_take(&holdback->backlog, record, failure) &&
           (record->type == RECORD_RENDER || record->type == RECORD_PRESENT ||
            player_apply(holdback->player, record, failure));
}

bool holdback_add(struct holdback *holdback, const struct record *record, struct failure *failure)
{
    struct backlog *backlog = &holdback->backlog;
    if (record->type == RECORD_UNKNOWN || record->type == RECORD_TARGET ||
        record->type == RECORD_IDLE)
        return true;
    bool full = backlog_bytes(backlog) > MAX_BYTES;
    struct record old;
    while (full ? backlog_bytes(backlog) > 0
                : record->type == RECORD_PRESENT && backlog->frames > 0)
        if (!step(holdback, &old, failure))
            return false;
    return backlog_add(backlog, record, failure);
}

const struct player *holdback_reach(struct holdback *holdback, uint32_t scene)
{
    struct record record;
    while (holdback->backlog.frames > 0 && step(holdback, &record, &(struct failure){ 0 }))
        if (record.type == RECORD_RENDER && record.render.scene == scene)
            return holdback->player;
    return NULL;
}

void holdback_free(struct holdback *holdback)
{
    player_destroy(holdback->player);
    free(holdback->backlog.records.items);
}
