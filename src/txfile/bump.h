/*
 * Bump texels as directions. A texel holds an elevation (0 flat along the surface, 255 straight
 * out of it) above a rotation (256 to the turn). A normal map holds x, y and z in red, green and
 * blue, each as 128 + 127 times the component.
 */
#ifndef TXFILE_BUMP_H
#define TXFILE_BUMP_H

#include <stdint.h>

#define BUMP_ONE 16384

/* Sines and cosines, scaled by BUMP_ONE, that are the same with every C library. */
struct bump_angles {
    int32_t elevation_sin[256], elevation_cos[256];
    int32_t rotation_sin[256], rotation_cos[256];
};

void bump_angles_init(struct bump_angles *angles);

/* Opaque ARGB8888. */
uint32_t bump_to_normal(const struct bump_angles *angles, uint16_t texel);

/* The texel nearest in direction. The vector may have any length up to 65535 a component. */
uint16_t bump_from_vector(const struct bump_angles *angles, int32_t x, int32_t y, int32_t z);

#endif
