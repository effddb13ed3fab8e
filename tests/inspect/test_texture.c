/* Texels, planes and guesses, over plain memory. The numbers follow from the twiddled order. */
#include "recording.h"

#include "inspect/padding.h"
#include "inspect/plane.h"
#include "inspect/verdict.h"
#include "texel/twiddle.h"

#include <math.h>

static uint8_t memory[1U << 20];
static uint32_t palette[INSPECT_PALETTE_ENTRIES];
static struct failure failure;

static struct inspect_texture read_as(uint32_t base, struct texel_layout layout,
                                      uint32_t palette_first)
{
    struct inspect_texture blank = {
        .image = { .memory = memory,
                   .memory_size = sizeof memory,
                   .wraps = true,
                   .palette_format = TEXEL_PALETTE_ARGB8888 },
        .palette = palette,
        .palette_size = INSPECT_PALETTE_ENTRIES,
    };
    if (layout.linear && !layout.pitch)
        layout.pitch = 1U << layout.log2_width;
    return inspect_texture_reread(
        &blank, &(struct inspect_reading){ base, layout, .palette_first = palette_first });
}

static struct texel_layout twiddled(enum texel_format format, uint32_t log2_width,
                                    uint32_t log2_height)
{
    return (struct texel_layout){ .format = format,
                                  .log2_width = log2_width,
                                  .log2_height = log2_height };
}

static struct texel_layout random_layout(uint64_t *seed)
{
    struct texel_layout layout =
        twiddled(random_below(seed, 7), 3 + random_below(seed, 3), 3 + random_below(seed, 3));
    layout.vq = random_below(seed, 2);
    layout.mipmapped = random_below(seed, 3) == 0;
    layout.linear = !layout.mipmapped && random_below(seed, 3) == 0;
    layout.pitch = layout.linear ? 32 * (1 + random_below(seed, 3)) : 0;
    layout.log2_height = layout.mipmapped ? layout.log2_width : layout.log2_height;
    return layout;
}

TEST(a_texel_has_its_address_bits_and_entry)
{
    /* Texel (5, 3) is number 39. */
    memory[0x100 + 78] = 0x1F;
    memory[0x100 + 79] = 0xF8;
    struct inspect_texture texture = read_as(0x100, twiddled(TEXEL_RGB565, 3, 3), 0);
    struct inspect_texel texel = inspect_texel_at(&texture, 0, 5, 3);
    assert_int_equal(texel.location.address, 0x100 + 78);
    assert_int_equal(texel.argb, 0xFFFF00FF);
    assert_int_equal(texel.entry, INSPECT_NONE);
    assert_string_equal(describe_bits(TEXEL_RGB565, texel.bits).text, "F81F = 11111 000000 11111");
    struct inspect_point stored = inspect_plane_position(&texture, INSPECT_STORED, &texel);
    assert_true(stored.x == 7 && stored.y == 4);

    memory[0x100 + 19] = 0xA3;
    palette[48 + 10] = 0x12345678;
    texture = read_as(0x100, twiddled(TEXEL_PAL4, 3, 3), 48);
    texel = inspect_texel_at(&texture, 0, 5, 3);
    assert_int_equal(texel.entry, 58);
    assert_int_equal(texel.argb, 0x12345678);

    assert_true(inspect_texel_at_address(&texture, 0x100 + 19, &texel));
    assert_true(texel.x == 5 && texel.y == 2);
    assert_false(inspect_texel_at_address(&texture, 0x100 + 32, &texel));
    assert_false(inspect_texel_at_address(&texture, 0xFF, &texel));
}

