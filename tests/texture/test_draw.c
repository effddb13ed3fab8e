/* Quads and polygon contexts, judged by the pixels on the screen. */
#include "rig.h"

static struct image solid(uint32_t width, uint32_t height, uint16_t rgb565)
{
    struct image image = noise_image(DCTEX_FORMAT_RGB565, width, height, 0);
    for (uint32_t i = 0; i < width * height; i++)
        memcpy(image.bytes + 2 * i, &rgb565, 2);
    return image;
}

TEST(every_format_shows_its_texels_exactly)
{
    START(.deep = true, .large = true);
    struct image colors = palette_image(2, 1);
    upload_palettes(colors);
    struct image images[5];
    begin(NULL);
    for (dctex_format format = DCTEX_FORMAT_R8; format <= DCTEX_FORMAT_RGB565; format++) {
        images[format - 1] = noise_image(format, 125, 470, format);
        OK(DRAW(.texture = upload(images[format - 1]), .x = 127.0F * (format - 1) + 3, .y = 9,
                .palette_offset = 256));
    }
    finish();
    for (uint32_t i = 0; i < COUNT_OF(images); i++)
        assert_shows(127 * i + 3, 9, images[i], .palette = colors.bytes + 4 * 256);
    assert_int_equal(pvrsim_test_pixel(2, 9), 0xFF000000);
    assert_int_equal(pvrsim_test_pixel(636, 478), 0xFF000000);
    assert_int_equal(pvrsim_test_pixel(635, 479), 0xFF000000);
}

TEST(any_part_of_the_largest_texture_is_exact_anywhere)
{
    START(.deep = true, .large = true);
    struct image image = noise_image(DCTEX_FORMAT_RGB565, 1024, 1024, 1);
    dctex_texture *texture = upload(image);
    begin(NULL);
    OK(DRAW(.texture = texture, .x = -384, .y = -544));
    finish();
    assert_shows(0, 0, image_crop(image, 384, 544, 640, 480), 0);

    /* Hundreds of quads, so that the default depth has moved far from 1, some of one pixel. */
    uint64_t seed = 5;
    dctex_rect sources[40 * 30];
    begin(NULL);
    for (uint32_t i = 0; i < COUNT_OF(sources); i++) {
        uint32_t column = i % 40, row = i / 40;
        sources[i] = (dctex_rect){ random_below(&seed, 1009), random_below(&seed, 1009),
                                   1 + random_below(&seed, 16), 1 + random_below(&seed, 16) };
        OK(DRAW(.texture = texture, .x = 16.0F * column, .y = 16.0F * row, .source = sources[i]));
    }
    finish();
    for (uint32_t i = 0; i < COUNT_OF(sources); i++)
        assert_shows(
            i % 40 * 16, i / 40 * 16,
            image_crop(image, sources[i].x, sources[i].y, sources[i].width, sources[i].height), 0);
}

TEST(fractions_of_a_pixel_move_a_quad_whole)
{
    START(0);
    struct image image = noise_image(DCTEX_FORMAT_RGB565, 50, 20, 1);
    dctex_texture *texture = upload(image);
    begin(NULL);
    OK(DRAW(.texture = texture, .x = 10.5F, .y = 10.5F));
    OK(DRAW(.texture = texture, .x = 100.75F, .y = 50.25F));
    finish();
    assert_shows(10, 10, image, 0);
    assert_shows(101, 50, image, 0);
}

TEST(flips_and_magnification)
{
    START(0);
    struct image image = noise_image(DCTEX_FORMAT_RGB565, 21, 13, 1);
    dctex_texture *texture = upload(image);
    begin(NULL);
    OK(DRAW(.texture = texture, .flip_x = true));
    OK(DRAW(.texture = texture, .x = 30, .flip_y = true));
    OK(DRAW(.texture = texture, .x = 60, .width = 63, .height = 26));
    finish();
    for (uint32_t y = 0; y < 13; y++) {
        for (uint32_t x = 0; x < 21; x++) {
            uint32_t color = stored_color(image, x, y, (struct look){ 0 });
            assert_int_equal(pvrsim_test_pixel(20 - x, y), color);
            assert_int_equal(pvrsim_test_pixel(30 + x, 12 - y), color);
            assert_int_equal(pvrsim_test_pixel(60 + 3 * x, 2 * y), color);
            assert_int_equal(pvrsim_test_pixel(62 + 3 * x, 2 * y + 1), color);
        }
    }
}

