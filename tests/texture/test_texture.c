/* The texture object: its facts, its uploads and its host store. */
#include "rig.h"

static const dctex_format upload_formats[] = { DCTEX_FORMAT_R8, DCTEX_FORMAT_RG8, DCTEX_FORMAT_RGB8,
                                               DCTEX_FORMAT_RGBA8, DCTEX_FORMAT_RGB565 };

static void assert_host_store(const dctex_texture *texture, struct image image)
{
    uint8_t *copy = scratch(image_size(image));
    OK(dctex_texture_get_image(texture, 0, image.format, false, copy));
    assert_memory_equal(copy, image.bytes, image_size(image));
}

/* Every byte, the padding too. */
static void assert_vram_store(const dctex_texture *texture, uint32_t slice, struct image image,
                              dctex_format store)
{
    uint32_t width = dctex_texture_padded_width(texture);
    uint32_t height = dctex_texture_padded_height(texture);
    bool indices = image.format == DCTEX_FORMAT_R8;
    uint8_t *vram = scratch(2 * width * height);
    assert_int_equal(pvrsim_test_read_vram(dctex_texture_vram_pointer(texture, slice), vram,
                                           (indices ? 1 : 2) * width * height),
                     PVRSIM_OK);
    for (uint32_t y = 0; y < height; y++) {
        for (uint32_t x = 0; x < width; x++) {
            uint32_t from_x = x < image.width ? x : image.width - 1;
            uint32_t from_y = y < image.height ? y : image.height - 1;
            uint32_t at = image.format == DCTEX_FORMAT_RGB565 ? y * width + x
                                                              : twiddled_index(x, y, width, height);
            if (indices)
                assert_int_equal(vram[at], *image_texel(image, from_x, from_y));
            else
                assert_int_equal(
                    widen(store, vram[2 * at] | vram[2 * at + 1] << 8),
                    stored_color(image, from_x, from_y, (struct look){ .store = store }));
        }
    }
}

static dctex_format store_of(dctex_format format)
{
    return format == DCTEX_FORMAT_RGB565 ? format : DCTEX_FORMAT_ARGB4444;
}

TEST(the_rig_agrees_with_the_hardware_examples)
{
    START(0);
    assert_int_equal(twiddled_index(5, 3, 8, 8), 39);
    assert_int_equal(twiddled_index(13, 2, 32, 8), 102);
    assert_int_equal(twiddled_index(2, 13, 8, 32), 89);
    assert_int_equal(widen(DCTEX_FORMAT_RGB565, 0x8410), 0xFF848284);
    assert_int_equal(widen(DCTEX_FORMAT_ARGB1555, 0xFFFF), 0xFFFFFFFF);
    assert_int_equal(narrow(DCTEX_FORMAT_ARGB4444, 0x1F2F3F4F), 0x1234);
}

TEST(static_facts)
{
    START(0);
    const uint32_t sizes[] = { 1, 2, 3, 4, 2 };
    for (size_t i = 0; i < COUNT_OF(upload_formats); i++) {
        assert_int_equal(dctex_bytes_per_pixel(upload_formats[i]), sizes[i]);
        OK(dctex_check_format_support(upload_formats[i]));
    }
    assert_int_equal(dctex_bytes_per_pixel((dctex_format)99), 0);
    FAILS(FORMAT, dctex_check_format_support(DCTEX_FORMAT_YUV422));
    assert_true(dctex_supports_immutable_storage() && dctex_supports_texture_readback());
    for (dctex_result a = DCTEX_OK; a <= DCTEX_ERROR_TIMEOUT; a++)
        for (dctex_result b = a + 1; b <= DCTEX_ERROR_TIMEOUT + 1; b++)
            assert_string_not_equal(dctex_result_message(a), dctex_result_message(b));
}

TEST(a_context_needs_a_pvr_and_a_sound_description)
{
    pvrsim_test_reset();
    assert_null(dctex_context_create(NULL));
    START(0);
    assert_null(dctex_context_create(&(dctex_context_desc){ .reserved_banks = 16 }));
    assert_null(dctex_context_create(&(dctex_context_desc){ .upload_budget = 511 }));
    assert_null(dctex_context_create(&(dctex_context_desc){ .palette_format = DCTEX_FORMAT_R8 }));
    assert_null(dctex_context_create(&(dctex_context_desc){ .reserved = { 0, 1 } }));
}

