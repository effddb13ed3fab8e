/* Textures and colours as whole scenes show them. Expected texels are worked out here. */
#include "rig.h"
#include "texel/layout.h"
#include "texel/twiddle.h"

#define WHITE 0xFFFFFFFFU
#define CLAMP_UV (3U << 15)
#define FLIP_UV (3U << 17)
#define SECONDARY_SOURCE (1U << 25)
#define SECONDARY_DESTINATION (1U << 24)

static struct rig *open_tile(void)
{
    return rig_open((struct rig_options){ 1, 1, .threads = 1 });
}

static uint16_t *texture_words(const struct rig *rig)
{
    return (uint16_t *)(rig->vram + RIG_TEXTURE);
}

static uint32_t finish(struct rig *rig)
{
    rig_render(rig);
    rig_begin(rig);
    return rig_pixel(rig, 0, 0);
}

static void fill(struct rig *rig, uint32_t tsp, uint32_t argb)
{
    rig_header(rig, POLYGON(TRANSLUCENT), DEPTH(ALWAYS), tsp, 0);
    RIG_QUAD(rig, 0, 0, 32, 32, 1, .argb = argb);
}

static uint32_t draw_texture(struct rig *rig, uint32_t tsp, uint32_t tcw, float side, float u0,
                             float u1, float v0, float v1)
{
    rig_header(rig, POLYGON(TRANSLUCENT) | TEXTURED, DEPTH(ALWAYS), REPLACE | tsp, tcw);
    RIG_QUAD(rig, 0, 0, side, side, 1, WHITE, 0, u0, v0, u1, v1);
    return finish(rig);
}

static uint32_t expected_texel(const struct rig *rig, uint32_t tcw, uint32_t number,
                               const uint32_t *palette)
{
    enum texel_format format = TCW_FORMAT(tcw);
    uint32_t bit = number * texel_format_bits(format);
    const uint8_t *data = rig->vram + RIG_TEXTURE;
    const uint8_t *byte =
        tcw & COMPRESSED ? data + 8 * data[2048 + bit / 64] + bit % 64 / 8 : data + bit / 8;
    if (format == TEXEL_PAL4)
        return palette[16 * TCW_PAL_SELECT(tcw) + (*byte >> bit % 8 & 15)];
    if (format == TEXEL_PAL8)
        return palette[TCW_PAL_SELECT(tcw) / 16 * 256 + *byte];
    return texel_unpack(format, byte[0] | byte[1] << 8);
}

/* The same addresses are written anew each time, which the texture cache has to notice. */
static void check_one_to_one(struct rig *rig, uint64_t *seed, uint32_t lu, uint32_t lv,
                             uint32_t tcw, const uint32_t *palette)
{
    bool linear = TCW_FORMAT(tcw) < TEXEL_PAL4 && tcw & LINEAR;
    uint32_t width = 1U << lu, height = 1U << lv, pitch = (tcw & STRIDED) == STRIDED ? 96 : width;
    uint32_t x0 = random_below(seed, width), y0 = random_below(seed, height);
    random_fill(seed, rig->vram + RIG_TEXTURE + random_below(seed, 2 * width * height), 64);
    draw_texture(rig, SIZE(lu, lv), tcw, 32, (float)x0 / (float)width,
                 (float)(x0 + 32) / (float)width, (float)y0 / (float)height,
                 (float)(y0 + 32) / (float)height);
    for (uint32_t pixel = 0; pixel < 1024; pixel++) {
        uint32_t x = (x0 + pixel % 32) % width, y = (y0 + pixel / 32) % height;
        uint32_t number = linear ? y * pitch + x : texel_twiddle(x, y, lu < lv ? lu : lv);
        assert_int_equal(rig_pixel(rig, pixel % 32, pixel / 32),
                         expected_texel(rig, tcw, number, palette));
    }
}

