/* Where texels lie, for all 64 sizes in every layout, and that the fast paths find the same. */
#include "harness.h"
#include "texel/image.h"
#include "texel/twiddle.h"

#define MEMORY_BYTES 0x400000U
/* Declares lu and lv, the logarithms of the width and the height. */
#define FOR_EACH_SIZE()                   \
    for (uint32_t lu = 3; lu <= 10; lu++) \
        for (uint32_t lv = 3; lv <= 10; lv++)

static uint8_t memory[MEMORY_BYTES];
static uint32_t palette[256], argb[1024 * 1024];

/* A bit at a time, y first. */
static uint32_t interleave(uint32_t x, uint32_t y, uint32_t lu, uint32_t lv)
{
    uint32_t number = 0, place = 0;
    for (uint32_t bit = 0; bit < 10; bit++) {
        if (bit < lv)
            number |= (y >> bit & 1) << place++;
        if (bit < lu)
            number |= (x >> bit & 1) << place++;
    }
    return number;
}

TEST(twiddled_numbers_match_the_worked_examples)
{
    assert_int_equal(texel_twiddle(1, 0, 3), 2);
    assert_int_equal(texel_twiddle(0, 1, 3), 1);
    assert_int_equal(texel_twiddle(5, 3, 3), 39);
    assert_int_equal(texel_twiddle(7, 7, 3), 63);
    assert_int_equal(
        texel_number(&(struct texel_layout){ .log2_width = 5, .log2_height = 3 }, 0, 13, 2), 102);
    assert_int_equal(
        texel_number(&(struct texel_layout){ .log2_width = 3, .log2_height = 5 }, 0, 2, 13), 89);
}

TEST(mip_levels_start_where_the_table_says)
{
    static const uint32_t first[11] = { 3, 4, 8, 24, 88, 344, 1368, 5464, 21848, 87384, 349528 };
    static const struct {
        enum texel_format format;
        bool vq;
        uint32_t offsets[11];
    } columns[] = {
        { TEXEL_RGB565,
          false,
          { 0x6, 0x8, 0x10, 0x30, 0xB0, 0x2B0, 0xAB0, 0x2AB0, 0xAAB0, 0x2AAB0, 0xAAAB0 } },
        { TEXEL_PAL8,
          false,
          { 0x3, 0x4, 0x8, 0x18, 0x58, 0x158, 0x558, 0x1558, 0x5558, 0x15558, 0x55558 } },
        { TEXEL_PAL4,
          false,
          { 0x1, 0x2, 0x4, 0xC, 0x2C, 0xAC, 0x2AC, 0xAAC, 0x2AAC, 0xAAAC, 0x2AAAC } },
        { TEXEL_RGB565,
          true,
          { 0x0, 0x1, 0x2, 0x6, 0x16, 0x56, 0x156, 0x556, 0x1556, 0x5556, 0x15556 } },
        { TEXEL_PAL8, true, { 0x0, 0x0, 0x1, 0x3, 0xB, 0x2B, 0xAB, 0x2AB, 0xAAB, 0x2AAB, 0xAAAB } },
        { TEXEL_PAL4, true, { 0x0, 0x0, 0x0, 0x1, 0x5, 0x15, 0x55, 0x155, 0x555, 0x1555, 0x5555 } },
    };
    for (size_t i = 0; i < COUNT_OF(columns); i++)
        for (uint32_t side = 0; side <= 10; side++) {
            struct texel_image image = {
                .layout = { .format = columns[i].format,
                            .log2_width = 10,
                            .log2_height = 10,
                            .vq = columns[i].vq,
                            .mipmapped = true },
            };
            assert_int_equal(texel_number(&image.layout, 10 - side, 0, 0), first[side]);
            struct texel_location location = texel_locate(&image, first[side]);
            uint32_t bits = texel_format_bits(columns[i].format);
            if (columns[i].vq) {
                assert_int_equal(location.index_address - 2048, columns[i].offsets[side]);
                assert_int_equal((8 * location.address + location.shift) / bits,
                                 first[side] % (64 / bits));
            } else {
                assert_int_equal(location.address, columns[i].offsets[side]);
                assert_int_equal(location.shift, bits == 4 && side == 0 ? 4 : 0);
            }
        }
}

static void check_number(const struct texel_layout *layout, uint32_t level, uint32_t x, uint32_t y,
                         uint32_t expected)
{
    uint32_t found[3];
    assert_int_equal(texel_number(layout, level, x, y), expected);
    assert_true(expected < texel_count(layout));
    assert_true(texel_position(layout, expected, &found[0], &found[1], &found[2]));
    assert_memory_equal(found, ((uint32_t[]){ level, x, y }), sizeof found);
}

TEST(every_size_and_layout_numbers_its_texels_both_ways)
{
    uint64_t seed = 1;
    FOR_EACH_SIZE ()
        for (uint32_t i = 0; i < 500; i++) {
            uint32_t x = i ? random_below(&seed, 1U << lu) : (1U << lu) - 1;
            uint32_t y = i ? random_below(&seed, 1U << lv) : (1U << lv) - 1;
            struct texel_layout layout = { .log2_width = lu, .log2_height = lv };
            check_number(&layout, 0, x, y, interleave(x, y, lu, lv));
            layout.linear = true;
            layout.pitch = (1U << lu) + i % 3 * 32;
            check_number(&layout, 0, x, y, y * layout.pitch + x);

            layout =
                (struct texel_layout){ .log2_width = lu, .log2_height = lu, .mipmapped = true };
            uint32_t level = i % (lu + 1), side = lu - level, before = 3;
            for (uint32_t smaller = 0; smaller < side; smaller++)
                before += 1U << 2 * smaller;
            x >>= level;
            y %= 1U << side;
            check_number(&layout, level, x, y, before + interleave(x, y, side, side));
        }
}

