#include "pvr_sim/core/render.h"
#include "pvr_sim/kernels/float_mode.h"
#include "pvr_sim/reference/isp.h"

#define ANYWHERE UINT32_MAX

struct previewer {
    struct sim_probe probe;
    bool probed;   /* else the fast kernels will do */
    uint32_t x, y; /* of the one tile wanted, or ANYWHERE */
    void (*written)(struct previewer *previewer, const struct sim_tile *tile,
                    const struct sim_region *place);
};

static void render_tiles(struct sim_renderer *renderer, struct previewer *previewer)
{
    const struct sim_frame *frame = &renderer->frame;
    struct sim_tile *tile = renderer->tiles[0];
    for (size_t i = 0; i < frame->regions.count; i++) {
        const struct sim_region *region = &frame->regions.items[i];
        bool wanted =
            previewer->x == ANYWHERE || (region->x == previewer->x && region->y == previewer->y);
        /* The dummy entry leaves no trace in the picture. */
        wanted &= region->write_out || (i + 1 < frame->regions.count && region[1].keep_z);
        if (!wanted && !frame->tiles_depend)
            continue;
        tile->probe = wanted && previewer->probed ? &previewer->probe : NULL;
        tile->kernels = tile->probe ? &sim_kernels_reference : renderer->kernels;
        sim_tile_render(tile, region);
        if (previewer->written && sim_written_region(tile))
            previewer->written(previewer, tile, sim_written_region(tile));
        if (region->write_out)
            sim_tile_swap_buffers(tile);
    }
    tile->probe = NULL;
    tile->kernels = renderer->kernels;
}

static pvrsim_result run_preview(pvrsim_device *device, uint32_t draw_limit,
                                 struct previewer *previewer)
{
    struct sim_renderer *renderer = device->renderer;
    struct sim_frame *frame = &renderer->frame;
    frame->quiet = true;
    pvrsim_result result = sim_frame_build(frame, device, draw_limit);
    if (result != PVRSIM_OK)
        return result;
    if (sim_tile_prepare(renderer->tiles[0], frame, false)) {
        if (renderer->kernels->fast && !previewer->probed)
            sim_texture_cache_fill(&renderer->cache, device, frame, false);
        sim_tile_load(renderer->tiles[0], &device->carry);
        struct sim_float_mode mode = sim_float_mode_save();
        sim_set_rounding(SIM_ROUND_TOWARD_ZERO);
        render_tiles(renderer, previewer);
        sim_float_mode_restore(mode);
    } else {
        result = PVRSIM_ERROR_HOST_MEMORY;
    }
    sim_frame_finish(frame);
    return result;
}

pvrsim_result sim_preview_read_scene(pvrsim_device *device)
{
    struct sim_frame *frame = &device->renderer->frame;
    frame->quiet = true;
    device->read_scene = &frame->from_vram;
    pvrsim_result result = sim_frame_build(frame, device, SIM_NO_DRAW);
    if (result == PVRSIM_OK)
        sim_frame_finish(frame);
    else
        device->read_scene = NULL;
    return result;
}

struct frame_preview {
    struct previewer previewer;
    const struct sim_preview *planes;
};

/* False if the pixel is outside the planes. */
static bool locate(const struct sim_preview *planes, const struct sim_region *region,
                   uint32_t pixel, size_t *index)
{
    uint32_t x = region->x + pixel % SIM_TILE, y = region->y + pixel / SIM_TILE;
    *index = (size_t)y * planes->width + x;
    return x < planes->width && y < planes->height;
}

static void count_overdraw(struct sim_probe *probe, const struct sim_tile *tile, enum sim_list list,
                           const struct sim_footprint *footprint)
{
    const struct sim_preview *planes = ((struct frame_preview *)probe)->planes;
    if (!planes->overdraw || footprint->culled || sim_is_modifier_list(list))
        return;
    size_t index;
    for (uint32_t row = footprint->first_row; row < footprint->end_row; row++)
        for (uint32_t bits = footprint->covered.rows[row]; bits; bits &= bits - 1)
            if (locate(planes, tile->region, row * SIM_TILE + (uint32_t)__builtin_ctz(bits),
                       &index))
                planes->overdraw[index] += planes->overdraw[index] < UINT8_MAX;
}

static void note_drawn(struct sim_probe *probe, const struct sim_tile *tile, uint32_t pixel,
                       uint32_t primitive, const struct sim_sample *sample, bool passed)
{
    const struct sim_preview *planes = ((struct frame_preview *)probe)->planes;
    size_t index;
    if (!passed || !locate(planes, tile->region, pixel, &index))
        return;
    uint32_t draw = sim_frame_primitive(tile->frame, primitive)->draw;
    if (planes->draws)
        planes->draws[index] = draw;
    if (planes->drawn)
        planes->drawn(planes->user, index % planes->width, index / planes->width, draw, sample);
    if (planes->levels)
        planes->levels[index] = sample->tap_count ? (uint8_t)sample->level : SIM_NO_LEVEL;
}

static void copy_tile(struct previewer *previewer, const struct sim_tile *tile,
                      const struct sim_region *place)
{
    const struct sim_preview *planes = ((struct frame_preview *)previewer)->planes;
    size_t index;
    for (uint32_t pixel = 0; planes->argb && pixel < SIM_TILE_PIXELS; pixel++)
        if (locate(planes, place, pixel, &index))
            planes->argb[index] = tile->primary[pixel];
}

