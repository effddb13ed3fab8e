/* Whole levels at speed: bands of raw texels are put into rows, and the rows are then converted. */
#include "texel/image.h"

#include "texel/block.h"

#define BAND_TEXELS 256U

/* Eight rows of texels as stored, but with a byte for each index of 4 bits. */
struct band {
    const struct texel_image *image;
    uint32_t level, texel_bytes;
    bool plain; /* the whole texture lies in memory in one piece, with no bytes swapped */
    uint8_t rows[TEXEL_BLOCK_ROWS][2 * BAND_TEXELS];
};

static void begin_band(struct band *band, const struct texel_image *image, uint32_t level)
{
    band->image = image;
    band->level = level;
    band->texel_bytes = texel_format_bits(image->layout.format) == 16 ? 2 : 1;
    /* A short codebook begins before the memory, and each code is checked as it is used. */
    uint32_t skipped = image->layout.vq ? TEXEL_CODEBOOK_BYTES : 0, first = image->base + skipped;
    band->plain = !image->text_control && first <= image->memory_size &&
                  texel_storage_bytes(&image->layout) - skipped <= image->memory_size - first;
}

static bool expand_codes(const struct band *band, uint32_t first, uint32_t count, uint8_t *texels)
{
    const struct texel_image *image = band->image;
    uint32_t per_code = 8 / band->texel_bytes;
    if (first % per_code || count % per_code)
        return false;
    const uint8_t *codes =
        image->memory + (uint32_t)(image->base + TEXEL_CODEBOOK_BYTES) + first / per_code;
    for (uint32_t i = 0; i < count / per_code; i++) {
        uint32_t entry = image->base + 8U * codes[i];
        if (entry > image->memory_size || image->memory_size - entry < 8)
            return false;
        memcpy(texels + 8 * i, image->memory + entry, 8);
    }
    return true;
}

static const uint8_t *gather_texels(const struct band *band, uint32_t first, uint32_t count,
                                    uint8_t *spare)
{
    const struct texel_image *image = band->image;
    bool nibbles = image->layout.format == TEXEL_PAL4;
    if (band->plain && image->layout.vq && !nibbles && expand_codes(band, first, count, spare))
        return spare;
    if (band->plain && !image->layout.vq && first % 2 == 0) {
        const uint8_t *bytes = image->memory + image->base + first / 2;
        for (uint32_t i = 0; i < count / 2; i++) {
            spare[2 * i] = bytes[i] & 15;
            spare[2 * i + 1] = bytes[i] >> 4;
        }
        return spare;
    }
    for (uint32_t i = 0; i < count; i++) {
        uint16_t texel = texel_read(image, first + i);
        spare[i * band->texel_bytes] = (uint8_t)texel;
        if (band->texel_bytes == 2)
            spare[2 * i + 1] = texel >> 8;
    }
    return spare;
}

/* Texels with consecutive numbers: where they lie, or else gathered into `spare`. */
static inline const uint8_t *find_texels(const struct band *band, uint32_t first, uint32_t count,
                                         uint8_t *spare)
{
    const struct texel_image *image = band->image;
    if (band->plain && !image->layout.vq && image->layout.format != TEXEL_PAL4)
        return image->memory + image->base + first * band->texel_bytes;
    return gather_texels(band, first, count, spare);
}

static inline __attribute__((always_inline)) void
untwiddle_band(struct band *band, uint32_t x, uint32_t y, uint32_t width, uint32_t texel_bytes)
{
    const struct texel_layout *layout = &band->image->layout;
    uint32_t first = texel_number(layout, band->level, 0, 0);
    uint32_t log2_square =
        (layout->log2_width < layout->log2_height ? layout->log2_width : layout->log2_height) -
        band->level;
    struct texel_stepper stepper = texel_stepper_at(x, y, 8, log2_square);
    /* The processor cannot foresee twiddled addresses, so each block asks for the one below it. */
    uintptr_t below =
        (uintptr_t)(texel_twiddle(0, y + TEXEL_BLOCK_ROWS, log2_square) - stepper.y_part) *
        texel_bytes;
    for (uint32_t at = 0; at < width * texel_bytes; at += TEXEL_BLOCK_ROW_BYTES) {
        uint8_t spare[2 * TEXEL_HALF_BLOCK_BYTES];
        const uint8_t *halves[2] = { find_texels(band, first + texel_step(&stepper), 64, spare) };
        __builtin_prefetch((const void *)((uintptr_t)halves[0] + below));
        __builtin_prefetch((const void *)((uintptr_t)halves[0] + below + TEXEL_HALF_BLOCK_BYTES));
        halves[1] = texel_bytes == 2 ? halves[0] + TEXEL_HALF_BLOCK_BYTES
                                     : find_texels(band, first + texel_step(&stepper), 64,
                                                   spare + TEXEL_HALF_BLOCK_BYTES);
        texel_untwiddle_block(band->rows[0] + at, sizeof band->rows[0], halves, 8 * texel_bytes);
    }
}

