#include "inspect/guess.h"

#include "texel/twiddle.h"

#include <math.h>

#define LINES 10U /* whole rows and columns, so that every seam is crossed */
#define FLAT 9.0F /* the roughness of one colour: no reading is worse */
#define CLEAR_MARGIN 0.62F
#define LARGEST_TEXTURE_BYTES 2796224U

static uint32_t distance(uint32_t a, uint32_t b)
{
    uint32_t sum = 0;
    for (uint32_t shift = 0; shift < 32; shift += 8)
        sum += (uint32_t)abs((int)(a >> shift & 255) - (int)(b >> shift & 255));
    return sum;
}

static uint32_t color_at(const struct inspect_texture *texture, uint32_t x, uint32_t y)
{
    return texel_decode(&texture->image, texel_number(&texture->image.layout, 0, x, y));
}

static float roughness(const struct inspect_texture *texture)
{
    uint32_t width = texture->width, height = texture->height;
    if (!width || !height)
        return FLAT;
    uint64_t near = 0, far = 0;
    uint32_t near_count = 0, far_count = 0, seed = 1;
    for (uint32_t line = 0; line < 2 * LINES; line++) {
        bool column = line & 1;
        uint32_t length = column ? height : width, breadth = column ? width : height;
        uint32_t across = ((2 * (line / 2) + 1) * breadth / (2 * LINES) + line / 2 % 4) % breadth;
        uint32_t previous = 0;
        for (uint32_t along = 0; along < length; along++) {
            uint32_t color =
                column ? color_at(texture, across, along) : color_at(texture, along, across);
            near += along ? distance(color, previous) : 0;
            near_count += along > 0;
            previous = color;
            if (along % 4)
                continue;
            seed = seed * 1664525 + 1013904223;
            far += distance(color, color_at(texture, (seed >> 8) % width, (seed >> 20) % height));
            far_count++;
        }
    }
    return far && near_count ? ((float)near / near_count + 2) / ((float)far / far_count) : FLAT;
}

struct search {
    const struct inspect_texture *texture;
    uint32_t bytes;
    struct inspect_guesses guesses;
};

static void consider(struct search *search, struct inspect_reading reading, uint32_t rows)
{
    const struct texel_layout *layout = &reading.layout;
    struct inspect_texture candidate = inspect_texture_reread(search->texture, &reading);
    uint32_t bytes = rows ? 2 * rows * layout->pitch : candidate.bytes;
    uint32_t codebook = layout->vq ? TEXEL_CODEBOOK_BYTES : 0;
    float share =
        bytes > search->bytes ? 0 : (float)(bytes - codebook) / (search->bytes - codebook);
    if (share <= 0.5F)
        return;
    candidate.height = rows ? rows : candidate.height;
    reading.palette_first = candidate.palette_first;

    /* Between equals, the squarer reading that explains more of the bytes wins. */
    float aspect = fabsf(log2f((float)candidate.width / candidate.height));
    float score = roughness(&candidate) * (1 + 0.07F * aspect) * (3 - 2 * share);

    /* Pairs of YUV texels share their colour, which smooths any bytes at all. */
    score *= layout->format == TEXEL_YUV422 ? 1.6F : 1;
    struct inspect_guesses *guesses = &search->guesses;
    uint32_t place = guesses->count;
    for (; place > 0 && guesses->best[place - 1].roughness > score; place--)
        if (place < INSPECT_MAX_GUESSES)
            guesses->best[place] = guesses->best[place - 1];
    if (place == INSPECT_MAX_GUESSES || score >= FLAT)
        return;
    guesses->best[place] = (struct inspect_guess){ reading, score };
    guesses->count += guesses->count < INSPECT_MAX_GUESSES;
}

static void consider_banks(struct search *search, struct inspect_reading reading)
{
    const struct inspect_texture *texture = search->texture;
    const struct texel_layout *own = &texture->image.layout;
    uint32_t size = inspect_bank_size(reading.layout.format);
    bool own_shape = reading.layout.format == own->format && reading.layout.vq == own->vq &&
                     reading.layout.mipmapped == own->mipmapped &&
                     reading.layout.log2_width == own->log2_width;

    /* Trying all 64 small banks for every shape would take too long. */
    if (!inspect_is_paletted(reading.layout.format) || !texture->palette ||
        (size == 16 && !own_shape)) {
        consider(search, reading, 0);
        return;
    }
    for (uint32_t first = 0; first < texture->palette_size; first += size) {
        const uint32_t *bank = texture->palette + first;
        reading.palette_first = first;
        if (memcmp(bank, bank + 1, (size - 1) * sizeof *bank) != 0)
            consider(search, reading, 0);
    }
}

