/* Visibility: coverage, culling, the five lists and region entries. */
#include "rig.h"

#define RED 0xFFFF0000U
#define GREEN 0xFF00FF00U
#define BLUE 0xFF0000FFU
#define BLACK 0xFF000000U
#define HALF(color) ((color)&0x80FFFFFFU)
#define CHEAP_SHADOW 0x180U

static struct rig *open_tile(bool autosort)
{
    return rig_open((struct rig_options){ 1, 1, .autosort = autosort, .volumes = true });
}

static void fill(struct rig *rig, uint32_t pcw, uint32_t isp, uint32_t tsp, float z, uint32_t argb)
{
    rig_header(rig, pcw, isp, tsp, 0);
    RIG_QUAD(rig, 0, 0, 32, 32, z, .argb = argb);
}

static void sheet(struct rig *rig, enum sim_list list, uint32_t instruction, float z)
{
    rig_volume_sheet(rig, list, instruction, (struct rig_quad){ 0, 0, 16, 32, .z = z });
}

/* Renders, begins the next pass, and returns a pixel of the left half. */
static uint32_t finish(struct rig *rig)
{
    rig_render(rig);
    rig_begin(rig);
    return rig_pixel(rig, 4, 9);
}

static uint32_t lit_in_row(const struct rig *rig, uint32_t y)
{
    uint32_t bits = 0;
    for (uint32_t x = 0; x < 32; x++)
        bits |= (uint32_t)((rig_pixel(rig, x, y) & 0xFFFFFF) != 0) << x;
    return bits;
}

static uint32_t lit_pixels(const struct rig *rig)
{
    uint32_t count = 0;
    for (uint32_t y = 0; y < 32; y++)
        count += (uint32_t)__builtin_popcount(lit_in_row(rig, y));
    return count;
}

static void draw_triangle(struct rig *rig, uint32_t cull, const float xy[6])
{
    rig_header(rig, POLYGON(OPAQUE), DEPTH(GREATER) | cull, REPLACE, 0);
    struct rig_vertex corners[3];
    for (uint32_t i = 0; i < 3; i++)
        corners[i] = (struct rig_vertex){ xy[2 * i], xy[2 * i + 1], 1, .argb = RED };
    rig_strip(rig, corners, 3);
    finish(rig);
}

TEST(coverage_follows_the_top_left_rule_in_both_windings)
{
    const float windings[2][6] = { { 8.5F, 8.5F, 24.5F, 8.5F, 8.5F, 24.5F },
                                   { 8.5F, 8.5F, 8.5F, 24.5F, 24.5F, 8.5F } };
    struct rig *rig = open_tile(false);
    for (uint32_t anticlockwise = 0; anticlockwise < 2; anticlockwise++) {
        draw_triangle(rig, anticlockwise ? CULL(CW) : CULL(CCW), windings[anticlockwise]);
        assert_int_equal(lit_pixels(rig), 136);
        assert_int_equal(lit_in_row(rig, 8), 0x00FFFF00);
        assert_int_equal(lit_in_row(rig, 23), 0x00000100);
        draw_triangle(rig, anticlockwise ? CULL(CCW) : CULL(CW), windings[anticlockwise]);
        assert_int_equal(lit_pixels(rig), 0);
    }
    rig_close(rig);
}

TEST(a_point_paints_bars_and_a_line_paints_nothing)
{
    struct rig *rig = open_tile(false);
    draw_triangle(rig, CULL(NONE), (float[]){ 10.25F, 5.75F, 10.25F, 5.75F, 10.25F, 5.75F });
    assert_true(lit_pixels(rig) == 64 && (lit_in_row(rig, 5) & lit_in_row(rig, 6)) == UINT32_MAX);
    draw_triangle(rig, CULL(NONE), (float[]){ 10.25F, 31.25F, 10.25F, 31.25F, 10.25F, 31.25F });
    assert_true(lit_pixels(rig) == 64 && (lit_in_row(rig, 30) & lit_in_row(rig, 31)) == UINT32_MAX);
    draw_triangle(rig, CULL(NONE), (float[]){ 2, 2, 2, 2, 20, 20 });
    assert_int_equal(lit_pixels(rig), 0);
    rig_close(rig);
}

