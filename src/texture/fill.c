/*
 * Texels go through the store queues. Rows are converted and padded a band at a time, so a packed
 * store is never unpacked whole. A band leaves in tiles: squares that are contiguous once twiddled,
 * or the same number of texels of a linear store.
 */
#include "texture/fill.h"

#include "texel/twiddle.h"
#include "texture/host_texels.h"
#include "texture/shape.h"

#include <dc/sq.h>

#include <string.h>

/* KOS's copy misreads its source after the first megabyte. */
#define LARGEST_COPY (512U * 1024)

#define QUEUE_TEXELS 16U
#define MIP_BUFFER_TEXELS 256U

struct tiling {
    uint32_t width, height; /* padded */
    uint32_t log2_square;   /* of the shorter side */
    uint32_t side, bytes;   /* of a tile */
    uint32_t across;
};

static uint32_t smaller(uint32_t a, uint32_t b)
{
    return a < b ? a : b;
}

static struct tiling tiling_of(const struct texel_layout *layout)
{
    struct tiling tiling = { .width = 1U << layout->log2_width,
                             .height = 1U << layout->log2_height,
                             .log2_square = smaller(layout->log2_width, layout->log2_height) };
    tiling.side = smaller(TILE_SIDE, 1U << tiling.log2_square);
    tiling.bytes = tiling.side * tiling.side * texel_format_bits(layout->format) / 8;
    tiling.across = tiling.width / tiling.side;
    return tiling;
}

static dctex_context *context_of(const struct fill *fill)
{
    return fill->slice->texture->ctx;
}

/* A target ends with its last row, which may be part of the way through a tile. */
static void send(const struct fill *fill, const void *from, uint32_t offset, uint32_t bytes)
{
    if (offset >= fill->shape->vram_bytes)
        return;
    bytes = smaller(bytes, fill->shape->vram_bytes - offset);
    pvr_txr_load(from, (uint8_t *)fill->store->vram + offset, bytes);
    context_of(fill)->counters[DCTEX_COUNTER_UPLOADED_BYTES] += bytes;
}

/* Of a level of 16-bit texels, from the start of the block. */
static uint32_t level_offset(const struct shape *shape, uint32_t level)
{
    return (uint32_t)shape->base_offset + 2 * texel_number(&shape->layout, level, 0, 0);
}

static void convert_texels(const struct fill *fill, const uint8_t *row, uint16_t *out, uint32_t x,
                           uint32_t end)
{
    dctex_format from = fill->shape->format;
    enum texel_format to = fill->shape->layout.format;
    const uint32_t *colors = fill->colors;
    if (from == DCTEX_FORMAT_RG8) {
        for (; x < end; x++)
            out[x] =
                texel_pack(to, (colors[row[2 * x]] & 0xFFFFFF) | (uint32_t)row[2 * x + 1] << 24);
    } else if (colors) {
        for (; x < end; x++)
            out[x] = texel_pack(to, colors[row[x]]);
    } else if (from == DCTEX_FORMAT_R8) {
        for (; x < end; x++)
            out[x] = row[x];
    } else if (from == DCTEX_FORMAT_RGB565) {
        for (; x < end; x++)
            out[x] = row[2 * x] | row[2 * x + 1] << 8;
    } else {
        for (; x < end; x++)
            out[x] = texel_pack(to, dct_row_color(row, from, x));
    }
}

/* Fills columns `left` up to `right` of the band. */
static void convert_band(const struct fill *fill, const struct tiling *tiling, uint32_t band,
                         uint32_t left, uint32_t right)
{
    const struct shape *shape = &fill->slice->texture->shape;
    uint32_t last = shape->width - 1;
    for (uint32_t i = 0; i < tiling->side; i++) {
        uint16_t *out = context_of(fill)->band + i * tiling->width;
        uint32_t y = smaller(band * tiling->side + i, shape->height - 1);
        convert_texels(fill, dct_host_row(&fill->slice->host, shape, y, context_of(fill)->row), out,
                       smaller(left, last), smaller(right, shape->width));
        for (uint32_t x = shape->width; x < right; x++)
            out[x] = out[last];
    }
}