TEST(tints_multiply_and_white_changes_nothing)
{
    START(.deep = true);
    dctex_texture *white = upload(solid(8, 8, 0xFFFF));
    begin(NULL);
    OK(DRAW(.texture = white, .tint = 0xFFFFFFFF));
    OK(DRAW(.texture = white, .x = 10, .tint = 0xFFC0FF40));
    OK(DRAW(.texture = white, .x = 20, .tint = 0x80FFFFFF));
    OK(DRAW(.texture = white, .x = 30, .tinted = true));
    finish();
    assert_int_equal(pvrsim_test_pixel(4, 4), 0xFFFFFFFF);
    assert_int_equal(pvrsim_test_pixel(14, 4), 0xFFBFFE3F);
    assert_int_equal(pvrsim_test_pixel(24, 4), 0xFF7F7F7F);
    assert_int_equal(pvrsim_test_pixel(34, 4), 0xFF000000);
}

TEST(later_quads_are_in_front_whatever_their_list)
{
    START(0);
    dctex_texture *red = upload(solid(40, 8, 0xF800)), *green = upload(solid(40, 8, 0x07E0));
    dctex_texture *blue = upload(solid(40, 8, 0x001F));
    begin(NULL);
    OK(DRAW(.texture = red, .z = 500));
    OK(DRAW(.texture = green, .x = 10));
    OK(DRAW(.texture = blue, .width = 100, .z = 2));
    pvr_list_begin(PVR_LIST_PT_POLY);
    OK(DRAW(.texture = red, .x = 20, .list = DCTEX_LIST_PUNCH_THROUGH));
    pvr_list_begin(PVR_LIST_OP_POLY);
    OK(DRAW(.texture = green, .x = 30, .list = DCTEX_LIST_OPAQUE));
    finish();
    const uint32_t expected[] = { 0xFFFF0000, 0xFF00FF00, 0xFFFF0000, 0xFF00FF00 };
    for (uint32_t x = 0; x < 40; x++)
        assert_int_equal(pvrsim_test_pixel(x, 4), expected[x / 10]);
    assert_int_equal(pvrsim_test_pixel(90, 4), 0xFF0000FF);
}

TEST(powers_of_two_tile_and_mirror)
{
    START(0);
    struct image image = noise_image(DCTEX_FORMAT_RGB565, 16, 8, 1);
    dctex_texture *texture = upload(image), *padded = upload(solid(12, 8, 1));
    OK(dctex_texture_set_wrap(padded, DCTEX_WRAP_REPEAT));
    const dctex_rect wide = { .x = -16, .width = 48 };
    begin(NULL);
    FAILS(SIZE, DRAW(.texture = texture, .source = wide));
    FAILS(SIZE, DRAW(.texture = padded, .source = wide));
    OK(dctex_texture_set_wrap(texture, DCTEX_WRAP_REPEAT));
    OK(DRAW(.texture = texture, .source = wide));
    OK(dctex_texture_set_wrap(texture, DCTEX_WRAP_MIRROR));
    OK(DRAW(.texture = texture, .y = 10, .source = wide));
    finish();
    for (uint32_t x = 0; x < 48; x += 16)
        assert_shows(x, 0, image, 0);
    assert_shows(16, 10, image, 0);
    for (uint32_t x = 0; x < 16; x++)
        assert_int_equal(pvrsim_test_pixel(47 - x, 13),
                         stored_color(image, x, 3, (struct look){ 0 }));
}

TEST(each_filter_serves_its_own_scale)
{
    START(.deep = true);
    struct image stripes = solid(16, 8, 0);
    for (uint32_t i = 0; i < 16 * 8; i += 2)
        memset(stripes.bytes + 2 * i, 255, 2);
    dctex_texture *texture = upload(stripes);
    begin(NULL);
    for (uint32_t mag = 0; mag <= 1; mag++) {
        OK(dctex_texture_set_min_filter(texture, mag ? DCTEX_FILTER_NEAREST : DCTEX_FILTER_LINEAR));
        OK(dctex_texture_set_mag_filter(texture, mag ? DCTEX_FILTER_LINEAR : DCTEX_FILTER_NEAREST));
        OK(DRAW(.texture = texture, .y = 10.0F * mag, .width = 8));
        OK(DRAW(.texture = texture, .x = 20, .y = 10.0F * mag, .width = 32));
        OK(DRAW(.texture = texture, .x = 60, .y = 10.0F * mag));
    }
    finish();
    for (uint32_t mag = 0; mag <= 1; mag++) {
        uint32_t shrunk = pvrsim_test_pixel(4, 10 * mag + 4) & 255;
        uint32_t grown = pvrsim_test_pixel(30, 10 * mag + 4) & 255;
        assert_int_equal(shrunk > 0 && shrunk < 255, !mag);
        assert_int_equal(grown > 0 && grown < 255, mag);
        assert_shows(60, 10 * mag, stripes, 0);
    }
}

