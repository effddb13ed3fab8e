#include "pvr_sim/core/tile.h"
#include "pvr_sim/reference/isp.h"

/* The ISP takes this many rows of a primitive in the time that it needs to set one up. */
#define FREE_ROWS 16U

_Static_assert(SIM_MAX_REGIONS < UINT16_MAX, "shaded_in holds a region's number");

bool sim_tally_begin(struct sim_tally *tally, const struct sim_frame *frame)
{
    size_t draws = frame->scene->draws.count, primitives = frame->scene->primitives.count;
    if (!ARRAY_RESERVE(&tally->draws, draws + 1) || !ARRAY_RESERVE(&tally->shaded_in, primitives))
        return false;
    memset(tally->draws.items, 0, draws * sizeof *tally->draws.items);
    memset(tally->shaded_in.items, 0, primitives * sizeof *tally->shaded_in.items);
    tally->background_pixels = 0;
    return true;
}

void sim_tally_destroy(struct sim_tally *tally)
{
    if (!tally)
        return;
    free(tally->draws.items);
    free(tally->shaded_in.items);
    free(tally);
}

static struct sim_work *work_of(struct sim_tile *tile, uint32_t draw)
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

static uint32_t long_lines(const struct sim_footprint *footprint)
{
    if (!footprint->columns || footprint->end_row <= footprint->first_row + FREE_ROWS)
        return 0;
    uint32_t rows = 0;
    for (uint32_t row = footprint->first_row; row < footprint->end_row; row++)
        rows += footprint->covered.rows[row] != 0;
    return rows > FREE_ROWS ? rows - FREE_ROWS : 0;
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

static void count_shaded(struct sim_tile *tile, uint32_t primitive, uint32_t runs, uint32_t pixels)
{
    uint32_t draw = sim_frame_primitive(tile->frame, primitive)->draw;
    uint16_t here = (uint16_t)(tile->region - tile->frame->regions.items + 1);
    struct sim_work *work = work_of(tile, draw);
    work->visible += tile->tally->shaded_in.items[primitive] != here;
    work->runs += runs;
    work->pixels += pixels;
    tile->tally->shaded_in.items[primitive] = here;
    if (draw != SIM_NO_DRAW)
        tile->tally->draws.items[draw].result.shaded += pixels;
}

static uint32_t pixels_in_clip(const struct sim_tile *tile, const struct sim_run *run)
{
    const struct sim_frame *frame = tile->frame;
    uint32_t y = tile->region->y + run->row;
    if (!tile->region->write_out || y < SIM_SETTING(frame, FB_Y_CLIP, MIN) ||
        y > SIM_SETTING(frame, FB_Y_CLIP, MAX))
        return 0;
    uint32_t halved = SIM_SETTING(frame, SCALER_CTL, HORIZONTAL);
    int32_t x = (int32_t)tile->region->x + run->column;
    int32_t first = sim_max(x, (int32_t)(SIM_SETTING(frame, FB_X_CLIP, MIN) << halved));
    int32_t end =
        sim_min(x + run->length, (int32_t)((SIM_SETTING(frame, FB_X_CLIP, MAX) + 1) << halved));
    return (uint32_t)sim_max(end - first, 0);
}

void sim_tally_runs(struct sim_tile *tile)
{
    for (const struct sim_run *run = tile->runs; run < tile->runs + tile->run_count; run++) {
        count_shaded(tile, run->side / 2, 1, run->length);
        if (run->side / 2 == tile->frame->background && !tile->shaded_any)
            tile->tally->background_pixels += pixels_in_clip(tile, run);
    }
}

/* The built-in is a library call where the processor may lack the instruction. */
static uint32_t count_bits(uint32_t bits)
{
    bits -= bits >> 1 & 0x55555555;
    bits = (bits & 0x33333333) + (bits >> 2 & 0x33333333);
    return ((bits + (bits >> 4)) & 0x0F0F0F0F) * 0x01010101 >> 24;
}

void sim_tally_shaded(struct sim_tile *tile, const struct sim_footprint *footprint,
                      const struct sim_mask *breaks)
{
    uint32_t runs = 0, pixels = 0;
    for (uint32_t row = footprint->first_row; footprint->columns && row < footprint->end_row;
         row++) {
        uint32_t covered = footprint->covered.rows[row];
        uint32_t starts = covered & (~(covered << 1) | (breaks ? breaks->rows[row] : 0));
        for (; starts; starts &= starts - 1)
            runs++;
        pixels += count_bits(covered);
    }
    if (pixels)
        count_shaded(tile, footprint->primitive, runs, pixels);
}
