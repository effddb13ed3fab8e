#include "txfile/encode/filter.h"

#include "txfile/encode/color.h"

#include <math.h>
#include <stdlib.h>

/* Keeps the colours of an area that is wholly transparent, and is too small to tint any other. */
#define LEAST_COVERAGE (1.0F / 4096)

/* What each pixel along one side is made from: `span` pairs of a position and a weight. */
struct filter_taps {
    uint32_t span;
    struct tap {
        uint32_t position;
        float weight;
    } * taps;
};

static uint32_t edge_position(int32_t position, uint32_t size, bool wrap)
{
    int32_t count = (int32_t)size;
    if (position >= 0 && position < count)
        return (uint32_t)position;
    if (wrap)
        return (uint32_t)((position % count + count) % count);
    return position < 0 ? 0 : size - 1;
}

static double kernel_weight(enum filter_kernel kernel, double distance)
{
    if (kernel == FILTER_BOX)
        return distance < 0.5;
    if (kernel == FILTER_SHIFTED_TENT)
        return distance < 1 ? 1 - distance : 0;
    if (distance < 1)
        return (1.5 * distance - 2.5) * distance * distance + 1;
    return distance < 2 ? ((2.5 - 0.5 * distance) * distance - 4) * distance + 2 : 0;
}

static bool make_taps(struct filter_taps *taps, uint32_t to, uint32_t from,
                      const struct filter *filter)
{
    static const double radii[] = {
        [FILTER_CUBIC] = 2, [FILTER_BOX] = 0.5, [FILTER_SHIFTED_TENT] = 1
    };
    double ratio = (double)from / to;
    double stretch = ratio > 1 ? ratio : 1;
    double radius = radii[filter->kernel] * stretch;
    taps->span = (uint32_t)ceil(2 * radius);
    taps->taps = calloc((size_t)to * taps->span, sizeof *taps->taps);
    for (uint32_t i = 0; taps->taps && i < to; i++) {
        double center = filter->kernel == FILTER_SHIFTED_TENT ? i * ratio : (i + 0.5) * ratio - 0.5;
        int32_t first = (int32_t)floor(center - radius) + 1;
        struct tap *tap = taps->taps + i * taps->span;
        float total = 0;
        for (int32_t k = 0; k < (int32_t)taps->span; k++) {
            tap[k].position = edge_position(first + k, from, filter->wrap);
            tap[k].weight =
                (float)kernel_weight(filter->kernel, fabs(first + k - center) / stretch);
            total += tap[k].weight;
        }
        for (uint32_t k = 0; k < taps->span; k++)
            tap[k].weight /= total;
    }
    return taps->taps;
}

static struct color premultiply(uint32_t argb)
{
    struct color color = color_from_argb(argb);
    color.channels[ALPHA] += argb >> 24 ? 0 : LEAST_COVERAGE;
    for (uint32_t c = 0; c < ALPHA; c++)
        color.channels[c] *= color.channels[ALPHA];
    return color;
}

static uint32_t unpremultiply(struct color color)
{
    float alpha = color.channels[ALPHA];
    for (uint32_t c = 0; c < ALPHA; c++)
        color.channels[c] = alpha != 0 ? color.channels[c] / alpha : 0;
    return color_round(&color);
}

/* The colours that the taps name are `pitch` apart. */
static struct color apply_taps(const struct filter_taps *taps, uint32_t index,
                               const struct color *colors, size_t pitch)
{
    struct color sum = { 0 };
    const struct tap *tap = taps->taps + index * taps->span;
    for (uint32_t k = 0; k < taps->span; k++)
        for (uint32_t c = 0; c < CHANNELS; c++)
            sum.channels[c] += tap[k].weight * colors[tap[k].position * pitch].channels[c];
    return sum;
}

bool filter_resample(struct picture *to, const struct picture *from, const struct filter *filter,
                     struct failure *failure)
{
    struct filter_taps across = { 0 }, down = { 0 };
    struct color *row = calloc(from->width, sizeof *row);
    struct color *narrowed = calloc((size_t)to->width * from->height, sizeof *narrowed);
    bool ready = row && narrowed && make_taps(&across, to->width, from->width, filter) &&
                 make_taps(&down, to->height, from->height, filter);
    for (uint32_t y = 0; ready && y < from->height; y++) {
        progress_report(filter->progress, "resizing", y, from->height);
        for (uint32_t x = 0; x < from->width; x++)
            row[x] = premultiply(from->argb[(size_t)y * from->width + x]);
        for (uint32_t x = 0; x < to->width; x++)
            narrowed[(size_t)y * to->width + x] = apply_taps(&across, x, row, 1);
    }
    for (uint32_t y = 0; ready && y < to->height; y++)
        for (uint32_t x = 0; x < to->width; x++)
            to->argb[y * to->width + x] =
                unpremultiply(apply_taps(&down, y, narrowed + x, to->width));
    free(across.taps);
    free(down.taps);
    free(row);
    free(narrowed);
    return ready || FAIL(failure, "out of memory");
}