static void consider_format(struct search *search, enum texel_format format)
{
    struct inspect_reading reading = inspect_texture_reading(search->texture);
    for (uint32_t log2_width = 3; log2_width <= 10; log2_width++)
        for (uint32_t log2_height = 3; log2_height <= 10; log2_height++)
            for (uint32_t kind = 0; kind < 6 && abs((int)log2_width - (int)log2_height) <= 3;
                 kind++) {
                reading.layout = (struct texel_layout){
                    .format = format,
                    .log2_width = log2_width,
                    .log2_height = log2_height,
                    .linear = kind & 4,
                    .pitch = 1U << log2_width,
                    .vq = kind & 1,
                    .mipmapped = kind & 2,
                };
                if (!reading.layout.mipmapped || log2_width == log2_height)
                    consider_banks(search, reading);
            }
    for (uint32_t pitch = 320; pitch <= 640 && !inspect_is_paletted(format); pitch *= 2) {
        uint32_t rows = search->bytes / (2 * pitch);
        if (rows < pitch / 4 || rows > 1024)
            continue;
        reading.layout =
            (struct texel_layout){ format, texel_log2(pitch) + 1, texel_log2(rows - 1) + 1,
                                   .linear = true, .pitch = pitch };
        consider(search, reading, rows);
    }
}

struct inspect_guesses inspect_guess(const struct inspect_texture *texture, uint32_t bytes)
{
    static const enum texel_format formats[] = { TEXEL_RGB565, TEXEL_ARGB1555, TEXEL_ARGB4444,
                                                 TEXEL_YUV422, TEXEL_PAL8,     TEXEL_PAL4 };
    struct search search = { .texture = texture,
                             .bytes =
                                 bytes < LARGEST_TEXTURE_BYTES ? bytes : LARGEST_TEXTURE_BYTES };
    for (size_t i = 0; i < COUNT_OF(formats); i++)
        consider_format(&search, formats[i]);
    const struct inspect_guess *best = search.guesses.best;
    search.guesses.better = search.guesses.count && best->roughness < 0.5F &&
                            best->roughness < CLEAR_MARGIN * roughness(texture);
    return search.guesses;
}

static bool line_is_blank(const struct texel_image *image, bool column, uint32_t line,
                          uint32_t length)
{
    bool zero = true, repeats = true;
    for (uint32_t i = 0; i < length && (zero || repeats); i++) {
        uint16_t bits = texel_read(
            image, texel_number(&image->layout, 0, column ? line : i, column ? i : line));
        zero &= bits == 0;
        repeats &= bits == texel_read(image, texel_number(&image->layout, 0, column ? line - 1 : i,
                                                          column ? i : line - 1));
    }
    return zero || repeats;
}

/* Rounding up adds less than half, and a thin margin is more likely the artist's. */
static uint32_t trim(const struct texel_image *image, bool columns, uint32_t count, uint32_t length)
{
    uint32_t kept = count;
    while (kept > count / 2 && line_is_blank(image, columns, kept - 1, length))
        kept--;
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
    return (struct inspect_point){ trim(&texture->image, true, width, height),
                                   trim(&texture->image, false, height, width) };
}

uint32_t inspect_meant_bytes(const struct inspect_texture *texture, const struct world *world)
{
    /* A wrong reading is out by a small factor; a row of an upload, or a pool, by a large one. */
    const struct record_upload *upload =
        texture->file ? NULL : world_upload_at(world, texture->address);
    const struct record_block *block = texture->block;
    if (upload && upload->offset == texture->address && upload->size >= texture->bytes / 8)
        return upload->size;
    if (block && block->offset == texture->address && block->size / 8 <= texture->bytes)
        return block->size;
    return texture->bytes;
}

struct texel_layout inspect_plain_layout(enum texel_format format, uint32_t bytes)
{
    uint32_t log2_count = texel_log2(bytes * 8 / texel_format_bits(format));
    log2_count = log2_count < 6 ? 6 : log2_count > 20 ? 20 : log2_count;
    return (struct texel_layout){ .format = format,
                                  .log2_width = (log2_count + 1) / 2,
                                  .log2_height = log2_count / 2 };
}
