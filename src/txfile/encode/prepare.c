/* From the source to the picture that each level should show. */
#include "txfile/encode/filter.h"
#include "txfile/encode/job.h"

#include <stdlib.h>
#include <string.h>

static uint32_t pixel_count(const struct picture *picture)
{
    return picture->width * picture->height;
}

/* 0, 1, 4 or 8. */
static uint32_t alpha_bits(const struct encode_job *job)
{
    static const uint32_t bits[] = { [TEXEL_PALETTE_ARGB1555] = 1,
                                     [TEXEL_PALETTE_RGB565] = 0,
                                     [TEXEL_PALETTE_ARGB4444] = 4,
                                     [TEXEL_PALETTE_ARGB8888] = 8 };
    enum texel_format format = job->texture.layout.format;
    if (texel_is_paletted(format))
        return bits[job->palette.format];
    return format <= TEXEL_ARGB4444 ? bits[format] : 0;
}

/* Which source pixel goes to (x, y) when the size is kept. Padding repeats the edges. */
static size_t source_pixel(const struct encode_job *job, const struct picture *source, uint32_t x,
                           uint32_t y)
{
    x = x < source->width ? x : source->width - 1;
    y = y < source->height ? y : source->height - 1;
    return (size_t)(job->options->flip ? source->height - 1 - y : y) * source->width + x;
}

static bool is_resized(const struct encode_job *job, const struct picture *source)
{
    return job->options->fit != ENCODE_FIT_PAD &&
           (source->width != job->texture.width || source->height != job->texture.height);
}

static bool make_largest_level(struct encode_job *job, const struct picture *source,
                               struct failure *failure)
{
    const struct encode_options *options = job->options;
    struct picture *level = &job->levels[0];
    bool resized = is_resized(job, source);
    if (!picture_create(level, resized ? source->width : job->texture.width,
                        resized ? source->height : job->texture.height, failure))
        return false;
    uint32_t opaque = alpha_bits(job) ? 0 : 0xFF000000;
    uint32_t missing = 0;
    for (uint32_t y = 0; y < level->height; y++) {
        for (uint32_t x = 0; x < level->width; x++) {
            uint32_t argb = source->argb[source_pixel(job, source, x, y)];
            level->argb[y * level->width + x] = argb | opaque;
            missing |= ~argb;
        }
    }
    job->dropped_alpha = missing & opaque;

    if (resized) {
        struct picture whole = *level;
        struct filter filter = { FILTER_CUBIC, options->wrap, &options->progress };
        *level = (struct picture){ 0 };
        bool resampled = picture_create(level, job->texture.width, job->texture.height, failure) &&
                         filter_resample(level, &whole, &filter, failure);
        picture_free(&whole);
        if (!resampled)
            return false;
    }
    return options->bump_height == 0 ||
           filter_heights_to_normals(level, options->bump_height, options->wrap, failure);
}

static bool make_smaller_levels(struct encode_job *job, struct failure *failure)
{
    for (uint32_t level = 1; level < job->level_count; level++) {
        uint32_t side = job->texture.width >> level;
        /* A lone texel has no position, so it is the mean. */
        bool shifted = job->options->mip_shift && side > 1;
        struct filter filter = { .kernel = shifted ? FILTER_SHIFTED_TENT : FILTER_BOX,
                                 .wrap = job->options->wrap };
        if (!picture_create(&job->levels[level], side, side, failure) ||
            !filter_resample(&job->levels[level], &job->levels[level - 1], &filter, failure))
            return false;
    }
    return true;
}

/* With one bit of alpha, what is visible is settled before any colour is chosen. */
static void finish_alpha(struct encode_job *job, struct picture *picture)
{
    bool one_bit = alpha_bits(job) == 1;
    bool transparent = false;
    for (uint32_t at = 0; at < pixel_count(picture); at++) {
        uint32_t *argb = &picture->argb[at];
        if (one_bit)
            *argb = *argb >> 31 ? *argb | 0xFF000000 : *argb & 0x00FFFFFF;
        transparent |= *argb < 0xFF000000;
    }
    job->transparent |= transparent;
    if (transparent && !job->options->keep_hidden)
        filter_fill_hidden(picture, job->options->wrap);
}

