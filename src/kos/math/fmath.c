#include <dc/fmath.h>
#include <dc/vec3f.h>
#include <pvrsim/sh4.h>

#include <math.h>

#define QUARTER_TURN 0x4000U

/* The ftrc instruction, which saturates. */
static int32_t truncate_float(float value)
{
    return value >= 0x1p31F ? INT32_MAX : value > -0x1p31F ? (int32_t)value : INT32_MIN;
}

static float cosine_of(uint32_t angle)
{
    return pvrsim_sh4_sine(angle + QUARTER_TURN);
}

static uint32_t from_radians(float angle)
{
    return (uint32_t)truncate_float(angle * R_RAD);
}

float fisin(int angle)
{
    return pvrsim_sh4_sine((uint32_t)angle);
}

float ficos(int angle)
{
    return cosine_of((uint32_t)angle);
}

float fitan(int angle)
{
    return pvrsim_sh4_sine((uint32_t)angle) / cosine_of((uint32_t)angle);
}

float fsin(float angle)
{
    return pvrsim_sh4_sine(from_radians(angle));
}

float fcos(float angle)
{
    return cosine_of(from_radians(angle));
}

float ftan(float angle)
{
    return fitan((int)from_radians(angle));
}

void fsincosr(float angle, float *sine, float *cosine)
{
    *sine = fsin(angle);
    *cosine = fcos(angle);
}

void fsincos(float angle, float *sine, float *cosine)
{
    int32_t steps = truncate_float(angle * R_DEG);
    *sine = fisin(steps);
    *cosine = ficos(steps);
}

float fsqrt(float value)
{
    return sqrtf(value);
}

float frsqrt(float value)
{
    return (float)(1 / sqrt((double)value));
}

/* The instruction rounds once, at the end. */
float fipr(float x, float y, float z, float w, float a, float b, float c, float d)
{
    return (float)((double)x * a + (double)y * b + (double)z * c + (double)w * d);
}

float fipr_magnitude_sqr(float x, float y, float z, float w)
{
    return fipr(x, y, z, w, x, y, z, w);
}

static uint32_t low_byte(float value)
{
    return (uint32_t)truncate_float(value) & 0xFF;
}

uint32_t pvr_pack_bump(float strength, float elevation, float rotation)
{
    uint32_t lit = low_byte(strength * 255);
    return (255 - lit) << 24 | low_byte((float)lit * fsin(elevation)) << 16 |
           low_byte((float)lit * fcos(elevation)) << 8 | low_byte(rotation / (2 * F_PI) * 255);
}