static uint32_t pixel_near(const struct picture *picture, uint32_t x, uint32_t y, int32_t right,
                           int32_t down, bool wrap)
{
    return picture->argb[edge_position((int32_t)y + down, picture->height, wrap) * picture->width +
                         edge_position((int32_t)x + right, picture->width, wrap)];
}

struct color_sum {
    uint64_t channels[CHANNELS]; /* the colours weighted by alpha, and the alpha */
};

static void add_color(struct color_sum *sum, uint32_t argb)
{
    uint32_t alpha = channel_of(argb, ALPHA);
    for (uint32_t c = 0; c < ALPHA; c++)
        sum->channels[c] += channel_of(argb, c) * alpha;
    sum->channels[ALPHA] += alpha;
}

static uint32_t mean_rgb(const struct color_sum *sum)
{
    uint64_t total = sum->channels[ALPHA];
    uint32_t rgb = 0;
    for (uint32_t c = 0; total && c < ALPHA; c++)
        rgb |= (uint32_t)((sum->channels[c] + total / 2) / total) << 8 * c;
    return rgb;
}

static struct color_sum sum_around(const struct picture *picture, uint32_t x, uint32_t y, bool wrap)
{
    struct color_sum sum = { 0 };
    for (int32_t down = -1; down <= 1; down++) {
        for (int32_t right = -1; right <= 1; right++) {
            uint32_t argb = pixel_near(picture, x, y, right, down, wrap);
            if (channel_of(argb, ALPHA))
                add_color(&sum, argb);
        }
    }
    return sum;
}

void filter_fill_hidden(struct picture *picture, bool wrap)
{
    /* Black marks the pixels that are left for the second pass, so it is kept out of the first. */
    struct color_sum fringe = { 0 };
    for (uint32_t y = 0; y < picture->height; y++) {
        for (uint32_t x = 0; x < picture->width; x++) {
            uint32_t *pixel = &picture->argb[y * picture->width + x];
            if (channel_of(*pixel, ALPHA))
                continue;
            struct color_sum sum = sum_around(picture, x, y, wrap);
            *pixel = mean_rgb(&sum);
            if (sum.channels[ALPHA]) {
                add_color(&fringe, *pixel | 0xFF000000);
                *pixel += *pixel == 0;
            }
        }
    }
    uint32_t rest = mean_rgb(&fringe);
    for (uint32_t at = 0; at < picture->width * picture->height; at++)
        picture->argb[at] = picture->argb[at] ? picture->argb[at] : rest;
}

static float height_near(const struct picture *picture, uint32_t x, uint32_t y, int32_t right,
                         int32_t down, bool wrap)
{
    uint32_t argb = pixel_near(picture, x, y, right, down, wrap);
    return (float)(channel_of(argb, RED) + channel_of(argb, GREEN) + channel_of(argb, BLUE)) / 765;
}

bool filter_heights_to_normals(struct picture *picture, float height, bool wrap,
                               struct failure *failure)
{
    struct picture normals;
    if (!picture_create(&normals, picture->width, picture->height, failure))
        return false;
    for (uint32_t y = 0; y < picture->height; y++) {
        for (uint32_t x = 0; x < picture->width; x++) {
            float right =
                height / 2 *
                (height_near(picture, x, y, -1, 0, wrap) - height_near(picture, x, y, 1, 0, wrap));
            float down =
                height / 2 *
                (height_near(picture, x, y, 0, -1, wrap) - height_near(picture, x, y, 0, 1, wrap));
            float scale = 127 / sqrtf(right * right + down * down + 1);
            struct color normal = { { [RED] = 128 + scale * right,
                                      [GREEN] = 128 + scale * down,
                                      [BLUE] = 128 + scale,
                                      [ALPHA] = 255 } };
            normals.argb[y * picture->width + x] = color_round(&normal);
        }
    }
    picture_free(picture);
    *picture = normals;
    return true;
}
