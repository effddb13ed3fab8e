#include "inspect/verdict.h"

static uint32_t meant_bytes(const struct inspect_texture *texture, const struct world *world)
{
    /* A wrong reading is out by a small factor; a row of an upload, or a pool, by a large one. */
    const struct upload *upload = texture->file ? NULL : world_upload_at(world, texture->address);
    const struct block *block = texture->owner.block;
    if (upload && upload->transfer != TRANSFER_STORES && upload->offset == texture->address &&
        upload->size >= texture->bytes / 8)
        return upload->size;
    if (block && block->offset == texture->address && block->size / 8 <= texture->bytes)
        return block->size;
    return texture->bytes;
}

struct judge_texture inspect_for_judge(const struct inspect_texture *texture,
                                       const struct world *world)
{
    /* A short codebook puts the base before the data. */
    uint32_t gap = texture->address - texture->image.base;
    return (struct judge_texture){ texture->image, texture->strided,
                                   gap + meant_bytes(texture, world) };
}

struct judge_verdict inspect_judge(const struct inspect_texture *texture, const struct world *world)
{
    struct judge_texture judged = inspect_for_judge(texture, world);
    if (texture->origin == INSPECT_GUESSED || texture->render_target)
        return (struct judge_verdict){ JUDGE_NONE, { .image = texture->image } };
    return judge_bytes(&judged);
}

struct judge_guesses inspect_search(const struct inspect_texture *texture,
                                    const struct world *world)
{
    struct texel_image image = texture->image;
    image.palette = texture->palette;
    return judge_search(&image, meant_bytes(texture, world), texture->palette_size);
}

struct inspect_reading inspect_judged_reading(const struct inspect_texture *texture,
                                              const struct judge_reading *judged)
{
    const struct texel_image *image = &judged->image;
    return (struct inspect_reading){
        .base = image->wraps ? image->base % image->memory_size : image->base,
        .layout = image->layout,
        .palette_first = image->palette ? (uint32_t)(image->palette - texture->palette) : 0,
        .undo = judged->undo,
        .own_palette_format = true,
        .palette_format = image->palette_format,
    };
}
