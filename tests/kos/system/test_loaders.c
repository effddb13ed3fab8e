#include "harness.h"
#include "jpeg_file.h"
#include "shell.h"

#include <jpeg/jpeg.h>
#include <kmg/kmg.h>
#include <kos.h>
#include <pcx/pcx.h>
#include <png.h>
#include <png/png.h>
#include <pvrsim/test.h>
#include <zlib/zlib.h>

int zlib_getlength(const char *path);

static void save(const char *path, const void *bytes, size_t size)
{
    FILE *file = fopen(path, "wb");
    REQUIRE(file && fwrite(bytes, 1, size, file) == size && fclose(file) == 0);
}

static uint16_t texel(const kos_img_t *image, uint32_t x, uint32_t y)
{
    return ((const uint16_t *)image->data)[y * image->w + x];
}

TEST(png_channels_are_truncated)
{
    static const uint8_t rgba[] = { 0x8F, 0x47, 0x1F, 0x7F, 0xFF, 0x00, 0x07, 0x80 };
    static const uint16_t expected[][3] = {
        [PNG_NO_ALPHA] = { KOS_IMG_FMT_RGB565, 0x8A23, 0xF800 },
        [PNG_MASK_ALPHA] = { KOS_IMG_FMT_ARGB1555, 0x4503, 0xFC00 },
        [PNG_FULL_ALPHA] = { KOS_IMG_FMT_ARGB4444, 0x7841, 0x8F00 },
    };
    png_image two = {
        .version = PNG_IMAGE_VERSION, .width = 2, .height = 1, .format = PNG_FORMAT_RGBA
    };
    assert_true(png_image_write_to_file(&two, "two.png", 0, rgba, 0, NULL));
    for (uint32_t alpha = 0; alpha < COUNT_OF(expected); alpha++) {
        kos_img_t image;
        assert_int_equal(png_to_img("two.png", alpha, &image), 0);
        assert_true(image.w == 2 && image.h == 1 && image.byte_count == 4);
        assert_int_equal(image.fmt, expected[alpha][0]);
        assert_memory_equal(image.data, &expected[alpha][1], 4);
        kos_img_free(&image, 0);
    }
}

TEST(a_png_texture_is_twiddled)
{
    uint8_t rgb[8][16][3] = { [0][1] = { 255, 0, 0 }, [1][0] = { 0, 255, 0 }, [0][8][2] = 255 };
    assert_int_equal(png_write_file("marks.png", &rgb[0][0][0], 16, 8), 0);
    pvrsim_test_reset();
    pvr_init_defaults();
    pvr_ptr_t texture;
    uint32_t width, height;
    assert_int_equal(png_load_texture("marks.png", &texture, PNG_NO_ALPHA, &width, &height), 0);
    assert_true(width == 16 && height == 8);

    uint16_t loaded[128], expected[128] = { [1] = 0x07E0, [2] = 0xF800, [64] = 0x001F };
    pvrsim_test_read_vram(texture, loaded, sizeof loaded);
    assert_memory_equal(loaded, expected, sizeof loaded);
    assert_int_equal(png_to_texture("marks.png", texture, PNG_FULL_ALPHA), 0);
    pvrsim_test_read_vram(texture, loaded, sizeof loaded);
    assert_true(loaded[0] == 0xF000 && loaded[2] == 0xFF00);
    assert_int_equal(pvrsim_test_count_findings(NULL), 0);
}

TEST(a_scaled_jpeg_lies_at_the_top_left)
{
    uint8_t grey[16][16 * 3];
    for (int y = 0; y < 16; y++)
        memset(grey[y], y < 8 ? 0x42 : 0xC2, sizeof grey[y]);
    save_jpeg("bands.jpg", 16, 16, JCS_RGB, &grey[0][0]);
    kos_img_t image;
    assert_int_equal(jpeg_to_img("bands.jpg", 2, &image), 0);
    assert_true(image.w == 16 && image.h == 16);
    assert_true(texel(&image, 7, 3) == 0x4208 && texel(&image, 7, 4) == 0xC618);
    assert_true(texel(&image, 8, 0) == 0 && texel(&image, 0, 8) == 0);
    kos_img_free(&image, 0);

    pvrsim_test_reset();
    pvr_init_defaults();
    pvr_ptr_t texture = pvr_mem_malloc(128);
    uint16_t loaded[64];
    assert_true(jpeg_to_texture("bands.jpg", texture, 8, 1) < 0);
    assert_int_equal(jpeg_to_texture("bands.jpg", texture, 8, 2), 0);
    pvrsim_test_read_vram(texture, loaded, sizeof loaded);
    assert_true(loaded[15] == 0x4208 && loaded[16] == 0xC618);
}