TEST(every_size_and_layout_draws_one_to_one)
{
    const uint32_t layouts[] = {
        TEXTURE(ARGB1555),
        TEXTURE(RGB565) | LINEAR,
        TEXTURE(ARGB4444) | STRIDED,
        TEXTURE(RGB565) | COMPRESSED,
        TEXTURE(RGB565) | COMPRESSED | LINEAR,
        TEXTURE(PAL4) | 45 << 21,
        TEXTURE(PAL8) | 39 << 21,
        TEXTURE(PAL4) | COMPRESSED,
        TEXTURE(PAL8) | COMPRESSED | 16 << 21,
    };
    struct rig *rig = open_tile();
    uint64_t seed = 1;
    uint32_t palette[1024];
    random_fill(&seed, palette, sizeof palette);
    random_fill(&seed, rig->vram + RIG_TEXTURE, 0x200000);
    for (uint32_t i = 0; i < 1024; i++)
        rig_set(rig, PVRSIM_REG_PALETTE_RAM + 4 * i, palette[i]);
    RIG_SET(rig, TEXT_CONTROL, 3);
    for (size_t layout = 0; layout < COUNT_OF(layouts); layout++)
        for (uint32_t size = 0; size < 64; size++)
            check_one_to_one(rig, &seed, 3 + size / 8, 3 + size % 8, layouts[layout], palette);
    rig_close(rig);
}

TEST(raw_writes_and_palette_changes_show_in_the_next_render)
{
    struct rig *rig = open_tile();
    RIG_SET(rig, PALETTE_RAM, 0x1234F00F);
    const uint32_t widened[4] = { 0xFFE7007B, 0xFFF7007B, 0xFF0000FF, 0x1234F00F };
    for (uint32_t format = 0; format < 4; format++) {
        RIG_SET(rig, PAL_RAM_CTRL, format);
        assert_int_equal(draw_texture(rig, SIZE(5, 5), TEXTURE(PAL8), 32, 0, 1, 0, 1),
                         widened[format]);
    }
    for (uint16_t blue = 0; blue < 4; blue++) {
        texture_words(rig)[0] = blue;
        assert_int_equal(draw_texture(rig, SIZE(5, 5), TEXTURE(ARGB4444), 32, 0, 1, 0, 1),
                         17 * blue);
    }
    rig_close(rig);
}

/* Twenty-four of these decode to more than the cache holds. */
TEST(textures_beyond_the_cache_draw_the_same)
{
    struct rig *rig = open_tile();
    uint64_t seed = 2;
    random_fill(&seed, rig->vram + RIG_TEXTURE, 0x100000);
    for (uint32_t frame = 0; frame < 2; frame++) {
        for (uint32_t row = 0; row < 24; row++) {
            rig_header(rig, POLYGON(OPAQUE) | TEXTURED, DEPTH(GREATER), REPLACE | SIZE(10, 9),
                       (TEXTURE(RGB565) | LINEAR) + row + frame);
            RIG_QUAD(rig, 0, row, 32, 1, 1, WHITE, 0, 0, 0, 32.0F / 1024, 1.0F / 512);
        }
        finish(rig);
        for (uint32_t pixel = 0; pixel < 24 * 32; pixel++)
            assert_int_equal(
                rig_pixel(rig, pixel % 32, pixel / 32),
                texel_unpack(TEXEL_RGB565,
                             texture_words(rig)[4 * (pixel / 32 + frame) + pixel % 32]));
    }
    rig_close(rig);
}

TEST(coordinates_repeat_flip_or_clamp)
{
    static const struct {
        uint32_t tsp, tcw;
        const char *texels;
    } cases[] = {
        { 0, LINEAR, "01234567012345670123456701234567" },
        { FLIP_UV, LINEAR, "76543210012345677654321001234567" },
        { FLIP_UV, STRIDED, "01234567012345670123456701234567" },
        { FLIP_UV | CLAMP_UV, LINEAR, "00000000012345677777777777777777" },
    };
    struct rig *rig = open_tile();
    for (uint16_t i = 0; i < 8; i++)
        texture_words(rig)[i] = i;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        draw_texture(rig, cases[i].tsp, TEXTURE(ARGB4444) | cases[i].tcw, 32, -1, 3, 0.01F, 0.01F);
        for (uint32_t x = 0; x < 32; x++)
            assert_int_equal(rig_pixel(rig, x, 0), 17 * (cases[i].texels[x] - '0'));
    }
    rig_close(rig);
}

