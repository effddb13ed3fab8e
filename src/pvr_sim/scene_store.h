/*
 * The TA writes parameters and linked object lists into VRAM. It also keeps a copy of each word,
 * and a plain array of primitives for each tile, which a render uses while VRAM still holds those
 * words.
 */
#ifndef PVR_SIM_SCENE_STORE_H
#define PVR_SIM_SCENE_STORE_H

#include "pvr_sim/scene.h"
#include "pvr_sim/vram.h"
#include "support/array.h"

/* Far above what fits a console's buffers; they bound the host's memory for runaway input. */
#define SIM_MAX_DRAWS (1U << 20)
#define SIM_MAX_BINNED (1U << 24)
#define SIM_MAX_SEGMENTS 16U

/* The core may misread a piece as longer than it is, but by no more than this. */
#define SIM_PARAMETER_SLACK 160U

struct sim_primitive {
    uint32_t parameters; /* index of its piece's ISP word */
    uint32_t tag;        /* bits 23:0: the piece's offset and the index within it */
    uint32_t draw;
    uint32_t materials[2]; /* outside and inside a volume; set for each render */
    uint8_t skip;
    bool shadow, quad;
    uint8_t list;
    uint16_t first_tile; /* the first that it was entered in, so that it can be counted once */
};

/* One tile of one list. */
struct sim_bin {
    ARRAY(uint32_t) primitives;
    uint32_t entries;
    uint32_t next_word;    /* address / 4 of the next entry */
    uint32_t array_format; /* of the last entry, if it is an array that a piece could join */
    uint32_t array_word;   /* that entry's index among the list's words */
    uint32_t array_end;    /* the offset after its last member */
};

struct sim_list_word {
    uint32_t address, value;
};

typedef ARRAY(struct sim_list_word) sim_list_words;

struct sim_object_list {
    uint32_t base, size; /* of its first blocks, latched with the pass */
    uint32_t block_words, tiles_across, tiles_down;
    bool grows_down, opened, finished;
    sim_list_words words; /* entries, links and ends; in VRAM once it is finished */
    struct sim_bin *bins; /* for the largest grid; allocated when first needed, then kept */
};

/* The lists of one TA_LIST_INIT or TA_LIST_CONT. */
struct sim_segment {
    struct sim_object_list lists[SIM_LIST_COUNT];
};

/* Things about a draw that only the TA sees, and that a render reports. */
enum sim_draw_flag {
    SIM_DRAW_NOT_FINITE = 1,
    SIM_DRAW_EXTREME = 2,
    SIM_DRAW_ODD_VERTEX_SEEN = 4,
};

struct sim_stored_draw {
    struct sim_draw draw;
    uint32_t flags;
};

struct sim_scene {
    ARRAY(uint32_t) parameters;
    ARRAY(struct sim_primitive) primitives;
    ARRAY(struct sim_stored_draw) draws;
    struct sim_segment segments[SIM_MAX_SEGMENTS];
    uint32_t segment_count;
    uint32_t isp_base, ol_base;
    uint32_t pool_start, pool_end; /* of the blocks taken, if any */
    uint32_t binned;
    uint64_t faults; /* a bit for each kind that its input raised */
    struct sim_usage usage;

    /* Only for a scene that was read from VRAM, which has no segments. */
    uint32_t (*tile_entries)[SIM_GRID_HEIGHT][SIM_GRID_WIDTH];
};

/* Empties it and keeps its memory. */
void sim_scene_clear(struct sim_scene *scene);
void sim_scene_free(struct sim_scene *scene);

/* Whether VRAM holds all its parameters and finished lists, as the TA made them. */
bool sim_scene_is_in_vram(const struct sim_scene *scene, const pvrsim_device *device);

/* Whether these bytes reach into the parameters or the blocks that it has used. */
bool sim_scene_overlaps(const struct sim_scene *scene, struct sim_byte_range range);

/* Where a primitive's words are, as the core works it out. */
struct sim_parameters {
    const uint32_t *header;
    const uint32_t *corners[4];
    uint32_t set_words; /* from a vertex's first parameter set to its second; 0 with only one */
};

static inline struct sim_parameters sim_parameters_of(const struct sim_scene *scene,
                                                      const struct sim_primitive *primitive,
                                                      bool two_sets)
{
    const uint32_t *header = scene->parameters.items + primitive->parameters;
    uint32_t set_words = two_sets ? primitive->skip : 0;
    uint32_t vertex_words = 3 + primitive->skip + set_words;
    uint32_t index = TAG_INDEX(primitive->tag);
    const uint32_t *first = header + (two_sets ? 5 : 3) + index * vertex_words;
    uint32_t swap = index % 2 * vertex_words;
    return (struct sim_parameters){
        header,
        { first + swap, first + vertex_words - swap, first + 2 * vertex_words,
          first + 3 * vertex_words },
        set_words,
    };
}

/* Of one of a draw's primitives. For each draw of each frame, a sim_shape would cost too much. */
static inline struct sim_parameters sim_draw_parameters(const struct sim_scene *scene,
                                                        const struct sim_draw *draw, uint32_t index)
{
    return sim_parameters_of(scene, &scene->primitives.items[draw->first_primitive + index],
                             sim_draw_has_two_volumes(draw));
}

/* One parameter set of a stored vertex; the coordinates are float bits. */
struct sim_attributes {
    uint32_t u, v, base, offset;
};

static inline struct sim_attributes sim_attributes_of(uint32_t isp, const uint32_t *set)
{
    uint32_t offset_mask = -ISP_OFFSET(isp);
    if (!ISP_TEXTURE(isp))
        return (struct sim_attributes){ 0, 0, set[0], 0 };
    if (ISP_UV16(isp))
        return (struct sim_attributes){ set[0] & 0xFFFF0000, set[0] << 16, set[1],
                                        set[2] & offset_mask };
    return (struct sim_attributes){ set[0], set[1], set[2], set[3] & offset_mask };
}

static inline struct sim_attributes sim_attributes_at(const struct sim_parameters *parameters,
                                                      uint32_t corner, uint32_t set)
{
    return sim_attributes_of(parameters->header[0],
                             parameters->corners[corner] + 3 + set * parameters->set_words);
}

/* Multiplies red, green and blue by `scale` / 256. */
static inline uint32_t sim_scale_rgb(uint32_t argb, uint32_t scale)
{
    return (argb & 0xFF000000) | ((argb & 0xFF00FF) * scale >> 8 & 0xFF00FF) |
           ((argb & 0xFF00) * scale >> 8 & 0xFF00);
}

struct sim_corner sim_corner_of(uint32_t isp, const uint32_t *vertex, uint32_t set_words);

#endif
