#include "txfile/encode/encode.h"

#include "txfile/document.h"
#include "txfile/encode/job.h"

#include <math.h>
#include <stdlib.h>

enum texel_format encode_suggest_format(const struct picture *picture)
{
    enum texel_format format = TEXEL_RGB565;
    for (size_t at = 0; at < (size_t)picture->width * picture->height; at++) {
        uint32_t alpha = channel_of(picture->argb[at], ALPHA);
        if (alpha == 0)
            format = TEXEL_ARGB1555;
        else if (alpha != 255)
            return TEXEL_ARGB4444;
    }
    return format;
}

/* Of differences that are scaled by 255. */
static uint64_t squared_error(uint32_t first, uint32_t second)
{
    int64_t first_alpha = channel_of(first, ALPHA), second_alpha = channel_of(second, ALPHA);
    int64_t alpha = 255 * (first_alpha - second_alpha);
    int64_t red = channel_of(first, RED) * first_alpha - channel_of(second, RED) * second_alpha;
    int64_t green =
        channel_of(first, GREEN) * first_alpha - channel_of(second, GREEN) * second_alpha;
    int64_t blue = channel_of(first, BLUE) * first_alpha - channel_of(second, BLUE) * second_alpha;
    return (uint64_t)(alpha * alpha + red * red + green * green + blue * blue);
}

static double psnr_between(const struct picture *first, const struct picture *second)
{
    uint32_t count = first->width * first->height;
    uint32_t common = UINT32_MAX;
    uint64_t sum = 0;
    for (uint32_t at = 0; at < count; at++) {
        common &= first->argb[at];
        sum += squared_error(first->argb[at], second->argb[at]);
    }
    double samples = (double)count * (channel_of(common, ALPHA) == 255 ? ALPHA : CHANNELS);
    return sum ? 10 * log10(255.0 * 255 * 255 * 255 * samples / (double)sum) : INFINITY;
}

/* The figures come from reading the finished file, as anyone else would. */
static bool measure(const struct encode_job *job, struct encoded *encoded, struct failure *failure)
{
    struct txfile_error error;
    if (!txfile_parse(&encoded->texture, encoded->file.bytes, encoded->file.size, 0, &error))
        return FAIL(failure, "a bug in pvrsim: its own output does not open: %s", error.message);
    struct txfile_view view = { .texture = encoded->texture, .unpacked = job->vram };
    txfile_unpack(&view.texture, view.unpacked);
    for (uint32_t i = 0; i < job->palette.count; i++)
        view.colors[i] = job->palette.colors[i];
    struct picture decoded;
    if (!txfile_view_decode(&view, 0, &decoded, failure))
        return false;
    encoded->psnr = psnr_between(&job->reference, &decoded);
    encoded->color_count = job->palette.count;
    encoded->kept_indices = job->indices;
    encoded->dropped_alpha = job->dropped_alpha;
    picture_free(&decoded);
    return true;
}

static bool fill_vram(struct encode_job *job, struct failure *failure)
{
    job->vram = calloc(job->texture.vram_bytes, 1);
    if (!job->vram)
        return FAIL(failure, "out of memory");
    return job->texture.layout.vq ? job_compress(job, failure)
                                  : job_quantize(job, job->vram, failure);
}

bool encode_texture(struct encoded *encoded, const struct indexed_picture *source,
                    const struct encode_options *options, struct failure *failure)
{
    *encoded = (struct encoded){ 0 };
    struct encode_job job = { .options = options };
    bool done = job_plan(&job, &source->picture, failure) && job_prepare(&job, source, failure) &&
                fill_vram(&job, failure) && job_write(&job, encoded, failure) &&
                measure(&job, encoded, failure);
    job_free(&job);
    if (!done)
        encoded_free(encoded);
    return done;
}

void encoded_free(struct encoded *encoded)
{
    free(encoded->file.bytes);
    free(encoded->palette.bytes);
    *encoded = (struct encoded){ 0 };
}
