/* Formats, layouts and containers, VQ and palettes. */
#include "fixtures.h"
#include "txfile/bump.h"

#include <math.h>
#include <zlib.h>

static const enum txfile_container containers[] = { TXFILE_DT, TXFILE_PVR, TXFILE_DTEX,
                                                    TXFILE_KMG };

static const struct txfile_shape layouts[] = {
    { .width = 32, .height = 32 },
    { .width = 64, .height = 16 },
    { .width = 16, .height = 64 },
    { .width = 32, .height = 32, .mipmapped = true },
    { .width = 32, .height = 32, .linear = true },
    { .width = 96, .height = 21, .linear = true },
};

/* A dome, seen from above. */
static struct indexed_picture normal_map(uint32_t width, uint32_t height)
{
    struct indexed_picture source = plain_source(width, height, 0);
    for (uint32_t at = 0; at < width * height; at++) {
        uint32_t row = at / width;
        double x = 1.2 * (at % width) / width - 0.6, y = 1.2 * row / height - 0.6;
        source.picture.argb[at] = texel_argb(255, lround(128 + 127 * x), lround(128 + 127 * y),
                                             lround(128 + 127 * sqrt(1 - x * x - y * y)));
    }
    return source;
}

static struct picture block_means(const struct picture *picture, uint32_t level)
{
    struct picture means =
        plain_source(picture->width >> level, picture->height >> level, 0).picture;
    for (uint32_t at = 0; at < means.width * means.height; at++) {
        for (uint32_t c = 0; c < 3; c++) {
            uint32_t sum = 0;
            for (uint32_t y = at / means.width << level; y >> level == at / means.width; y++)
                for (uint32_t x = at % means.width << level; x >> level == at % means.width; x++)
                    sum += channel(picture->argb[y * picture->width + x], c);
            means.argb[at] |= (sum + (1U << 2 * level) / 2) >> 2 * level << 8 * c;
        }
    }
    return means;
}

/* What the formats' descriptions rule out. */
static bool is_possible(enum txfile_container container, const struct txfile_shape *shape)
{
    bool paletted = texel_is_paletted(shape->format);
    if (paletted && shape->linear)
        return false;
    if (!shape->vq || container == TXFILE_DT)
        return true;
    if (container == TXFILE_PVR)
        return !paletted && !shape->linear && shape->width == shape->height;
    bool full = shape->codebook_entries == 0 || shape->width > 64; /* where small means 256 */
    return full && !(container == TXFILE_KMG && shape->linear);
}

/* A scene with texels out of place is thousands away. */
static double allowed_error(const struct txfile_shape *shape, uint32_t level)
{
    bool coarse = shape->format == TEXEL_PAL4 || shape->codebook_entries;
    bool shared = shape->vq || shape->format == TEXEL_YUV422;
    /* Small levels have steep gradients, and the mean of many normals is too short to be one. */
    if (level >= 2 && (coarse || shared || shape->format == TEXEL_BUMP))
        return 1200;
    return coarse ? 400 : shared || level ? 100 : 40;
}

static void check_round_trip(const struct indexed_picture *source,
                             const struct encode_options *options)
{
    const struct txfile_shape *shape = &options->shape;
    struct failure failure;
    struct encoded encoded;
    bool done = encode_texture(&encoded, source, options, &failure);
    assert_int_equal(done, is_possible(options->container, shape));
    if (!done)
        return;
    const struct texel_layout *layout = &encoded.texture.layout;
    assert_int_equal(encoded.texture.container, options->container);
    assert_true(layout->format == shape->format && layout->vq == shape->vq &&
                layout->linear == shape->linear && layout->mipmapped == shape->mipmapped);
    for (uint32_t level = 0; level < texel_level_count(layout); level++) {
        struct picture expected = block_means(&source->picture, level);
        struct picture actual = read_back(&encoded, level);
        assert_int_equal(actual.width, expected.width);
        double error = mean_squared_error(&expected, &actual);
        if (error > allowed_error(shape, level))
            fail_msg("%s %s %ux%u, %u entries, level %u: %g",
                     txfile_container_name(options->container), texel_format_name(shape->format),
                     shape->width, shape->height, encoded.texture.codebook_entries, level, error);
        if (level == 0)
            assert_float_equal(encoded.psnr, 10 * log10(255 * 255 / error), 1e-3);
        picture_free(&expected);
        picture_free(&actual);
    }
    encoded_free(&encoded);
}

