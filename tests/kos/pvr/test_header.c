/* The expected words are worked out from the hardware's bit positions and KOS's defaults. */
#include "draw.h"

#define TEXTURE ((pvr_ptr_t)(PVR_RAM_INT_BASE + 0x27A920))

#define assert_words(header, ...) \
    assert_memory_equal(&(header), ((const uint32_t[8]){ __VA_ARGS__ }), 32)

static pvr_poly_hdr_t compiled(const pvr_poly_cxt_t *context)
{
    pvr_poly_hdr_t header;
    memset(&header, 0xAA, sizeof header);
    pvr_poly_compile(&header, context);
    return header;
}

TEST(colored_defaults_depend_on_the_list)
{
    pvr_poly_cxt_t context;
    pvr_poly_cxt_col(&context, PVR_LIST_OP_POLY);
    pvr_poly_hdr_t header = compiled(&context);
    assert_words(header, 0x80840002, 0x90000000, 0x20800000);

    pvr_poly_cxt_col(&context, PVR_LIST_PT_POLY);
    header = compiled(&context);
    assert_words(header, 0x84840002, 0x90000000, 0x94900000);
}

TEST(textured_defaults_depend_on_the_list)
{
    pvr_poly_cxt_t context;
    pvr_poly_cxt_txr(&context, PVR_LIST_OP_POLY, PVR_TXRFMT_RGB565, 256, 16, TEXTURE,
                     PVR_FILTER_BILINEAR);
    pvr_poly_hdr_t header = compiled(&context);
    assert_words(header, 0x8084000A, 0x92000000, 0x20802469, 0x0804F524);

    pvr_poly_cxt_txr(&context, PVR_LIST_TR_POLY, PVR_TXRFMT_PAL8BPP | PVR_TXRFMT_8BPP_PAL(3), 8,
                     1024, TEXTURE, PVR_FILTER_NONE);
    header = compiled(&context);
    assert_words(header, 0x8284000A, 0x92000000, 0x949004C7, 0x3604F524);
}

/* Sets one member, and expects exactly these bits of one word to change. */
#define assert_member(member, value, word, bits)                         \
    do {                                                                 \
        pvr_poly_cxt_t changed = blank;                                  \
        changed.member = value;                                          \
        pvr_poly_hdr_t header = compiled(&changed), expected = original; \
        expected.word ^= (bits);                                         \
        assert_memory_equal(&header, &expected, sizeof header);          \
    } while (0)

TEST(each_member_has_its_own_bits)
{
    const pvr_poly_cxt_t blank = {
        .txr = { .enable = true, .width = 8, .height = 8, .base = TEXTURE },
    };
    const pvr_poly_hdr_t original = compiled(&blank);
    assert_member(fmt.uv, true, cmd, 1 << 0);
    assert_member(gen.shading, true, cmd, 1 << 1);
    assert_member(gen.specular, true, cmd, 1 << 2);
    assert_member(fmt.color, -1, cmd, 3 << 4);
    assert_member(gen.modifier_mode, true, cmd, 1 << 6);
    assert_member(fmt.modifier, true, cmd, 1 << 7);
    assert_member(gen.clip_mode, -1, cmd, 3 << 16);
    assert_member(list_type, -1, cmd, 7 << 24);
    assert_member(depth.write, PVR_DEPTHWRITE_DISABLE, mode1, 1 << 26);
    assert_member(gen.culling, -1, mode1, 3 << 27);
    assert_member(depth.comparison, -1, mode1, 7U << 29);
    assert_member(txr.env, -1, mode2, 3 << 6);
    assert_member(txr.mipmap_bias, -1, mode2, 15 << 8);
    assert_member(txr.filter, -1, mode2, 3 << 13);
    assert_member(txr.uv_clamp, PVR_UVCLAMP_V, mode2, 1 << 15);
    assert_member(txr.uv_clamp, PVR_UVCLAMP_U, mode2, 1 << 16);
    assert_member(txr.uv_flip, PVR_UVFLIP_V, mode2, 1 << 17);
    assert_member(txr.uv_flip, PVR_UVFLIP_U, mode2, 1 << 18);
    assert_member(txr.alpha, PVR_TXRALPHA_DISABLE, mode2, 1 << 19);
    assert_member(gen.alpha, true, mode2, 1 << 20);
    assert_member(gen.color_clamp, true, mode2, 1 << 21);
    assert_member(gen.fog_type, -1, mode2, 3 << 22);
    assert_member(blend.dst_enable, true, mode2, 1 << 24);
    assert_member(blend.src_enable, true, mode2, 1 << 25);
    assert_member(blend.dst, -1, mode2, 7 << 26);
    assert_member(blend.src, -1, mode2, 7U << 29);
    assert_member(txr.mipmap, true, mode3, 1U << 31);
}

