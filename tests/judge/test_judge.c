#include "harness.h"
#include "patterns.h"
#include "plant.h"

#include <stdio.h>
#include <string.h>

static struct plant planted;

static const struct picture *paint(pattern_color *color, uint32_t side, uint32_t variant)
{
    static uint32_t pixels[PLANT_MAX_SIDE * PLANT_MAX_SIDE];
    static struct picture picture;
    picture = (struct picture){ side, side, pixels };
    for (uint32_t i = 0; i < side * side; i++)
        pixels[i] = color(i % side, i / side, side, variant);
    return &picture;
}

static const char *cause_of(const struct judge_texture *texture)
{
    return judge_cause_name(judge_bytes(texture).cause);
}

/* What the verdict's reading shows is what the corrected twin shows. */
static void assert_mended(const struct judge_verdict *verdict, const struct picture *picture,
                          enum texel_format format)
{
    static struct plant twin;
    twin.quantized = planted.quantized;
    plant(&twin, picture, format, verdict->cause, false);
    struct judge_reading right = { .image = twin.texture.image };
    for (uint32_t level = 0; level < texel_level_count(&right.image.layout); level++)
        for (uint32_t y = 0; y < picture->height >> level; y++)
            for (uint32_t x = 0; x < right.image.layout.pitch >> level; x++)
                REQUIRE(judge_color(&verdict->reading, level, x, y) ==
                        texel_decode(&right.image, texel_number(&right.image.layout, level, x, y)));
}

static void assert_named(const struct picture *picture, enum texel_format format,
                         enum judge_cause cause)
{
    plant(&planted, picture, format, cause, true);
    struct judge_verdict verdict = judge_bytes(&planted.texture);
    if (verdict.cause != cause)
        fail_msg("%s, %ux%u %s: %s", judge_cause_name(cause), picture->width, picture->height,
                 texel_format_name(format), judge_cause_name(verdict.cause));
    assert_mended(&verdict, picture, format);
}

static void assert_each_named(const struct picture *picture, enum texel_format format)
{
    /* A stride is a multiple of 32, and half of 16 is too narrow to be judged. */
    for (enum judge_cause cause = 1; cause < JUDGE_TRANSPOSED; cause++)
        if (picture->width >= (cause == JUDGE_STRIDE ? 128 : cause == JUDGE_SIZE ? 32 : 16))
            assert_named(picture, format, cause);
}

TEST(each_mistake_is_named_and_undone)
{
    for (uint32_t side = 64; side <= 256; side *= 2)
        for (enum texel_format format = 0; format <= TEXEL_ARGB4444; format++)
            assert_each_named(paint(landscape, side, side / 64 - 1), format);
    assert_named(paint(landscape, 64, 0), TEXEL_RGB565, JUDGE_STRIDE);
}

TEST(a_small_or_sparse_sprite_of_few_colours_is_enough)
{
    for (enum texel_format format = 0; format <= TEXEL_ARGB4444; format++) {
        assert_each_named(paint(sprite, 16, 0), format);
        assert_each_named(paint(sprite, 32, 2), format);
        assert_each_named(paint(sprite, 128, 5), format);
    }
}

static uint32_t enlarged_sprite(uint32_t x, uint32_t y, uint32_t side, uint32_t variant)
{
    return sprite(x / 2, y / 2, side / 2, variant);
}

/* It has seams of its own at every second texel. */
TEST(enlarged_pixel_art_is_a_picture)
{
    static const enum judge_cause causes[] = { JUDGE_ROWS_AS_TWIDDLED, JUDGE_TWIDDLED_AS_ROWS,
                                               JUDGE_TWIDDLE_INVERTED, JUDGE_SIZE, JUDGE_OFFSET };
    for (size_t i = 0; i < COUNT_OF(causes); i++)
        assert_named(paint(enlarged_sprite, 64, 4), TEXEL_ARGB1555, causes[i]);
}

