/* Records that can be wound to any frame: a capture file, or the history of a live run. */
#ifndef CAPTURE_TAPE_H
#define CAPTURE_TAPE_H

#include "capture/player.h"

struct tape;

enum tape_status {
    TAPE_RECORD,
    TAPE_END,
    TAPE_ERROR,
};

/* The complete frames that it holds. With none, the last is one less than the first. */
uint32_t tape_first_frame(const struct tape *tape);
uint32_t tape_last_frame(const struct tape *tape);

/* A tape starts at its first record, a BEGIN. Pass what it gives to player_apply(). */
enum tape_status tape_next(struct tape *tape, struct record *record, struct failure *failure);

/*
 * Winds the tape and the player together to where `frame` is about to be built. The frame after the
 * last is allowed: it holds whatever the run did before it ended.
 */
bool tape_seek(struct tape *tape, struct player *player, uint32_t frame, struct failure *failure);

/*
 * Seeks, then plays the frame: through its PRESENT if `scene` is 0, or else up to the RENDER of
 * that scene, which is left as the tape's next record.
 */
bool tape_play(struct tape *tape, struct player *player, uint32_t frame, uint32_t scene,
               struct failure *failure);

#endif
