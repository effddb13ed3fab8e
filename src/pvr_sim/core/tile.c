/* The fixed order of passes within a region entry, and the passes that need no sorting. */
#include "pvr_sim/core/tile.h"

#include "pvr_sim/reference/isp.h"
#include "texel/vector.h"

/* A pixel with more fragments than this is sorted in several sweeps. */
#define MAX_LAYERS 1024U

#define PREFETCHED 128U

static void *allocate_aligned(size_t size)
{
    size = (size + 63) & ~(size_t)63;
    return aligned_alloc(64, size ? size : 64);
}

struct sim_tile *sim_tile_create(const struct sim_kernels *kernels)
{
    struct sim_tile *tile = allocate_aligned(sizeof *tile);
    if (!tile)
        return NULL;
    memset(tile, 0, sizeof *tile);
    tile->kernels = kernels;
    tile->primary = tile->colors[0];
    tile->secondary = tile->colors[1];
    tile->shader_memory = allocate_aligned(kernels->shader_memory);
    tile->tally = calloc(1, sizeof *tile->tally);
    if (!tile->shader_memory || !tile->tally) {
        sim_tile_destroy(tile);
        return NULL;
    }
    return tile;
}

void sim_tile_destroy(struct sim_tile *tile)
{
    if (!tile)
        return;
    free(tile->shader_memory);
    free(tile->side_numbers.items);
    free(tile->layers.items);
    free(tile->sort_keys.items);
    free(tile->sorted.items);
    free(tile->footprints.items);
    sim_tally_destroy(tile->tally);
    free(tile);
}

static bool reserve_layers(struct sim_layers *layers, uint32_t needed)
{
    if (needed <= layers->capacity || layers->capacity == MAX_LAYERS)
        return true;
    uint32_t capacity = 2 * needed < MAX_LAYERS ? 2 * needed : MAX_LAYERS;
    struct sim_layer *items = calloc(capacity, sizeof *items);
    if (!items)
        return false;
    free(layers->items);
    layers->items = items;
    layers->capacity = capacity;
    return true;
}

bool sim_tile_prepare(struct sim_tile *tile, const struct sim_frame *frame, bool observed)
{
    size_t sides = 2 * frame->scene->primitives.count;
    if (!ARRAY_RESERVE(&tile->side_numbers, sides) ||
        (observed && !sim_tally_begin(tile->tally, frame)) ||
        !ARRAY_RESERVE(&tile->sort_keys, frame->most_sorted) ||
        !ARRAY_RESERVE(&tile->sorted, frame->most_sorted) ||
        !ARRAY_RESERVE(&tile->footprints, sim_min((int32_t)frame->most_sorted, SIM_MAX_IN_ORDER)) ||
        !reserve_layers(&tile->layers, frame->most_sorted))
        return false;
    for (; tile->side_numbers.count < sides; tile->side_numbers.count++)
        tile->side_numbers.items[tile->side_numbers.count] = 0;

    tile->frame = frame;
    tile->observed = observed;
    tile->watch_offsets = false;
    for (size_t i = 0; i < frame->materials.count; i++)
        tile->watch_offsets |= ISP_OFFSET(frame->materials.items[i].isp);
    /* A tile that depends on another cannot be rendered again later to find the hidden light. */
    tile->ordered = frame->order_shows || (frame->keeps_z && tile->watch_offsets);
    return true;
}

void sim_tile_load(struct sim_tile *tile, const struct sim_carry *carry)
{
    memcpy(tile->primary, carry->primary, sizeof carry->primary);
    memcpy(tile->secondary, carry->secondary, sizeof carry->secondary);
    tile->bump_light = carry->bump_light;
}

void sim_tile_save(const struct sim_tile *tile, struct sim_carry *carry)
{
    memcpy(carry->primary, tile->primary, sizeof carry->primary);
    memcpy(carry->secondary, tile->secondary, sizeof carry->secondary);
    carry->bump_light = tile->bump_light;
}

void sim_tile_swap_buffers(struct sim_tile *tile)
{
    uint32_t *written = tile->primary;
    tile->primary = tile->secondary;
    tile->secondary = written;
}

void sim_walk_begin(struct sim_walk *walk, struct sim_tile *tile, enum sim_list list)
{
    walk->tile = tile;
    walk->list = list;
    walk->primitives = tile->region->lists[list].primitives;
    walk->remaining = tile->region->lists[list].count;
    walk->next = walk->count = 0;
    walk->again = false;

    /* A tile's primitives lie far apart. Asked for together, their cache misses overlap. */
    const uint32_t *parameters = tile->frame->scene->parameters.items;
    for (uint32_t i = 0; i < walk->remaining && i < PREFETCHED; i++) {
        const uint32_t *piece =
            parameters + sim_frame_primitive(tile->frame, walk->primitives[i])->parameters;
        __builtin_prefetch(piece);
        __builtin_prefetch(piece + 16);
        __builtin_prefetch(tile->side_numbers.items + 2 * walk->primitives[i]);
    }
}

void sim_walk_refill(struct sim_walk *walk)
{
    walk->next = 0;
    walk->count = walk->remaining < SIM_FOOTPRINT_BATCH ? walk->remaining : SIM_FOOTPRINT_BATCH;
    if (walk->tile->observed)
        sim_tally_prefetch(walk->tile, walk->primitives, walk->count);
    walk->tile->kernels->cover(walk->tile, walk->primitives, walk->count, walk->batch);
    walk->primitives += walk->count;
    walk->remaining -= walk->count;
}

