/* The part of triangle setup that the ISP and the TSP each do alike. */
#ifndef PVR_SIM_REFERENCE_SETUP_H
#define PVR_SIM_REFERENCE_SETUP_H

#include "pvr_sim/reference/arithmetic.h"

/* The chip's third, which is a little more than one: 0x3EAAAAAB. */
#define SIM_ONE_THIRD 0x1.555556p-2F

/* a * x + b * y + c */
struct sim_plane {
    double a, b, c;
};

struct sim_triangle {
    double x[3], y[3], z[3];   /* z is 1/w */
    struct sim_plane terms[3]; /* each corner's share of the 1/w plane, times the determinant */
    struct sim_plane sum;      /* of those */
    double det;                /* twice the area; positive if the corners run clockwise */
    double inverse;            /* of the determinant */
    bool flat;                 /* too nearly edge-on to have a slope */
    double mean_z;             /* what it has instead */
};

/* Each corner is the words of an x, a y and a z. */
struct sim_triangle sim_setup_triangle(const uint32_t *const corners[3], uint32_t fpu_perp_val);

#endif
