/* With the artist's picture at hand, each reading can simply be held against it. */
#include "judge/measure.h"

#include "texel/twiddle.h"

#include <math.h>

#define SAMPLES 2048U
#define CLOSE 6.0F /* what cutting channels to four bits can do, on average */

struct artist_picture {
    const struct picture *picture;
    bool scaled;
    bool by_shape; /* each index may have any colour */
};

static uint32_t weighted(uint32_t argb, uint32_t alpha)
{
    return texel_argb(alpha, (argb >> 16 & 255) * alpha / 255, (argb >> 8 & 255) * alpha / 255,
                      (argb & 255) * alpha / 255);
}

/* What a transparent pixel hides does not count, nor does alpha that the format cannot hold. */
static uint32_t difference(const struct judge_reading *reading, uint32_t texel, uint32_t pixel)
{
    const struct texel_image *image = &reading->image;
    bool opaque =
        texel_format_bits(image->layout.format) < 16
            ? image->palette_format == TEXEL_PALETTE_RGB565
            : image->layout.format == TEXEL_RGB565 || image->layout.format == TEXEL_YUV422;
    return judge_distance(weighted(texel, opaque ? pixel >> 24 : texel >> 24),
                          weighted(pixel, pixel >> 24));
}

/* The mean of the pixels that a texel stands for, or of sixteen of them. */
static uint32_t pixel_for(const struct picture *picture, struct judge_area area, uint32_t x,
                          uint32_t y)
{
    uint32_t sums[4] = { 0 };
    for (uint32_t i = 0; i < 16; i++) {
        size_t column = (size_t)(8 * x + 2 * (i % 4) + 1) * picture->width / (8 * area.width);
        size_t row = (size_t)(8 * y + 2 * (i / 4) + 1) * picture->height / (8 * area.height);
        for (uint32_t channel = 0; channel < 4; channel++)
            sums[channel] += picture->argb[row * picture->width + column] >> 8 * channel & 255;
    }
    return texel_argb(sums[3] / 16, sums[2] / 16, sums[1] / 16, sums[0] / 16);
}

/* Sums of the picture's channels, for each index of a paletted texture. */
struct shapes {
    uint32_t counts[256], sums[256][4], squares[4];
};

static void add_to_shapes(struct shapes *shapes, uint32_t index, uint32_t pixel)
{
    shapes->counts[index]++;
    for (uint32_t channel = 0; channel < 4; channel++) {
        uint32_t level = pixel >> 8 * channel & 255;
        shapes->sums[index][channel] += level;
        shapes->squares[channel] += level * level;
    }
}

/* The share of a colour channel's spread that the indices leave untold, where they tell the most.
 */
static float shape_error(const struct shapes *shapes, uint32_t samples)
{
    double least = 1;
    for (uint32_t channel = 0; channel < 3; channel++) {
        double untold = shapes->squares[channel], sum = 0;
        uint32_t freedom = samples;
        for (uint32_t i = 0; i < 256; i++) {
            double part = shapes->sums[i][channel];
            untold -= shapes->counts[i] ? part * part / shapes->counts[i] : 0;
            freedom -= shapes->counts[i] != 0;
            sum += part;
        }
        double spread = (shapes->squares[channel] - sum * sum / samples) / samples;
        if (spread > CLOSE * CLOSE && freedom >= 32)
            least = fmin(least, (fmax(untold, 0) / freedom + 1) / spread);
    }
    return (float)sqrt(least);
}