static uint32_t packed_texel(const uint8_t *bytes, uint32_t index, uint32_t bits)
{
    return bits == 16  ? bytes[2 * index] | (uint32_t)bytes[2 * index + 1] << 8
           : bits == 8 ? bytes[index]
                       : bytes[index / 2] >> index % 2 * 4 & 15U;
}

TEST(whole_images_twiddle_texel_for_texel)
{
    uint8_t *twiddled = (uint8_t *)argb;
    for (uint32_t bits = 4; bits <= 16; bits *= 2)
        for (uint32_t lu = 1; lu <= 10; lu++)
            for (uint32_t lv = 1; lv <= 10; lv++) {
                uint32_t width = 1U << lu, height = 1U << lv, row_bytes = width * bits / 8,
                         pitch = row_bytes + 3;
                texel_twiddle_image(twiddled, memory + 1, pitch, width, height, bits);
                for (uint32_t y = 0; y < height; y++)
                    for (uint32_t x = 0; x < width; x++)
                        assert_int_equal(packed_texel(twiddled, interleave(x, y, lu, lv), bits),
                                         packed_texel(memory + 1 + y * pitch, x, bits));
            }
}

static struct texel_image random_image(uint64_t *seed, uint32_t lu, uint32_t lv,
                                       enum texel_format format)
{
    uint32_t choice = random_next(seed);
    bool linear = choice % 4 == 0 && texel_format_bits(format) == 16, mipmapped = choice % 4 == 1;
    static const uint32_t bases[] = { 0, 0x1238, 0x1238, MEMORY_BYTES - 0x1000, (uint32_t)-1024 };
    return (struct texel_image){
        .layout = { format, lu, mipmapped ? lu : lv, linear,
                    choice & 4 ? 1U << lu : random_below(seed, 40) * (choice & 8 ? 32 : 1),
                    choice & 16, mipmapped },
        .memory = memory,
        .memory_size = MEMORY_BYTES,
        .wraps = choice & 32,
        .base = bases[random_below(seed, COUNT_OF(bases))],
        .palette = choice & 0xC0 ? palette : NULL,
        .palette_format = choice >> 8 & 3,
        .zero_fill = choice & 0x400,
        .text_control = choice & 0x3800 ? 0 : random_next(seed) & 0x30300,
    };
}

TEST(whole_levels_decode_as_their_single_texels_do)
{
    uint64_t seed = 3;
    FOR_EACH_SIZE ()
        for (uint32_t round = 0; round < (lu + lv > 16 ? 8U : 48U); round++) {
            struct texel_image image = random_image(&seed, lu, lv, round % 8);
            const struct texel_layout *layout = &image.layout;
            uint32_t level = random_below(&seed, texel_level_count(layout));
            uint32_t width = texel_level_width(layout, level),
                     height = texel_level_height(layout, level);
            uint32_t cropped = round / 8 % 2 ? 1 + random_below(&seed, width) : width;
            static uint8_t indices[1024 * 1024];
            bool paletted = texel_format_bits(layout->format) < 16;
            texel_decode_level(&image, level, cropped, height, argb, cropped);
            if (paletted)
                texel_read_level_indices(&image, level, indices);
            for (uint32_t i = 0; i < cropped * height; i += 1 + cropped * height / 3001) {
                uint32_t x = i % cropped, y = i / cropped,
                         number = texel_number(layout, level, x, y);
                assert_int_equal(argb[i], texel_decode(&image, number));
                assert_true(!paletted || indices[y * width + x] == texel_read(&image, number));
            }
        }
}

TEST(text_control_swaps_bytes_and_moves_indices)
{
    struct texel_image image = {
        .layout = { .format = TEXEL_RGB565, .log2_width = 3, .log2_height = 3 },
        .memory = memory,
        .memory_size = MEMORY_BYTES,
        .base = 64,
        .text_control = 1 << 17
    };
    assert_int_equal(texel_read(&image, 1), memory[66] << 8 | memory[67]);
    image.layout.format = TEXEL_PAL8;
    assert_int_equal(texel_read(&image, 4), memory[69]);
    image.layout.vq = true;
    assert_int_equal(texel_locate(&image, 8).index_address, 64 + 2048 + 1);
    image.text_control = 1 << 16 | 3 << 8;
    assert_int_equal(texel_locate(&image, 8).index_address, (3 << 19) + 64 + 2048);
}

int main(void)
{
    uint64_t seed = 0;
    random_fill(&seed, memory, sizeof memory);
    random_fill(&seed, palette, sizeof palette);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(twiddled_numbers_match_the_worked_examples),
        cmocka_unit_test(mip_levels_start_where_the_table_says),
        cmocka_unit_test(every_size_and_layout_numbers_its_texels_both_ways),
        cmocka_unit_test(whole_images_twiddle_texel_for_texel),
        cmocka_unit_test(whole_levels_decode_as_their_single_texels_do),
        cmocka_unit_test(text_control_swaps_bytes_and_moves_indices),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
