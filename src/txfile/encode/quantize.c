/* Each texel on its own: the nearest one, or with Floyd-Steinberg dithering. */
#include "txfile/encode/job.h"
#include "txfile/encode/texels.h"

#include <stdlib.h>
#include <string.h>

/* Colours are counted exactly up to this many for each entry, and sampled from then on. */
#define EXACT_COLORS_PER_ENTRY 32U
#define SAMPLES_PER_ENTRY 512U
#define LONGEST_STEP 12U

#define GOLDEN_RATIO_32 0x9E3779B9U

struct quantizer {
    struct encode_job *job;
    struct texel_coder coder;
    uint8_t *texels;
    uint32_t bits;
    struct numbering numbering;                     /* of the level in hand */
    struct color errors[2][1 + TEXEL_MAX_SIDE + 1]; /* for even and odd rows, with a margin */
};

static inline void store(struct quantizer *quantizer, uint32_t x, uint32_t y, uint32_t texel)
{
    store_texel(quantizer->texels, quantizer->bits, numbering_at(&quantizer->numbering, x, y),
                texel);
}

static void quantize_yuv(struct quantizer *quantizer, uint32_t level)
{
    const struct picture *picture = &quantizer->job->levels[level];
    for (uint32_t y = 0; y < picture->height; y++) {
        for (uint32_t x = 0; x < picture->width; x += 2) {
            const uint32_t *argb = picture->argb + y * picture->width + x;
            struct color pair[2] = { color_from_argb(argb[0]), color_from_argb(argb[1]) };
            uint16_t texels[2];
            color_pair_to_yuv(pair, texels);
            store(quantizer, x, y, texels[0]);
            store(quantizer, x + 1, y, texels[1]);
        }
    }
}

static void quantize_plainly(struct quantizer *quantizer, uint32_t level)
{
    const struct picture *picture = &quantizer->job->levels[level];
    const uint8_t *indices = level == 0 ? quantizer->job->indices : NULL;
    for (uint32_t y = 0, at = 0; y < picture->height; y++)
        for (uint32_t x = 0; x < picture->width; x++, at++)
            store(quantizer, x, y,
                  indices ? indices[at] : texel_code_argb(&quantizer->coder, picture->argb[at]));
}

/* Rows go left and right in turn. No error is added to an alpha of 0 or 255. */
static void dither_row(struct quantizer *quantizer, uint32_t level, uint32_t y)
{
    const struct picture *picture = &quantizer->job->levels[level];
    float strength = quantizer->job->options->dither / 16;
    int32_t step = y % 2 ? -1 : 1;
    memset(quantizer->errors[(y + 1) % 2], 0, (picture->width + 2) * sizeof(struct color));
    for (uint32_t i = 0; i < picture->width; i++) {
        uint32_t x = y % 2 ? picture->width - 1 - i : i;
        struct color *here = &quantizer->errors[y % 2][1 + x];
        struct color *below = &quantizer->errors[(y + 1) % 2][1 + x];
        uint32_t argb = picture->argb[y * picture->width + x];
        uint32_t alpha = channel_of(argb, ALPHA);
        uint32_t channels = alpha == 0 ? 0 : alpha == 255 ? ALPHA : CHANNELS;

        struct color color = color_from_argb(argb);
        for (uint32_t c = 0; c < channels; c++)
            color.channels[c] = clamp_channel(color.channels[c] + here->channels[c]);
        uint32_t shown;
        store(quantizer, x, y, texel_code(&quantizer->coder, &color, &shown));
        for (uint32_t c = 0; c < channels; c++) {
            float share = strength * (color.channels[c] - (float)channel_of(shown, c));
            here[step].channels[c] += 7 * share;
            below[-step].channels[c] += 3 * share;
            below[0].channels[c] += 5 * share;
            below[step].channels[c] += share;
        }
    }
}