TEST(a_one_pixel_quad_is_culled_as_small)
{
    struct rig *rig = open_tile(false);
    for (uint32_t mode = SIM_CULL_NONE; mode <= SIM_CULL_SMALL; mode++) {
        rig_header(rig, SPRITE(OPAQUE), DEPTH(GREATER) | mode << 27, REPLACE, 0);
        RIG_SPRITE(rig, 4, 4, 1, 1, .z = 1);
        finish(rig);
        assert_int_equal(lit_pixels(rig), mode == SIM_CULL_NONE);
    }
    rig_close(rig);
}

/* Corners lie on a grid of quarter pixels: the chip itself doubles ties on almost level seams. */
TEST(a_mesh_covers_every_pixel_exactly_once)
{
    enum {
        CELLS = 9
    };
    struct rig *rig = rig_open((struct rig_options){ 4, 4, .threads = 1 });
    uint64_t seed = 1;
    for (uint32_t mesh = 0; mesh < 40; mesh++) {
        struct rig_vertex grid[CELLS + 1][CELLS + 1];
        for (uint32_t y = 0; y <= CELLS; y++)
            for (uint32_t x = 0; x <= CELLS; x++) {
                float dx = (float)random_below(&seed, 20) / 4,
                      dy = (float)random_below(&seed, 20) / 4;
                grid[y][x] = (struct rig_vertex){ (float)(16 * x) - 8 + dx,
                                                  (float)(16 * y) - 8 + dy, 1, .argb = 0x10 };
            }
        rig_header(rig, POLYGON(TRANSLUCENT), DEPTH(ALWAYS), ADD, 0);
        for (uint32_t y = 0; y < CELLS; y++) {
            struct rig_vertex strip[2 * CELLS + 2];
            for (uint32_t i = 0; i < COUNT_OF(strip); i++)
                strip[i] = grid[y + (i + mesh) % 2][i / 2];
            rig_strip(rig, strip, COUNT_OF(strip));
        }
        finish(rig);
        for (uint32_t pixel = 0; pixel < 128 * 128; pixel++)
            assert_int_equal(rig_pixel(rig, pixel % 128, pixel / 128) & 255, 0x10);
    }
    rig_close(rig);
}

TEST(opaque_and_presorted_polygons_obey_their_depth_modes)
{
    struct rig *rig = open_tile(false);
    const float depths[3] = { 0.5F, 1, 2 };
    for (uint32_t i = 0; i < 2 * 8 * 3; i++) {
        uint32_t pcw = i / 24 ? POLYGON(TRANSLUCENT) : POLYGON(OPAQUE), mode = i / 3 % 8;
        fill(rig, pcw, DEPTH(ALWAYS), REPLACE, 1, RED);
        fill(rig, pcw, DEPTH(ALWAYS) | NO_Z_WRITE, REPLACE, 8, BLUE);
        fill(rig, pcw, mode << 29, REPLACE, depths[i % 3], GREEN);
        assert_int_equal(finish(rig), mode >> i % 3 & 1 ? GREEN : BLUE);
    }
    rig_close(rig);
}

TEST(punch_through_looks_behind_what_fails_the_alpha_test)
{
    struct rig *rig = open_tile(false);
    fill(rig, POLYGON(OPAQUE), DEPTH(GREATER), REPLACE, 1, BLUE);
    fill(rig, POLYGON(PUNCH_THROUGH), DEPTH(NEVER), OVER, 4, 0xFEFF0000);
    fill(rig, POLYGON(PUNCH_THROUGH), DEPTH(NEVER) | NO_Z_WRITE, OVER, 2, GREEN);
    fill(rig, POLYGON(PUNCH_THROUGH), DEPTH(ALWAYS), OVER, 0.5F, RED);
    fill(rig, POLYGON(TRANSLUCENT), DEPTH(GREATER), REPLACE, 1.5F, RED);
    assert_int_equal(finish(rig), GREEN);

    RIG_SET(rig, PT_ALPHA_REF, 0x80);
    fill(rig, POLYGON(PUNCH_THROUGH), 0, OVER, 2, HALF(RED));
    assert_int_equal(finish(rig), RED);
    fill(rig, POLYGON(PUNCH_THROUGH), 0, REPLACE, 2, 0x7F00FF00);
    assert_int_equal(finish(rig), 0x0000FF00);
    rig_close(rig);
}

