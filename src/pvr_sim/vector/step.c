/* Steps the planes along each run, and lays the pixels of all the runs end to end. */
#include "pvr_sim/core/observation.h"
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
    const vf32 starts[4] = { SPREAD(start, 0), SPREAD(start, 1), SPREAD(start, 2),
                             SPREAD(start, 3) };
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

/* Where a batch's runs have got to. */
struct cursor {
    struct span *span;
    uint32_t span_end;
    size_t at;
};

INLINE struct cursor first_cursor(struct batch *batch, const struct sim_run *run)
{
    batch->spans[0].first = run->row * SIM_TILE + run->column;
    return (struct cursor){ batch->spans, batch->spans[0].first, 0 };
}

INLINE void advance(struct cursor *cursor, const struct sim_run *run)
{
    uint32_t pixel = run->row * SIM_TILE + run->column, length = run->length;
    if (pixel != cursor->span_end)
        (++cursor->span)->first = pixel;
    cursor->span->end = cursor->span_end = pixel + length;
    cursor->at += length;
}

INLINE void close_batch(struct batch *batch, struct cursor cursor)
{
    batch->span_count = (uint32_t)(cursor.span + 1 - batch->spans);
    batch->pixels = (uint32_t)cursor.at;
    batch->count = (batch->pixels + LANES - 1) / LANES;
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

/* Copies each run's texels, or their indices, as a row of the texture. It stops at one that wraps.
 */
INLINE uint32_t copy_runs(struct batch *batch, const struct sim_run *runs,
                          struct slot *const *slots, uint32_t count, size_t texel_bytes, void *out)
{
    const struct sim_material *material = batch->material;
    const struct texel_layout *layout = &material->texture.image.layout;
    const uint8_t *texels = material->decoded;
    int32_t width = 1 << layout->log2_width, height = 1 << layout->log2_height;
    struct cursor cursor = first_cursor(batch, runs);
    const struct sim_run *run = runs;
    const struct slot *slot = NULL;
    int32_t first_x = 0, first_y = 0;
    for (; run < runs + count && cursor.at <= BATCH_PIXELS - SIM_TILE;
         advance(&cursor, run++), slots++) {
        if (*slots != slot) {
            slot = *slots;
            if (slot->material != material || !(slot->flags & SLOT_ONE_TO_ONE) ||
                slot->base != batch->tint)
                break;
            first_x = slot->first_texel[0];
            first_y = slot->first_texel[1];
        }
        int32_t x = first_x + run->column, y = first_y + run->row;
        if (x < 0 || x + run->length > width || (uint32_t)y >= (uint32_t)height)
            break;
        uint32_t index = (uint32_t)(y * width + x);
        UNROLLED for (size_t i = 0; i < SIM_TILE * texel_bytes; i += sizeof(vu32)) store(
            (uint8_t *)out + cursor.at * texel_bytes + i, load(texels + index * texel_bytes + i));
    }
    close_batch(batch, cursor);
    return (uint32_t)(run - runs);
}

static void mark_copies(const struct sim_material *material, const struct sim_run *runs,
                        struct slot *const *slots, uint32_t count)
{
    uint32_t first = UINT32_MAX, last = 0;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t y = (uint32_t)slots[i]->first_texel[1] + runs[i].row;
        uint32_t index = (y << material->texture.image.layout.log2_width) +
                         (uint32_t)slots[i]->first_texel[0] + runs[i].column;
        sim_mark_texels(material->marks, index, runs[i].length);
        first = index < first ? index : first;
        last = index + runs[i].length - 1 > last ? index + runs[i].length - 1 : last;
    }
    sim_mark_range(material->marks, first, last);
}

static void look_up_palette(struct batch *batch, uint8_t *indices)
{
    const uint32_t *palette = batch->tile->frame->palette + batch->material->texture.palette_first;
    store(indices + batch->pixels, splat_u(0));
    word *colors = (word *)batch->colors;
    for (const word *end = colors + batch->pixels; colors < end; colors += LANES, indices += LANES)
        UNROLLED for (uint32_t lane = 0; lane < LANES; lane++) colors[lane] =
            palette[indices[lane]];
}

uint32_t copy_batch(struct batch *batch, const struct sim_run *runs, struct slot *const *slots,
                    uint32_t count)
{
    const struct sim_material *material = batch->material = slots[0]->material;
    batch->flags = SLOT_ONE_TO_ONE;
    batch->tint = slots[0]->base;
    uint32_t taken;
    if (texel_format_bits(material->texture.image.layout.format) == 16) {
        taken = copy_runs(batch, runs, slots, count, 4, batch->colors);
    } else {
        taken = copy_runs(batch, runs, slots, count, 1, batch->top);
        look_up_palette(batch, (uint8_t *)batch->top);
    }
    if (material->marks)
        mark_copies(material, runs, slots, taken);
    return taken;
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
