/*
 * The hand-off from the ISP to the TSP. Planes are stepped along runs with truncated steps, so the
 * low bits of a pixel depend on where its run began.
 */
#include "pvr_sim/core/tile.h"

#define SORTER_WINDOW 96U

/* Small enough that a batch's runs and planes stay in the first-level cache. */
#define QUEUE_LIMIT 512U

static uint32_t edges_of(uint32_t bits)
{
    return bits ^ bits << 1;
}

/* Runs begin at `starts`, and are handed over in parts that are wholly drawn, and in or outside. */
static inline __attribute__((always_inline)) struct sim_run *
cut_row(const struct sim_tile *tile, struct sim_run *run, uint32_t row, const uint32_t *owners,
        uint32_t owner_step, uint32_t starts, uint32_t drawn, uint32_t inside)
{
    uint32_t cuts = starts | edges_of(drawn) | edges_of(inside);
    bool whole = !inside && !(cuts & drawn & ~starts);
    uint64_t ends = cuts | UINT64_C(1) << SIM_TILE;
    for (uint32_t firsts = cuts & drawn; firsts; firsts &= firsts - 1, run++) {
        uint32_t column = (uint32_t)__builtin_ctz(firsts);
        uint32_t primitive = owners[column * owner_step];
        *run = (struct sim_run){
            .side = 2 * primitive,
            .row = (uint8_t)row,
            .column = (uint8_t)column,
            .length = (uint8_t)(__builtin_ctzll(ends >> 1 >> column) + 1),
            .origin = (uint8_t)column,
        };
        if (__builtin_expect(!whole, 0)) {
            run->origin = (uint8_t)(31 - __builtin_clz(starts & ((2U << column) - 1)));
            run->side |=
                inside >> column & 1 && sim_frame_primitive(tile->frame, primitive)->shadow;
        }
    }
    return run;
}

/* Among the first candidates, runs of the same piece as the last one are taken first. */
static void sort_spans(const struct sim_frame *frame, struct sim_run *runs, uint32_t count)
{
    uint32_t config = SIM_REGISTER(frame, SPAN_SORT_CFG);
    uint32_t shift = SPAN_SORT_CFG_OFFSET_SORT(config) ? SIM_LOW_TAG_OFFSET : 0;
    for (uint32_t next = 1; SPAN_SORT_CFG_SPAN_SORT(config) && next < count; next++) {
        uint32_t piece = sim_frame_primitive(frame, runs[next - 1].side / 2)->tag >> shift;
        for (uint32_t i = next; i < count && i < next + SORTER_WINDOW; i++)
            if (sim_frame_primitive(frame, runs[i].side / 2)->tag >> shift == piece) {
                struct sim_run chosen = runs[i];
                memmove(runs + next + 1, runs + next, (i - next) * sizeof *runs);
                runs[next] = chosen;
                break;
            }
    }
}

static bool sets_bump_light(const struct sim_material *material)
{
    return ISP_TEXTURE(material->isp) && ISP_OFFSET(material->isp);
}

static void shade_in_order(struct sim_tile *tile, uint32_t flags)
{
    const struct sim_frame *frame = tile->frame;
    sort_spans(frame, tile->runs, tile->run_count);
    for (const struct sim_run *run = tile->runs; run < tile->runs + tile->run_count; run++) {
        const struct sim_material *material = sim_frame_material(frame, run->side);
        if (sets_bump_light(material))
            tile->bump_light = sim_shading_corners(frame, run->side).at[2].offset;
        tile->alpha_stuck |= sim_sticks_alpha(material->tsp);
        tile->kernels->shade(tile, run, 1, flags);
    }
}

void sim_shade_queued(struct sim_tile *tile, uint32_t flags)
{
    if (!tile->run_count)
        return;
    for (uint32_t i = 0; tile->watch_offsets && !tile->shaded_offset && i < tile->run_count; i++)
        tile->shaded_offset = sets_bump_light(sim_frame_material(tile->frame, tile->runs[i].side));
    tile->shaded_any = true;
    if (tile->ordered)
        shade_in_order(tile, flags);
    else
        tile->kernels->shade(tile, tile->runs, tile->run_count, flags);
    tile->run_count = 0;
}

void sim_shade_pass(struct sim_tile *tile, const struct sim_pass *pass)
{
    struct sim_mask changes;
    tile->kernels->find_changes(pass->owners, &changes);
    struct sim_run *run = tile->runs;
    for (uint32_t row = 0; row < SIM_TILE; row++) {
        uint32_t inside = pass->in_volume->rows[row];
        uint32_t starts = changes.rows[row] | edges_of(pass->present->rows[row]) |
                          (pass->volumes_split ? edges_of(inside) : 0);
        run = cut_row(tile, run, row, pass->owners + row * SIM_TILE, 1, starts,
                      pass->drawn->rows[row], inside);
    }
    tile->run_count = (uint32_t)(run - tile->runs);
    if (tile->observed)
        sim_tally_runs(tile);
    sim_shade_queued(tile, pass->flags | SIM_PASS_DISJOINT);
}

static void queue_footprint(struct sim_tile *tile, const struct sim_footprint *footprint,
                            const struct sim_mask *breaks)
{
    uint32_t primitive = footprint->primitive;
    bool shadow = sim_frame_primitive(tile->frame, primitive)->shadow;
    struct sim_run *run = tile->runs + tile->run_count;
    for (uint32_t row = footprint->first_row, end = footprint->end_row; row < end; row++) {
        uint64_t drawn = footprint->covered.rows[row];
        uint32_t edges = edges_of((uint32_t)drawn);
        if (breaks) {
            run = cut_row(tile, run, row, &primitive, 0, edges | breaks->rows[row], (uint32_t)drawn,
                          0);
            continue;
        }
        if (shadow) {
            run = cut_row(tile, run, row, &primitive, 0, edges, (uint32_t)drawn,
                          tile->in_volume.rows[row]);
            continue;
        }
        while (drawn)
            *run++ = sim_take_run(&drawn, 2 * primitive, row);
    }
    tile->run_count = (uint32_t)(run - tile->runs);
    if (tile->run_count >= QUEUE_LIMIT || tile->ordered || tile->probe)
        sim_shade_queued(tile, 0);
}

void sim_find_copies(struct sim_tile *tile, struct sim_visible *visible)
{
    for (uint32_t i = 0; tile->observed && i < visible->count; i++)
        visible->apart[i] = *visible->footprints[i];
    visible->copied =
        tile->kernels->find_copies && !tile->ordered
            ? tile->kernels->find_copies(tile, visible->footprints, visible->count, visible->copies)
            : 0;
}

void sim_queue_visible(struct sim_tile *tile, const struct sim_visible *visible, uint32_t index,
                       const struct sim_mask *breaks)
{
    const struct sim_footprint *footprint = visible->footprints[index];
    if (tile->observed)
        sim_tally_shaded(tile, &visible->apart[index], breaks);
    if (visible->copied >> index & 1) {
        sim_shade_queued(tile, 0);
        tile->shaded_any = true;
        tile->kernels->shade_copy(tile, footprint, &visible->copies[index]);
    } else if (footprint->columns) {
        queue_footprint(tile, footprint, breaks);
    }
}