TEST(pcx_runs_are_unpacked)
{
    /* 4x2: 1 1 1 1, then 200 2 2 0. */
    static const uint8_t runs[] = { 0xC4, 1, 0xC1, 200, 2, 2, 0, 12 };
    uint8_t file[128 + sizeof runs + 768] = { 10, 5, 1, 8, [8] = 3, [10] = 1, [65] = 1, [66] = 4 };
    uint8_t *palette = file + 128 + sizeof runs;
    memcpy(file + 128, runs, sizeof runs);
    palette[3 * 1] = palette[3 * 2 + 1] = palette[3 * 200 + 2] = 255;
    save("rows.pcx", file, sizeof file);

    pvrsim_test_reset();
    kos_img_t image;
    assert_int_equal(pcx_to_img("rows.pcx", &image), 0);
    assert_true(image.w == 4 && image.h == 2 && image.fmt == KOS_IMG_FMT_RGB565);
    assert_memory_equal(
        image.data, ((uint16_t[]){ 0xF800, 0xF800, 0xF800, 0xF800, 0x1F, 0x7E0, 0x7E0, 0 }), 16);
    kos_img_free(&image, 0);
    assert_int_equal(pvrsim_test_count_findings(NULL), 0);

    /* As 3x2 with padding, KOS reads six texels, and a palette that begins two bytes early. */
    file[8] = 2;
    save("padded.pcx", file, sizeof file);
    assert_int_equal(pcx_to_img("padded.pcx", &image), 0);
    assert_true(texel(&image, 0, 1) == 0x001F && texel(&image, 0, 0) == 0x001F);
    kos_img_free(&image, 0);
    assert_int_equal(pvrsim_test_count_findings("console-differs"), 1);

    file[8] = 3;
    file[10] = 2;
    save("short.pcx", file, sizeof file);
    assert_true(pcx_to_img("short.pcx", &image) < 0);
}

TEST(a_grey_jpeg_is_garbled_and_reported)
{
    /* One block of one channel: tables of one code each, and a scan that leaves it mid grey. */
    uint8_t file[256], *next = file;
    next = mempcpy(next, "\xFF\xD8\xFF\xDB\0\x43\0", 7);
    next = (uint8_t *)memset(next, 1, 64) + 64;
    next = mempcpy(next, "\xFF\xC0\0\x0B\x08\0\x08\0\x08\x01\x01\x11\0", 13);
    next = mempcpy(next, (uint8_t[22]){ 0xFF, 0xC4, 0, 20, 0x00, 1 }, 22);
    next = mempcpy(next, (uint8_t[22]){ 0xFF, 0xC4, 0, 20, 0x10, 1 }, 22);
    next = mempcpy(next, "\xFF\xDA\0\x08\x01\x01\0\0\x3F\0\x3F\xFF\xD9", 13);
    save("grey.jpg", file, (size_t)(next - file));

    pvrsim_test_reset();
    kos_img_t image;
    assert_int_equal(jpeg_to_img("grey.jpg", 1, &image), 0);
    assert_true(texel(&image, 1, 7) == 0x8410 && texel(&image, 2, 7) != 0x8410);
    kos_img_free(&image, 0);
    assert_int_equal(pvrsim_test_count_findings("console-differs"), 1);
}

TEST(kmg_data_comes_as_stored)
{
    uint32_t file[16 + 9] = { 0x00474D4B, 1, 1, 0x304, 8, 16, 36, [16] = 0xAB, [24] = 0xCD };
    save("a.kmg", file, sizeof file);
    kos_img_t image;
    assert_int_equal(kmg_to_img("a.kmg", &image), 0);
    assert_true(image.w == 8 && image.h == 16 && image.byte_count == 64);
    assert_int_equal(image.fmt, 0x00C00004);
    assert_memory_equal(image.data, &file[16], 36);
    kos_img_free(&image, 0);

    save("cut.kmg", file, sizeof file - 1);
    assert_int_equal(kmg_to_img("cut.kmg", &image), -6);
    file[3] = KMG_DCFMT_8BPP_PAL;
    save("paletted.kmg", file, sizeof file);
    assert_true(kmg_to_img("paletted.kmg", &image) < 0);
}

TEST(missing_and_foreign_files_are_refused)
{
    save("empty", "", 0);
    save("words", "these are no texels", 19);
    for (const char *const *path = (const char *[]){ "absent", "empty", "words", NULL }; *path;
         path++) {
        kos_img_t image;
        assert_true(png_to_img(*path, PNG_NO_ALPHA, &image) < 0 && pcx_to_img(*path, &image) < 0);
        assert_true(jpeg_to_img(*path, 1, &image) < 0 && kmg_to_img(*path, &image) < 0);
    }
}

TEST(the_length_of_a_file_is_counted_unpacked)
{
    assert_shell(0,
                 "head -c 70000 /dev/zero >zeros && gzip -k zeros && head -c 60 zeros.gz >cut.gz");
    assert_int_equal(zlib_getlength("zeros.gz"), 70000);
    assert_int_equal(zlib_getlength("zeros"), 70000);
    assert_int_equal(zlib_getlength("cut.gz"), 0);
    assert_int_equal(zlib_getlength("absent"), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(png_channels_are_truncated),
        cmocka_unit_test(a_png_texture_is_twiddled),
        cmocka_unit_test(a_scaled_jpeg_lies_at_the_top_left),
        cmocka_unit_test(pcx_runs_are_unpacked),
        cmocka_unit_test(a_grey_jpeg_is_garbled_and_reported),
        cmocka_unit_test(kmg_data_comes_as_stored),
        cmocka_unit_test(missing_and_foreign_files_are_refused),
        cmocka_unit_test(the_length_of_a_file_is_counted_unpacked),
    };
    return cmocka_run_group_tests(tests, shell_enter_scratch, shell_leave_scratch);
}
