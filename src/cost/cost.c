/*
 * The depth unit (ISP), the shader (TSP) and the write-out work on different tiles at once, so a
 * tile costs about as much as the slowest of the three. The constants are clocks of 10 ns, measured
 * on a console and not fitted to any frame; docs/cost.md credits them.
 */
#include "cost/cost.h"

#include "pvr_sim/scene_store.h"

#define CLEAR_CLOCKS 142.0F
#define LIST_POINTER_CLOCKS 28.0F
#define FIRST_ENTRY_CLOCKS 899.0F
#define SECOND_BUFFER_CLOCKS 1025.0F
#define SORTED_LAYER_CLOCKS 17.0F

/* A guess: twelve small layers were measured to hide behind their shading, which bounds it. */
#define LATER_PASS_SHARE (1.0F / 3)

/* Of one draw. */
struct prices {
    enum sim_list list;
    float visit, setup, run, pixel;
    enum cost_cliff cliff;
    bool to_second_buffer;
};

/* Draws past this many are priced again for each tile. */
#define KEPT_PRICES 4096U

static const struct prices background = {
    .list = SIM_LIST_OPAQUE, .visit = 17, .setup = 39, .run = 4.7F, .pixel = 1.01F
};

static float longer(float a, float b)
{
    return a > b ? a : b;
}

/* An offset colour of 0 costs nothing. The first primitive stands for the rest. */
static bool adds_offset(const struct sim_scene *scene, const struct sim_draw *draw)
{
    if (!PCW_OFFSET(draw->pcw) || !draw->primitive_count)
        return false;
    struct sim_parameters first = sim_draw_parameters(scene, draw, 0);
    uint32_t offsets = 0;
    for (uint32_t corner = draw->kind == SIM_DRAW_SPRITE ? 2 : 0; corner < 3; corner++)
        offsets |= sim_attributes_at(&first, corner, 0).offset;
    return offsets;
}

static struct prices prices_of(const pvrsim_device *device, uint32_t index)
{
    const struct sim_scene *scene = sim_device_scene(device);
    const struct sim_draw *draw = sim_scene_draw(scene, index);
    bool textured = sim_draw_is_textured(draw), offset = textured && adds_offset(scene, draw);
    struct cost_rate rate = cost_rate_of(device, index);
    struct prices prices = {
        .list = draw->list,
        .visit = draw->kind == SIM_DRAW_SPRITE ? 19 : 17,
        .setup = textured && draw->list != SIM_LIST_TRANSLUCENT ? 48 : 39,
        .run = offset     ? 8
               : textured ? 6
                          : 4.7F,
        .pixel = rate.clocks,
        .cliff = rate.cliff,
        .to_second_buffer = TSP_DST_SELECT(draw->tsp[0]),
    };
    if (draw->list == SIM_LIST_PUNCH_THROUGH)
        prices.setup = 58;
    prices.setup += (offset ? 16 : 0) + (ISP_DCALC_CTRL(draw->isp) ? 5 : 0);
    return prices;
}

static float write_out_clocks(const pvrsim_device *device)
{
    pvrsim_pack_mode mode = pvrsim_device_render_target(device).pack_mode;
    return mode < PVRSIM_PACK_RGB888 ? 1045 : mode == PVRSIM_PACK_RGB888 ? 1105 : 1357;
}

static float depth_clocks(const struct sim_region_work *region, const struct sim_work *work,
                          const struct prices *prices)
{
    /* Sorting takes a pass for each layer, and each pass drops what it has finished with. */
    float passes = prices->list == SIM_LIST_TRANSLUCENT && region->sorted_layers
                       ? 1 + LATER_PASS_SHARE * (region->sorted_layers - 1) / 2
                       : 1;
    return passes * (work->visits * prices->visit + work->long_lines) + work->runs;
}

/* A primitive's pixels come out while the next is set up, so the slowest step sets the pace. */
static float shader_clocks(const struct sim_work *work, const struct prices *prices)
{
    return longer(work->visible * prices->setup,
                  longer(work->runs * prices->run, work->pixels * prices->pixel));
}

struct pricing {
    const pvrsim_device *device;
    struct cost_detail *detail;
    struct cost cost;
    const struct prices *kept;
};

static struct prices look_up(const struct pricing *pricing, uint32_t draw)
{
    return draw < KEPT_PRICES    ? pricing->kept[draw]
           : draw == SIM_NO_DRAW ? background
                                 : prices_of(pricing->device, draw);
}

