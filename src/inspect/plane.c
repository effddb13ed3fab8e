#include "inspect/plane.h"

#include "texel/text_control.h"
#include "texel/twiddle.h"

static uint32_t at_least_one(uint32_t value)
{
    return value ? value : 1;
}

/* The number of the texel of a level that comes first in memory. */
static uint32_t first_number(const struct inspect_texture *texture, uint32_t level)
{
    uint32_t undo = texture->undo & (JUDGE_UNDO_NO_MIP_PADDING | JUDGE_UNDO_LARGEST_FIRST);
    return judge_number(&(struct judge_reading){ texture->image, undo }, level, 0, 0);
}

/* Where in a level the texel with this number belongs. A mistake has no inverse, so it searches. */
static bool find_place(const struct inspect_texture *texture, uint32_t level, uint32_t number,
                       struct inspect_point *place)
{
    const struct texel_layout *layout = &texture->image.layout;
    struct judge_reading reading = { texture->image, texture->undo };
    uint32_t found;
    if (!texture->undo && !(layout->linear && layout->mipmapped))
        return texel_position(layout, number, &found, &place->x, &place->y) && found == level;
    for (place->y = 0; place->y < texel_level_height(layout, level); place->y++)
        for (place->x = 0; place->x < texel_level_width(layout, level); place->x++)
            if (judge_number(&reading, level, place->x, place->y) == number)
                return true;
    return false;
}

struct inspect_point inspect_code_size(const struct texel_layout *layout)
{
    uint32_t count = layout->vq ? texel_per_code(layout->format) : 1;
    uint32_t width = layout->linear ? count : 1U << texel_log2(count) / 2;
    return (struct inspect_point){ width, count / width };
}

struct inspect_point inspect_plane_size(const struct inspect_texture *texture,
                                        enum inspect_plane plane, uint32_t level)
{
    const struct texel_layout *layout = &texture->image.layout;
    struct inspect_point code = inspect_code_size(layout);
    struct inspect_point size = { texel_level_width(layout, level),
                                  texel_level_height(layout, level) };
    if (plane == INSPECT_SAMPLED)
        return size;
    if (plane == INSPECT_CODEBOOK)
        return (struct inspect_point){ 16 * code.x, 16 * code.y };

    /* A 4-bit VQ level begins in the middle of an entry, and so takes one index more. */
    bool straddles =
        size.x >= code.x && size.y >= code.y && first_number(texture, level) % (code.x * code.y);
    return (struct inspect_point){ at_least_one((layout->linear ? layout->pitch >> level : size.x) /
                                                code.x),
                                   at_least_one(size.y / code.y) + straddles };
}

/* Which texel of its codebook entry a point of that plane is. */
static uint32_t element_at(const struct texel_layout *layout, struct inspect_point point)
{
    struct inspect_point code = inspect_code_size(layout);
    return layout->linear ? point.x % code.x : texel_twiddle(point.x % code.x, point.y % code.y, 2);
}

static uint32_t code_at(const struct texel_layout *layout, struct inspect_point point)
{
    struct inspect_point code = inspect_code_size(layout);
    return point.y / code.y * 16 + point.x / code.x;
}

struct inspect_point inspect_plane_position(const struct inspect_texture *texture,
                                            enum inspect_plane plane,
                                            const struct inspect_texel *texel)
{
    const struct texel_layout *layout = &texture->image.layout;
    struct inspect_point code = inspect_code_size(layout), element = { 0, 0 };
    uint32_t count = code.x * code.y;
    if (plane == INSPECT_SAMPLED)
        return (struct inspect_point){ texel->x, texel->y };
    if (plane == INSPECT_STORED) {
        uint32_t index = texel->number / count - first_number(texture, texel->level) / count;
        uint32_t width = inspect_plane_size(texture, plane, texel->level).x;
        return (struct inspect_point){ index % width, index / width };
    }
    if (layout->linear)
        element.x = texel->number % count;
    else
        texel_untwiddle(texel->number % count, 2, 2, &element.x, &element.y);
    return (struct inspect_point){ texel->location.code % 16 * code.x + element.x,
                                   texel->location.code / 16 * code.y + element.y };
}

/* The first texel, from `first` on, of a point of the stored plane that holds `count` texels. */
static uint32_t stored_number(uint32_t first, uint32_t index, uint32_t count)
{
    return index ? (first / count + index) * count : first;
}