pvrsim_result sim_preview_render(pvrsim_device *device, const struct sim_preview *preview)
{
    size_t pixels = (size_t)preview->width * preview->height;
    if (preview->argb)
        memset(preview->argb, 0, pixels * sizeof *preview->argb);
    if (preview->draws)
        memset(preview->draws, 0xFF, pixels * sizeof *preview->draws);
    if (preview->overdraw)
        memset(preview->overdraw, 0, pixels);
    if (preview->levels)
        memset(preview->levels, SIM_NO_LEVEL, pixels);
    struct frame_preview picture = {
        .previewer = { .probe = { count_overdraw, note_drawn },
                       .probed =
                           preview->draws || preview->overdraw || preview->levels || preview->drawn,
                       .x = ANYWHERE,
                       .written = copy_tile },
        .planes = preview,
    };
    return run_preview(device, preview->draw_limit, &picture.previewer);
}

struct history {
    struct previewer previewer;
    uint32_t column, row;
    ARRAY(struct sim_fragment) fragments; /* with the frame's own numbers for primitives */
    bool out_of_memory;
};

static void add_background(struct history *history, const struct sim_frame *frame)
{
    float depth = sim_depth_value(frame->background_depth);
    struct sim_fragment background = { .draw = SIM_NO_DRAW,
                                       .primitive = frame->background,
                                       .verdict = SIM_VERDICT_HIDDEN,
                                       .depth = depth,
                                       .stored_depth = depth };
    if (!history->fragments.count)
        history->out_of_memory |= !ARRAY_PUSH(&history->fragments, background);
}

static bool passes_depth(const struct sim_tile *tile, enum sim_list list,
                         const struct sim_footprint *footprint, int32_t depth, uint32_t pixel)
{
    if (sim_is_modifier_list(list))
        return depth > tile->depth[pixel];
    if (list == SIM_LIST_OPAQUE || (list == SIM_LIST_TRANSLUCENT && tile->region->presort))
        return sim_depth_passes(ISP_DEPTH_MODE(footprint->isp), depth, tile->depth[pixel]);
    bool later = sim_frame_primitive(tile->frame, footprint->primitive)->tag >
                 sim_frame_primitive(tile->frame, tile->owners[pixel])->tag;
    return depth > tile->depth[pixel] || (depth == tile->depth[pixel] && later);
}

static void add_fragment(struct sim_probe *probe, const struct sim_tile *tile, enum sim_list list,
                         const struct sim_footprint *footprint)
{
    struct history *history = (struct history *)probe;
    if (!(footprint->covered.rows[history->row] >> history->column & 1))
        return;
    add_background(history, tile->frame);
    uint32_t pixel = history->row * SIM_TILE + history->column;
    int32_t depth = sim_depth_key(&footprint->depth, history->column, history->row);
    struct sim_fragment fragment = {
        .draw = sim_frame_primitive(tile->frame, footprint->primitive)->draw,
        .primitive = footprint->primitive,
        .list = list,
        .verdict = footprint->culled                                    ? SIM_VERDICT_CULLED
                   : !passes_depth(tile, list, footprint, depth, pixel) ? SIM_VERDICT_DEPTH_FAILED
                   : sim_is_modifier_list(list)                         ? SIM_VERDICT_VOLUME
                                                                        : SIM_VERDICT_HIDDEN,
        .depth = sim_depth_value(depth),
        .stored_depth = sim_depth_value(tile->depth[pixel]),
    };
    history->out_of_memory |= !ARRAY_PUSH(&history->fragments, fragment);
}

static void add_sample(struct sim_probe *probe, const struct sim_tile *tile, uint32_t pixel,
                       uint32_t primitive, const struct sim_sample *sample, bool passed)
{
    struct history *history = (struct history *)probe;
    if (pixel != history->row * SIM_TILE + history->column)
        return;
    add_background(history, tile->frame);
    struct sim_fragment *fragments = history->fragments.items;
    size_t end = history->fragments.count;
    while (end > 0 && fragments[end - 1].primitive != primitive)
        end--;
    if (!end)
        return;
    struct sim_fragment shaded = fragments[end - 1];
    bool sorted = shaded.list != SIM_LIST_OPAQUE && shaded.verdict == SIM_VERDICT_HIDDEN;
    shaded.verdict = passed ? SIM_VERDICT_DRAWN : SIM_VERDICT_ALPHA_FAILED;
    shaded.sample = *sample;
    /* A sorted list takes effect in the order that it is shaded. */
    for (; sorted && end < history->fragments.count; end++)
        fragments[end - 1] = fragments[end];
    fragments[end - 1] = shaded;
}

pvrsim_result sim_preview_pixel(pvrsim_device *device, uint32_t x, uint32_t y, uint32_t draw_limit,
                                struct sim_fragment **fragments, size_t *count)
{
    struct history history = {
        .previewer = { .probe = { add_fragment, add_sample },
                       .probed = true,
                       .x = x - x % SIM_TILE,
                       .y = y - y % SIM_TILE },
        .column = x % SIM_TILE,
        .row = y % SIM_TILE,
    };
    pvrsim_result result = run_preview(device, draw_limit, &history.previewer);
    if (result != PVRSIM_OK || history.out_of_memory) {
        free(history.fragments.items);
        return PVRSIM_ERROR_HOST_MEMORY;
    }
    for (size_t i = 0; i < history.fragments.count; i++)
        if (history.fragments.items[i].draw == SIM_NO_DRAW)
            history.fragments.items[i].primitive = SIM_NO_DRAW;
    *fragments = history.fragments.items;
    *count = history.fragments.count;
    return PVRSIM_OK;
}
