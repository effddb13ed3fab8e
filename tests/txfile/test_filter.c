/* What happens to a picture before it becomes texels: size, mip levels and transparency. */
#include "fixtures.h"
#include "txfile/encode/filter.h"

#define GREEN_ONLY 0x00FF00U

static const struct txfile_shape exact_colors = { .format = TEXEL_PAL8 };

static struct picture encode_and_read(const struct indexed_picture *source,
                                      struct encode_options options, uint32_t level)
{
    options.container = TXFILE_DT;
    options.palette_format = TEXEL_PALETTE_ARGB8888;
    struct encoded encoded = encode_or_fail(source, &options);
    struct picture picture = read_back(&encoded, level);
    encoded_free(&encoded);
    return picture;
}

TEST(sizes_are_fitted_as_asked)
{
    static const struct {
        uint32_t width, height;
        enum encode_fit fit;
        bool linear, mipmapped;
        uint32_t fitted_width, fitted_height;
    } cases[] = {
        { 100, 40, ENCODE_FIT_NEAREST, false, false, 128, 32 },
        { 100, 40, ENCODE_FIT_UP, false, false, 128, 64 },
        { 100, 40, ENCODE_FIT_DOWN, false, false, 64, 32 },
        { 100, 40, ENCODE_FIT_PAD, false, false, 128, 64 },
        { 100, 40, ENCODE_FIT_NEAREST, true, false, 96, 40 },
        { 100, 40, ENCODE_FIT_PAD, true, false, 128, 40 },
        { 100, 40, ENCODE_FIT_PAD, false, true, 128, 128 },
        { 100, 40, ENCODE_FIT_DOWN, false, true, 32, 32 },
        { 1, 1, ENCODE_FIT_DOWN, false, false, 8, 8 },
        { 3, 1, ENCODE_FIT_PAD, true, false, 8, 1 },
        { 3000, 8, ENCODE_FIT_UP, false, false, 1024, 8 },
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct indexed_picture source = plain_source(cases[i].width, cases[i].height, 0xFF4488CC);
        struct encode_options options = {
            .shape = { TEXEL_ARGB4444, .linear = cases[i].linear, .mipmapped = cases[i].mipmapped },
            .fit = cases[i].fit,
        };
        struct picture actual = encode_and_read(&source, options, 0);
        assert_int_equal(actual.width, cases[i].fitted_width);
        assert_int_equal(actual.height, cases[i].fitted_height);
        for (uint32_t at = 0; at < actual.width * actual.height; at++)
            assert_int_equal(actual.argb[at], 0xFF4488CC);
        picture_free(&actual);
        picture_free_indexed(&source);
    }
}

TEST(padding_repeats_the_edges_of_the_flipped_picture)
{
    struct indexed_picture source = scene(5, 3);
    struct picture actual = encode_and_read(
        &source,
        (struct encode_options){ .shape = exact_colors, .fit = ENCODE_FIT_PAD, .flip = true }, 0);
    for (uint32_t y = 0; y < 8; y++)
        for (uint32_t x = 0; x < 8; x++)
            assert_int_equal(actual.argb[y * 8 + x],
                             source.picture.argb[(y < 3 ? 2 - y : 0) * 5 + (x < 5 ? x : 4)]);
    picture_free(&actual);
    picture_free_indexed(&source);
}

TEST(resizing_keeps_a_ramp_in_place)
{
    struct indexed_picture source = plain_source(48, 1, 0);
    for (uint32_t x = 0; x < 48; x++)
        source.picture.argb[x] = 0xFF000000 | (2 + 4 * x); /* 4 times the position of its centre */
    for (uint32_t width = 16; width <= 96; width += 80) {
        struct failure failure;
        struct picture resized = plain_source(width, 1, 0).picture;
        REQUIRE(filter_resample(&resized, &source.picture,
                                &(struct filter){ FILTER_CUBIC, false, NULL }, &failure));
        for (uint32_t x = 4; x < width - 4; x++)
            assert_int_equal(resized.argb[x], 0xFF000000 | (2 * x + 1) * 96 / width);
        picture_free(&resized);
    }
    picture_free_indexed(&source);
}

