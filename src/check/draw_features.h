/* The registers, other than the palette's, that a render reads for as long as it runs. */
#ifndef CHECK_DRAW_FEATURES_H
#define CHECK_DRAW_FEATURES_H

#include "check/flight.h"

/* What a draw may use. */
enum feature {
    FEATURE_ANY,
    FEATURE_STRIDE,
    FEATURE_TABLE_FOG,
    FEATURE_VERTEX_FOG,
    FEATURE_COLOR_CLAMP,
    FEATURE_PUNCH_THROUGH,
    FEATURE_SHADOW,
    FEATURE_CULLING,
    FEATURE_COUNT,
};

struct scene_features {
    uint32_t scene; /* 0 for none */
    uint32_t used;  /* a bit for each */
    uint32_t draw_sites[FEATURE_COUNT];
};

struct features_in_flight {
    const struct memory *memory;
    struct scene_features scenes[MAX_FLIGHTS];
};

/* At pvr_scene_finish. */
void features_begin_flight(struct features_in_flight *features, uint32_t scene);

/* Scenes up to this one are known to be over. */
void features_end_flight(struct features_in_flight *features, uint32_t scene);

/* Before the device takes the write. */
void features_judge_write(const struct features_in_flight *features, uint32_t offset,
                          uint32_t value);

#endif
