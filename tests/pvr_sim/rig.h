/* A device set up at register level, as a driver would, with short ways to send it polygons. */
#ifndef TESTS_RIG_H
#define TESTS_RIG_H

#include "harness.h"
#include "pvr_sim/words.h"
#include "texel/color.h"

#include <pvrsim/device.h>

#define RIG_TEXTURE 0x400000U /* a free place in the 64-bit view */
#define RIG_REGIONS 0x570848U
#define RIG_BACKGROUND 0x4FFF00U

/* Parameter control words, to which the list and options are added. */
#define POLYGON(list) (0x80840000U | SIM_LIST_##list << 24)
#define SPRITE(list) (0xA0000000U | SIM_LIST_##list << 24)
enum {
    UV16 = 1,
    GOURAUD = 2,
    OFFSET = 4,
    TEXTURED = 8,
    VOLUME = 0x40,
    SHADOW = 0x80
};

#define DEPTH(mode) ((uint32_t)SIM_DEPTH_##mode << 29)
#define CULL(mode) ((uint32_t)SIM_CULL_##mode << 27)
#define NO_Z_WRITE (1U << 26)

#define BLEND(source, destination) \
    ((uint32_t)SIM_BLEND_##source << 29 | SIM_BLEND_##destination << 26)
#define FOG(mode) ((uint32_t)SIM_FOG_##mode << 22)
#define FILTER(mode) ((uint32_t)SIM_FILTER_##mode << 13)
#define ENV(mode) ((uint32_t)SIM_ENV_##mode << 6)
#define SIZE(log2_width, log2_height) (((log2_width)-3U) << 3 | ((log2_height)-3U))
#define USE_ALPHA (1U << 20)
#define REPLACE (BLEND(ONE, ZERO) | FOG(OFF) | USE_ALPHA)
#define ADD (BLEND(ONE, ONE) | FOG(OFF) | USE_ALPHA)
#define OVER (BLEND(SOURCE_ALPHA, INVERSE_SOURCE_ALPHA) | FOG(OFF) | USE_ALPHA)

#define TEXTURE(format) ((uint32_t)TEXEL_##format << 27 | RIG_TEXTURE >> 3)
#define MIPMAPPED (1U << 31)
#define COMPRESSED (1U << 30)
#define LINEAR (1U << 26)
#define STRIDED (3U << 25)

#define REGION_NO_WRITE (1U << 28)
#define REGION_PRESORT (1U << 29)
#define REGION_KEEP_Z (1U << 30)
#define REGION_LAST (1U << 31)

struct rig_options {
    uint32_t tiles_across, tiles_down; /* 0 for 640x480 */
    bool autosort, volumes;
    uint32_t threads;
    const char *kernels; /* NULL for the environment's choice */
};

struct rig {
    struct rig_options options;
    pvrsim_device *device;
    uint8_t *vram;
    uint32_t lists_ended;
    int32_t open_list; /* or -1 */
    char faults[1024]; /* the names of those raised, each once, with a space after each */
};

struct rig_vertex {
    float x, y, z, u, v;
    uint32_t argb, offset;
};

struct rig_quad {
    float x, y, width, height, z;
    uint32_t argb, offset;
    float u0, v0, u1, v1;
};

/* An ARGB8888 frame buffer at address 0, a black background, and a pass begun. */
struct rig *rig_open(struct rig_options options);
void rig_close(struct rig *rig);

void rig_set(struct rig *rig, uint32_t offset, uint32_t value);
#define RIG_SET(rig, name, value) rig_set(rig, PVRSIM_REG_##name, value)
#define RIG_GET(rig, name) pvrsim_device_read_register((rig)->device, PVRSIM_REG_##name)
void rig_poke(struct rig *rig, uint32_t address, const void *bytes, size_t size);
#define RIG_POKE(rig, address, ...)                           \
    rig_poke(rig, address, (const uint32_t[]){ __VA_ARGS__ }, \
             sizeof((const uint32_t[]){ __VA_ARGS__ }))

/* One block; words left out are 0. */
void rig_send(struct rig *rig, const uint32_t block[8]);
#define RIG_SEND(rig, ...) rig_send(rig, (const uint32_t[8]){ __VA_ARGS__ })

/* Entry 0 is the dummy. The lists are those of the tile at x, y. */
void rig_write_region(struct rig *rig, uint32_t index, uint32_t x, uint32_t y, uint32_t flags);

void rig_begin(struct rig *rig);

/* Ends the open list first, if the header names another. */
void rig_header(struct rig *rig, uint32_t pcw, uint32_t isp, uint32_t tsp, uint32_t tcw);
void rig_strip(struct rig *rig, const struct rig_vertex *vertices, uint32_t count);
void rig_quad(struct rig *rig, struct rig_quad quad);
#define RIG_QUAD(rig, ...) rig_quad(rig, (struct rig_quad){ __VA_ARGS__ })

/* Under a sprite header. */
void rig_sprite(struct rig *rig, struct rig_quad quad);
#define RIG_SPRITE(rig, ...) rig_sprite(rig, (struct rig_quad){ __VA_ARGS__ })

/* Two triangles of a modifier volume; the second closes it if `instruction` is not 0. */
void rig_volume_sheet(struct rig *rig, enum sim_list list, uint32_t instruction,
                      struct rig_quad quad);

/* Sends the lists that are still missing. */
void rig_end_lists(struct rig *rig);

/* Ends the lists and renders. */
void rig_render(struct rig *rig);

uint32_t rig_pixel(const struct rig *rig, uint32_t x, uint32_t y);

#endif
