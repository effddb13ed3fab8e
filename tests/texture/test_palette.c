/* The palette texture, the banks and the bakes. */
#include "rig.h"

#define SIDE 16U

static struct image colors, image;
static dctex_texture *palettes, *texture;

static void load(dctex_format format)
{
    colors = palette_image(16, 1);
    palettes = upload_palettes(colors);
    image = noise_image(format, SIDE, SIDE, 2);
    texture = upload(image);
}

static const uint8_t *row(uint32_t number)
{
    return colors.bytes + 1024 * number;
}

static dctex_result draw_row(uint32_t number)
{
    return DRAW(.texture = texture, .x = (float)(SIDE * number), .palette_offset = 256 * number);
}

static void draw_rows(uint32_t first, uint32_t count)
{
    begin(NULL);
    for (uint32_t i = first; i < first + count; i++)
        OK(draw_row(i));
    finish();
}

TEST(the_label_or_the_setter_names_the_palette_texture)
{
    START(.deep = true);
    image = noise_image(DCTEX_FORMAT_R8, SIDE, SIDE, 2);
    texture = upload(image);
    colors = palette_image(2, 1);
    palettes = upload(colors);
    begin(NULL);
    FAILS(NO_PALETTE, draw_row(0));
    OK(dctex_texture_set_label(palettes, "Palettes"));
    assert_true(dctex_texture_is_palette(palettes));
    assert_string_equal(dctex_texture_label(palettes), "Palettes");
    assert_null(dctex_texture_vram_pointer(palettes, 0));
    assert_int_equal(COUNTER(VRAM_BYTES), SIDE * SIDE);
    FAILS(STATE, DRAW(.texture = palettes));
    OK(draw_row(0));
    OK(dctex_texture_set_label(palettes, "something else"));
    FAILS(NO_PALETTE, draw_row(1));
    OK(dctex_context_set_palette(ctx, palettes));
    OK(draw_row(1));
    OK(dctex_texture_destroy(palettes));
    FAILS(NO_PALETTE, draw_row(1));
    finish();
    assert_shows(0, 0, image, .palette = row(0));
    assert_shows(SIDE, 0, image, .palette = row(1));
}

TEST(an_offset_need_not_start_a_row_and_a_quad_may_bring_its_palette)
{
    START(.deep = true);
    load(DCTEX_FORMAT_R8);
    struct image own = noise_image(DCTEX_FORMAT_RGBA8, 20, 20, 3);
    begin(NULL);
    OK(DRAW(.texture = texture, .palette_offset = 300));
    OK(DRAW(.texture = texture, .x = SIDE, .palette = upload(own), .palette_offset = 7));
    FAILS(FORMAT, DRAW(.texture = texture, .palette = texture));
    finish();
    assert_shows(0, 0, image, .palette = colors.bytes + 4 * 300);
    assert_shows(SIDE, 0, image, .palette = own.bytes + 4 * 7);
}

TEST(a_palette_must_reach_the_highest_index_and_no_further)
{
    START(.deep = true);
    load(DCTEX_FORMAT_R8);
    for (uint32_t i = 0; i < SIDE * SIDE; i++)
        image.bytes[i] = i % 10;
    OK(replace(texture, image));
    begin(NULL);
    OK(DRAW(.texture = texture, .palette_offset = 4086));
    FAILS(SIZE, DRAW(.texture = texture, .palette_offset = 4087));
    FAILS(SIZE, DRAW(.texture = texture, .palette_offset = UINT32_MAX));
    OK(patch(texture, (struct image){ DCTEX_FORMAT_R8, 1, 1, (uint8_t[]){ 10 } }, 5, 5));
    FAILS(SIZE, DRAW(.texture = texture, .palette_offset = 4086));
    finish();
    assert_shows(0, 0, image, .palette = colors.bytes + 4 * 4086);
}

