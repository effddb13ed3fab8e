/* Ready-made PVR data, bare and in the files of real encoders. */
#include "csv.h"
#include "rig.h"
#include "support/file.h"
#include "support/picture.h"

#include <zlib.h>

#define LOAD(texture, ...) dctex_texture_load_pvr(texture, &(dctex_pvr_desc){ __VA_ARGS__ })

static dctex_texture *new_texture(void)
{
    return dctex_texture_create(ctx, DCTEX_TARGET_2D);
}

static void show(dctex_texture *texture)
{
    begin(NULL);
    OK(DRAW(.texture = texture));
    finish();
}

static struct image untwiddle(dctex_format format, const uint8_t *texels, uint32_t side)
{
    struct image image = noise_image(format, side, side, 0);
    for (uint32_t i = 0; i < side * side; i++)
        memcpy(image.bytes + 2 * i, texels + 2 * twiddled_index(i % side, i / side, side, side), 2);
    return image;
}

TEST(each_mip_level_can_be_read_back_and_the_largest_is_drawn)
{
    START(.deep = true);
    const uint32_t offsets[] = { 0x2B0, 0xB0, 0x30, 0x10, 0x8, 0x6 };
    const uint8_t *data = noise_image(DCTEX_FORMAT_R8, 0xAB0, 1, 1).bytes;
    dctex_texture *texture = new_texture();
    OK(LOAD(texture, .format = DCTEX_FORMAT_ARGB1555, .width = 32, .height = 32, .mipmapped = true,
            .data = data, .size = 0xAB0));
    assert_int_equal(dctex_texture_levels(texture), 6);
    assert_int_equal(dctex_texture_upload_format(texture), DCTEX_FORMAT_ARGB1555);
    assert_int_equal(dctex_texture_format(texture), DCTEX_FORMAT_NONE);
    assert_null(dctex_texture_pixels(texture, 0));
    for (uint32_t level = 0; level < 6; level++) {
        uint32_t side = 32 >> level;
        dctex_ticket *ticket =
            TICKET(.width = side, .height = side, .format = DCTEX_FORMAT_ARGB1555);
        OK(DOWNLOAD(ticket, texture, .level = level));
        assert_holds(ticket, untwiddle(DCTEX_FORMAT_ARGB1555, data + offsets[level], side), 0);
        FAILS(NOT_RESIDENT, DOWNLOAD(ticket, texture, .level = 6));
    }
    show(texture);
    assert_shows(0, 0, untwiddle(DCTEX_FORMAT_ARGB1555, data + offsets[0], 32), 0);
}

TEST(a_short_codebook_is_the_end_of_a_full_one)
{
    START(.deep = true, .heap_limit = 4096);
    uint8_t *data = noise_image(DCTEX_FORMAT_R8, 16 * 8 + 64, 1, 1).bytes;
    uint8_t expanded[16 * 16 * 2];
    for (uint32_t i = 0; i < 64; i++) {
        data[128 + i] |= 0xF0;
        memcpy(expanded + 8 * i, data + 8 * (data[128 + i] - 0xF0), 8);
    }
    struct image image = untwiddle(DCTEX_FORMAT_RGB565, expanded, 16);
    dctex_texture *texture = new_texture();
    OK(LOAD(texture, .format = DCTEX_FORMAT_RGB565, .width = 16, .height = 16, .vq = true,
            .codebook_entries = 16, .data = data, .size = 192));
    assert_int_equal(COUNTER(VRAM_BYTES), 192);
    assert_int_equal(dctex_texture_vram_format(texture), 0x48000000);
    dctex_ticket *ticket = TICKET(.width = 16, .height = 16);
    OK(DOWNLOAD(ticket, texture, 0));
    assert_holds(ticket, image, 0);

    upload(noise_image(DCTEX_FORMAT_RGB565, 32, 32, 2));
    upload(noise_image(DCTEX_FORMAT_RGB565, 32, 32, 3));
    assert_null(dctex_texture_vram_pointer(texture, 0));
    show(texture);
    assert_shows(0, 0, image, 0);
}

