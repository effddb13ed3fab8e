/*
 * Triangle setup with one primitive in each lane. Rounding toward zero with denormals flushed, the
 * processor multiplies and divides as the chip does.
 */
#ifndef PVR_SIM_VECTOR_SETUP_H
#define PVR_SIM_VECTOR_SETUP_H

#include "pvr_sim/kernels/frame.h"
#include "pvr_sim/reference/setup.h"
#include "pvr_sim/vector/lanes.h"

INLINE vi32 exponent_of(vf32 value)
{
    return (vi32)value & EXPONENT_BITS;
}

/*
 * Inputs from 2^40 up, infinities and NaN are left to the reference. Setup multiplies three inputs
 * and adds a few such products, which below that cannot overflow.
 */
#define WILD_EXPONENT (FP_GREATEST_EXPONENT / 3 - 2)

INLINE vi32 is_wild(vf32 a, vf32 b, vf32 c)
{
    return max_i(max_i(exponent_of(a), exponent_of(b)), exponent_of(c)) >=
           POWER_BITS(WILD_EXPONENT);
}

INLINE vf32 magnitude(vf32 value)
{
    return (vf32)((vi32)value & INT32_MAX);
}

INLINE vf32 cut(vf32 value, uint32_t bits)
{
    return (vf32)((vi32)value & -(1 << (FP_BITS - bits)));
}

/* An operand `lost_gap` or more exponents below the other vanishes. A zero sum may be negative. */
INLINE vf32 add_within(vf32 a, vf32 b, int32_t lost_gap)
{
    vi32 gap = exponent_of(a) - exponent_of(b);
    return (vf32)((vi32)a & (gap > -(lost_gap << FRACTION_BITS))) +
           (vf32)((vi32)b & (lost_gap << FRACTION_BITS > gap));
}

INLINE vf32 add(vf32 a, vf32 b)
{
    return add_within(a, b, FP_LOST_GAP);
}

INLINE vf32 sub(vf32 a, vf32 b)
{
    return add(a, -b);
}

INLINE vf32 add3(vf32 a, vf32 b, vf32 c)
{
    return add(add(a, b), c);
}

/* a * x + b * y + c */
struct plane {
    vf32 a, b, c;
};

/* Index i is a corner, or the edge opposite it. */
struct triangles {
    vf32 x[3], y[3], z[3];
    vf32 dx[3], dy[3], cross[3];
    struct plane terms[3]; /* each corner's share of the 1/w plane, times the determinant */
    struct plane sum;
    vf32 det, inverse;
    vi32 wild; /* the lanes in which none of this counts */
    vi32 flat; /* and those too nearly edge-on to have a slope */
};

/* The chip's zero sums are positive. */
INLINE vf32 without_negative_zero(vf32 sum)
{
    return (vf32)((vi32)sum & (sum != 0));
}

INLINE vf32 mean_z(const struct triangles *t)
{
    return without_negative_zero(add3(t->z[0], t->z[1], t->z[2])) * SIM_ONE_THIRD;
}

/* Gives a plane no slope, and this value, in the lanes that are flat. */
INLINE void flatten(const struct triangles *t, vf32 value, vf32 *a, vf32 *b, vf32 *c)
{
    *a = (vf32)((vi32)*a & ~t->flat);
    *b = (vf32)((vi32)*b & ~t->flat);
    *c = (vf32)choose(t->flat, (vu32)value, (vu32)*c);
}

/* As integers, a NaN threshold is above every determinant, as on the chip. */
INLINE vi32 is_within(vf32 det, uint32_t threshold)
{
    return (vi32)magnitude(det) <= (int32_t)(threshold & INT32_MAX);
}

/* Where each lane's vertices are: three, and a quad's fourth. */
struct vertices {
    const uint32_t *at[4][LANES];
};

INLINE void locate_vertices(const struct sim_parameters *parameters, uint32_t lane,
                            struct vertices *vertices)
{
    UNROLLED
    for (uint32_t corner = 0; corner < 4; corner++)
        vertices->at[corner][lane] = parameters->corners[corner];
}

void sim_set_up_triangles(const struct sim_frame *frame, const struct vertices *vertices,
                          struct triangles *t) PER_SET(sim_set_up_triangles);

#endif
