/*
 * From a host store to video memory, through the store queues. Rows are converted and padded a band
 * at a time, so a coded store is never inflated whole. A band leaves in tiles: squares that are
 * contiguous once twiddled, or the same number of texels of a linear store.
 */
#include "texel/twiddle.h"
#include "texture/internal.h"

/* KOS's copy misreads its source after the first megabyte. */
#define LARGEST_COPY (512U * 1024)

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

static dctex_context *context_of(const struct upload *upload)
{
    return upload->slice->texture->ctx;
}

static void send(const struct upload *upload, const void *from, uint32_t offset, uint32_t bytes)
{
    pvr_txr_load(from, (uint8_t *)upload->store->vram + offset, bytes);
    context_of(upload)->counters[DCTEX_COUNTER_UPLOADED_BYTES] += bytes;
}

static void convert_texels(const struct upload *upload, const uint8_t *row, uint16_t *out,
                           uint32_t x, uint32_t end)
{
    dctex_format from = upload->shape->format;
    enum texel_format to = upload->shape->layout.format;
    const uint32_t *colors = upload->colors;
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
static void convert_band(const struct upload *upload, const struct tiling *tiling, uint32_t band,
                         uint32_t left, uint32_t right)
{
    const struct shape *shape = &upload->slice->texture->shape;
    uint32_t last = shape->width - 1;
    for (uint32_t i = 0; i < tiling->side; i++) {
        uint16_t *out = context_of(upload)->band + i * tiling->width;
        uint32_t y = smaller(band * tiling->side + i, shape->height - 1);
        convert_texels(upload,
                       dct_host_row(&upload->slice->host, shape, y, context_of(upload)->row), out,
                       smaller(left, last), smaller(right, shape->width));
        for (uint32_t x = shape->width; x < right; x++)
            out[x] = out[last];
    }
}

static void send_twiddled(const struct upload *upload, const struct tiling *tiling, uint32_t band,
                          uint32_t column)
{
    static const uint8_t spread[TILE_SIDE] = { 0x00, 0x01, 0x04, 0x05, 0x10, 0x11, 0x14, 0x15,
                                               0x40, 0x41, 0x44, 0x45, 0x50, 0x51, 0x54, 0x55 };
    alignas(32) union {
        uint16_t wide[TILE_SIDE * TILE_SIDE];
        uint8_t narrow[TILE_SIDE * TILE_SIDE];
    } tile;
    uint32_t side = tiling->side;
    bool narrow = upload->shape->layout.format == TEXEL_PAL8;
    for (uint32_t y = 0; y < side; y++) {
        const uint16_t *row = context_of(upload)->band + y * tiling->width + column * side;
        if (narrow)
            for (uint32_t x = 0; x < side; x++)
                tile.narrow[spread[y] | spread[x] << 1] = row[x];
        else
            for (uint32_t x = 0; x < side; x++)
                tile.wide[spread[y] | spread[x] << 1] = row[x];
    }
    uint32_t first = texel_twiddle(column * side, band * side, tiling->log2_square);
    send(upload, &tile, narrow ? first : 2 * first, tiling->bytes);
}

static void send_tiles(const struct upload *upload, const struct tiling *tiling, uint32_t band,
                       uint32_t first, uint32_t end)
{
    if (upload->shape->layout.linear) {
        convert_band(upload, tiling, band, 0, tiling->width);
        send(upload, (const uint8_t *)context_of(upload)->band + first * tiling->bytes,
             (band * tiling->across + first) * tiling->bytes, (end - first) * tiling->bytes);
        return;
    }
    convert_band(upload, tiling, band, first * tiling->side, end * tiling->side);
    for (uint32_t column = first; column < end; column++)
        send_twiddled(upload, tiling, band, column);
}

void dct_upload_area(const struct upload *upload, struct area area)
{
    const struct shape *shape = upload->shape;
    struct tiling tiling = tiling_of(&shape->layout);
    uint32_t right = area.x + area.width;
    uint32_t bottom = area.y + area.height;
    if (right == shape->width || shape->layout.linear)
        right = tiling.width;
    if (bottom == shape->height)
        bottom = tiling.height;
    for (uint32_t band = area.y / tiling.side; band * tiling.side < bottom; band++)
        send_tiles(upload, &tiling, band, shape->layout.linear ? 0 : area.x / tiling.side,
                   (right + tiling.side - 1) / tiling.side);
}

static uint32_t copy_some(const struct upload *upload, uint32_t done, uint32_t bytes)
{
    for (uint32_t at = done; at < done + bytes; at += LARGEST_COPY)
        send(upload, upload->slice->host.bytes + at, at, smaller(LARGEST_COPY, done + bytes - at));
    return bytes;
}

uint32_t dct_upload_some(const struct upload *upload, uint32_t done, uint32_t budget)
{
    const struct shape *shape = upload->shape;
    uint32_t bytes = smaller(budget, shape->vram_bytes - done);
    bool verbatim = shape->ready_made && !upload->colors;
    upload->store->edges_repeat = !verbatim;
    upload->store->mapped = false;
    if (verbatim)
        return copy_some(upload, done, bytes / 32 * 32);

    struct tiling tiling = tiling_of(&shape->layout);
    uint32_t tile = done / tiling.bytes;
    uint32_t end = tile + bytes / tiling.bytes;
    while (tile < end) {
        uint32_t first = tile % tiling.across;
        uint32_t count = smaller(end - tile, tiling.across - first);
        send_tiles(upload, &tiling, tile / tiling.across, first, first + count);
        tile += count;
    }
    return end * tiling.bytes - done;
}

void dct_upload_all(const struct upload *upload)
{
    dct_upload_some(upload, 0, UINT32_MAX);
}

void dct_repeat_edges(struct store *store, const struct shape *shape)
{
    volatile uint16_t *texels = store->vram;
    uint32_t pitch = shape->layout.pitch;
    if (shape->width < pitch)
        for (uint32_t y = 0; y < shape->height; y++)
            texels[y * pitch + shape->width] = texels[y * pitch + shape->width - 1];
    if (shape->height < 1U << shape->layout.log2_height)
        for (uint32_t x = 0; x < smaller(shape->width + 1, pitch); x++)
            texels[shape->height * pitch + x] = texels[(shape->height - 1) * pitch + x];
    store->edges_repeat = true;
}
