/* Steps the planes along each run, and lays the pixels of all the runs end to end. */
#include "pvr_sim/vector/batch.h"

/* Beside the planes_flags, what the material asks for. */
enum {
    WITH_W = 1 << 8,
    WITH_TEXTURE = 1 << 9,
    WITH_BASE = 1 << 10,
    WITH_BASE_ALPHA = 1 << 11,
    WITH_OFFSET = 1 << 12,
    WITH_MIP = 1 << 13,
    WITH_POINTS = 1 << 14, /* supersampling */
};

void sim_begin_batches(struct batch *batch, struct sim_tile *tile)
{
    batch->tile = tile;
    float centre = SIM_SETTING(tile->frame, HALF_OFFSET, TSP) ? 0.5F : 0;
    /* At 0 a negative slope gives -1, as it does here, where any slope times it is under 1. */
    const float nearly_zero = 1.0F / (1 << FP_BITS);
    for (uint32_t i = 0; i < SIM_TILE; i += LANES) {
        vf32 x = to_float(LANE_NUMBERS + (int32_t)(tile->region->x + i)) + centre;
        vf32 y = to_float(LANE_NUMBERS + (int32_t)(tile->region->y + i)) + centre;
        store(batch->column_x + i, (vu32)max_f(x, splat_f(nearly_zero)));
        store(batch->row_y + i, (vu32)max_f(y, splat_f(nearly_zero)));
    }
}

/* As sim_begin_run() for a group's planes, and on to the run's first pixel, in every four lanes. */
INLINE vf32 start_of(const struct batch *batch, const struct sim_run *run,
                     const struct plane_group *group, uint32_t wanted)
{
    /* Rounding down cannot take a sum past an integer, so its floor is the exact sum's. */
    qf32 c = wanted & WITH_POINTS ? (qf32)floor_q(group->c + group->b * batch->down) : group->c;
    qf32 start = (floor_q(group->a * batch->column_x[run->origin]) +
                  floor_q(group->b * batch->row_y[run->row]) + c) *
                 group->scale;
    if (wanted & WITH_POINTS)
        start += group->step * batch->right;
    if (__builtin_expect(run->column != run->origin, 0))
        start += group->step * (float)(run->column - run->origin);
    return IN_EACH_FOUR(start);
}

/* Stores the values at the run's pixels `n` of a group's first few planes. */
INLINE void step_group(const struct plane_group *group, vf32 start, vf32 n, uint32_t plane_count,
                       bool may_be_minus_one, vf32 (*out)[BATCH_VECTORS], size_t at)
{
#define SPREAD(plane) SHUFFLE_FOURS(start, start, plane, plane, plane, plane)
    const vf32 starts[4] = { SPREAD(0), SPREAD(1), SPREAD(2), SPREAD(3) };
#undef SPREAD
    UNROLLED
    for (uint32_t plane = 0; plane < 4; plane++) {
        if (plane == plane_count)
            return;
        vu32 values =
            (vu32)multiply_add(n, splat_f(((const float *)&group->step)[plane]), starts[plane]);
        /* The chip takes an accumulator of -1 for a negative number next to zero. */
        if (may_be_minus_one && plane != SIM_PLANE_W)
            values = choose((vf32)values == -splat_f(((const float *)&group->scale)[plane]),
                            (vu32)splat(SIGN_BIT | POWER_BITS(FINEST_SCALE)), values);
        store((float *)out[plane] + at, values);
    }
}

INLINE uint32_t texture_planes(uint32_t wanted)
{
    return wanted & WITH_TEXTURE ? 3 : wanted & WITH_W ? 1 : 0;
}

