/* A raw copy of all 8 MB of VRAM, from a console or an emulator. */
#ifndef INSPECT_DUMP_H
#define INSPECT_DUMP_H

#include "inspect/reading.h"
#include "support/failure.h"

#define INSPECT_DUMP_MAX_EXTENTS 96U

struct inspect_dump {
    uint8_t *vram; /* in the order of the 64-bit view */
    bool view32;   /* the file is taken to be in the order of the 32-bit view */

    /* Ranges that are not all zero. The last takes in whatever is left over. */
    uint32_t extent_count;
    struct inspect_extent {
        uint32_t offset, size;
        struct texel_layout layout; /* the likeliest */
    } extents[INSPECT_DUMP_MAX_EXTENTS];
};

struct inspect_dump *inspect_dump_open(const char *path, bool view32, struct failure *failure);
void inspect_dump_close(struct inspect_dump *dump); /* accepts NULL */

#endif