TEST(yuv_is_drawn_and_read_back_in_the_chips_arithmetic)
{
    START(.deep = true);
    const uint8_t pairs[][4] = {
        { 90, 80, 240, 80 }, { 54, 145, 34, 145 }, { 240, 41, 110, 41 }, { 128, 128, 255, 128 }
    };
    const uint32_t colors[] = { 0xEA110D, 0x0FEC10, 0x0F10E9, 0xFF2A80 };
    uint8_t data[8][16];
    for (uint32_t y = 0; y < 8; y++)
        memcpy(data[y], pairs, 16);
    dctex_texture *texture = new_texture();
    OK(LOAD(texture, .format = DCTEX_FORMAT_YUV422, .width = 8, .height = 8, .linear = true,
            .data = data, .size = sizeof data));
    show(texture);
    dctex_ticket *ticket = TICKET(.width = 8, .height = 8);
    OK(DOWNLOAD(ticket, texture, 0));
    dctex_box box;
    OK(dctex_ticket_map(ticket, 0, &box));
    for (uint32_t x = 0; x < 8; x++) {
        const uint8_t *rgba = (const uint8_t *)box.data + 4 * x;
        assert_int_equal(rgba[0] << 16 | rgba[1] << 8 | rgba[2], colors[x / 2]);
        assert_int_equal(pvrsim_test_pixel(x, 3), 0xFF000000 | colors[x / 2]);
    }
}

TEST(textures_of_different_strides_share_a_scene)
{
    START(.deep = true);
    struct image images[] = { noise_image(DCTEX_FORMAT_RGB565, 96, 20, 1),
                              noise_image(DCTEX_FORMAT_ARGB4444, 160, 33, 2),
                              noise_image(DCTEX_FORMAT_RGB565, 1024, 1024, 3) };
    begin(NULL);
    for (uint32_t i = 0; i < COUNT_OF(images); i++) {
        dctex_texture *texture = new_texture();
        OK(LOAD(texture, .format = images[i].format, .width = images[i].width,
                .height = images[i].height, .linear = true, .data = images[i].bytes,
                .size = image_size(images[i])));
        OK(DRAW(.texture = texture, .y = 40.0F * i, .source = { .y = i == 2 ? 1000 : 0 }));
    }
    finish();
    assert_shows(0, 0, images[0], 0);
    assert_shows(0, 40, images[1], 0);
    assert_shows(0, 80, image_crop(images[2], 0, 1000, 320, 24), 0);
}

TEST(bad_data_changes_nothing)
{
    START(0);
    struct image image = noise_image(DCTEX_FORMAT_RGB565, 16, 16, 1);
    dctex_texture *texture = upload(image);
    const void *data = image.bytes;
    FAILS(SIZE, LOAD(texture, DCTEX_FORMAT_RGB565, 16, 16, .data = data, .size = 511));
    FAILS(SIZE, LOAD(texture, DCTEX_FORMAT_RGB565, 12, 12, .data = data, .size = 512));
    FAILS(SIZE, LOAD(texture, DCTEX_FORMAT_RGB565, 4, 4, .data = data, .size = 512));
    FAILS(SIZE, LOAD(texture, DCTEX_FORMAT_RGB565, 2048, 8, .data = data, .size = 512));
    FAILS(FORMAT, LOAD(texture, DCTEX_FORMAT_RGBA8, 8, 8, .data = data, .size = 512));
    FAILS(ARGUMENT, LOAD(texture, DCTEX_FORMAT_RGB565, 8, 8, .size = 512));
    FAILS(FILE, dctex_texture_load_file(texture, "\x89PNG\r\n\x1A\n and so on", 18, 0));
    assert_non_null(strstr(dctex_error_detail(ctx), "PNG"));
    show(texture);
    assert_shows(0, 0, image, 0);

    OK(LOAD(texture, DCTEX_FORMAT_BUMP, 16, 16, .data = data, .size = 512));
    FAILS(FORMAT, patch(texture, image, 0, 0));
    FAILS(FORMAT, DOWNLOAD(TICKET(.width = 16, .height = 16), texture, 0));
    begin(NULL);
    FAILS(FORMAT, DRAW(.texture = texture));
    finish();
}

