/* Who has written a texel or a palette entry. */
#ifndef CAPTURE_WRITERS_H
#define CAPTURE_WRITERS_H

#include "capture/tape.h"

struct past_write {
    uint32_t frame, site;
    enum writer_kind kind;
    enum transfer transfer; /* of an upload */
};

/* Zeroed, it is empty. Release it with free(writes.items). */
typedef ARRAY(struct past_write) past_writes;

/*
 * Lists the writes, newest first, from the tape's start through `last_frame`. One line's writes in
 * a row in one frame are listed once. `offset` is in the 64-bit view, or is PALETTE_OFFSET(entry).
 * It reads the records without rendering, and the tape must then be wound again.
 */
bool tape_writers(struct tape *tape, uint32_t last_frame, uint32_t offset, past_writes *writes,
                  struct failure *failure);

#endif
