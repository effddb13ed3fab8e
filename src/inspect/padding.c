#include "inspect/padding.h"

#include "support/bits.h"

static uint16_t bits_at(const struct texel_image *image, bool column, uint32_t line, uint32_t along)
{
    return texel_read(
        image, texel_number(&image->layout, 0, column ? line : along, column ? along : line));
}

/* Whether it is all zero or, with `repeat`, the same as the line before. */
static bool line_is_blank(const struct texel_image *image, bool column, uint32_t line,
                          uint32_t length, bool repeat)
{
    for (uint32_t i = 0; i < length; i++)
        if (bits_at(image, column, line, i) != (repeat ? bits_at(image, column, line - 1, i) : 0))
            return false;
    return true;
}

/* A loader pads in one way or the other, so a flat edge before zeros is the artist's. */
static uint32_t trim(const struct texel_image *image, bool columns, uint32_t count, uint32_t length)
{
    bool repeat = count > 1 && !line_is_blank(image, columns, count - 1, length, false);
    while (count > 1 && line_is_blank(image, columns, count - 1, length, repeat))
        count--;
    return count;
}

struct inspect_point inspect_content_size(const struct inspect_texture *texture)
{
    return (struct inspect_point){ trim(&texture->image, true, texture->width, texture->height),
                                   trim(&texture->image, false, texture->height, texture->width) };
}

/* Rounding up adds less than half, and a thin margin is more likely the artist's. */
static uint32_t as_rounded(uint32_t kept, uint32_t count)
{
    return kept > count / 2 && count - kept > count / 16 ? kept : count;
}

struct inspect_point inspect_guess_picture_size(const struct inspect_texture *texture)
{
    const struct texel_layout *layout = &texture->image.layout;
    uint32_t width = texture->width, height = texture->height;
    if (texture->file || texture->origin == INSPECT_GUESSED || texture->render_target ||
        layout->mipmapped || width != texel_level_width(layout, 0) ||
        height != texel_level_height(layout, 0))
        return (struct inspect_point){ width, height };
    struct inspect_point content = inspect_content_size(texture);
    return (struct inspect_point){ as_rounded(content.x, width), as_rounded(content.y, height) };
}

void inspect_cover_fetched(struct inspect_point *size, const struct texel_layout *layout,
                           uint32_t level, const uint64_t *fetched)
{
    for (uint32_t word = 0; fetched && word < (texel_count(layout) + 63) / 64; word++)
        FOR_EACH_BIT (bit, fetched[word]) {
            uint32_t found, x, y;
            if (!texel_position(layout, 64 * word + bit, &found, &x, &y) || found != level)
                continue;
            size->x = x < size->x ? size->x : x + 1;
            size->y = y < size->y ? size->y : y + 1;
        }
}