TEST(errors_are_kept_until_cleared)
{
    START(0);
    OK(dctex_check_errors(ctx));
    dctex_texture *texture = dctex_texture_create(ctx, DCTEX_TARGET_2D);
    FAILS(SIZE, dctex_texture_image(texture, 0, DCTEX_FORMAT_R8, false, 1025, 8, NULL));
    OK(dctex_texture_image(texture, 0, DCTEX_FORMAT_R8, false, 8, 8, NULL));
    FAILS(SIZE, dctex_check_errors(ctx));
    assert_non_null(strstr(dctex_error_detail(ctx), "1025x8"));
    dctex_clear_errors(ctx);
    OK(dctex_check_errors(ctx));
    assert_string_equal(dctex_error_detail(ctx), "");
    assert_null(dctex_texture_create(ctx, (dctex_target)5));
    FAILS(ARGUMENT, dctex_check_errors(ctx));
    FAILS(ARGUMENT, dctex_texture_set_label(NULL, "nothing"));
    OK(dctex_texture_destroy(NULL));
}

TEST(facts_of_each_format)
{
    START(0);
    const uint32_t words[] = { 0x30000000, 0x10000000, 0x10000000, 0x10000000, 0x0C000000 };
    for (size_t i = 0; i < COUNT_OF(upload_formats); i++) {
        dctex_format format = upload_formats[i];
        dctex_texture *texture = dctex_texture_create(ctx, DCTEX_TARGET_2D);
        assert_null(dctex_texture_pixels(texture, 0));
        assert_int_equal(dctex_texture_padded_width(texture), 0);
        OK(replace(texture, noise_image(format, 100, 3, 1)));
        assert_int_equal(dctex_texture_target(texture), DCTEX_TARGET_2D);
        assert_int_equal(dctex_texture_width(texture), 100);
        assert_int_equal(dctex_texture_height(texture), 3);
        assert_int_equal(dctex_texture_padded_width(texture), 128);
        assert_int_equal(dctex_texture_padded_height(texture), 8);
        assert_true(dctex_texture_u_scale(texture) == 0.78125F);
        assert_true(dctex_texture_v_scale(texture) == 0.375F);
        assert_int_equal(dctex_texture_levels(texture), 1);
        assert_int_equal(dctex_texture_format(texture), format);
        assert_int_equal(dctex_texture_upload_format(texture), format);
        assert_int_equal(dctex_texture_stride_bytes(texture), 100 * dctex_bytes_per_pixel(format));
        assert_int_equal(dctex_texture_vram_format(texture), words[i]);
        assert_int_equal(dctex_texture_is_indexed(texture), format == DCTEX_FORMAT_R8);
        assert_int_equal(dctex_texture_needs_palette_bake(texture), format == DCTEX_FORMAT_RG8);
        assert_int_equal(!dctex_texture_vram_pointer(texture, 0), format == DCTEX_FORMAT_RG8);
        assert_false(dctex_texture_is_palette(texture) || dctex_texture_is_render_target(texture));
    }
}

TEST(ids_are_unique_and_versions_rise_across_textures)
{
    START(0);
    struct image image = noise_image(DCTEX_FORMAT_RGB565, 8, 8, 1);
    dctex_texture *first = upload(image), *second = upload(image);
    uint32_t id = dctex_texture_id(second), version = dctex_texture_content_version(second);
    assert_true(id > dctex_texture_id(first) && version > dctex_texture_content_version(first));
    OK(dctex_texture_destroy(second));
    assert_true(dctex_texture_id(dctex_texture_create(ctx, DCTEX_TARGET_2D)) > id);
    for (int change = 0; change < 3; change++) {
        OK(change == 0   ? patch(first, image_crop(image, 0, 0, 1, 1), 0, 0)
           : change == 1 ? dctex_texture_mark_changed(first, 0)
                         : replace(first, image));
        assert_true(dctex_texture_content_version(first) > version);
        version = dctex_texture_content_version(first);
    }
}

TEST(stores_are_twiddled_and_their_padding_repeats_the_edge)
{
    START(0);
    const uint32_t sizes[][2] = { { 1, 1 },  { 8, 8 },    { 9, 17 },   { 100, 60 },
                                  { 5, 70 }, { 1024, 3 }, { 2, 1024 }, { 513, 33 } };
    for (size_t f = 0; f < COUNT_OF(upload_formats); f++) {
        for (size_t i = 0; i < COUNT_OF(sizes) && upload_formats[f] != DCTEX_FORMAT_RG8; i++) {
            struct image image = run_image(upload_formats[f], sizes[i][0], sizes[i][1], i);
            assert_vram_store(upload(image), 0, image, store_of(image.format));
        }
    }
}

