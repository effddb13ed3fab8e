/* A run of the `scenes` program, with the pictures that it really made, to hold playback to. */
#ifndef TESTS_RECORDING_H
#define TESTS_RECORDING_H

#include "capture/capture.h"
#include "capture/codec.h"

/* All that a player must get right about the moment after a frame. */
struct fingerprint {
    uint64_t picture, vram, written, world;
};

/* Zeroed, it is empty. */
struct recording {
    record_buffer records;
    ARRAY(uint64_t) pictures; /* from the program's own pixels; frame 1 comes first */
};

/* `arguments` are those of `scenes`. */
void recording_make(struct recording *recording, const char *arguments);
void recording_free(struct recording *recording);

/* False after the last record. `position` starts at 0. */
bool recording_next(const struct recording *recording, size_t *position, struct record *record);

void recording_save(const struct recording *recording, const char *path);

/* Plays it from the start, and checks every picture. The caller frees the array, one a frame. */
struct fingerprint *recording_fingerprints(const struct recording *recording);

/* Seeks to a frame and plays it, and checks the outcome. */
void assert_frame_plays(struct tape *tape, struct player *player, uint32_t frame,
                        const struct fingerprint *fingerprints);

/* Of the heap, in order of address. It must be there. */
const struct block *nth_block(const struct world *world, size_t index);

size_t count_uploads(const struct world *world);

#endif