/* With `shuffled`, each texel is held against a pixel from anywhere: what chance would give. */
static float error_of(const struct judge_reading *reading, const struct artist_picture *original,
                      bool shuffled)
{
    const struct picture *picture = original->picture;
    const struct texel_layout *layout = &reading->image.layout;
    struct judge_area whole = { texel_level_width(layout, 0), texel_level_height(layout, 0) };
    struct judge_area area = whole;
    if (layout->linear && layout->pitch)
        area.width = judge_min(area.width, layout->pitch);
    if (!original->scaled)
        area = (struct judge_area){ judge_min(area.width, picture->width),
                                    judge_min(area.height, picture->height) };

    /* A flip is about the middle of the picture, and not of its padding. */
    bool flip_x = reading->undo & JUDGE_UNDO_FLIP_X, flip_y = reading->undo & JUDGE_UNDO_FLIP_Y;
    uint32_t total = area.width * area.height, count = judge_min(total, SAMPLES), sum = 0;
    struct shapes shapes = { 0 };
    for (uint32_t i = 0; i < count; i++) {
        uint32_t at = judge_pick(i, count, total), from = shuffled ? judge_scramble(i) % total : at;
        uint32_t x = from % area.width, y = from / area.width;
        uint32_t number =
            judge_number(reading, 0, at % area.width + (flip_x ? whole.width - area.width : 0),
                         at / area.width + (flip_y ? whole.height - area.height : 0));
        uint32_t pixel = original->scaled ? pixel_for(picture, area, x, y)
                                          : picture->argb[(size_t)y * picture->width + x];
        if (original->by_shape)
            add_to_shapes(&shapes, texel_read(&reading->image, number), pixel);
        else
            sum += difference(reading, judge_decode(reading, number), pixel);
    }
    return original->by_shape ? shape_error(&shapes, count) : sum / (4.0F * count);
}

static void add_sizes(struct judge_candidates *candidates, const struct judge_texture *texture,
                      const struct judge_reading *from, const struct picture *picture)
{
    const struct texel_layout *layout = &from->image.layout;
    if (picture->width > 1024 || picture->height > 1024)
        return;
    uint32_t log2_width = texel_log2(2 * picture->width - 1);
    uint32_t log2_height = texel_log2(2 * picture->height - 1);
    if (log2_width >= 3 && log2_height >= 3 && (!layout->mipmapped || log2_width == log2_height) &&
        (log2_width != layout->log2_width || log2_height != layout->log2_height)) {
        struct texel_layout *sized = &judge_add(candidates, JUDGE_SIZE, from, 0)->image.layout;
        sized->log2_width = log2_width;
        sized->log2_height = log2_height;
        sized->pitch = texture->strided ? layout->pitch : 1U << log2_width;
    }
    if (layout->linear && !layout->mipmapped && picture->width != layout->pitch)
        candidates->items[candidates->count++] = judge_with_pitch(texture, from, picture->width);
}

static void list_candidates(struct judge_candidates *candidates,
                            const struct judge_texture *texture, const struct judge_reading *from,
                            const struct picture *picture)
{
    static const uint8_t headers[] = { 16, 18, 28, 32, 54, 64 }; /* with TGA's and BMP's */
    const struct texel_layout *layout = &from->image.layout;
    candidates->count = 0;
    judge_add_orders(candidates, texture, from);
    judge_add_formats(candidates, from);
    add_sizes(candidates, texture, from, picture);
    judge_add(candidates, JUDGE_TRANSPOSED, from, JUDGE_UNDO_TRANSPOSE);
    judge_add(candidates, JUDGE_FLIPPED, from, JUDGE_UNDO_FLIP_Y);
    judge_add(candidates, JUDGE_FLIPPED, from, JUDGE_UNDO_FLIP_X);
    judge_add(candidates, JUDGE_FLIPPED, from, JUDGE_UNDO_FLIP_X | JUDGE_UNDO_FLIP_Y);
    judge_add(candidates, JUDGE_CHANNELS_SWAPPED, from, JUDGE_UNDO_RED_BLUE_SWAP);
    if (layout->format == TEXEL_ARGB4444)
        judge_add(candidates, JUDGE_CHANNELS_SWAPPED, from, JUDGE_UNDO_ALPHA_LAST);
    if (!layout->linear || layout->mipmapped)
        return;
    for (size_t i = 0; i < sizeof headers; i++)
        judge_add(candidates, JUDGE_OFFSET, from, 0)->image.base += headers[i];
    for (uint32_t pitch = 32; pitch < 1024; pitch += 32)
        if (pitch != layout->pitch)
            candidates->items[candidates->count++] = judge_with_pitch(texture, from, pitch);
}