static void send_twiddled(const struct fill *fill, const struct tiling *tiling, uint32_t band,
                          uint32_t column)
{
    static const uint8_t spread[TILE_SIDE] = { 0x00, 0x01, 0x04, 0x05, 0x10, 0x11, 0x14, 0x15,
                                               0x40, 0x41, 0x44, 0x45, 0x50, 0x51, 0x54, 0x55 };
    alignas(32) union {
        uint16_t wide[TILE_SIDE * TILE_SIDE];
        uint8_t narrow[TILE_SIDE * TILE_SIDE];
    } tile;
    uint32_t side = tiling->side;
    bool narrow = fill->shape->layout.format == TEXEL_PAL8;
    for (uint32_t y = 0; y < side; y++) {
        const uint16_t *row = context_of(fill)->band + y * tiling->width + column * side;
        if (narrow)
            for (uint32_t x = 0; x < side; x++)
                tile.narrow[spread[y] | spread[x] << 1] = row[x];
        else
            for (uint32_t x = 0; x < side; x++)
                tile.wide[spread[y] | spread[x] << 1] = row[x];
    }
    uint32_t first = texel_twiddle(column * side, band * side, tiling->log2_square);
    send(fill, &tile, narrow ? first : level_offset(fill->shape, 0) + 2 * first, tiling->bytes);
}

static void send_tiles(const struct fill *fill, const struct tiling *tiling, uint32_t band,
                       uint32_t first, uint32_t end)
{
    if (fill->shape->layout.linear) {
        convert_band(fill, tiling, band, 0, tiling->width);
        send(fill, (const uint8_t *)context_of(fill)->band + first * tiling->bytes,
             (band * tiling->across + first) * tiling->bytes, (end - first) * tiling->bytes);
        return;
    }
    convert_band(fill, tiling, band, first * tiling->side, end * tiling->side);
    for (uint32_t column = first; column < end; column++)
        send_twiddled(fill, tiling, band, column);
}

/* Colours count by their alpha, so that what is transparent does not tint the rest. */
static uint32_t mean_of_four(const uint32_t colors[4])
{
    uint32_t alphas = (colors[0] >> 24) + (colors[1] >> 24) + (colors[2] >> 24) + (colors[3] >> 24);
    bool weighted = alphas > 0 && alphas < 4 * 255;
    uint32_t mean = (alphas + 2) / 4 << 24;
    for (uint32_t shift = 0; shift < 24; shift += 8) {
        uint32_t sum = 0;
        for (uint32_t i = 0; i < 4; i++)
            sum += (colors[i] >> shift & 255) * (weighted ? colors[i] >> 24 : 1);
        mean |= (weighted ? (sum + alphas / 2) / alphas : (sum + 2) / 4) << shift;
    }
    return mean;
}

/* Texel `number` of level 1. Rows of colours are never coded, so any can be read. */
static uint32_t halved_color(const struct fill *fill, uint32_t number)
{
    const struct shape *shape = fill->shape;
    uint32_t x, y, colors[4];
    texel_untwiddle(number, shape->layout.log2_width - 1, shape->layout.log2_height - 1, &x, &y);
    for (uint32_t i = 0; i < 4; i++)
        colors[i] =
            dct_row_color(fill->slice->host.bytes +
                              smaller(2 * y + i / 2, shape->height - 1) * dct_row_bytes(shape),
                          shape->format, smaller(2 * x + i % 2, shape->width - 1));
    return mean_of_four(colors);
}

/* Each level has a buffer in the band. The two smallest share the block's first store queue. */
static void put_mip_texel(const struct fill *fill, uint32_t level, uint32_t number, uint32_t argb)
{
    const struct shape *shape = fill->shape;
    uint32_t count = 1U << 2 * (shape->layout.log2_width - level);
    uint32_t offset = level_offset(shape, level) + 2 * number;
    bool shared = count < QUEUE_TEXELS;
    uint16_t *buffer = context_of(fill)->band + (shared ? 0 : level * MIP_BUFFER_TEXELS);
    uint32_t at = shared ? offset / 2 : number % MIP_BUFFER_TEXELS;
    buffer[at] = texel_pack(shape->layout.format, argb);
    if (!shared && at + 1 == smaller(count, MIP_BUFFER_TEXELS))
        send(fill, buffer, offset - 2 * at, 2 * (at + 1));
}