typedef void row_sink(void *user, uint32_t x, uint32_t y, const uint8_t *texels, uint32_t count);

/* False, with nothing done, for a level too small or odd to take in bands. */
static bool read_rows(const struct texel_image *image, uint32_t level, uint32_t width,
                      uint32_t height, row_sink *sink, void *user)
{
    const struct texel_layout *layout = &image->layout;
    uint32_t full_width = texel_level_width(layout, level),
             full_height = texel_level_height(layout, level);
    struct band band;
    begin_band(&band, image, level);
    if (width > full_width || height > full_height ||
        full_width * band.texel_bytes < TEXEL_BLOCK_ROW_BYTES ||
        (layout->linear ? layout->pitch % 2 : full_height < TEXEL_BLOCK_ROWS))
        return false;
    for (uint32_t y = 0; y < height; y += TEXEL_BLOCK_ROWS)
        for (uint32_t x = 0; x < width; x += BAND_TEXELS) {
            uint32_t count = width - x < BAND_TEXELS ? width - x : BAND_TEXELS;
            if (!layout->linear && band.texel_bytes == 2)
                untwiddle_band(&band, x, y, count, 2);
            else if (!layout->linear)
                untwiddle_band(&band, x, y, count, 1);
            for (uint32_t row = 0; row < TEXEL_BLOCK_ROWS && y + row < height; row++)
                sink(user, x, y + row,
                     layout->linear ? find_texels(&band, (y + row) * layout->pitch + x,
                                                  (count + 7) & ~7U, band.rows[0])
                                    : band.rows[row],
                     count);
        }
    return true;
}

struct decoding {
    const struct texel_image *image;
    uint32_t *argb;
    size_t pitch;
    uint32_t palette[256];
};

static void decode_row(void *user, uint32_t x, uint32_t y, const uint8_t *texels, uint32_t count)
{
    const struct decoding *decoding = user;
    enum texel_format format = decoding->image->layout.format;
    uint32_t *argb = decoding->argb + y * decoding->pitch + x;
    if (texel_format_bits(format) < 16) {
        for (uint32_t i = 0; i < count; i++)
            argb[i] = decoding->palette[texels[i]];
    } else if (format == TEXEL_YUV422) {
        texel_yuv_row_to_argb(texels, count, argb);
    } else if (format == TEXEL_BUMP) {
        for (uint32_t i = 0; i < count; i++)
            argb[i] = texel_argb(255, 0, texels[2 * i + 1], texels[2 * i]);
    } else {
        texel_unpack_row(format, texels, count, argb);
        for (uint32_t i = 0, mask = texel_stored_bits(format);
             decoding->image->zero_fill && i < count; i++)
            argb[i] &= mask;
    }
}

void texel_decode_level(const struct texel_image *image, uint32_t level, uint32_t width,
                        uint32_t height, uint32_t *argb, size_t pitch)
{
    struct decoding decoding = { .image = image, .argb = argb, .pitch = pitch };
    uint32_t bits = texel_format_bits(image->layout.format);
    for (uint32_t i = 0; bits < 16 && i < 1U << bits; i++)
        decoding.palette[i] = texel_decode_index(image, i);
    if (read_rows(image, level, width, height, decode_row, &decoding))
        return;
    for (uint32_t y = 0; y < height; y++)
        for (uint32_t x = 0; x < width; x++)
            argb[y * pitch + x] = texel_decode(image, texel_number(&image->layout, level, x, y));
}

struct copying {
    uint8_t *indices;
    size_t pitch;
};

static void copy_row(void *user, uint32_t x, uint32_t y, const uint8_t *texels, uint32_t count)
{
    const struct copying *copying = user;
    memcpy(copying->indices + y * copying->pitch + x, texels, count);
}

void texel_read_level_indices(const struct texel_image *image, uint32_t level, uint8_t *indices)
{
    uint32_t width = texel_level_width(&image->layout, level),
             height = texel_level_height(&image->layout, level);
    if (read_rows(image, level, width, height, copy_row, &(struct copying){ indices, width }))
        return;
    for (uint32_t y = 0; y < height; y++)
        for (uint32_t x = 0; x < width; x++)
            *indices++ = (uint8_t)texel_read(image, texel_number(&image->layout, level, x, y));
}