TEST(a_file_loads_plain_or_gzipped_with_the_palette_inside_it)
{
    START(.deep = true);
    /* A PVRT chunk of 8x8 4-bit indices, then a PVPL chunk of 16 RGB565 colours. */
    uint8_t file[48 + 48] = { 'P', 'V', 'R', 'T', 40, 0, 0, 0, 1, 5, 0, 0, 8, 0, 8, 0 };
    memcpy(file + 48, (uint8_t[]){ 'P', 'V', 'P', 'L', 40, 0, 0, 0, 1, 0, 0, 0, 0, 0, 16, 0 }, 16);
    memcpy(file + 16, noise_image(DCTEX_FORMAT_R8, 32, 1, 1).bytes, 32);
    memcpy(file + 64, noise_image(DCTEX_FORMAT_R8, 32, 1, 2).bytes, 32);
    struct image image = noise_image(DCTEX_FORMAT_RGB565, 8, 8, 0);
    for (uint32_t i = 0; i < 64; i++) {
        uint32_t at = twiddled_index(i % 8, i / 8, 8, 8);
        memcpy(image.bytes + 2 * i, file + 64 + 2 * (file[16 + at / 2] >> at % 2 * 4 & 15), 2);
    }
    uint8_t zipped[256];
    z_stream stream = {
        .next_in = file, .avail_in = sizeof file, .next_out = zipped, .avail_out = sizeof zipped
    };
    assert_int_equal(deflateInit2(&stream, 6, Z_DEFLATED, 16 + 15, 8, Z_DEFAULT_STRATEGY), Z_OK);
    assert_int_equal(deflate(&stream, Z_FINISH), Z_STREAM_END);
    deflateEnd(&stream);

    dctex_texture *plain = new_texture(), *unzipped = new_texture();
    FAILS(FILE, dctex_texture_load_file(plain, file, 40, 0));
    FAILS(FILE, dctex_texture_load_file(plain, file, sizeof file, 1));
    FAILS(FILE, dctex_texture_load_file(unzipped, zipped, stream.total_out - 12, 0));
    OK(dctex_texture_load_file(plain, file, sizeof file, 0));
    OK(dctex_texture_load_file(unzipped, zipped, stream.total_out, 0));
    show(plain);
    assert_shows(0, 0, image, 0);
    show(unzipped);
    assert_shows(0, 0, image, 0);
}

static const char *sample_path(const char *name)
{
    char relative[256];
    snprintf(relative, sizeof relative, "formats/samples/%s", name);
    return reference_data(relative);
}

static dctex_result load_sample(dctex_texture *texture, const char *name, uint32_t entry)
{
    uint8_t *bytes;
    size_t size;
    struct failure failure;
    REQUIRE(file_read(sample_path(name), 16 << 20, &bytes, &size, &failure));
    dctex_result result = dctex_texture_load_file(texture, bytes, size, entry);
    free(bytes);
    return result;
}

static const uint8_t *read_back(dctex_texture *texture, dctex_texture *palette, dctex_format format)
{
    dctex_ticket *ticket = TICKET(.width = dctex_texture_width(texture),
                                  .height = dctex_texture_height(texture), .format = format);
    OK(DOWNLOAD(ticket, texture, .palette = palette));
    dctex_box box;
    OK(dctex_ticket_map(ticket, 0, &box));
    return box.data;
}

/* The encoders' pictures come from this formula, which the chip's shifts only approach. */
static uint32_t yuv_by_formula(const uint8_t *texels, uint32_t i)
{
    int y = texels[2 * i + 1], u = texels[2 * (i & ~1U)] - 128, v = texels[2 * (i | 1)] - 128;
    const int channels[] = { y + 55 * u / 32, y - (11 * u + 22 * v) / 32, y + 11 * v / 8 };
    uint32_t color = 0xFF000000;
    for (uint32_t c = 0; c < 3; c++)
        color |= (uint32_t)(channels[c] < 0 ? 0 : channels[c] > 255 ? 255 : channels[c]) << 8 * c;
    return color;
}

