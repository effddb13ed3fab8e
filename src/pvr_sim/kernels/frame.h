/* Everything that one render reads, gathered before the first tile and constant from then on. */
#ifndef PVR_SIM_KERNELS_FRAME_H
#define PVR_SIM_KERNELS_FRAME_H

#include "pvr_sim/device.h"
#include "support/table.h"

#define SIM_MAX_REGIONS 8192U
#define SIM_PALETTE_ENTRIES 1024U

struct sim_region_list {
    bool present; /* the entry has a pointer, even to an empty list */
    uint32_t count;
    uint32_t entries; /* the words that it takes in VRAM */
    const uint32_t *primitives;
};

/* One entry of the region array. */
struct sim_region {
    uint32_t x, y; /* of its first pixel */
    bool write_out, presort, keep_z;
    struct sim_region_list lists[SIM_LIST_COUNT];
    struct sim_region_work *work; /* NULL unless the render is observed */
};

/* One way of shading, shared by all the primitives that ask for it. */
struct sim_material {
    union {
        struct sim_material_key {
            uint32_t words[5];
        } key;
        struct {
            uint32_t isp, tsp, tcw, group, list;
        };
    };
    uint32_t first_draw;
    struct sim_texture texture;
    bool opaque_texels; /* IgnoreTexA, where it has an effect */
    bool over_lists;    /* the TA wrote into the texture */

    /* From the texture cache, or NULL: ARGB words, or a byte for each index of a paletted one. */
    const void *decoded;
    struct sim_marks *marks; /* NULL unless fetches are observed */
};

/* Parameters that an object list in VRAM names. */
struct sim_found_piece {
    struct {
        uint32_t entry; /* without a strip's mask or an array's count */
        uint32_t list;
    } key;
    uint32_t triangles; /* bit n for each that some tile enables */
    uint32_t first_primitive;
};

struct sim_frame {
    const uint32_t *registers;
    struct sim_scene *scene; /* `source` or `from_vram`, with the background appended */
    ARRAY(struct sim_region) regions;
    TABLE(struct sim_material) materials;
    uint32_t background; /* a primitive */
    int32_t background_depth;
    bool cheap_shadow;
    uint32_t palette[SIM_PALETTE_ENTRIES]; /* as ARGB8888 */

    bool order_shows;     /* a material carries state from run to run: hidden light, stuck alpha */
    bool tiles_depend;    /* some tile reads what the one before it left */
    bool keeps_z;         /* its depths and tags too */
    uint32_t most_sorted; /* primitives in the longest list that is sorted per pixel */

    /* Only for building the above. */
    bool quiet;               /* raise no faults */
    struct sim_scene *source; /* the TA pass that the region array points to, or NULL */
    bool source_intact;       /* following its lists through VRAM would give just its bins */
    bool junk_expected;       /* for a reason that another fault has given */
    struct sim_scene from_vram;
    size_t scene_parameters, scene_primitives; /* the counts to restore */
    TABLE(struct sim_found_piece) pieces;
    ARRAY(uint64_t) piece_order;
    ARRAY(uint32_t) walked; /* the lists found in VRAM, end to end: 8 * piece + triangle */
    uint32_t walk_cost;
};

static inline const struct sim_primitive *sim_frame_primitive(const struct sim_frame *frame,
                                                              uint32_t primitive)
{
    return &frame->scene->primitives.items[primitive];
}

/* The core never sees the Volume bit: Shadow outside cheap-shadow mode means two parameter sets. */
static inline struct sim_parameters sim_frame_parameters(const struct sim_frame *frame,
                                                         const struct sim_primitive *primitive)
{
    return sim_parameters_of(frame->scene, primitive, primitive->shadow && !frame->cheap_shadow);
}

/* A primitive has two sides: twice its number for outside a volume, and one more for inside. */
static inline const struct sim_material *sim_frame_material(const struct sim_frame *frame,
                                                            uint32_t side)
{
    return &frame->materials.items[sim_frame_primitive(frame, side / 2)->materials[side % 2]];
}

struct sim_shading_corners {
    struct sim_attributes at[3];
};

/* What the TSP sets its planes up from. A cheap shadow darkens colours before interpolation. */
static inline struct sim_shading_corners sim_shading_corners(const struct sim_frame *frame,
                                                             uint32_t side)
{
    bool inside = side % 2;
    struct sim_parameters parameters =
        sim_frame_parameters(frame, sim_frame_primitive(frame, side / 2));
    uint32_t isp = parameters.header[0];
    struct sim_shading_corners corners;
    for (uint32_t i = 3; i-- > 0;) {
        struct sim_attributes *corner = &corners.at[i];
        *corner = sim_attributes_of(isp, parameters.corners[i] + 3 + inside * parameters.set_words);
        if (i < 2 && !ISP_GOURAUD(isp)) {
            corner->base = corners.at[2].base;
            corner->offset = corners.at[2].offset;
        } else if (inside && frame->cheap_shadow) {
            uint32_t scale = SIM_SETTING(frame, FPU_SHAD_SCALE, FACTOR);
            corner->base = sim_scale_rgb(corner->base, scale);
            corner->offset = sim_scale_rgb(corner->offset, scale);
        }
    }
    return corners;
}

static inline bool sim_is_bump(const struct sim_material *material)
{
    return ISP_TEXTURE(material->isp) && TCW_FORMAT(material->tcw) == TEXEL_BUMP;
}

static inline bool sim_adds_offset(const struct sim_material *material)
{
    return ISP_TEXTURE(material->isp) && ISP_OFFSET(material->isp) && !sim_is_bump(material);
}

static inline bool sim_sticks_alpha(uint32_t tsp)
{
    return TSP_SRC_SELECT(tsp) && TSP_DST_SELECT(tsp) && TSP_DST_INSTR(tsp) == SIM_BLEND_ZERO &&
           (TSP_SRC_INSTR(tsp) == SIM_BLEND_ONE || TSP_SRC_INSTR(tsp) == SIM_BLEND_SOURCE_ALPHA);
}

/*
 * Decoded textures and fetch marks hold their levels row by row, the largest first. Each level is a
 * power of four, so the sum of those before one is a string of alternate bits.
 */
static inline uint32_t sim_level_start(const struct texel_layout *layout, uint32_t level)
{
    uint32_t above = 4U << 2 * layout->log2_width;
    return 0x55555555U & (above - (above >> 2 * level));
}

static inline uint32_t sim_flat_texel_count(const struct texel_layout *layout)
{
    return layout->mipmapped ? sim_level_start(layout, layout->log2_width) + 1
                             : 1U << (layout->log2_width + layout->log2_height);
}

#endif
