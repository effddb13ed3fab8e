/* Builds formats.c as a user would, and works out each pixel of its screenshots from scratch. */
#include "formats.h"
#include "harness.h"
#include "shell.h"
#include "support/picture.h"

/* As KOS numbers them. */
enum pixel_mode {
    SCREEN_555,
    SCREEN_565,
    SCREEN_888,
    SCREEN_0888
};

#define ARGB8888 3

/* The widths of B, G, R and A, from bit 0 up. */
static const int texel_fields[][4] = {
    { 5, 5, 5, 1 }, { 5, 6, 5, 0 }, { 4, 4, 4, 4 }, { 8, 8, 8, 8 }
};
static const int screen_fields[][3] = { { 5, 5, 5 }, { 5, 6, 5 }, { 8, 8, 8 }, { 8, 8, 8 } };

static uint32_t widen(uint32_t value, int bits)
{
    if (bits < 2)
        return !bits || value ? 255 : 0;
    return value << (8 - bits) | value >> (2 * bits - 8);
}

static uint32_t channel_of(uint32_t texel, int format, int channel)
{
    for (int i = 0; i < channel; i++)
        texel >>= texel_fields[format][i];
    return widen(texel % (1U << texel_fields[format][channel]), texel_fields[format][channel]);
}

static uint32_t expected_channel(int x, int y, int channel, int palette_format)
{
    uint32_t background = BACKGROUND >> 8 * channel & 255;
    int shape = y / CELL, format = x % BLENDED_LEFT / CELL;
    if (shape >= SHAPE_COUNT || x % CELL >= shapes[shape].width || y % CELL >= shapes[shape].height)
        return background;

    uint32_t texel = sheet_texel(format, x % CELL, y % CELL);
    if (format >= PAL4) {
        uint32_t first = format == PAL4 ? 16 * PAL4_BANK : 256 * PAL8_BANK;
        texel = sheet_palette_entry(palette_format, first + texel);
        format = palette_format;
    }
    uint32_t color = channel_of(texel, format, channel), alpha = channel_of(texel, format, 3);
    if (x < BLENDED_LEFT)
        return color;
    alpha += alpha == 255;
    return color * alpha / 256 + background * (256 - alpha) / 256;
}

static void check(enum pixel_mode mode, int palette_format, const char *filter, const char *target)
{
    assert_shell(0, "pvrsim run --headless --screenshot shot.png -- ./formats %d %d %s %s", mode,
                 palette_format, filter, target);
    struct picture shot;
    struct failure failure;
    REQUIRE(picture_load(&shot, "shot.png", &failure));
    REQUIRE(shot.width == 640 && shot.height == 480);
    for (int i = 0; i < 640 * 480; i++) {
        uint32_t expected = 0xFF000000;
        for (int channel = 0; channel < 3; channel++) {
            int bits = screen_fields[mode][channel];
            uint32_t value = expected_channel(i % 640, i / 640, channel, palette_format);
            expected |= widen(value >> (8 - bits), bits) << 8 * channel;
        }
        if (shot.argb[i] != expected)
            fail_msg("pixel %d,%d is %08x, not %08x, in mode %d with palette format %d", i % 640,
                     i / 640, shot.argb[i], expected, mode, palette_format);
    }
    picture_free(&shot);
}

static int build(void **state)
{
    shell_enter_scratch(state);
    assert_shell(0, "pvrsim cc -O1 \"$SOURCE/tests/kos/pvr/formats.c\" -o formats");
    return 0;
}

TEST(every_texture_and_palette_format)
{
    for (int palette_format = ARGB1555; palette_format <= ARGB8888; palette_format++)
        check(SCREEN_0888, palette_format, "point", "screen");
}

TEST(every_frame_buffer_format)
{
    for (enum pixel_mode mode = SCREEN_555; mode < SCREEN_0888; mode++)
        check(mode, ARGB8888, "point", "screen");
}

TEST(filtering_at_texel_centres_changes_nothing)
{
    check(SCREEN_0888, ARGB4444, "bilinear", "screen");
}

TEST(through_a_render_target)
{
    check(SCREEN_565, ARGB8888, "point", "texture");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_texture_and_palette_format),
        cmocka_unit_test(every_frame_buffer_format),
        cmocka_unit_test(filtering_at_texel_centres_changes_nothing),
        cmocka_unit_test(through_a_render_target),
    };
    return cmocka_run_group_tests(tests, build, shell_leave_scratch);
}
