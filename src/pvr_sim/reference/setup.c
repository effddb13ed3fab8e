/*
 * Triangle setup.
 *
 * The console solves for the plane through three corners by Cramer's rule, in screen coordinates
 * and not relative to a corner or a tile. Products of such coordinates are large and are truncated,
 * so the same triangle gets other low bits in another place, and a sliver's determinant can even
 * have the wrong sign. The chip trusts it all the same.
 *
 * The model does the same operations in the same order.
 */
#include "pvr_sim/reference/setup.h"

struct sim_triangle sim_setup_triangle(const uint32_t *const corners[3], uint32_t fpu_perp_val)
{
    struct sim_triangle t;
    for (uint32_t i = 0; i < 3; i++) {
        t.x[i] = fp_load(corners[i][0]);
        t.y[i] = fp_load(corners[i][1]);
        t.z[i] = fp_load(corners[i][2]);
    }
    /* A corner's share is 0 along the opposite edge, from `next` to `last`. */
    double cross[3];
    for (uint32_t i = 0; i < 3; i++) {
        uint32_t next = (i + 1) % 3, last = (i + 2) % 3;
        cross[i] = fp_sub(fp_mul(t.x[next], t.y[last]), fp_mul(t.x[last], t.y[next]));
        t.terms[i] = (struct sim_plane){ fp_mul(t.z[i], fp_sub(t.y[next], t.y[last])),
                                         fp_mul(t.z[i], fp_sub(t.x[last], t.x[next])),
                                         fp_mul(t.z[i], cross[i]) };
    }
    /* The chip really adds the constant terms in another order. */
    t.sum = (struct sim_plane){ fp_add3(t.terms[0].a, t.terms[1].a, t.terms[2].a),
                                fp_add3(t.terms[0].b, t.terms[1].b, t.terms[2].b),
                                fp_add3(t.terms[0].c, t.terms[2].c, t.terms[1].c) };
    t.det = fp_add3(cross[0], cross[1], cross[2]);
    t.inverse = fp_rcp(t.det);
    t.flat = fabs(t.det) <= fabs(fp_load(fpu_perp_val));
    t.mean_z = fp_mul(fp_add3(t.z[0], t.z[1], t.z[2]), SIM_ONE_THIRD);
    return t;
}