TEST(a_palette_that_was_made_for_the_picture_needs_no_ramp)
{
    const struct picture *picture = paint(landscape, 64, 1);
    planted.quantized = true;
    for (enum texel_format format = 0; format <= TEXEL_ARGB4444; format++) {
        assert_named(picture, format, JUDGE_NIBBLES_SWAPPED);
        assert_named(picture, format, JUDGE_PALETTE_FORMAT);
    }

    /* 32-bit colours, and no call of pvr_set_pal_format(). */
    plant(&planted, picture, TEXEL_RGB565, JUDGE_PALETTE_FORMAT, true);
    for (uint32_t i = 0; i < 256; i++)
        planted.palette[i] = texel_unpack(TEXEL_RGB565, planted.palette[i]);
    assert_int_equal(judge_bytes(&planted.texture).reading.image.palette_format,
                     TEXEL_PALETTE_ARGB8888);
    planted.quantized = false;
}

static bool raises_alarm(const struct judge_texture *texture, const struct pattern *pattern,
                         uint32_t variant)
{
    const struct texel_layout *layout = &texture->image.layout;
    struct judge_verdict verdict = judge_bytes(texture);
    if (verdict.cause)
        print_message("%s %u, %ux%u %s: %s\n", pattern->name, variant, texel_level_width(layout, 0),
                      texel_level_height(layout, 0), texel_format_name(layout->format),
                      judge_describe(texture, &verdict).text);
    return verdict.cause != JUDGE_NONE;
}

static uint32_t count_alarms(const struct pattern *pattern, uint32_t side, uint32_t variant)
{
    /* Their twins are twiddled, linear, 4-bit, 8-bit, mipmapped and strided. */
    static const enum judge_cause kinds[] = { JUDGE_OFFSET,          JUDGE_SIZE,
                                              JUDGE_NIBBLES_SWAPPED, JUDGE_PALETTE_FORMAT,
                                              JUDGE_MIP_ORDER,       JUDGE_STRIDE };
    const struct picture *picture = paint(pattern->color, side, variant);
    uint32_t alarms = 0;

    /* The largest takes most of the time, so its variants share out the formats. */
    enum texel_format first = side < 128 ? 0 : variant % 3,
                      last = side < 128 ? TEXEL_ARGB4444 : first;
    for (enum texel_format format = first; format <= last; format++)
        for (size_t i = 0; i < COUNT_OF(kinds) - (side < 64); i++) {
            plant(&planted, picture, format, kinds[i], false);
            alarms += raises_alarm(&planted.texture, pattern, variant);
        }
    return alarms;
}

TEST(correct_textures_raise_no_alarm)
{
    uint32_t alarms = 0;
    for (size_t i = 0; i < pattern_count; i++)
        for (uint32_t variant = 0; variant < PATTERN_VARIANTS; variant++)
            for (uint32_t side = 16; side <= 128; side *= 2)
                alarms += count_alarms(&patterns[i], side, variant);
    assert_int_equal(alarms, 0);
}

/* A few black strokes, and nothing else. */
static uint32_t lone_glyph(uint32_t x, uint32_t y, uint32_t side, uint32_t variant)
{
    uint32_t across = x - side / 8 - 7 * variant, down = y - side / 5 - 3 * variant;
    bool inked = across % 13 < 3 || (down + across / 3) % 11 < 3;
    return across < 40 && down < 40 && inked ? 0xFF000000 : 0;
}

TEST(a_sample_of_a_nearly_empty_picture_names_nothing_wrongly)
{
    for (uint32_t variant = 0; variant < 32; variant++) {
        plant(&planted, paint(lone_glyph, 512, variant), TEXEL_ARGB4444, JUDGE_STRIDE, true);
        enum judge_cause named = judge_bytes(&planted.texture).cause;
        assert_true(named == JUDGE_NONE || named == JUDGE_STRIDE);
    }
}

TEST(noise_that_is_laid_twice_has_no_shorter_rows)
{
    uint32_t alarms = 0;
    for (uint32_t variant = 0; variant < PATTERN_VARIANTS; variant++) {
        const struct picture *picture = paint(noise_laid_twice, 256, variant);
        plant(&planted, picture, TEXEL_RGB565, JUDGE_STRIDE, false);
        alarms += judge_bytes(&planted.texture).cause != JUDGE_NONE;
    }
    assert_int_equal(alarms, 0);
}

