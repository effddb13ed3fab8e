/* Raw uploads, which are judged by the file that they came from or by how their bytes look. */
#include "mistakes.h"

#include <math.h>
#include <stdio.h>
#include <unistd.h>
#include <zlib.h>

#define SIDE 64
#define BYTES (2 * SIDE * SIDE)
#define HEADER_BYTES 16 /* of texconv's .tex */
#define VQ_565 (PVR_TXRFMT_RGB565 | PVR_TXRFMT_VQ_ENABLE)

static alignas(32) uint16_t texels[2 * SIDE * SIDE];

static uint32_t twiddled(uint32_t x, uint32_t y)
{
    uint32_t index = 0;
    for (uint32_t bit = 0; bit < 10; bit++)
        index |= (y >> bit & 1) << 2 * bit | (x >> bit & 1) << (2 * bit + 1);
    return index;
}

/* A lit ball on a slope of colour. */
static uint16_t *paint(bool in_rows)
{
    memset(texels, 0, sizeof texels);
    for (uint32_t i = 0; i < SIDE * SIDE; i++) {
        uint32_t x = i % SIDE, y = i / SIDE;
        float distance = hypotf((float)x - 38, (float)y - 26), wave = sinf((float)(2 * x + y) / 9);
        uint32_t red = distance < 17 ? 31 - (uint32_t)distance : x / 4;
        uint32_t green = (uint32_t)(30 + 18 * wave) + y / 5, blue = distance < 17 ? 4 : 30 - y / 3;
        texels[in_rows ? i : twiddled(x, y)] = red << 11 | green << 5 | blue;
    }
    return texels;
}

static pvr_ptr_t uploaded(const void *bytes, size_t size)
{
    pvr_ptr_t block = pvr_mem_malloc(size);
    pvr_txr_load(bytes, block, size);
    return block;
}

#define SHOW(format, across, down, base)                        \
    (begin(OP), SEND(textured(OP, format, across, down, base)), \
     QUAD(.width = SIDE, .height = SIDE), pvr_scene_finish())

/* Writes `texels` as a .tex file, and reads it back as a program would. The header comes first. */
static uint8_t *through_file(uint32_t format, uint32_t size)
{
    static alignas(32) uint8_t bytes[32 + sizeof texels];
    uint8_t *start = bytes + 32 - HEADER_BYTES;
    char folder[] = "/tmp/pvrsim-test-XXXXXX", path[64];
    REQUIRE(mkdtemp(folder));
    snprintf(path, sizeof path, "%s/ball.tex", folder);
    const uint32_t header[4] = { 0x58455444, SIDE << 16 | SIDE, format, size };
    FILE *file = fopen(path, "wb");
    REQUIRE(file && fwrite(header, sizeof header, 1, file) && fwrite(texels, size, 1, file));
    REQUIRE(fclose(file) == 0 && (file = fopen(path, "rb")));
    REQUIRE(fread(start, HEADER_BYTES + size, 1, file));
    REQUIRE(fclose(file) == 0 && unlink(path) == 0 && rmdir(folder) == 0);
    return start;
}

static uint8_t *file_of(uint32_t format)
{
    paint(format & PVR_TXRFMT_NONTWIDDLED);
    return through_file(format, BYTES) + HEADER_BYTES;
}

MISTAKE(file_in_another_format, "texture-file-mismatch", ERROR,
        "\"ball.tex\", but that file is RGB565", ALSO_LATE)
{
    pvr_ptr_t block = uploaded(file_of(PVR_TXRFMT_RGB565), BYTES);
    BLAME(SHOW(wrong ? PVR_TXRFMT_ARGB1555 : PVR_TXRFMT_RGB565, SIDE, SIDE, block));
}

