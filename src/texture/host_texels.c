/*
 * A packed store is run-length coded. It starts with the offset of each row, so any row decodes by
 * itself. A row is a series of codes: n below 128 is followed by n + 1 texels, and any other n by
 * one texel that stands n - 128 + MIN_RUN times.
 */
#include "texture/host_texels.h"

#include "texture/readback.h"
#include "texture/shape.h"

#include <stdlib.h>
#include <string.h>

#define RUN_CODE 128U
#define MIN_RUN 3U
#define MAX_RUN (127 + MIN_RUN)
#define MAX_LITERALS 128U

/* `unit` is 1 or 2. */
static uint32_t run_length(const uint8_t *texels, uint32_t count, uint32_t unit)
{
    uint32_t run = 1;
    while (run < count && run < MAX_RUN && texels[run * unit] == texels[0] &&
           texels[run * unit + unit - 1] == texels[unit - 1])
        run++;
    return run;
}

static uint32_t literal_length(const uint8_t *texels, uint32_t count, uint32_t unit)
{
    uint32_t length = 1;
    while (length < count && length < MAX_LITERALS &&
           run_length(texels + length * unit, count - length, unit) < MIN_RUN)
        length++;
    return length;
}

/* Returns the size. `out` may be NULL. */
static uint32_t pack_row(uint8_t *out, const uint8_t *texels, uint32_t count, uint32_t unit)
{
    uint32_t size = 0;
    while (count > 0) {
        uint32_t length = run_length(texels, count, unit);
        bool run = length >= MIN_RUN;
        if (!run)
            length = literal_length(texels, count, unit);
        uint32_t bytes = run ? unit : length * unit;
        if (out) {
            out[size] = run ? RUN_CODE + length - MIN_RUN : length - 1;
            memcpy(out + size + 1, texels, bytes);
        }
        size += 1 + bytes;
        texels += length * unit;
        count -= length;
    }
    return size;
}

static uint32_t pack_rows(uint8_t *out, const struct shape *shape, const uint8_t *texels)
{
    uint32_t size = shape->height * sizeof size;
    for (uint32_t y = 0; y < shape->height; y++) {
        if (out)
            memcpy(out + y * sizeof size, &size, sizeof size);
        size += pack_row(out ? out + size : NULL, texels + y * dct_row_bytes(shape), shape->width,
                         dctex_bytes_per_pixel(shape->format));
    }
    return size;
}

static void unpack_row(uint8_t *out, const uint8_t *packed, const struct shape *shape, uint32_t y)
{
    uint32_t unit = dctex_bytes_per_pixel(shape->format);
    uint32_t offset;
    memcpy(&offset, packed + y * sizeof offset, sizeof offset);
    packed += offset;
    for (const uint8_t *end = out + dct_row_bytes(shape); out < end;) {
        uint32_t code = *packed++;
        if (code < RUN_CODE) {
            memcpy(out, packed, (code + 1) * unit);
            out += (code + 1) * unit;
            packed += (code + 1) * unit;
        } else {
            for (uint32_t i = 0; i < (code - RUN_CODE + MIN_RUN) * unit; i++)
                *out++ = packed[i & (unit - 1)];
            packed += unit;
        }
    }
}

bool dct_host_create(struct host_texels *host, const struct shape *shape, const void *texels,
                     bool bgr, bool may_pack)
{
    uint32_t plain = dct_row_bytes(shape) * shape->height;
    uint32_t packed =
        may_pack && texels && dct_has_indices(shape) ? pack_rows(NULL, shape, texels) : plain;
    uint32_t size = packed < plain ? packed : plain;
    uint8_t *bytes = malloc(size);
    if (!bytes)
        return false;
    if (size < plain)
        pack_rows(bytes, shape, texels);
    else if (texels)
        dct_copy_texels(bytes, texels, shape->width * shape->height, shape->format, bgr);
    else
        memset(bytes, 0, size);
    *host = (struct host_texels){ .bytes = bytes, .size = size, .packed = size < plain };
    return true;
}

void dct_host_free(struct host_texels *host)
{
    free(host->bytes);
    *host = (struct host_texels){ 0 };
}

const uint8_t *dct_host_row(const struct host_texels *host, const struct shape *shape, uint32_t y,
                            uint8_t *spare)
{
    if (shape->ready_made) {
        struct texel_reader reader = { .words = (const void *)host->bytes, .shape = shape };
        dct_read_rect(reader, 0, (struct texel_rect){ 0, y, shape->width, 1 },
                      dct_has_indices(shape) ? DCTEX_FORMAT_R8 : DCTEX_FORMAT_RGBA8, NULL, spare);
        return spare;
    }
    if (!host->packed)
        return host->bytes + y * dct_row_bytes(shape);
    unpack_row(spare, host->bytes, shape, y);
    return spare;
}

bool dct_host_unpack(struct host_texels *rows, const struct host_texels *packed,
                     const struct shape *shape)
{
    if (!dct_host_create(rows, shape, NULL, false, false))
        return false;
    for (uint32_t y = 0; y < shape->height; y++)
        unpack_row(rows->bytes + y * dct_row_bytes(shape), packed->bytes, shape, y);
    return true;
}
