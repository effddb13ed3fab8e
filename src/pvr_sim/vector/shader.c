/* Gathers runs into batches and takes each through the stages. */
#include "pvr_sim/reference/shader.h"

#include "pvr_sim/core/float_mode.h"
#include "pvr_sim/vector/batch.h"
#include "pvr_sim/vector/kernels.h"

/* An entry of tile->shader_slots counts only if the slot that it names points back at it. */
static struct slot *find_slot(struct sim_tile *tile, struct shader_memory *memory,
                              const struct sim_run *run)
{
    uint32_t key = 2 * run->primitive + run->inside;
    uint16_t *index = &tile->shader_slots.items[key];
    if (*index >= tile->shader_slot_count || memory->slots[*index].key != key) {
        *index = (uint16_t)tile->shader_slot_count++;
        memory->slots[*index].key = key;
        set_up_slot(tile, run, &memory->slots[*index]);
    }
    return &memory->slots[*index];
}

/* True if the runs have more than one material. */
static bool find_slots(struct sim_tile *tile, struct shader_memory *memory,
                       const struct sim_run *runs, uint32_t count)
{
    if (tile->shader_slot_count + count > MAX_SLOTS)
        tile->shader_slot_count = 0;
    bool mixed = false;
    const struct sim_material *first =
        sim_frame_material(tile->frame, runs->primitive, runs->inside);
    for (uint32_t i = 0; i < count; i++) {
        memory->run_slots[i] = find_slot(tile, memory, &runs[i]);
        mixed |= memory->run_slots[i]->material != first;
    }
    return mixed;
}

static void sort_by_slot(struct shader_memory *memory, uint32_t slot_count,
                         const struct sim_run *runs, uint32_t count)
{
    uint16_t *places = memory->slot_places;
    memset(places, 0, (slot_count + 1) * sizeof *places);
    for (uint32_t i = 0; i < count; i++)
        places[memory->run_slots[i] - memory->slots + 1]++;
    for (uint32_t slot = 1; slot < slot_count; slot++)
        places[slot] += places[slot - 1];
    for (uint32_t i = 0; i < count; i++) {
        uint16_t place = places[memory->run_slots[i] - memory->slots]++;
        memory->sorted_runs[place] = runs[i];
        memory->sorted_slots[place] = memory->run_slots[i];
    }
}

/* Where each column and row is sampled. At 0 a negative slope gives -1, as it does just above. */
struct coordinates {
    float x[SIM_TILE], y[SIM_TILE];
};

static void find_coordinates(const struct sim_tile *tile, struct coordinates *coordinates)
{
    float centre = SIM_REGISTER(tile->frame, HALF_OFFSET) & 2 ? 0.5F : 0;
    for (uint32_t i = 0; i < SIM_TILE; i += LANES) {
        vf32 x = to_float(LANE_NUMBERS + (int32_t)(tile->region->x + i)) + centre;
        vf32 y = to_float(LANE_NUMBERS + (int32_t)(tile->region->y + i)) + centre;
        store(coordinates->x + i, (vu32)max_f(x, splat_f(0x1p-30F)));
        store(coordinates->y + i, (vu32)max_f(y, splat_f(0x1p-30F)));
    }
}

INLINE qf32 start_of(const struct plane_group *group, qf32 x, qf32 y)
{
    return (q_floor(group->a * x) + q_floor(group->b * y) + group->c) * group->scale;
}