TEST(every_combination_reads_back_or_is_refused)
{
    for (size_t l = 0; l < COUNT_OF(layouts); l++) {
        for (enum texel_format format = 0; format < TEXEL_RESERVED; format++) {
            struct indexed_picture source =
                (format == TEXEL_BUMP ? normal_map : scene)(layouts[l].width, layouts[l].height);
            for (size_t i = 0; i < 3 * COUNT_OF(containers); i++) {
                struct encode_options options = { .container = containers[i / 3],
                                                  .shape = layouts[l],
                                                  .palette_format = TEXEL_PALETTE_ARGB8888 };
                options.shape.format = format;
                options.shape.vq = i % 3 > 0;
                options.shape.codebook_entries = i % 3 == 2 ? ENCODE_SMALL_CODEBOOK : 0;
                check_round_trip(&source, &options);
            }
            picture_free_indexed(&source);
        }
    }
}

TEST(each_channel_gets_the_nearest_value_that_the_chip_can_show)
{
    struct indexed_picture source = plain_source(16, 16, 0);
    for (uint32_t value = 0; value < 256; value++)
        source.picture.argb[value] = value * 0x01010101U;
    for (enum texel_format format = 0; format <= TEXEL_ARGB4444; format++) {
        struct encoded encoded = encode_or_fail(
            &source, &(struct encode_options){ .shape.format = format, .keep_hidden = true });
        struct picture actual = read_back(&encoded, 0);
        bool shown[4][256] = { { false } };
        for (uint32_t texel = 0; texel <= UINT16_MAX; texel++)
            for (uint32_t c = 0; c < 4; c++)
                shown[c][channel(texel_unpack(format, (uint16_t)texel), c)] = true;
        for (int value = 0; value < 256; value++)
            for (uint32_t c = 0; c < 4; c++)
                for (int other = 0; other < 256; other++)
                    assert_false(shown[c][other] &&
                                 abs(other - value) < abs(channel(actual.argb[value], c) - value));
        picture_free(&actual);
        encoded_free(&encoded);
    }
    picture_free_indexed(&source);
}

TEST(bump_texels_are_the_nearest_directions)
{
    struct bump_angles angles;
    bump_angles_init(&angles);
    for (uint32_t texel = 0; texel < 250 << 8; texel += 37) {
        double elevation = (texel >> 8) * M_PI_2 / 255, rotation = (texel & 255) * M_PI / 128;
        assert_int_equal(bump_from_vector(&angles, lround(60000 * cos(elevation) * cos(rotation)),
                                          lround(60000 * cos(elevation) * sin(rotation)),
                                          lround(60000 * sin(elevation))),
                         texel);
    }
}

static void expect_lossless(const struct indexed_picture *source, struct encode_options options)
{
    options.palette_format = TEXEL_PALETTE_ARGB8888;
    struct encoded encoded = encode_or_fail(source, &options);
    struct picture actual = read_back(&encoded, 0);
    for (uint32_t at = 0; at < actual.width * actual.height; at++) {
        uint32_t wanted = source->picture.argb[at];
        assert_int_equal(actual.argb[at] >> (wanted >> 24 ? 0 : 24), wanted >> 24 ? wanted : 0);
    }
    assert_true(isinf(encoded.psnr));
    picture_free(&actual);
    encoded_free(&encoded);
}