static void check_plane(const struct inspect_texture *texture, enum inspect_plane plane,
                        const struct inspect_texel *texel)
{
    const struct texel_layout *layout = &texture->image.layout;
    struct picture picture = { 0 };
    struct inspect_texel found;
    assert_succeeds(inspect_plane_paint(
        texture, plane, &(struct inspect_look){ .level = texel->level }, &picture, NULL, &failure));
    struct inspect_point point = inspect_plane_position(texture, plane, texel);
    REQUIRE(point.x < picture.width && point.y < picture.height);
    uint32_t painted = picture.argb[point.y * picture.width + point.x];
    picture_free(&picture);
    assert_true(inspect_plane_texel(texture, plane, texel->level, point, &found));
    if (plane == INSPECT_CODEBOOK) {
        assert_int_equal(found.location.address, texel->location.address);
        assert_int_equal(found.location.shift, texel->location.shift);
    } else if (plane == INSPECT_STORED && layout->vq) {
        assert_int_equal(found.location.index_address, texel->location.index_address);
        assert_int_equal(painted & 255, texel->location.code);
        return;
    } else {
        assert_int_equal(found.number, texel->number);
    }
    /* The 1x1 level of a YUV texture is RGB565, which its codebook entry cannot know. */
    if (layout->format != TEXEL_YUV422 || texel->number > 3)
        assert_int_equal(painted, texel->argb);
}

TEST(every_plane_shows_a_texel_where_it_says_it_is)
{
    uint64_t seed = 9;
    random_fill(&seed, memory, 1U << 16);
    random_fill(&seed, palette, sizeof palette);
    for (uint32_t round = 0; round < 1500; round++) {
        struct texel_layout layout = random_layout(&seed);
        struct inspect_texture texture =
            read_as(8 * random_below(&seed, 999), layout, random_below(&seed, 1024));
        uint32_t level = random_below(&seed, texel_level_count(&layout));
        struct inspect_texel texel =
            inspect_texel_at(&texture, level, random_below(&seed, texture.width >> level),
                             random_below(&seed, texture.height >> level));
        for (enum inspect_plane plane = 0; plane <= (layout.vq ? INSPECT_CODEBOOK : INSPECT_STORED);
             plane++)
            check_plane(&texture, plane, &texel);
    }
}

TEST(keys_keep_a_reading_and_sort_by_address)
{
    uint64_t seed = 3;
    for (uint32_t round = 0; round < 500; round++) {
        struct inspect_reading reading = { .base = 8 * random_below(&seed, 99999) };
        reading.layout = random_layout(&seed);
        struct inspect_reading next = { .base = reading.base + 8, .layout = random_layout(&seed) };
        struct inspect_reading back = inspect_key_reading(inspect_reading_key(&reading));
        assert_int_equal(back.base, reading.base);
        assert_string_equal(describe_layout(&back.layout).text,
                            describe_layout(&reading.layout).text);
        assert_int_equal(texel_storage_bytes(&back.layout), texel_storage_bytes(&reading.layout));
        assert_true(inspect_reading_key(&reading) < inspect_reading_key(&next));
    }
}

TEST(the_hash_follows_the_bytes_and_the_bank_and_nothing_else)
{
    struct inspect_texture texture = read_as(sizeof memory - 32, twiddled(TEXEL_PAL8, 3, 3), 256);
    uint64_t hash = inspect_texture_hash(&texture);
    memory[32]++;
    palette[255]++;
    assert_int_equal(inspect_texture_hash(&texture), hash);
    memory[31]++; /* its last byte, past the end of memory */
    assert_int_not_equal(inspect_texture_hash(&texture), hash);
    memory[31]--;
    palette[511]++;
    assert_int_not_equal(inspect_texture_hash(&texture), hash);
}

