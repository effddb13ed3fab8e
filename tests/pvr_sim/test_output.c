/* Write-out, the scaler, rendering to a texture, and the YUV converter. */
#include "rig.h"

#define DITHER 8U
#define UNTOUCHED 0x5A5A5A5AU

static void paint(struct rig *rig, float x, float y, float width, float height, uint32_t argb)
{
    rig_header(rig, POLYGON(OPAQUE), DEPTH(ALWAYS), REPLACE, 0);
    RIG_QUAD(rig, x, y, width, height, 1, .argb = argb);
}

static void finish(struct rig *rig)
{
    rig_render(rig);
    rig_begin(rig);
}

static struct rig *open_soiled(uint32_t across, uint32_t down)
{
    struct rig *rig = rig_open((struct rig_options){ across, down, .threads = 2 });
    for (uint32_t offset = 0; offset < 0x130000; offset += 4)
        RIG_POKE(rig, offset, UNTOUCHED);
    return rig;
}

TEST(each_pack_mode_lays_out_its_bits)
{
    static const uint32_t packed[7] = { 0xE1E7,   0xC3E7,     0x9C73,    0xE1E7,
                                        0xC77F3F, 0xA5C77F3F, 0x9FC77F3F };
    static const uint32_t widened[7] = { 0xFFC67B39, 0xFFC67D39, 0x99CC7733, 0xFFC67B39,
                                         0xFFC77F3F, 0xFFC77F3F, 0x9FC77F3F };
    struct rig *rig = open_soiled(1, 1);
    for (uint32_t mode = 0; mode < 7; mode++) {
        RIG_SET(rig, FB_W_CTRL, 0x9FA500 | mode);
        paint(rig, 0, 0, 32, 32, 0x9FC77F3F);
        finish(rig);
        assert_int_equal(rig_pixel(rig, 31, 31), packed[mode]);
        uint32_t argb[1024];
        pvrsim_surface surface = pvrsim_device_render_target(rig->device);
        assert_int_equal(pvrsim_device_read_surface(rig->device, &surface, argb), PVRSIM_OK);
        assert_int_equal(argb[1021], widened[mode]);
    }
    RIG_SET(rig, FB_W_CTRL, 0xA00000 | PVRSIM_PACK_ARGB1555);
    paint(rig, 0, 0, 32, 32, 0x9F000000);
    finish(rig);
    assert_int_equal(rig_pixel(rig, 0, 0), 0);
    rig_close(rig);
}

TEST(dither_raises_the_measured_share_of_pixels)
{
    static const uint32_t rows[][2] = { { 1, 2 },  { 3, 6 },  { 4, 8 },
                                        { 7, 14 }, { 8, 16 }, { 255, 31 * 16 } };
    struct rig *rig = open_soiled(1, 1);
    RIG_SET(rig, FB_W_CTRL, PVRSIM_PACK_RGB565 | DITHER);
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        paint(rig, 0, 0, 32, 32, rows[i][0]);
        finish(rig);
        uint32_t sum = 0;
        for (uint32_t pixel = 0; pixel < 16; pixel++)
            sum += rig_pixel(rig, pixel % 4, pixel / 4);
        assert_int_equal(sum, rows[i][1]);
    }
    RIG_SET(rig, FB_W_CTRL, PVRSIM_PACK_ARGB4444 | DITHER);
    paint(rig, 0, 0, 32, 32, 0x01000000);
    finish(rig);
    assert_true(rig_pixel(rig, 7, 4) == 0x1000 && rig_pixel(rig, 4, 7) == 0);
    rig_close(rig);
}

TEST(the_clip_includes_both_ends_and_moves_nothing)
{
    struct rig *rig = open_soiled(2, 2);
    RIG_SET(rig, FB_X_CLIP, 40 << 16 | 3);
    RIG_SET(rig, FB_Y_CLIP, 33 << 16 | 5);
    paint(rig, 0, 0, 64, 64, 1);
    finish(rig);
    for (uint32_t y = 0; y < 64; y++)
        for (uint32_t x = 0; x < 64; x++)
            assert_int_equal(rig_pixel(rig, x, y),
                             x >= 3 && x <= 40 && y >= 5 && y <= 33 ? 1 : UNTOUCHED);
    rig_close(rig);
}

