/*
 * Triangle setup with one primitive in each lane. Rounding toward zero with denormals flushed, the
 * processor multiplies and divides as the chip does.
 */
#ifndef PVR_SIM_VECTOR_SETUP_H
#define PVR_SIM_VECTOR_SETUP_H

#include "pvr_sim/core/frame.h"
#include "pvr_sim/vector/lanes.h"

INLINE vi32 exponent_of(vf32 value)
{
    return (vi32)value & FLOAT_EXPONENT;
}

/* Inputs this large, infinities and NaN are left to the reference. */
INLINE vi32 is_wild(vf32 a, vf32 b, vf32 c)
{
    return max_i(max_i(exponent_of(a), exponent_of(b)), exponent_of(c)) >= FLOAT_FIELD(40);
}

INLINE vf32 magnitude(vf32 value)
{
    return (vf32)((vi32)value & INT32_MAX);
}

INLINE vf32 cut(vf32 value, uint32_t bits)
{
    return (vf32)((vi32)value & -(1 << (24 - bits)));
}

/* An operand `reach` or more exponents below the other vanishes. A zero sum may be negative. */
INLINE vf32 add_within(vf32 a, vf32 b, int32_t reach)
{
    vi32 gap = exponent_of(a) - exponent_of(b);
    return (vf32)((vi32)a & (gap > -(reach << 23))) + (vf32)((vi32)b & (reach << 23 > gap));
}

INLINE vf32 add(vf32 a, vf32 b)
{
    return add_within(a, b, 25);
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
    vf32 dx[3], dy[3], e[3];
    struct plane terms[3]; /* each corner's share of the 1/w plane, times the determinant */
    struct plane sum;
    vf32 det, inverse;
    vi32 wild; /* the lanes in which none of this counts */
    vi32 flat; /* and those too nearly edge-on to have a slope */
};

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
    UNROLLED for (uint32_t corner = 0; corner < 4; corner++) vertices->at[corner][lane] =
        parameters->corners[corner];
}

#define set_up_triangles FOR_THIS_SET(sim_set_up_triangles)
void set_up_triangles(const struct sim_frame *frame, const struct vertices *vertices,
                      struct triangles *t);

#endif
