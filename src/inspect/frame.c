#include "inspect/frame.h"

void inspect_frame_reset(struct inspect_frame *frame)
{
    for (size_t i = 0; i < frame->scenes.count; i++)
        picture_free(&frame->scenes.items[i].picture);
    frame->scenes.count = frame->draws.count = frame->uses.count = 0;
    TABLE_CLEAR(&frame->fetched);
    frame->fetched_words.count = frame->target_pixels = 0;
    frame->observed = frame->differs = frame->has_feedback = frame->study.answered = false;
    frame->cost = (struct cost){ 0 };
    frame->stored = frame->stalls = 0;
    TABLE_CLEAR(&frame->stored_pages);
    memset(frame->uploaded, 0, sizeof frame->uploaded);
}

void inspect_frame_free(struct inspect_frame *frame)
{
    inspect_frame_reset(frame);
    picture_free(&frame->screen);
    inspect_study_free(&frame->study);
    TABLE_RELEASE(&frame->stored_pages);
    free(frame->scenes.items);
    free(frame->draws.items);
    free(frame->uses.items);
    TABLE_RELEASE(&frame->fetched);
    free(frame->fetched_words.items);
    *frame = (struct inspect_frame){ 0 };
}

/* A store that a hook announced is recorded again when memory is compared. */
static bool count_stores(struct inspect_frame *frame, uint32_t page, const uint8_t *bits)
{
    struct inspect_stored_page *seen = TABLE_ADD(&frame->stored_pages, &page);
    for (uint32_t i = 0; seen && i < RECORD_WRITTEN_BYTES; i++) {
        frame->stored += 2 * (uint64_t)__builtin_popcount(bits[i] & ~seen->bits[i]);
        seen->bits[i] |= bits[i];
    }
    return seen;
}

bool inspect_frame_note(struct inspect_frame *frame, const struct record *record)
{
    switch (record->type) {
    case RECORD_UPLOAD:
        if (record->upload.transfer < TRANSFER_DRIVER)
            frame->uploaded[record->upload.transfer] += record->upload.size;
        return true;
    case RECORD_WRITTEN:
        return count_stores(frame, record->written.page, record->written.bits);
    case RECORD_STALL:
        if (!frame->stalls++)
            frame->first_stall_site = record->stall_site;
        return true;
    case RECORD_FEEDBACK:
        frame->has_feedback = true;
        frame->feedback = record->feedback;
        return true;
    default:
        return true;
    }
}

uint64_t inspect_frame_uploaded(const struct inspect_frame *frame)
{
    uint64_t bytes = frame->stored;
    for (size_t i = 0; i < COUNT_OF(frame->uploaded); i++)
        bytes += frame->uploaded[i];
    return bytes;
}

/* Room for the draw and its uses is reserved. */
static void add_draw(struct inspect_frame *frame, const pvrsim_device *device, uint32_t index)
{
    const struct sim_draw *sim = sim_scene_draw(sim_device_scene(device), index);
    struct inspect_draw draw = { .sim = *sim };
    uint32_t volumes = sim_draw_texture_count(sim);
    for (uint32_t volume = volumes; volume-- > 0;) {
        struct inspect_reading reading =
            inspect_words_reading(device, sim->tsp[volume], sim->tcw[volume]);
        uint64_t texture = inspect_reading_key(&reading);
        if (texture == draw.texture && reading.palette_first == draw.palette_first)
            continue;
        draw.texture = texture;
        draw.palette_first = reading.palette_first;
        frame->uses.items[frame->uses.count++] =
            (struct inspect_use){ texture, frame->scenes.count, index, reading.palette_first };
    }
    frame->draws.items[frame->draws.count++] = draw;
}

bool inspect_frame_add_scene(struct inspect_frame *frame, const pvrsim_device *device,
                             const struct record_render *render)
{
    if (frame->scenes.count == WORLD_MAX_SCENES)
        return true;
    const struct sim_scene *sim = sim_device_scene(device);
    uint32_t count = sim_scene_draw_count(sim), room = INSPECT_MAX_DRAWS - frame->draws.count;
    struct inspect_scene scene = {
        .render = *render,
        .first_draw = frame->draws.count,
        .draw_count = count < room ? count : room,
        .primitive_count = sim_scene_primitive_count(sim),
        .usage = sim_scene_usage(sim),
        .grid = inspect_grid_of(device, render->target.width, render->target.height),
    };
    if (!ARRAY_RESERVE(&frame->scenes, frame->scenes.count + 1) ||
        !ARRAY_RESERVE(&frame->draws, frame->draws.count + scene.draw_count) ||
        !ARRAY_RESERVE(&frame->uses, frame->uses.count + 2 * (size_t)scene.draw_count + 1))
        return false;
    for (uint32_t i = 0; i < scene.draw_count; i++)
        add_draw(frame, device, i);
    struct inspect_reading target;
    if (inspect_surface_reading(&render->target, &target))
        frame->uses.items[frame->uses.count++] =
            (struct inspect_use){ inspect_reading_key(&target), frame->scenes.count, SIM_NO_DRAW,
                                  0 };
    frame->scenes.items[frame->scenes.count++] = scene;
    return true;
}

