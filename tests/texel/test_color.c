#include "harness.h"

#include "texel/color.h"

TEST(fields_widen_by_repeating_their_top_bits)
{
    assert_int_equal(texel_unpack(TEXEL_ARGB1555, 0xFFFF), 0xFFFFFFFF);
    assert_int_equal(texel_unpack(TEXEL_RGB565, 0xFFFF), 0xFFFFFFFF);
    assert_int_equal(texel_unpack(TEXEL_ARGB4444, 0xFFFF), 0xFFFFFFFF);
    assert_int_equal(texel_unpack(TEXEL_RGB565, 0x8410), 0xFF848284);
    assert_int_equal(texel_unpack(TEXEL_ARGB1555, 0x4001), 0x00840008);
    assert_int_equal(texel_unpack(TEXEL_ARGB4444, 0x1A2B), 0x11AA22BB);
}

TEST(packing_undoes_unpacking)
{
    for (enum texel_format format = TEXEL_ARGB1555; format <= TEXEL_ARGB4444; format++)
        for (uint32_t texel = 0; texel <= UINT16_MAX; texel++)
            assert_int_equal(texel_pack(format, texel_unpack(format, texel)), texel);
}

TEST(short_palette_entries_use_the_low_half)
{
    assert_int_equal(texel_unpack_palette_entry(TEXEL_PALETTE_ARGB1555, 0x1234FC00), 0xFFFF0000);
    assert_int_equal(texel_unpack_palette_entry(TEXEL_PALETTE_RGB565, 0x123407E0), 0xFF00FF00);
    assert_int_equal(texel_unpack_palette_entry(TEXEL_PALETTE_ARGB4444, 0x1234800F), 0x880000FF);
    assert_int_equal(texel_unpack_palette_entry(TEXEL_PALETTE_ARGB8888, 0x12345678), 0x12345678);
}

TEST(yuv_uses_the_chips_shifts)
{
    assert_int_equal(texel_yuv_to_argb(128, 128, 128), texel_argb(255, 128, 128, 128));
    assert_int_equal(texel_yuv_to_argb(128, 127, 127), texel_argb(255, 125, 131, 124));
    assert_int_equal(texel_yuv_to_argb(80, 90, 240), texel_argb(255, 234, 17, 13));
    assert_int_equal(texel_yuv_to_argb(145, 54, 34), texel_argb(255, 15, 236, 16));
    assert_int_equal(texel_yuv_to_argb(41, 240, 110), texel_argb(255, 15, 16, 233));
    assert_int_equal(texel_yuv_to_argb(128, 128, 255), texel_argb(255, 255, 42, 128));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(fields_widen_by_repeating_their_top_bits),
        cmocka_unit_test(packing_undoes_unpacking),
        cmocka_unit_test(short_palette_entries_use_the_low_half),
        cmocka_unit_test(yuv_uses_the_chips_shifts),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