TEST(the_divide_lands_just_short_of_a_texel)
{
    struct rig *rig = open_tile();
    for (uint16_t i = 0; i < 8; i++)
        texture_words(rig)[i] = i;
    assert_int_equal(draw_texture(rig, 0, TEXTURE(ARGB4444) | LINEAR, 32, 0.5F, 0.5F, 0.01F, 0.01F),
                     17 * 3);
    assert_int_equal(draw_texture(rig, 0, TEXTURE(ARGB4444) | LINEAR, 32, 0, 0, 0.01F, 0.01F), 0);

    /* A coordinate of zero is a tiny number with the determinant's sign. */
    rig_header(rig, POLYGON(OPAQUE) | TEXTURED, DEPTH(GREATER), REPLACE,
               TEXTURE(ARGB4444) | LINEAR);
    RIG_QUAD(rig, 32, 0, -32, 32, 1, WHITE, 0, 0, 0.01F, 0, 0.01F);
    assert_int_equal(finish(rig), 17 * 7);
    rig_close(rig);
}

TEST(a_filtered_stride_widens_with_zeros)
{
    static const uint32_t widened[3] = { 0xFFF8F8F8, 0xFFF8FCF8, 0xF0F0F0F0 };
    struct rig *rig = open_tile();
    memset(texture_words(rig), 0xFF, 1024);
    RIG_SET(rig, TEXT_CONTROL, 1);
    for (uint32_t format = 0; format < 3; format++) {
        uint32_t tcw = TEXTURE(ARGB1555) | format << 27;
        assert_int_equal(draw_texture(rig, FILTER(BILINEAR), tcw | STRIDED, 32, 0, 1, 0, 1),
                         widened[format]);
        assert_int_equal(draw_texture(rig, FILTER(POINT), tcw | STRIDED, 32, 0, 1, 0, 1), WHITE);
        assert_int_equal(draw_texture(rig, FILTER(BILINEAR), tcw | LINEAR, 32, 0, 1, 0, 1), WHITE);
    }
    rig_close(rig);
}

/* Each level of a 16x16 texture is white, with its number in blue. */
TEST(mip_levels_and_trilinear_passes_match_the_table)
{
    static const uint32_t rows[][4] = {
        /* side, level at D = 1 and at D = 4, fraction */
        { 32, 0, 0, 0 }, { 24, 0, 0, 0 },  { 16, 0, 0, 0 }, { 12, 0, 0, 84 }, { 8, 0, 0, 252 },
        { 6, 0, 1, 84 }, { 4, 0, 1, 252 }, { 3, 0, 2, 84 }, { 2, 0, 2, 252 }, { 1, 1, 3, 252 },
    };
    struct rig *rig = open_tile();
    for (uint32_t side = 0; side <= 4; side++)
        for (uint32_t i = 0; i < 1U << 2 * side; i++)
            texture_words(rig)[texel_level_first(side) + i] = 0xFFF0 | (4 - side);
    const uint32_t tcw = TEXTURE(ARGB4444) | MIPMAPPED;
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        float side = (float)rows[i][0];
        assert_int_equal(draw_texture(rig, SIZE(4, 4) | 1 << 8, tcw, side, 0, 1, 0, 1) & 255,
                         17 * rows[i][1]);
        assert_int_equal(draw_texture(rig, SIZE(4, 4) | 4 << 8, tcw, side, 0, 1, 0, 1) & 255,
                         17 * rows[i][2]);
        assert_int_equal(
            draw_texture(rig, SIZE(4, 4) | FILTER(TRILINEAR_A), tcw, side, 0, 1, 0, 1) >> 24,
            255 * (256 - rows[i][3]) >> 8);
        uint32_t second =
            draw_texture(rig, SIZE(4, 4) | FILTER(TRILINEAR_B), tcw, side, 0, 1, 0, 1);
        assert_int_equal(second >> 24, 255 * rows[i][3] >> 8);
        assert_int_equal(second & 255, 17 * (rows[i][2] + 1) * rows[i][3] >> 8);
    }
    texture_words(rig)[3] = 0x8410;
    assert_int_equal(draw_texture(rig, SIZE(4, 4), TEXTURE(YUV422) | MIPMAPPED, 1, 0, 8, 0, 8),
                     0xFF848284);
    rig_close(rig);
}