TEST(banks_are_loaded_once_and_only_changed_rows_again)
{
    START(.deep = true);
    load(DCTEX_FORMAT_R8);
    for (int frame = 0; frame < 3; frame++)
        draw_rows(0, 3);
    assert_int_equal(COUNTER(BANK_LOADS), 3);
    struct image changed = palette_image(1, 9);
    OK(patch(palettes, changed, 0, 1));
    image_paste(colors, changed, 0, 1);
    draw_rows(0, 3);
    assert_int_equal(COUNTER(BANK_LOADS), 4);
    assert_int_equal(COUNTER(STALLS), 0);
    for (uint32_t i = 0; i < 3; i++)
        assert_shows(SIDE * i, 0, image, .palette = row(i));
}

TEST(a_bank_of_the_last_scene_is_waited_for)
{
    START(.deep = true);
    load(DCTEX_FORMAT_R8);
    draw_rows(0, 4);
    begin(NULL);
    for (uint32_t i = 4; i < 8; i++)
        OK(draw_row(i));
    for (uint32_t i = 0; i < 4; i++)
        assert_shows(SIDE * i, 0, image, .palette = row(i));
    finish();
    for (uint32_t i = 4; i < 8; i++)
        assert_shows(SIDE * i, 0, image, .palette = row(i));
    assert_int_equal(COUNTER(STALLS), 1);
    assert_int_equal(COUNTER(BAKES), 0);
}

TEST(a_row_that_changes_within_a_scene_takes_another_bank)
{
    START(.deep = true);
    load(DCTEX_FORMAT_R8);
    struct image changed = palette_image(1, 9);
    begin(NULL);
    OK(draw_row(0));
    OK(patch(palettes, changed, 0, 0));
    OK(DRAW(.texture = texture, .x = SIDE));
    finish();
    assert_shows(0, 0, image, .palette = row(0));
    assert_shows(SIDE, 0, image, .palette = changed.bytes);
}

TEST(palettes_after_the_fourth_are_baked_once)
{
    START(.deep = true);
    load(DCTEX_FORMAT_R8);
    for (int frame = 0; frame < 3; frame++)
        draw_rows(0, 16);
    assert_int_equal(COUNTER(BAKES), 12);
    assert_int_equal(COUNTER(STALLS), 0);
    for (uint32_t i = 0; i < 16; i++)
        assert_shows(SIDE * i, 0, image, .palette = row(i),
                     .store = i < 4 ? DCTEX_FORMAT_NONE : DCTEX_FORMAT_ARGB4444);
}

TEST(the_caller_can_have_an_error_and_keep_banks)
{
    START(.deep = true,
          .context = { .bank_overflow = DCTEX_BANK_OVERFLOW_FAIL, .reserved_banks = 5 });
    for (uint32_t i = 0; i < 1024; i++)
        pvr_set_pal_entry(i, 0xC0FFEE00 + i);
    load(DCTEX_FORMAT_R8);
    begin(NULL);
    OK(draw_row(0));
    OK(draw_row(1));
    FAILS(NO_BANK, draw_row(2));
    OK(draw_row(0));
    finish();
    assert_shows(SIDE, 0, image, .palette = row(1));
    assert_int_equal(COUNTER(BAKES), 0);
    for (uint32_t i = 0; i < 1024; i++)
        assert_int_equal(PVR_GET(PVR_PALETTE_TABLE_BASE + 4 * i) == 0xC0FFEE00 + i,
                         i / 256 % 2 == 0);
}

TEST(banks_may_be_sixteen_bit)
{
    START(.deep = true, .context = { .palette_format = DCTEX_FORMAT_ARGB1555 });
    load(DCTEX_FORMAT_R8);
    draw_rows(0, 1);
    assert_shows(0, 0, image, .palette = row(0), .store = DCTEX_FORMAT_ARGB1555);
}