void sim_report_footprint(struct sim_tile *tile, enum sim_list list,
                          const struct sim_footprint *footprint)
{
    if (tile->observed)
        sim_tally_visit(tile, footprint);
    if (tile->probe) {
        struct sim_footprint whole;
        sim_cover(tile, footprint->primitive, true, &whole);
        tile->probe->covered(tile->probe, tile, list, &whole);
    }
}

void sim_apply_volumes(struct sim_tile *tile, enum sim_list list, bool again)
{
    struct sim_mask parity = { 0 }, touched = { 0 };
    tile->in_volume = parity;
    struct sim_walk walk;
    sim_walk_begin(&walk, tile, list);
    walk.again = again;
    for (struct sim_footprint *footprint; (footprint = sim_walk_next(&walk));) {
        tile->kernels->test_depth(tile, footprint, SIM_DEPTH_GREATER, SIM_WRITE_FOOTPRINT);
        for (uint32_t row = footprint->first_row; row < footprint->end_row; row++) {
            parity.rows[row] ^= footprint->covered.rows[row];
            touched.rows[row] |= footprint->covered.rows[row];
        }
        if (!sim_closes_volume(footprint->isp))
            continue;
        for (uint32_t row = 0; row < SIM_TILE; row++) {
            if (ISP_VOLUME_INSTRUCTION(footprint->isp) == SIM_VOLUME_INCLUDE)
                tile->in_volume.rows[row] |= parity.rows[row];
            else
                tile->in_volume.rows[row] &= parity.rows[row] | ~touched.rows[row];
        }
        parity = touched = (struct sim_mask){ 0 };
    }
}

static void clear_to_background(struct sim_tile *tile)
{
    int32_t depth = tile->frame->background_depth;
    uint32_t owner = tile->frame->background;
#pragma GCC unroll 8
    for (uint32_t pixel = 0; pixel < SIM_TILE_PIXELS; pixel += 4) {
        texel_store(tile->depth + pixel, (texel_u8x16)((texel_u32x4){ 0 } + (uint32_t)depth));
        texel_store(tile->owners + pixel, (texel_u8x16)((texel_u32x4){ 0 } + owner));
    }
    tile->in_volume = (struct sim_mask){ 0 };
}

static void render_opaque(struct sim_tile *tile, struct sim_mask *won)
{
    const struct sim_region *region = tile->region;
    memset(won, region->keep_z ? 0 : 0xFF, sizeof *won);
    struct sim_walk walk;
    sim_walk_begin(&walk, tile, SIM_LIST_OPAQUE);
    for (struct sim_footprint *footprint; (footprint = sim_walk_next(&walk));) {
        if (!footprint->columns)
            continue;
        sim_test_depth_as_asked(tile, footprint,
                                SIM_WRITE_OWNER | (region->keep_z ? SIM_WRITE_FOOTPRINT : 0));
        for (uint32_t row = footprint->first_row; region->keep_z && row < footprint->end_row; row++)
            won->rows[row] |= footprint->covered.rows[row];
    }
    if (region->lists[SIM_LIST_OPAQUE].present && region->lists[SIM_LIST_OPAQUE_MODIFIER].present)
        sim_apply_volumes(tile, SIM_LIST_OPAQUE_MODIFIER, false);
    sim_shade_pass(tile, &(struct sim_pass){
                             .owners = tile->owners,
                             .present = won,
                             .drawn = won,
                             .in_volume = &tile->in_volume,
                             .volumes_split = !region->lists[SIM_LIST_PUNCH_THROUGH].count,
                         });
}

/* Volumes are tested again at the punch-through depths, and what is inside them is shaded again. */
static void render_second_volume_pass(struct sim_tile *tile, const struct sim_mask *opaque,
                                      const struct sim_mask *punched)
{
    sim_apply_volumes(tile, SIM_LIST_OPAQUE_MODIFIER, tile->region->lists[SIM_LIST_OPAQUE].present);
    if (!tile->region->lists[SIM_LIST_PUNCH_THROUGH].count)
        return;
    struct sim_mask inside;
    struct sim_pass pass = {
        .owners = tile->owners, .present = &inside, .drawn = &inside, .in_volume = &inside
    };
    for (uint32_t row = 0; row < SIM_TILE; row++)
        inside.rows[row] = tile->in_volume.rows[row] & opaque->rows[row] & ~punched->rows[row];
    sim_shade_pass(tile, &pass);

    for (uint32_t row = 0; row < SIM_TILE; row++)
        inside.rows[row] = tile->in_volume.rows[row] & punched->rows[row];
    pass.flags = SIM_PASS_ALPHA_TEST;
    sim_shade_pass(tile, &pass);
}

void sim_tile_render(struct sim_tile *tile, const struct sim_region *region)
{
    tile->region = region;
    tile->alpha_stuck = tile->shaded_any = tile->shaded_offset = false;
    tile->planes_count = 0;
    if (!region->keep_z)
        clear_to_background(tile);

    struct sim_mask opaque, punched = { 0 };
    render_opaque(tile, &opaque);
    if (region->lists[SIM_LIST_PUNCH_THROUGH].count)
        sim_render_punch_through(tile, &punched);
    if (region->lists[SIM_LIST_PUNCH_THROUGH].present &&
        region->lists[SIM_LIST_OPAQUE_MODIFIER].present)
        render_second_volume_pass(tile, &opaque, &punched);

    if (region->presort)
        sim_render_presorted(tile);
    else if (region->lists[SIM_LIST_TRANSLUCENT].count)
        sim_render_autosorted(tile);
}
