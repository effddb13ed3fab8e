#include "inspect/survey.h"

#include "inspect/padding.h"
#include "support/bits.h"

#include <math.h>

/* These return NULL past a limit or without memory. Either way the survey is incomplete. */
static struct surveyed_block *note_owner(struct inspect_survey *survey, struct inspect_owner owner)
{
    const struct block *block = owner.block;
    const struct upload *part = owner.pooled ? owner.upload : NULL;
    if (!block)
        return NULL;
    struct surveyed_block_key key = { block->offset, block->size, block->site, block->frame,
                                      block->sub ? SURVEY_SUB_BLOCK : SURVEY_BLOCK };
    if (part)
        key = (struct surveyed_block_key){ part->offset, part->size, part->site, block->frame,
                                           SURVEY_PART };
    struct surveyed_block *noted = survey->blocks.count < INSPECT_SURVEY_BLOCKS
                                       ? TABLE_ADD(&survey->blocks, &key)
                                       : TABLE_FIND(&survey->blocks, &key);
    survey->incomplete |= !noted;

    /* A label may come later, and a file is known only once its texture is drawn. */
    const char *given = inspect_given_name(&owner);
    if (noted && (!*noted->name.text || (*given && strcmp(given, noted->name.text) != 0))) {
        noted->name = inspect_owner_name(&owner, player_world(survey->player), key.offset);
        noted->named = *given;
    }
    return noted;
}

static struct surveyed_block *note_block(struct inspect_survey *survey, const struct block *block)
{
    return note_owner(survey, (struct inspect_owner){ .block = block });
}

static void note_present(struct surveyed_block *noted, uint32_t frame)
{
    if (!noted)
        return;
    noted->first_frame = noted->first_frame ? noted->first_frame : frame;
    noted->last_frame = frame;
}

/* Outside the heap, as in a frame dump, an empty block stands for an address while it is used. */
static struct surveyed_block *note_home(struct inspect_survey *survey, struct inspect_owner owner,
                                        uint32_t address)
{
    const struct world *world = player_world(survey->player);
    if (owner.block || address < world->layout.heap_base)
        return note_owner(survey, owner);
    struct surveyed_block *noted = note_block(survey, &(struct block){ address, .label = "" });
    note_present(noted, world->frames + 1);
    return noted;
}

/* Those that overlap a range are there at the end of `frame` or, with 0, are in use. */
static void note_parts(struct inspect_survey *survey, const struct block *pool, uint32_t offset,
                       uint32_t end, uint32_t frame)
{
    const struct world *world = player_world(survey->player);
    for (const struct upload *upload; (upload = inspect_first_upload(world, offset, end));) {
        struct surveyed_block *part =
            note_owner(survey, (struct inspect_owner){ pool, upload, true });
        offset = upload->offset + upload->size;
        if (frame)
            note_present(part, frame);
        else if (part)
            part->used_bytes = upload->size;
    }
}

static void note_blocks(struct inspect_survey *survey, uint32_t frame)
{
    const struct world *world = player_world(survey->player);
    for (uint32_t sub = 0; sub < 2; sub++)
        for (const struct block *block = NULL; (block = world_next_block(world, sub, block));) {
            struct surveyed_block *noted = note_block(survey, block);
            if (!noted)
                continue;
            note_present(noted, frame);
            noted->divided |= inspect_is_divided(world, block);
            if (noted->pool && !noted->divided)
                note_parts(survey, block, block->offset, block_end(block), frame);
        }
}

static void use_bytes(struct inspect_survey *survey, const struct block *block, uint32_t end)
{
    struct surveyed_block *noted = note_block(survey, block);
    if (noted && end > block->offset + noted->used_bytes)
        noted->used_bytes = (end < block_end(block) ? end : block_end(block)) - block->offset;
}

/* Some programs spread one texture or target over blocks that they know to be neighbours. */
static void use_range(struct inspect_survey *survey, uint32_t first, uint32_t end)
{
    const struct blocks *blocks = &player_world(survey->player)->blocks;
    for (uint32_t sub = 0; sub < 2; sub++)
        for (const struct block *block = blocks_first(blocks, sub, first, end);
             block && block->offset < end; block = blocks_next(blocks, sub, block))
            use_bytes(survey, block, end);
}

/* A texture or a target takes these bytes of its owner's block, or the parts that they lie in. */
static void use_owner(struct inspect_survey *survey, struct inspect_owner owner, uint32_t address,
                      uint32_t bytes)
{
    use_bytes(survey, owner.block, address + bytes);
    struct surveyed_block *pool = owner.pooled ? note_block(survey, owner.block) : NULL;
    if (!pool)
        return;
    pool->pool = true;
    note_parts(survey, owner.block, address, address + bytes, 0);
}

