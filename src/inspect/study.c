#include "inspect/study.h"

#include "pvr_sim/texture.h"

static bool wants_planes(const struct inspect_question *question)
{
    return question->planes || question->draw_limit != SIM_NO_DRAW;
}

bool inspect_question_is_empty(const struct inspect_question *question)
{
    return !wants_planes(question) && !question->all_shapes && !question->tiles &&
           !question->pixel && question->draw == SIM_NO_DRAW;
}

bool inspect_study_answers(const struct inspect_study *study,
                           const struct inspect_question *question)
{
    const struct inspect_question *a = &study->question, *b = question;
    return study->answered && a->scene == b->scene && a->draw == b->draw &&
           a->draw_limit == b->draw_limit && a->all_shapes == b->all_shapes &&
           a->tiles == b->tiles && a->planes == b->planes && a->pixel == b->pixel && a->x == b->x &&
           a->y == b->y;
}

static void free_planes(struct inspect_study *study)
{
    picture_free(&study->picture);
    free(study->overdraw);
    free(study->levels);
    study->overdraw = study->levels = NULL;
}

static bool render_planes(struct inspect_study *study, pvrsim_device *device,
                          const pvrsim_surface *target, uint32_t draw_limit)
{
    const struct inspect_grid *grid = &study->grid;
    size_t cells = (size_t)grid->width * grid->height,
           pixels = (size_t)target->width * target->height;
    struct sim_preview preview = {
        .draw_limit = draw_limit,
        .width = grid->width,
        .height = grid->height,
        .argb = calloc(cells, sizeof *preview.argb),
        .overdraw = calloc(cells, 1),
        .levels = calloc(cells, 1),
    };
    free_planes(study);
    study->picture =
        (struct picture){ target->width, target->height, calloc(pixels, sizeof(uint32_t)) };
    study->overdraw = malloc(pixels);
    study->levels = malloc(pixels);
    bool done = preview.argb && preview.overdraw && preview.levels && study->picture.argb &&
                study->overdraw && study->levels &&
                sim_preview_render(device, &preview) == PVRSIM_OK;
    for (uint32_t y = 0, pixel = 0; done && y < target->height; y++)
        for (uint32_t x = 0; x < target->width; x++, pixel++) {
            size_t cell = inspect_grid_index(grid, x, y);
            study->picture.argb[pixel] = preview.argb[cell] | 0xFF000000;
            study->overdraw[pixel] = preview.overdraw[cell];
            study->levels[pixel] = preview.levels[cell];
        }
    free(preview.argb);
    free(preview.overdraw);
    free(preview.levels);
    return done;
}

static bool copy_shapes(struct inspect_study *study, const struct sim_scene *scene,
                        const struct inspect_question *question)
{
    uint32_t first = 0, count = 0;
    if (question->all_shapes) {
        count = sim_scene_primitive_count(scene);
    } else if (question->draw < sim_scene_draw_count(scene)) {
        first = sim_scene_draw(scene, question->draw)->first_primitive;
        count = sim_scene_draw(scene, question->draw)->primitive_count;
    }
    if (!ARRAY_RESERVE(&study->shapes, count))
        return false;
    for (uint32_t i = 0; i < count; i++)
        study->shapes.items[i] = sim_scene_shape(scene, first + i);
    study->shapes.count = count;
    return true;
}

static void count_tiles(struct inspect_study *study, const struct sim_scene *scene)
{
    struct sim_usage usage = sim_scene_usage(scene);
    memset(study->tile_entries, 0, sizeof study->tile_entries);
    for (uint32_t y = 0; y < usage.tiles_down && y < SIM_GRID_HEIGHT; y++)
        for (uint32_t x = 0; x < usage.tiles_across && x < SIM_GRID_WIDTH; x++)
            for (enum sim_list list = 0; list < SIM_LIST_COUNT; list++)
                study->tile_entries[y][x] += sim_scene_tile_entries(scene, list, x, y);
}

static bool was_shaded(const struct sim_fragment *fragment)
{
    return fragment->verdict == SIM_VERDICT_DRAWN || fragment->verdict == SIM_VERDICT_ALPHA_FAILED;
}

static struct inspect_fragment locate_fetches(const pvrsim_device *device,
                                              const struct sim_fragment *fragment)
{
    struct inspect_fragment located = { .sim = *fragment };
    if (!was_shaded(fragment))
        located.sim.sample = (struct sim_sample){ 0 };
    const struct sim_sample *sample = &located.sim.sample;
    if (!sample->tap_count)
        return located;
    struct sim_texture texture = sim_texture_describe(device, sample->tsp, sample->tcw);
    located.reading = inspect_words_reading(device, sample->tsp, sample->tcw);
    for (uint32_t i = 0; i < sample->tap_count; i++) {
        uint16_t bits = texel_read(&texture.image, sample->taps[i].number);
        located.fetches[i] = (struct inspect_fetch){
            texel_locate(&texture.image, sample->taps[i].number),
            bits,
            texel_is_paletted(texture.image.layout.format) ? texture.palette_first + bits
                                                           : INSPECT_NONE,
        };
    }
    return located;
}