TEST(what_fits_the_palette_is_kept_exactly)
{
    uint64_t seed = 5;
    for (uint32_t trial = 0; trial < 8; trial++) {
        enum texel_format format = trial & 1 ? TEXEL_PAL8 : TEXEL_PAL4;
        uint32_t count = 1U << texel_format_bits(format);
        uint32_t colors[256];
        /* With transparency, one entry is for that, and some colours are faint. */
        for (uint32_t i = 0; i < count; i++)
            colors[i] = (random_next(&seed) & 0xFFFFFF) | (trial & 2 ? i : 255) << 24;
        struct indexed_picture source = plain_source(64, 64, colors[1]);
        for (uint32_t i = 0; i < count; i++)
            source.picture.argb[15 * i] = colors[i];
        expect_lossless(&source,
                        (struct encode_options){ .shape = { format, .mipmapped = trial & 4 } });
        picture_free_indexed(&source);
    }
}

TEST(what_fits_the_codebook_is_kept_exactly)
{
    uint64_t seed = 6;
    struct indexed_picture source = plain_source(64, 64, 0);
    for (uint32_t y = 0; y < 64; y++)
        for (uint32_t x = 0; x < 64; x++)
            source.picture.argb[y * 64 + x] =
                x < 32 && y < 32 ? texel_unpack(TEXEL_RGB565, (uint16_t)random_next(&seed))
                                 : source.picture.argb[y % 32 * 64 + x % 32];
    expect_lossless(&source, (struct encode_options){ .shape = { TEXEL_RGB565, .vq = true } });
    picture_free_indexed(&source);
}

/* On an even spread of two channels, the best palette is within 0.17 dB of a square grid. */
TEST(clustering_comes_close_to_the_known_best)
{
    struct indexed_picture source = plain_source(256, 256, 0);
    for (uint32_t at = 0; at < 256 * 256; at++)
        source.picture.argb[at] = texel_argb(255, at % 256, at / 256, 0);
    for (enum texel_format format = TEXEL_PAL4; format <= TEXEL_PAL8; format++) {
        struct encoded encoded = encode_or_fail(
            &source, &(struct encode_options){ .shape.format = format,
                                               .palette_format = TEXEL_PALETTE_ARGB8888 });
        double cell = format == TEXEL_PAL4 ? 64 : 16;
        double square_grid = 10 * log10(255 * 255 / (2 * cell * cell / 12 / 3));
        assert_float_equal(encoded.psnr, square_grid, 0.25);
        encoded_free(&encoded);
    }
    picture_free_indexed(&source);
}

TEST(palettes_obey_their_limit_and_format)
{
    struct indexed_picture source = scene(32, 32);
    for (enum texel_palette_format format = 0; format < TEXEL_PALETTE_ARGB8888; format++) {
        struct encode_options options = { .container = TXFILE_PVR,
                                          .shape.format = TEXEL_PAL8,
                                          .palette_format = format,
                                          .colors = 40 };
        struct encoded sega = encode_or_fail(&source, &options);
        options.container = TXFILE_DT;
        struct encoded other = encode_or_fail(&source, &options);
        struct txfile_palette narrow, wide;
        REQUIRE(txfile_parse_palette(&narrow, sega.palette.bytes, sega.palette.size, NULL));
        REQUIRE(txfile_parse_palette(&wide, other.palette.bytes, other.palette.size, NULL));
        assert_int_equal(narrow.format, format);
        assert_int_equal(wide.count, 40);
        for (uint32_t i = 0; i < wide.count; i++)
            assert_int_equal(txfile_palette_color(&narrow, i), txfile_palette_color(&wide, i));
        encoded_free(&sega);
        encoded_free(&other);
    }
    picture_free_indexed(&source);
}