static uint32_t count_entries(const struct inspect_texture *texture)
{
    uint32_t counts[256], used = 0;
    inspect_texture_count_entries(texture, counts);
    for (size_t i = 0; i < COUNT_OF(counts); i++)
        used += counts[i] != 0;
    return used;
}

static size_t add_texture(struct inspect_survey *survey, const struct inspect_texture *texture,
                          uint64_t content, size_t copy)
{
    struct surveyed_texture_key key = {
        inspect_reading_key(&(struct inspect_reading){ .layout = texture->image.layout }), content
    };
    struct surveyed_texture *added = TABLE_FIND(&survey->textures, &key);
    if (added)
        return (size_t)(added - survey->textures.items);
    struct surveyed_texture made = { key, copy, texture->bytes, .least_step = INFINITY };
    struct failure ignored;
    survey->texels += (size_t)texture->width * texture->height;
    if (survey->texels <= INSPECT_SURVEY_TEXELS &&
        (made.fetched = calloc(texel_count(&texture->image.layout) / 64 + 2, sizeof(uint64_t))) &&
        inspect_texture_picture(texture, 0, &made.picture, &ignored) &&
        (added = TABLE_ADD(&survey->textures, &key))) {
        made.content_size = inspect_content_size(texture);
        made.entries = count_entries(texture);
        *added = made;
        return survey->textures.count - 1;
    }
    free(made.fetched);
    picture_free(&made.picture);
    survey->incomplete = true;
    return SURVEY_NO_TEXTURE;
}

/* Once in each scene that draws it. */
static void look_at_copy(struct inspect_survey *survey, struct surveyed_copy *copy,
                         const struct inspect_texture *texture)
{
    use_owner(survey, texture->owner, texture->address, texture->bytes);
    if (copy->texture == SURVEY_NO_TEXTURE)
        return;
    uint64_t content = hash_bytes(0, survey->catalog.vram + texture->address, texture->bytes);
    if (!copy->scene) {
        copy->address = texture->address;
        copy->frame = survey->catalog.world->frames + 1;
        copy->texture = add_texture(survey, texture, content, copy - survey->copies.items);
    } else if (content != survey->textures.items[copy->texture].key.content) {
        survey->textures.items[copy->texture].changes = true;
        copy->texture = SURVEY_NO_TEXTURE;
    }
}

/* NULL for a texture among the driver's buffers, or one that has changed. */
static struct surveyed_texture *note_texture(struct inspect_survey *survey,
                                             const struct inspect_reading *reading)
{
    struct inspect_texture texture = inspect_catalog_read(&survey->catalog, reading);
    const struct surveyed_block *block = note_home(survey, texture.owner, texture.address);
    if (!block || texture.address + texture.bytes > PVRSIM_VRAM_SIZE)
        return NULL;
    struct surveyed_copy_key key = { texture.key, (uint64_t)(block - survey->blocks.items) };
    struct surveyed_copy *copy = TABLE_ADD(&survey->copies, &key);
    survey->incomplete |= !copy;
    if (!copy)
        return NULL;
    if (copy->scene != survey->scene)
        look_at_copy(survey, copy, &texture);
    copy->scene = survey->scene;
    return copy->texture == SURVEY_NO_TEXTURE ? NULL : &survey->textures.items[copy->texture];
}

/* In u or in v, whichever changes less. Perspective makes it smallest at the nearest corner. */
static float least_step(const struct sim_shape *shape, const struct texel_layout *layout,
                        uint32_t volume)
{
    const struct sim_corner *a = shape->corners, *b = a + 1, *c = a + 2;
    float x1 = b->x - a->x, y1 = b->y - a->y, x2 = c->x - a->x, y2 = c->y - a->y;
    float u1 = b->u[volume] - a->u[volume], u2 = c->u[volume] - a->u[volume];
    float v1 = b->v[volume] - a->v[volume], v2 = c->v[volume] - a->v[volume];
    float across = hypotf(u1 * y2 - u2 * y1, u2 * x1 - u1 * x2) * texel_level_width(layout, 0);
    float down = hypotf(v1 * y2 - v2 * y1, v2 * x1 - v1 * x2) * texel_level_height(layout, 0);
    return fminf(across, down) / fabsf(x1 * y2 - x2 * y1) * fminf(a->z, fminf(b->z, c->z)) /
           fmaxf(a->z, fmaxf(b->z, c->z));
}