MISTAKE(file_packed_with_gzip, "texture-file-mismatch", ERROR, "\"ball.tex.gz\", but", 0)
{
    const uint32_t header[4] = { 0x58455444, SIDE << 16 | SIDE, PVR_TXRFMT_RGB565, BYTES };
    gzFile file = gzdopen(fs_open("/ram/ball.tex.gz", O_WRONLY), "wb");
    REQUIRE(gzwrite(file, header, sizeof header) && gzwrite(file, paint(false), BYTES));
    REQUIRE(gzclose(file) == Z_OK && (file = gzdopen(fs_open("/ram/ball.tex.gz", O_RDONLY), "rb")));
    REQUIRE(gzread(file, texels, HEADER_BYTES) && gzread(file, texels, BYTES) == BYTES);
    REQUIRE(gzclose(file) == Z_OK);
    pvr_ptr_t block = uploaded(texels, BYTES);
    BLAME(SHOW(wrong ? PVR_TXRFMT_ARGB1555 : PVR_TXRFMT_RGB565, SIDE, SIDE, block));
}

MISTAKE(file_in_rows_and_stored_by_hand, "texture-file-mismatch", ERROR, "is in rows", 0)
{
    const uint16_t *data = (const uint16_t *)file_of(LINEAR_565);
    volatile uint16_t *block = pvr_mem_malloc(BYTES);
    for (int i = 0; i < SIDE * SIDE; i++)
        block[i] = data[i];
    BLAME(SHOW(wrong ? PVR_TXRFMT_RGB565 : LINEAR_565, SIDE, SIDE, (void *)block));
}

MISTAKE(file_in_another_shape, "texture-file-mismatch", ERROR, "is 64x64", 0)
{
    pvr_ptr_t block = uploaded(file_of(LINEAR_565), BYTES);
    BLAME(SHOW(LINEAR_565, wrong ? 32 : SIDE, wrong ? 128 : SIDE, block));
}

MISTAKE(file_larger_than_its_header, "texture-file-mismatch", WARNING, "is 64x64", 0)
{
    pvr_ptr_t block = uploaded(file_of(PVR_TXRFMT_RGB565), BYTES);
    BLAME(SHOW(PVR_TXRFMT_RGB565, wrong ? 32 : SIDE, wrong ? 32 : SIDE, block));
}

MISTAKE(file_uploaded_with_its_header, "texture-file-mismatch", ERROR, "16 bytes of its header", 0)
{
    uint8_t *block = uploaded(file_of(PVR_TXRFMT_RGB565) - HEADER_BYTES, BYTES + 32);
    BLAME(SHOW(PVR_TXRFMT_RGB565, SIDE, SIDE, wrong ? block : block + HEADER_BYTES));
}

MISTAKE(file_skipped_too_far, "texture-file-mismatch", ERROR, "16 bytes earlier", 0)
{
    pvr_ptr_t block = uploaded(file_of(PVR_TXRFMT_RGB565) + (wrong ? 16 : 0), BYTES);
    BLAME(SHOW(PVR_TXRFMT_RGB565, SIDE, SIDE, block));
}

MISTAKE(file_without_its_vq_flag, "texture-file-mismatch", ERROR, "is VQ", 0)
{
    paint(false);
    pvr_ptr_t block = uploaded(through_file(VQ_565, 2048 + 1024) + HEADER_BYTES, 2048 + 1024);
    BLAME(SHOW(wrong ? PVR_TXRFMT_RGB565 : VQ_565, SIDE, SIDE, block));
}

MISTAKE(file_without_mipmaps, "texture-file-mismatch", ERROR, "has no mipmaps", 0)
{
    pvr_poly_cxt_t *context =
        textured(OP, PVR_TXRFMT_RGB565, SIDE, SIDE, uploaded(file_of(PVR_TXRFMT_RGB565), BYTES));
    context->txr.mipmap = wrong;
    BLAME(SCENE(OP, context));
}

MISTAKE(file_twiddled_twice, "texture-file-mismatch", ERROR, "is twiddled already", 0)
{
    const uint8_t *data = file_of(wrong ? PVR_TXRFMT_RGB565 : LINEAR_565);
    pvr_ptr_t block = pvr_mem_malloc(BYTES);
    BLAME(pvr_txr_load_ex(data, block, SIDE, SIDE, PVR_TXRLOAD_16BPP));
    SHOW(PVR_TXRFMT_RGB565, SIDE, SIDE, block);
}