/* The smaller it is, the likelier that some other order is smoother by luck. */
TEST(small_noise_raises_no_alarm)
{
    uint64_t seed = 7;
    uint32_t pixels[16 * 16];
    for (uint32_t i = 0; i < 900; i++) {
        for (size_t k = 0; k < COUNT_OF(pixels); k++)
            pixels[k] =
                0xFF000000 | 0x010101 * (255 * random_below(&seed, 2 + i % 5) / (1 + i % 5));
        plant(&planted, &(struct picture){ 16, 16, pixels }, TEXEL_RGB565,
              i % 3 == 0   ? JUDGE_SIZE
              : i % 3 == 1 ? JUDGE_OFFSET
                           : JUDGE_NIBBLES_SWAPPED,
              false);
        assert_string_equal(cause_of(&planted.texture), "none");
    }
}

TEST(a_palette_of_32_bit_colours_has_no_other_format)
{
    static const uint32_t ramps[] = { 0x000100, 0x000001, 0x010101, 0x010100, 0x01010101 };
    plant(&planted, paint(landscape, 128, 1), TEXEL_RGB565, JUDGE_PALETTE_FORMAT, false);
    planted.texture.image.palette_format = TEXEL_PALETTE_ARGB8888;
    for (size_t ramp = 0; ramp < 2 * COUNT_OF(ramps); ramp++) {
        for (uint32_t i = 0; i < 256; i++)
            planted.palette[i] = (ramp % 2 ? 0xFF000000 : 0) | i * ramps[ramp / 2];
        assert_string_equal(cause_of(&planted.texture), "none");
    }
    for (uint32_t i = 0; i < 256; i++)
        planted.palette[i] = texel_pack(TEXEL_RGB565, texel_argb(255, i, i, i / 2));
    assert_string_equal(cause_of(&planted.texture), "palette-format");
}

TEST(values_that_count_up_are_a_table)
{
    static const uint32_t steps[] = { 1, 3, 7, 33, 257, 0x9E37 };
    for (uint32_t variant = 0; variant < 12 * COUNT_OF(steps); variant++) {
        plant(&planted, paint(landscape, 64, 0), variant % 3,
              variant / 3 % 2 ? JUDGE_SIZE : JUDGE_OFFSET, false);
        const struct texel_image *image = &planted.texture.image;
        for (uint32_t i = 0; i < 64 * 64; i++) {
            uint32_t number = variant / 6 % 2 ? texel_number(&image->layout, 0, i % 64, i / 64) : i;
            memcpy(planted.memory + image->base + 2 * number,
                   &(uint16_t){ i * steps[variant / 12] }, 2);
        }
        assert_string_equal(cause_of(&planted.texture), "none");
    }
}

static uint32_t shallow_gradient(uint32_t x, uint32_t y, uint32_t side, uint32_t variant)
{
    return texel_argb(255, 256 * x / side, 256 * y / side, variant);
}

/* Its bands are seams of its own, and its channels have nothing to do with each other. */
TEST(a_plain_gradient_is_a_picture)
{
    const struct picture *picture = paint(shallow_gradient, 128, 128);
    for (enum judge_cause cause = 1; cause < JUDGE_TRANSPOSED; cause++)
        if (cause != JUDGE_NIBBLES_SWAPPED) /* both texels of each byte are the same */
            assert_named(picture, TEXEL_RGB565, cause);
}

/* No order is smoother than another here, so only the levels can tell. */
TEST(mip_levels_of_noise_must_resemble_each_other)
{
    const struct picture *noise = paint(white_noise, 64, 0);
    for (enum judge_cause cause = JUDGE_MIP_OFFSET; cause <= JUDGE_MIP_ORDER; cause++) {
        plant(&planted, noise, TEXEL_RGB565, cause, true);
        assert_string_equal(cause_of(&planted.texture), judge_cause_name(cause));
    }
}

TEST(levels_that_are_tinted_on_purpose_raise_no_alarm)
{
    plant(&planted, paint(landscape, 64, 1), TEXEL_RGB565, JUDGE_MIP_ORDER, false);
    for (uint32_t level = 0; level < 6; level++)
        memset(planted.memory + planted.texture.image.base + 2 * texel_level_first(level),
               0x1F << level % 4, 2U << 2 * level);
    assert_string_equal(cause_of(&planted.texture), "none");
}