/* Each chunk draws its nearest, and adding shows how many chunks there were. */
TEST(punch_through_chunks_hold_what_the_consoles_do)
{
    static const uint32_t rows[][3] = {
        { 64, 20, false }, { 32, 10, false }, { 35, 11, false }, { 64, 15, true }
    };
    struct rig *rig = open_tile(false);
    for (size_t i = 0; i < 2 * COUNT_OF(rows); i++) {
        const uint32_t *row = rows[i / 2];
        RIG_SET(rig, ISP_FEED_CFG, 0x00800008 | row[0] << 4);
        for (uint32_t n = 1; n <= row[1] + i % 2; n++) {
            RIG_SEND(rig, row[2] ? SPRITE(PUNCH_THROUGH) : POLYGON(PUNCH_THROUGH), 0, ADD, 0,
                     BLACK | 1);
            const struct rig_vertex corners[3] = { { 0, 0, n, .argb = BLACK | 1 },
                                                   { 31, 0, n, .argb = BLACK | 1 },
                                                   { 0, 31, n, .argb = BLACK | 1 } };
            if (row[2])
                RIG_SPRITE(rig, 0, 0, 31, 31, .z = n);
            else
                rig_strip(rig, corners, 3);
        }
        rig->open_list = SIM_LIST_PUNCH_THROUGH;
        assert_int_equal(finish(rig) & 255, 1 + i % 2);
    }
    rig_close(rig);
}

TEST(autosort_blends_from_the_back_whatever_the_order_or_mode)
{
    struct rig *rig = open_tile(true);
    fill(rig, POLYGON(TRANSLUCENT), DEPTH(NEVER), OVER, 4, HALF(RED));
    fill(rig, POLYGON(TRANSLUCENT), DEPTH(NEVER), OVER, 2, HALF(GREEN));
    fill(rig, POLYGON(TRANSLUCENT), DEPTH(ALWAYS), OVER, 0.5F, BLUE);
    fill(rig, POLYGON(OPAQUE), DEPTH(GREATER), REPLACE, 1, BLACK);
    assert_int_equal(finish(rig) & 0xFFFFFF, 0x7F3F00);

    fill(rig, POLYGON(TRANSLUCENT), 0, REPLACE, 2, RED);
    const struct rig_vertex slope[4] = { { 0, 0, 1, .argb = GREEN },
                                         { 32, 0, 3, .argb = GREEN },
                                         { 0, 32, 1, .argb = GREEN },
                                         { 32, 32, 3, .argb = GREEN } };
    rig_strip(rig, slope, 4);
    finish(rig);
    assert_int_equal(rig_pixel(rig, 15, 9), RED);
    assert_int_equal(rig_pixel(rig, 16, 9), GREEN);
    rig_close(rig);
}

TEST(at_equal_depth_the_one_sent_later_wins)
{
    struct rig *rig = open_tile(true);
    const uint32_t lists[2] = { POLYGON(TRANSLUCENT), POLYGON(PUNCH_THROUGH) };
    for (uint32_t i = 0; i < 2; i++) {
        fill(rig, POLYGON(OPAQUE), DEPTH(GREATER), REPLACE, 1, BLUE);
        fill(rig, lists[i], 0, REPLACE, 1, RED);
        fill(rig, lists[i], 0, REPLACE, 1, GREEN);
        assert_int_equal(finish(rig), GREEN);
        fill(rig, lists[i], 0, REPLACE, 1, RED);
        fill(rig, POLYGON(OPAQUE), DEPTH(GREATER), REPLACE, 1, BLUE);
        assert_int_equal(finish(rig), BLUE);
        fill(rig, lists[i], 0, REPLACE, sim_float(0x38D00000), RED);
        assert_int_equal(finish(rig), BLACK);
    }
    rig_close(rig);
}

