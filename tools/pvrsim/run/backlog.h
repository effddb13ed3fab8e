/*
 * Keeps the records of the latest frame back from a player that never renders, so that any scene of
 * that frame can be examined afterwards. A run whose pictures all match pays for no second render.
 */
#ifndef RUN_BACKLOG_H
#define RUN_BACKLOG_H

#include "capture/player.h"

/* Zeroed, it is empty. */
struct backlog {
    struct player *player;
    record_buffer records;
    size_t played;     /* bytes of them that the player has had */
    size_t frame_ends; /* just past the latest PRESENT */
};

/* Takes a playable stream. */
bool backlog_add(struct backlog *backlog, const struct record *record, struct failure *failure);

/*
 * A player that is about to render `scene`, or NULL if the latest frame has no such scene or was
 * too large to keep. Ask for scenes in order.
 */
const struct player *backlog_reach(struct backlog *backlog, uint32_t scene);

void backlog_free(struct backlog *backlog);

#endif