TEST(a_texture_may_choose_its_store_format)
{
    START(0);
    struct image image = noise_image(DCTEX_FORMAT_RGBA8, 20, 12, 1);
    dctex_texture *texture = dctex_texture_create(ctx, DCTEX_TARGET_2D);
    OK(dctex_texture_set_store_format(texture, DCTEX_FORMAT_ARGB1555));
    OK(replace(texture, image));
    assert_int_equal(dctex_texture_vram_format(texture), PVR_TXRFMT_ARGB1555);
    assert_vram_store(texture, 0, image, DCTEX_FORMAT_ARGB1555);

    OK(dctex_texture_set_store_format(texture, DCTEX_FORMAT_RGB565));
    OK(dctex_texture_acquire_vram(texture, 0, NULL));
    assert_int_equal(dctex_texture_vram_format(texture), PVR_TXRFMT_RGB565);
    assert_vram_store(texture, 0, image, DCTEX_FORMAT_RGB565);
    FAILS(FORMAT, dctex_texture_set_store_format(texture, DCTEX_FORMAT_YUV422));
}

TEST(bgr_exchanges_red_and_blue_both_ways)
{
    START(0);
    const uint8_t given[][4] = { { 7 }, { 7, 9 }, { 1, 2, 3 }, { 1, 2, 3, 4 }, { 0x43, 0x08 } };
    const uint8_t kept[][4] = { { 7 }, { 7, 9 }, { 3, 2, 1 }, { 3, 2, 1, 4 }, { 0x41, 0x18 } };
    for (size_t i = 0; i < COUNT_OF(upload_formats); i++) {
        dctex_format format = upload_formats[i];
        uint32_t size = dctex_bytes_per_pixel(format);
        dctex_texture *whole = dctex_texture_create(ctx, DCTEX_TARGET_2D);
        OK(dctex_texture_image(whole, 0, format, true, 1, 1, given[i]));
        assert_memory_equal(dctex_texture_pixels(whole, 0), kept[i], size);
        uint8_t back[4];
        OK(dctex_texture_get_image(whole, 0, format, true, back));
        assert_memory_equal(back, given[i], size);

        struct image image = noise_image(format, 4, 4, i);
        dctex_texture *part = upload(image);
        OK(dctex_texture_sub_image(part, 0, 3, 2, 1, 1, format, true, given[i]));
        memcpy(image_texel(image, 3, 2), kept[i], size);
        assert_host_store(part, image);
        if (format != DCTEX_FORMAT_RG8)
            assert_vram_store(part, 0, image, store_of(format));
    }
}

TEST(sub_images_reach_both_stores_and_the_padding)
{
    START(0);
    const uint32_t places[][4] = { { 3, 5, 7, 9 },   { 60, 0, 10, 4 }, { 0, 39, 70, 1 },
                                   { 69, 39, 1, 1 }, { 15, 15, 2, 2 }, { 0, 0, 70, 40 } };
    for (size_t f = 0; f < COUNT_OF(upload_formats); f++) {
        struct image image = run_image(upload_formats[f], 70, 40, f);
        dctex_texture *texture = upload(image);
        for (size_t i = 0; i < COUNT_OF(places); i++) {
            struct image part = run_image(image.format, places[i][2], places[i][3], 10 + i);
            OK(patch(texture, part, places[i][0], places[i][1]));
            image_paste(image, part, places[i][0], places[i][1]);
            assert_host_store(texture, image);
            if (image.format != DCTEX_FORMAT_RG8)
                assert_vram_store(texture, 0, image, store_of(image.format));
        }
    }
}

TEST(a_small_change_uploads_one_tile)
{
    START(0);
    dctex_texture *texture = upload(noise_image(DCTEX_FORMAT_RGBA8, 256, 256, 1));
    assert_int_equal(COUNTER(UPLOADED_BYTES), 256 * 256 * 2);
    OK(patch(texture, noise_image(DCTEX_FORMAT_RGBA8, 4, 4, 2), 100, 100));
    assert_int_equal(COUNTER(UPLOADED_BYTES), 256 * 256 * 2 + 16 * 16 * 2);
}