TEST(the_strip_buffer_alternates_between_two_addresses)
{
    struct rig *rig = open_soiled(1, 1);
    RIG_SET(rig, FB_R_CTRL, 1 << 22 | 1 << 16);
    RIG_SET(rig, FB_W_SOF2, 64 * 128);
    paint(rig, 0, 0, 32, 16, 1);
    paint(rig, 0, 16, 32, 16, 2);
    finish(rig);
    assert_true(rig_pixel(rig, 0, 15) == 1 && rig_pixel(rig, 0, 16) == UNTOUCHED &&
                rig_pixel(rig, 0, 64) == 2);
    rig_close(rig);
}

static struct rig *open_scaled(uint32_t scaler_ctl)
{
    struct rig *rig = open_soiled(20, 15);
    RIG_SET(rig, SCALER_CTL, scaler_ctl);
    return rig;
}

TEST(a_tv_cable_blurs_lines_and_stores_479)
{
    struct rig *rig = open_scaled(0x401);
    paint(rig, 0, 10, 32, 1, 0xFF);
    paint(rig, 608, 479, 1, 1, 0xFF);
    finish(rig);
    const uint32_t blurred[5] = { 0, 63, 127, 63, 0 };
    for (uint32_t i = 0; i < 5; i++)
        assert_int_equal(rig_pixel(rig, 0, 8 + i) & 255, blurred[i]);
    assert_true(rig_pixel(rig, 0, 478) != UNTOUCHED && rig_pixel(rig, 0, 479) == UNTOUCHED);
    /* The last line repeats its first pixel: 191, at 7/16. */
    assert_true((rig_pixel(rig, 609, 478) & 255) == 83 && (rig_pixel(rig, 639, 478) & 255) == 83);
    assert_int_equal(rig_pixel(rig, 609, 477) & 255, 0);

    RIG_SET(rig, Y_COEFF, 0xFFFF);
    paint(rig, 0, 0, 32, 32, 0xFF);
    finish(rig);
    assert_int_equal(rig_pixel(rig, 0, 8) & 255, 0xFA);
    assert_string_equal(rig->faults, "");
    RIG_SET(rig, SCALER_CTL, 0x400);
    finish(rig);
    assert_string_equal(rig->faults, "scaler-changed ");
    rig_close(rig);
}

TEST(other_factors_halve_or_double_the_lines)
{
    struct rig *rig = open_scaled(0x801);
    finish(rig);
    assert_true(rig_pixel(rig, 0, 239) != UNTOUCHED && rig_pixel(rig, 0, 240) == UNTOUCHED);
    rig_close(rig);

    rig = open_scaled(0x200);
    paint(rig, 0, 1, 32, 1, 0xFF);
    finish(rig);
    const uint32_t doubled[5] = { 0, 127, 255, 127, 0 };
    for (uint32_t y = 0; y < 5; y++)
        assert_int_equal(rig_pixel(rig, 0, y) & 255, doubled[y]);
    rig_close(rig);
}

TEST(fsaa_averages_pairs_of_columns)
{
    struct rig *rig = open_scaled(0x10400);
    paint(rig, 33, 0, 3, 32, 0xFF);
    finish(rig);
    assert_true((rig_pixel(rig, 16, 0) & 255) == 127 && (rig_pixel(rig, 17, 0) & 255) == 255);
    assert_true(rig_pixel(rig, 319, 0) != UNTOUCHED && rig_pixel(rig, 320, 0) == UNTOUCHED);
    rig_close(rig);
}

static void draw_target(struct rig *rig, float u0)
{
    rig_header(rig, POLYGON(OPAQUE) | TEXTURED, DEPTH(GREATER), REPLACE | SIZE(7, 5),
               TEXTURE(RGB565) | LINEAR);
    RIG_QUAD(rig, 0, 0, 128, 32, 1, .u0 = u0, .u1 = u0 + 1, .v1 = 1);
    finish(rig);
}

TEST(a_render_target_is_a_linear_texture)
{
    struct rig *rig = open_soiled(4, 1);
    RIG_SET(rig, FB_W_CTRL, PVRSIM_PACK_RGB565);
    RIG_SET(rig, FB_W_LINESTRIDE, 256 / 8);
    for (uint32_t blue = 1; blue < 3; blue++) {
        RIG_SET(rig, FB_W_SOF1, PVRSIM_VIEW_64 | RIG_TEXTURE);
        paint(rig, 5, 7, 1, 2, 8 * blue);
        finish(rig);
        assert_int_equal(rig->vram[RIG_TEXTURE + 7 * 256 + 2 * 5], blue);
        RIG_SET(rig, FB_W_SOF1, 0);
        draw_target(rig, 0);
        assert_true(rig_pixel(rig, 5, 7) == blue && rig_pixel(rig, 6, 7) == 0);
    }
    assert_string_equal(rig->faults, "");

    /* On a console this is a race. The model reads what was there before the render. */
    RIG_SET(rig, FB_W_SOF1, PVRSIM_VIEW_64 | RIG_TEXTURE);
    draw_target(rig, -0.25F);
    assert_true(rig_pixel(rig, 37, 7) == 2 && rig_pixel(rig, 69, 7) == 0);
    assert_string_equal(rig->faults, "samples-own-target ");
    rig_close(rig);
}