INLINE struct chunk *cut_run(struct chunk *chunk, const struct sim_run *run,
                             const struct slot *slot, const struct coordinates *coordinates,
                             uint32_t groups)
{
    qf32 x = q_splat(coordinates->x[run->origin]), y = q_splat(coordinates->y[run->row]);
    qf32 starts[GROUP_COUNT];
    for (uint32_t group = 0; group < groups; group++) {
        starts[group] = start_of(&slot->groups[group], x, y);
        if (__builtin_expect(run->column != run->origin, 0))
            starts[group] += slot->groups[group].step * (float)(run->column - run->origin);
    }
    uint32_t pixel = run->row * SIM_TILE + run->column;
    for (uint32_t left = run->length;; left -= LANES, pixel += LANES, chunk++) {
        for (uint32_t group = 0; group < groups; group++)
            chunk->starts[group] = starts[group];
        chunk->slot = slot;
        chunk->pixel = pixel;
        chunk->length = left < LANES ? left : LANES;
        if (left <= LANES)
            return chunk + 1;
        for (uint32_t group = 0; group < groups; group++)
            starts[group] += slot->groups[group].step * (float)LANES;
    }
}

/* Returns how many runs it took. */
static uint32_t fill_batch(struct batch *batch, const struct sim_run *runs,
                           struct slot *const *slots, uint32_t count,
                           const struct coordinates *coordinates)
{
    const struct sim_material *material = slots[0]->material;
    struct chunk *chunk = batch->chunks;
    const struct chunk *full = batch->chunks + BATCH_CHUNKS - SIM_TILE / LANES;
    uint32_t taken = 0;
    for (; taken < count && chunk <= full; taken++) {
        const struct slot *slot = slots[taken];
        if (slot->material != material || !slot->tame)
            break;
        if (slot->varies[GROUP_OFFSET])
            chunk = cut_run(chunk, &runs[taken], slot, coordinates, 3);
        else if (slot->varies[GROUP_BASE])
            chunk = cut_run(chunk, &runs[taken], slot, coordinates, 2);
        else
            chunk = cut_run(chunk, &runs[taken], slot, coordinates, 1);
    }
    batch->material = material;
    batch->count = (uint32_t)(chunk - batch->chunks);
    return taken;
}

/* False, with nothing written, if the reference has to do it. */
static bool shade_batch(struct batch *batch, uint32_t flags)
{
    if (!interpolate_w(batch))
        return false;
    if (ISP_TEXTURE(batch->material->isp)) {
        if (!interpolate_uv(batch))
            return false;
        sample_texture(batch);
    }
    combine_colors(batch);
    blend_into_tile(batch, flags);
    return true;
}

/* Not inlined, so that none of its arithmetic can be moved across a change of rounding mode. */
static __attribute__((noinline)) void shade_runs(struct batch *batch, const struct sim_run *runs,
                                                 struct slot *const *slots, uint32_t count,
                                                 uint32_t flags)
{
    struct coordinates coordinates;
    find_coordinates(batch->tile, &coordinates);
    for (uint32_t length = 1; length <= LANES; length++)
        batch->shapes[length] =
            (struct lane_shape){ to_float(min_i(LANE_NUMBERS, splat((int32_t)length - 1))),
                                 LANE_NUMBERS < (int32_t)length };
    for (uint32_t done = 0, taken; done < count; done += taken) {
        taken = fill_batch(batch, runs + done, slots + done, count - done, &coordinates);
        if (taken && shade_batch(batch, flags))
            continue;
        while (done + taken < count && !slots[done + taken]->tame)
            taken++;
        sim_shade_runs(batch->tile, runs + done, taken, flags);
    }
}

void vector_shade(struct sim_tile *tile, const struct sim_run *runs, uint32_t count, uint32_t flags)
{
    struct shader_memory *memory = tile->shader_memory;
    struct slot *const *slots = memory->run_slots;
    if (find_slots(tile, memory, runs, count) && flags & SIM_PASS_DISJOINT) {
        sort_by_slot(memory, tile->shader_slot_count, runs, count);
        runs = memory->sorted_runs;
        slots = memory->sorted_slots;
    }
    memory->batch.tile = tile;
    sim_set_rounding(SIM_ROUND_DOWN);
    shade_runs(&memory->batch, runs, slots, count, flags);
    sim_set_rounding(SIM_ROUND_TOWARD_ZERO);
}