TEST(bad_uploads_change_nothing)
{
    START(0);
    struct image image = noise_image(DCTEX_FORMAT_RGBA8, 16, 16, 1);
    struct image part = noise_image(DCTEX_FORMAT_RGBA8, 4, 4, 2);
    dctex_texture *texture = dctex_texture_create(ctx, DCTEX_TARGET_2D);
    FAILS(STATE, patch(texture, part, 0, 0));
    OK(replace(texture, image));
    uint32_t version = dctex_texture_content_version(texture);

    FAILS(SIZE, dctex_texture_image(texture, 0, DCTEX_FORMAT_R8, false, 8, 1025, NULL));
    FAILS(SIZE, dctex_texture_image(texture, 0, DCTEX_FORMAT_R8, false, 0, 8, NULL));
    FAILS(SIZE, dctex_texture_image(texture, UINT32_MAX, DCTEX_FORMAT_R8, false, 8, 8, NULL));
    FAILS(FORMAT, dctex_texture_image(texture, 0, (dctex_format)77, false, 8, 8, NULL));
    FAILS(SIZE, patch(texture, part, 13, 0));
    FAILS(SIZE, patch(texture, part, 0, 13));
    FAILS(SIZE, patch(texture, part, UINT32_MAX - 1, 0));
    FAILS(FORMAT, patch(texture, noise_image(DCTEX_FORMAT_RGB8, 4, 4, 3), 0, 0));
    FAILS(ARGUMENT, patch(texture, (struct image){ DCTEX_FORMAT_RGBA8, 4, 4, NULL }, 0, 0));
    FAILS(FORMAT, dctex_texture_get_image(texture, 0, DCTEX_FORMAT_R8, false, scratch(1024)));
    FAILS(SIZE, dctex_texture_get_image(texture, 1, image.format, false, scratch(1024)));

    assert_int_equal(dctex_texture_content_version(texture), version);
    assert_host_store(texture, image);
    assert_vram_store(texture, 0, image, DCTEX_FORMAT_ARGB4444);
}

TEST(what_the_pvr_cannot_use_is_accepted_and_not_stored)
{
    START(0);
    struct image image = noise_image(DCTEX_FORMAT_RGB8, 5, 5, 1);
    const uint8_t *other = noise_image(DCTEX_FORMAT_RGB8, 5, 5, 2).bytes;
    OK(dctex_set_unpack_alignment(ctx, 4));
    FAILS(ARGUMENT, dctex_set_unpack_alignment(ctx, 3));
    dctex_texture *texture = upload(image);
    uint32_t version = dctex_texture_content_version(texture);
    OK(dctex_texture_image(texture, 1, image.format, false, 2, 2, other));
    OK(dctex_texture_sub_image(texture, 1, 0, 0, 2, 2, image.format, false, other));
    OK(dctex_texture_compressed_image(texture, 0, 0x83F0, 4, 4, 8, other));
    OK(dctex_texture_compressed_sub_image(texture, 0, 0, 0, 4, 4, 0x83F0, 8, other));
    OK(dctex_texture_set_max_level(texture, 2));
    assert_int_equal(dctex_texture_content_version(texture), version);
    assert_int_equal(dctex_texture_levels(texture), 1);
    assert_host_store(texture, image);
    assert_vram_store(texture, 0, image, DCTEX_FORMAT_ARGB4444);
}

TEST(immutable_storage_takes_texels_but_no_new_shape)
{
    START(0);
    struct image image = noise_image(DCTEX_FORMAT_RGBA8, 12, 10, 1);
    dctex_texture *texture = dctex_texture_create(ctx, DCTEX_TARGET_2D);
    FAILS(SIZE, dctex_texture_storage(texture, 0, image.format, 12, 10));
    OK(dctex_texture_storage(texture, 4, image.format, 12, 10));
    assert_host_store(texture, (struct image){ image.format, 12, 10, scratch(image_size(image)) });
    assert_int_equal(COUNTER(VRAM_BYTES), 0);
    FAILS(STATE, replace(texture, image));
    FAILS(STATE, dctex_texture_storage(texture, 1, image.format, 12, 10));
    OK(patch(texture, image, 0, 0));
    assert_vram_store(texture, 0, image, DCTEX_FORMAT_ARGB4444);
}

