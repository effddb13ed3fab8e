/* The tile accelerator: from packets (ta.c), by way of vertices and tiles, to lists in VRAM. */
#ifndef PVR_SIM_TA_H
#define PVR_SIM_TA_H

#include "pvr_sim/fault.h"
#include "pvr_sim/scene_store.h"

#define SIM_BEYOND_GRID 64
#define SIM_MAX_PIECE_VERTICES 8U
#define SIM_MAX_VERTEX_WORDS 11U

/* In tiles, inclusive. */
struct sim_box {
    int32_t left, top, right, bottom;
};

/* The header in force, and what it implies for the vertices under it. */
struct sim_header {
    bool valid;
    struct sim_draw draw;
    uint32_t draw_index; /* SIM_NO_DRAW until its first vertex */
    enum sim_color_type color_type;
    bool two_sets, two_blocks;
    bool stored_as_sent; /* a vertex is x, y, z, u, v and packed colours: the commonest kind */
    uint32_t skip, vertex_words;
    uint32_t words[5], word_count; /* as stored before each piece */
};

/* The vertices collected towards one stored piece. */
struct sim_piece {
    uint32_t count;
    uint32_t words[SIM_MAX_PIECE_VERTICES * SIM_MAX_VERTEX_WORDS + 1];
    int32_t tile_x[SIM_MAX_PIECE_VERTICES], tile_y[SIM_MAX_PIECE_VERTICES];
};

struct sim_ta {
    /* One can be rendered while the other fills. */
    struct sim_scene scenes[2];
    uint32_t filling;

    /* These outlive a pass. */
    uint32_t strip_len;
    struct sim_box user_clip, volume_box;
    bool volume_open;
    uint32_t face_colors[2];

    bool in_pass, locked;
    uint32_t origin;
    uint32_t packet[16];
    bool awaits_second_block;

    struct sim_object_list *list; /* the open one, or NULL */
    enum sim_list list_index;
    struct sim_header header;
    struct sim_piece piece;
    uint32_t strip_vertices, strip_origin;

    uint32_t next_block; /* the overflow pool's pointer, in bytes */
    bool last_block_taken;
    bool out_of_memory;

    /* Only for faults. */
    uint64_t raised_this_pass;
    bool clip_sent, face_color_sent, last_was_clipped, volume_unclosed;
};

void sim_ta_reset(struct sim_ta *ta);
void sim_ta_free(struct sim_ta *ta);
void sim_ta_begin_pass(pvrsim_device *device);
void sim_ta_continue_pass(pvrsim_device *device);

void sim_ta_raise(pvrsim_device *device, enum sim_fault_kind kind, uint32_t value);
void sim_ta_raise_once(pvrsim_device *device, enum sim_fault_kind kind, uint32_t value);

/* ta_vertex.c */
uint32_t sim_ta_pack_color(const uint32_t argb_floats[4]);
void sim_ta_add_vertex(pvrsim_device *device, const uint32_t *packet);
void sim_ta_add_sprite(pvrsim_device *device, const uint32_t *packet);
void sim_ta_add_volume_triangle(pvrsim_device *device, const uint32_t *packet);

/* ta_binner.c */
void sim_ta_store_piece(pvrsim_device *device);
void sim_ta_enter_word(pvrsim_device *device, const struct sim_box *box, uint32_t word);

/* ta_lists.c */
void sim_ta_latch_lists(pvrsim_device *device);
bool sim_ta_open_list(pvrsim_device *device, enum sim_list list);
void sim_ta_finish_list(pvrsim_device *device);
void sim_ta_add_entry(pvrsim_device *device, struct sim_bin *bin, uint32_t entry);

/* A lone triangle or sprite, which joins the last entry if it directly follows one of its kind. */
void sim_ta_add_member(pvrsim_device *device, struct sim_bin *bin, uint32_t entry, uint32_t words);

#endif
