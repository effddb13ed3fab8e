/* What the records so far say about a run. It needs no device, and any stream can build it. */
#ifndef TRACE_WORLD_H
#define TRACE_WORLD_H

#include "trace/blocks.h"

#define WORLD_MAX_SCENES 4096U /* listed for one frame; later ones still render */

/* Zeroed, it is empty. Read it freely; pointers into it last until the next record. */
struct world {
    struct record_begin begin; /* its strings are NULL until the run begins */
    bool ended;
    struct record_end end;

    uint32_t frames, scenes;      /* presented and rendered so far */
    struct record_picture screen; /* the latest PRESENT, without its pixels */
    struct driver_layout layout;  /* all zero while the PVR is not initialised */
    struct record_usage usage;

    /* The renders of the frame being built or, just after a PRESENT, of the frame presented. */
    ARRAY(struct record_render) renders;
    uint64_t clocks; /* the sum of their COSTs */
    bool presented;

    struct blocks blocks;
    struct ranges uploads; /* one goes when it is freed or uploaded over */

    ARRAY(struct finding) findings; /* in order of id, which may skip those that were allowed */
    ARRAY(struct site) sites;
};

/* Fails if memory runs out or the record contradicts the stream. */
bool world_apply(struct world *world, const struct record *record, struct failure *failure);

/* Frees everything and leaves it empty. */
void world_clear(struct world *world);

/* Empty strings and line 0 for a site that it does not know. */
struct site world_site(const struct world *world, uint32_t site);

/* What holds this byte, or NULL. A sub-block is preferred to the block around it. */
const struct block *world_block_at(const struct world *world, uint32_t offset);
const struct upload *world_upload_at(const struct world *world, uint32_t offset);

/* In order of address: `after` is NULL for the first, and NULL follows the last. */
const struct block *world_next_block(const struct world *world, bool sub,
                                     const struct block *after);
const struct upload *world_next_upload(const struct world *world, const struct upload *after);

/* NULL if there is none with this id. */
const struct finding *world_finding(const struct world *world, uint32_t id);

/* Distinct findings. */
uint32_t world_count_findings(const struct world *world, enum finding_severity severity);

#endif
