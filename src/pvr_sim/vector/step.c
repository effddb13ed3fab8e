/* Steps the planes along each run, and lays the pixels of all the runs end to end. */
#include "pvr_sim/vector/batch.h"

/* Beside the slot_flags, what the material asks for. */
enum {
    WITH_TEXTURE = 32,
    WITH_BASE = 64,
    WITH_OFFSET = 128,
    WITH_MIP = 256,
};

void begin_batches(struct batch *batch, struct sim_tile *tile)
{
    batch->tile = tile;
    float centre = SIM_REGISTER(tile->frame, HALF_OFFSET) & 2 ? 0.5F : 0;
    /* At 0 a negative slope gives -1, as it does just above 0. */
    for (uint32_t i = 0; i < SIM_TILE; i += LANES) {
        vf32 x = to_float(LANE_NUMBERS + (int32_t)(tile->region->x + i)) + centre;
        vf32 y = to_float(LANE_NUMBERS + (int32_t)(tile->region->y + i)) + centre;
        store(batch->column_x + i, (vu32)max_f(x, splat_f(0x1p-30F)));
        store(batch->row_y + i, (vu32)max_f(y, splat_f(0x1p-30F)));
    }
}

INLINE void step_group(const struct batch *batch, const struct sim_run *run, size_t at,
                       const struct plane_group *group, uint32_t planes, bool may_be_minus_one,
                       vf32 (*out)[BATCH_VECTORS])
{
    size_t length = run->length;
    qf32 start = (floor_q(group->a * batch->column_x[run->origin]) +
                  floor_q(group->b * batch->row_y[run->row]) + group->c) *
                 group->scale;
    if (__builtin_expect(run->column != run->origin, 0))
        start += group->step * (float)(run->column - run->origin);
    vf32 fours = IN_EACH_FOUR(start);
#define SPREAD(plane) SHUFFLE_FOURS(fours, fours, plane, plane, plane, plane)
    const vf32 starts[4] = { SPREAD(0), SPREAD(1), SPREAD(2), SPREAD(3) };
#undef SPREAD
    vf32 n = to_float(LANE_NUMBERS);
    for (size_t i = 0;; i += LANES, n += LANES) {
        UNROLLED for (uint32_t plane = 0; plane < planes; plane++)
        {
            vu32 values =
                (vu32)multiply_add(n, splat_f(((const float *)&group->step)[plane]), starts[plane]);
            /* The chip takes an accumulator of -1 for a negative number next to zero. */
            if (may_be_minus_one && plane != PLANE_W)
                values = choose((vf32)values == -splat_f(((const float *)&group->scale)[plane]),
                                (vu32)splat(FLOAT_SIGN | FLOAT_FIELD(FINEST_SCALE)), values);
            store((float *)out[plane] + at + i, values);
        }
        if (i + LANES >= length)
            return;
    }
}

INLINE void repeat(uint32_t value, void *out, size_t at)
{
    UNROLLED for (uint32_t i = 0; i < SIM_TILE; i += LANES)
        store((uint32_t *)out + at + i, splat_u(value));
}

/* Returns how many runs it took. */
INLINE uint32_t step_runs(struct batch *batch, const struct sim_run *runs,
                          struct slot *const *slots, uint32_t count, uint32_t wanted)
{
    const struct sim_material *material = batch->material;
    uint32_t refused =
        ~wanted & (SLOT_BASE_VARIES | SLOT_OFFSET_VARIES | SLOT_UNUSUAL | SLOT_ONE_TO_ONE);
    struct cursor cursor = first_cursor(batch, runs);
    const struct sim_run *run = runs;
    for (; run < runs + count && cursor.at <= BATCH_PIXELS - SIM_TILE; advance(&cursor, run++)) {
        const struct slot *slot = *slots++;
        if (slot->material != material || slot->flags & refused)
            break;
        const struct plane_group *groups = slot->groups;
        if (!(wanted & WITH_TEXTURE))
            step_group(batch, run, cursor.at, &groups[GROUP_TEXTURE], 1, false,
                       batch->planes[GROUP_TEXTURE]);
        else if (slot->flags & SLOT_NEGATIVE_UV)
            step_group(batch, run, cursor.at, &groups[GROUP_TEXTURE], 3, true,
                       batch->planes[GROUP_TEXTURE]);
        else
            step_group(batch, run, cursor.at, &groups[GROUP_TEXTURE], 3, false,
                       batch->planes[GROUP_TEXTURE]);
        if (wanted & SLOT_BASE_VARIES)
            step_group(batch, run, cursor.at, &groups[GROUP_BASE], 4, false,
                       batch->planes[GROUP_BASE]);
        else if (wanted & WITH_BASE)
            repeat(slot->base, batch->base, cursor.at);
        if (wanted & SLOT_OFFSET_VARIES)
            step_group(batch, run, cursor.at, &groups[GROUP_OFFSET], 4, false,
                       batch->planes[GROUP_OFFSET]);
        else if (wanted & WITH_OFFSET)
            repeat(slot->offset, batch->offset, cursor.at);
        if (wanted & WITH_MIP)
            repeat(sim_bits(slot->mip_constant), batch->mip_constants, cursor.at);
    }
    close_batch(batch, cursor);
    return (uint32_t)(run - runs);
}

/* The last vector is filled up with the last pixel, so that it fetches nothing of its own. */
static void pad(void *values, uint32_t pixels)
{
    uint32_t last;
    memcpy(&last, (uint32_t *)values + pixels - 1, sizeof last);
    store((uint32_t *)values + pixels, splat_u(last));
}

uint32_t fill_batch(struct batch *batch, const struct sim_run *runs, struct slot *const *slots,
                    uint32_t count)
{
    const struct sim_material *material = batch->material = slots[0]->material;
    batch->tint = 0;
    batch->flags = slots[0]->flags & (SLOT_BASE_VARIES | SLOT_OFFSET_VARIES);
    uint32_t wanted = batch->flags | WITH_BASE;
    if (ISP_TEXTURE(material->isp))
        wanted = batch->flags | WITH_TEXTURE |
                 (TSP_ENV(material->tsp) != SIM_ENV_DECAL ? WITH_BASE : 0) |
                 (ISP_OFFSET(material->isp) ? WITH_OFFSET : 0) |
                 (TCW_MIP(material->tcw) ? WITH_MIP : 0);

    const uint32_t tinted = WITH_TEXTURE | WITH_BASE, lit = tinted | SLOT_BASE_VARIES;
    uint32_t taken = wanted == tinted ? step_runs(batch, runs, slots, count, tinted)
                     : wanted == lit  ? step_runs(batch, runs, slots, count, lit)
                                      : step_runs(batch, runs, slots, count, wanted);
    for (uint32_t plane = PLANE_W; plane <= (wanted & WITH_TEXTURE ? PLANE_V : PLANE_W); plane++)
        pad(batch->planes[GROUP_TEXTURE][plane], batch->pixels);
    if (wanted & WITH_MIP)
        pad(batch->mip_constants, batch->pixels);
    return taken;
}
