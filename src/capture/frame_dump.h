/*
 * A frame dump is video memory and the registers as one render found them. Emulators write them,
 * and a console can draw one. docs/dumps.md describes the files; messages name the path.
 */
#ifndef CAPTURE_FRAME_DUMP_H
#define CAPTURE_FRAME_DUMP_H

#include "capture/codec.h"
#include "trace/world.h"

#include <limits.h>

#define FRAME_DUMP_MAGIC "pvrcoredump"

/* What the BEGIN of a dump's records has for pvrsim's version, since no pvrsim ran that program. */
#define FRAME_DUMP_VERSION "frame dump"

/* Too large for a stack. */
struct frame_dump {
    uint32_t registers[PVRSIM_REGISTER_SPACE / 4];
    uint8_t vram[PVRSIM_VRAM_SIZE]; /* in the order of the 64-bit view */
};

/* Just before a write to STARTRENDER. */
void frame_dump_take(struct frame_dump *dump, const pvrsim_device *device);

/* As a .pvrdmp, whole or not at all. */
bool frame_dump_save(const struct frame_dump *dump, const char *path, struct failure *failure);

/* The two files of a raw dump, such as vram_title.bin and pvr_regs_title.bin. */
struct frame_dump_pair {
    char vram[PATH_MAX], registers[PATH_MAX];
};

/* From either file, or a folder with vram.bin and pvr_regs.bin. False unless both are there. */
bool frame_dump_find_pair(const char *path, struct frame_dump_pair *pair);

/* Whether the path is a .pvrdmp, or leads to a pair. */
bool frame_dump_is_at(const char *path);
bool frame_dump_load(struct frame_dump *dump, const char *path, struct failure *failure);

/* Appends a run of one frame, which it renders once for its hash. */
bool frame_dump_encode(const struct frame_dump *dump, const char *path, record_buffer *records,
                       struct failure *failure);

/* Whether a world was built from such records. */
static inline bool frame_dump_made(const struct world *world)
{
    return world->begin.version && !strcmp(world->begin.version, FRAME_DUMP_VERSION);
}

#endif