static float region_clocks(struct pricing *pricing, const struct sim_region_work *region)
{
    /* A driver's first entry starts the chip: it takes time, but is no part of the frame. */
    if (!region->write_out && !region->lists)
        return region->keep_z ? 0 : FIRST_ENTRY_CLOCKS;
    struct cost *cost = &pricing->cost;
    bool second_buffer = false;
    float isp = (region->keep_z ? 0 : CLEAR_CLOCKS) +
                LIST_POINTER_CLOCKS * __builtin_popcount(region->lists);
    float tsp = SORTED_LAYER_CLOCKS * region->sorted_layers;
    for (const struct sim_work *work = region->draws; work < region->draws + region->draw_count;
         work++) {
        struct prices prices = look_up(pricing, work->draw);
        float depth = depth_clocks(region, work, &prices), shader = shader_clocks(work, &prices);
        isp += depth;
        tsp += shader;
        if (pricing->detail && pricing->detail->draw_clocks && work->draw != SIM_NO_DRAW)
            pricing->detail->draw_clocks[work->draw] += (uint64_t)longer(depth, shader);
        second_buffer |= prices.to_second_buffer && work->pixels;
        cost->shaded[prices.list] += work->pixels;
        cost->cliff_pixels[prices.cliff] += work->pixels;
        cost->visits += work->visits;
        cost->visible += work->visible;
        cost->runs += work->runs;
    }
    return longer(isp, tsp) + (second_buffer ? SECOND_BUFFER_CLOCKS : 0);
}

struct cost cost_of_render(const pvrsim_device *device, const struct sim_observation *observation,
                           struct cost_detail *detail)
{
    struct prices kept[KEPT_PRICES];
    struct pricing pricing = { .device = device, .detail = detail, .kept = kept };
    struct cost *cost = &pricing.cost;
    const struct sim_scene *scene = sim_device_scene(device);
    for (uint32_t i = 0; i < observation->draw_count; i++) {
        const struct sim_draw *draw = sim_scene_draw(scene, i);
        cost->primitives[draw->list] += draw->primitive_count;
        if (i < KEPT_PRICES)
            kept[i] = prices_of(device, i);
    }
    float write_out = write_out_clocks(device);
    for (uint32_t i = 0; i < observation->region_count; i++) {
        const struct sim_region_work *region = &observation->regions[i];
        uint64_t clocks =
            (uint64_t)longer(region_clocks(&pricing, region), region->write_out ? write_out : 0);
        cost->clocks += clocks;
        cost->sorted_layers += region->sorted_layers;
        if (region->sorted_layers > cost->deepest_sort)
            cost->deepest_sort = region->sorted_layers;
        if (detail && (region->write_out || region->lists) && region->tile_y < SIM_GRID_HEIGHT)
            detail->tile_clocks[region->tile_y][region->tile_x] += (uint32_t)clocks;
    }
    return *cost;
}

void cost_add(struct cost *total, const struct cost *part)
{
    total->clocks += part->clocks;
    for (enum sim_list list = 0; list < SIM_LIST_COUNT; list++) {
        total->primitives[list] += part->primitives[list];
        total->shaded[list] += part->shaded[list];
    }
    for (enum cost_cliff cliff = 0; cliff < COST_CLIFF_COUNT; cliff++)
        total->cliff_pixels[cliff] += part->cliff_pixels[cliff];
    total->visits += part->visits;
    total->visible += part->visible;
    total->runs += part->runs;
    total->sorted_layers += part->sorted_layers;
    if (part->deepest_sort > total->deepest_sort)
        total->deepest_sort = part->deepest_sort;
}

uint64_t cost_shaded_pixels(const struct cost *cost)
{
    uint64_t pixels = 0;
    for (enum sim_list list = 0; list < SIM_LIST_COUNT; list++)
        pixels += cost->shaded[list];
    return pixels;
}

/* On game frames, a console took from 0.85 to 1.8 times what a model of this kind said. */
struct cost_range cost_render_ms(uint64_t clocks)
{
    double estimate = (double)clocks / COST_CLOCKS_PER_MS;
    return (struct cost_range){ 0.85 * estimate, estimate, 1.8 * estimate };
}

struct phrase cost_describe(uint64_t clocks)
{
    struct cost_range ms = cost_render_ms(clocks);
    int digits = ms.estimate < 100;
    return phrase_format("about %.*f ms (%.*f to %.*f)", digits, ms.estimate, digits, ms.low,
                         digits, ms.high);
}
