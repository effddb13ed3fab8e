/* Readback tickets. */
#include "rig.h"

#define SIDE 64U
#define STORE_BYTES (2 * SIDE * SIDE)

static struct image picture(uint64_t seed)
{
    return noise_image(DCTEX_FORMAT_RGB565, SIDE, SIDE, seed);
}

static dctex_ticket *whole_ticket(void)
{
    return TICKET(.width = SIDE, .height = SIDE, .format = DCTEX_FORMAT_RGB565);
}

static void render_into(dctex_texture *target, dctex_texture *source)
{
    begin(target);
    OK(DRAW(.texture = source));
    finish();
}

#define assert_status(ticket, status) \
    assert_int_equal(dctex_ticket_get_status(ticket), DCTEX_TICKET_##status)

TEST(sizes_of_each_target)
{
    START(0);
    const uint32_t rows[][4] = { { DCTEX_TARGET_2D, 0, 1, 1 },
                                 { DCTEX_TARGET_2D_ARRAY, 5, 1, 5 },
                                 { DCTEX_TARGET_CUBE, 0, 1, 6 },
                                 { DCTEX_TARGET_CUBE_ARRAY, 18, 1, 18 },
                                 { DCTEX_TARGET_3D, 4, 4, 1 } };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        dctex_ticket *ticket = TICKET(.width = 5, .height = 3, .target = (dctex_target)rows[i][0],
                                      .depth_or_slices = rows[i][1]);
        assert_int_equal(dctex_ticket_width(ticket), 5);
        assert_int_equal(dctex_ticket_height(ticket), 3);
        assert_int_equal(dctex_ticket_depth(ticket), rows[i][2]);
        assert_int_equal(dctex_ticket_slices(ticket), rows[i][3]);
        assert_int_equal(dctex_ticket_depth_or_slices(ticket), rows[i][2] * rows[i][3]);
        assert_int_equal(dctex_ticket_format(ticket), DCTEX_FORMAT_RGBA8);
        assert_int_equal(dctex_ticket_bytes_per_row(ticket), 20);
        assert_int_equal(dctex_ticket_bytes_per_image(ticket), 60);
        assert_true(dctex_ticket_can_map_more_than_one_slice(ticket));
    }
    assert_null(dctex_ticket_create(ctx, NULL));
    assert_null(TICKET(.width = 1025, .height = 1));
    assert_null(TICKET(.width = 1, .height = 1, .depth_or_slices = 2));
    assert_null(
        TICKET(.width = 1, .height = 1, .target = DCTEX_TARGET_CUBE_ARRAY, .depth_or_slices = 7));
    assert_null(TICKET(.width = 1, .height = 1, .format = DCTEX_FORMAT_RGB8));
    FAILS(FORMAT, dctex_check_errors(ctx));
}

TEST(the_state_table)
{
    START(0);
    dctex_texture *texture = upload(picture(1));
    dctex_ticket *ticket = whole_ticket();
    dctex_box box;
    assert_status(ticket, READY);
    assert_true(dctex_ticket_query_is_done(ticket));
    FAILS(STATE, dctex_ticket_map(ticket, 0, &box));
    FAILS(STATE, dctex_ticket_unmap(ticket));

    OK(dctex_ticket_download(ticket, upload(picture(2)), NULL));
    OK(DOWNLOAD(ticket, texture, .accurate_tracking = true));
    assert_status(ticket, DOWNLOADING);
    FAILS(STATE, dctex_ticket_unmap(ticket));
    FAILS(SIZE, dctex_ticket_map(ticket, 1, &box));
    OK(dctex_ticket_map(ticket, 0, &box));
    assert_status(ticket, MAPPED);
    assert_true(dctex_ticket_query_is_done(ticket));
    FAILS(STATE, dctex_ticket_map(ticket, 0, &box));
    FAILS(STATE, DOWNLOAD(ticket, texture, 0));
    OK(dctex_ticket_unmap(ticket));
    assert_status(ticket, READY);
    assert_holds(ticket, picture(1), 0);

    OK(DOWNLOAD(ticket, texture, .accurate_tracking = true));
    assert_true(dctex_ticket_query_is_done(ticket));
    assert_status(ticket, READY);
    OK(dctex_ticket_map(ticket, 0, &box));
    OK(dctex_ticket_destroy(ticket));
}