TEST(supersampling_averages_four_points)
{
    struct rig *rig = open_tile();
    texture_words(rig)[0] = 0x000F;
    texture_words(rig)[1] = 0x00F0;
    texture_words(rig)[8] = 0x0F00;
    assert_int_equal(draw_texture(rig, 1 << 12, TEXTURE(ARGB4444) | LINEAR, 4, -1.0F / 16,
                                  15.0F / 16, -1.0F / 16, 15.0F / 16),
                     0x3F3F3F);
    rig_close(rig);
}

TEST(a_ramp_across_256_pixels_ends_at_254)
{
    struct rig *rig = rig_open((struct rig_options){ 8, 1, .threads = 1 });
    rig_header(rig, POLYGON(OPAQUE) | GOURAUD, DEPTH(GREATER), REPLACE, 0);
    const struct rig_vertex ramp[4] = {
        { 0, 0, .z = 1 }, { 256, 0, 1, .argb = 255 }, { 0, 32, .z = 1 }, { 256, 32, 1, .argb = 255 }
    };
    rig_strip(rig, ramp, 4);
    assert_int_equal(finish(rig), 0);
    assert_int_equal(rig_pixel(rig, 255, 16), 254);
    rig_close(rig);
}

TEST(offset_clamp_and_fog_come_in_that_order)
{
    static const uint32_t rows[][2] = {
        { FOG(OFF), 0x88FF9810 },
        { FOG(OFF) | 1 << 21, 0x80C09820 },
        { FOG(VERTEX) | 1 << 21, 0x80907257 },
        { FOG(TABLE), 0x88DBA60D },
        { FOG(TABLE_2), 0x2400FF00 },
    };
    struct rig *rig = open_tile();
    texture_words(rig)[0] = 0x8F80;
    RIG_SET(rig, FOG_CLAMP_MAX, 0x80C0FFFF);
    RIG_SET(rig, FOG_CLAMP_MIN, 0x00000020);
    RIG_SET(rig, FOG_COL_VERT, 0x0000FF);
    RIG_SET(rig, FOG_COL_RAM, 0x00FF00);
    RIG_SET(rig, FOG_DENSITY, 0xFF07);
    rig_set(rig, PVRSIM_REG_FOG_TABLE + 4 * 111, 0x4020);
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        rig_header(rig, POLYGON(OPAQUE) | TEXTURED | OFFSET, DEPTH(GREATER),
                   BLEND(ONE, ZERO) | rows[i][0], TEXTURE(ARGB4444));
        RIG_QUAD(rig, 0, 0, 32, 32, 0.5F, 0, 0x40101010, 0, 0, 1, 1);
        assert_int_equal(finish(rig), rows[i][1]);
    }
    rig_close(rig);
}

TEST(every_blend_factor_has_its_operand)
{
    const uint32_t source = 0x40C0, destination = 0xFF60; /* alpha and blue */
    const uint32_t for_source[8] = { 0, 256, 0x60, 0xA0, 0x40, 0xC0, 256, 0 };
    const uint32_t for_destination[8] = { 0, 256, 0xC0, 0x40, 0x40, 0xC0, 256, 0 };
    struct rig *rig = open_tile();
    for (uint32_t pair = 0; pair < 64; pair++) {
        fill(rig, REPLACE, destination >> 8 << 24 | (destination & 255));
        fill(rig, pair << 26 | FOG(OFF) | USE_ALPHA, source >> 8 << 24 | (source & 255));
        uint32_t sum = (0xC0 * for_source[pair / 8] >> 8) + (0x60 * for_destination[pair % 8] >> 8);
        assert_int_equal(finish(rig) & 255, sum > 255 ? 255 : sum);
    }
    rig_close(rig);
}