static bool trace_pixel(struct inspect_study *study, pvrsim_device *device,
                        const struct inspect_question *question)
{
    struct sim_fragment *fragments = NULL;
    size_t count = 0;
    bool done = sim_preview_pixel(device, inspect_grid_x(&study->grid, question->x),
                                  inspect_grid_y(&study->grid, question->y), question->draw_limit,
                                  &fragments, &count) == PVRSIM_OK &&
                ARRAY_RESERVE(&study->fragments, count);
    for (size_t i = 0; done && i < count; i++)
        study->fragments.items[study->fragments.count++] = locate_fetches(device, &fragments[i]);
    free(fragments);
    return done;
}

bool inspect_study_answer(struct inspect_study *study, pvrsim_device *device,
                          const struct inspect_question *question, struct failure *failure)
{
    const struct inspect_question *earlier = &study->question;
    bool planes_kept = study->answered && wants_planes(earlier) &&
                       earlier->scene == question->scene &&
                       earlier->draw_limit == question->draw_limit;
    pvrsim_surface target = pvrsim_device_render_target(device);
    study->grid = inspect_grid_of(device, target.width, target.height);
    study->question = *question;
    study->fragments.count = 0;
    if (!wants_planes(question))
        free_planes(study);
    if (question->tiles)
        count_tiles(study, sim_device_scene(device));
    bool traced = question->pixel && question->x < target.width && question->y < target.height;
    study->answered = copy_shapes(study, sim_device_scene(device), question) &&
                      (!traced || trace_pixel(study, device, question)) &&
                      (planes_kept || !wants_planes(question) ||
                       render_planes(study, device, &target, question->draw_limit));
    return study->answered || FAIL(failure, "out of memory");
}

void inspect_study_free(struct inspect_study *study)
{
    free_planes(study);
    free(study->shapes.items);
    free(study->fragments.items);
    *study = (struct inspect_study){ 0 };
}

const char *inspect_verdict_name(const struct sim_fragment *fragment)
{
    static const char *const names[] = {
        [SIM_VERDICT_CULLED] = "culled", [SIM_VERDICT_DEPTH_FAILED] = "failed depth",
        [SIM_VERDICT_HIDDEN] = "hidden", [SIM_VERDICT_ALPHA_FAILED] = "failed alpha",
        [SIM_VERDICT_DRAWN] = "drawn",   [SIM_VERDICT_VOLUME] = "volume",
    };
    return names[fragment->verdict];
}

static struct phrase name_cover(const struct inspect_study *study)
{
    for (size_t i = study->fragments.count; i-- > 0;) {
        const struct sim_fragment *other = &study->fragments.items[i].sim;
        if (other->verdict == SIM_VERDICT_DRAWN && other->list != SIM_LIST_TRANSLUCENT &&
            other->draw != SIM_NO_DRAW)
            return phrase_format("Draw %u", other->draw);
    }
    return phrase_format("Another polygon");
}

struct phrase inspect_verdict_reason(const struct inspect_study *study, size_t fragment,
                                     const struct sim_draw *draw)
{
    const struct sim_fragment *sim = &study->fragments.items[fragment].sim;
    switch (sim->verdict) {
    case SIM_VERDICT_CULLED:
        return phrase_format("It is too small%s.",
                             draw && ISP_CULL_MODE(draw->isp) < SIM_CULL_CCW
                                 ? ""
                                 : ", or winds the way that its header culls");
    case SIM_VERDICT_DEPTH_FAILED:
        /* The other lists have a test of their own, whatever the header asks for. */
        if (draw && sim->list == SIM_LIST_OPAQUE)
            return phrase_format("Its depth %g fails the test \"%s\" against %g.", sim->depth,
                                 describe_depth_mode(ISP_DEPTH_MODE(draw->isp)), sim->stored_depth);
        return phrase_format("Its depth %g fails against %g.", sim->depth, sim->stored_depth);
    case SIM_VERDICT_HIDDEN:
        return phrase_format("%s took the pixel before this was shaded.", name_cover(study).text);
    case SIM_VERDICT_ALPHA_FAILED:
        return phrase_format("Its alpha, %u, is below PT_ALPHA_REF.", sim->sample.shaded >> 24);
    case SIM_VERDICT_VOLUME:
        return phrase_format("A modifier's face, at depth %g, is in front of the pixel.",
                             sim->depth);
    default:
        return phrase_format("%s at depth %g%s.",
                             sim->list == SIM_LIST_TRANSLUCENT ? "Blended" : "It won", sim->depth,
                             sim->sample.inside_volume ? ", inside a volume" : "");
    }
}