TEST(each_store_gives_its_own_format_and_rgba8)
{
    START(0);
    struct image colors = palette_image(3, 1);
    upload_palettes(colors);
    const dctex_format pairs[][2] = { { DCTEX_FORMAT_R8, DCTEX_FORMAT_R8 },
                                      { DCTEX_FORMAT_RG8, DCTEX_FORMAT_ARGB4444 },
                                      { DCTEX_FORMAT_RGB8, DCTEX_FORMAT_ARGB4444 },
                                      { DCTEX_FORMAT_RGBA8, DCTEX_FORMAT_ARGB4444 },
                                      { DCTEX_FORMAT_RGB565, DCTEX_FORMAT_RGB565 } };
    for (size_t i = 0; i < COUNT_OF(pairs); i++) {
        struct image image = noise_image(pairs[i][0], 100, 21, i);
        dctex_texture *texture = upload(image);
        if (image.format == DCTEX_FORMAT_RG8)
            OK(dctex_texture_ensure_baked(texture, 0, NULL, 300, NULL));
        for (dctex_format format = DCTEX_FORMAT_R8; format <= DCTEX_FORMAT_BUMP; format++) {
            dctex_ticket *ticket = TICKET(.width = 100, .height = 21, .format = format);
            if (!ticket)
                continue;
            dctex_result result = DOWNLOAD(ticket, texture, .palette_offset = 300);
            if (format == pairs[i][1] || format == DCTEX_FORMAT_RGBA8)
                assert_holds(ticket, image, .palette = colors.bytes + 4 * 300);
            else if (image.format == DCTEX_FORMAT_R8 && format == DCTEX_FORMAT_ARGB4444)
                FAILS(NOT_RESIDENT, result);
            else
                FAILS(FORMAT, result);
        }
    }
}

TEST(it_reads_vram_and_not_the_host_store)
{
    START(0);
    struct image image = picture(1);
    dctex_texture *texture = upload(image);
    memset(dctex_texture_mutable_pixels(texture, 0), 0, STORE_BYTES);
    ((volatile uint16_t *)dctex_texture_vram_pointer(texture, 0))[SIDE + 2] = 0x1234;
    memcpy(image_texel(image, 2, 1), (uint8_t[]){ 0x34, 0x12 }, 2);
    dctex_ticket *ticket = whole_ticket();
    OK(DOWNLOAD(ticket, texture, 0));
    OK(replace(texture, picture(2)));
    OK(dctex_texture_destroy(texture));
    assert_holds(ticket, image, 0);
}

TEST(the_region_must_be_the_tickets_size)
{
    START(0);
    struct image image = noise_image(DCTEX_FORMAT_RGBA8, 50, 40, 1);
    dctex_texture *texture = upload(image);
    dctex_ticket *ticket = TICKET(.width = 11, .height = 7);
    OK(DOWNLOAD(ticket, texture, .region = { .x = 39, .y = 33 }));
    assert_holds(ticket, image_crop(image, 39, 33, 11, 7), 0);
    OK(DOWNLOAD(ticket, texture, .region = { .x = 3, .y = 5, .width = 11, .height = 7 }));

    FAILS(SIZE, DOWNLOAD(ticket, texture, 0));
    FAILS(SIZE, DOWNLOAD(ticket, texture, .region = { .width = 11, .height = 8 }));
    FAILS(SIZE, DOWNLOAD(ticket, texture, .region = { .x = 40, .width = 11, .height = 7 }));
    FAILS(SIZE, DOWNLOAD(ticket, texture, .region = { .y = UINT32_MAX, .width = 11, .height = 7 }));
    FAILS(SIZE, DOWNLOAD(ticket, texture, .region = { .slice = 1, .width = 11, .height = 7 }));
    assert_holds(ticket, image_crop(image, 3, 5, 11, 7), 0);
}

TEST(what_is_not_in_vram_is_an_error)
{
    START(.heap_limit = STORE_BYTES + STORE_BYTES / 2);
    dctex_ticket *ticket = TICKET(.width = SIDE, .height = SIDE);
    FAILS(NOT_RESIDENT, DOWNLOAD(ticket, dctex_texture_create(ctx, DCTEX_TARGET_2D), 0));
    dctex_texture *indices = upload(noise_image(DCTEX_FORMAT_R8, SIDE, SIDE, 1));
    FAILS(NO_PALETTE, DOWNLOAD(ticket, indices, 0));
    FAILS(NOT_RESIDENT,
          DOWNLOAD(ticket, upload_palettes(noise_image(DCTEX_FORMAT_RGBA8, SIDE, SIDE, 2)), 0));
    dctex_texture *texture = upload(picture(3));
    FAILS(NOT_RESIDENT, DOWNLOAD(ticket, indices, 0));
    FAILS(NOT_RESIDENT, DOWNLOAD(ticket, texture, .level = 1));
    dctex_texture *with_alpha = upload(noise_image(DCTEX_FORMAT_RG8, SIDE, SIDE, 4));
    OK(dctex_texture_ensure_baked(with_alpha, 0, NULL, 0, NULL));
    FAILS(NOT_RESIDENT, DOWNLOAD(ticket, with_alpha, .palette_offset = 256));
    assert_status(ticket, READY);
}

