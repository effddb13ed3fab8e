/* Applies records to a device and a world of its own, rendering every scene again. */
#ifndef CAPTURE_PLAYER_H
#define CAPTURE_PLAYER_H

#include "pvr_sim/scene.h"
#include "trace/world.h"
#include "trace/written.h"

struct player;

struct player *player_create(uint32_t threads, struct failure *failure);
void player_destroy(struct player *player); /* accepts NULL */

/*
 * Hold back a RENDER, and the device is ready for pvr_sim/preview.h; TA origins are sites. A
 * picture that differs from its hash is no failure: see player_picture_matches().
 */
bool player_apply(struct player *player, const struct record *record, struct failure *failure);

/* A BEGIN, and so any seek, replaces the device: ask again, and attach observers again. */
pvrsim_device *player_device(const struct player *player);

/* These two stay at one address for the player's life. */
const struct world *player_world(const struct player *player);
const uint8_t *player_vram(const struct player *player);

/* The latest PRESENT or TARGET as rendered here, with its own pixels and hash. NULL before any. */
const struct record_picture *player_screen(const struct player *player);
const struct record_picture *player_target(const struct player *player);

/* Whether the latest PRESENT or TARGET had the hash that was recorded. */
bool player_picture_matches(const struct player *player);

/*
 * Whether anything wrote the 16-bit word at this offset since its block was allocated. The driver's
 * own memory, below the heap, always counts as written.
 */
bool player_written(const struct player *player, uint32_t offset);

/* What tapes and checkpoints go by. The counts start at each BEGIN. */
struct player_progress {
    uint64_t records;
    uint64_t work; /* a guess at the time that playing took, in about a tile's worth of shading */
    bool settled;  /* no geometry is waiting for a render, so a checkpoint would lose nothing */
    pvrsim_surface frame_buffers[2]; /* the latest two that were rendered to */
    struct sim_extents lists[2];     /* and of the latest two scenes */
    const struct written_map *written;
};

const struct player_progress *player_progress(const struct player *player);

#endif
