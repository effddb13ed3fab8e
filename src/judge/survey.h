/* How much a reading is like a picture. The figures compare readings of the same bytes. */
#ifndef JUDGE_SURVEY_H
#define JUDGE_SURVEY_H

#include "judge/measure.h"

#include <math.h>

#define JUDGE_MAX_SPOTS 160U
#define JUDGE_STUDY_TILES 256U

/* How far one sum of steps or bits is below another, in units of about what chance would give. */
static inline float judge_lead(float less, float more)
{
    return (more - less) / sqrtf(more + 1);
}

/* Twiddling keeps aligned squares together, so its mistakes show at even places. */
enum judge_seam {
    JUDGE_AT_ODD,
    JUDGE_AT_TWOS,
    JUDGE_AT_FOURS,
    JUDGE_SEAM_KINDS
};

/* Sums of judge_step() between neighbours, across and down. */
struct judge_seams {
    float steps[2][JUDGE_SEAM_KINDS], pairs[2][JUDGE_SEAM_KINDS];
};

float judge_roughness(const struct judge_seams *seams);

/* The mean step at the even seams, discounted a little where the odd ones are rough too. */
float judge_even_step(const struct judge_seams *seams);

/* How much rougher the even seams are than the odd ones, in the worse direction. */
float judge_steepness(const struct judge_seams *seams);

/* Chi-squared against a picture, which has no reason to know where the seams are. */
float judge_unevenness(const struct judge_seams *seams);

/* The corners of squares of 4x4 texels that are not one colour, from all over a reading. */
struct judge_spots {
    bool whole; /* the area is so small that all of its squares are here, flat or not */
    uint32_t count;
    struct judge_spot {
        uint16_t x, y;
    } items[JUDGE_MAX_SPOTS];
};

/* Returns the seams of the spots. */
struct judge_seams judge_find_spots(struct judge_spots *spots, const struct judge_reading *reading,
                                    struct judge_area area);

/* A quick look, at the first `count` spots. */
struct judge_seams judge_glance(const struct judge_reading *reading,
                                const struct judge_spots *spots, uint32_t count);

/* What a lossless coder makes of tiles of 8x8 texels: all of them, or an even sample. */
struct judge_study {
    struct judge_seams seams;
    float bits;              /* with guesses from the nearest neighbours alone */
    float pattern_bits;      /* for a coder that also learns dither, stripes and repeats */
    float new_roughness;     /* of the texels that no earlier neighbourhood foretold */
    float distant_roughness; /* as if the neighbours were half a tile away */
    float reach; /* steps over two texels, over steps over one: under 1 if it alternates */

    float share;                                 /* of the area that was studied */
    uint32_t tiles, busy_tiles, different_tiles; /* the last two are not flat */
    float tile_bits[JUDGE_STUDY_TILES];
};

void judge_study(struct judge_study *study, const struct judge_reading *reading,
                 struct judge_area area);

/* The standard error that sampling leaves in the difference between two studies' bits. */
float judge_sampling_error(const struct judge_study *a, const struct judge_study *b);

#endif
