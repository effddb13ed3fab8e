#include "judge/search.h"

#include "judge/measure.h"
#include "support/array.h"

#include <math.h>

#define LINES 10U /* whole rows and columns, so that every seam is crossed */
#define FLAT 9.0F /* the roughness of one colour: no reading is worse */
#define LARGEST_TEXTURE_BYTES 2796224U

static uint32_t color_at(const struct texel_image *image, uint32_t x, uint32_t y)
{
    return texel_decode(image, texel_number(&image->layout, 0, x, y));
}

/* How much neighbours differ, over how much distant texels do. */
static float roughness(const struct texel_image *image, uint32_t width, uint32_t height)
{
    uint64_t near = 0, far = 0;
    uint32_t near_count = 0, far_count = 0, seed = 1;
    for (uint32_t line = 0; line < 2 * LINES; line++) {
        bool column = line & 1;
        uint32_t length = column ? height : width, breadth = column ? width : height;
        uint32_t across = ((2 * (line / 2) + 1) * breadth / (2 * LINES) + line / 2 % 4) % breadth;
        uint32_t previous = 0;
        for (uint32_t along = 0; along < length; along++) {
            uint32_t color =
                column ? color_at(image, across, along) : color_at(image, along, across);
            near += along ? judge_distance(color, previous) : 0;
            near_count += along > 0;
            previous = color;
            if (along % 4)
                continue;
            seed = seed * 1664525 + 1013904223;
            far +=
                judge_distance(color, color_at(image, (seed >> 8) % width, (seed >> 20) % height));
            far_count++;
        }
    }
    return far && near_count ? ((float)near / near_count + 2) / ((float)far / far_count) : FLAT;
}

struct search {
    struct texel_image image;
    uint32_t bytes, entries;
    struct judge_guesses guesses;
};

static void keep_if_best(struct judge_guesses *guesses, struct judge_guess guess)
{
    uint32_t place = guesses->count;
    for (; place > 0 && guesses->best[place - 1].roughness > guess.roughness; place--)
        if (place < JUDGE_MAX_GUESSES)
            guesses->best[place] = guesses->best[place - 1];
    if (place == JUDGE_MAX_GUESSES)
        return;
    guesses->best[place] = guess;
    guesses->count += guesses->count < JUDGE_MAX_GUESSES;
}

/* With `rows`, only that many of a linear layout's rows are there. */
static void consider(struct search *search, const struct texel_image *image, uint32_t rows)
{
    const struct texel_layout *layout = &image->layout;
    uint32_t bytes = rows ? 2 * rows * layout->pitch : texel_storage_bytes(layout);
    uint32_t codebook = layout->vq ? TEXEL_CODEBOOK_BYTES : 0;
    float share =
        bytes > search->bytes ? 0 : (float)(bytes - codebook) / (search->bytes - codebook);
    if (share <= 0.5F)
        return;
    uint32_t width = layout->pitch, height = rows ? rows : texel_level_height(layout, 0);

    /* Between equals, the squarer reading that explains more of the bytes wins. */
    float aspect = fabsf(log2f((float)width / height));
    float score = roughness(image, width, height) * (1 + 0.07F * aspect) * (3 - 2 * share);

    /* Pairs of YUV texels share their colour, which smooths any bytes at all. */
    score *= layout->format == TEXEL_YUV422 ? 1.6F : 1;
    if (score < FLAT)
        keep_if_best(&search->guesses, (struct judge_guess){ *image, score });
}

static void consider_banks(struct search *search, struct texel_image image)
{
    /* Trying all 64 small banks for every shape would take too long. */
    if (image.layout.format != TEXEL_PAL8 || !image.palette) {
        consider(search, &image, 0);
        return;
    }
    for (uint32_t first = 0; first < search->entries; first += 256) {
        image.palette = search->image.palette + first;
        if (memcmp(image.palette, image.palette + 1, 255 * sizeof *image.palette) != 0)
            consider(search, &image, 0);
    }
}

static void consider_format(struct search *search, enum texel_format format)
{
    struct texel_image image = search->image;
    for (uint32_t log2_width = 3; log2_width <= 10; log2_width++)
        for (uint32_t log2_height = 3; log2_height <= 10; log2_height++)
            for (uint32_t kind = 0; kind < 6 && abs((int)log2_width - (int)log2_height) <= 3;
                 kind++) {
                image.layout = (struct texel_layout){
                    .format = format,
                    .log2_width = log2_width,
                    .log2_height = log2_height,
                    .linear = kind & 4,
                    .pitch = 1U << log2_width,
                    .vq = kind & 1,
                    .mipmapped = kind & 2,
                };
                if (!image.layout.mipmapped || log2_width == log2_height)
                    consider_banks(search, image);
            }
    for (uint32_t pitch = 320; pitch <= 640 && !texel_is_paletted(format); pitch *= 2) {
        uint32_t rows = search->bytes / (2 * pitch);
        if (rows < pitch / 4 || rows > 1024)
            continue;
        image.layout =
            (struct texel_layout){ format, texel_padded_log2(pitch), texel_padded_log2(rows),
                                   .linear = true, .pitch = pitch };
        consider(search, &image, rows);
    }
}

struct judge_guesses judge_search(const struct texel_image *image, uint32_t bytes, uint32_t entries)
{
    static const enum texel_format formats[] = { TEXEL_RGB565, TEXEL_ARGB1555, TEXEL_ARGB4444,
                                                 TEXEL_YUV422, TEXEL_PAL8,     TEXEL_PAL4 };
    struct search search = { *image, judge_min(bytes, LARGEST_TEXTURE_BYTES), .entries = entries };
    for (size_t i = 0; i < COUNT_OF(formats); i++)
        consider_format(&search, formats[i]);
    return search.guesses;
}