static uint32_t first_using_code(const struct texel_image *image, uint32_t level,
                                 struct inspect_point point)
{
    const struct texel_layout *layout = &image->layout;
    uint32_t count = texel_per_code(layout->format), first = texel_number(layout, level, 0, 0);
    uint32_t last = texel_number(layout, level, texel_level_width(layout, level) - 1,
                                 texel_level_height(layout, level) - 1);
    uint32_t code = code_at(layout, point), x, y;
    for (uint32_t n = first / count * count + element_at(layout, point); n <= last; n += count)
        if (n >= first && texel_locate(image, n).code == code &&
            texel_position(layout, n, &level, &x, &y))
            return n;
    return INSPECT_NONE;
}

bool inspect_plane_texel(const struct inspect_texture *texture, enum inspect_plane plane,
                         uint32_t level, struct inspect_point point, struct inspect_texel *texel)
{
    const struct texel_layout *layout = &texture->image.layout;
    struct inspect_point size = inspect_plane_size(texture, plane, level),
                         code = inspect_code_size(layout);
    if (point.x >= size.x || point.y >= size.y)
        return false;
    if (plane != INSPECT_SAMPLED) {
        uint32_t number = plane == INSPECT_CODEBOOK
                              ? first_using_code(&texture->image, level, point)
                              : stored_number(first_number(texture, level),
                                              point.y * size.x + point.x, code.x * code.y);
        if (!find_place(texture, level, number, &point))
            return false;
    }
    *texel = inspect_texel_at(texture, level, point.x, point.y);
    return true;
}

static uint32_t show_channels(uint32_t argb, enum inspect_channels channels)
{
    static const uint32_t shifts[] = {
        [INSPECT_RED] = 16, [INSPECT_GREEN] = 8, [INSPECT_ALPHA] = 24
    };
    if (channels <= INSPECT_RGB)
        return channels == INSPECT_RGB ? argb | 0xFF000000 : argb;
    return 0xFF000000 | (argb >> shifts[channels] & 255) * 0x010101;
}

static bool is_marked(const struct inspect_texture *texture, const struct texel_image *image,
                      const struct inspect_look *look, uint32_t number)
{
    if (look->mark == INSPECT_MARK_ENTRY)
        return texture->palette_first + texel_read(image, number) == look->entry;
    if (look->mark == INSPECT_MARK_UNFETCHED)
        return !look->fetched || number >= texel_count(&image->layout) ||
               !(look->fetched[number / 64] >> number % 64 & 1);
    struct texel_location location = texel_locate(image, number);
    return !player_written(look->player, location.address % PVRSIM_VRAM_SIZE) ||
           (image->layout.vq &&
            !player_written(look->player, location.index_address % PVRSIM_VRAM_SIZE));
}

static uint32_t show_mark(uint32_t argb, enum inspect_mark mark, bool marked)
{
    uint32_t quarter = argb >> 2 & 0x3F3F3F;
    if (mark == INSPECT_MARK_ENTRY)
        return marked ? 0xFF808080 + (argb >> 1 & 0x7F7F7F) : (argb & 0xFF000000) | quarter;
    uint32_t tint =
        mark == INSPECT_MARK_UNWRITTEN ? INSPECT_UNWRITTEN_COLOR : INSPECT_UNFETCHED_COLOR;
    return marked ? 0xFF000000 | (quarter + (tint >> 1 & 0x7F7F7F)) : argb;
}

static bool resize(struct picture *picture, struct inspect_point size, struct failure *failure)
{
    if (picture->argb && picture->width == size.x && picture->height == size.y)
        return true;
    picture_free(picture);
    return picture_create(picture, size.x, size.y, failure);
}

/* Texels in the order of memory, of a texture without VQ. */
static void decode_run(const struct texel_image *image, uint32_t first, uint32_t count,
                       uint32_t *argb)
{
    enum texel_format format = image->layout.format;
    uint32_t bytes = texel_format_bits(format) / 8;
    bool direct = !(image->text_control & TEXEL_SWAP_TEXELS) &&
                  image->base + (uint64_t)(first + count) * bytes <= image->memory_size;
    if (direct && format <= TEXEL_ARGB4444) {
        texel_unpack_row(format, image->memory + image->base + 2 * first, count, argb);
    } else if (direct && format == TEXEL_PAL8 && image->palette) {
        uint32_t colors[256];
        for (uint32_t i = 0; i < 256; i++)
            colors[i] = texel_unpack_palette_entry(image->palette_format, image->palette[i]);
        for (uint32_t i = 0; i < count; i++)
            argb[i] = colors[image->memory[image->base + first + i]];
    } else {
        for (uint32_t i = 0; i < count; i++)
            argb[i] = texel_decode(image, first + i);
    }
}