TEST(four_bit_palettes_share_a_bank)
{
    START(.deep = true);
    load(DCTEX_FORMAT_R8);
    struct image small = noise_image(DCTEX_FORMAT_R8, 8, 8, 3);
    uint8_t nibbles[32] = { 0 };
    for (uint32_t i = 0; i < 64; i++) {
        uint32_t at = twiddled_index(i % 8, i / 8, 8, 8);
        small.bytes[i] &= 15;
        nibbles[at / 2] |= small.bytes[i] << at % 2 * 4;
    }
    dctex_texture *four_bit = dctex_texture_create(ctx, DCTEX_TARGET_2D);
    OK(dctex_texture_load_pvr(four_bit, &(dctex_pvr_desc){ .format = DCTEX_FORMAT_R4,
                                                           .width = 8,
                                                           .height = 8,
                                                           .data = nibbles,
                                                           .size = sizeof nibbles }));
    begin(NULL);
    for (uint32_t i = 0; i < 17; i++) {
        if (i < 3)
            OK(draw_row(i));
        OK(DRAW(.texture = four_bit, .x = 8.0F * i, .y = SIDE, .palette_offset = 1024 + 16 * i));
    }
    finish();
    assert_int_equal(COUNTER(BAKES), 1);
    for (uint32_t i = 0; i < 17; i++)
        assert_shows(8 * i, SIDE, small, .palette = row(4) + 64 * i,
                     .store = i < 16 ? DCTEX_FORMAT_NONE : DCTEX_FORMAT_ARGB4444);
    for (uint32_t i = 0; i < 3; i++)
        assert_shows(SIDE * i, 0, image, .palette = row(i));
}

TEST(bakes_last_until_their_row_or_the_texels_change)
{
    START(.deep = true);
    load(DCTEX_FORMAT_RG8);
    draw_rows(0, 3);
    draw_rows(0, 3);
    assert_int_equal(COUNTER(BAKES), 3);
    assert_int_equal(COUNTER(BANK_LOADS), 0);

    struct image entry = noise_image(DCTEX_FORMAT_RGBA8, 256, 1, 7);
    OK(patch(palettes, entry, 0, 2));
    image_paste(colors, entry, 0, 2);
    draw_rows(0, 3);
    assert_int_equal(COUNTER(BAKES), 4);

    struct image part = noise_image(DCTEX_FORMAT_RG8, 3, 3, 8);
    OK(patch(texture, part, 4, 4));
    image_paste(image, part, 4, 4);
    draw_rows(0, 3);
    assert_int_equal(COUNTER(BAKES), 7);
    for (uint32_t i = 0; i < 3; i++)
        assert_shows(SIDE * i, 0, image, .palette = row(i));
}

TEST(a_bake_can_be_asked_for_and_few_are_kept)
{
    START(0);
    load(DCTEX_FORMAT_RG8);
    pvr_ptr_t first, again;
    assert_null(dctex_texture_vram_pointer(texture, 0));
    FAILS(NOT_RESIDENT, dctex_texture_acquire_vram(texture, 0, NULL));
    OK(dctex_texture_ensure_baked(texture, 0, NULL, 256, &first));
    OK(dctex_texture_ensure_baked(texture, 0, palettes, 256, &again));
    assert_ptr_equal(first, again);
    uint16_t texels[SIDE * SIDE];
    assert_int_equal(pvrsim_test_read_vram(first, texels, sizeof texels), PVRSIM_OK);
    for (uint32_t i = 0; i < SIDE * SIDE; i++)
        assert_int_equal(
            widen(DCTEX_FORMAT_ARGB4444, texels[twiddled_index(i % SIDE, i / SIDE, SIDE, SIDE)]),
            stored_color(image, i % SIDE, i / SIDE, (struct look){ .palette = row(1) }));
    FAILS(FORMAT, dctex_texture_ensure_baked(palettes, 0, NULL, 0, NULL));
    assert_ptr_equal(dctex_texture_vram_pointer(texture, 0), first);
    again = NULL;
    OK(dctex_texture_acquire_vram(texture, 0, &again));
    assert_ptr_equal(first, again);

    for (uint32_t i = 0; i < 16; i++)
        draw_rows(i, 1);
    assert_int_equal(COUNTER(VRAM_BYTES), 8 * sizeof texels);
}

static dctex_texture *load_nibbles(void)
{
    static const uint8_t nibbles[32];
    dctex_texture *four_bit = dctex_texture_create(ctx, DCTEX_TARGET_2D);
    OK(dctex_texture_load_pvr(four_bit, &(dctex_pvr_desc){ .format = DCTEX_FORMAT_R4,
                                                           .width = 8,
                                                           .height = 8,
                                                           .data = nibbles,
                                                           .size = sizeof nibbles }));
    return four_bit;
}

