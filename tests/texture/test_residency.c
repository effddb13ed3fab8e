/* Eviction, stores that a render still needs, streaming, and listeners. */
#include "rig.h"

#define SIDE 128U
#define STORE_BYTES (2 * SIDE * SIDE)
#define ROOM_FOR(stores) ((stores)*STORE_BYTES + STORE_BYTES / 2)

static struct image picture(uint64_t seed)
{
    return noise_image(DCTEX_FORMAT_RGB565, SIDE, SIDE, seed);
}

static bool resident(const dctex_texture *texture)
{
    return dctex_texture_vram_pointer(texture, 0) != NULL;
}

static void show(dctex_texture *texture)
{
    begin(NULL);
    OK(DRAW(.texture = texture));
    finish();
}

/* A letter for each reason, in the order of the enum. */
struct diary {
    char reasons[32];
    dctex_result error;
    bool stay;
};

static void write_diary(void *user, const dctex_event *event)
{
    struct diary *diary = user;
    diary->reasons[strlen(diary->reasons)] = "?HhGLMSmXfRD"[event->reason];
    if (event->error)
        diary->error = event->error;
}

static bool read_wish(void *user, const dctex_texture *texture)
{
    (void)texture;
    return ((struct diary *)user)->stay;
}

static struct diary *keep_diary(dctex_texture *texture)
{
    struct diary *diary = scratch(sizeof *diary);
    OK(dctex_texture_add_listener(texture, &(dctex_listener){ .texture_changed = write_diary,
                                                              .should_stay_loaded = read_wish,
                                                              .user = diary }));
    return diary;
}

TEST(the_least_recently_used_store_goes_and_a_draw_rebuilds_it)
{
    START(.heap_limit = ROOM_FOR(3));
    dctex_texture *a = upload(picture(1)), *b = upload(picture(2)), *c = upload(picture(3));
    show(a);
    OK(dctex_context_wait(ctx));
    dctex_texture *d = upload(picture(4));
    assert_true(resident(a) && !resident(b) && resident(c) && resident(d));
    assert_false(dctex_texture_is_ready(b));
    show(b);
    assert_shows(0, 0, picture(2), 0);
    assert_true(resident(a) && resident(b) && !resident(c) && resident(d));
    assert_int_equal(COUNTER(EVICTIONS), 2);
    assert_int_equal(COUNTER(VRAM_BYTES), 3 * STORE_BYTES);
}

TEST(the_last_scene_is_waited_for_and_the_open_one_never_robbed)
{
    START(.heap_limit = ROOM_FOR(1));
    dctex_texture *a = upload(picture(1)), *b = upload(picture(2));
    show(a);
    begin(NULL);
    OK(DRAW(.texture = b));
    assert_int_equal(COUNTER(STALLS), 1);
    assert_shows(0, 0, picture(1), 0);
    FAILS(VRAM_FULL, DRAW(.texture = a));
    FAILS(VRAM_FULL, replace(b, picture(3)));
    finish();
    assert_shows(0, 0, picture(2), 0);
    assert_memory_equal(dctex_texture_pixels(b, 0), picture(2).bytes, STORE_BYTES);
}

TEST(targets_streams_and_wanted_textures_stay)
{
    START(.heap_limit = ROOM_FOR(4));
    dctex_texture *target = create_target(SIDE, SIDE), *stream = upload(picture(1));
    void *texels;
    uint32_t stride;
    OK(dctex_texture_map_streaming(stream, &texels, &stride));
    dctex_texture *wanted = upload(picture(2));
    struct diary *diary = keep_diary(wanted);
    diary->stay = true;
    dctex_texture *last = NULL;
    for (int i = 0; i < 3; i++)
        last = upload(picture(3));
    assert_true(resident(target) && resident(stream) && resident(wanted));

    /* A request that cannot be met evicts nothing. */
    struct image large = noise_image(DCTEX_FORMAT_RGB565, 2 * SIDE, SIDE, 4);
    dctex_texture *newcomer = dctex_texture_create(ctx, DCTEX_TARGET_2D);
    FAILS(VRAM_FULL, replace(newcomer, large));
    assert_true(resident(last));
    assert_int_equal(dctex_texture_width(newcomer), 0);
    diary->stay = false;
    OK(replace(newcomer, large));
    assert_false(resident(wanted));
}