MISTAKE(file_names_its_texture_in_a_pool, "alpha-ignored", WARNING, "texture \"ball.tex\"", 0)
{
    uint8_t *pool = pvr_mem_malloc(1 << 20);
    pvr_txr_load(file_of(PVR_TXRFMT_ARGB1555), pool + 4096, BYTES);
    pvr_list_t list = wrong ? OP : PT;
    BLAME(SCENE(list, textured(list, PVR_TXRFMT_ARGB1555, SIDE, SIDE, pool + 4096)));
}

/* The twin shows that a header for a whole atlas is no disagreement. */
MISTAKE(file_as_the_corner_of_an_atlas, "texture-file-mismatch", ERROR, "is RGB565", 0)
{
    pvr_ptr_t atlas = block_of(RED, 4 * BYTES);
    pvr_txr_load(file_of(PVR_TXRFMT_RGB565), atlas, BYTES);
    BLAME(SHOW(wrong ? PVR_TXRFMT_ARGB4444 : PVR_TXRFMT_RGB565, 2 * SIDE, 2 * SIDE, atlas));
}

MISTAKE(raw_rows_drawn_as_twiddled, "garbled-texture", WARNING, "in rows", ALSO_LATE)
{
    BLAME(SHOW(wrong ? PVR_TXRFMT_RGB565 : LINEAR_565, SIDE, SIDE, uploaded(paint(true), BYTES)));
}

MISTAKE(bytes_swapped_before_the_twiddler, "garbled-texture", WARNING, "bytes", 0)
{
    paint(true);
    for (int i = 0; wrong && i < SIDE * SIDE; i++)
        texels[i] = __builtin_bswap16(texels[i]);
    pvr_ptr_t block = pvr_mem_malloc(BYTES);
    pvr_txr_load_ex(texels, block, SIDE, SIDE, PVR_TXRLOAD_16BPP);
    BLAME(SHOW(PVR_TXRFMT_RGB565, SIDE, SIDE, block));
}

/* While it streams, most of its contents are passed over. */
MISTAKE(garbled_once_the_stream_rests, "garbled-texture", WARNING, "in rows", 0)
{
    pvr_ptr_t block = pvr_mem_malloc(BYTES);
    for (int frame = 0; frame < 55; frame++) {
        if (frame <= 44) {
            paint(wrong && frame == 44)[0] = frame;
            wait_for_render();
            pvr_txr_load(texels, block, BYTES);
        }
        BLAME(SHOW(PVR_TXRFMT_RGB565, SIDE, SIDE, block));
    }
}

MISTAKE(seam_from_zeroed_padding, "edge-bleed", NOTE, "zeroed padding", 0)
{
    for (int i = 0; i < SIDE * SIDE; i++)
        texels[i] = i % SIDE < (wrong ? 48 : 49) ? GREEN : 0;
    pvr_poly_cxt_t *context = textured(OP, LINEAR_565, SIDE, SIDE, uploaded(texels, BYTES));
    context->txr.filter = PVR_FILTER_BILINEAR;
    context->txr.uv_clamp = PVR_UVCLAMP_UV;
    begin(OP);
    BLAME(SEND(context));
    QUAD(.width = 200, .height = 128, .u1 = 0.75F);
    pvr_scene_finish();
}

MISTAKE(rows_of_a_larger_image, "garbled-texture", WARNING, "it is 64x64, but", 0)
{
    int side = wrong ? SIDE / 2 : SIDE;
    BLAME(SHOW(LINEAR_565, side, side, uploaded(paint(true), BYTES)));
}

MISTAKE(chain_drawn_without_its_flag, "garbled-texture", WARNING, "it has mip levels", 0)
{
    const size_t before = 6 + 2 * (SIDE * SIDE - 1) / 3;
    memmove((uint8_t *)texels + before, paint(false), BYTES);
    /* In twiddled order, every fourth texel of a level makes the next. */
    for (size_t i = before / 2; i-- > 3;)
        texels[i] = texels[4 * i - 8];
    pvr_poly_cxt_t *context =
        textured(OP, PVR_TXRFMT_RGB565, SIDE, SIDE, uploaded(texels, (before + BYTES + 31) & ~31U));
    context->txr.mipmap = !wrong;
    BLAME(SCENE(OP, context));
}