/* Some encoders centre each level where the chip's bilinear filter samples it. */
TEST(levels_that_are_filtered_off_centre_raise_no_alarm)
{
    uint32_t alarms = 0;
    for (uint32_t i = 0; i < pattern_count * PATTERN_VARIANTS; i++) {
        const struct pattern *pattern = &patterns[i / PATTERN_VARIANTS];
        const struct picture *picture = paint(pattern->color, 32, i % PATTERN_VARIANTS);
        plant(&planted, picture, TEXEL_RGB565, JUDGE_MIP_ORDER, false);
        const struct texel_image *image = &planted.texture.image;
        for (uint32_t k = 0; k < 16 * 16; k++) {
            uint32_t x = k % 16, y = k / 16, argb = 0;
            for (uint32_t tap = 0; tap < 4; tap++)
                argb +=
                    picture->argb[(2 * y + 31 + tap / 2) % 32 * 32 + (2 * x + 31 + tap % 2) % 32] >>
                        2 &
                    0x3F3F3F3F;
            memcpy(planted.memory + image->base + 2 * texel_number(&image->layout, 1, x, y),
                   &(uint16_t){ texel_pack(TEXEL_RGB565, argb) }, 2);
        }
        alarms += raises_alarm(&planted.texture, pattern, i % PATTERN_VARIANTS);
    }
    assert_int_equal(alarms, 0);
}

/* A shift gives it another codebook. At 32x32, every square of four texels can have its own code.
 */
TEST(compressed_textures_raise_no_alarm)
{
    uint32_t alarms = 0;
    for (uint32_t i = 0; i < pattern_count * PATTERN_VARIANTS; i++) {
        const struct pattern *pattern = &patterns[i / PATTERN_VARIANTS];
        uint8_t data[TEXEL_CODEBOOK_BYTES + 256] = { 0 };
        plant(&planted, paint(pattern->color, 32, i % PATTERN_VARIANTS), TEXEL_ARGB1555,
              JUDGE_OFFSET, false);
        struct judge_texture texture = planted.texture;
        for (uint32_t square = 0, codes = 0; square < 256; square++) {
            const uint8_t *texels = planted.memory + texture.image.base + 8 * square;
            uint32_t code = 0;
            while (code < codes && memcmp(data + 8 * code, texels, 8) != 0)
                code++;
            codes += code == codes;
            memcpy(data + 8 * code, texels, 8);
            data[TEXEL_CODEBOOK_BYTES + square] = code;
        }
        texture.image.layout.vq = true;
        texture.image.memory = data;
        texture.image.memory_size = sizeof data;
        texture.image.base = 0;
        alarms += raises_alarm(&texture, pattern, i % PATTERN_VARIANTS);
    }
    assert_int_equal(alarms, 0);
}

TEST(what_was_not_loaded_is_not_judged)
{
    plant(&planted, paint(landscape, 128, 0), TEXEL_RGB565, JUDGE_ROWS_AS_TWIDDLED, true);
    planted.texture.bytes = 128 * 128 * 2;
    assert_string_equal(cause_of(&planted.texture), "rows-as-twiddled");
    planted.texture.bytes = 4096;
    assert_string_equal(cause_of(&planted.texture), "none");
}

static void assert_words(enum judge_cause cause, const char *what, const char *fix)
{
    struct judge_verdict verdict = judge_bytes(&planted.texture);
    assert_string_equal(judge_cause_name(verdict.cause), judge_cause_name(cause));
    assert_non_null(strstr(judge_describe(&planted.texture, &verdict).text, what));
    assert_non_null(strstr(judge_fix(&planted.texture, &verdict).text, fix));
}

TEST(the_fix_is_in_the_terms_of_kos)
{
    static const struct {
        enum judge_cause cause;
        const char *what, *fix;
    } cases[] = {
        { JUDGE_ROWS_AS_TWIDDLED, "in rows", "Add PVR_TXRFMT_NONTWIDDLED" },
        { JUDGE_PIXEL_FORMAT, "are RGB565, but it is drawn as ARGB4444", "PVR_TXRFMT_RGB565" },
        { JUDGE_PALETTE_FORMAT, "entries are RGB565", "pvr_set_pal_format(PVR_PAL_RGB565)" },
        { JUDGE_STRIDE, "96 texels long", "pvr_txr_set_stride(96)." },
        { JUDGE_SIZE, "128x128, but it is drawn as 64x256", "width of 128 and a height of 128" },
        { JUDGE_OFFSET, "32 bytes after", "Skip those 32 bytes" },
        { JUDGE_MIP_OFFSET, "padding", "6 bytes" },
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        plant(&planted, paint(landscape, 128, 0), TEXEL_RGB565, cases[i].cause, true);
        assert_words(cases[i].cause, cases[i].what, cases[i].fix);
    }
}

