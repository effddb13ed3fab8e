/* Three-element vectors, as structs and as loose variables. */
#ifndef __DC_VEC3F_H
#define __DC_VEC3F_H

#include <dc/fmath.h>
#include <dc/math.h>

#include <math.h>

PVRSIM_KOS_BEGIN

typedef struct vec3f {
    float x, y, z;
} vec3f_t;

/* Degrees and radians to 65536ths of a turn. */
#define R_DEG 182.04444443f
#define R_RAD 10430.37835f

float vec_dot(vec3f_t a, vec3f_t b);
float vec_fipr(vec3f_t vector); /* the length squared */
float vec_length(vec3f_t vector);
float vec_distance(vec3f_t a, vec3f_t b);
vec3f_t vec_normalize(vec3f_t vector);
vec3f_t vec_sub_normalize(vec3f_t a, vec3f_t b); /* the direction of a - b */

/* Turn a point about `origin`, in the plane named: rotr by radians, rotd by degrees. */
vec3f_t vec_rotr_xy(vec3f_t point, vec3f_t origin, float angle);
vec3f_t vec_rotr_xz(vec3f_t point, vec3f_t origin, float angle);
vec3f_t vec_rotr_yz(vec3f_t point, vec3f_t origin, float angle);
vec3f_t vec_rotd_xy(vec3f_t point, vec3f_t origin, float angle);
vec3f_t vec_rotd_xz(vec3f_t point, vec3f_t origin, float angle);
vec3f_t vec_rotd_yz(vec3f_t point, vec3f_t origin, float angle);

static __inline__ vec3f_t pvrsim_vec3f(float x, float y, float z)
{
    vec3f_t vector = { x, y, z };
    return vector;
}

#define PVRSIM_VEC_SPLIT(vector, a, b, c) \
    {                                     \
        const vec3f_t __whole = (vector); \
        (a) = __whole.x;                  \
        (b) = __whole.y;                  \
        (c) = __whole.z;                  \
    }
#define PVRSIM_VEC_TURN(turn, x, y, z, x0, y0, z0, angle) \
    PVRSIM_VEC_SPLIT(turn(pvrsim_vec3f(x, y, z), pvrsim_vec3f(x0, y0, z0), angle), x, y, z)

#define vec3f_dot(x1, y1, z1, x2, y2, z2, out) \
    ((out) = vec_dot(pvrsim_vec3f(x1, y1, z1), pvrsim_vec3f(x2, y2, z2)))
#define vec3f_length(x, y, z, out) ((out) = vec_length(pvrsim_vec3f(x, y, z)))
#define vec3f_distance(x1, y1, z1, x2, y2, z2, out) \
    ((out) = vec_distance(pvrsim_vec3f(x1, y1, z1), pvrsim_vec3f(x2, y2, z2)))
#define vec3f_normalize(x, y, z) PVRSIM_VEC_SPLIT(vec_normalize(pvrsim_vec3f(x, y, z)), x, y, z)
#define vec3f_sub_normalize(x1, y1, z1, x2, y2, z2, x, y, z) \
    PVRSIM_VEC_SPLIT(vec_sub_normalize(pvrsim_vec3f(x1, y1, z1), pvrsim_vec3f(x2, y2, z2)), x, y, z)

/* Each takes the point's x, y and z, which it changes, the origin's, and the angle. */
#define vec3f_rotr_xy(...) PVRSIM_VEC_TURN(vec_rotr_xy, __VA_ARGS__)
#define vec3f_rotr_xz(...) PVRSIM_VEC_TURN(vec_rotr_xz, __VA_ARGS__)
#define vec3f_rotr_yz(...) PVRSIM_VEC_TURN(vec_rotr_yz, __VA_ARGS__)
#define vec3f_rotd_xy(...) PVRSIM_VEC_TURN(vec_rotd_xy, __VA_ARGS__)
#define vec3f_rotd_xz(...) PVRSIM_VEC_TURN(vec_rotd_xz, __VA_ARGS__)
#define vec3f_rotd_yz(...) PVRSIM_VEC_TURN(vec_rotd_yz, __VA_ARGS__)

PVRSIM_KOS_END

#endif