static void draw_magnified(dctex_texture *texture, float x)
{
    OK(dctex_texture_set_mag_filter(texture, DCTEX_FILTER_LINEAR));
    OK(DRAW(.texture = texture, .x = x, .width = 60, .height = 50));
}

TEST(filtering_shows_no_fringe_from_any_kind_of_store)
{
    START(0);
    struct image image = solid(12, 10, 0xFFFF);
    dctex_texture *target = create_target(12, 10);
    OK(dctex_texture_set_clear_color(target, 0xFFFFFF));
    begin(target);
    finish();
    dctex_texture *stream = upload((struct image){ DCTEX_FORMAT_RGB565, 12, 10, NULL });
    void *texels;
    uint32_t stride;
    OK(dctex_texture_map_streaming(stream, &texels, &stride));
    for (uint32_t i = 0; i < 12 * 10; i++)
        ((volatile uint16_t *)texels)[i / 12 * stride / 2 + i % 12] = 0xFFFF;

    dctex_texture *const textures[] = { upload(image), target, stream };
    for (dctex_wrap wrap = DCTEX_WRAP_CLAMP; wrap <= DCTEX_WRAP_MIRROR; wrap++) {
        begin(NULL);
        for (uint32_t i = 0; i < COUNT_OF(textures); i++) {
            OK(dctex_texture_set_wrap(textures[i], wrap));
            draw_magnified(textures[i], 60.0F * i);
        }
        finish();
        assert_shows(0, 0, solid(180, 50, 0xFFFF), 0);
    }
}

TEST(a_polygon_context_draws_with_the_right_bank)
{
    START(0);
    struct image colors = palette_image(3, 1), image = noise_image(DCTEX_FORMAT_R8, 40, 24, 2);
    upload_palettes(colors);
    dctex_texture *texture = upload(image);
    begin(NULL);
    OK(DRAW(.texture = texture, .y = 100));
    pvr_poly_cxt_t poly;
    OK(dctex_poly_context(ctx, &(dctex_material){ .texture = texture, .palette_offset = 512 },
                          &poly));
    assert_int_equal(poly.list_type, PVR_LIST_TR_POLY);
    assert_int_equal(poly.txr.filter, PVR_FILTER_NEAREST);
    poly.txr.env = PVR_TXRENV_REPLACE;
    pvr_poly_hdr_t header;
    pvr_poly_compile(&header, &poly);
    pvr_prim(&header, sizeof header);
    for (uint32_t i = 0; i < 4; i++) {
        float right = i & 1, low = i >> 1;
        pvr_vertex_t vertex = { .flags = i < 3 ? PVR_CMD_VERTEX : PVR_CMD_VERTEX_EOL,
                                .x = 40 * right,
                                .y = 24 * low,
                                .z = 1,
                                .u = right * dctex_texture_u_scale(texture),
                                .v = low * dctex_texture_v_scale(texture),
                                .argb = 0xFFFFFFFF };
        pvr_prim(&vertex, sizeof vertex);
    }
    finish();
    assert_shows(0, 0, image, .palette = colors.bytes + 4 * 512);
}

TEST(slices_are_drawn_one_at_a_time)
{
    START(0);
    struct image all = noise_image(DCTEX_FORMAT_RGB8, 10, 30, 1);
    dctex_texture *array = dctex_texture_create(ctx, DCTEX_TARGET_2D_ARRAY);
    OK(dctex_texture_image_slices(array, all.format, false, 10, 10, 3, all.bytes));
    begin(NULL);
    for (uint32_t slice = 0; slice < 3; slice++)
        OK(DRAW(.texture = array, .y = 10.0F * slice, .slice = slice));
    FAILS(SIZE, DRAW(.texture = array, .slice = 3));
    finish();
    assert_shows(0, 0, all, 0);
}

