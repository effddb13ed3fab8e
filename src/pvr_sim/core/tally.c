#include "pvr_sim/core/tile.h"
#include "pvr_sim/reference/isp.h"
#include "texel/vector.h"

/* The ISP takes this many rows of a primitive in the time that it needs to set one up. */
#define FREE_ROWS 16U

_Static_assert(SIM_MAX_REGIONS < UINT16_MAX, "shaded_in holds a region's number");

bool sim_tally_begin(struct sim_tally *tally, const struct sim_frame *frame)
{
    size_t draws = frame->scene->draws.count, primitives = frame->scene->primitives.count;
    if (!ARRAY_RESERVE(&tally->draws, draws + 1) || !ARRAY_RESERVE(&tally->primitives, primitives))
        return false;
    memset(tally->draws.items, 0, draws * sizeof *tally->draws.items);
    memset(tally->primitives.items, 0, primitives * sizeof *tally->primitives.items);
    tally->background_pixels = 0;
    return true;
}

void sim_tally_destroy(struct sim_tally *tally)
{
    if (!tally)
        return;
    free(tally->draws.items);
    free(tally->primitives.items);
    free(tally);
}

static inline struct sim_work *work_of(struct sim_tile *tile, uint32_t draw)
{
    struct sim_region_work *region = tile->region->work;
    if (draw == SIM_NO_DRAW)
        return &region->draws[0];
    struct sim_draw_tally *tally = &tile->tally->draws.items[draw];
    if (tally->region != tile->region) {
        tally->region = tile->region;
        tally->work = &region->draws[region->draw_count++];
        *tally->work = (struct sim_work){ .draw = draw };
    }
    return tally->work;
}

/* Depth is linear along a row, so one of its ends is the nearest. */
static bool beats_depth(const struct sim_footprint *footprint, int32_t depth)
{
    for (uint32_t row = footprint->first_row; row < footprint->end_row; row++) {
        uint32_t bits = footprint->covered.rows[row];
        if (bits &&
            (sim_depth_key(&footprint->depth, (uint32_t)__builtin_ctz(bits), row) > depth ||
             sim_depth_key(&footprint->depth, 31 - (uint32_t)__builtin_clz(bits), row) > depth))
            return true;
    }
    return false;
}

static inline texel_u32x4 load_rows(const struct sim_mask *mask, uint32_t first)
{
    texel_u32x4 rows;
    memcpy(&rows, mask->rows + first, sizeof rows);
    return rows;
}

/* `first` is a multiple of four. Rows outside the footprint are empty. */
static inline texel_u32x4 covered_rows(const struct sim_footprint *footprint, uint32_t first)
{
    texel_u32x4 numbers = (texel_u32x4){ 0, 1, 2, 3 } + first;
    return load_rows(&footprint->covered, first) &
           (texel_u32x4)(numbers - footprint->first_row <
                         footprint->end_row - footprint->first_row);
}

/* Each byte becomes the count of its bits. */
static inline texel_u32x4 count_bits(texel_u32x4 bits)
{
    bits -= bits >> 1 & 0x55555555;
    bits = (bits & 0x33333333) + (bits >> 2 & 0x33333333);
    return (bits + (bits >> 4)) & 0x0F0F0F0F;
}

static inline uint32_t sum_bytes(texel_u32x4 bytes)
{
    texel_u32x4 pairs = (bytes & 0x00FF00FF) + (bytes >> 8 & 0x00FF00FF);
    return (pairs[0] + pairs[1] + pairs[2] + pairs[3]) * 0x00010001 >> 16;
}

static uint32_t long_lines(const struct sim_footprint *footprint)
{
    if (!footprint->columns || footprint->end_row <= footprint->first_row + FREE_ROWS)
        return 0;
    texel_u32x4 counts = { 0 };
    for (uint32_t row = footprint->first_row & ~3U; row < footprint->end_row; row += 4)
        counts -= (texel_u32x4)(covered_rows(footprint, row) != 0);
    uint32_t rows = sum_bytes(counts);
    return rows > FREE_ROWS ? rows - FREE_ROWS : 0;
}

void sim_tally_prefetch(const struct sim_tile *tile, const uint32_t *primitives, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        uint32_t draw = sim_frame_primitive(tile->frame, primitives[i])->draw;
        __builtin_prefetch(&tile->tally->primitives.items[primitives[i]], 1);
        if (draw != SIM_NO_DRAW)
            __builtin_prefetch(&tile->tally->draws.items[draw].region, 1);
    }
}

