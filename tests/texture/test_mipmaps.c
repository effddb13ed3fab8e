/* Mip levels that uploads generate. */
#include "rig.h"

static dctex_texture *upload_with_levels(struct image image, bool deferred)
{
    dctex_texture *texture = dctex_texture_create(ctx, DCTEX_TARGET_2D);
    OK(dctex_texture_set_mipmaps(texture, true));
    OK(dctex_texture_set_store_format(texture, DCTEX_FORMAT_RGB565));
    OK(dctex_texture_set_deferred(texture, deferred));
    OK(replace(texture, image));
    return texture;
}

static const uint8_t *read_level(dctex_texture *texture, uint32_t level, uint32_t width,
                                 uint32_t height)
{
    dctex_ticket *ticket = TICKET(.width = width, .height = height);
    OK(DOWNLOAD(ticket, texture, .level = level));
    dctex_box box;
    OK(dctex_ticket_map(ticket, 0, &box));
    return box.data;
}

/* Each texel is the mean of the block that it covers, with the picture's edges repeated. */
static void expect_means(dctex_texture *texture, struct image image, uint32_t levels)
{
    assert_int_equal(dctex_texture_levels(texture), levels);
    for (uint32_t level = 0, block = 1; level < levels; level++, block *= 2) {
        uint32_t width = (image.width + block - 1) / block,
                 height = (image.height + block - 1) / block;
        const uint8_t *texels = read_level(texture, level, width, height);
        for (uint32_t at = 0; at < width * height; at++) {
            uint32_t green = 0;
            for (uint32_t i = 0; i < block * block; i++) {
                uint32_t x = at % width * block + i % block, y = at / width * block + i / block;
                green += image_texel(image, x < image.width ? x : image.width - 1,
                                     y < image.height ? y : image.height - 1)[1];
            }
            /* Six bits are kept, and each halving may round. */
            assert_true(abs(texels[4 * at + 1] - (int)(green / (block * block))) <=
                        3 + (int)(level + 1) / 2);
        }
    }
}

/* Noise alone would make every small level the same grey. */
static struct image slope(uint32_t width, uint32_t height, uint64_t seed)
{
    struct image image = noise_image(DCTEX_FORMAT_RGB8, width, height, seed);
    for (uint32_t y = 0; y < height; y++)
        for (uint32_t x = 0; x < width; x++)
            image_texel(image, x, y)[1] =
                image_texel(image, x, y)[0] / 4 + 128 * x / width + 64 * y / height;
    return image;
}

TEST(each_level_is_the_mean_of_the_picture)
{
    START(0);
    const uint32_t sizes[][3] = {
        { 1, 1, 4 }, { 8, 8, 4 }, { 16, 16, 5 }, { 100, 21, 8 }, { 9, 64, 7 }
    };
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        struct image image = slope(sizes[i][0], sizes[i][1], i);
        expect_means(upload_with_levels(image, false), image, sizes[i][2]);
    }
}

TEST(levels_follow_updates_streaming_and_the_switch)
{
    START(.context = { .upload_budget = 1024 });
    struct image image = slope(64, 64, 1), part = noise_image(DCTEX_FORMAT_RGB8, 20, 20, 2);
    dctex_texture *texture = upload_with_levels(image, true);
    for (int frame = 0; frame < 8; frame++) {
        assert_false(dctex_texture_is_ready(texture));
        empty_scene();
    }
    assert_true(dctex_texture_is_ready(texture));
    expect_means(texture, image, 7);

    OK(dctex_texture_set_deferred(texture, false));
    OK(patch(texture, part, 30, 3));
    image_paste(image, part, 30, 3);
    expect_means(texture, image, 7);
    OK(dctex_texture_set_mipmaps(texture, false));
    OK(dctex_texture_acquire_vram(texture, 0, NULL));
    expect_means(texture, image, 1);
    assert_int_equal(
        dctex_texture_levels(upload_with_levels(noise_image(DCTEX_FORMAT_R8, 8, 8, 1), false)), 1);
}

TEST(what_is_transparent_does_not_tint_the_rest)
{
    START(0);
    struct image image = noise_image(DCTEX_FORMAT_RGBA8, 8, 8, 1);
    for (uint32_t i = 0; i < 64; i++)
        memcpy(image.bytes + 4 * i, i % 2 ? "\xFF\0\0\xFF" : "\0\xFF\0\0", 4);
    dctex_texture *texture = upload(image);
    OK(dctex_texture_set_mipmaps(texture, true));
    OK(dctex_texture_acquire_vram(texture, 0, NULL));
    assert_memory_equal(read_level(texture, 3, 1, 1), "\xFF\0\0\x88", 4);
}

TEST(the_chip_finds_the_levels)
{
    START(0);
    struct image stripes = noise_image(DCTEX_FORMAT_RGB565, 64, 64, 1);
    for (uint32_t i = 0; i < 64 * 64; i++)
        memset(stripes.bytes + 2 * i, i % 2 ? 255 : 0, 2);
    dctex_texture *texture = upload_with_levels(stripes, false);
    void *texels;
    uint32_t stride;
    FAILS(FORMAT, dctex_texture_map_streaming(texture, &texels, &stride));
    begin(NULL);
    OK(DRAW(.texture = texture));
    for (uint32_t side = 32; side >= 1; side /= 2)
        OK(DRAW(.texture = texture, .x = 100.0F + 2 * side, .width = side, .height = side));
    finish();
    assert_shows(0, 0, stripes, 0);

    /* A console shows level 0 at exactly half size, since its divide comes out slightly low. */
    uint32_t at_half_size = pvrsim_test_pixel(100 + 2 * 32, 31);
    assert_true(at_half_size == 0xFF000000 || at_half_size == 0xFFFFFFFF);
    for (uint32_t side = 16; side >= 1; side /= 2)
        assert_int_equal(pvrsim_test_pixel(100 + 2 * side, side - 1),
                         widen(DCTEX_FORMAT_RGB565, 0x8410));
}

/* The one green texel is a quarter as bright in each level as in the last. */
TEST(each_size_shows_its_own_level)
{
    START(0);
    struct image image = noise_image(DCTEX_FORMAT_RGB8, 16, 16, 1);
    for (uint32_t i = 0; i < 16 * 16; i++)
        memcpy(image.bytes + 3 * i, i ? "\0\0\xFF" : "\0\xFF\xFF", 3);
    dctex_texture *texture = upload_with_levels(image, false);
    const float sides[] = { 12, 6, 3, 1.5F, 0.75F };
    const uint16_t greens[] = { 63, 16, 4, 1, 0 };
    begin(NULL);
    for (uint32_t level = 0; level < COUNT_OF(sides); level++)
        OK(DRAW(.texture = texture, .x = 20.0F * level, .width = sides[level],
                .height = sides[level]));
    finish();
    for (uint32_t level = 0; level < COUNT_OF(sides); level++)
        assert_int_equal(pvrsim_test_pixel(20 * level, 0),
                         widen(DCTEX_FORMAT_RGB565, greens[level] << 5 | 31));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CASE(each_level_is_the_mean_of_the_picture),
        CASE(levels_follow_updates_streaming_and_the_switch),
        CASE(what_is_transparent_does_not_tint_the_rest),
        CASE(the_chip_finds_the_levels),
        CASE(each_size_shows_its_own_level),
    };
    return rig_run("mipmaps", tests, COUNT_OF(tests));
}
