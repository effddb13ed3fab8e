/* Vertex packets. `flags` is PVR_CMD_VERTEX, or PVR_CMD_VERTEX_EOL to end a strip; z is 1/w. */
#ifndef __DC_PVR_PVR_VERTEX_H
#define __DC_PVR_PVR_VERTEX_H

#include <kos/cdefs.h>

#include <stdint.h>

__extension__ typedef struct __aligned(32) pvr_vertex
{
    uint32_t flags;
    float x, y, z;
    union {
        struct {
            float u, v;
        };
        struct { /* untextured, outside and inside a modifier volume */
            uint32_t argb0, argb1;
        };
    };
    uint32_t argb, oargb;
}
pvr_vertex_t;

/* In the next two, set 0 applies outside a modifier volume and set 1 inside. */
typedef struct __aligned(32) pvr_vertex_pcm
{
    uint32_t flags;
    float x, y, z;
    uint32_t argb0, argb1;
    uint32_t d1, d2;
}
pvr_vertex_pcm_t;

typedef struct __aligned(32) pvr_vertex_tpcm
{
    uint32_t flags;
    float x, y, z;
    float u0, v0;
    uint32_t argb0, oargb0;
    float u1, v1;
    uint32_t argb1, oargb1;
    uint32_t d1, d2, d3, d4;
}
pvr_vertex_tpcm_t;

/* A whole quad, with its corners in order round the outline. See PVR_PACK_16BIT_UV(). */
typedef struct __aligned(32) pvr_sprite_txr
{
    uint32_t flags;
    float ax, ay, az, bx, by, bz, cx, cy, cz, dx, dy;
    uint32_t dummy;
    uint32_t auv, buv, cuv;
}
pvr_sprite_txr_t;

typedef struct __aligned(32) pvr_sprite_col
{
    uint32_t flags;
    float ax, ay, az, bx, by, bz, cx, cy, cz, dx, dy;
    uint32_t d1, d2, d3, d4;
}
pvr_sprite_col_t;

/* One triangle of a modifier volume. */
typedef struct __aligned(32) pvr_modifier_vol
{
    uint32_t flags;
    float ax, ay, az, bx, by, bz, cx, cy, cz;
    uint32_t d1, d2, d3, d4, d5, d6;
}
pvr_modifier_vol_t;

#endif