TEST(earlier_draws_keep_the_texels_they_were_made_with)
{
    START(0);
    dctex_texture *texture = upload(picture(1));
    struct image changed = picture(1), part = noise_image(DCTEX_FORMAT_RGB565, 5, 5, 2);
    image_paste(changed, part, 9, 9);
    begin(NULL);
    OK(DRAW(.texture = texture));
    OK(patch(texture, part, 9, 9));
    OK(DRAW(.texture = texture, .x = SIDE));
    OK(dctex_texture_destroy(texture));
    upload(picture(3));
    finish();
    upload(picture(4));
    assert_int_equal(COUNTER(VRAM_BYTES), 4 * STORE_BYTES);
    assert_shows(0, 0, picture(1), 0);
    assert_shows(SIDE, 0, changed, 0);
    empty_scene();
    empty_scene();
    assert_int_equal(COUNTER(VRAM_BYTES), 2 * STORE_BYTES);
    assert_int_equal(COUNTER(STALLS), 0);
}

TEST(after_a_scene_a_large_change_moves_and_a_small_one_waits)
{
    START(0);
    dctex_texture *texture = upload(picture(1));
    pvr_ptr_t first = dctex_texture_vram_pointer(texture, 0), second;
    show(texture);
    OK(replace(texture, picture(2)));
    assert_int_equal(COUNTER(STALLS), 0);
    assert_shows(0, 0, picture(1), 0);
    OK(dctex_texture_acquire_vram(texture, 0, &second));
    assert_ptr_not_equal(first, second);

    show(texture);
    OK(patch(texture, noise_image(DCTEX_FORMAT_RGB565, 4, 4, 3), 0, 0));
    assert_int_equal(COUNTER(STALLS), 1);
    assert_ptr_equal(dctex_texture_vram_pointer(texture, 0), second);
    assert_shows(0, 0, picture(2), 0);
}

static void stream_frame(dctex_texture *texture, struct image image)
{
    void *texels;
    uint32_t stride;
    OK(dctex_texture_map_streaming(texture, &texels, &stride));
    assert_int_equal(stride, 2 * SIDE);
    for (uint32_t i = 0; i < image.width * image.height; i++)
        ((volatile uint16_t *)texels)[i / image.width * SIDE + i % image.width] =
            image.bytes[2 * i] | image.bytes[2 * i + 1] << 8;
}

static void stream_frames(uint32_t room, uint32_t stalls)
{
    START(.heap_limit = ROOM_FOR(room));
    struct image frames[6];
    for (uint32_t i = 0; i < COUNT_OF(frames); i++)
        frames[i] = noise_image(DCTEX_FORMAT_RGB565, 100, 70, i);
    dctex_texture *texture = upload(frames[0]);
    for (uint32_t i = 1; i < COUNT_OF(frames); i++) {
        OK(dctex_scene_begin(ctx, NULL));
        stream_frame(texture, frames[i]);
        if (i > 1)
            assert_shows(0, 0, frames[i - 1], 0);
        pvr_list_begin(PVR_LIST_TR_POLY);
        OK(DRAW(.texture = texture));
        finish();
        assert_true(COUNTER(VRAM_BYTES) <= 2 * STORE_BYTES);
    }
    assert_int_equal(COUNTER(STALLS), stalls);
    assert_memory_equal(dctex_texture_pixels(texture, 0), frames[0].bytes, image_size(frames[0]));

    /* An upload goes back to the host store, whole. */
    OK(patch(texture, image_crop(frames[0], 0, 0, 1, 1), 0, 0));
    show(texture);
    assert_shows(0, 0, frames[0], 0);
}