/* More layers than the model sorts at once, crossing so that no order of the list will do. */
TEST(autosort_draws_each_of_many_layers_once)
{
    struct rig *rig = open_tile(true);
    for (uint32_t i = 0; i < 1100; i++) {
        uint32_t argb = i % 5 == 0 ? 1 : i % 5 == 1 ? 0x100 : 0;
        float left = 1 + (float)(i * 7 % 1100) / 1100, right = 3 - left;
        const struct rig_vertex corners[3] = { { 0, 8, left, .argb = argb },
                                               { 16, 8, right, .argb = argb },
                                               { 0, 12, left, .argb = argb } };
        rig_header(rig, POLYGON(TRANSLUCENT), 0, ADD, 0);
        rig_strip(rig, corners, 3);
    }
    assert_int_equal(finish(rig) & 0xFFFFFF, 220 << 8 | 220);
    rig_close(rig);
}

TEST(volumes_mark_what_lies_behind_an_odd_number_of_sheets)
{
    static const struct {
        float depths[3];
        uint32_t instruction;
        bool inside;
    } cases[] = { { { 2 }, 1, true },     { { 2, 3 }, 1, false }, { { 2, 3, 4 }, 1, true },
                  { { 0.5F }, 1, false }, { { 1 }, 1, false },    { { 2, 0.5F }, 1, true },
                  { { 2 }, 2, false } };
    struct rig *rig = open_tile(false);
    RIG_SET(rig, FPU_SHAD_SCALE, CHEAP_SHADOW);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        fill(rig, POLYGON(OPAQUE) | SHADOW, DEPTH(GREATER), REPLACE, 1, RED);
        for (uint32_t n = 0; n < 3 && cases[i].depths[n] > 0; n++)
            sheet(rig, SIM_LIST_OPAQUE_MODIFIER,
                  n == 2 || cases[i].depths[n + 1] == 0 ? cases[i].instruction : 0,
                  cases[i].depths[n]);
        assert_int_equal(finish(rig), cases[i].inside ? 0xFF7F0000 : RED);
        assert_int_equal(rig_pixel(rig, 20, 9), RED);
    }
    assert_string_equal(rig->faults, "");
    rig_close(rig);
}

TEST(each_list_meets_its_own_volumes)
{
    static const struct {
        uint32_t pcw;
        bool autosort, by_opaque, by_translucent;
    } cases[] = { { POLYGON(OPAQUE), false, false, false },
                  { POLYGON(OPAQUE) | SHADOW, false, true, false },
                  { POLYGON(PUNCH_THROUGH) | SHADOW, false, true, false },
                  { POLYGON(TRANSLUCENT) | SHADOW, false, true, false },
                  { POLYGON(TRANSLUCENT) | SHADOW, true, false, true } };
    for (size_t i = 0; i < 2 * COUNT_OF(cases); i++) {
        struct rig *rig = open_tile(cases[i / 2].autosort);
        RIG_SET(rig, FPU_SHAD_SCALE, CHEAP_SHADOW);
        fill(rig, cases[i / 2].pcw, DEPTH(GREATER), REPLACE, 1, RED);
        sheet(rig, i % 2 ? SIM_LIST_TRANSLUCENT_MODIFIER : SIM_LIST_OPAQUE_MODIFIER, 1, 2);
        assert_int_equal(finish(rig), (i % 2 ? cases[i / 2].by_translucent : cases[i / 2].by_opaque)
                                          ? 0xFF7F0000
                                          : RED);
        rig_close(rig);
    }
}

TEST(a_two_volume_polygon_takes_its_second_set_inside)
{
    struct rig *rig = open_tile(false);
    rig_header(rig, POLYGON(OPAQUE), 0, 0, 0);
    RIG_SEND(rig, POLYGON(OPAQUE) | SHADOW | VOLUME, DEPTH(GREATER), REPLACE, 0,
             REPLACE & ~USE_ALPHA);
    const float red = sim_float(HALF(RED)), green = sim_float(0x4000FF00);
    RIG_QUAD(rig, 0, 0, 32, 32, 1, 0, 0, red, green, red, green);
    sheet(rig, SIM_LIST_OPAQUE_MODIFIER, 1, 2);
    assert_int_equal(finish(rig), GREEN);
    assert_int_equal(rig_pixel(rig, 20, 9), HALF(RED));
    assert_string_equal(rig->faults, "");
    fill(rig, POLYGON(OPAQUE) | SHADOW, DEPTH(GREATER), REPLACE, 1, RED);
    finish(rig);
    assert_string_equal(rig->faults, "shadow-mismatch ");
    rig_close(rig);
}

