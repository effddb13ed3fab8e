/* Render targets. */
#include "rig.h"

static void render_into(dctex_texture *target, struct image image)
{
    dctex_texture *source = upload(image);
    begin(target);
    OK(DRAW(.texture = source));
    finish();
    OK(dctex_texture_destroy(source));
}

static uint16_t texel_of(dctex_texture *target, uint32_t x, uint32_t y)
{
    dctex_ticket *ticket = TICKET(.width = 1, .height = 1, .format = DCTEX_FORMAT_RGB565);
    OK(DOWNLOAD(ticket, target, .region = { .x = x, .y = y, .width = 1, .height = 1 }));
    dctex_box box;
    OK(dctex_ticket_map(ticket, 0, &box));
    uint16_t texel = *(const uint16_t *)box.data;
    OK(dctex_ticket_destroy(ticket));
    return texel;
}

TEST(targets_of_any_size_up_to_the_screens_can_be_drawn_in_the_next_scene)
{
    START(0);
    const uint32_t sizes[][2] = { { 1, 1 }, { 7, 33 }, { 64, 64 }, { 101, 50 }, { 320, 240 } };
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        struct image image = noise_image(DCTEX_FORMAT_RGB565, sizes[i][0], sizes[i][1], i);
        dctex_texture *target = create_target(image.width, image.height);
        assert_true(dctex_texture_is_render_target(target));
        assert_int_equal(dctex_texture_vram_format(target), 0x0C000000);
        assert_null(dctex_texture_pixels(target, 0));
        uint32_t version = dctex_texture_content_version(target);
        render_into(target, image);
        assert_true(dctex_texture_content_version(target) > version);
        begin(NULL);
        OK(DRAW(.texture = target));
        finish();
        assert_shows(0, 0, image, 0);
    }
    assert_int_equal(COUNTER(STALLS), 0);
}

TEST(what_kos_cannot_fill_is_refused)
{
    START(0);
    dctex_texture *texture = dctex_texture_create(ctx, DCTEX_TARGET_2D);
    FAILS(STATE, dctex_texture_set_render_target(texture, true));
    OK(dctex_texture_image(texture, 0, DCTEX_FORMAT_RG8, false, 8, 8, NULL));
    FAILS(FORMAT, dctex_texture_set_render_target(texture, true));
    OK(dctex_texture_image(texture, 0, DCTEX_FORMAT_RGB565, false, 321, 8, NULL));
    FAILS(SIZE, dctex_texture_set_render_target(texture, true));
    OK(dctex_texture_image(texture, 0, DCTEX_FORMAT_RGB565, false, 8, 241, NULL));
    FAILS(SIZE, dctex_texture_set_render_target(texture, true));
    assert_false(dctex_texture_is_render_target(texture));
    FAILS(STATE, dctex_scene_begin(ctx, texture));
}

TEST(a_32_bit_mode_has_no_targets)
{
    START(.deep = true);
    dctex_texture *texture = upload((struct image){ DCTEX_FORMAT_RGB565, 8, 8, NULL });
    FAILS(FORMAT, dctex_texture_set_render_target(texture, true));
}

TEST(a_target_is_rgb565_whatever_the_screen_is)
{
    START(.rgb555 = true);
    OK(dctex_context_set_background(ctx, 0xFF0400));
    dctex_texture *target = create_target(8, 8);
    begin(target);
    finish();
    empty_scene();
    assert_int_equal(pvrsim_test_pixel(5, 5), 0xFFFF0000);
    assert_int_equal(texel_of(target, 5, 5), 0xF820);
}

TEST(the_open_scenes_target_is_off_limits)
{
    START(0);
    struct image image = noise_image(DCTEX_FORMAT_RGB565, 8, 8, 1);
    dctex_texture *target = create_target(8, 8);
    FAILS(STATE, patch(target, image, 0, 0));
    FAILS(STATE, dctex_texture_set_label(target, "Palettes"));
    begin(target);
    FAILS(STATE, DRAW(.texture = target));
    FAILS(STATE, replace(target, image));
    FAILS(STATE, dctex_texture_set_render_target(target, false));
    FAILS(STATE, DOWNLOAD(TICKET(.width = 8, .height = 8), target, 0));

    /* It can be destroyed, and its block is not reused under the render. */
    OK(dctex_texture_destroy(target));
    dctex_texture *texture = upload(image);
    finish();
    begin(NULL);
    OK(DRAW(.texture = texture));
    finish();
    assert_shows(0, 0, image, 0);
}

