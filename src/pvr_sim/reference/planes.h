/* The TSP's interpolation: planes of attribute/w, stepped in fixed point and divided by a table. */
#ifndef PVR_SIM_REFERENCE_PLANES_H
#define PVR_SIM_REFERENCE_PLANES_H

#include "pvr_sim/kernels/frame.h"
#include "pvr_sim/reference/setup.h"

/* What is kept of a plane's coefficient, and of its value at a pixel. */
#define SIM_PLANE_BITS 16

/* A grid's unit lies this many exponents below the largest term at the centre of the tile. */
#define SIM_GRID_BITS 21

/* What is kept at each step towards a mip level. */
#define SIM_MIP_BITS 8

/* MipD scales the level's measure in quarters, and 0 acts as one whole. */
#define SIM_MIP_D_ONE 4

/* Just under 2 - sqrt(2), so that a length comes out right on the diagonal: 0x3F15F612. */
#define SIM_KAPPA 0x1.2BEC24p-1F

/* With DCalcCtrl, the adder is taken to lose nothing that a double keeps. */
#define SIM_MIP_LOST_GAP DBL_MANT_DIG

/*
 * The divider's table has a segment for each value of a mantissa's top bits after the leading one.
 * An entry holds its start above its slope, and the rest of the mantissa goes along that slope.
 */
#define SIM_SEGMENT_BITS 9
#define SIM_ALONG_BITS (SIM_PLANE_BITS - 1 - SIM_SEGMENT_BITS)
#define SIM_SLOPE_BITS 9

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
    bool supersampled, right, down; /* the last two move the point by half a pixel */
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

const uint32_t *sim_reciprocal_table(void);

/* About 2^31 / mantissa, for a mantissa from 0x8000 to 0xFFFF. */
uint32_t sim_reciprocal(uint32_t mantissa);

/* w, from the 1/w plane's value. */
struct sim_scaled sim_divisor(struct sim_plane_value one_over_w);
struct sim_scaled sim_divide(struct sim_plane_value numerator, struct sim_scaled w);

/* Floored. Very large values keep their sign and low bits, which is all that wrapping can see. */
int64_t sim_to_fixed(struct sim_scaled value, uint32_t fraction_bits);

/* From 0 to 255, for 0 to 1; rounded, where all else is floored. */
uint32_t sim_to_channel(struct sim_scaled value);

#endif
