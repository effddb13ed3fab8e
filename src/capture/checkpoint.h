/*
 * A checkpoint is ordinary records that bring a player to where another stood between two frames.
 * It has two parts: a base, with a BEGIN and all of VRAM, which many checkpoints share; and the
 * pages that differ from the base, followed by the rest of the state.
 */
#ifndef CAPTURE_CHECKPOINT_H
#define CAPTURE_CHECKPOINT_H

#include "capture/codec.h"
#include "capture/player.h"

/* Zeroed, it is at the start of a run. */
struct checkpoint_maker {
    uint32_t frames; /* the player's figures at the last checkpoint */
    uint64_t work;

    uint8_t *base;                        /* NULL before the first */
    uint64_t page_hashes[SIM_PAGE_COUNT]; /* at the last checkpoint */
    uint64_t repeated_pages;              /* stored again, unchanged, since the base */
};

/* Frees it, and puts it back at the start of a run. */
void checkpoint_maker_clear(struct checkpoint_maker *maker);

/* Whether one should be taken now, after a PRESENT, for a seek to cost at most about `work`. */
bool checkpoint_due(const struct checkpoint_maker *maker, const struct player *player,
                    uint64_t work);

/*
 * Starts a checkpoint of VRAM as in `image`. If it is time for a new base, that is appended to
 * `base`. Like the calls below, it is false if memory runs out.
 */
bool checkpoint_begin(struct checkpoint_maker *maker, const struct player *player,
                      const uint8_t *image, record_buffer *base);

/* One after the other, these append the second part, for VRAM as in `image`. */
bool checkpoint_encode_memory(const struct checkpoint_maker *maker, const uint8_t *image,
                              record_buffer *records);
bool checkpoint_encode_state(const struct player *player, record_buffer *records);

#endif
