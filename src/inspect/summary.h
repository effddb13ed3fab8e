/* What a whole run did, in bounded memory: when each texture was used, and how full VRAM was. */
#ifndef INSPECT_SUMMARY_H
#define INSPECT_SUMMARY_H

#include "inspect/frame.h"

/* Beyond these, the textures idle for longest and each one's oldest periods are forgotten. */
#define INSPECT_SUMMARY_TEXTURES 16384U
#define INSPECT_SUMMARY_PERIODS 128U
#define INSPECT_SUMMARY_SAMPLES 1024U
#define INSPECT_SUMMARY_MAX_CLOCKS (1U << 30) /* over ten seconds */

/* Frames in a row that used a texture in the same way. */
struct inspect_period {
    uint32_t first_frame, last_frame;
    uint64_t banks; /* bit n: the bank that begins at entry 16n */
    bool drawn;
    uint16_t rendered_width, rendered_height; /* 0 unless it was rendered to */
};

struct inspect_lifetime {
    uint64_t texture;
    uint32_t first_frame;
    ARRAY(struct inspect_period) periods; /* never empty */
};

/* The worst of `stride` frames. */
struct inspect_sample {
    uint32_t heap_used, largest_hole;
    uint32_t render_clocks; /* 0 unless the checks were on */
};

/* Zeroed, it is empty. */
struct inspect_summary {
    ARRAY(struct inspect_lifetime) lifetimes; /* sorted by texture */
    uint32_t first_frame, last_frame, stride, sample_count;
    struct inspect_sample samples[INSPECT_SUMMARY_SAMPLES];
};

/* Takes finished frames in order, each with the world at its end. False if memory runs out. */
bool inspect_summary_add(struct inspect_summary *summary, const struct inspect_frame *frame,
                         const struct world *world);
void inspect_summary_clear(struct inspect_summary *summary);

/* Sums up the uses of one texture, from uses[*next] on, and moves past them. */
struct inspect_period inspect_period_of(const struct inspect_frame *frame, size_t *next);

/* The latest period that rendered to it between two frames, or NULL. */
const struct inspect_period *inspect_lifetime_render(const struct inspect_lifetime *lifetime,
                                                     uint32_t first_frame, uint32_t last_frame);

/* The latest period, cut off at `frame`. False if there was none, or it is forgotten. */
bool inspect_lifetime_as_of(const struct inspect_lifetime *lifetime, uint32_t frame,
                            struct inspect_period *period);

#endif
