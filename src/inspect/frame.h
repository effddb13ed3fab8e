/* What one frame held: its scenes, their draws and pictures, and the textures they used. */
#ifndef INSPECT_FRAME_H
#define INSPECT_FRAME_H

#include "cost/cost.h"
#include "inspect/study.h"
#include "support/table.h"

/* A frame that passes these limits is still rendered; what is beyond them is not listed. */
#define INSPECT_MAX_DRAWS (1U << 19)
#define INSPECT_MAX_TARGET_PIXELS (16U << 20)
#define INSPECT_MAX_FETCH_WORDS (4U << 20)

struct inspect_draw {
    struct sim_draw sim;
    uint64_t texture; /* a key, or INSPECT_NO_KEY */
    uint32_t palette_first;

    /* Of an observed frame. */
    uint32_t shaded;
    uint64_t clocks;
    struct cost_rate rate;
};

struct inspect_scene {
    struct record_render render;
    uint32_t first_draw, draw_count, primitive_count;
    struct sim_usage usage;
    struct inspect_grid grid;
    struct picture picture; /* of a render to a texture */

    /* Of an observed frame. */
    struct cost cost;
    uint32_t tile_clocks[SIM_GRID_HEIGHT][SIM_GRID_WIDTH];
};

/* A draw that samples a texture or, with a draw of SIM_NO_DRAW, a scene that renders to one. */
struct inspect_use {
    uint64_t texture;
    uint32_t scene, draw;
    uint32_t palette_first;
};

struct inspect_fetched {
    uint64_t key; /* a texture's */
    size_t first_word;
};

struct inspect_stored_page {
    uint32_t key;
    uint8_t bits[RECORD_WRITTEN_BYTES];
};

/* Zeroed, it is empty. */
struct inspect_frame {
    uint32_t number;
    struct picture screen;
    bool differs; /* from the picture that was recorded */

    ARRAY(struct inspect_scene) scenes;
    ARRAY(struct inspect_draw) draws;
    ARRAY(struct inspect_use) uses; /* sorted by texture once the frame is finished */
    size_t target_pixels;

    uint64_t uploaded[TRANSFER_DRIVER]; /* bytes by each route, */
    uint64_t stored;                    /* and through pointers, each 16-bit word counting once */
    TABLE(struct inspect_stored_page) stored_pages;
    uint32_t stalls, first_stall_site; /* waits for the render of the scene just sent */

    bool has_feedback;
    struct feedback feedback;

    bool observed;
    struct cost cost; /* of all its scenes */
    TABLE(struct inspect_fetched) fetched;
    ARRAY(uint64_t) fetched_words;

    struct inspect_study study;
};

/* Empties it, keeping its memory. */
void inspect_frame_reset(struct inspect_frame *frame);
void inspect_frame_free(struct inspect_frame *frame);

/* Takes note of uploads, stores, stalls and feedback. False if memory runs out. */
bool inspect_frame_note(struct inspect_frame *frame, const struct record *record);
uint64_t inspect_frame_uploaded(const struct inspect_frame *frame);

/* These two go either side of a render, and are false if memory runs out. */
bool inspect_frame_add_scene(struct inspect_frame *frame, const pvrsim_device *device,
                             const struct record_render *render);
bool inspect_frame_add_result(struct inspect_frame *frame, const pvrsim_device *device,
                              const struct record_render *render,
                              const struct sim_observation *observation);

/* Without a screen, as after a run's last frame, the picture is left empty. */
bool inspect_frame_finish(struct inspect_frame *frame, uint32_t number,
                          const struct record_picture *screen);

static inline bool inspect_scene_is_target(const struct inspect_scene *scene)
{
    return scene->render.target.address & PVRSIM_VIEW_64;
}

/* By index or INSPECT_SCREEN. These are NULL for what the frame does not have. */
const struct inspect_scene *inspect_frame_scene(const struct inspect_frame *frame, uint32_t scene);
const struct inspect_draw *inspect_frame_draw(const struct inspect_frame *frame, uint32_t scene,
                                              uint32_t draw);

/* Whether its screen has this pixel. */
bool inspect_frame_has_pixel(const struct inspect_frame *frame, uint32_t x, uint32_t y,
                             struct failure *failure);

/* Of an observed frame: a bit for each texel number, or NULL if none was fetched. */
const uint64_t *inspect_frame_fetched(const struct inspect_frame *frame, uint64_t texture);

#endif