/* It may write up to a vector past the run's end, where the next run goes. */
INLINE void step_run(struct batch *batch, const struct sim_run *run,
                     const struct tile_planes *planes, size_t at, uint32_t wanted)
{
    const struct plane_group *groups = planes->groups;
    vf32 texture = start_of(batch, run, &groups[GROUP_TEXTURE], wanted), base = { 0 },
         offset = { 0 };
    if (wanted & PLANES_BASE_VARIES)
        base = start_of(batch, run, &groups[GROUP_BASE], wanted);
    if (wanted & PLANES_OFFSET_VARIES)
        offset = start_of(batch, run, &groups[GROUP_OFFSET], wanted);
    size_t end = at + run->length;
    vf32 n = to_float(LANE_NUMBERS);
    do {
        step_group(&groups[GROUP_TEXTURE], texture, n, texture_planes(wanted),
                   wanted & PLANES_NEGATIVE_UV, batch->values[GROUP_TEXTURE], at);
        if (wanted & PLANES_BASE_VARIES)
            step_group(&groups[GROUP_BASE], base, n, wanted & WITH_BASE_ALPHA ? 4 : 3, false,
                       batch->values[GROUP_BASE], at);
        else if (wanted & WITH_BASE)
            store((uint32_t *)batch->base + at, splat_u(planes->base));
        if (wanted & PLANES_OFFSET_VARIES)
            step_group(&groups[GROUP_OFFSET], offset, n, 4, false, batch->values[GROUP_OFFSET], at);
        else if (wanted & WITH_OFFSET)
            store((uint32_t *)batch->offset + at, splat_u(planes->offset));
        if (wanted & WITH_MIP)
            store((float *)batch->mip_constants + at, (vu32)splat_f(planes->mip_constant));
        n += LANES;
    } while ((at += LANES) < end);
}

/* Returns how many runs it took. */
INLINE uint32_t step_runs(struct batch *batch, const struct sim_run *runs,
                          struct tile_planes *const *planes, uint32_t count, uint32_t wanted)
{
    const struct sim_material *material = batch->material;
    uint32_t refused =
        ~wanted & (PLANES_BASE_VARIES | PLANES_OFFSET_VARIES | PLANES_UNUSUAL | PLANES_ONE_TO_ONE);
    struct cursor cursor = first_cursor(batch, runs);
    const struct sim_run *run = runs;
    for (; run < runs + count && cursor.at <= BATCH_PIXELS - SIM_TILE; advance(&cursor, run++)) {
        const struct tile_planes *own = *planes++;
        if (own->material != material || own->flags & refused)
            break;
        if (own->flags & PLANES_NEGATIVE_UV)
            step_run(batch, run, own, cursor.at, wanted | PLANES_NEGATIVE_UV);
        else
            step_run(batch, run, own, cursor.at, wanted & ~(uint32_t)PLANES_NEGATIVE_UV);
    }
    close_batch(batch, cursor);
    return (uint32_t)(run - runs);
}

static uint32_t wanted_by(const struct sim_material *material, uint32_t flags)
{
    flags |= needs_w(material, flags) ? WITH_W : 0;
    flags |= TSP_SUPER_SAMPLE(material->tsp) ? WITH_POINTS : 0;
    flags |= flags & PLANES_BASE_VARIES && uses_base_alpha(material) ? WITH_BASE_ALPHA : 0;
    if (!ISP_TEXTURE(material->isp))
        return flags | WITH_BASE;
    return flags | WITH_TEXTURE | (TSP_ENV(material->tsp) != SIM_ENV_DECAL ? WITH_BASE : 0) |
           (ISP_OFFSET(material->isp) ? WITH_OFFSET : 0) | (TCW_MIP(material->tcw) ? WITH_MIP : 0);
}

/* The last vector is filled up with the last pixel, so that it fetches nothing of its own. */
static void pad(void *values, uint32_t pixels)
{
    uint32_t last;
    memcpy(&last, (uint32_t *)values + pixels - 1, sizeof last);
    store((uint32_t *)values + pixels, splat_u(last));
}

uint32_t sim_fill_batch(struct batch *batch, const struct sim_run *runs,
                        struct tile_planes *const *planes, uint32_t count)
{
    assert(count && !(planes[0]->flags & (PLANES_UNUSUAL | PLANES_ONE_TO_ONE)));
    batch->material = planes[0]->material;
    batch->tint = 0;
    batch->flags = planes[0]->flags & (PLANES_BASE_VARIES | PLANES_OFFSET_VARIES);
    uint32_t wanted = wanted_by(batch->material, batch->flags);

    /* The commonest get loops of their own. */
    const uint32_t tinted = WITH_W | WITH_TEXTURE | WITH_BASE, lit = tinted | PLANES_BASE_VARIES;
    uint32_t taken = wanted == tinted      ? step_runs(batch, runs, planes, count, tinted)
                     : wanted == WITH_BASE ? step_runs(batch, runs, planes, count, WITH_BASE)
                     : wanted == lit       ? step_runs(batch, runs, planes, count, lit)
                                           : step_runs(batch, runs, planes, count, wanted);
    for (uint32_t plane = 0; plane < texture_planes(wanted); plane++)
        pad(batch->values[GROUP_TEXTURE][plane], batch->pixels);
    if (wanted & WITH_MIP)
        pad(batch->mip_constants, batch->pixels);
    return taken;
}