void sim_tally_visit(struct sim_tile *tile, const struct sim_footprint *footprint)
{
    const struct sim_primitive *primitive = sim_frame_primitive(tile->frame, footprint->primitive);
    struct sim_work *work = work_of(tile, primitive->draw);
    work->visits++;
    work->long_lines += long_lines(footprint);
    if (primitive->draw == SIM_NO_DRAW)
        return;
    struct sim_draw_result *result = &tile->tally->draws.items[primitive->draw].result;
    uint32_t here = (tile->region->y * SIM_GRID_WIDTH + tile->region->x) / SIM_TILE;
    result->culled += footprint->culled && primitive->first_tile == here;
    if (footprint->columns && !result->beats_background) {
        result->covers = true;
        result->beats_background = beats_depth(footprint, tile->frame->background_depth);
    }
}

static inline void count_shaded(struct sim_tile *tile, uint32_t primitive, uint32_t runs,
                                uint32_t pixels)
{
    uint32_t draw = sim_frame_primitive(tile->frame, primitive)->draw;
    uint16_t here = (uint16_t)(tile->region - tile->frame->regions.items + 1);
    struct sim_work *work = work_of(tile, draw);
    work->visible += tile->tally->primitives.items[primitive].shaded_in != here;
    work->runs += runs;
    work->pixels += pixels;
    tile->tally->primitives.items[primitive].shaded_in = here;
    if (draw != SIM_NO_DRAW)
        tile->tally->draws.items[draw].result.shaded += pixels;
}

/* Of the background's `pixels` in this pass. */
static uint32_t background_in_clip(const struct sim_tile *tile, uint32_t pixels)
{
    const struct sim_frame *frame = tile->frame;
    int32_t x = (int32_t)tile->region->x, y = (int32_t)tile->region->y;
    uint32_t halved = SIM_SETTING(frame, SCALER_CTL, HORIZONTAL);
    int32_t left = (int32_t)(SIM_SETTING(frame, FB_X_CLIP, MIN) << halved) - x;
    int32_t right = (int32_t)((SIM_SETTING(frame, FB_X_CLIP, MAX) + 1) << halved) - x;
    int32_t top = (int32_t)SIM_SETTING(frame, FB_Y_CLIP, MIN) - y;
    int32_t bottom = (int32_t)SIM_SETTING(frame, FB_Y_CLIP, MAX) + 1 - y;
    if (sim_max(left, top) <= 0 && sim_min(right, bottom) >= (int32_t)SIM_TILE)
        return pixels;
    pixels = 0;
    for (const struct sim_run *run = tile->runs; run < tile->runs + tile->run_count; run++)
        if (run->side / 2 == frame->background && run->row >= top && run->row < bottom)
            pixels += (uint32_t)sim_max(
                sim_min(run->column + run->length, right) - sim_max(run->column, left), 0);
    return pixels;
}

void sim_tally_runs(struct sim_tile *tile)
{
    /* A primitive has many runs, so they are summed before its draw is looked up. */
    struct sim_primitive_tally *primitives = tile->tally->primitives.items;
    const struct sim_run *end = tile->runs + tile->run_count;
    uint32_t met[SIM_TILE_PIXELS], count = 0;
    for (const struct sim_run *run = tile->runs; run < end; run++) {
        uint32_t primitive = run->side / 2, pending = primitives[primitive].pending;
        primitives[primitive].pending = pending + (1U << 16) + run->length;
        if (!pending)
            met[count++] = primitive;
    }
    for (uint32_t i = 0; i < count; i++) {
        uint32_t pending = primitives[met[i]].pending;
        primitives[met[i]].pending = 0;
        count_shaded(tile, met[i], pending >> 16, pending & 0xFFFF);
        if (met[i] == tile->frame->background && !tile->shaded_any && tile->region->write_out)
            tile->tally->background_pixels += background_in_clip(tile, pending & 0xFFFF);
    }
}

void sim_tally_shaded(struct sim_tile *tile, const struct sim_footprint *footprint,
                      const struct sim_mask *breaks)
{
    if (!footprint->columns)
        return;
    texel_u32x4 runs = { 0 }, pixels = { 0 };
    for (uint32_t row = footprint->first_row & ~3U; row < footprint->end_row; row += 4) {
        texel_u32x4 covered = covered_rows(footprint, row), starts = ~(covered << 1);
        if (breaks)
            starts |= load_rows(breaks, row);
        runs += count_bits(covered & starts);
        pixels += count_bits(covered);
    }
    if (sum_bytes(pixels))
        count_shaded(tile, footprint->primitive, sum_bytes(runs), sum_bytes(pixels));
}