TEST(streaming_maps_alternate_between_two_blocks)
{
    stream_frames(8, 0);
}

TEST(streaming_maps_stall_if_there_is_room_for_one)
{
    stream_frames(1, 4);
}

TEST(a_mapped_picture_has_its_edge_repeated_before_it_is_drawn)
{
    START(0);
    struct image image = noise_image(DCTEX_FORMAT_RGB565, 100, 70, 1);
    dctex_texture *texture = upload((struct image){ image.format, 100, 70, NULL });
    stream_frame(texture, image);
    pvr_ptr_t vram;
    OK(dctex_texture_acquire_vram(texture, 0, &vram));
    for (uint32_t y = 0; y <= 70; y++)
        for (uint32_t x = 0; x <= 100; x++)
            assert_memory_equal((const uint16_t *)vram + y * SIDE + x,
                                image_texel(image, x < 100 ? x : 99, y < 70 ? y : 69), 2);
}

TEST(only_rgb565_can_be_mapped)
{
    START(0);
    void *texels;
    uint32_t stride;
    FAILS(FORMAT, dctex_texture_map_streaming(upload(noise_image(DCTEX_FORMAT_RGBA8, 8, 8, 1)),
                                              &texels, &stride));
    FAILS(STATE, dctex_texture_map_streaming(create_target(8, 8), &texels, &stride));
}

TEST(deferred_uploads_keep_to_the_budget_of_each_frame)
{
    const uint32_t budget = 5 * 1024;
    START(.context = { .upload_budget = budget });
    struct image colors = palette_image(1, 1);
    upload_palettes(colors);
    dctex_texture *target = create_target(8, 8);
    const struct image images[] = { noise_image(DCTEX_FORMAT_RGB565, 70, 60, 2),
                                    run_image(DCTEX_FORMAT_R8, 65, 100, 3),
                                    noise_image(DCTEX_FORMAT_RGBA8, 33, 90, 4) };
    dctex_texture *textures[3];
    uint64_t before = COUNTER(UPLOADED_BYTES);
    for (size_t i = 0; i < 3; i++)
        textures[i] = upload_deferred(images[i]);

    /* Each store is 16 KB, so they arrive in frames 4, 7 and 10. */
    for (uint32_t frame = 1; frame <= 10; frame++) {
        begin(target);
        finish();
        begin(NULL);
        assert_int_equal(COUNTER(UPLOADED_BYTES) - before, frame < 10 ? frame * budget : 3 * 16384);
        for (uint32_t i = 0; i < 3; i++) {
            bool due = frame >= 4 + 3 * i;
            assert_int_equal(dctex_texture_is_ready(textures[i]), due);
            assert_int_equal(DRAW(.texture = textures[i], .x = 100.0F * i),
                             due ? DCTEX_OK : DCTEX_ERROR_NOT_READY);
        }
        finish();
    }
    for (uint32_t i = 0; i < 3; i++)
        assert_shows(100 * i, 0, images[i], .palette = colors.bytes);
}

TEST(a_deferred_texture_shows_its_old_texels_until_the_new_are_whole)
{
    START(.context = { .upload_budget = STORE_BYTES / 2 });
    dctex_texture *texture = upload_deferred(picture(1));
    OK(dctex_texture_acquire_vram(texture, 0, NULL));
    OK(replace(texture, picture(2)));
    show(texture);
    assert_shows(0, 0, picture(1), 0);
    OK(replace(texture, picture(3)));
    show(texture);
    assert_shows(0, 0, picture(1), 0);
    show(texture);
    assert_shows(0, 0, picture(3), 0);
}

TEST(a_prefetch_or_a_draw_queues_what_was_evicted)
{
    START(.heap_limit = ROOM_FOR(2));
    dctex_texture *plain = upload(picture(1)), *deferred = upload(picture(2));
    OK(dctex_texture_set_deferred(deferred, true));
    upload(picture(3));
    upload(picture(4));
    OK(dctex_texture_prefetch(plain));
    assert_false(resident(plain));
    begin(NULL);
    assert_true(resident(plain));
    FAILS(NOT_READY, DRAW(.texture = deferred));
    finish();
    show(deferred);
    assert_shows(0, 0, picture(2), 0);
}