TEST(indices_survive_even_where_their_colours_are_the_same)
{
    struct indexed_picture source = plain_source(16, 16, 0xFF336699);
    source.indices = malloc(256);
    REQUIRE(source.indices);
    source.color_count = 16;
    for (uint32_t at = 0; at < 256; at++) {
        source.indices[at] = (uint8_t)((at * 7 + at / 16) % 16);
        source.colors[at % 16] = 0xFF336699;
    }
    for (uint32_t trial = 0; trial < 8; trial++) {
        struct txfile_shape shape = { trial & 1 ? TEXEL_PAL8 : TEXEL_PAL4, .vq = trial & 2,
                                      .mipmapped = trial & 4 };
        struct encoded encoded = encode_or_fail(
            &source,
            &(struct encode_options){ .container = TXFILE_DT, .shape = shape, .dither = 1 });
        struct texel_image image = txfile_image(&encoded.texture, encoded.texture.data);
        for (uint32_t at = 0; at < 256; at++)
            assert_int_equal(texel_read(&image, texel_number(&image.layout, 0, at % 16, at / 16)),
                             source.indices[at]);
        assert_true(encoded.kept_indices);
        encoded_free(&encoded);
    }
    picture_free_indexed(&source);
}

TEST(dithering_keeps_the_mean_between_two_levels)
{
    struct indexed_picture source = plain_source(32, 32, 0xFF262626); /* 34 < 38 < 51 */
    for (uint32_t trial = 0; trial < 4; trial++) {
        struct encoded encoded = encode_or_fail(
            &source, &(struct encode_options){ .shape = { TEXEL_ARGB4444, .vq = trial & 2 },
                                               .dither = (float)(trial & 1) });
        struct picture actual = read_back(&encoded, 0);
        struct picture mean = block_means(&actual, 5);
        assert_int_equal(mean.argb[0], trial & 1 ? 0x262626 : 0x222222);
        picture_free(&mean);
        picture_free(&actual);
        encoded_free(&encoded);
    }
    picture_free_indexed(&source);
}

/*
 * The number is not a measure of quality. It shows that every compiler and processor that runs the
 * tests writes the same bytes, and has to be renewed when the encoder is changed on purpose.
 */
TEST(the_output_is_the_same_on_every_machine)
{
    struct indexed_picture source = scene(100, 70);
    for (uint32_t at = 0; at < 100 * 30; at++)
        source.picture.argb[at] &= (at % 100 < 20 ? 0 : at % 256) << 24 | 0xFFFFFF;
    uLong checksum = 0;
    for (uint32_t trial = 0; trial < 2 * TEXEL_RESERVED; trial++) {
        struct encode_options options = {
            .container = TXFILE_DT,
            .shape = { trial / 2, .vq = trial % 2, .mipmapped = true },
            .fit = ENCODE_FIT_DOWN,
            .mip_shift = trial % 3 == 0,
            .dither = 0.7F,
            .bump_height = trial / 2 == TEXEL_BUMP ? 9 : 0,
            .palette_format = TEXEL_PALETTE_ARGB8888,
        };
        struct encoded encoded = encode_or_fail(&source, &options);
        checksum = crc32(checksum, encoded.file.bytes, (uInt)encoded.file.size);
        if (encoded.palette.bytes)
            checksum = crc32(checksum, encoded.palette.bytes, (uInt)encoded.palette.size);
        encoded_free(&encoded);
    }
    assert_int_equal(checksum, 0x427283F8);
    picture_free_indexed(&source);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_combination_reads_back_or_is_refused),
        cmocka_unit_test(each_channel_gets_the_nearest_value_that_the_chip_can_show),
        cmocka_unit_test(bump_texels_are_the_nearest_directions),
        cmocka_unit_test(what_fits_the_palette_is_kept_exactly),
        cmocka_unit_test(what_fits_the_codebook_is_kept_exactly),
        cmocka_unit_test(clustering_comes_close_to_the_known_best),
        cmocka_unit_test(palettes_obey_their_limit_and_format),
        cmocka_unit_test(indices_survive_even_where_their_colours_are_the_same),
        cmocka_unit_test(dithering_keeps_the_mean_between_two_levels),
        cmocka_unit_test(the_output_is_the_same_on_every_machine),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
