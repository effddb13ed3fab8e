/* Gathers runs into batches and takes each through the stages. */
#include "pvr_sim/reference/shader.h"

#include "pvr_sim/core/float_mode.h"
#include "pvr_sim/vector/batch.h"
#include "pvr_sim/vector/kernels.h"

bool find_slots(struct sim_tile *tile, struct shader_memory *memory, const struct sim_run *runs,
                uint32_t count)
{
    if (!tile->shader_slot_count)
        memory->batch.shaded_palette.material = NULL;
    uint32_t first_new = tile->shader_slot_count + count > MAX_SLOTS ? 0 : tile->shader_slot_count;
    uint32_t slot_count = first_new;
    uint16_t *indices = tile->shader_slots.items;
    const struct sim_material *first = sim_frame_material(tile->frame, runs->side);
    bool mixed = false;
    for (size_t i = 0; i < count;) {
        uint32_t side = runs[i].side;
        /* An index counts only if the slot that it names points back at it. */
        struct slot *slot = &memory->slots[indices[side]];
        if (indices[side] >= slot_count || slot->side != side) {
            indices[side] = (uint16_t)slot_count;
            slot = &memory->slots[slot_count++];
            slot->side = side;
            slot->material = sim_frame_material(tile->frame, side);
        }
        mixed |= slot->material != first;
        do
            memory->run_slots[i++] = slot;
        while (i < count && runs[i].side == side);
    }
    for (uint32_t i = first_new; i < slot_count; i += LANES)
        set_up_slots(tile, &memory->slots[i], slot_count - i < LANES ? slot_count - i : LANES);
    tile->shader_slot_count = slot_count;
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

/* False, with nothing written, if the reference has to do it. */
static bool shade_batch(struct batch *batch)
{
    if (!divide_w(batch))
        return false;
    if (ISP_TEXTURE(batch->material->isp)) {
        if (!divide_uv(batch))
            return false;
        sample_texture(batch);
    }
    combine_colors(batch);
    return true;
}

/* Shades one or more of the runs, and returns how many. */
static uint32_t shade_some(struct batch *batch, const struct sim_run *runs,
                           struct slot *const *slots, uint32_t count, uint32_t flags)
{
    uint32_t taken = 0;
    while (taken < count && slots[taken]->flags & SLOT_UNUSUAL)
        taken++;
    bool shaded = !taken;
    if (!taken && slots[0]->flags & SLOT_ONE_TO_ONE)
        taken = copy_batch(batch, runs, slots, count);
    if (!taken) {
        slots[0]->flags &= ~(uint32_t)SLOT_ONE_TO_ONE;
        taken = fill_batch(batch, runs, slots, count);
        shaded = shade_batch(batch);
    }
    if (shaded)
        blend_into_tile(batch, flags);
    else
        sim_shade_runs(batch->tile, runs, taken, flags);
    return taken;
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
    sim_set_rounding(SIM_ROUND_DOWN);
    begin_batches(&memory->batch, tile);
    for (uint32_t done = 0; done < count;)
        done += shade_some(&memory->batch, runs + done, slots + done, count - done, flags);
    sim_set_rounding(SIM_ROUND_TOWARD_ZERO);
}