static void note_draw(struct inspect_survey *survey, const pvrsim_device *device, uint32_t index)
{
    const struct sim_scene *scene = sim_device_scene(device);
    const struct sim_draw *draw = sim_scene_draw(scene, index);
    for (uint32_t volume = 0; volume < sim_draw_texture_count(draw); volume++) {
        struct inspect_reading reading =
            inspect_words_reading(device, draw->tsp[volume], draw->tcw[volume]);
        struct surveyed_texture *texture = note_texture(survey, &reading);
        if (texel_is_paletted(reading.layout.format)) {
            survey->has_palettes = true;
            survey->palette_format = survey->catalog.palette_format;
        }
        if (!texture || !survey->observation->draws[index].shaded)
            continue;
        texture->alpha_read |= !TSP_IGNORE_TEX_A(draw->tsp[volume]);
        for (uint32_t i = 0; i < draw->primitive_count && texture->least_step >= 2; i++) {
            struct sim_shape shape = sim_scene_shape(scene, draw->first_primitive + i);
            texture->least_step =
                fminf(texture->least_step, least_step(&shape, &reading.layout, volume));
        }
    }
}

static void note_fetches(struct inspect_survey *survey, const struct sim_fetch_set *set)
{
    const struct texel_image *image = &set->texture.image;
    struct surveyed_texture *texture =
        note_texture(survey, &(struct inspect_reading){ image->base % PVRSIM_VRAM_SIZE,
                                                        .layout = image->layout });
    uint32_t last = 0;
    for (uint32_t word = set->first_word; word < set->end_word; word++) {
        last = set->texels[word] ? 64 * word + bits_highest(set->texels[word]) : last;
        if (texture)
            texture->fetched[word] |= set->texels[word];
    }
    if (texture)
        texture->levels |= set->levels;
    struct texel_location end = texel_locate(image, last);
    use_range(survey, texel_anchor(image->base, image->layout.vq, false) % PVRSIM_VRAM_SIZE,
              (image->layout.vq ? end.index_address : end.address) + 1);
}

/* A target holds the same picture for as long as its scene is the same, but is no file. */
static void note_target(struct inspect_survey *survey, const pvrsim_surface *target)
{
    if (!(target->address & PVRSIM_VIEW_64))
        return;
    const struct world *world = survey->catalog.world;
    uint32_t first = target->address % PVRSIM_VRAM_SIZE, bytes = target->pitch * target->height;
    struct inspect_owner owner =
        inspect_owner_of(world, world_block_at(world, first), first, bytes);
    struct surveyed_block *noted = note_home(survey, owner, first);
    if (noted)
        noted->rendered_to = true;
    use_owner(survey, owner, first, bytes);
    use_range(survey, first, first + bytes);
}

static bool play_render(struct inspect_survey *survey, const struct record *record,
                        struct failure *failure)
{
    pvrsim_device *device = player_device(survey->player);
    if (sim_preview_read_scene(device) != PVRSIM_OK)
        return FAIL(failure, "out of memory");
    sim_device_observe_next_render(device, survey->observation);
    if (!player_apply(survey->player, record, failure))
        return false;
    survey->scene++;
    inspect_catalog_attach(&survey->catalog, survey->player);
    note_target(survey, &record->render.target);
    for (uint32_t i = 0; i < survey->observation->draw_count; i++)
        note_draw(survey, device, i);
    for (uint32_t i = 0; i < survey->observation->set_count; i++)
        note_fetches(survey, &survey->observation->sets[i]);
    return true;
}

bool inspect_survey_frame(struct inspect_survey *survey, struct tape *tape, uint32_t frame,
                          struct failure *failure)
{
    if (!survey->player && !(survey->player = player_create(1, failure)))
        return false;
    if (!survey->observation && !(survey->observation = sim_observation_create()))
        return FAIL(failure, "out of memory");
    if (!tape_seek(tape, survey->player, frame, failure))
        return false;
    struct record record = { 0 };
    while (record.type != RECORD_PRESENT) {
        enum tape_status status = tape_next(tape, &record, failure);
        if (status != TAPE_RECORD)
            return status == TAPE_END;
        if (!(record.type == RECORD_RENDER ? play_render(survey, &record, failure)
                                           : player_apply(survey->player, &record, failure)))
            return false;
    }
    note_blocks(survey, frame);
    return true;
}

void inspect_survey_free(struct inspect_survey *survey)
{
    for (size_t i = 0; i < survey->textures.count; i++) {
        free(survey->textures.items[i].fetched);
        picture_free(&survey->textures.items[i].picture);
    }
    TABLE_RELEASE(&survey->blocks);
    TABLE_RELEASE(&survey->textures);
    TABLE_RELEASE(&survey->copies);
    player_destroy(survey->player);
    sim_observation_destroy(survey->observation);
    *survey = (struct inspect_survey){ 0 };
}
