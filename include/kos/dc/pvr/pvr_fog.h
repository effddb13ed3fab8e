/* The fog table. Set the colour first: its alpha scales the tables made afterwards. */
#ifndef __DC_PVR_PVR_FOG_H
#define __DC_PVR_PVR_FOG_H

#include <kos/cdefs.h>

PVRSIM_KOS_BEGIN

void pvr_fog_table_color(float a, float r, float g, float b);

/* KOS only asserts here. The call is reported, and sets the colour. */
void pvr_fog_vertex_color(float a, float r, float g, float b);

/* The distance that the table's first entry stands for. */
void pvr_fog_far_depth(float depth);

/* These set the far depth as well: to 260, or to `end`. */
void pvr_fog_table_exp(float density);
void pvr_fog_table_exp2(float density);
void pvr_fog_table_linear(float start, float end);

/* 129 values, farthest first. They are clamped to 0..1 in place. */
void pvr_fog_table_custom(float *table);

PVRSIM_KOS_END

#endif