TEST(listeners_hear_every_reason_that_can_occur)
{
    START(.heap_limit = ROOM_FOR(2));
    dctex_texture *texture = dctex_texture_create(ctx, DCTEX_TARGET_2D);
    struct diary *diary = keep_diary(texture);
    OK(replace(texture, picture(1)));
    assert_string_equal(diary->reasons, "HGR");
    show(texture);
    OK(replace(texture, picture(2)));
    assert_string_equal(diary->reasons, "HGRMR");
    OK(dctex_texture_set_render_target(texture, true));
    OK(dctex_texture_set_render_target(texture, false));
    assert_string_equal(diary->reasons, "HGRMRhS");

    create_target(SIDE, SIDE);
    create_target(SIDE, SIDE);
    assert_string_equal(diary->reasons, "HGRMRhSL");
    OK(dctex_texture_prefetch(texture));
    empty_scene();
    FAILS(VRAM_FULL, diary->error);
    OK(dctex_texture_destroy(texture));
    assert_string_equal(diary->reasons, "HGRMRhSLXLD");
}

static void meddle(void *user, const dctex_event *event)
{
    FAILS(STATE, dctex_texture_destroy(event->texture));
    FAILS(STATE, dctex_texture_mark_changed(event->texture, 0));
    FAILS(STATE, dctex_context_destroy(ctx));
    assert_int_equal(dctex_texture_width(event->texture), SIDE);
    const dctex_listener next = { .texture_changed = write_diary, .user = user };
    const dctex_listener self = { .texture_changed = meddle, .user = user };
    OK(dctex_texture_remove_listener(event->texture, &self));
    OK(dctex_texture_remove_listener(event->texture, &next));
}

TEST(a_listener_can_remove_listeners_and_change_nothing_else)
{
    START(0);
    dctex_texture *texture = upload(picture(1));
    struct diary removed = { 0 };
    const dctex_listener second = { .texture_changed = write_diary, .user = &removed };
    OK(dctex_texture_add_listener(
        texture, &(dctex_listener){ .texture_changed = meddle, .user = &removed }));
    OK(dctex_texture_add_listener(texture, &second));
    struct diary *third = keep_diary(texture);
    OK(dctex_texture_mark_changed(texture, 0));
    OK(dctex_texture_mark_changed(texture, 0));
    assert_string_equal(removed.reasons, "");
    assert_string_equal(third->reasons, "RR");
    FAILS(ARGUMENT, dctex_texture_remove_listener(texture, &second));
    OK(dctex_texture_destroy(texture));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CASE(the_least_recently_used_store_goes_and_a_draw_rebuilds_it),
        CASE(the_last_scene_is_waited_for_and_the_open_one_never_robbed),
        CASE(targets_streams_and_wanted_textures_stay),
        CASE(earlier_draws_keep_the_texels_they_were_made_with),
        CASE(after_a_scene_a_large_change_moves_and_a_small_one_waits),
        CASE(streaming_maps_alternate_between_two_blocks),
        CASE(streaming_maps_stall_if_there_is_room_for_one),
        CASE(a_mapped_picture_has_its_edge_repeated_before_it_is_drawn),
        CASE(only_rgb565_can_be_mapped),
        CASE(deferred_uploads_keep_to_the_budget_of_each_frame),
        CASE(a_deferred_texture_shows_its_old_texels_until_the_new_are_whole),
        CASE(a_prefetch_or_a_draw_queues_what_was_evicted),
        CASE(listeners_hear_every_reason_that_can_occur),
        CASE(a_listener_can_remove_listeners_and_change_nothing_else),
    };
    return rig_run("residency", tests, COUNT_OF(tests));
}
