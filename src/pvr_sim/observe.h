/* Watching the device work. Nothing here changes a picture. */
#ifndef PVR_SIM_OBSERVE_H
#define PVR_SIM_OBSERVE_H

#include "pvr_sim/fault.h"
#include "pvr_sim/scene.h"
#include "pvr_sim/texture.h"

/* Any member may be NULL. All run on the thread that called the device, and must not feed it. */
struct sim_observer {
    void *user;
    void (*fault)(void *user, const struct sim_fault *fault);

    /* The first vertex under a header arrived. Returns the draw's group. */
    uint32_t (*draw)(void *user, uint32_t index, const struct sim_draw *draw);

    /*
     * The TA met a position, or a UV in use, that is not finite, or a z that is not positive.
     * Called for the first such vertex of a draw, even if binning then drops it.
     */
    void (*odd_vertex)(void *user, uint32_t draw, uint32_t origin, const struct sim_corner *vertex);
};

void sim_device_set_observer(pvrsim_device *device, const struct sim_observer *observer);

/*
 * The texels that a render fetched with a weight above zero, for all draws that share a group, a
 * list and their control words. Only pixels that were shaded fetch anything.
 */
struct sim_fetch_set {
    uint32_t group;
    uint32_t first_draw;
    enum sim_list list;
    uint32_t isp, tsp, tcw;
    bool over_lists;            /* the TA wrote somewhere into the texture */
    struct sim_texture texture; /* its memory and palette are the device's live ones */

    /* Bit n % 64 of word n / 64 is texel number n. Only words in [first_word, end_word) are valid.
     */
    const uint64_t *texels;
    uint32_t first_word, end_word;

    uint32_t levels;           /* a bit for each mip level read */
    bool wrapped_u, wrapped_v; /* one filter footprint took both opposite edges */
};

struct sim_draw_result {
    uint32_t culled;       /* primitives dropped for their size or facing */
    uint32_t shaded;       /* pixels; punch-through failures included */
    bool covers;           /* some pixel is inside one of its primitives */
    bool beats_background; /* and at one of them it is nearer than the background */
};

/* What one draw gave the chip to do in one region entry. */
struct sim_work {
    uint32_t draw;         /* SIM_NO_DRAW for the background, and all else that belongs to none */
    uint32_t visits;       /* primitives in the entry's lists, culled ones included */
    uint32_t long_lines;   /* the rows that each covers beyond 16, summed */
    uint32_t visible;      /* primitives of which a pixel was shaded */
    uint32_t runs, pixels; /* shaded; punch-through failures included */
};

/* The counts do not depend on the kernels or the threads. */
struct sim_region_work {
    uint32_t tile_x, tile_y;
    bool write_out, keep_z;
    uint32_t lists;         /* a bit for each sim_list that the entry has a pointer to */
    uint32_t sorted_layers; /* the most auto-sorted fragments shaded at one pixel */
    struct sim_work *draws; /* SIM_NO_DRAW first, then each draw that is in its lists */
    uint32_t draw_count;
};

/* What one render did. It stays valid, and owns its arrays, until it is observed into again. */
struct sim_observation {
    const struct sim_fetch_set *sets; /* only those of draws that fetched something */
    uint32_t set_count;

    /* Textures past the limit on texels, which have no set though they may have been fetched. */
    uint32_t unobserved;

    const struct sim_draw_result *draws; /* by index in the scene */
    uint32_t draw_count;
    const struct sim_region_work *regions; /* in the order of the region array */
    uint32_t region_count;
    uint32_t background_pixels; /* inside the clip, left to the background by the opaque list */
};

struct sim_observation *sim_observation_create(void);
void sim_observation_destroy(struct sim_observation *observation);

/* The next render fills `observation`; later ones fill nothing until this is called again. */
void sim_device_observe_next_render(pvrsim_device *device, struct sim_observation *observation);

#endif
