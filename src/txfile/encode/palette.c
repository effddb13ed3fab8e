#include "txfile/encode/palette.h"

#include "txfile/encode/cluster.h"
#include "txfile/formats.h"

/* Transparent entries differ only in what the filter makes of them, so they get a small share. */
#define HIDDEN_SHARE 64U
#define HIDDEN_SHARE_OF_SPARE 8U

static uint32_t visibility(uint32_t argb)
{
    return channel_of(argb, ALPHA) ? VISIBLE : HIDDEN;
}

/* Transparent colours are only compared with each other, so they need no scaling down. */
static void to_point(uint32_t argb, int16_t point[CHANNELS])
{
    color_to_point(visibility(argb) == HIDDEN ? argb | 0xFF000000 : argb, CHANNELS, point);
}

bool histogram_create(struct histogram *histogram, uint32_t most_visible, uint32_t most_hidden)
{
    *histogram = (struct histogram){ .most = { most_visible, most_hidden } };
    return points_create(&histogram->points[VISIBLE], CHANNELS, most_visible) &&
           points_create(&histogram->points[HIDDEN], CHANNELS, most_hidden);
}

void histogram_free(struct histogram *histogram)
{
    points_free(&histogram->points[VISIBLE]);
    points_free(&histogram->points[HIDDEN]);
}

void histogram_add(struct histogram *histogram, uint32_t argb, uint32_t weight)
{
    int16_t point[CHANNELS];
    to_point(argb, point);
    struct points *points = &histogram->points[visibility(argb)];
    if (points->count < histogram->most[visibility(argb)])
        points_add(points, point, weight);
}

struct snapping {
    enum texel_palette_format format;
    uint32_t mask;
    uint32_t colors[256];
};

static void snap_color(void *context, uint32_t cluster, const float *ideal, int16_t *code)
{
    struct snapping *snapping = context;
    struct color color = color_from_point(ideal, CHANNELS);
    uint32_t argb = color_nearest(&color, snapping->format);
    color_to_point(argb, CHANNELS, code);
    snapping->colors[cluster] = argb & snapping->mask;
}

static bool add_colors(struct palette *palette, struct points *points, uint32_t wanted,
                       uint32_t mask, const struct progress *progress)
{
    if (points->count == 0 || wanted == 0)
        return true;
    struct clustering *clustering = cluster_points(points, wanted, progress);
    if (!clustering)
        return false;
    struct snapping snapping = { .format = palette->format, .mask = mask };
    clustering_settle(clustering, snap_color, &snapping);
    for (uint32_t cluster = 0; cluster < clustering->book->count; cluster++)
        if (clustering->weights[cluster])
            palette->colors[palette->count++] = snapping.colors[cluster];
    clustering_destroy(clustering);
    return true;
}

static uint32_t hidden_entries(const struct histogram *histogram, uint32_t limit)
{
    uint32_t visible = histogram->points[VISIBLE].count;
    if (visible >= limit)
        return limit == 1 ? 0 : (limit + HIDDEN_SHARE - 1) / HIDDEN_SHARE;
    uint32_t most = (limit + HIDDEN_SHARE_OF_SPARE - 1) / HIDDEN_SHARE_OF_SPARE;
    return limit - visible < most ? limit - visible : most;
}

/* Transparent entries come first, since programs expect index 0 to be one. */
bool palette_choose(struct palette *palette, struct histogram *histogram, uint32_t limit,
                    const struct progress *progress)
{
    return add_colors(palette, &histogram->points[HIDDEN], hidden_entries(histogram, limit),
                      0x00FFFFFF, NULL) &&
           add_colors(palette, &histogram->points[VISIBLE], limit - palette->count, 0xFFFFFFFF,
                      progress) &&
           palette_index(palette);
}

bool palette_index(struct palette *palette)
{
    for (uint32_t kind = 0; kind < VISIBILITIES; kind++) {
        struct palette_search *search = &palette->searches[kind];
        struct codebook *book = search->book = codebook_create(CHANNELS);
        if (!book)
            return false;
        for (uint32_t entry = 0; entry < palette->count; entry++) {
            if (visibility(palette->colors[entry]) != kind)
                continue;
            search->entries[book->count] = (uint8_t)entry;
            to_point(palette->colors[entry], codebook_code(book, book->count++));
        }
        codebook_index(book);
    }
    return true;
}

static uint32_t search_for(struct palette_search *search, uint32_t argb)
{
    int16_t point[CHANNELS];
    color_to_point(argb, CHANNELS, point);
    search->latest = codebook_nearest(search->book, point, search->latest);
    return search->entries[search->latest];
}

uint32_t palette_nearest(struct palette *palette, uint32_t argb)
{
    struct palette_search *visible = &palette->searches[VISIBLE];
    struct palette_search *hidden = &palette->searches[HIDDEN];
    uint32_t alpha = channel_of(argb, ALPHA);
    if (hidden->book->count == 0)
        return search_for(visible, argb);
    if (alpha && visible->book->count) {
        /* A faint colour may be nearer to nothing at all than to any visible entry. */
        uint32_t entry = search_for(visible, argb);
        if (2 * alpha >= channel_of(palette->colors[entry], ALPHA))
            return entry;
    }
    return search_for(hidden, argb | 0xFF000000);
}

size_t palette_store(const struct palette *palette, uint8_t *entries)
{
    bool wide = palette->format == TEXEL_PALETTE_ARGB8888;
    for (size_t i = 0; i < palette->count; i++) {
        if (wide)
            store32(entries + 4 * i, palette->colors[i]);
        else
            store16(entries + 2 * i,
                    texel_pack((enum texel_format)palette->format, palette->colors[i]));
    }
    return (size_t)palette->count * (wide ? 4 : 2);
}

void palette_free(struct palette *palette)
{
    codebook_destroy(palette->searches[VISIBLE].book);
    codebook_destroy(palette->searches[HIDDEN].book);
    *palette = (struct palette){ 0 };
}