TEST(bad_draws_send_nothing)
{
    START(0);
    dctex_texture *texture = upload(solid(8, 8, 0xFFFF));
    FAILS(STATE, DRAW(.texture = texture));
    FAILS(STATE, dctex_scene_finish(ctx));
    begin(NULL);
    FAILS(STATE, dctex_scene_begin(ctx, NULL));
    FAILS(ARGUMENT, dctex_draw_quad(ctx, NULL));
    FAILS(STATE, DRAW(.texture = dctex_texture_create(ctx, DCTEX_TARGET_2D)));
    FAILS(ARGUMENT, DRAW(.texture = texture, .list = (dctex_list)3));
    FAILS(ARGUMENT, DRAW(.texture = texture, .z = -1));
    FAILS(ARGUMENT, DRAW(.texture = texture, .reserved = { 1 }));
    FAILS(SIZE, DRAW(.texture = texture, .x = NAN));
    FAILS(SIZE, DRAW(.texture = texture, .height = INFINITY));
    FAILS(SIZE, DRAW(.texture = texture, .width = -8));
    FAILS(SIZE, DRAW(.texture = texture, .source = { .x = 8 }));
    FAILS(SIZE, DRAW(.texture = texture, .source = { .y = 4, .height = 5 }));
    finish();
    assert_shows(0, 0, solid(16, 16, 0), 0);
}

TEST(a_quad_goes_to_the_open_list_or_fails)
{
    START(0);
    dctex_texture *red = upload(solid(8, 8, 0xF800));
    OK(dctex_scene_begin(ctx, NULL));
    pvr_list_begin(PVR_LIST_OP_POLY);
    FAILS(STATE, DRAW(.texture = red, .list = DCTEX_LIST_PUNCH_THROUGH));
    FAILS(STATE, DRAW(.texture = red, .additive = true));
    OK(DRAW(.texture = red));
    pvr_list_begin(PVR_LIST_TR_POLY);
    FAILS(STATE, DRAW(.texture = red, .list = DCTEX_LIST_OPAQUE));
    OK(DRAW(.texture = red, .x = 8));
    pvr_list_finish();
    (pvr_list_begin)(PVR_LIST_PT_POLY); /* as a file without dctex's header would */
    OK(DRAW(.texture = red, .x = 16, .list = DCTEX_LIST_PUNCH_THROUGH));
    finish();
    assert_shows(0, 0, solid(24, 8, 0xF800), 0);
}

TEST(a_tinted_quad_without_a_texture_is_solid)
{
    START(.deep = true);
    dctex_texture *red = upload(solid(8, 8, 0xF800));
    begin(NULL);
    FAILS(ARGUMENT, DRAW(.width = 8, .height = 8));
    FAILS(ARGUMENT, DRAW(.tint = 0xFF123456));
    FAILS(SIZE, DRAW(.width = NAN, .height = 8, .solid = true));
    OK(DRAW(.width = 8, .height = 4, .tint = 0xFF123456));
    OK(DRAW(.x = 8, .width = 8, .height = 8, .solid = true));
    OK(DRAW(.x = 12, .width = 4, .height = 8, .tint = 0x80000000));
    OK(dctex_texture_bind(red, 0));
    OK(DRAW(.x = 16, .width = 8, .height = 8, .tint = 0xFFFFFFFF));
    OK(DRAW(.x = 24, .width = 8, .height = 8, .tint = 0xFF00FF00, .solid = true));
    finish();
    const uint32_t expected[] = { 0xFF123456, 0xFF123456, 0xFFFFFFFF, 0,         0xFFFF0000,
                                  0xFFFF0000, 0xFF00FF00, 0xFF00FF00, 0xFF000000 };
    for (uint32_t x = 0; x < 36; x++) {
        if (expected[x / 4])
            assert_int_equal(pvrsim_test_pixel(x, 3), expected[x / 4]);
        else
            assert_in_range(pvrsim_test_pixel(x, 3) & 255, 126, 128);
    }
    assert_int_equal(pvrsim_test_pixel(0, 4), 0xFF000000);
}

TEST(an_additive_quad_adds)
{
    START(.deep = true);
    dctex_texture *red = upload(solid(8, 8, 0xF800));
    begin(NULL);
    OK(DRAW(.width = 16, .height = 8, .tint = 0xFF402010));
    OK(DRAW(.texture = red, .additive = true));
    OK(DRAW(.x = 8, .width = 8, .height = 8, .tint = 0xFF010203, .additive = true));
    finish();
    assert_int_equal(pvrsim_test_pixel(4, 4), 0xFFFF2010);
    assert_int_equal(pvrsim_test_pixel(12, 4), 0xFF412213);
}

