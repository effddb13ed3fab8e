/*
 * Keeps the records of the latest frame back from a player that never renders, so that any scene of
 * that frame can be examined afterwards. A run whose pictures all match pays for no second render.
 */
#ifndef RUN_HOLDBACK_H
#define RUN_HOLDBACK_H

#include "capture/player.h"
#include "run/backlog.h"

/* Zeroed, it is empty. */
struct holdback {
    struct player *player;
    struct backlog backlog;
};

/* Takes a playable stream. */
bool holdback_add(struct holdback *holdback, const struct record *record, struct failure *failure);

/*
 * A player that is about to render `scene`, or NULL if the latest frame has no such scene or was
 * too large to keep. Ask for scenes in order.
 */
const struct player *holdback_reach(struct holdback *holdback, uint32_t scene);

void holdback_free(struct holdback *holdback);

#endif