TEST(slices_lie_one_after_another)
{
    START(0);
    struct image all = noise_image(DCTEX_FORMAT_R8, 9, 12 * 5, 1);
    for (dctex_target target = DCTEX_TARGET_2D_ARRAY; target <= DCTEX_TARGET_3D; target++) {
        uint32_t slices = target == DCTEX_TARGET_CUBE ? 6 : 12, first = slices - 6;
        dctex_texture *texture = dctex_texture_create(ctx, target);
        OK(dctex_texture_image_slices(texture, all.format, false, 9, 5, slices, all.bytes));
        dctex_ticket *ticket = TICKET(.width = 9, .height = 5, .depth_or_slices = 6,
                                      .target = target, .format = all.format);
        OK(DOWNLOAD(ticket, texture, .region = { .slice = first }));
        dctex_box box;
        OK(dctex_ticket_map(ticket, 2, &box));
        assert_true(box.slices == 4 && box.bytes_per_pixel == 1 && box.bytes_per_row == 9 &&
                    box.bytes_per_image == 45);
        assert_memory_equal(box.data, all.bytes + (first + 2) * 45, 4 * 45);
    }
}

TEST(a_pending_render_is_copied_once_it_is_proved_over)
{
    START(0);
    dctex_texture *target = create_target(SIDE, SIDE);
    dctex_ticket *accurate = whole_ticket(), *inaccurate = whole_ticket();
    render_into(target, upload(picture(1)));
    OK(DOWNLOAD(accurate, target, .accurate_tracking = true));
    OK(DOWNLOAD(inaccurate, target, 0));
    assert_false(dctex_ticket_query_is_done(accurate));
    begin(NULL);
    assert_false(dctex_ticket_query_is_done(accurate));
    finish();
    assert_false(dctex_ticket_query_is_done(inaccurate));
    assert_true(dctex_ticket_query_is_done(accurate));
    assert_holds(accurate, picture(1), 0);
    assert_holds(inaccurate, picture(1), 0);
    assert_int_equal(COUNTER(STALLS), 0);
}

TEST(inaccurate_tracking_answers_from_the_next_scene_on)
{
    START(0);
    dctex_ticket *ticket = whole_ticket();
    OK(DOWNLOAD(ticket, upload(picture(1)), 0));
    assert_false(dctex_ticket_query_is_done(ticket));
    empty_scene();
    assert_true(dctex_ticket_query_is_done(ticket));
}

TEST(a_map_waits_inside_a_scene_and_outside)
{
    START(0);
    dctex_texture *target = create_target(SIDE, SIDE);
    dctex_ticket *ticket = whole_ticket();
    render_into(target, upload(picture(1)));
    OK(DOWNLOAD(ticket, target, 0));
    assert_holds(ticket, picture(1), 0);
    render_into(target, upload(picture(2)));
    begin(NULL);
    OK(DOWNLOAD(ticket, target, 0));
    assert_holds(ticket, picture(2), 0);
    finish();
    assert_int_equal(COUNTER(STALLS), 2);
}

TEST(a_download_is_copied_before_the_next_render_overwrites_it)
{
    START(0);
    dctex_texture *target = create_target(SIDE, SIDE);
    dctex_ticket *tickets[3];
    for (uint32_t i = 0; i < 3; i++) {
        render_into(target, upload(picture(i)));
        tickets[i] = whole_ticket();
        OK(DOWNLOAD(tickets[i], target, 0));
    }
    for (uint32_t i = 0; i < 3; i++)
        assert_holds(tickets[i], picture(i), 0);
}

TEST(three_frames_deep_never_stalls)
{
    START(0);
    dctex_texture *target = create_target(SIDE, SIDE);
    dctex_ticket *tickets[3] = { whole_ticket(), whole_ticket(), whole_ticket() };
    for (uint32_t frame = 0; frame < 9; frame++) {
        if (frame >= 3) {
            assert_true(dctex_ticket_query_is_done(tickets[frame % 3]));
            assert_holds(tickets[frame % 3], picture(frame - 3), 0);
        }
        render_into(target, upload(picture(frame)));
        OK(DOWNLOAD(tickets[frame % 3], target, 0));
        render_into(NULL, target);
    }
    assert_int_equal(COUNTER(STALLS), 0);
}

