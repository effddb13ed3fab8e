/* pvrsim query CAPTURE cost, and timeline */
#include "answers.h"

#include "inspect/spending.h"

static json_t *range_json(uint64_t clocks)
{
    struct cost_range ms = cost_render_ms(clocks);
    return json_pack("{sf sf sf}", "low", ms.low, "estimate", ms.estimate, "high", ms.high);
}

static json_t *by_list(const uint64_t counts[SIM_LIST_COUNT])
{
    json_t *lists = json_object();
    for (enum sim_list list = 0; list < SIM_LIST_COUNT; list++)
        lists = json_merge(lists, json_pack("{sI}", sim_list_name(list), (json_int_t)counts[list]));
    return lists;
}

static json_t *by_route(const struct inspect_frame *frame)
{
    static const char *const names[] = {
        [TRANSFER_TXR_LOAD] = "pvr_txr_load",
        [TRANSFER_STORE_QUEUE] = "store_queues",
        [TRANSFER_DMA] = "dma",
        [TRANSFER_TWIDDLER] = "pvr_txr_load_ex",
        [TRANSFER_MEMCPY] = "memcpy",
        [TRANSFER_MEMSET] = "memset",
        [TRANSFER_YUV] = "yuv_converter",
    };
    json_t *routes = json_pack("{sI}", "pointer_stores", (json_int_t)frame->stored);
    for (size_t i = 0; i < COUNT_OF(frame->uploaded); i++)
        routes = json_merge(routes, json_pack("{sI}", names[i], (json_int_t)frame->uploaded[i]));
    return routes;
}

static json_t *spender_json(const struct query *query, const struct inspect_spender *spender,
                            bool by_texture)
{
    const struct inspect_draw *draw =
        inspect_frame_draw(inspect_run_frame(query->subject.run), spender->scene, spender->draw);
    json_t *common = json_pack(
        "{so sI sI so so}", "texture", answer_texture_name(query, spender->texture), "primitives",
        (json_int_t)spender->primitives, "shaded_pixels", (json_int_t)spender->shaded, "render_ms",
        range_json(spender->clocks), "slow_because",
        json_text(draw->rate.cliff ? cost_cliff_name(draw->rate.cliff) : NULL));
    if (by_texture)
        return json_merge(common, json_pack("{si}", "draws", spender->draws));
    common =
        json_merge(common, json_pack("{si si}", "scene", spender->scene, "draw", spender->draw));
    return json_merge(common, answer_site(query->subject.catalog.world, draw->sim.origin));
}

static json_t *spenders_json(const struct query *query, bool by_texture)
{
    inspect_spenders spenders = { 0 };
    json_t *list =
        inspect_list_spenders(inspect_run_frame(query->subject.run), by_texture, &spenders)
            ? json_array()
            : NULL;
    for (size_t i = 0; i < spenders.count; i++)
        json_append(&list, spender_json(query, &spenders.items[i], by_texture));
    free(spenders.items);
    return list;
}

static json_t *tiles_json(const struct inspect_scene *screen)
{
    json_t *rows = json_array();
    for (uint32_t y = 0; screen && y < SIM_GRID_HEIGHT && screen->tile_clocks[y][0]; y++) {
        json_t *row = json_array();
        for (uint32_t x = 0; x < SIM_GRID_WIDTH && screen->tile_clocks[y][x]; x++)
            json_append(&row, json_integer(screen->tile_clocks[y][x]));
        json_append(&rows, row);
    }
    return rows;
}

json_t *answer_cost(struct query *query)
{
    const struct inspect_frame *frame = inspect_run_frame(query->subject.run);
    const struct cost *cost = &frame->cost;
    const struct world *world = query->subject.catalog.world;
    return json_pack("{so ss sI so so sI sI sI sI si sI so si so so so so}", "render_ms",
                     range_json(cost->clocks), "note", COST_CAVEAT, "shaded_pixels",
                     (json_int_t)cost_shaded_pixels(cost), "shaded_by_list", by_list(cost->shaded),
                     "primitives_by_list", by_list(cost->primitives), "tile_visits",
                     (json_int_t)cost->visits, "visible_visits", (json_int_t)cost->visible, "runs",
                     (json_int_t)cost->runs, "sorted_layers", (json_int_t)cost->sorted_layers,
                     "deepest_sort", cost->deepest_sort, "uploaded_bytes",
                     (json_int_t)inspect_frame_uploaded(frame), "uploaded_by_route",
                     by_route(frame), "stalls", frame->stalls, "first_stall",
                     frame->stalls ? answer_site(world, frame->first_stall_site) : json_null(),
                     "textures", spenders_json(query, true), "draws", spenders_json(query, false),
                     "tile_clocks", tiles_json(inspect_frame_scene(frame, INSPECT_SCREEN)));
}

json_t *answer_timeline(struct query *query)
{
    const struct inspect_summary *summary = inspect_run_summary(query->subject.run);
    json_t *samples = json_array();
    for (uint32_t i = 0; i < summary->sample_count; i++) {
        const struct inspect_sample *sample = &summary->samples[i];
        json_append(
            &samples,
            json_pack("{si si si so}", "frame", summary->first_frame + i * summary->stride,
                      "used_bytes", sample->heap_used, "largest_hole", sample->largest_hole,
                      "render_ms",
                      sample->render_clocks ? range_json(sample->render_clocks) : json_null()));
    }
    return json_pack("{si ss so}", "frames_per_sample", summary->stride, "note", COST_CAVEAT,
                     "samples", samples);
}