TEST(an_entry_that_keeps_z_goes_on_from_the_one_before)
{
    struct rig *rig = rig_open((struct rig_options){ 2, 1, .threads = 2 });
    rig_write_region(rig, 1, 0, 0, REGION_PRESORT | REGION_NO_WRITE);
    rig_write_region(rig, 2, 1, 0, REGION_PRESORT | REGION_KEEP_Z | REGION_LAST);
    rig_header(rig, POLYGON(OPAQUE), DEPTH(GREATER), REPLACE, 0);
    RIG_QUAD(rig, 0, 0, 16, 31, 2, .argb = RED);
    RIG_QUAD(rig, 32, 0, 24, 31, 1, .argb = GREEN);
    assert_int_equal(finish(rig), 0);
    assert_true(rig_pixel(rig, 36, 9) == RED && rig_pixel(rig, 52, 9) == GREEN &&
                rig_pixel(rig, 60, 9) == BLACK);

    rig_header(rig, POLYGON(OPAQUE), DEPTH(GREATER), REPLACE, 0);
    RIG_QUAD(rig, 0, 0, 16, 31, 2, .argb = BLUE);
    assert_int_equal(finish(rig), BLUE);
    assert_string_equal(rig->faults, "");
    rig_write_region(rig, 1, 0, 0, REGION_PRESORT);
    finish(rig);
    assert_string_equal(rig->faults, "empty-keep-z ");
    rig_close(rig);
}

TEST(lists_built_by_hand_are_read_from_vram)
{
    struct rig *rig = open_tile(false);
    const uint32_t none = 0x80000000, one = sim_bits(1), side = sim_bits(16), bottom = sim_bits(32);
    RIG_POKE(rig, 0x400100, DEPTH(GREATER), REPLACE, 0, 0, 0, one, RED, side, 0, one, RED, 0,
             bottom, one, RED, side, bottom, one, RED);
    RIG_POKE(rig, 0x400200, DEPTH(GREATER), REPLACE, 0, side, 0, one, 0, bottom, 0, one, 0, bottom,
             side, one, GREEN, side, side, 0, 0);
    RIG_POKE(rig, 0x300000, 0x60200040, 0xE0300100);
    RIG_POKE(rig, 0x300100, 0xA0200080, 0xF0000000);
    RIG_POKE(rig, RIG_REGIONS + 24, REGION_LAST, 0x300000, none, none, none, none);
    assert_int_equal(finish(rig), RED);
    assert_true(rig_pixel(rig, 15, 31) == RED && rig_pixel(rig, 31, 15) == GREEN &&
                rig_pixel(rig, 31, 16) == BLACK);
    assert_string_equal(rig->faults, "");

    RIG_POKE(rig, 0x300104, 0xE0300100);
    assert_int_equal(finish(rig), BLACK);
    assert_string_equal(rig->faults, "bad-object-list ");
    rig_close(rig);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(coverage_follows_the_top_left_rule_in_both_windings),
        cmocka_unit_test(a_point_paints_bars_and_a_line_paints_nothing),
        cmocka_unit_test(a_one_pixel_quad_is_culled_as_small),
        cmocka_unit_test(a_mesh_covers_every_pixel_exactly_once),
        cmocka_unit_test(opaque_and_presorted_polygons_obey_their_depth_modes),
        cmocka_unit_test(punch_through_looks_behind_what_fails_the_alpha_test),
        cmocka_unit_test(punch_through_chunks_hold_what_the_consoles_do),
        cmocka_unit_test(autosort_blends_from_the_back_whatever_the_order_or_mode),
        cmocka_unit_test(at_equal_depth_the_one_sent_later_wins),
        cmocka_unit_test(autosort_draws_each_of_many_layers_once),
        cmocka_unit_test(volumes_mark_what_lies_behind_an_odd_number_of_sheets),
        cmocka_unit_test(each_list_meets_its_own_volumes),
        cmocka_unit_test(a_two_volume_polygon_takes_its_second_set_inside),
        cmocka_unit_test(an_entry_that_keeps_z_goes_on_from_the_one_before),
        cmocka_unit_test(lists_built_by_hand_are_read_from_vram),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
