#include "pvr_sim/vector/setup.h"

void sim_set_up_triangles(const struct sim_frame *frame, const struct vertices *vertices,
                          struct triangles *t)
{
    t->wild = splat(0);
    UNROLLED
    for (uint32_t i = 0; i < 3; i++) {
        vf32 words[4];
        gather_fours(vertices->at[i], words);
        t->x[i] = words[0];
        t->y[i] = words[1];
        t->z[i] = words[2];
        t->wild |= is_wild(words[0], words[1], words[2]);
    }
    UNROLLED
    for (uint32_t i = 0; i < 3; i++) {
        uint32_t j = (i + 1) % 3, l = (i + 2) % 3;
        t->dx[i] = sub(t->x[l], t->x[j]);
        t->dy[i] = sub(t->y[j], t->y[l]);
        t->cross[i] = sub(t->x[j] * t->y[l], t->x[l] * t->y[j]);
        t->terms[i] =
            (struct plane){ t->z[i] * t->dy[i], t->z[i] * t->dx[i], t->z[i] * t->cross[i] };
    }
    const struct plane *terms = t->terms;
    t->sum = (struct plane){ add3(terms[0].a, terms[1].a, terms[2].a),
                             add3(terms[0].b, terms[1].b, terms[2].b),
                             add3(terms[0].c, terms[2].c, terms[1].c) };
    t->det = add3(t->cross[0], t->cross[1], t->cross[2]);
    t->inverse = 1 / t->det;
    t->flat = is_within(t->det, SIM_REGISTER(frame, FPU_PERP_VAL));
}