TEST(a_frame_buffer_sampled_as_a_texture_has_every_other_word)
{
    struct rig *rig = rig_open((struct rig_options){ 1, 1, .threads = 1 });
    RIG_SET(rig, FB_W_CTRL, PVRSIM_PACK_RGB565);
    RIG_SET(rig, FB_W_SOF1, RIG_TEXTURE / 2);
    paint(rig, 2, 0, 2, 2, 0xFF);
    finish(rig);
    RIG_SET(rig, FB_W_SOF1, 0x100000);
    rig_header(rig, POLYGON(OPAQUE) | TEXTURED, DEPTH(GREATER), REPLACE, TEXTURE(RGB565) | LINEAR);
    RIG_QUAD(rig, 0, 0, 8, 8, 1, .u1 = 1, .v1 = 1);
    finish(rig);
    for (uint32_t x = 0; x < 8; x++)
        assert_int_equal(rig_pixel(rig, x, 0), x / 2 == 2 ? 31 : 0);
    rig_close(rig);
}

/* Where each byte of the pixel pair at x, y comes from in a macroblock. */
static void find_sources(bool input_422, uint32_t x, uint32_t y, uint32_t sources[4])
{
    uint32_t half = input_422 ? y / 8 * 256 : 0,
             chroma = half + (input_422 ? y % 8 : y / 2) * 8 + x / 2;
    uint32_t luma = half + 128 + (input_422 ? 0 : y / 8 * 128) + x / 8 * 64 + y % 8 * 8 + x % 8;
    memcpy(sources, (uint32_t[]){ chroma, luma, chroma + 64, luma + 1 }, 4 * sizeof *sources);
}

TEST(the_yuv_converter_rearranges_macroblocks)
{
    struct rig *rig = rig_open((struct rig_options){ 1, 1, .threads = 1 });
    uint8_t input[6 * 512];
    uint64_t seed = 1;
    random_fill(&seed, input, sizeof input);
    for (uint32_t mode = 0; mode < 4; mode++) {
        bool input_422 = mode % 2, separate = mode / 2;
        uint32_t size = input_422 ? 512 : 384;
        RIG_SET(rig, TA_YUV_TEX_CTRL,
                (uint32_t)input_422 << 24 | (uint32_t)separate << 16 | 1 << 8 | 2);
        RIG_SET(rig, TA_YUV_TEX_BASE, RIG_TEXTURE);
        assert_int_equal(pvrsim_device_write_yuv(rig->device, input, 6 * size - 32), PVRSIM_OK);
        assert_true(RIG_GET(rig, TA_YUV_TEX_CNT) == 5 &&
                    !pvrsim_device_take_interrupts(rig->device));
        assert_int_equal(pvrsim_device_write_yuv(rig->device, input + 6 * size - 32, 32),
                         PVRSIM_OK);
        assert_int_equal(pvrsim_device_take_interrupts(rig->device), 1 << 6);
        for (uint32_t i = 0; i < 6 * 512; i++) {
            uint32_t block = i / 512, y = i / 32 % 16, sources[4];
            find_sources(input_422, i % 32 / 4 * 2, y, sources);
            uint32_t place = separate ? i : (block / 3 * 16 + y) * 96 + block % 3 * 32 + i % 32;
            assert_int_equal(rig->vram[RIG_TEXTURE + place], input[block * size + sources[i % 4]]);
        }
    }
    rig_close(rig);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_pack_mode_lays_out_its_bits),
        cmocka_unit_test(dither_raises_the_measured_share_of_pixels),
        cmocka_unit_test(the_clip_includes_both_ends_and_moves_nothing),
        cmocka_unit_test(the_strip_buffer_alternates_between_two_addresses),
        cmocka_unit_test(a_tv_cable_blurs_lines_and_stores_479),
        cmocka_unit_test(other_factors_halve_or_double_the_lines),
        cmocka_unit_test(fsaa_averages_pairs_of_columns),
        cmocka_unit_test(a_render_target_is_a_linear_texture),
        cmocka_unit_test(a_frame_buffer_sampled_as_a_texture_has_every_other_word),
        cmocka_unit_test(the_yuv_converter_rearranges_macroblocks),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