static bool take_palette(struct encode_job *job, const struct txfile_palette *given,
                         struct failure *failure)
{
    uint32_t limit = job_color_limit(job);
    job->palette.count = given->count < limit ? given->count : limit;
    for (uint32_t i = 0; i < job->palette.count; i++)
        job->palette.colors[i] = txfile_palette_color(given, i);
    return palette_index(&job->palette) || FAIL(failure, "out of memory");
}

static bool indices_fit(const struct encode_job *job, const struct indexed_picture *source)
{
    uint32_t limit = job_color_limit(job);
    for (uint32_t at = 0; at < pixel_count(&source->picture); at++)
        if (source->indices[at] >= limit)
            return false;
    return true;
}

/* A transparent entry gets the colour that filter_fill_hidden() gave to most of its texels. */
static uint32_t hidden_color(const struct encode_job *job)
{
    const struct picture *picture = &job->levels[0];
    uint64_t sums[ALPHA] = { 0 }, count = 0;
    for (uint32_t at = 0; at < pixel_count(picture); at++) {
        if (channel_of(picture->argb[at], ALPHA))
            continue;
        for (uint32_t c = 0; c < ALPHA; c++)
            sums[c] += channel_of(picture->argb[at], c);
        count++;
    }
    return count ? texel_argb(0, sums[RED] / count, sums[GREEN] / count, sums[BLUE] / count) : 0;
}

static bool take_own_palette(struct encode_job *job, const struct indexed_picture *source,
                             struct failure *failure)
{
    struct palette *palette = &job->palette;
    uint32_t limit = job_color_limit(job);
    bool recolor = job->transparent && !job->options->keep_hidden;
    uint32_t hidden = recolor ? hidden_color(job) : 0;
    palette->count = source->color_count < limit ? source->color_count : limit;
    for (uint32_t i = 0; i < palette->count; i++) {
        uint32_t argb = source->colors[i];
        struct color color = color_from_argb(recolor && !channel_of(argb, ALPHA) ? hidden : argb);
        palette->colors[i] = color_nearest(&color, palette->format);
    }
    return palette_index(palette) || FAIL(failure, "out of memory");
}

/* Resizing blends colours, so then only the palette is kept. */
static bool take_indices(struct encode_job *job, const struct indexed_picture *source,
                         struct failure *failure)
{
    if (is_resized(job, &source->picture))
        return true;

    const struct picture *level = &job->levels[0];
    job->indices = malloc(pixel_count(level));
    if (!job->indices)
        return FAIL(failure, "out of memory");
    for (uint32_t y = 0; y < level->height; y++)
        for (uint32_t x = 0; x < level->width; x++)
            job->indices[y * level->width + x] =
                source->indices[source_pixel(job, &source->picture, x, y)];
    return true;
}

bool job_prepare(struct encode_job *job, const struct indexed_picture *source,
                 struct failure *failure)
{
    const struct encode_options *options = job->options;
    job->level_count = texel_level_count(&job->texture.layout);
    job->palette.format = options->palette ? options->palette->format : options->palette_format;
    if (!make_largest_level(job, &source->picture, failure) || !make_smaller_levels(job, failure))
        return false;

    const struct picture *largest = &job->levels[0];
    if (!picture_create(&job->reference, largest->width, largest->height, failure))
        return false;
    memcpy(job->reference.argb, largest->argb, pixel_count(largest) * sizeof *largest->argb);
    for (uint32_t level = 0; level < job->level_count && alpha_bits(job); level++)
        finish_alpha(job, &job->levels[level]);

    if (!texel_is_paletted(job->texture.layout.format))
        return true;
    if (options->palette)
        return take_palette(job, options->palette, failure) &&
               (!options->keep_indices || take_indices(job, source, failure));
    return !source->indices || !indices_fit(job, source) ||
           (take_own_palette(job, source, failure) && take_indices(job, source, failure));
}

void job_free(struct encode_job *job)
{
    for (uint32_t level = 0; level < job->level_count; level++)
        picture_free(&job->levels[level]);
    picture_free(&job->reference);
    palette_free(&job->palette);
    free(job->indices);
    free(job->vram);
}
