/* One kind of texture or palette file, which the build names in CONTAINER, parsed and decoded. */
#include "txfile/txfile.h"

#include "fuzz.h"

#define MAX_TEXTURES 4U
#define MAX_UNPACKED_BYTES (1U << 20)
#define MAX_SIDE 16U

#define MAGIC(a, b, c, d) ((a) | (b) << 8 | (c) << 16 | (uint32_t)(d) << 24)
#define PVRT(format, layout) MAGIC('P', 'V', 'R', 'T'), 8 + 128, (format) | (layout) << 8, 0x80008

static const enum txfile_container container = CONTAINER;

void fuzz_make_seeds(void)
{
    static const struct {
        enum txfile_container container;
        uint32_t words[64];
    } seeds[] = {
        { TXFILE_PVR, { PVRT(1, 1) } },
        { TXFILE_PVR, { MAGIC('G', 'B', 'I', 'X'), 8, 1, 0, PVRT(0, 9) } },
        { TXFILE_PVR, { 144, PVRT(2, 1) } },
        { TXFILE_PVM, { MAGIC('P', 'V', 'M', 'H'), 8, 0x10000, 0, PVRT(1, 1) } },
        { TXFILE_DT, { MAGIC('D', 'c', 'T', 'x'), 160, 0, 0x80008, 1U << 27 } },
        { TXFILE_DTEX, { MAGIC('D', 'T', 'E', 'X'), 0x80008, 1U << 27, 128 } },
        { TXFILE_KMG, { MAGIC('K', 'M', 'G', 0), 1, 1, 3, 8, 8, 128 } },
        { TXFILE_PVP, { MAGIC('P', 'V', 'P', 'L'), 40, 1, 16 << 16 } },
        { TXFILE_DPAL, { MAGIC('D', 'P', 'A', 'L'), 16 } },
        { TXFILE_RAW, { 0x08080001 } },
    };
    for (size_t i = 0; i < COUNT_OF(seeds); i++)
        if (seeds[i].container == container)
            fuzz_seed(seeds[i].words, sizeof seeds[i].words);
}

static void use_palette(const void *bytes, size_t size)
{
    struct txfile_palette palette;
    if (!txfile_parse_palette(&palette, bytes, size, NULL))
        return;
    EXPECT(palette.count <= 1024);
    for (uint32_t i = 0; i < palette.count; i++)
        txfile_palette_color(&palette, i);
    EXPECT(txfile_palette_color(&palette, palette.count) == 0);
}

static void use_texture(const struct txfile_texture *texture, const uint8_t *data, size_t size)
{
    EXPECT(texture->data >= data && texture->data + texture->data_size <= data + size);
    EXPECT(texture->width - 1 < TXFILE_MAX_SIDE && texture->height - 1 < TXFILE_MAX_SIDE);
    if (texture->palette_chunk)
        use_palette(texture->palette_chunk, texture->palette_chunk_size);
    if (texture->vram_bytes > MAX_UNPACKED_BYTES)
        return;

    uint8_t *unpacked = malloc(texture->vram_bytes);
    EXPECT(unpacked);
    txfile_unpack(texture, unpacked);
    txfile_check_indices(texture, unpacked, 16);
    if (texture->storage == TXFILE_STORED_RGBA8888)
        txfile_bitmap_color(texture, texture->width - 1, texture->height - 1);

    struct texel_image image = txfile_image(texture, unpacked);
    for (uint32_t level = 0; level < texel_level_count(&image.layout); level++) {
        uint32_t argb[MAX_SIDE * MAX_SIDE];
        uint32_t width = texel_level_width(&image.layout, level);
        uint32_t height = texel_level_height(&image.layout, level);
        texel_decode_level(&image, level, width < MAX_SIDE ? width : MAX_SIDE,
                           height < MAX_SIDE ? height : MAX_SIDE, argb, MAX_SIDE);
    }
    free(unpacked);
}

/* The first four bytes stand for what the user says about the data. */
static void use_raw(const uint8_t *data, size_t size)
{
    struct txfile_shape shape = { .format = data[0] % 8,
                                  .linear = data[0] & 8,
                                  .vq = data[0] & 16,
                                  .mipmapped = data[0] & 32,
                                  .codebook_entries = data[1],
                                  .width = data[2],
                                  .height = data[3] };
    struct txfile_texture texture;
    if (txfile_parse_raw(&texture, data + 4, size - 4, &shape, NULL))
        use_texture(&texture, data, size);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct txfile_reader reader;
    struct txfile_error error = { 0 };
    if (container == TXFILE_RAW && size >= 4)
        use_raw(data, size);
    if (!txfile_open(&reader, data, size, &error)) {
        EXPECT(error.problem && *error.message);
        return 0;
    }
    if (reader.container != container)
        return 0;
    use_palette(data, size);
    for (uint32_t i = 0; i < reader.count && i < MAX_TEXTURES; i++) {
        struct txfile_texture texture;
        if (txfile_next(&reader, &texture, &error))
            use_texture(&texture, data, size);
    }
    return 0;
}
