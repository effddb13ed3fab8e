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

/* For calls that take `&failure`: shows its message if they fail. */
#define assert_succeeds(call)                \
    do {                                     \
        struct failure failure;              \
        if (!(call)) {                       \
            fail_msg("%s", failure.message); \
            abort();                         \
        }                                    \
    } while (0)

#define assert_fails_with(call, text)                                 \
    do {                                                              \
        struct failure failure = { "" };                              \
        assert_false(call);                                           \
        if (!strstr(failure.message, text))                           \
            fail_msg("\"%s\" lacks \"%s\"", failure.message, (text)); \
    } while (0)

/* Of the heap, in order of address. It must be there. */
const struct block *nth_block(const struct world *world, size_t index);

size_t count_uploads(const struct world *world);

#endif