/* In twiddled order, every four texels of one level make the next texel of the one below. */
static void send_smaller_levels(const struct fill *fill)
{
    uint32_t last_level = fill->shape->layout.log2_width;
    uint32_t waiting[TEXEL_MAX_LEVELS][4] = { 0 };
    memset(context_of(fill)->band, 0, 2 * QUEUE_TEXELS);
    for (uint32_t first = 0; first < 1U << 2 * (last_level - 1); first++) {
        uint32_t argb = halved_color(fill, first);
        for (uint32_t level = 1, number = first;; level++, number /= 4) {
            put_mip_texel(fill, level, number, argb);
            waiting[level][number % 4] = argb;
            if (number % 4 < 3)
                break;
            argb = mean_of_four(waiting[level]);
        }
    }
    send(fill, context_of(fill)->band, 0, 2 * QUEUE_TEXELS);
}

void dct_fill_area(const struct fill *fill, struct texel_rect area)
{
    const struct shape *shape = fill->shape;
    struct tiling tiling = tiling_of(&shape->layout);
    uint32_t right = area.x + area.width;
    uint32_t bottom = area.y + area.height;
    if (right == shape->width || shape->layout.linear)
        right = tiling.width;
    if (bottom == shape->height)
        bottom = tiling.height;
    for (uint32_t band = area.y / tiling.side; band * tiling.side < bottom; band++)
        send_tiles(fill, &tiling, band, shape->layout.linear ? 0 : area.x / tiling.side,
                   (right + tiling.side - 1) / tiling.side);
    if (shape->layout.mipmapped)
        send_smaller_levels(fill);
}

static uint32_t copy_some(const struct fill *fill, uint32_t done, uint32_t bytes)
{
    for (uint32_t at = done; at < done + bytes; at += LARGEST_COPY)
        send(fill, fill->slice->host.bytes + at, at, smaller(LARGEST_COPY, done + bytes - at));
    return bytes;
}

uint32_t dct_fill_some(const struct fill *fill, uint32_t done, uint32_t budget)
{
    const struct shape *shape = fill->shape;
    bool verbatim = shape->ready_made && !fill->colors;
    fill->store->edges_repeat =
        !verbatim && shape->vram_bytes >= texel_storage_bytes(&shape->layout);
    fill->store->mapped = false;
    if (verbatim)
        return copy_some(fill, done, smaller(budget, shape->vram_bytes - done) / 32 * 32);

    struct tiling tiling = tiling_of(&shape->layout);
    uint32_t tile = done / tiling.bytes;
    uint32_t all = shape->layout.mipmapped ? tiling.across * tiling.across
                                           : (shape->vram_bytes + tiling.bytes - 1) / tiling.bytes;
    uint32_t end = smaller(all, tile + budget / tiling.bytes);
    while (tile < end) {
        uint32_t first = tile % tiling.across;
        uint32_t count = smaller(end - tile, tiling.across - first);
        send_tiles(fill, &tiling, tile / tiling.across, first, first + count);
        tile += count;
    }
    if (end < all)
        return end * tiling.bytes - done;
    if (shape->layout.mipmapped)
        send_smaller_levels(fill);
    return shape->vram_bytes - done;
}

void dct_fill_all(const struct fill *fill)
{
    dct_fill_some(fill, 0, UINT32_MAX);
}

void dct_repeat_edges(struct store *store, const struct shape *shape)
{
    volatile uint16_t *texels = store->vram;
    uint32_t pitch = shape->layout.pitch;
    sq_wait();
    if (shape->width < pitch)
        for (uint32_t y = 0; y < shape->height; y++)
            texels[y * pitch + shape->width] = texels[y * pitch + shape->width - 1];
    if (shape->height < 1U << shape->layout.log2_height)
        for (uint32_t x = 0; x < smaller(shape->width + 1, pitch); x++)
            texels[shape->height * pitch + x] = texels[(shape->height - 1) * pitch + x];
    store->edges_repeat = true;
}
