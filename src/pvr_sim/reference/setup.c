#include "pvr_sim/reference/setup.h"

#define ONE_THIRD 0x3EAAAAABU

struct sim_triangle sim_setup_triangle(const uint32_t *const corners[3], uint32_t fpu_perp_val)
{
    struct sim_triangle t;
    for (uint32_t i = 0; i < 3; i++) {
        t.x[i] = fp_load(corners[i][0]);
        t.y[i] = fp_load(corners[i][1]);
        t.z[i] = fp_load(corners[i][2]);
    }
    double e[3];
    for (uint32_t i = 0; i < 3; i++) {
        uint32_t j = (i + 1) % 3, l = (i + 2) % 3;
        e[i] = fp_sub(fp_mul(t.x[j], t.y[l]), fp_mul(t.x[l], t.y[j]));
        t.terms[i] =
            (struct sim_plane){ fp_mul(t.z[i], fp_sub(t.y[j], t.y[l])),
                                fp_mul(t.z[i], fp_sub(t.x[l], t.x[j])), fp_mul(t.z[i], e[i]) };
    }
    /* The chip really adds the constant terms in another order. */
    t.sum = (struct sim_plane){ fp_add3(t.terms[0].a, t.terms[1].a, t.terms[2].a),
                                fp_add3(t.terms[0].b, t.terms[1].b, t.terms[2].b),
                                fp_add3(t.terms[0].c, t.terms[2].c, t.terms[1].c) };
    t.det = fp_add3(e[0], e[1], e[2]);
    t.inverse = fp_rcp(t.det);
    t.flat = fabs(t.det) <= fabs(fp_load(fpu_perp_val));
    t.mean_z = fp_mul(fp_add3(t.z[0], t.z[1], t.z[2]), fp_load(ONE_THIRD));
    return t;
}