TEST(a_clear_colour_is_the_targets_alone)
{
    START(0);
    dctex_texture *cleared = create_target(40, 40), *plain = create_target(40, 40);
    OK(dctex_context_set_background(ctx, 0x0000FF));
    OK(dctex_texture_set_clear_color(cleared, 0xF88400));
    empty_scene();
    begin(cleared);
    assert_int_equal(pvrsim_test_pixel(5, 5), 0xFF0000FF);
    finish();
    begin(plain);
    finish();
    pvr_set_bg_color(0, 1, 0);
    empty_scene();
    assert_int_equal(pvrsim_test_pixel(5, 5), 0xFF00FF00);
    assert_int_equal(texel_of(cleared, 39, 39), 0xFC20);
    assert_int_equal(texel_of(plain, 39, 39), 0x001F);
}

/* A grey of 4 is raised to 1 in a five-bit channel at half of the matrix's places. */
static uint32_t raised(dctex_texture *target)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < 16; i++)
        count +=
            (target ? texel_of(target, i % 4, i / 4) : pvrsim_test_pixel(i % 4, i / 4) & 255) != 0;
    return count;
}

static void check_dithering(bool screen)
{
    START(.dither = screen);
    OK(dctex_context_set_background(ctx, 0x000004));
    dctex_texture *smooth = create_target(8, 8), *dithered = create_target(8, 8);
    OK(dctex_texture_set_dithering(smooth, false));
    OK(dctex_texture_set_dithering(dithered, true));
    for (int frame = 0; frame < 2; frame++) {
        empty_scene();
        begin(smooth);
        assert_int_equal(raised(NULL), screen ? 8 : 0);
        finish();
        begin(dithered);
        finish();
    }
    assert_int_equal(raised(smooth), 0);
    assert_int_equal(raised(dithered), 8);
    assert_int_equal(PVR_GET(PVR_FB_CFG_2) & 15, screen ? 9 : 1);
}

TEST(targets_can_be_smooth_on_a_dithered_screen)
{
    check_dithering(true);
}

TEST(targets_can_be_dithered_without_the_screen)
{
    check_dithering(false);
}

TEST(texels_survive_becoming_a_target_and_ceasing_to_be)
{
    START(.heap_limit = 40 * 1024);
    struct image before = noise_image(DCTEX_FORMAT_RGB565, 50, 30, 1);
    struct image after = noise_image(DCTEX_FORMAT_RGB565, 50, 30, 2);
    dctex_texture *texture = upload(before);
    OK(dctex_texture_set_render_target(texture, true));
    assert_int_equal(texel_of(texture, 49, 29), *(uint16_t *)(void *)image_texel(before, 49, 29));
    render_into(texture, after);
    OK(dctex_texture_set_render_target(texture, false));
    assert_memory_equal(dctex_texture_pixels(texture, 0), after.bytes, image_size(after));

    upload(noise_image(DCTEX_FORMAT_RGB565, 128, 128, 3));
    upload(noise_image(DCTEX_FORMAT_RGB565, 128, 128, 4));
    assert_null(dctex_texture_vram_pointer(texture, 0));
    begin(NULL);
    OK(DRAW(.texture = texture));
    finish();
    assert_shows(0, 0, after, 0);
}

TEST(a_target_can_be_resized)
{
    START(0);
    struct image small = noise_image(DCTEX_FORMAT_RGB565, 8, 8, 1);
    struct image large = noise_image(DCTEX_FORMAT_RGB565, 70, 20, 2);
    dctex_texture *target = create_target(8, 8);
    dctex_ticket *before = TICKET(.width = 8, .height = 8),
                 *after = TICKET(.width = 70, .height = 20);
    render_into(target, small);
    OK(DOWNLOAD(before, target, 0));
    FAILS(SIZE, dctex_texture_image(target, 0, DCTEX_FORMAT_RGB565, false, 400, 20, NULL));
    FAILS(FORMAT, dctex_texture_image(target, 0, DCTEX_FORMAT_R8, false, 70, 20, NULL));
    OK(dctex_texture_image(target, 0, DCTEX_FORMAT_RGB565, false, 70, 20, NULL));
    render_into(target, large);
    OK(DOWNLOAD(after, target, 0));
    assert_holds(before, small, 0);
    assert_holds(after, large, 0);
}

TEST(a_target_dithers_as_the_screen_does_and_so_never_stalls)
{
    START(.dither = true);
    OK(dctex_context_set_background(ctx, 0x000004));
    dctex_texture *target = create_target(8, 8);
    for (int frame = 0; frame < 3; frame++) {
        begin(target);
        finish();
        empty_scene();
    }
    assert_int_equal(COUNTER(STALLS), 0);
    assert_int_equal(raised(target), 8);
}