TEST(a_download_follows_a_texture_that_is_streamed_in)
{
    START(.context = { .upload_budget = STORE_BYTES / 2 });
    dctex_texture *texture = upload_deferred(picture(1));
    dctex_ticket *patient = whole_ticket(), *hasty = whole_ticket();
    OK(DOWNLOAD(hasty, texture, .accurate_tracking = true, .immediate = true));
    empty_scene();
    assert_false(dctex_ticket_query_is_done(hasty));
    empty_scene();
    assert_true(dctex_ticket_query_is_done(hasty));
    assert_holds(hasty, picture(1), 0);

    OK(replace(texture, picture(2)));
    OK(DOWNLOAD(patient, texture, .accurate_tracking = true));
    OK(DOWNLOAD(hasty, texture, .accurate_tracking = true, .immediate = true));
    assert_false(dctex_ticket_query_is_done(patient));
    assert_true(dctex_ticket_query_is_done(hasty));
    assert_holds(hasty, picture(1), 0);
    empty_scene();
    assert_holds(patient, picture(2), 0);
    assert_true(dctex_texture_is_ready(texture));
}

static void assert_cancelled(dctex_ticket *ticket, dctex_result cause)
{
    dctex_box box;
    assert_status(ticket, READY);
    assert_true(dctex_ticket_query_is_done(ticket));
    assert_int_equal(dctex_ticket_map(ticket, 0, &box), cause);
}

TEST(destruction_eviction_a_new_size_or_a_failure_cancels)
{
    START(.heap_limit = 2 * STORE_BYTES + STORE_BYTES / 2, .context = { .upload_budget = 512 });
    dctex_ticket *ticket = whole_ticket();
    dctex_texture *target = create_target(SIDE, SIDE);
    begin(target);
    finish();
    OK(DOWNLOAD(ticket, target, 0));
    OK(dctex_texture_destroy(target));
    assert_cancelled(ticket, DCTEX_ERROR_CANCELLED);
    OK(dctex_context_wait(ctx));

    dctex_texture *texture = upload_deferred(picture(1));
    OK(DOWNLOAD(ticket, texture, 0));
    OK(replace(texture, noise_image(DCTEX_FORMAT_RGB565, 8, 8, 2)));
    assert_cancelled(ticket, DCTEX_ERROR_CANCELLED);

    OK(replace(texture, picture(1)));
    OK(DOWNLOAD(ticket, texture, 0));
    empty_scene();
    create_target(SIDE, SIDE);
    assert_status(ticket, DOWNLOADING);
    target = create_target(SIDE, SIDE);
    assert_cancelled(ticket, DCTEX_ERROR_CANCELLED);

    OK(dctex_texture_prefetch(texture));
    OK(DOWNLOAD(ticket, texture, 0));
    empty_scene();
    assert_cancelled(ticket, DCTEX_ERROR_VRAM_FULL);

    OK(dctex_texture_destroy(target));
    OK(dctex_texture_prefetch(texture));
    OK(DOWNLOAD(ticket, texture, 0));
    assert_holds(ticket, picture(1), 0);
}

TEST(a_ticket_is_a_listener_until_it_is_destroyed)
{
    START(0);
    dctex_texture *texture = upload_deferred(picture(1));
    dctex_ticket *ticket = whole_ticket(), *destroyed = whole_ticket();
    OK(DOWNLOAD(ticket, texture, 0));
    OK(DOWNLOAD(destroyed, texture, 0));
    OK(dctex_ticket_destroy(destroyed));
    const dctex_listener *listener = dctex_ticket_listener(ticket);
    assert_false(listener->should_stay_loaded(listener->user, texture));
    listener->texture_changed(listener->user,
                              &(dctex_event){ .texture = texture, .reason = DCTEX_REASON_DELETED });
    empty_scene();
    assert_cancelled(ticket, DCTEX_ERROR_CANCELLED);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CASE(sizes_of_each_target),
        CASE(the_state_table),
        CASE(each_store_gives_its_own_format_and_rgba8),
        CASE(it_reads_vram_and_not_the_host_store),
        CASE(the_region_must_be_the_tickets_size),
        CASE(what_is_not_in_vram_is_an_error),
        CASE(slices_lie_one_after_another),
        CASE(a_pending_render_is_copied_once_it_is_proved_over),
        CASE(inaccurate_tracking_answers_from_the_next_scene_on),
        CASE(a_map_waits_inside_a_scene_and_outside),
        CASE(a_download_is_copied_before_the_next_render_overwrites_it),
        CASE(three_frames_deep_never_stalls),
        CASE(a_download_follows_a_texture_that_is_streamed_in),
        CASE(destruction_eviction_a_new_size_or_a_failure_cancels),
        CASE(a_ticket_is_a_listener_until_it_is_destroyed),
    };
    return rig_run("ticket", tests, COUNT_OF(tests));
}