/* The usual look, quickly enough for a large texture that changes in every frame. */
static bool paint_plainly(const struct texel_image *image, enum inspect_plane plane, uint32_t level,
                          struct picture *picture)
{
    const struct texel_layout *layout = &image->layout;
    uint32_t first = texel_number(layout, level, 0, 0), width = picture->width;
    if (plane == INSPECT_STORED) {
        decode_run(image, first, width * picture->height, picture->argb);
        return true;
    }
    uint32_t count = texel_number(layout, level, width - 1, picture->height - 1) + 1 - first;
    uint32_t *stored = calloc((size_t)count + width, sizeof *stored);
    if (!stored)
        return false;
    decode_run(image, first, count, stored);

    /* In every layout, a texel's number is the sum of a part from x and a part from y. */
    uint32_t *columns = stored + count;
    for (uint32_t x = 0; x < width; x++)
        columns[x] = texel_number(layout, level, x, 0) - first;
    for (uint32_t y = 0; y < picture->height; y++) {
        const uint32_t *row = stored + (texel_number(layout, level, 0, y) - first);
        for (uint32_t x = 0; x < width; x++)
            picture->argb[y * width + x] = row[columns[x]];
    }
    free(stored);
    return true;
}

bool inspect_plane_paint(const struct inspect_texture *texture, enum inspect_plane plane,
                         const struct inspect_look *look, struct picture *picture, uint32_t *marked,
                         struct failure *failure)
{
    const struct texel_layout *layout = &texture->image.layout;
    if (!resize(picture, inspect_plane_size(texture, plane, look->level), failure))
        return false;
    if (marked)
        *marked = 0;
    if (look->mark == INSPECT_MARK_NOTHING && look->channels == INSPECT_RGBA && !layout->vq &&
        !texture->undo && !(layout->linear && layout->mipmapped) && plane != INSPECT_CODEBOOK)
        return paint_plainly(&texture->image, plane, look->level, picture) ||
               FAIL(failure, "out of memory");
    struct texel_image image = texture->image;
    enum inspect_mark mark = look->mark;
    if (plane == INSPECT_CODEBOOK) {
        /* The entries are texels as they would lie uncompressed. */
        image.layout.vq = image.layout.mipmapped = false;
        mark = mark == INSPECT_MARK_UNFETCHED ? INSPECT_MARK_NOTHING : mark;
    }
    uint32_t first = first_number(texture, look->level), found = 0;
    uint32_t count = layout->vq ? texel_per_code(layout->format) : 1;
    for (uint32_t y = 0, index = 0; y < picture->height; y++)
        for (uint32_t x = 0; x < picture->width; x++, index++) {
            struct inspect_point point = { x, y };
            uint32_t number = plane == INSPECT_SAMPLED
                                  ? inspect_texel_number(texture, look->level, x, y)
                              : plane == INSPECT_STORED
                                  ? stored_number(first, index, count)
                                  : code_at(layout, point) * count + element_at(layout, point);
            uint32_t argb =
                plane == INSPECT_STORED && layout->vq
                    ? 0xFF000000 | texel_locate(&image, number).code * 0x010101U
                    : show_channels(
                          judge_decode(&(struct judge_reading){ image, texture->undo }, number),
                          look->channels);
            if (mark != INSPECT_MARK_NOTHING) {
                bool hit = is_marked(texture, &image, look, number);
                found += hit;
                argb = show_mark(argb, mark, hit);
            }
            picture->argb[index] = argb;
        }
    if (marked)
        *marked = found;
    return true;
}

bool inspect_thumbnail(const struct inspect_texture *texture, uint32_t side,
                       struct picture *picture, struct failure *failure)
{
    uint32_t width = texture->width, height = texture->height,
             longer = width > height ? width : height;
    side = side < longer ? side : longer;
    struct inspect_point size = { at_least_one(width * side / longer),
                                  at_least_one(height * side / longer) };
    if (!resize(picture, size, failure))
        return false;
    /* Each pixel averages two points on its diagonal. */
    for (uint32_t y = 0; y < size.y; y++)
        for (uint32_t x = 0; x < size.x; x++) {
            uint32_t taps[2];
            for (uint32_t i = 0; i < 2; i++)
                taps[i] = inspect_texel_color(
                    texture,
                    inspect_texel_number(texture, 0, (4 * x + 1 + 2 * i) * width / (4 * size.x),
                                         (4 * y + 1 + 2 * i) * height / (4 * size.y)));
            picture->argb[y * size.x + x] =
                (taps[0] & taps[1]) + ((taps[0] ^ taps[1]) >> 1 & 0x7F7F7F7F);
        }
    return true;
}