TEST(any_colours_can_become_a_target_and_come_back)
{
    START(0);
    struct image picture = noise_image(DCTEX_FORMAT_RGB565, 20, 9, 1);
    for (dctex_format format = DCTEX_FORMAT_RGB8; format <= DCTEX_FORMAT_RGBA8; format++) {
        struct image before = noise_image(format, 20, 9, format);
        dctex_texture *texture = upload(before);
        OK(dctex_texture_set_mipmaps(texture, format == DCTEX_FORMAT_RGB8));
        OK(dctex_texture_set_render_target(texture, true));
        OK(dctex_texture_set_store_format(texture, DCTEX_FORMAT_ARGB1555));
        assert_int_equal(dctex_texture_vram_format(texture), 0x0C000000);
        assert_int_equal(dctex_texture_upload_format(texture), format);
        const uint8_t *last = image_texel(before, 19, 8);
        assert_int_equal(texel_of(texture, 19, 8),
                         last[0] >> 3 << 11 | last[1] >> 2 << 5 | last[2] >> 3);

        render_into(texture, picture);
        OK(dctex_texture_set_render_target(texture, false));
        assert_int_equal(dctex_texture_vram_format(texture), 0);
        struct image after = { format, 20, 9, dctex_texture_mutable_pixels(texture, 0) };
        last = image_texel(after, 19, 8);
        assert_int_equal(0xFF000000 | last[0] << 16 | last[1] << 8 | last[2],
                         stored_color(picture, 19, 8, (struct look){ 0 }));
        begin(NULL);
        OK(DRAW(.texture = texture));
        finish();
        assert_shows(0, 0, after, .store = DCTEX_FORMAT_ARGB1555);
    }

    const uint16_t texels[64] = { [2] = 0xFF00 }; /* twiddled, so that is (1, 0) */
    dctex_texture *loaded = dctex_texture_create(ctx, DCTEX_TARGET_2D);
    OK(dctex_texture_load_pvr(loaded, &(dctex_pvr_desc){ .format = DCTEX_FORMAT_ARGB4444,
                                                         .width = 8,
                                                         .height = 8,
                                                         .data = texels,
                                                         .size = sizeof texels }));
    OK(dctex_texture_set_render_target(loaded, true));
    assert_int_equal(texel_of(loaded, 1, 0), 0xF800);
    assert_int_equal(texel_of(loaded, 0, 1), 0);
}

TEST(a_target_takes_only_its_rows_and_is_never_read_past_them)
{
    START(0);
    dctex_texture *target = create_target(320, 130);
    assert_int_equal(COUNTER(VRAM_BYTES), 2 * 512 * 130);
    OK(dctex_texture_image(target, 0, DCTEX_FORMAT_RGBA8, false, 5, 3, NULL));
    assert_int_equal(COUNTER(VRAM_BYTES), 64);
    OK(dctex_texture_set_mag_filter(target, DCTEX_FILTER_LINEAR));
    OK(dctex_texture_set_clear_color(target, 0xFFFFFF));
    for (int rendered = 0; rendered <= 1; rendered++) {
        begin(NULL);
        OK(DRAW(.texture = target, .width = 100, .height = 200));
        finish();
        assert_int_equal(pvrsim_test_pixel(99, 199), rendered ? 0xFFFFFFFF : 0xFF000000);
        begin(target);
        finish();
    }
}

TEST(a_ticket_waits_for_the_store_queues)
{
    START(0);
    dctex_texture *texture = upload(noise_image(DCTEX_FORMAT_RGB565, 8, 8, 1));
    queue_waits = 0;
    texel_of(texture, 0, 0);
    assert_int_equal(queue_waits, 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CASE(targets_of_any_size_up_to_the_screens_can_be_drawn_in_the_next_scene),
        CASE(what_kos_cannot_fill_is_refused),
        CASE(a_32_bit_mode_has_no_targets),
        CASE(a_target_is_rgb565_whatever_the_screen_is),
        CASE(the_open_scenes_target_is_off_limits),
        CASE(a_clear_colour_is_the_targets_alone),
        CASE(targets_can_be_smooth_on_a_dithered_screen),
        CASE(targets_can_be_dithered_without_the_screen),
        CASE(texels_survive_becoming_a_target_and_ceasing_to_be),
        CASE(a_target_can_be_resized),
        CASE(a_target_dithers_as_the_screen_does_and_so_never_stalls),
        CASE(any_colours_can_become_a_target_and_come_back),
        CASE(a_target_takes_only_its_rows_and_is_never_read_past_them),
        CASE(a_ticket_waits_for_the_store_queues),
    };
    return rig_run("target", tests, COUNT_OF(tests));
}