/* What is read back must match the encoder's own picture, and the screen what is read back. */
static void compare_sample(const struct csv *csv, dctex_texture *texture, dctex_texture *palette)
{
    struct picture expected = { 0 };
    struct failure failure;
    REQUIRE(picture_load(&expected, sample_path(csv_text(csv, "expected_png")), &failure));
    const uint8_t *rgba = read_back(texture, palette, DCTEX_FORMAT_RGBA8);
    bool is_yuv = !strcmp(csv_text(csv, "pixel_format"), "YUV422");
    const uint8_t *yuv = is_yuv ? read_back(texture, NULL, DCTEX_FORMAT_YUV422) : NULL;
    begin(NULL);
    OK(DRAW(.texture = texture, .palette = palette));
    finish();

    const uint32_t *screen = pvrsim_test_screen()->argb;
    const int tolerances[] = { csv_decimal(csv, "tol_b"), csv_decimal(csv, "tol_g"),
                               csv_decimal(csv, "tol_r"), csv_decimal(csv, "tol_a") };
    uint32_t width = csv_decimal(csv, "width"), height = csv_decimal(csv, "height");
    for (uint32_t i = 0; i < width * height; i++, rgba += 4) {
        uint32_t x = i % width, y = i / width;
        uint32_t got = (uint32_t)rgba[3] << 24 | rgba[0] << 16 | rgba[1] << 8 | rgba[2];
        if (x < SCREEN_WIDTH && y < SCREEN_HEIGHT && screen[y * SCREEN_WIDTH + x] != on_screen(got))
            fail_msg("%s: texel (%u, %u) is not drawn as it is read", csv_text(csv, "file"), x, y);
        got = yuv ? yuv_by_formula(yuv, i) : got;
        uint32_t wanted = expected.argb[y * expected.width + x];
        for (uint32_t c = 0; c < 4; c++)
            if (abs((int)(got >> 8 * c & 255) - (int)(wanted >> 8 * c & 255)) > tolerances[c])
                fail_msg("%s: texel (%u, %u) is %08x, not %08x", csv_text(csv, "file"), x, y, got,
                         wanted);
    }
    picture_free(&expected);
}

TEST(the_encoders_files_load_and_show_their_pictures)
{
    START(.deep = true);
    dctex_texture *texture = new_texture(), *palette = new_texture();
    uint32_t compared = 0;

    /* Indices that come without colours are pictured as a ramp of greys. */
    dctex_texture *ramps[2];
    for (uint32_t i = 0; i < 2; i++) {
        struct image ramp = noise_image(DCTEX_FORMAT_RGB8, i ? 256 : 16, 1, 0);
        for (uint32_t k = 0; k < 3 * ramp.width; k++)
            ramp.bytes[k] = k / 3 * (i ? 1 : 17);
        ramps[i] = upload(ramp);
    }

    struct csv csv;
    csv_open(&csv, "formats/samples/manifest.csv");
    while (csv_next(&csv)) {
        const char *status = csv_text(&csv, "status"), *format = csv_text(&csv, "pixel_format");
        const char *palette_file = csv_text(&csv, "palette_file");
        if (!strcmp(csv_text(&csv, "container"), "raw") ||
            (strcmp(status, "ok") != 0 && strcmp(status, "quirk") != 0))
            continue;
        uint32_t entry = *csv_text(&csv, "entry") ? csv_decimal(&csv, "entry") : 0;
        dctex_result result = load_sample(texture, csv_text(&csv, "file"), entry);
        uint32_t width = csv_decimal(&csv, "width"), height = csv_decimal(&csv, "height");
        if (result == DCTEX_ERROR_SIZE &&
            (width < 8 || height < 8 || width > 1024 || height > 1024))
            continue;
        OK(result);
        if (*palette_file)
            OK(load_sample(palette, palette_file, 0));
        if (strcmp(format, "BUMP") != 0) { /* which has no colours of its own */
            compare_sample(&csv, texture, *palette_file ? palette : ramps[!strcmp(format, "PAL8")]);
            compared++;
        }
    }
    print_message("%u files compared\n", compared);
    assert_true(compared > 300);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CASE(each_mip_level_can_be_read_back_and_the_largest_is_drawn),
        CASE(a_short_codebook_is_the_end_of_a_full_one),
        CASE(yuv_is_drawn_and_read_back_in_the_chips_arithmetic),
        CASE(textures_of_different_strides_share_a_scene),
        CASE(bad_data_changes_nothing),
        CASE(a_file_loads_plain_or_gzipped_with_the_palette_inside_it),
        CASE(the_encoders_files_load_and_show_their_pictures),
    };
    return rig_run("files", tests, COUNT_OF(tests));
}
