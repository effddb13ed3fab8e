/* Counts are worked out by hand. Clocks are those measured on a console, as docs/cost.md says. */
#include "../pvr_sim/rig.h"

#include "cost/cost.h"

#include <math.h>

static struct rig *rig;
static struct cost_detail detail;
static uint64_t draw_clocks[128];

static void begin(uint32_t across, uint32_t down, bool autosort)
{
    rig = rig_open((struct rig_options){ across, down, autosort, .volumes = true });
    RIG_SET(rig, FB_W_CTRL, PVRSIM_PACK_RGB565);
}

static struct cost finish(void)
{
    struct sim_observation *observation = sim_observation_create();
    REQUIRE(observation);
    sim_device_observe_next_render(rig->device, observation);
    rig_render(rig);
    REQUIRE(observation->draw_count <= COUNT_OF(draw_clocks));
    memset(draw_clocks, 0, sizeof draw_clocks);
    detail = (struct cost_detail){ .draw_clocks = draw_clocks };
    struct cost cost = cost_of_render(rig->device, observation, &detail);
    sim_observation_destroy(observation);
    rig_close(rig);
    return cost;
}

static void assert_near(const char *what, double estimate, double measured)
{
    if (fabs(estimate / measured - 1) > 0.15)
        fail_msg("%s: %g, where a console took %g", what, estimate, measured);
}

TEST(work_is_counted_by_list_draw_and_tile)
{
    begin(2, 1, true);
    rig_header(rig, SPRITE(OPAQUE), DEPTH(GREATER), REPLACE, 0);
    RIG_SPRITE(rig, 24, 0, 16, 10, 1, .argb = ~0U);  /* in both tiles */
    RIG_SPRITE(rig, 26, 2, 4, 4, 0.5F, .argb = ~0U); /* hidden */
    rig_header(rig, SPRITE(TRANSLUCENT), DEPTH(GREATER), OVER, 0);
    for (uint32_t i = 0; i < 3; i++)
        RIG_SPRITE(rig, 40, 12, 8, 5, 2 + i, .argb = ~0U);
    rig_header(rig, SPRITE(PUNCH_THROUGH), DEPTH(GREATER), REPLACE, 0);
    RIG_SPRITE(rig, 0, 20, 6, 2, 1, .argb = ~0U);
    struct cost cost = finish();
    assert_int_equal(cost.primitives[SIM_LIST_OPAQUE], 2);
    assert_int_equal(cost.primitives[SIM_LIST_TRANSLUCENT], 3);
    assert_int_equal(cost.primitives[SIM_LIST_PUNCH_THROUGH], 1);
    assert_int_equal(cost.shaded[SIM_LIST_OPAQUE], 64 * 32);
    assert_int_equal(cost.shaded[SIM_LIST_TRANSLUCENT], 3 * 8 * 5);
    assert_int_equal(cost.shaded[SIM_LIST_PUNCH_THROUGH], 6 * 2);
    assert_int_equal(cost_shaded_pixels(&cost), 2048 + 120 + 12);
    assert_int_equal(cost.visits, 2 + 1 + 3 + 1);
    assert_int_equal(cost.visible, 2 + 2 + 3 + 1); /* the background twice */
    assert_int_equal(cost.runs, 2 * 32 + 2 * 10 + 3 * 5 + 2);
    assert_int_equal(cost.sorted_layers, 3);
    assert_int_equal(cost.deepest_sort, 3);
    assert_true(draw_clocks[0] && draw_clocks[1] > draw_clocks[2] && !draw_clocks[3]);
    assert_true(detail.tile_clocks[0][1] > detail.tile_clocks[0][0] && !detail.tile_clocks[1][0]);
}

TEST(an_empty_frame_takes_as_long_as_its_write_out)
{
    static const uint32_t cases[][2] = { { PVRSIM_PACK_RGB565, 1045 },
                                         { PVRSIM_PACK_RGB888, 1105 },
                                         { PVRSIM_PACK_ARGB8888, 1357 } };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        begin(20, 15, false);
        RIG_SET(rig, FB_W_CTRL, cases[i][0]);
        double ms = cost_render_ms(finish().clocks).estimate;
        assert_true(fabs(ms / (300 * cases[i][1] / 1e5) - 1) < 0.01);
    }
}

struct fill {
    const char *name;
    uint32_t tsp, tcw, palette, step; /* texels from pixel to pixel */
    double opaque, layer;             /* clocks for each pixel; 0 if it was not measured */
    enum cost_cliff cliff;
};

static void send_fill(const struct fill *fill, uint32_t pcw, float z)
{
    float far = fill->step / 8.0F;
    RIG_SET(rig, PAL_RAM_CTRL, fill->palette);
    rig_header(rig, pcw | (fill->step ? TEXTURED : 0), DEPTH(GREATER),
               REPLACE | SIZE(8, 8) | fill->tsp, fill->tcw);
    RIG_QUAD(rig, 0, 0, 32, 32, z, ~0U, 0, 0, 0, far, far);
}