/* The chip takes texel i of level 1 to lie where texel 2i of level 0 does. */
TEST(shifted_levels_are_centred_on_even_texels)
{
    struct indexed_picture source = plain_source(16, 16, 0);
    for (uint32_t at = 0; at < 256; at++)
        source.picture.argb[at] = 0xFF000000 | 16 * (at % 16);
    struct encode_options options = { .shape = { TEXEL_PAL8, .mipmapped = true } };
    for (uint32_t trial = 0; trial < 3; trial++) {
        static const uint32_t expected[3][2] = { { 8, 104 }, { 4, 96 }, { 64, 96 } };
        struct failure failure;
        struct picture half = plain_source(8, 8, 0).picture;
        struct filter filter = { trial ? FILTER_SHIFTED_TENT : FILTER_BOX, trial == 2, NULL };
        REQUIRE(filter_resample(&half, &source.picture, &filter, &failure));
        assert_int_equal(half.argb[0] & 255, expected[trial][0]);
        assert_int_equal(half.argb[3] & 255, expected[trial][1]);
        picture_free(&half);
    }
    options.mip_shift = options.wrap = true;
    struct picture level = encode_and_read(&source, options, 1);
    assert_int_equal(level.argb[0] & 255, 64);
    picture_free(&level);
    picture_free_indexed(&source);
}

/* A green disc on transparent magenta. */
static struct indexed_picture cutout(uint32_t side)
{
    struct indexed_picture source = plain_source(side, side, 0x00FF00FF);
    for (uint32_t at = 0; at < side * side; at++) {
        int x = 2 * (int)(at % side) - (int)side, y = 2 * (int)(at / side) - (int)side;
        if (x * x + y * y < (int)(side * side * 3 / 4))
            source.picture.argb[at] = 0xFF000000 | GREEN_ONLY;
    }
    return source;
}

TEST(hidden_colour_reaches_no_texel_of_any_level)
{
    static const enum texel_format formats[] = { TEXEL_ARGB1555, TEXEL_ARGB4444, TEXEL_PAL4,
                                                 TEXEL_PAL8 };
    for (uint32_t trial = 0; trial < 32; trial++) {
        struct indexed_picture source = cutout(trial & 4 ? 27 : 32);
        struct encode_options options = {
            .shape = { formats[trial % 4], .vq = trial & 8, .mipmapped = true },
            .fit = ENCODE_FIT_UP,
            .dither = trial & 16 ? 1 : 0,
        };
        for (uint32_t level = 0; level <= 5; level++) {
            struct picture actual = encode_and_read(&source, options, level);
            for (uint32_t at = 0; at < actual.width * actual.height; at++) {
                assert_int_equal(actual.argb[at] & 0xFF00FF, 0);
                assert_in_range(channel(actual.argb[at], 1), 238, 255);
                if (level == 0 && source.picture.width == 32)
                    assert_int_equal(actual.argb[at] >> 24, source.picture.argb[at] >> 24);
            }
            picture_free(&actual);
        }
        picture_free_indexed(&source);
    }
}

TEST(a_hidden_texel_takes_the_colour_beside_it_unless_told_not_to)
{
    struct indexed_picture source = plain_source(8, 8, 0x00FF00FF);
    source.picture.argb[8] = 0xFFFF0000;
    source.picture.argb[5 * 8 + 4] = 0xFF0000FF;
    struct encode_options options = { .shape.format = TEXEL_ARGB1555, .wrap = true };
    struct picture filled = encode_and_read(&source, options, 0);
    assert_int_equal(filled.argb[1], 0x00FF0000);
    assert_int_equal(filled.argb[7], 0x00FF0000);
    assert_int_equal(filled.argb[6 * 8 + 5], 0x000000FF);
    options.keep_hidden = true;
    struct picture kept = encode_and_read(&source, options, 0);
    assert_memory_equal(kept.argb, source.picture.argb, 64 * sizeof *kept.argb);
    picture_free(&filled);
    picture_free(&kept);
    picture_free_indexed(&source);
}

TEST(normals_lean_away_from_higher_ground)
{
    struct indexed_picture source = plain_source(16, 16, 0);
    for (uint32_t at = 0; at < 256; at++)
        source.picture.argb[at] = 0xFF000000 | 0x111111 * (at < 128 ? at % 16 : 15 - at / 16);
    struct picture normals = encode_and_read(
        &source, (struct encode_options){ .shape.format = TEXEL_BUMP, .bump_height = 15 }, 0);
    /* Both slopes are 45 degrees, and 127 cos 45 is 90. */
    assert_int_equal(normals.argb[3 * 16 + 8] >> 8, texel_argb(0, 255, 128 - 90, 128));
    assert_int_equal(normals.argb[12 * 16 + 8] >> 8, texel_argb(0, 255, 128, 128 + 90));
    picture_free(&normals);
    picture_free_indexed(&source);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sizes_are_fitted_as_asked),
        cmocka_unit_test(padding_repeats_the_edges_of_the_flipped_picture),
        cmocka_unit_test(resizing_keeps_a_ramp_in_place),
        cmocka_unit_test(shifted_levels_are_centred_on_even_texels),
        cmocka_unit_test(hidden_colour_reaches_no_texel_of_any_level),
        cmocka_unit_test(a_hidden_texel_takes_the_colour_beside_it_unless_told_not_to),
        cmocka_unit_test(normals_lean_away_from_higher_ground),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