TEST(other_forms_of_the_same_mistakes_are_named)
{
    const struct picture *picture = paint(landscape, 128, 1);
    struct texel_layout *layout = &planted.texture.image.layout;
    plant(&planted, picture, TEXEL_RGB565, JUDGE_MIP_ORDER, false);
    planted.texture.bytes = texel_storage_bytes(layout);
    layout->mipmapped = false;
    assert_words(JUDGE_MIP_OFFSET, "it has mip levels", "Set txr.mipmap");

    plant(&planted, picture, TEXEL_RGB565, JUDGE_OFFSET, false);
    layout->mipmapped = true;
    assert_words(JUDGE_MIP_OFFSET, "it has one level", "Clear txr.mipmap");

    plant(&planted, picture, TEXEL_RGB565, JUDGE_SIZE, false);
    *layout = (struct texel_layout){ TEXEL_RGB565, 8, 6, .linear = true, .pitch = 256 };
    assert_words(JUDGE_SIZE, "128x128, but it is drawn as 256x64", "width of 128");

    plant(&planted, picture, TEXEL_RGB565, JUDGE_STRIDE, true);
    planted.texture.strided = false;
    assert_words(JUDGE_STRIDE, "96 texels long", "add PVR_TXRFMT_X32_STRIDE");

    static uint32_t exchanged[128 * 128];
    for (uint32_t i = 0; i < 128 * 128; i++)
        exchanged[i] = picture->argb[i ^ 1];
    plant(&planted, &(struct picture){ 128, 128, exchanged }, TEXEL_RGB565, JUDGE_NIBBLES_SWAPPED,
          false);
    assert_words(JUDGE_NIBBLES_SWAPPED, "before it was twiddled", "low four bits");

    /* The twiddled bytes, taken for the rows of a picture and twiddled again. */
    plant(&planted, picture, TEXEL_RGB565, JUDGE_TWIDDLED_AS_ROWS, true);
    texel_decode_level(&planted.texture.image, 0, 128, 128, picture->argb, 128);
    plant(&planted, picture, TEXEL_RGB565, JUDGE_OFFSET, false);
    assert_words(JUDGE_TWIDDLED_AS_ROWS, "twiddled twice", "with pvr_txr_load()");
}

static const char *compared(const struct picture *picture)
{
    return judge_cause_name(judge_compare(&planted.texture, picture).cause);
}

TEST(the_artists_picture_names_every_cause)
{
    const struct picture *picture = paint(landscape, 64, 2);
    for (enum texel_format format = 0; format <= TEXEL_ARGB4444; format++)
        for (enum judge_cause cause = 1; cause <= JUDGE_CHANNELS_SWAPPED; cause++) {
            static uint32_t pixels[64 * 64];
            struct picture meant = { cause == JUDGE_STRIDE ? 32 : 64, 64, pixels };
            plant(&planted, picture, format, cause, false);
            texel_decode_level(&planted.texture.image, 0, meant.width, 64, pixels, meant.width);
            assert_string_equal(compared(&meant), "none");
            plant(&planted, picture, format, cause, true);
            assert_string_equal(compared(&meant), judge_cause_name(cause));
        }
}

/* The picture's green picks from a ramp, so the texture has its shapes but not its colours. */
TEST(a_comparison_sees_through_another_palette)
{
    const struct picture *picture = paint(landscape, 64, 0);
    static const enum judge_cause causes[] = { JUDGE_NIBBLES_SWAPPED, JUDGE_PALETTE_FORMAT };
    for (size_t i = 0; i < COUNT_OF(causes); i++) {
        plant(&planted, picture, TEXEL_RGB565, causes[i], true);
        assert_string_equal(compared(picture), judge_cause_name(causes[i]));
        plant(&planted, picture, TEXEL_RGB565, causes[i], false);
        assert_string_equal(compared(picture), "recolored");
    }
    assert_string_equal(compared(paint(white_noise, 64, 0)), "unrelated");
    assert_string_equal(compared(paint(sprite, 64, 5)), "unrelated");
}