static double layers_clocks(const struct fill *fill, uint32_t count)
{
    begin(1, 1, false);
    send_fill(fill, POLYGON(TRANSLUCENT), 1);
    for (uint32_t i = 1; i < count; i++)
        RIG_QUAD(rig, 0, 0, 32, 32, 1 + i, ~0U, 0, 0, 0, fill->step / 8.0F, fill->step / 8.0F);
    finish();
    return detail.tile_clocks[0][0];
}

TEST(each_way_to_fill_takes_what_was_measured)
{
    const uint32_t smooth = FILTER(BILINEAR), rgb = TEXTURE(RGB565), yuv = TEXTURE(YUV422);
    const struct fill fills[] = {
        { "untextured", 0, 0, 0, 0, 1.01, 1.02, COST_NO_CLIFF },
        { "point", 0, rgb, 0, 1, 1.01, 1.05, COST_NO_CLIFF },
        { "bilinear", smooth, rgb, 0, 1, 1.11, 1.22, COST_NO_CLIFF },
        { "8 bits", smooth, TEXTURE(PAL8), 1, 1, 1.05, 0, COST_NO_CLIFF },
        { "4 bits", smooth, TEXTURE(PAL4), 1, 1, 1.10, 0, COST_NO_CLIFF },
        { "VQ", smooth, rgb | COMPRESSED, 0, 1, 1.01, 0, COST_NO_CLIFF },
        { "mipmapped", smooth, rgb | MIPMAPPED, 0, 1, 1.37, 1.44, COST_NO_CLIFF },
        { "trilinear A", FILTER(TRILINEAR_A), rgb | MIPMAPPED, 0, 1, 1.37, 0, COST_NO_CLIFF },
        { "wide palette", 0, TEXTURE(PAL8), 3, 1, 2, 2, COST_WIDE_PALETTE },
        { "YUV", smooth, yuv, 0, 1, 2, 2.04, COST_FILTERED_YUV },
        { "linear", smooth, rgb | LINEAR, 0, 1, 2.07, 0, COST_FILTERED_LINEAR },
        { "2 texels", 0, rgb, 0, 2, 1.57, 0, COST_NO_CLIFF },
        { "2 texels, bilinear", smooth, rgb, 0, 2, 1.86, 0, COST_NO_CLIFF },
        { "4 texels", smooth, rgb, 0, 4, 2.14, 0, COST_MINIFIED },
        { "8 texels", 0, rgb, 0, 8, 3.27, 3.47, COST_MINIFIED },
        { "8 texels, VQ", 0, rgb | COMPRESSED, 0, 8, 3.58, 0, COST_MINIFIED },
        { "8 texels, YUV", smooth, yuv, 0, 8, 4.28, 0, COST_MINIFIED },
        { "8 texels, mipmapped", 0, rgb | MIPMAPPED, 0, 8, 2.14, 0, COST_NO_CLIFF },
    };
    for (const struct fill *fill = fills; fill < fills + COUNT_OF(fills); fill++) {
        begin(1, 1, false);
        send_fill(fill, POLYGON(OPAQUE), 1);
        assert_int_equal(cost_rate_of(rig->device, 0).cliff, fill->cliff);
        finish();
        assert_near(fill->name, detail.tile_clocks[0][0] / 1024.0, fill->opaque);
        if (fill->layer > 0)
            assert_near(fill->name, (layers_clocks(fill, 12) - layers_clocks(fill, 4)) / 8 / 1024,
                        fill->layer);
    }

    /* A punch-through quad took 1,056 more than the background that it covers. */
    begin(1, 1, false);
    send_fill(&fills[1], POLYGON(PUNCH_THROUGH), 1);
    finish();
    assert_near("punch-through", detail.tile_clocks[0][0], 1035 + 1056);
}

/* Each of a tile's worth of shapes of one size. A depth of 1e-6 is behind the background. */
static double shape_clocks(uint32_t pcw, uint32_t offset, uint32_t width, uint32_t height, float z)
{
    uint32_t across = 32 / width, count = z < 1 ? 256 : across * (32 / height);
    begin(1, 1, false);
    rig_header(rig, pcw, DEPTH(GREATER), REPLACE | SIZE(3, 3), TEXTURE(RGB565));
    for (uint32_t i = 0; i < count; i++) {
        uint32_t x = i % across * width, y = i / across * height % 32;
        struct rig_quad quad = { x, y, width, height, z, ~0U, .offset = offset };
        (PCW_TYPE(pcw) == SIM_PACKET_SPRITE_HEADER ? rig_sprite : rig_quad)(rig, quad);
    }
    finish();
    return (double)detail.tile_clocks[0][0] / count;
}

