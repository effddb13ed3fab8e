/* Gathers runs into batches and takes each through the stages. */
#include "pvr_sim/reference/shader.h"

#include "pvr_sim/kernels/float_mode.h"
#include "pvr_sim/vector/batch.h"
#include "pvr_sim/vector/kernels.h"

/* When there are too many, the last stands for all the rest, which only makes batches shorter. */
static uint32_t kind_of(struct shader_memory *memory, const struct tile_planes *planes)
{
    uint32_t flags = planes->flags & (PLANES_UNUSUAL | PLANES_ONE_TO_ONE);
    uint32_t tint = flags & PLANES_ONE_TO_ONE ? planes->base : 0;
    for (uint32_t i = memory->kind_count; i-- > 0;) {
        const struct kind *kind = &memory->kinds[i];
        if (kind->material == planes->material && kind->flags == flags && kind->tint == tint)
            return i;
    }
    memory->kind_count += memory->kind_count < MAX_KINDS;
    memory->kinds[memory->kind_count - 1] = (struct kind){ planes->material, flags, tint };
    return memory->kind_count - 1;
}

static void set_up_new(const struct sim_tile *tile, struct shader_memory *memory, uint32_t first,
                       uint32_t end)
{
    for (uint32_t i = first; i < end; i++) {
        memory->planes[i].side = memory->sides[i];
        memory->planes[i].material = sim_frame_material(tile->frame, memory->sides[i]);
    }
    for (uint32_t i = first; i < end; i += LANES)
        sim_set_up_planes(tile, &memory->planes[i], end - i < LANES ? end - i : LANES);
    for (uint32_t i = first; i < end; i++)
        memory->planes[i].kind = kind_of(memory, &memory->planes[i]);
}

/* Moves on to numbers that no side has, so that none need be cleared. */
static void forget_planes(struct sim_tile *tile, struct shader_memory *memory)
{
    if (tile->first_number > UINT32_MAX - 2 * MAX_PLANES) {
        memset(tile->side_numbers.items, 0, tile->side_numbers.count * sizeof(uint32_t));
        tile->first_number = 0;
    }
    tile->first_number += MAX_PLANES;
    tile->planes_count = memory->kind_count = 0;
    memory->batch.shaded_palette.material = NULL;
}

void sim_find_planes(struct sim_tile *tile, struct shader_memory *memory,
                     const struct sim_run *runs, uint32_t count)
{
    assert(count >= 1 && count <= SIM_MAX_RUNS);
    if (!tile->planes_count || tile->planes_count + count > MAX_PLANES)
        forget_planes(tile, memory);
    uint32_t *numbers = tile->side_numbers.items, first = tile->first_number,
             end = tile->planes_count;
    /* Written without a branch, which could not predict which sides are new. */
    for (size_t i = 0; i < count; i++) {
        uint32_t side = runs[i].side, index = numbers[side] - first;
        bool is_new = index >= end;
        index = is_new ? end : index;
        memory->sides[end] = side;
        end += is_new;
        numbers[side] = first + index;
        memory->run_planes[i] = &memory->planes[index];
    }
    set_up_new(tile, memory, tile->planes_count, end);
    tile->planes_count = end;
}

/* False, with nothing sorted, if they are all of one kind. */
static bool sort_by_kind(struct shader_memory *memory, const struct sim_run *runs, uint32_t count)
{
    struct tile_planes *const *planes = memory->run_planes;
    uint32_t alike = memory->kind_count > 1 ? 1 : count;
    while (alike < count && planes[alike]->kind == planes[0]->kind)
        alike++;
    if (alike == count)
        return false;
    uint16_t places[MAX_KINDS + 1] = { 0 };
    for (uint32_t i = 0; i < count; i++)
        places[planes[i]->kind + 1]++;
    for (uint32_t kind = 1; kind < memory->kind_count; kind++)
        places[kind] += places[kind - 1];
    for (uint32_t i = 0; i < count; i++) {
        uint16_t place = places[planes[i]->kind]++;
        memory->sorted_runs[place] = runs[i];
        memory->sorted_planes[place] = planes[i];
    }
    return true;
}

static bool is_handed_back(enum sim_path path)
{
    return path >= SIM_PATH_SHADE_SETUP_HANDED_BACK;
}

