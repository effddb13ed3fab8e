#include "kernel_pair.h"

#include "pvr_sim/core/kernel_choice.h"
#include "random_scene.h"

void pair_for_each_set(void (*test)(struct kernel_pair *pair))
{
    REQUIRE(sim_kernels_at(1));
    for (uint32_t set = 1; sim_kernels_at(set); set++) {
        struct kernel_pair *pair = calloc(1, sizeof *pair);
        REQUIRE(pair);
        pair->seed = 1;
        pair->rig = rig_open((struct rig_options){ 1, 1, .autosort = true, .volumes = true });
        random_scene_prepare(pair->rig, 1);
        pair->reference = sim_tile_create(&sim_kernels_reference);
        pair->vector = sim_tile_create(sim_kernels_at(set));
        REQUIRE(pair->reference && pair->vector);
        pair->callers_mode = sim_float_mode_save();
        sim_set_rounding(SIM_ROUND_TOWARD_ZERO);

        test(pair);

        sim_float_mode_restore(pair->callers_mode);
        sim_tile_destroy(pair->reference);
        sim_tile_destroy(pair->vector);
        sim_texture_cache_free(&pair->cache);
        sim_frame_free(&pair->frame);
        rig_close(pair->rig);
        free(pair);
    }
}

static void send_primitives(struct rig *rig, const struct pair_header *headers, uint32_t count)
{
    const struct rig_vertex corners[3] = { { .z = 1 }, { .x = 8, .z = 1 }, { .y = 8, .z = 1 } };
    rig_begin(rig);
    for (const struct pair_header *header = headers; header < headers + count; header++) {
        rig_header(rig, header->pcw, header->isp, header->tsp, header->tcw);
        for (uint32_t i = 0; i < PAIR_PRIMITIVES / count; i++)
            if (PCW_TYPE(header->pcw) == SIM_PACKET_SPRITE_HEADER)
                RIG_SPRITE(rig, 0, 0, 8, 8, .z = 1);
            else
                rig_strip(rig, corners, 3);
    }
    rig_end_lists(rig);
}

void pair_build_frame(struct kernel_pair *pair, const struct pair_header *headers, uint32_t count)
{
    if (pair->frame.scene)
        sim_frame_finish(&pair->frame);
    send_primitives(pair->rig, headers, count);
    pair->frame.quiet = true;
    assert_int_equal(sim_frame_build(&pair->frame, pair->rig->device, SIM_NO_DRAW), PVRSIM_OK);
    assert_int_equal(pair->frame.background, PAIR_PRIMITIVES);

    /* Grids are finest in the first tile, and coarsest in the last. */
    uint32_t place = random_below(&pair->seed, 4);
    pair->region.x =
        SIM_TILE * (place ? random_below(&pair->seed, place > 1 ? 20 : SIM_GRID_WIDTH) : 0);
    pair->region.y = SIM_TILE * (place ? random_below(&pair->seed, SIM_GRID_HEIGHT) : 0);
    random_fill(&pair->seed, pair->reference->colors, sizeof pair->reference->colors);
    memcpy(pair->vector->colors, pair->reference->colors, sizeof pair->vector->colors);
    struct sim_tile *tiles[] = { pair->reference, pair->vector };
    for (size_t i = 0; i < COUNT_OF(tiles); i++) {
        REQUIRE(sim_tile_prepare(tiles[i], &pair->frame, false));
        tiles[i]->region = &pair->region;
        tiles[i]->planes_count = 0;
    }
}

static uint32_t *words_of(struct kernel_pair *pair, uint32_t primitive, uint32_t corner)
{
    return (uint32_t *)sim_frame_parameters(&pair->frame,
                                            sim_frame_primitive(&pair->frame, primitive))
        .corners[corner];
}

void pair_set_corner(struct kernel_pair *pair, uint32_t primitive, uint32_t corner,
                     struct rig_vertex vertex)
{
    assert_int_equal(sim_frame_primitive(&pair->frame, primitive)->skip, 4);
    memcpy(words_of(pair, primitive, corner), &vertex, sizeof vertex);
}

void pair_set_position(struct kernel_pair *pair, uint32_t primitive, uint32_t corner, float x,
                       float y, float z)
{
    memcpy(words_of(pair, primitive, corner), (const float[]){ x, y, z }, 3 * sizeof x);
}

void pair_assert_reached(const struct kernel_pair *pair, enum sim_path first, enum sim_path last)
{
    for (enum sim_path path = first; path <= last; path++)
        if (!pair->vector->paths[path])
            fail_msg("%s never took path %d", pair->vector->kernels->name, path);
}