TEST(the_secondary_buffer_accumulates_and_can_stick_alpha)
{
    struct rig *rig = open_tile();
    fill(rig, REPLACE | SECONDARY_DESTINATION, 0x10);
    fill(rig, ADD | SECONDARY_DESTINATION, 0x20);
    fill(rig, ADD | SECONDARY_DESTINATION | SECONDARY_SOURCE, 0x40);
    fill(rig, REPLACE, 0x0100);
    fill(rig, ADD | SECONDARY_SOURCE, WHITE);
    assert_int_equal(finish(rig), 0x0130);

    fill(rig, REPLACE | SECONDARY_DESTINATION | SECONDARY_SOURCE, 0);
    fill(rig, REPLACE, 0xFE123456);
    assert_int_equal(finish(rig), 0x00123456);
    fill(rig, REPLACE, 0xFE123456);
    assert_int_equal(finish(rig), 0xFE123456);
    rig_close(rig);
}

TEST(an_opaque_polygon_blends_with_the_picture_from_two_tiles_back)
{
    struct rig *rig = rig_open((struct rig_options){ 4, 1, .threads = 2 });
    rig_header(rig, POLYGON(OPAQUE), DEPTH(GREATER), ADD, 0);
    for (uint32_t tile = 0; tile < 4; tile++)
        RIG_QUAD(rig, 32 * tile, 0, 32, 32, 1, .argb = 1U << tile);
    finish(rig);
    assert_int_equal(rig_pixel(rig, 64, 0) & 255, 1 + 4);
    assert_int_equal(rig_pixel(rig, 96, 0) & 255, 2 + 8);
    rig_close(rig);
}

TEST(a_bump_map_without_a_light_takes_the_last_offset_colour_shaded)
{
    struct rig *rig = rig_open((struct rig_options){ 4, 1, .threads = 2 });
    rig_header(rig, POLYGON(OPAQUE) | TEXTURED | OFFSET, DEPTH(GREATER), REPLACE, TEXTURE(RGB565));
    RIG_QUAD(rig, 64, 8, 16, 16, 1, .offset = 0x33000000);
    RIG_QUAD(rig, 64, 0, 16, 4, 1, .offset = 0x22000000);
    RIG_QUAD(rig, 0, 0, 16, 16, 1, .offset = 0x11000000);
    finish(rig);
    assert_int_equal(draw_texture(rig, 0, TEXTURE(BUMP), 8, 0, 1, 0, 1), 0x33FFFFFF);
    rig_close(rig);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_size_and_layout_draws_one_to_one),
        cmocka_unit_test(raw_writes_and_palette_changes_show_in_the_next_render),
        cmocka_unit_test(textures_beyond_the_cache_draw_the_same),
        cmocka_unit_test(coordinates_repeat_flip_or_clamp),
        cmocka_unit_test(the_divide_lands_just_short_of_a_texel),
        cmocka_unit_test(a_filtered_stride_widens_with_zeros),
        cmocka_unit_test(mip_levels_and_trilinear_passes_match_the_table),
        cmocka_unit_test(supersampling_averages_four_points),
        cmocka_unit_test(a_ramp_across_256_pixels_ends_at_254),
        cmocka_unit_test(offset_clamp_and_fog_come_in_that_order),
        cmocka_unit_test(every_blend_factor_has_its_operand),
        cmocka_unit_test(the_secondary_buffer_accumulates_and_can_stick_alpha),
        cmocka_unit_test(an_opaque_polygon_blends_with_the_picture_from_two_tiles_back),
        cmocka_unit_test(a_bump_map_without_a_light_takes_the_last_offset_colour_shaded),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
