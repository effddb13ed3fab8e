/*
 * The SH-4's fast arithmetic. As there, an angle is first cut to 1/65536 of a turn. The results are
 * the same on every host, but their last bits can differ from the chip's approximations.
 */
#ifndef __DC_FMATH_H
#define __DC_FMATH_H

#include <kos/cdefs.h>

#include <stdint.h>

/* <cmath> goes round our <math.h>, so it must come before the macro fsqrt. */
#ifdef __cplusplus
#include <math.h>
#endif

PVRSIM_KOS_BEGIN

#define F_PI 3.1415926f

/* Radians. */
float fsin(float angle) __pure2;
float fcos(float angle) __pure2;
float ftan(float angle) __pure2;
void fsincosr(float angle, float *sine, float *cosine);

/* Degrees. */
void fsincos(float angle, float *sine, float *cosine);

/* 65536 to the turn. */
float fisin(int angle) __pure2;
float ficos(int angle) __pure2;
float fitan(int angle) __pure2;

/* The host's <math.h> has an fsqrt of its own, which takes a double. */
#undef fsqrt
#define fsqrt pvrsim_fsqrt
float fsqrt(float value) __pure2;
float frsqrt(float value) __pure2;

/* Inner products of four-element vectors. */
float fipr(float x, float y, float z, float w, float a, float b, float c, float d) __pure2;
float fipr_magnitude_sqr(float x, float y, float z, float w) __pure2;

/* A bump polygon's offset colour, from strength (0 to 1) and the light's angles in radians. */
uint32_t pvr_pack_bump(float strength, float elevation, float rotation) __pure2;

/* KOS's macros for the instructions themselves. */
#define __fsin fsin
#define __fcos fcos
#define __ftan ftan
#define __fisin fisin
#define __ficos ficos
#define __fitan fitan
#define __frsqrt frsqrt
#define __fipr fipr
#define __fipr_magnitude_sqr fipr_magnitude_sqr
#define __fsqrt fsqrt
#define __fsincos(angle, sine, cosine) fsincos(angle, &(sine), &(cosine))
#define __fsincosr(angle, sine, cosine) fsincosr(angle, &(sine), &(cosine))

PVRSIM_KOS_END

#endif