/* Returns the path that it took. Nothing is written to the tile. */
static enum sim_path shade_batch(struct batch *batch)
{
    if (needs_w(batch->material, batch->flags) && !sim_divide_w(batch))
        return SIM_PATH_SHADE_W_HANDED_BACK;
    if (ISP_TEXTURE(batch->material->isp)) {
        if (!sim_divide_uv(batch))
            return SIM_PATH_SHADE_UV_HANDED_BACK;
        sim_sample_batch(batch);
    }
    sim_combine_colors(batch);
    return batch->flags ? SIM_PATH_SHADE_VARYING_COLOR : SIM_PATH_SHADE_FLAT_COLOR;
}

INLINE vu32 average(vu32 a, vu32 b)
{
    return (a & b) + ((a ^ b) >> 1 & 0x7F7F7F7F);
}

/* Takes the same runs through the stages for each of the four points. */
static enum sim_path shade_points(struct batch *batch, const struct sim_run *runs,
                                  struct tile_planes *const *planes, uint32_t *count)
{
    for (uint32_t point = 0; point < 4; point++) {
        batch->right = point % 2 ? 0.5F : 0;
        batch->down = point >= 2 ? 0.5F : 0;
        *count = sim_fill_batch(batch, runs, planes, *count);
        enum sim_path path = shade_batch(batch);
        if (is_handed_back(path))
            return path;
        if (point < COUNT_OF(batch->points))
            memcpy(batch->points[point], batch->colors, batch->count * sizeof *batch->colors);
    }
    for (uint32_t i = 0; i < batch->count; i++)
        batch->colors[i] = average(average(batch->points[0][i], batch->points[1][i]),
                                   average(batch->points[2][i], batch->colors[i]));
    return SIM_PATH_SHADE_SUPERSAMPLED;
}

/* Lowers `count` to the runs that it took. Unless it hands them back, they are ready to blend. */
static enum sim_path shade_first_runs(struct batch *batch, const struct sim_run *runs,
                                      struct tile_planes *const *planes, uint32_t *count)
{
    if (planes[0]->flags & PLANES_UNUSUAL) {
        uint32_t taken = 1;
        while (taken < *count && planes[taken]->flags & PLANES_UNUSUAL)
            taken++;
        *count = taken;
        return SIM_PATH_SHADE_SETUP_HANDED_BACK;
    }
    if (planes[0]->flags & PLANES_ONE_TO_ONE) {
        uint32_t taken = sim_copy_batch(batch, runs, planes, *count);
        if (taken) {
            *count = taken;
            return SIM_PATH_SHADE_COPIED;
        }
        /* It wraps, so from here on it is sampled like any other. */
        planes[0]->flags &= ~(uint32_t)PLANES_ONE_TO_ONE;
    }
    if (TSP_SUPER_SAMPLE(planes[0]->material->tsp))
        return shade_points(batch, runs, planes, count);
    *count = sim_fill_batch(batch, runs, planes, *count);
    return shade_batch(batch);
}

static void shade_runs(struct batch *batch, const struct sim_run *runs,
                       struct tile_planes *const *planes, uint32_t count, uint32_t flags)
{
    struct sim_tile *tile = batch->tile;
    /* One sliver can spoil a batch. Its runs go again one by one, to hand back only the sliver. */
    for (uint32_t next = 0, alone_until = 0; next < count;) {
        assert(sim_run_is_valid(&runs[next]));
        uint32_t taken = next < alone_until ? 1 : count - next;
        enum sim_path path = shade_first_runs(batch, runs + next, planes + next, &taken);
        if (!is_handed_back(path)) {
            tile->paths[path] += batch->pixels;
            sim_blend_into_tile(batch, flags);
        } else if (taken > 1 && path != SIM_PATH_SHADE_SETUP_HANDED_BACK) {
            alone_until = next + taken;
            continue;
        } else {
            for (uint32_t i = next; i < next + taken; i++)
                tile->paths[path] += runs[i].length;
            sim_shade_runs(tile, runs + next, taken, flags);
        }
        next += taken;
    }
}

void sim_vector_shade(struct sim_tile *tile, const struct sim_run *runs, uint32_t count,
                      uint32_t flags)
{
    struct shader_memory *memory = tile->shader_memory;
    struct tile_planes *const *planes = memory->run_planes;
    sim_find_planes(tile, memory, runs, count);
    if (flags & SIM_PASS_DISJOINT && sort_by_kind(memory, runs, count)) {
        runs = memory->sorted_runs;
        planes = memory->sorted_planes;
    }
    sim_set_rounding(SIM_ROUND_DOWN);
    sim_begin_batches(&memory->batch, tile);
    shade_runs(&memory->batch, runs, planes, count, flags);
    sim_set_rounding(SIM_ROUND_TOWARD_ZERO);
}