TEST(writes_to_the_host_store_arrive_once_marked)
{
    START(0);
    struct image before = noise_image(DCTEX_FORMAT_RGBA8, 12, 10, 1);
    struct image after = noise_image(DCTEX_FORMAT_RGBA8, 12, 10, 2);
    dctex_texture *texture = upload(before);
    memcpy(dctex_texture_mutable_pixels(texture, 0), after.bytes, image_size(after));
    assert_vram_store(texture, 0, before, DCTEX_FORMAT_ARGB4444);
    OK(dctex_texture_mark_changed(texture, 0));
    assert_vram_store(texture, 0, after, DCTEX_FORMAT_ARGB4444);
}

TEST(static_indices_are_run_length_coded)
{
    START(0);
    for (dctex_format format = DCTEX_FORMAT_R8; format <= DCTEX_FORMAT_RG8; format++) {
        struct image image = run_image(format, 700, 90, format);
        dctex_texture *texture = upload(image);
        assert_true(COUNTER(HOST_BYTES) < image_size(image) / 2);
        assert_null(dctex_texture_pixels(texture, 0));
        assert_null(dctex_texture_mutable_pixels(texture, 0));
        assert_host_store(texture, image);

        OK(dctex_texture_set_dynamic(texture, true));
        assert_memory_equal(dctex_texture_mutable_pixels(texture, 0), image.bytes,
                            image_size(image));
        OK(replace(texture, image));
        assert_int_equal(COUNTER(HOST_BYTES), image_size(image));
        OK(dctex_texture_set_dynamic(texture, false));
        assert_null(dctex_texture_pixels(texture, 0));
        assert_host_store(texture, image);

        OK(replace(texture, noise_image(format, 700, 90, 1)));
        assert_int_equal(COUNTER(HOST_BYTES), image_size(image));
        OK(dctex_texture_destroy(texture));
    }
}

TEST(coded_stores_are_not_inflated_to_rebuild_vram)
{
    START(.heap_limit = 600 * 1024);
    upload_palettes(palette_image(1, 1));
    struct image image = run_image(DCTEX_FORMAT_R8, 1024, 512, 1);
    dctex_texture *indices = upload(image);
    dctex_texture *with_alpha = upload(run_image(DCTEX_FORMAT_RG8, 512, 512, 2));
    largest_malloc_since_last_asked();
    OK(dctex_texture_ensure_baked(with_alpha, 0, NULL, 0, NULL));
    assert_null(dctex_texture_vram_pointer(indices, 0));
    OK(dctex_texture_acquire_vram(indices, 0, NULL));
    assert_true(largest_malloc_since_last_asked() < 2048);
    assert_vram_store(indices, 0, image, DCTEX_FORMAT_R8);
}

TEST(each_slice_has_its_own_store)
{
    START(0);
    struct image all = noise_image(DCTEX_FORMAT_RGBA8, 10, 6 * 9, 1);
    dctex_texture *cube = dctex_texture_create(ctx, DCTEX_TARGET_CUBE);
    FAILS(SIZE, dctex_texture_image_slices(cube, all.format, false, 10, 9, 5, all.bytes));
    OK(dctex_texture_image_slices(cube, all.format, false, 10, 9, 6, all.bytes));
    assert_int_equal(dctex_texture_slices(cube), 6);
    assert_int_equal(dctex_texture_target(cube), DCTEX_TARGET_CUBE);

    struct image part = noise_image(all.format, 3, 3, 2);
    OK(dctex_texture_sub_image_slice(cube, 4, 7, 6, 3, 3, all.format, false, part.bytes));
    FAILS(SIZE, dctex_texture_sub_image_slice(cube, 6, 0, 0, 3, 3, all.format, false, part.bytes));
    image_paste(all, part, 7, 4 * 9 + 6);
    assert_host_store(cube, all);
    for (uint32_t slice = 0; slice < 6; slice++)
        assert_vram_store(cube, slice, image_crop(all, 0, 9 * slice, 10, 9), DCTEX_FORMAT_ARGB4444);
}