TEST(a_quad_turns_clockwise_round_its_pivot)
{
    START(0);
    struct image image = noise_image(DCTEX_FORMAT_RGB565, 20, 10, 1);
    dctex_texture *texture = upload(image);
    const float quarter = 1.57079633F;
    begin(NULL);
    OK(DRAW(.texture = texture, .x = 20, .y = 20, .angle = quarter));
    OK(DRAW(.texture = texture, .x = 100, .y = 100, .angle = 2 * quarter, .pivot_x = -10,
            .pivot_y = -5));
    FAILS(ARGUMENT, DRAW(.texture = texture, .angle = NAN));
    finish();
    for (uint32_t y = 0; y < 10; y++) {
        for (uint32_t x = 0; x < 20; x++) {
            uint32_t color = stored_color(image, x, y, (struct look){ 0 });
            assert_int_equal(pvrsim_test_pixel(34 - y, 15 + x), color);
            assert_int_equal(pvrsim_test_pixel(99 - x, 99 - y), color);
        }
    }
}

TEST(like_quads_in_one_call_share_a_header)
{
    START(0);
    dctex_texture *red = upload(solid(8, 8, 0xF800)), *blue = upload(solid(8, 8, 0x001F));
    dctex_quad quads[10];
    for (uint32_t i = 0; i < COUNT_OF(quads); i++)
        quads[i] = (dctex_quad){ .texture = i == 6 ? blue : red, .x = 8.0F * i, .flip_x = i % 2 };
    begin(NULL);
    bytes_sent_to_lists = 0;
    OK(dctex_draw_quads(ctx, quads, COUNT_OF(quads)));
    assert_int_equal(bytes_sent_to_lists, 32 * (3 + 4 * COUNT_OF(quads)));

    pvr_poly_cxt_t poly;
    pvr_poly_hdr_t own;
    pvr_poly_cxt_col(&poly, PVR_LIST_TR_POLY);
    pvr_poly_compile(&own, &poly);
    pvr_prim(&own, sizeof own);
    OK(DRAW(.texture = red, .x = 80));
    finish();
    assert_shows(0, 0, solid(48, 8, 0xF800), 0);
    assert_shows(48, 0, solid(8, 8, 0x001F), 0);
    assert_shows(56, 0, solid(32, 8, 0xF800), 0);
}

TEST(a_failure_is_reported_only_if_nothing_asks_about_it)
{
    START(0);
    pvrsim_test_set(PVRSIM_TEST_QUIET, 1);
    begin(NULL);
    if (DRAW(.z = -1) == DCTEX_OK)
        fail();
    DRAW(.z = -1);
    assert_int_equal(dctex_check_errors(ctx), DCTEX_ERROR_ARGUMENT);
    uint32_t line = __LINE__ + 1;
    DRAW(.list = (dctex_list)9, .solid = true);
    dctex_texture_set_label(NULL, "lost");
    if (DRAW(.z = -1) == DCTEX_OK)
        fail();
    finish();
    pvrsim_test_finish();
    assert_int_equal(pvrsim_test_count_findings("dctex-call-failed"), 2);
    const pvrsim_finding *finding = pvrsim_test_finding("dctex-call-failed", 0);
    assert_string_equal(finding->message, "dctex_draw_quad() failed: the list is not a dctex_list");
    assert_int_equal(finding->line, line);
    assert_string_equal(pvrsim_test_finding("dctex-call-failed", 1)->message,
                        "dctex_texture_set_label() failed: the texture is null");
    dctex_context_destroy(ctx);
    START(0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CASE(every_format_shows_its_texels_exactly),
        CASE(any_part_of_the_largest_texture_is_exact_anywhere),
        CASE(fractions_of_a_pixel_move_a_quad_whole),
        CASE(flips_and_magnification),
        CASE(tints_multiply_and_white_changes_nothing),
        CASE(later_quads_are_in_front_whatever_their_list),
        CASE(powers_of_two_tile_and_mirror),
        CASE(each_filter_serves_its_own_scale),
        CASE(filtering_shows_no_fringe_from_any_kind_of_store),
        CASE(a_polygon_context_draws_with_the_right_bank),
        CASE(slices_are_drawn_one_at_a_time),
        CASE(bad_draws_send_nothing),
        CASE(a_quad_goes_to_the_open_list_or_fails),
        CASE(a_tinted_quad_without_a_texture_is_solid),
        CASE(an_additive_quad_adds),
        CASE(a_quad_turns_clockwise_round_its_pivot),
        CASE(like_quads_in_one_call_share_a_header),
        CASE(a_failure_is_reported_only_if_nothing_asks_about_it),
    };
    return rig_run("draw", tests, COUNT_OF(tests));
}