static struct judge_comparison mend(const struct judge_texture *texture,
                                    const struct artist_picture *original)
{
    struct judge_reading reading = { .image = texture->image };
    struct judge_comparison comparison = { .error = error_of(&reading, original, false) };
    float error = comparison.error, accepted = error;
    for (uint32_t step = 0; step < JUDGE_MAX_STEPS; step++) {
        struct judge_candidates candidates;
        list_candidates(&candidates, texture, &reading, original->picture);
        const struct judge_verdict *best = NULL;
        float least = error;
        for (uint32_t i = 0; i < candidates.count; i++) {
            float other = error_of(&candidates.items[i].reading, original, false);
            best = other < least ? &candidates.items[i] : best;
            least = fminf(other, least);
        }
        if (!best)
            break;
        comparison.steps[step] = *best;
        judge_settle_mip_order(&comparison.steps[step]);
        reading = comparison.steps[step].reading;
        error = least;

        /* A small gain may be chance, unless it leads on to a large one. */
        if (error < 0.85F * accepted) {
            comparison.step_count = step + 1;
            accepted = error;
        }
    }
    comparison.mended_error = accepted;
    return comparison;
}

static struct judge_reading last_reading(const struct judge_comparison *comparison,
                                         const struct judge_texture *texture)
{
    return comparison->step_count ? comparison->steps[comparison->step_count - 1].reading
                                  : (struct judge_reading){ .image = texture->image };
}

/* A reading that was searched for has to beat chance, even if it is close. */
static bool is_picture(const struct judge_reading *reading, const struct artist_picture *original,
                       bool searched)
{
    float error = error_of(reading, original, false), chance = error_of(reading, original, true);
    return error < 0.45F * chance || (error < CLOSE && (!searched || error < 0.8F * chance));
}

static struct judge_comparison compare_colors(const struct judge_texture *texture,
                                              const struct artist_picture *original)
{
    struct judge_comparison comparison = mend(texture, original);
    struct judge_reading last = last_reading(&comparison, texture);
    if (is_picture(&last, original, comparison.step_count)) {
        comparison.cause = comparison.step_count ? comparison.steps[0].cause : JUDGE_NONE;
    } else if (comparison.error < CLOSE) {
        comparison = (struct judge_comparison){ .error = comparison.error,
                                                .mended_error = comparison.error };
    } else {
        comparison.step_count = 0;
        comparison.cause = JUDGE_UNRELATED;
    }
    return comparison;
}

/* Indices that have the picture's shapes are in the right order, whatever their palette holds. */
static void compare_shapes(struct judge_comparison *comparison, const struct judge_texture *texture,
                           const struct artist_picture *original)
{
    struct judge_comparison shaped =
        mend(texture, &(struct artist_picture){ original->picture, original->scaled, true });
    if (shaped.mended_error > 0.4F)
        return;
    struct judge_verdict last = { JUDGE_RECOLORED, last_reading(&shaped, texture) };
    bool recolored = !is_picture(&last.reading, original, false);

    /* The picture cannot tell the format of other colours, but they may themselves. */
    struct judge_texture mended = { last.reading.image, texture->strided, texture->bytes };
    if (recolored && !last.reading.undo && judge_can_tell(&mended))
        judge_format(&mended, &last);
    if (recolored && shaped.step_count < JUDGE_MAX_STEPS)
        shaped.steps[shaped.step_count++] = last;
    if (!shaped.step_count)
        return;
    shaped.cause = shaped.steps[0].cause;
    shaped.error = comparison->error;
    shaped.mended_error = error_of(&last.reading, original, false);
    *comparison = shaped;
}

static struct judge_comparison compare(const struct judge_texture *texture,
                                       const struct picture *picture, bool scaled)
{
    struct artist_picture original = { .picture = picture, .scaled = scaled };
    struct judge_comparison comparison = compare_colors(texture, &original);
    if (texel_is_paletted(texture->image.layout.format) && !comparison.step_count)
        compare_shapes(&comparison, texture, &original);
    return comparison;
}

struct judge_comparison judge_compare(const struct judge_texture *texture,
                                      const struct picture *picture)
{
    const struct texel_layout *layout = &texture->image.layout;
    struct judge_comparison placed = compare(texture, picture, false);
    if (picture->width == texel_level_width(layout, 0) &&
        picture->height == texel_level_height(layout, 0))
        return placed;
    struct judge_comparison scaled = compare(texture, picture, true);
    return scaled.cause != JUDGE_UNRELATED &&
                   (placed.cause == JUDGE_UNRELATED || scaled.mended_error < placed.mended_error)
               ? scaled
               : placed;
}