TEST(sampler_state_is_kept)
{
    START(0);
    dctex_texture *texture = dctex_texture_create(ctx, DCTEX_TARGET_2D);
    const dctex_swizzle identity[] = { DCTEX_SWIZZLE_RED, DCTEX_SWIZZLE_GREEN, DCTEX_SWIZZLE_BLUE,
                                       DCTEX_SWIZZLE_ALPHA };
    const dctex_swizzle mask[] = { DCTEX_SWIZZLE_ONE, DCTEX_SWIZZLE_ZERO, DCTEX_SWIZZLE_ONE,
                                   DCTEX_SWIZZLE_RED };
    assert_memory_equal(dctex_texture_swizzle(texture), identity, sizeof identity);
    OK(dctex_texture_set_swizzle(texture, mask[0], mask[1], mask[2], mask[3]));
    FAILS(ARGUMENT, dctex_texture_set_swizzle(texture, 0, 0, 0, (dctex_swizzle)6));
    assert_memory_equal(dctex_texture_swizzle(texture), mask, sizeof mask);

    OK(dctex_texture_set_min_filter(texture, DCTEX_FILTER_LINEAR));
    assert_int_equal(dctex_texture_min_filter(texture), DCTEX_FILTER_LINEAR);
    assert_int_equal(dctex_texture_mag_filter(texture), DCTEX_FILTER_NEAREST);
    OK(dctex_texture_set_mag_filter(texture, DCTEX_FILTER_LINEAR));
    FAILS(ARGUMENT, dctex_texture_set_mag_filter(texture, (dctex_filter)2));
    assert_int_equal(dctex_texture_mag_filter(texture), DCTEX_FILTER_LINEAR);

    assert_int_equal(dctex_texture_wrap_s(texture), DCTEX_WRAP_CLAMP);
    OK(dctex_texture_set_wrap(texture, DCTEX_WRAP_MIRROR));
    FAILS(ARGUMENT, dctex_texture_set_wrap(texture, (dctex_wrap)3));
    assert_int_equal(dctex_texture_wrap_s(texture), DCTEX_WRAP_MIRROR);
    assert_int_equal(dctex_texture_wrap_t(texture), DCTEX_WRAP_MIRROR);
}

TEST(units_hold_textures_until_unbound_or_destroyed)
{
    START(0);
    struct image image = noise_image(DCTEX_FORMAT_RGB565, 8, 8, 1);
    dctex_texture *texture = upload(image), *other = upload(noise_image(image.format, 8, 8, 2));
    FAILS(ARGUMENT, dctex_texture_bind(texture, DCTEX_MAX_TEXTURE_UNITS));
    OK(dctex_texture_bind(other, 0));
    OK(dctex_texture_bind(texture, 2));
    OK(dctex_texture_bind(texture, 7));
    begin(NULL);
    OK(DRAW(.unit = 2));
    FAILS(ARGUMENT, DRAW(.unit = 1));
    finish();
    assert_shows(0, 0, image, 0);

    OK(dctex_texture_unbind(texture));
    assert_null(dctex_bound_texture(ctx, 7));
    assert_ptr_equal(dctex_bound_texture(ctx, 2), texture);
    OK(dctex_texture_bind(other, 7));
    OK(dctex_texture_unbind(texture));
    assert_ptr_equal(dctex_bound_texture(ctx, 7), other);
    OK(dctex_unbind_unit(ctx, 7));
    assert_null(dctex_bound_texture(ctx, 7));
    OK(dctex_texture_destroy(texture));
    assert_null(dctex_bound_texture(ctx, 2));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CASE(the_rig_agrees_with_the_hardware_examples),
        CASE(static_facts),
        CASE(a_context_needs_a_pvr_and_a_sound_description),
        CASE(errors_are_kept_until_cleared),
        CASE(facts_of_each_format),
        CASE(ids_are_unique_and_versions_rise_across_textures),
        CASE(stores_are_twiddled_and_their_padding_repeats_the_edge),
        CASE(a_texture_may_choose_its_store_format),
        CASE(bgr_exchanges_red_and_blue_both_ways),
        CASE(sub_images_reach_both_stores_and_the_padding),
        CASE(a_small_change_uploads_one_tile),
        CASE(bad_uploads_change_nothing),
        CASE(what_the_pvr_cannot_use_is_accepted_and_not_stored),
        CASE(immutable_storage_takes_texels_but_no_new_shape),
        CASE(writes_to_the_host_store_arrive_once_marked),
        CASE(static_indices_are_run_length_coded),
        CASE(coded_stores_are_not_inflated_to_rebuild_vram),
        CASE(each_slice_has_its_own_store),
        CASE(sampler_state_is_kept),
        CASE(units_hold_textures_until_unbound_or_destroyed),
    };
    return rig_run("texture", tests, COUNT_OF(tests));
}
