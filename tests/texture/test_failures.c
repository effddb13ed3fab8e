/* Every allocation of every call fails in turn. The texture must be as it was, and nothing leak. */
#include "rig.h"

#define SIDE 32U

static struct image colors, before, after;
static dctex_texture *texture;

static dctex_result new_size(void)
{
    return replace(texture, image_crop(after, 0, 0, 20, 20));
}

static dctex_result same_size(void)
{
    return replace(texture, after);
}

static dctex_result part(void)
{
    return patch(texture, image_crop(after, 0, 0, 5, 5), 1, 1);
}

static dctex_result ready_made(void)
{
    return dctex_texture_load_pvr(texture, &(dctex_pvr_desc){ .format = DCTEX_FORMAT_RGB565,
                                                              .width = 8,
                                                              .height = 8,
                                                              .data = after.bytes,
                                                              .size = 128 });
}

static dctex_result palette_file(void)
{
    const uint8_t file[] = { 'D', 'P', 'A', 'L', 1, 0, 0, 0, 1, 2, 3, 4 };
    return dctex_texture_load_file(texture, file, sizeof file, 0);
}

static dctex_result bake(void)
{
    return dctex_texture_ensure_baked(texture, 0, NULL, 0, NULL);
}

static dctex_result decode(void)
{
    return dctex_texture_set_dynamic(texture, true);
}

static dctex_result add_listener(void)
{
    return dctex_texture_add_listener(texture, &(dctex_listener){ 0 });
}

static dctex_result create_others(void)
{
    dctex_texture *array = dctex_texture_create(ctx, DCTEX_TARGET_2D_ARRAY);
    if (!array || !TICKET(.width = 8, .height = 8))
        return dctex_check_errors(ctx);
    return dctex_texture_image_slices(array, DCTEX_FORMAT_R8, false, 8, 8, 3, after.bytes);
}

/* In a scene that has drawn the texture, so that no change can be made in place. */
static bool try_call(dctex_result (*call)(void), uint32_t nth_malloc)
{
    texture = upload(before);
    uint32_t version = dctex_texture_content_version(texture);
    begin(NULL);
    OK(DRAW(.texture = texture));
    fail_malloc(nth_malloc);
    dctex_result result = call();
    bool failed = fail_malloc(0);
    assert_int_equal(result, failed ? DCTEX_ERROR_HOST_MEMORY : DCTEX_OK);
    if (failed) {
        assert_int_equal(dctex_texture_content_version(texture), version);
        assert_null(dctex_texture_pixels(texture, 0));
        uint8_t texels[SIDE * SIDE];
        OK(dctex_texture_get_image(texture, 0, before.format, false, texels));
        assert_memory_equal(texels, before.bytes, sizeof texels);
        OK(DRAW(.texture = texture, .x = SIDE));
    }
    finish();
    assert_shows(failed ? SIDE : 0, 0, before, .palette = colors.bytes);
    return failed;
}

static void load_pictures(void)
{
    colors = palette_image(1, 1);
    before = run_image(DCTEX_FORMAT_R8, SIDE, SIDE, 2);
    after = run_image(DCTEX_FORMAT_R8, SIDE, SIDE, 3);
    upload_palettes(colors);
}

TEST(main_memory_runs_out)
{
    dctex_result (*const calls[])(void) = { new_size,   same_size,    part,
                                            ready_made, palette_file, bake,
                                            decode,     add_listener, create_others };
    long mallocs = live_mallocs();
    START(0);
    fail_malloc(1);
    assert_null(dctex_context_create(NULL));
    load_pictures();
    for (size_t i = 0; i < COUNT_OF(calls); i++) {
        uint32_t nth = 1;
        while (try_call(calls[i], nth))
            nth++;
        assert_true(nth > 1);
    }
    OK(dctex_context_destroy(ctx));
    ctx = NULL;
    assert_int_equal(live_mallocs(), mallocs);
}

TEST(video_memory_runs_out)
{
    dctex_result (*const calls[])(void) = { new_size,     same_size, part,         ready_made,
                                            palette_file, bake,      create_others };
    START(.heap_limit = 8192);
    load_pictures();
    texture = upload(before);
    uint32_t version = dctex_texture_content_version(texture);

    /* There is room for one slice of the array, which has to be given back. */
    pvr_ptr_t ballast = pvr_mem_malloc(pvr_mem_available() - 160);
    REQUIRE(ballast);
    begin(NULL);
    OK(DRAW(.texture = texture));
    for (size_t i = 0; i < COUNT_OF(calls); i++)
        FAILS(VRAM_FULL, calls[i]());
    OK(DRAW(.texture = texture, .x = SIDE));
    finish();
    assert_shows(SIDE, 0, before, .palette = colors.bytes);
    assert_int_equal(dctex_texture_content_version(texture), version);
    assert_int_equal(COUNTER(VRAM_BYTES), SIDE * SIDE);
    pvr_mem_free(ballast);
}

TEST(a_target_keeps_its_texels_if_they_cannot_be_copied_back)
{
    START(0);
    struct image image = noise_image(DCTEX_FORMAT_RGB565, SIDE, SIDE, 1);
    texture = upload(image);
    OK(dctex_texture_set_render_target(texture, true));
    fail_malloc(1);
    FAILS(HOST_MEMORY, dctex_texture_set_render_target(texture, false));
    assert_true(dctex_texture_is_render_target(texture));
    OK(dctex_texture_set_render_target(texture, false));
    assert_memory_equal(dctex_texture_pixels(texture, 0), image.bytes, image_size(image));
}

TEST(kos_refusing_a_block_that_should_fit_evicts)
{
    START(.fail_allocation = 2);
    struct image image = noise_image(DCTEX_FORMAT_RGB565, SIDE, SIDE, 1);
    dctex_texture *first = upload(image);
    upload(image);
    assert_null(dctex_texture_vram_pointer(first, 0));
}

TEST(a_slow_render_is_waited_for_and_a_hung_one_is_an_error)
{
    START(0);
    struct image image = noise_image(DCTEX_FORMAT_RGB565, SIDE, SIDE, 1);
    dctex_texture *target = create_target(SIDE, SIDE);
    dctex_ticket *ticket = TICKET(.width = SIDE, .height = SIDE);
    begin(target);
    OK(DRAW(.texture = upload(image)));
    finish();
    OK(DOWNLOAD(ticket, target, 0));

    dctex_box box;
    fail_waits(UINT32_MAX);
    FAILS(TIMEOUT, dctex_scene_begin(ctx, NULL));
    FAILS(TIMEOUT, dctex_ticket_map(ticket, 0, &box));
    assert_int_equal(COUNTER(SCENES), 1);
    fail_waits(3);
    assert_holds(ticket, image, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CASE(main_memory_runs_out),
        CASE(video_memory_runs_out),
        CASE(a_target_keeps_its_texels_if_they_cannot_be_copied_back),
        CASE(kos_refusing_a_block_that_should_fit_evicts),
        CASE(a_slow_render_is_waited_for_and_a_hung_one_is_an_error),
    };
    return rig_run("failures", tests, COUNT_OF(tests));
}
