#include "inspect/texture.h"

#include "inspect/file.h"
#include "support/hash.h"

struct phrase inspect_texture_name(const struct inspect_texture *texture, const struct world *world)
{
    return texture->file ? inspect_file_member_name(texture->file, texture->member)
                         : inspect_owner_name(&texture->owner, world, texture->address);
}

struct inspect_reading inspect_texture_reading(const struct inspect_texture *texture)
{
    return (struct inspect_reading){ texture->image.base,
                                     texture->image.layout,
                                     texture->palette_first,
                                     texture->undo,
                                     true,
                                     texture->image.palette_format };
}

void inspect_texture_set_bank(struct inspect_texture *texture, uint32_t palette_first)
{
    uint32_t size = inspect_bank_size(texture->image.layout.format);
    uint32_t first =
        texel_is_paletted(texture->image.layout.format) ? palette_first / size * size : 0;
    texture->palette_first = first < texture->palette_size ? first : 0;
    texture->image.palette = texture->palette ? texture->palette + texture->palette_first : NULL;
}

struct inspect_texture inspect_texture_reread(const struct inspect_texture *texture,
                                              const struct inspect_reading *reading)
{
    struct inspect_texture reread = *texture;
    const struct texel_layout *layout = &reading->layout;
    reread.image.base = reread.address = reading->base;
    reread.image.layout = *layout;
    reread.undo = reading->undo;
    if (reading->own_palette_format)
        reread.image.palette_format = reading->palette_format;
    reread.strided = layout->linear && layout->pitch != texel_level_width(layout, 0);
    reread.cost = reread.bytes = texel_storage_bytes(layout);
    reread.width = texel_level_width(layout, 0);
    reread.height = texel_level_height(layout, 0);
    if (layout->linear && layout->pitch && layout->pitch < reread.width)
        reread.width = layout->pitch;
    inspect_texture_set_bank(&reread, reading->palette_first);
    return reread;
}

uint32_t inspect_texel_number(const struct inspect_texture *texture, uint32_t level, uint32_t x,
                              uint32_t y)
{
    return judge_number(&(struct judge_reading){ texture->image, texture->undo }, level, x, y);
}

uint32_t inspect_texel_color(const struct inspect_texture *texture, uint32_t number)
{
    return judge_decode(&(struct judge_reading){ texture->image, texture->undo }, number);
}

bool inspect_texture_picture(const struct inspect_texture *texture, uint32_t level,
                             struct picture *picture, struct failure *failure)
{
    struct judge_reading reading = { texture->image, texture->undo };
    if (!picture_create(picture, texel_level_side(texture->width, level),
                        texel_level_side(texture->height, level), failure))
        return false;
    for (uint32_t y = 0; y < picture->height; y++)
        for (uint32_t x = 0; x < picture->width; x++)
            picture->argb[y * picture->width + x] = judge_color(&reading, level, x, y);
    return true;
}

uint64_t inspect_texture_identity(const struct inspect_texture *texture)
{
    struct inspect_reading reading = inspect_texture_reading(texture);
    const uint64_t facts[] = { texture->key, inspect_reading_key(&reading), reading.palette_first,
                               reading.undo, reading.palette_format };
    return hash_bytes(0, facts, sizeof facts);
}

static uint64_t hash_span(uint64_t hash, const struct texel_image *image, uint32_t start,
                          uint32_t size)
{
    if (start >= image->memory_size)
        return hash;
    uint32_t room = image->memory_size - start;
    return hash_bytes(hash, image->memory + start, size < room ? size : room);
}

uint64_t inspect_texture_hash(const struct inspect_texture *texture)
{
    const struct texel_image *image = &texture->image;
    struct inspect_reading reading = inspect_texture_reading(texture);
    uint32_t size = texel_storage_bytes(&image->layout);
    const uint64_t facts[] = {
        inspect_reading_key(&reading), texture->palette_first,   texture->width, texture->height,
        image->palette_format,         image->text_control >> 8, texture->undo
    };
    uint64_t hash = hash_span(hash_bytes(0, facts, sizeof facts), image, image->base, size);

    /* What follows the end of VRAM, or a "negative" base, is the start of memory. */
    uint32_t end = image->wraps ? (image->base + size) % image->memory_size : image->base + size;
    if (end < image->base)
        hash = hash_span(hash, image, 0, end);
    if (image->palette && texel_is_paletted(image->layout.format))
        hash = hash_bytes(hash, image->palette,
                          inspect_bank_size(image->layout.format) * sizeof(uint32_t));
    return hash;
}

void inspect_texture_count_entries(const struct inspect_texture *texture, uint32_t counts[256])
{
    const struct texel_layout *layout = &texture->image.layout;
    memset(counts, 0, 256 * sizeof *counts);
    if (!texel_is_paletted(layout->format))
        return;
    for (uint32_t level = 0; level < texel_level_count(layout); level++)
        for (uint32_t y = 0; y < texel_level_side(texture->height, level); y++)
            for (uint32_t x = 0; x < texel_level_side(texture->width, level); x++)
                counts[texel_read(&texture->image, texel_number(layout, level, x, y))]++;
}

struct inspect_texel inspect_texel_at(const struct inspect_texture *texture, uint32_t level,
                                      uint32_t x, uint32_t y)
{
    const struct texel_image *image = &texture->image;
    uint32_t number = inspect_texel_number(texture, level, x, y);
    uint16_t bits = texel_read(image, number);
    return (struct inspect_texel){
        .level = level,
        .x = x,
        .y = y,
        .number = number,
        .location = texel_locate(image, number),
        .bits = bits,
        .entry =
            texel_is_paletted(image->layout.format) ? texture->palette_first + bits : INSPECT_NONE,
        .argb = inspect_texel_color(texture, number),
    };
}

bool inspect_texel_at_address(const struct inspect_texture *texture, uint32_t address,
                              struct inspect_texel *texel)
{
    const struct texel_layout *layout = &texture->image.layout;
    uint32_t offset = address - texture->image.base, level, x, y;
    if (offset >= texel_storage_bytes(layout) || (layout->vq && offset < TEXEL_CODEBOOK_BYTES))
        return false;
    uint32_t number = layout->vq ? (offset - TEXEL_CODEBOOK_BYTES) * texel_per_code(layout->format)
                                 : offset * 8 / texel_format_bits(layout->format);
    if (!texel_position(layout, number, &level, &x, &y))
        return false;
    *texel = inspect_texel_at(texture, level, x, y);
    return true;
}