TEST(an_entry_lights_its_texels_and_channels_stand_alone)
{
    memset(memory, 7, 64);
    memset(memory, 9, 5);
    palette[256 + 7] = palette[256 + 9] = 0x40806020;
    struct inspect_texture texture = read_as(0, twiddled(TEXEL_PAL8, 3, 3), 256);
    struct picture picture = { 0 };
    uint32_t marked, counts[256];
    struct inspect_look look = { .mark = INSPECT_MARK_ENTRY, .entry = 256 + 9 };
    assert_succeeds(
        inspect_plane_paint(&texture, INSPECT_SAMPLED, &look, &picture, &marked, &failure));
    assert_int_equal(marked, 5);
    assert_true((picture.argb[0] & 255) > 0x20 && (picture.argb[63] & 255) < 0x20);
    inspect_texture_count_entries(&texture, counts);
    assert_true(counts[9] == 5 && counts[7] == 59 && counts[0] == 0);

    static const uint32_t shown[] = { 0x40806020, 0xFF806020, 0xFF808080,
                                      0xFF606060, 0xFF202020, 0xFF404040 };
    for (uint32_t channels = 0; channels < COUNT_OF(shown); channels++) {
        look = (struct inspect_look){ .channels = channels };
        assert_succeeds(
            inspect_plane_paint(&texture, INSPECT_SAMPLED, &look, &picture, NULL, &failure));
        assert_int_equal(picture.argb[0], shown[channels]);
    }
    picture_free(&picture);
}

/* Waves, a disc and a little noise. */
static uint32_t scenery(uint32_t x, uint32_t y, uint64_t *seed)
{
    bool disc = hypot(x - 40.0, y - 24.0) < 18;
    return texel_argb(disc ? 0 : 255,
                      (uint32_t)(120 + 100 * sin(x / 17.0 + y / 31.0)) + random_below(seed, 8),
                      disc ? 240 : (uint32_t)(120 + 100 * cos(y / 13.0)),
                      (uint32_t)(120 + 100 * sin(x * y / 900.0)));
}

static void store_scenery(const struct texel_layout *layout, uint32_t rows)
{
    uint64_t seed = 5;
    random_fill(&seed, memory, sizeof memory);
    for (uint32_t y = 0; y < rows; y++)
        for (uint32_t x = 0; x < (layout->linear ? layout->pitch : 1U << layout->log2_width); x++) {
            uint32_t number = texel_number(layout, 0, x, y), argb = scenery(x, y, &seed);
            if (layout->format == TEXEL_PAL8)
                memory[number] =
                    (argb >> 16 & 255) * 101; /* shuffled, as a quantiser leaves them */
            else
                memcpy(memory + 2 * number, &(uint16_t){ texel_pack(layout->format, argb) }, 2);
        }
}

static const struct world no_world;

static void check_guess(struct texel_layout truth, uint32_t rows)
{
    store_scenery(&truth, rows);
    struct inspect_texture unknown = read_as(0, twiddled(TEXEL_RGB565, 3, 3), 0);
    unknown.bytes = truth.linear ? rows * truth.pitch * texel_format_bits(truth.format) / 8
                                 : texel_storage_bytes(&truth);
    struct judge_guesses guesses = inspect_search(&unknown, &no_world);
    struct inspect_reading best =
        inspect_judged_reading(&unknown, &(struct judge_reading){ .image = guesses.best[0].image });
    assert_string_equal(describe_layout(&best.layout).text, describe_layout(&truth).text);
    assert_int_equal(best.layout.log2_width, truth.log2_width);
    assert_int_equal(read_as(0, best.layout, best.palette_first).palette_first,
                     read_as(0, truth, 512).palette_first);
}

TEST(the_likeliest_reading_of_unknown_bytes_is_the_true_one)
{
    uint64_t seed = 1;
    random_fill(&seed, palette, sizeof palette);
    for (uint32_t i = 0; i < 256; i++)
        palette[512 + (i * 101 & 255)] = texel_argb(255, i, 255 - i, 30);
    struct texel_layout plain = twiddled(TEXEL_RGB565, 7, 7), linear = plain, mipmapped = plain;
    linear.linear = mipmapped.mipmapped = true;
    linear.pitch = 128;
    check_guess(linear, 128);
    check_guess(plain, 128);
    check_guess(mipmapped, 128);
    check_guess(twiddled(TEXEL_ARGB4444, 7, 7), 128);
    check_guess(twiddled(TEXEL_ARGB1555, 8, 6), 64);
    check_guess(twiddled(TEXEL_PAL8, 7, 7), 128);
    check_guess((struct texel_layout){ TEXEL_RGB565, 9, 8, .linear = true, .pitch = 320 }, 240);

    struct inspect_texture flat = read_as(0, plain, 0);
    memset(memory, 0, sizeof memory);
    assert_int_equal(inspect_search(&flat, &no_world).count, 0);
}

