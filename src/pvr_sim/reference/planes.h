/* The TSP's interpolation: planes of attribute/w, stepped in fixed point and divided by a table. */
#ifndef PVR_SIM_REFERENCE_PLANES_H
#define PVR_SIM_REFERENCE_PLANES_H

#include "pvr_sim/core/frame.h"
#include "pvr_sim/reference/setup.h"

/* A colour takes four planes, from blue up to alpha. */
enum {
    SIM_PLANE_W,
    SIM_PLANE_U,
    SIM_PLANE_V,
    SIM_PLANE_BASE,
    SIM_PLANE_OFFSET = SIM_PLANE_BASE + 4,
    SIM_PLANE_COUNT = SIM_PLANE_OFFSET + 4,
};

struct sim_planes {
    struct sim_plane of[SIM_PLANE_COUNT];
    double mip_constant; /* K, of which a pixel's level is log2(K * w * w) */
};

struct sim_planes sim_setup_planes(const struct sim_triangle *triangle,
                                   const struct sim_shading_corners *corners, uint32_t isp,
                                   uint32_t tsp);

/* One plane along one run: pixel n has the value (start + n * step) * 2^exponent. */
struct sim_accumulator {
    int32_t start, step, exponent;
};

/* Where a run begins on the screen, and which of its points is sampled. */
struct sim_run_origin {
    uint32_t x, y;
    bool centred;
    bool supersampled, right, down;
};

struct sim_accumulator sim_begin_run(const struct sim_plane *plane,
                                     const struct sim_run_origin *origin);

/* mantissa * 2^(exponent - 15), with a mantissa of 16 significant bits or 0. */
struct sim_plane_value {
    int32_t mantissa, exponent;
};

struct sim_plane_value sim_evaluate(const struct sim_accumulator *accumulator, uint32_t n);

/* value * 2^exponent */
struct sim_scaled {
    int32_t value, exponent;
};

/* For each segment of the divider's table: its start above bit 9, and its slope. */
const uint32_t *sim_reciprocal_table(void);

/* About 2^31 / mantissa, for a mantissa from 0x8000 to 0xFFFF. */
uint32_t sim_reciprocal(uint32_t mantissa);

/* w, from the 1/w plane's value. */
struct sim_scaled sim_divisor(struct sim_plane_value one_over_w);
struct sim_scaled sim_divide(struct sim_plane_value numerator, struct sim_scaled w);

/* Floored. Very large values keep their sign and low bits, which is all that wrapping can see. */
int64_t sim_to_fixed(struct sim_scaled value, uint32_t fraction_bits);
uint32_t sim_to_channel(struct sim_scaled value);

#endif
