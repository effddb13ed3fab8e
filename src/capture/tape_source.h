/* What a kind of tape supplies. It embeds a `struct tape`, and keeps the frame range in it true. */
#ifndef CAPTURE_TAPE_SOURCE_H
#define CAPTURE_TAPE_SOURCE_H

#include "capture/tape.h"

struct tape_source {
    enum tape_status (*next)(struct tape *tape, struct record *record, struct failure *failure);

    /* The first frame that would be played after a rewind() for this one. */
    uint32_t (*entry_frame)(const struct tape *tape, uint32_t frame);

    /* Goes to the BEGIN of the latest checkpoint that serves `frame`, or of the tape. */
    void (*rewind)(struct tape *tape, uint32_t frame);
};

struct tape {
    const struct tape_source *source;
    const char *name; /* for messages */
    uint32_t first_frame, last_frame;

    /* Where it stands, so that a seek forwards can go on from there. */
    const struct player *player; /* NULL if that is not known */
    uint64_t records;            /* given since the BEGIN */
    uint32_t frames;             /* complete so far */
    bool between_frames;
    bool holding; /* `held` is the next record */
    struct record held;
};

/* To its first record. */
void tape_rewind(struct tape *tape);

#endif
