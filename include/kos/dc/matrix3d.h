/* Transformations, each applied to the current matrix. Angles are in radians. */
#ifndef __DC_MATRIX3D_H
#define __DC_MATRIX3D_H

#include <dc/matrix.h>

PVRSIM_KOS_BEGIN

/* A positive angle turns clockwise, seen from the positive end of the axis. */
void mat_rotate_x(float angle);
void mat_rotate_y(float angle);
void mat_rotate_z(float angle);
void mat_rotate(float about_x, float about_y, float about_z);

void mat_translate(float x, float y, float z);
void mat_scale(float x, float y, float z);

/* Includes the step to screen coordinates. `zoom` is the cotangent of half the vertical view. */
void mat_perspective(float center_x, float center_y, float zoom, float z_near, float z_far);
void mat_lookat(const point_t *eye, const point_t *target, const vector_t *up);

PVRSIM_KOS_END

#endif