static bool add_fetches(struct inspect_frame *frame, const struct sim_fetch_set *set)
{
    struct inspect_reading reading = { set->texture.image.base,
                                       .layout = set->texture.image.layout };
    uint64_t texture = inspect_reading_key(&reading);
    size_t words = (texel_count(&reading.layout) + 63) / 64, first = frame->fetched_words.count;
    struct inspect_fetched *known = TABLE_FIND(&frame->fetched, &texture);
    if (known) {
        first = known->first_word;
    } else if (first + words > INSPECT_MAX_FETCH_WORDS) {
        return true;
    } else if (ARRAY_RESERVE(&frame->fetched_words, first + words) &&
               (known = TABLE_ADD(&frame->fetched, &texture))) {
        known->first_word = first;
        memset(frame->fetched_words.items + first, 0, words * sizeof(uint64_t));
        frame->fetched_words.count += words;
    } else {
        return false;
    }
    for (uint32_t word = set->first_word; word < set->end_word && word < words; word++)
        frame->fetched_words.items[first + word] |= set->texels[word];
    return true;
}

/* `scene` is NULL for one that is not listed. */
static bool add_cost(struct inspect_frame *frame, struct inspect_scene *scene,
                     const pvrsim_device *device, const struct sim_observation *observation)
{
    struct cost_detail detail = { .draw_clocks =
                                      calloc(observation->draw_count + 1, sizeof(uint64_t)) };
    if (!detail.draw_clocks)
        return false;
    struct cost cost = cost_of_render(device, observation, &detail);
    cost_add(&frame->cost, &cost);
    if (scene) {
        scene->cost = cost;
        memcpy(scene->tile_clocks, detail.tile_clocks, sizeof scene->tile_clocks);
    }
    for (uint32_t i = 0; scene && i < scene->draw_count && i < observation->draw_count; i++) {
        struct inspect_draw *draw = &frame->draws.items[scene->first_draw + i];
        draw->shaded = observation->draws[i].shaded;
        draw->clocks = detail.draw_clocks[i];
        draw->rate = cost_rate_of(device, i);
    }
    free(detail.draw_clocks);
    return true;
}

bool inspect_frame_add_result(struct inspect_frame *frame, const pvrsim_device *device,
                              const struct record_render *render,
                              const struct sim_observation *observation)
{
    for (uint32_t i = 0; observation && i < observation->set_count; i++)
        if (!add_fetches(frame, &observation->sets[i]))
            return false;
    struct inspect_scene *scene = &frame->scenes.items[frame->scenes.count - 1];
    const pvrsim_surface *target = &render->target;
    size_t pixels = (size_t)target->width * target->height;
    bool listed = scene->render.scene == render->scene;
    if (observation && !add_cost(frame, listed ? scene : NULL, device, observation))
        return false;
    if (!listed || !inspect_scene_is_target(scene) || !pixels || scene->picture.argb ||
        frame->target_pixels + pixels > INSPECT_MAX_TARGET_PIXELS)
        return true;
    struct failure ignored;
    frame->target_pixels += pixels;
    return picture_create(&scene->picture, target->width, target->height, &ignored) &&
           pvrsim_device_read_surface(device, target, scene->picture.argb) == PVRSIM_OK;
}

static int compare_uses(const void *left, const void *right)
{
    const struct inspect_use *a = left, *b = right;
    if (a->texture != b->texture)
        return a->texture < b->texture ? -1 : 1;
    if (a->scene != b->scene)
        return a->scene < b->scene ? -1 : 1;
    return (a->draw > b->draw) - (a->draw < b->draw);
}

bool inspect_frame_finish(struct inspect_frame *frame, uint32_t number,
                          const struct record_picture *screen)
{
    frame->number = number;
    if (frame->uses.count)
        qsort(frame->uses.items, frame->uses.count, sizeof *frame->uses.items, compare_uses);
    bool has_pixels = screen && screen->argb && screen->surface.width && screen->surface.height;
    if (!has_pixels || frame->screen.width != screen->surface.width ||
        frame->screen.height != screen->surface.height)
        picture_free(&frame->screen);
    if (!has_pixels)
        return true;
    struct failure ignored;
    if (!frame->screen.argb &&
        !picture_create(&frame->screen, screen->surface.width, screen->surface.height, &ignored))
        return false;
    memcpy(frame->screen.argb, screen->argb,
           (size_t)frame->screen.width * frame->screen.height * sizeof *screen->argb);
    return true;
}

const struct inspect_scene *inspect_frame_scene(const struct inspect_frame *frame, uint32_t scene)
{
    if (scene != INSPECT_SCREEN)
        return scene < frame->scenes.count ? &frame->scenes.items[scene] : NULL;
    for (size_t i = frame->scenes.count; i-- > 0;)
        if (!inspect_scene_is_target(&frame->scenes.items[i]))
            return &frame->scenes.items[i];
    return NULL;
}

const struct inspect_draw *inspect_frame_draw(const struct inspect_frame *frame, uint32_t scene,
                                              uint32_t draw)
{
    const struct inspect_scene *found = inspect_frame_scene(frame, scene);
    return found && draw < found->draw_count ? &frame->draws.items[found->first_draw + draw] : NULL;
}

bool inspect_frame_has_pixel(const struct inspect_frame *frame, uint32_t x, uint32_t y,
                             struct failure *failure)
{
    const struct picture *screen = &frame->screen;
    return (x < screen->width && y < screen->height) ||
           FAIL(failure, "pixel %u,%u is outside the %ux%u screen", x, y, screen->width,
                screen->height);
}

const uint64_t *inspect_frame_fetched(const struct inspect_frame *frame, uint64_t texture)
{
    const struct inspect_fetched *known = TABLE_FIND(&frame->fetched, &texture);
    return known ? frame->fetched_words.items + known->first_word : NULL;
}