TEST(bad_sides_encode_as_on_a_console_and_are_reported)
{
    static const int sides[][2] = {
        { 1, 256 }, { 2, 512 }, { 4, 1024 }, { 640, 128 }, { 480, 32 }
    };
    for (size_t i = 0; i < COUNT_OF(sides); i++) {
        pvr_poly_cxt_t context;
        pvr_poly_cxt_txr(&context, PVR_LIST_OP_POLY, 0, sides[i][0], 8, TEXTURE, PVR_FILTER_NONE);
        assert_int_equal(8 << compiled(&context).m2.u_size, sides[i][1]);
    }
    assert_true(pvrsim_test_count_findings("bad-texture-size") > 0);
}

TEST(two_volumes_have_two_sets_of_words)
{
    pvr_poly_cxt_t context;
    pvr_poly_cxt_txr_mod(&context, PVR_LIST_OP_POLY, PVR_TXRFMT_RGB565, 8, 8, TEXTURE,
                         PVR_FILTER_NONE, PVR_TXRFMT_ARGB4444, 16, 32, (uint8_t *)TEXTURE + 256,
                         PVR_FILTER_BILINEAR);
    pvr_poly_mod_hdr_t header;
    pvr_poly_mod_compile(&header, &context);
    assert_words(header, 0x808400CA, 0x92000000, 0x20800440, 0x0804F524, 0x2080244A, 0x1004F544);

    header = compiled(&context);
    assert_words(header, 0x808400CA, 0x92000000, 0x20800440, 0x0804F524, 0x20800440, 0x0804F524);
}

TEST(sprites_are_white_with_short_coordinates)
{
    pvr_sprite_cxt_t context;
    pvr_sprite_hdr_t header;
    pvr_sprite_cxt_col(&context, PVR_LIST_OP_POLY);
    pvr_sprite_compile(&header, &context);
    assert_words(header, 0xA0000001, 0x90000000, 0x20800000, 0, 0xFFFFFFFF);

    pvr_sprite_cxt_txr(&context, PVR_LIST_TR_POLY, PVR_TXRFMT_ARGB4444, 64, 64, TEXTURE,
                       PVR_FILTER_NONE);
    pvr_sprite_compile(&header, &context);
    assert_words(header, 0xA2000009, 0x92000000, 0x949004DB, 0x1004F524, 0xFFFFFFFF);
}

TEST(only_a_closing_volume_header_has_the_volume_bit)
{
    pvr_mod_hdr_t header;
    pvr_mod_compile(&header, PVR_LIST_OP_MOD, PVR_MODIFIER_OTHER_POLY, PVR_CULLING_NONE);
    assert_words(header, 0x81000000);
    pvr_mod_compile(&header, PVR_LIST_TR_MOD, PVR_MODIFIER_EXCLUDE_LAST_POLY, PVR_CULLING_CW);
    assert_words(header, 0x83000040, 0x58000000);
}

TEST(bank_macros_do_not_mask_but_report)
{
    static const int constant = PVR_TXRFMT_4BPP_PAL(63);
    assert_int_equal(constant, 0x07E00000);

    volatile int bank = 3;
    assert_int_equal(PVR_TXRFMT_8BPP_PAL(bank++), 0x06000000);
    assert_findings(NULL, 0);
    assert_int_equal(PVR_TXRFMT_8BPP_PAL(bank++), 0x08000000);
    assert_findings("palette-bank-clobbered", 1);
}

TEST(packing_macros_truncate)
{
    assert_int_equal(PVR_PACK_COLOR(1.0F, 0.5F, 0.25F, 0.0F), 0xFF7F3F00);
    assert_int_equal(PVR_PACK_16BIT_UV(1.0F, 0.999F), 0x3F803F7F);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(colored_defaults_depend_on_the_list),
        cmocka_unit_test(textured_defaults_depend_on_the_list),
        cmocka_unit_test(each_member_has_its_own_bits),
        FRESH_TEST(bad_sides_encode_as_on_a_console_and_are_reported),
        cmocka_unit_test(two_volumes_have_two_sets_of_words),
        cmocka_unit_test(sprites_are_white_with_short_coordinates),
        cmocka_unit_test(only_a_closing_volume_header_has_the_volume_bit),
        FRESH_TEST(bank_macros_do_not_mask_but_report),
        cmocka_unit_test(packing_macros_truncate),
    };
    return cmocka_run_group_tests(tests, draw_reset, NULL);
}