TEST(small_and_hidden_shapes_take_what_was_measured)
{
    const uint32_t quad = POLYGON(OPAQUE), sprite = SPRITE(OPAQUE);
    assert_near("hidden quad", shape_clocks(quad, 0, 8, 8, 1e-6F), 34);
    assert_near("hidden sprite", shape_clocks(sprite, 0, 8, 8, 1e-6F), 19);
    assert_near("hidden tall quad", shape_clocks(quad, 0, 32, 32, 1e-6F), 64);
    assert_near("hidden tall sprite", shape_clocks(sprite, 0, 32, 32, 1e-6F), 32);
    assert_near("untextured", shape_clocks(quad, 0, 1, 1, 1), 39);
    assert_near("textured", shape_clocks(quad | TEXTURED, 0, 1, 1, 1), 48);
    assert_near("offset of 0", shape_clocks(quad | TEXTURED | OFFSET, 0, 1, 1, 1), 48);
    assert_near("offset", shape_clocks(quad | TEXTURED | OFFSET, 0x202020, 1, 1, 1), 64);
    assert_near("translucent", shape_clocks(POLYGON(TRANSLUCENT) | TEXTURED, 0, 1, 1, 1), 39);
    assert_near("punched", shape_clocks(POLYGON(PUNCH_THROUGH) | TEXTURED, 0, 1, 1, 1), 58);
    assert_near("4x32", shape_clocks(sprite, 0, 4, 32, 1), 150.6);
    assert_near("8x8", shape_clocks(sprite, 0, 8, 8, 1), 69.6);
}

static double sorted_clocks(uint32_t side, uint32_t layers)
{
    begin(1, 1, true);
    rig_header(rig, POLYGON(TRANSLUCENT), DEPTH(GREATER), OVER, 0);
    for (uint32_t i = 0; i < layers; i++)
        RIG_QUAD(rig, 8, 8, side, side, 1 + i, .argb = 0x80FFFFFF);
    finish();
    return detail.tile_clocks[0][0];
}

static double volume_clocks(uint32_t count)
{
    begin(1, 1, false);
    for (uint32_t i = 0; i < count; i++)
        rig_volume_sheet(rig, SIM_LIST_OPAQUE_MODIFIER, 1,
                         (struct rig_quad){ 0, 0, 32, 32, .z = 1 });
    finish();
    return detail.tile_clocks[0][0];
}

static double lone_triangle_clocks(uint32_t isp)
{
    const struct rig_vertex corners[] = { { 0, 0, .z = 1e-6F },
                                          { 8, 0, .z = 1e-6F },
                                          { 0, 8, .z = 1e-6F } };
    double clocks[2];
    for (uint32_t half = 0; half < 2; half++) {
        begin(1, 1, false);
        rig_header(rig, POLYGON(OPAQUE), DEPTH(GREATER) | isp, REPLACE, 0);
        for (uint32_t i = 0; i < 128U << half; i++)
            rig_strip(rig, corners, 3);
        finish();
        clocks[half] = detail.tile_clocks[0][0];
    }
    return (clocks[1] - clocks[0]) / 128;
}

static struct cost one_layer(uint32_t tsp)
{
    begin(1, 1, false);
    rig_header(rig, POLYGON(TRANSLUCENT), DEPTH(GREATER), REPLACE | tsp, 0);
    RIG_QUAD(rig, 0, 0, 32, 32, 1, .argb = ~0U);
    return finish();
}

TEST(sorting_volumes_and_fixed_work_take_what_was_measured)
{
    assert_near("1x1 layer", (sorted_clocks(1, 12) - sorted_clocks(1, 4)) / 8, 52);
    assert_near("8x8 layer", (sorted_clocks(8, 12) - sorted_clocks(8, 4)) / 8, 100);
    assert_near("large layer", (sorted_clocks(24, 12) - sorted_clocks(24, 4)) / 8, 1.02 * 24 * 24);
    assert_near("volume", (volume_clocks(64) - volume_clocks(32)) / 32, 65);
    assert_near("triangle", lone_triangle_clocks(0), 16);
    assert_near("culled", lone_triangle_clocks(CULL(CW)), 15);
    uint64_t plain = one_layer(0).clocks;
    assert_near("first entry", plain - detail.tile_clocks[0][0], 899);
    assert_near("second buffer", one_layer(1U << 24).clocks - plain, 1025);
}

TEST(the_range_goes_with_the_estimate)
{
    assert_string_equal(cost_describe(1000000).text, "about 10.0 ms (8.5 to 18.0)");
    assert_string_equal(cost_describe(20000000).text, "about 200 ms (170 to 360)");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(work_is_counted_by_list_draw_and_tile),
        cmocka_unit_test(an_empty_frame_takes_as_long_as_its_write_out),
        cmocka_unit_test(each_way_to_fill_takes_what_was_measured),
        cmocka_unit_test(small_and_hidden_shapes_take_what_was_measured),
        cmocka_unit_test(sorting_volumes_and_fixed_work_take_what_was_measured),
        cmocka_unit_test(the_range_goes_with_the_estimate),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
