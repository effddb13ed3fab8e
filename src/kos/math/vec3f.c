#include "kos/report.h"

#include <dc/vec3f.h>

static vec3f_t difference(vec3f_t a, vec3f_t b)
{
    return (vec3f_t){ a.x - b.x, a.y - b.y, a.z - b.z };
}

float vec_dot(vec3f_t a, vec3f_t b)
{
    return fipr(a.x, a.y, a.z, 0, b.x, b.y, b.z, 0);
}

float vec_fipr(vec3f_t vector)
{
    return vec_dot(vector, vector);
}

float vec_length(vec3f_t vector)
{
    return fsqrt(vec_fipr(vector));
}

float vec_distance(vec3f_t a, vec3f_t b)
{
    return vec_length(difference(a, b));
}

vec3f_t vec_normalize(vec3f_t vector)
{
    float scale = frsqrt(vec_fipr(vector));
    return (vec3f_t){ scale * vector.x, scale * vector.y, scale * vector.z };
}

vec3f_t vec_sub_normalize(vec3f_t a, vec3f_t b)
{
    return vec_normalize(difference(a, b));
}

/* From the first axis towards the second. */
static void turn(float *first, float *second, float first_origin, float second_origin, float angle)
{
    double along = *first - first_origin, across = *second - second_origin;
    double sine = sin((double)angle), cosine = cos((double)angle);
    *first = (float)(first_origin + along * cosine - across * sine);
    *second = (float)(second_origin + along * sine + across * cosine);
}

vec3f_t vec_rotr_xy(vec3f_t point, vec3f_t origin, float angle)
{
    turn(&point.x, &point.y, origin.x, origin.y, angle);
    return point;
}

vec3f_t vec_rotr_xz(vec3f_t point, vec3f_t origin, float angle)
{
    turn(&point.x, &point.z, origin.x, origin.z, angle);
    return point;
}

/* KOS has one sign wrong: its y turns one way, and its z the other. */
vec3f_t vec_rotr_yz(vec3f_t point, vec3f_t origin, float angle)
{
    NATIVE_CALL();
    vec3f_t turned = point, reversed = point;
    turn(&turned.y, &turned.z, origin.y, origin.z, angle);
    turn(&reversed.y, &reversed.z, origin.y, origin.z, -angle);
    if (turned.y != reversed.y)
        report_console_differs("KOS's rotation in y and z has a wrong sign, and skews the point");
    return (vec3f_t){ point.x, reversed.y, turned.z };
}

static float radians(float degrees)
{
    return (float)(degrees * (M_PI / 180));
}

vec3f_t vec_rotd_xy(vec3f_t point, vec3f_t origin, float angle)
{
    return vec_rotr_xy(point, origin, radians(angle));
}

vec3f_t vec_rotd_xz(vec3f_t point, vec3f_t origin, float angle)
{
    return vec_rotr_xz(point, origin, radians(angle));
}

vec3f_t vec_rotd_yz(vec3f_t point, vec3f_t origin, float angle)
{
    return vec_rotr_yz(point, origin, radians(angle));
}