TEST(an_undone_mistake_moves_a_texel_in_every_plane)
{
    uint64_t seed = 2;
    random_fill(&seed, memory, 8192);
    struct texel_layout chain = twiddled(TEXEL_RGB565, 4, 4);
    chain.mipmapped = true;
    struct inspect_texture texture = read_as(0, chain, 0);
    texture.undo = JUDGE_UNDO_LARGEST_FIRST | JUDGE_UNDO_TRANSPOSE | JUDGE_UNDO_BYTE_SWAP;

    /* The second level follows the 256 texels of the first, and x supplies the even bits. */
    struct inspect_texel texel = inspect_texel_at(&texture, 1, 3, 0), found;
    assert_int_equal(texel.location.address, 2 * (256 + 5));
    assert_int_equal(texel.argb, texel_unpack(TEXEL_RGB565, memory[522] << 8 | memory[523]));
    struct inspect_point stored = inspect_plane_position(&texture, INSPECT_STORED, &texel);
    assert_true(stored.x == 5 && stored.y == 0);
    assert_true(inspect_plane_texel(&texture, INSPECT_STORED, 1, stored, &found));
    assert_true(found.x == 3 && found.y == 0);
    struct picture picture = { 0 };
    assert_true(inspect_plane_paint(&texture, INSPECT_SAMPLED, &(struct inspect_look){ .level = 1 },
                                    &picture, NULL, &failure));
    assert_int_equal(picture.argb[3], texel.argb);
    picture_free(&picture);
}

TEST(padding_is_guessed_from_blank_or_repeated_edges)
{
    /* The picture's size, whether its edge is repeated, and the size to be guessed. */
    static const uint32_t cases[][5] = { { 100, 40, 0, 100, 40 },
                                         { 100, 40, 1, 100, 40 },
                                         { 126, 64, 0, 128, 64 },
                                         { 30, 50, 0, 128, 50 } };
    struct inspect_texture texture = read_as(0, twiddled(TEXEL_PAL8, 7, 6), 0);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        uint32_t width = cases[i][0], height = cases[i][1];
        for (uint32_t y = 0; y < 64; y++)
            for (uint32_t x = 0; x < 128; x++) {
                uint8_t value = 1 + (x < width ? x : width - 1) + (y < height ? y : height - 1);
                memory[texel_twiddle(x, y, 6)] =
                    cases[i][2] || (x < width && y < height) ? value : 0;
            }
        struct inspect_point size = inspect_guess_picture_size(&texture);
        assert_int_equal(size.x, cases[i][3]);
        assert_int_equal(size.y, cases[i][4]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_texel_has_its_address_bits_and_entry),
        cmocka_unit_test(every_plane_shows_a_texel_where_it_says_it_is),
        cmocka_unit_test(keys_keep_a_reading_and_sort_by_address),
        cmocka_unit_test(the_hash_follows_the_bytes_and_the_bank_and_nothing_else),
        cmocka_unit_test(an_entry_lights_its_texels_and_channels_stand_alone),
        cmocka_unit_test(the_likeliest_reading_of_unknown_bytes_is_the_true_one),
        cmocka_unit_test(an_undone_mistake_moves_a_texel_in_every_plane),
        cmocka_unit_test(padding_is_guessed_from_blank_or_repeated_edges),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