TEST(a_comparison_allows_for_scale_and_finds_two_mistakes)
{
    plant(&planted, paint(landscape, 64, 0), TEXEL_ARGB4444, JUDGE_OFFSET, false);
    assert_string_equal(compared(paint(landscape, 64, 0)), "none");
    assert_string_equal(compared(paint(landscape, 200, 0)), "none");
    assert_string_equal(compared(paint(white_noise, 64, 0)), "unrelated");
    assert_string_equal(compared(paint(patterns[12].color, 64, 2)), "unrelated");

    const struct picture *picture = paint(landscape, 64, 0);
    plant(&planted, picture, TEXEL_RGB565, JUDGE_FLIPPED, true);
    for (uint32_t i = 0; i < 64 * 64; i++)
        picture->argb[i] = __builtin_bswap32(picture->argb[i] << 8 | 255);
    struct judge_comparison both = judge_compare(&planted.texture, picture);
    assert_int_equal(both.step_count, 2);
    assert_int_equal(both.steps[1].reading.undo, JUDGE_UNDO_FLIP_Y | JUDGE_UNDO_RED_BLUE_SWAP);
    assert_true(both.error > 20 && both.mended_error < 3);
}

/* The sanitizers watch this one: nothing may be read outside the memory, or divided by zero. */
TEST(any_header_over_any_bytes_gets_a_verdict)
{
    uint64_t seed = 19;
    const struct picture *picture = paint(landscape, 64, 0);
    plant(&planted, picture, TEXEL_RGB565, JUDGE_ROWS_AS_TWIDDLED, true);
    for (uint32_t i = 0; i < 300; i++) {
        struct judge_texture texture = planted.texture;
        struct texel_layout *layout = &texture.image.layout;
        uint32_t bits = random_next(&seed);
        *layout =
            (struct texel_layout){ bits & 7,      3 + (bits >> 3 & 7),    3 + (bits >> 6 & 7),
                                   bits >> 9 & 1, 32 * (bits >> 10 & 31), .vq = bits >> 15 & 1 };
        layout->mipmapped = !layout->linear && bits >> 16 & 1;
        layout->log2_height = layout->mipmapped ? layout->log2_width : layout->log2_height;
        texture.image.memory_size = 8192;
        texture.image.wraps = bits >> 17 & 1;
        texture.bytes = random_below(&seed, 1U << (bits >> 18) % 24);
        assert_in_range(judge_bytes(&texture).cause, JUDGE_NONE, JUDGE_MIP_ORDER);
        if (i % 10 == 0)
            assert_in_range(judge_compare(&texture, picture).cause, JUDGE_NONE, JUDGE_UNRELATED);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_mistake_is_named_and_undone),
        cmocka_unit_test(a_small_or_sparse_sprite_of_few_colours_is_enough),
        cmocka_unit_test(enlarged_pixel_art_is_a_picture),
        cmocka_unit_test(a_palette_that_was_made_for_the_picture_needs_no_ramp),
        cmocka_unit_test(correct_textures_raise_no_alarm),
        cmocka_unit_test(a_sample_of_a_nearly_empty_picture_names_nothing_wrongly),
        cmocka_unit_test(noise_that_is_laid_twice_has_no_shorter_rows),
        cmocka_unit_test(small_noise_raises_no_alarm),
        cmocka_unit_test(a_palette_of_32_bit_colours_has_no_other_format),
        cmocka_unit_test(values_that_count_up_are_a_table),
        cmocka_unit_test(a_plain_gradient_is_a_picture),
        cmocka_unit_test(mip_levels_of_noise_must_resemble_each_other),
        cmocka_unit_test(levels_that_are_tinted_on_purpose_raise_no_alarm),
        cmocka_unit_test(levels_that_are_filtered_off_centre_raise_no_alarm),
        cmocka_unit_test(compressed_textures_raise_no_alarm),
        cmocka_unit_test(what_was_not_loaded_is_not_judged),
        cmocka_unit_test(the_fix_is_in_the_terms_of_kos),
        cmocka_unit_test(other_forms_of_the_same_mistakes_are_named),
        cmocka_unit_test(the_artists_picture_names_every_cause),
        cmocka_unit_test(a_comparison_sees_through_another_palette),
        cmocka_unit_test(a_comparison_allows_for_scale_and_finds_two_mistakes),
        cmocka_unit_test(any_header_over_any_bytes_gets_a_verdict),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
