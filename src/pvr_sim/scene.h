/* What the tile accelerator made of one pass, as the layers above see it. */
#ifndef PVR_SIM_SCENE_H
#define PVR_SIM_SCENE_H

#include "pvr_sim/words.h"

#include <pvrsim/device.h>
#include <stdbool.h>

#define SIM_NO_DRAW UINT32_MAX

/* The largest tile grid that TA_GLOB_TILE_CLIP can name. */
#define SIM_GRID_WIDTH 64U
#define SIM_GRID_HEIGHT 16U

enum sim_draw_kind {
    SIM_DRAW_POLYGON,
    SIM_DRAW_SPRITE,
    SIM_DRAW_VOLUME,
};

/* A header and the geometry under it. A header that no vertex follows makes no draw. */
struct sim_draw {
    enum sim_draw_kind kind;
    enum sim_list list; /* the one it went into, whatever it named */
    uint32_t pcw, isp;
    uint32_t tsp[2], tcw[2];                   /* the second of each applies inside a volume */
    uint32_t origin;                           /* as it was when the header arrived */
    uint32_t group;                            /* what the observer answered; see sim_fetch_set */
    uint32_t first_primitive, primitive_count; /* those that were stored */
};

static inline bool sim_draw_is_textured(const struct sim_draw *draw)
{
    return draw->kind != SIM_DRAW_VOLUME && PCW_TEXTURE(draw->pcw);
}

/* It was sent with a second TSP word and TCW, and a second set of colours and coordinates. */
static inline bool sim_draw_has_two_volumes(const struct sim_draw *draw)
{
    return draw->kind == SIM_DRAW_POLYGON && PCW_VOLUME(draw->pcw);
}

/* How many of its `tcw` words name a texture. */
static inline uint32_t sim_draw_texture_count(const struct sim_draw *draw)
{
    return sim_draw_is_textured(draw) ? 1 + sim_draw_has_two_volumes(draw) : 0;
}

struct sim_corner {
    float x, y, z;
    float u[2], v[2];
    uint32_t base[2], offset[2];
};

/* A triangle, or a sprite's quad, with its corners in setup order. */
struct sim_shape {
    uint32_t draw;
    uint32_t corner_count;
    struct sim_corner corners[4];
};

struct sim_usage {
    uint32_t vertex_bytes;    /* that the scene needs, even past the limit; no background */
    uint32_t vertex_capacity; /* TA_ISP_LIMIT less TA_ISP_BASE */
    uint32_t pool_bytes;      /* of overflow object pointer blocks, even past the limit */
    uint32_t pool_capacity;   /* from TA_NEXT_OPB_INIT to TA_OL_LIMIT */
    uint32_t tiles_across, tiles_down;
    uint32_t lists_finished; /* a bit for each sim_list */
};

/* Where the TA has written, in the 32-bit view. */
struct sim_extents {
    struct {
        uint32_t start, end;
    } parts[3]; /* parameters, first blocks since the last TA_LIST_CONT, and the pool */
};

struct sim_scene;

/*
 * The pass begun by the latest TA_LIST_INIT, or after sim_preview_read_scene() what a render would
 * draw. It changes with any further TA input.
 */
const struct sim_scene *sim_device_scene(const pvrsim_device *device);

uint32_t sim_scene_draw_count(const struct sim_scene *scene);
const struct sim_draw *sim_scene_draw(const struct sim_scene *scene, uint32_t draw);
uint32_t sim_scene_primitive_count(const struct sim_scene *scene);
struct sim_shape sim_scene_shape(const struct sim_scene *scene, uint32_t primitive);

struct sim_usage sim_scene_usage(const struct sim_scene *scene);
struct sim_extents sim_scene_extents(const struct sim_scene *scene);

/* Object list words that a tile takes in a list. */
uint32_t sim_scene_tile_entries(const struct sim_scene *scene, enum sim_list list, uint32_t tile_x,
                                uint32_t tile_y);

/* Stamps the TA input that follows with a number of the caller's, such as a call site. */
void sim_device_set_origin(pvrsim_device *device, uint32_t origin);

#endif