TEST(small_palettes_that_take_turns_are_loaded_once)
{
    const uint32_t counts[][2] = {
        { 3, 1 }, { 4, 3 }, { 40, 20 }, { 9, 1 }
    }; /* in all, in a scene */
    for (size_t i = 0; i < COUNT_OF(counts); i++) {
        dctex_context_destroy(ctx);
        START(0);
        load(DCTEX_FORMAT_R8);
        dctex_texture *four_bit = load_nibbles(), *target = create_target(8, 8);
        for (uint32_t scene = 0, next = 0; scene < 20; scene++) {
            begin(scene % 2 ? NULL : target);
            OK(draw_row(0));
            for (uint32_t k = 0; k < counts[i][1]; k++)
                OK(DRAW(.texture = four_bit, .palette_offset = 1024 + next++ % counts[i][0] * 16));
            finish();
        }
        assert_int_equal(COUNTER(BANK_LOADS), 1 + counts[i][0]);
        assert_int_equal(COUNTER(STALLS), 0);
    }
}

TEST(a_small_palette_that_cycles_leaves_three_banks_whole)
{
    START(0);
    load(DCTEX_FORMAT_R8);
    dctex_texture *four_bit = load_nibbles();
    for (uint32_t frame = 0; frame < 70; frame++) {
        begin(NULL);
        OK(DRAW(.texture = four_bit, .palette_offset = 1024 + frame));
        OK(DRAW(.texture = four_bit, .palette_offset = 2048 + frame / 30 * 16));
        for (uint32_t i = 0; frame >= 40 && i < 3; i++)
            OK(draw_row(i));
        finish();
    }
    assert_int_equal(COUNTER(BAKES) + COUNTER(STALLS), 0);
}

TEST(a_quads_palette_takes_no_video_memory_until_it_is_drawn_itself)
{
    START(.deep = true);
    load(DCTEX_FORMAT_R8);
    struct image own = palette_image(1, 3), changed = palette_image(1, 4);
    dctex_texture *palette = upload(own);
    begin(NULL);
    OK(DRAW(.texture = texture, .palette = palette));
    assert_int_equal(COUNTER(VRAM_BYTES), SIDE * SIDE);
    OK(replace(palette, changed));
    OK(DRAW(.texture = texture, .x = SIDE, .palette = palette));
    assert_int_equal(COUNTER(VRAM_BYTES), SIDE * SIDE);
    OK(DRAW(.texture = palette, .y = SIDE));
    OK(DRAW(.texture = texture, .y = 2 * SIDE, .palette = palette));
    finish();
    assert_non_null(dctex_texture_vram_pointer(palette, 0));
    assert_shows(0, 0, image, .palette = own.bytes);
    assert_shows(SIDE, 0, image, .palette = changed.bytes);
    assert_shows(0, SIDE, changed, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CASE(the_label_or_the_setter_names_the_palette_texture),
        CASE(an_offset_need_not_start_a_row_and_a_quad_may_bring_its_palette),
        CASE(a_palette_must_reach_the_highest_index_and_no_further),
        CASE(banks_are_loaded_once_and_only_changed_rows_again),
        CASE(a_bank_of_the_last_scene_is_waited_for),
        CASE(a_row_that_changes_within_a_scene_takes_another_bank),
        CASE(palettes_after_the_fourth_are_baked_once),
        CASE(the_caller_can_have_an_error_and_keep_banks),
        CASE(banks_may_be_sixteen_bit),
        CASE(four_bit_palettes_share_a_bank),
        CASE(bakes_last_until_their_row_or_the_texels_change),
        CASE(a_bake_can_be_asked_for_and_few_are_kept),
        CASE(small_palettes_that_take_turns_are_loaded_once),
        CASE(a_small_palette_that_cycles_leaves_three_banks_whole),
        CASE(a_quads_palette_takes_no_video_memory_until_it_is_drawn_itself),
    };
    return rig_run("palette", tests, COUNT_OF(tests));
}
