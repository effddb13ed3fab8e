/* The part of triangle setup that the ISP and the TSP each do alike, in screen coordinates. */
#ifndef PVR_SIM_REFERENCE_SETUP_H
#define PVR_SIM_REFERENCE_SETUP_H

#include "pvr_sim/reference/arithmetic.h"

/* a * x + b * y + c */
struct sim_plane {
    double a, b, c;
};

struct sim_triangle {
    double x[3], y[3], z[3];
    struct sim_plane terms[3]; /* each corner's share of the 1/w plane, times the determinant */
    struct sim_plane sum;
    double det, inverse;
    bool flat;     /* too nearly edge-on to have a slope */
    double mean_z; /* what it has instead */
};

struct sim_triangle sim_setup_triangle(const uint32_t *const corners[3], uint32_t fpu_perp_val);

#endif
