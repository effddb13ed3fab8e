/* Packing helpers, settings that hold for whole scenes, and statistics. */
#ifndef __DC_PVR_PVR_MISC_H
#define __DC_PVR_PVR_MISC_H

#include <kos/cdefs.h>

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

PVRSIM_KOS_BEGIN

/* Channels run from 0 to 1. Going through an integer makes others wrap, as on the SH-4. */
#define PVRSIM_KOS_CHANNEL(value) (0xFFU & (uint32_t)(int32_t)(255 * (value)))
#define PVR_PACK_COLOR(a, r, g, b)                                                            \
    (PVRSIM_KOS_CHANNEL(a) << 24 | PVRSIM_KOS_CHANNEL(r) << 16 | PVRSIM_KOS_CHANNEL(g) << 8 | \
     PVRSIM_KOS_CHANNEL(b))

/* The top halves of two floats. */
static inline uint32_t PVR_PACK_16BIT_UV(float u, float v)
{
    union {
        float values[2];
        uint32_t bits[2];
    } pair = { { u, v } };
    return pair.bits[0] >> 16 << 16 | pair.bits[1] >> 16;
}

/* The background's colour and depth. */
void pvr_set_bg_color(float r, float g, float b);
void pvr_set_zclip(float depth);

/* Cheap shadows: modifier volumes scale colours, and polygons have one set of parameters. */
void pvr_set_shadow_scale(bool enable, float scale);

/* Returns -1 if the scaler cannot hold the factor. */
int pvr_set_vertical_scale(float factor);

/* Draws translucent polygons in the order given. It lasts for one of the two vertex buffers. */
void pvr_set_presort_mode(bool presort);

/* Times are virtual nanoseconds: the model does not know how long a console would take. */
typedef struct pvr_stats {
    uint64_t frame_last_time, reg_last_time, rnd_last_time, buf_last_time;
    size_t frame_count, vbl_count;
    size_t vtx_buffer_used, vtx_buffer_used_max;
    float frame_rate;
    uint32_t enabled_list_mask;
} pvr_stats_t;

/* Returns -1 before pvr_init(). */
int pvr_get_stats(pvr_stats_t *stats);
int pvr_get_vbl_count(void);

PVRSIM_KOS_END

#endif
