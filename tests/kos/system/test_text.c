#include "harness.h"

#include <dc/minifont.h>
#include <kos.h>
#include <pvrsim/test.h>

static bool is_inked(const uint8_t *glyph, uint32_t x, uint32_t y)
{
    uint32_t bit = y * BFONT_THIN_WIDTH + x;
    return glyph[bit / 8] >> (7 - bit % 8) & 1;
}

static bool is_printable(uint32_t code)
{
    return (code > 32 && code < 127) || code > 160;
}

TEST(every_printable_character_has_a_glyph_of_its_own)
{
    static const uint8_t blank[BFONT_BYTES_PER_CHAR];
    for (uint32_t code = 0; code < 256; code++) {
        assert_int_equal(!!memcmp(bfont_find_char(code), blank, sizeof blank), is_printable(code));
        for (uint32_t other = 0; is_printable(code) && other < code; other++)
            if (!memcmp(bfont_find_char(code), bfont_find_char(other), sizeof blank))
                fail_msg("%#x looks like %#x", code, other);
    }
}

TEST(an_l_has_its_stem_at_the_left_and_its_foot_below)
{
    const uint8_t *glyph = bfont_find_char('L');
    assert_true(is_inked(glyph, 1, 6) && is_inked(glyph, 9, 18));
    assert_false(is_inked(glyph, 9, 6) || is_inked(glyph, 5, 12));
}

TEST(text_fills_its_cells_and_nothing_else_at_each_depth)
{
    enum {
        PITCH = 96,
        ROWS = 50
    };
    for (uint8_t depth = 4; depth <= 32; depth *= 2) {
        for (int opaque = 0; opaque < 2; opaque++) {
            uint32_t words[PITCH * ROWS], mask = UINT32_MAX >> (32 - depth);
            memset(words, 0x33, sizeof words);
            bfont_draw_str_ex_fmt(words, PITCH, 5, 9, depth, opaque, "A\t%d\ng", 7);

            static const char *const cells[] = { "A    7..", "g.......", "........" };
            for (uint32_t pixel = 0; pixel < PITCH * ROWS; pixel++) {
                uint32_t x = pixel % PITCH, y = pixel / PITCH, expected = 0x33333333 & mask;
                uint32_t cell = (uint32_t)cells[y / 24][x / 12];
                if (cell != '.' && is_inked(bfont_find_char(cell), x % 12, y % 24))
                    expected = 5;
                else if (cell != '.' && opaque)
                    expected = 9;
                assert_int_equal(words[pixel * depth / 32] >> pixel * depth % 32 & mask, expected);
            }
        }
    }
}

TEST(japanese_text_keeps_its_width)
{
    uint16_t shift_jis[24][64] = { { 0 } }, euc[24][64] = { { 0 } };
    pvrsim_test_reset();
    assert_int_equal(bfont_draw_wide(euc, 64, true, 0x82A0), 0);
    bfont_set_background_color(1);
    bfont_set_encoding(BFONT_CODE_SJIS);
    bfont_draw_str(shift_jis, 64, true, "\x82\xA0\xB1x");
    bfont_set_encoding(BFONT_CODE_EUC);
    bfont_draw_str(euc, 64, true, "\xA4\xA2\x8E\xB1x");
    assert_memory_equal(shift_jis, euc, sizeof euc);
    assert_true(euc[0][47] == 1 && euc[0][48] == 0);
}

TEST(text_in_the_frame_buffer_is_seen_and_is_no_mistake)
{
    pvrsim_test_reset();
    bfont_set_background_color(0x001F);
    bfont_draw_str_vram_fmt(100, 200, true, "%c", 'L');
    minifont_set_color(255, 0, 0);
    assert_int_equal(minifont_draw_str(vram_s + 640 * 300 + 8, 640, " L"), 16);
    vid_waitvbl();
    assert_int_equal(pvrsim_test_pixel(101, 206), 0xFFFFFFFF);
    assert_int_equal(pvrsim_test_pixel(109, 206), 0xFF0000FF);
    assert_int_equal(pvrsim_test_pixel(16, 306), 0xFFFF0000);
    assert_int_equal(pvrsim_test_pixel(21, 306), 0xFF000000);
    assert_int_equal(pvrsim_test_count_findings(NULL), 0);
}

TEST(unit_copies_leave_out_a_partial_unit)
{
    pvrsim_test_reset();
    pvr_init_defaults();
    uint8_t *texture = pvr_mem_malloc(32), bytes[16];
    memset4(texture, 0x04030201, 16);
    memset2(texture + 4, 0xBBAA, 3);
    memcpy2(texture + 8, "xyz", 3);
    memcpy4(texture + 12, "pqrstu", 6);
    pvrsim_test_read_vram(texture, bytes, sizeof bytes);
    assert_memory_equal(bytes, "\1\2\3\4\xAA\xBB\3\4xy\3\4pqrs", sizeof bytes);
    assert_int_equal(pvrsim_test_count_findings(NULL), 0);
}

TEST(an_icon_of_a_letter_is_that_letter_in_a_box)
{
    const uint8_t *letter = bfont_find_char('K'), *icon = bfont_find_icon(BFONT_ICON_K);
    const uint8_t *box = bfont_find_icon(BFONT_ICON_PENGUIN);
    int ink = 0;
    for (int i = 0; i < BFONT_BYTES_PER_CHAR; i++)
        ink += __builtin_popcount(letter[i]);
    for (int i = 0; i < BFONT_ICON_DIMEN * BFONT_ICON_DIMEN / 8; i++)
        ink -= __builtin_popcount(icon[i] & ~box[i]);
    assert_int_equal(ink, 0);
    assert_null(bfont_find_icon(BFONT_ICON_EMBROIDERY + 1));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_icon_of_a_letter_is_that_letter_in_a_box),
        cmocka_unit_test(every_printable_character_has_a_glyph_of_its_own),
        cmocka_unit_test(an_l_has_its_stem_at_the_left_and_its_foot_below),
        cmocka_unit_test(text_fills_its_cells_and_nothing_else_at_each_depth),
        cmocka_unit_test(japanese_text_keeps_its_width),
        cmocka_unit_test(text_in_the_frame_buffer_is_seen_and_is_no_mistake),
        cmocka_unit_test(unit_copies_leave_out_a_partial_unit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