static void quantize_level(struct quantizer *quantizer, uint32_t level)
{
    const struct encode_job *job = quantizer->job;
    const struct picture *picture = &job->levels[level];
    enum texel_format format = job->texture.layout.format;
    numbering_init(&quantizer->numbering, job, level);
    if (format == TEXEL_YUV422 && picture->width > 1) {
        quantize_yuv(quantizer, level);
    } else if (job->options->dither == 0 || format == TEXEL_BUMP || (level == 0 && job->indices)) {
        quantize_plainly(quantizer, level);
    } else {
        memset(quantizer->errors, 0, sizeof quantizer->errors);
        for (uint32_t y = 0; y < picture->height; y++)
            dither_row(quantizer, level, y);
    }
}

static void count_colors(struct histogram *histogram, const struct picture *picture, uint32_t exact,
                         uint32_t step, uint32_t weight)
{
    uint32_t size = picture->width * picture->height;
    uint32_t at = 0;
    for (uint32_t start = 0; at < size && histogram->points[VISIBLE].count < exact; start = at) {
        while (at < size && picture->argb[at] == picture->argb[start])
            at++;
        histogram_add(histogram, picture->argb[start], weight * (at - start));
    }
    /* Where in each step the sample lies varies, so that no pattern in the picture can match it. */
    for (uint32_t scatter = 0; at < size; at += step, scatter += GOLDEN_RATIO_32) {
        uint32_t length = size - at < step ? size - at : step;
        histogram_add(histogram, picture->argb[at + ((uint64_t)scatter * length >> 32)],
                      weight * length);
    }
}

static uint32_t entry_count(const struct encode_job *job)
{
    return 1U << texel_format_bits(job->texture.layout.format);
}

static uint32_t sampling_step(const struct encode_job *job)
{
    uint32_t texels = texel_count(&job->texture.layout);
    uint32_t step = (texels - 1) / (SAMPLES_PER_ENTRY * entry_count(job)) + 1;
    return step < LONGEST_STEP ? step : LONGEST_STEP;
}

uint32_t job_sample_count(const struct encode_job *job)
{
    uint32_t texels = texel_count(&job->texture.layout);
    uint32_t most = EXACT_COLORS_PER_ENTRY * entry_count(job) + texels / sampling_step(job) +
                    texel_level_count(&job->texture.layout);
    return most < texels ? most : texels;
}

void job_count_colors(const struct encode_job *job, struct histogram *histogram, uint32_t weight)
{
    uint32_t exact = EXACT_COLORS_PER_ENTRY * entry_count(job), step = sampling_step(job);
    count_colors(histogram, &job->levels[0], exact, step, weight);
    /* A picture with few colours keeps them, whatever blends its smaller levels have. */
    bool few = histogram->points[VISIBLE].count <= job_color_limit(job);
    for (uint32_t level = 1; level < job->level_count && !few; level++)
        count_colors(histogram, &job->levels[level], exact, step, weight);
}

static bool choose_palette(struct encode_job *job)
{
    struct histogram histogram;
    bool chosen = histogram_create(&histogram, job_sample_count(job),
                                   job->transparent ? texel_count(&job->texture.layout) : 0);
    if (chosen) {
        job_count_colors(job, &histogram, 1);
        chosen = palette_choose(&job->palette, &histogram, job_color_limit(job),
                                &job->options->progress);
    }
    histogram_free(&histogram);
    return chosen;
}

bool job_quantize(struct encode_job *job, uint8_t *texels, struct failure *failure)
{
    enum texel_format format = job->texture.layout.format;
    if (texel_is_paletted(format) && job->palette.count == 0 && !choose_palette(job))
        return FAIL(failure, "out of memory");
    struct quantizer quantizer = { .job = job,
                                   .texels = texels,
                                   .bits = texel_format_bits(format) };
    texel_coder_init(&quantizer.coder, format, &job->palette);
    for (uint32_t level = 0; level < job->level_count; level++)
        quantize_level(&quantizer, level);
    return true;
}
