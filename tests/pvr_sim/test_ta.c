/* The tile accelerator: conversions, buffer space, binning, and malformed input. */
#include "pvr_sim/scene.h"
#include "rig.h"

#define VERTEX 0xE0000000U
#define LAST_VERTEX 0xF0000000U
#define FLOAT_COLOR (1U << 4)
#define INTENSITY (2U << 4)
#define KEPT_INTENSITY (3U << 4)
#define F sim_bits

static struct rig *open_rig(void)
{
    return rig_open((struct rig_options){ .volumes = true });
}

static struct sim_usage usage(const struct rig *rig)
{
    return sim_scene_usage(sim_device_scene(rig->device));
}

static struct sim_corner last_corner(const struct rig *rig)
{
    const struct sim_scene *scene = sim_device_scene(rig->device);
    return sim_scene_shape(scene, sim_scene_primitive_count(scene) - 1).corners[2];
}

static uint32_t entries(const struct rig *rig, enum sim_list list, uint32_t x, uint32_t y)
{
    return sim_scene_tile_entries(sim_device_scene(rig->device), list, x, y);
}

/* A triangle whose vertices all have these words from the fifth on. */
static struct sim_corner send_vertices(struct rig *rig, uint32_t blocks, const uint32_t words[12])
{
    for (uint32_t i = 0; i < 3; i++) {
        uint32_t packet[16] = { i == 2 ? LAST_VERTEX : VERTEX, F(i == 1 ? 9 : 1), F(i == 2 ? 9 : 1),
                                F(1) };
        memcpy(packet + 4, words, 12 * sizeof *words);
        assert_int_equal(pvrsim_device_write_ta(rig->device, packet, 32 * blocks), PVRSIM_OK);
    }
    return last_corner(rig);
}
#define SEND_VERTICES(rig, blocks, ...) \
    send_vertices(rig, blocks, (const uint32_t[12]){ __VA_ARGS__ })

static void send_zigzag(struct rig *rig, uint32_t count)
{
    struct rig_vertex vertices[10];
    for (uint32_t i = 0; i < count; i++)
        vertices[i] = (struct rig_vertex){ (float)i, (float)(i % 2 * 8), .z = 1 };
    rig_strip(rig, vertices, count);
}

TEST(float_colours_lose_a_level)
{
    struct rig *rig = open_rig();
    rig_header(rig, POLYGON(OPAQUE) | FLOAT_COLOR, 0, 0, 0);
    assert_int_equal(SEND_VERTICES(rig, 1, F(1), F(0.999F), F(0.5F), F(0.25F)).base[0],
                     texel_argb(255, 254, 127, 63));
    assert_int_equal(
        SEND_VERTICES(rig, 1, F(1.9F / 256), 0x80000000, 0x7FC00000, 0xFFC00000).base[0],
        texel_argb(0, 0, 255, 0));
    for (uint32_t k = 1; k < 255; k++)
        assert_int_equal(SEND_VERTICES(rig, 1, F((float)k / 255), F((float)(k + 1) / 256)).base[0],
                         texel_argb(k - 1, k, 0, 0));
    rig_close(rig);
}

TEST(intensity_scales_the_face_colour_but_not_its_alpha)
{
    struct rig *rig = open_rig();
    RIG_SEND(rig, POLYGON(OPAQUE) | INTENSITY, 0, 0, 0, F(0.25F), F(1), F(0.5F), 0);
    assert_int_equal(SEND_VERTICES(rig, 1, 0, 0, F(1)).base[0], texel_argb(63, 255, 127, 0));
    RIG_SEND(rig, POLYGON(OPAQUE) | KEPT_INTENSITY);
    assert_int_equal(SEND_VERTICES(rig, 1, 0, 0, F(0.5F)).base[0], texel_argb(63, 127, 63, 0));
    RIG_SEND(rig, SPRITE(OPAQUE), 0, 0, 0, 0x11806040);
    RIG_SEND(rig, POLYGON(OPAQUE) | KEPT_INTENSITY);
    assert_int_equal(SEND_VERTICES(rig, 1, 0, 0, F(0.5F)).base[0], 0x11403020);
    assert_string_equal(rig->faults, "");
    rig_close(rig);
}

static void assert_set(struct sim_corner corner, uint32_t set, bool textured, uint32_t base,
                       uint32_t offset)
{
    assert_true(corner.u[set] == (textured ? 0.5F + (float)set : 0) &&
                corner.v[set] == (textured ? 0.25F + (float)set : 0));
    assert_int_equal(corner.base[set], base);
    assert_int_equal(corner.offset[set], offset);
}

TEST(every_vertex_type_is_read_from_its_own_words)
{
    struct rig *rig = open_rig();
    const uint32_t one = F(1), half = F(0.5F), quarter = F(0.25F),
                   textured = POLYGON(OPAQUE) | TEXTURED | OFFSET;
    for (uint32_t uv16 = 0; uv16 < 2; uv16++) {
        const uint32_t u0 = uv16 ? 0x3F003E80 : half, v0 = uv16 ? 0 : quarter;
        const uint32_t u1 = uv16 ? 0x3FC03FA0 : F(1.5F), v1 = uv16 ? 0 : F(1.25F);
        RIG_SEND(rig, textured | uv16);
        assert_set(SEND_VERTICES(rig, 1, u0, v0, 0x11, 0x22), 0, true, 0x11, 0x22);
        RIG_SEND(rig, textured | uv16 | FLOAT_COLOR);
        assert_set(SEND_VERTICES(rig, 2, u0, v0, 0, 0, one, 0, 0, half, 0, quarter), 0, true,
                   0xFF00007F, 0x3F0000);
        RIG_SEND(rig, textured | uv16 | INTENSITY);
        RIG_SEND(rig, 0, 0, 0, one, 0, one);
        assert_set(SEND_VERTICES(rig, 1, u0, v0, half, quarter), 0, true, 0x7F, 0x3F0000);

        RIG_SEND(rig, textured | uv16 | VOLUME | SHADOW);
        struct sim_corner corner = SEND_VERTICES(rig, 2, u0, v0, 1, 2, u1, v1, 3, 4);
        assert_set(corner, 0, true, 1, 2);
        assert_set(corner, 1, true, 3, 4);
        RIG_SEND(rig, textured | uv16 | VOLUME | SHADOW | INTENSITY);
        RIG_SEND(rig, 0, 0, 0, one, 0, one);
        corner = SEND_VERTICES(rig, 2, u0, v0, one, half, u1, v1, half, quarter);
        assert_set(corner, 0, true, 0xFF, 0x7F);
        assert_set(corner, 1, true, 0x7F0000, 0x3F0000);
    }
    RIG_SEND(rig, POLYGON(OPAQUE) | OFFSET);
    assert_set(SEND_VERTICES(rig, 1, 1, 2, 3, 4), 0, false, 3, 0);
    RIG_SEND(rig, POLYGON(OPAQUE) | VOLUME | SHADOW);
    assert_set(SEND_VERTICES(rig, 1, 1, 2, 3, 4), 1, false, 2, 0);
    RIG_SEND(rig, POLYGON(OPAQUE) | VOLUME | SHADOW | KEPT_INTENSITY);
    assert_set(SEND_VERTICES(rig, 1, one, half), 1, false, 0x7F0000, 0);
    assert_string_equal(rig->faults, "");
    rig_close(rig);
}

TEST(pieces_take_the_bytes_of_the_table)
{
    static const uint32_t rows[][4] = {
        { 0, 60, 76, 76 },
        { TEXTURED | UV16, 72, 92, 92 },
        { TEXTURED | UV16 | OFFSET, 84, 108, 108 },
        { TEXTURED, 84, 108, 92 },
        { TEXTURED | OFFSET, 96, 124, 108 },
    };
    struct rig *rig = open_rig();
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        rig_begin(rig);
        rig_header(rig, POLYGON(OPAQUE) | rows[i][0], 0, 0, 0);
        send_zigzag(rig, 3);
        assert_int_equal(usage(rig).vertex_bytes, rows[i][1]);
        send_zigzag(rig, 4);
        rig_header(rig, SPRITE(OPAQUE) | rows[i][0], 0, 0, 0);
        RIG_SPRITE(rig, 0, 0, 8, 8, .z = 1);
        RIG_SPRITE(rig, -20, 0, 8, 8, .z = 1);
        rig_volume_sheet(rig, SIM_LIST_OPAQUE_MODIFIER, 1, (struct rig_quad){ 0, 0, 8, 8, .z = 1 });
        assert_int_equal(RIG_GET(rig, TA_ISP_CURRENT),
                         0x400000 + rows[i][1] + rows[i][2] + rows[i][3] + 2 * 48);
    }
    rig_close(rig);
}

TEST(strip_length_changes_the_space_but_not_the_corners)
{
    const uint32_t bytes[4] = { 8 * 84, 432, 312, 312 };
    struct rig *rig = open_rig();
    for (uint32_t strip_len = 0; strip_len < 4; strip_len++) {
        rig_begin(rig);
        rig_header(rig, 0x80800000 | strip_len << 18 | TEXTURED, 0, 0, 0);
        send_zigzag(rig, 10);
        assert_int_equal(usage(rig).vertex_bytes, bytes[strip_len]);
        for (uint32_t k = 0; k < 8; k++) {
            struct sim_shape shape = sim_scene_shape(sim_device_scene(rig->device), k);
            assert_true(shape.corners[k % 2].x == (float)k &&
                        shape.corners[!(k % 2)].x == (float)k + 1 &&
                        shape.corners[2].x == (float)k + 2);
        }
    }
    rig_close(rig);
}

static struct rig *open_with_kos_buffers(void)
{
    struct rig *rig = open_rig();
    const uint32_t first_blocks = 300 * 4 * 32;
    RIG_SET(rig, TA_ISP_LIMIT, 0x480000);
    RIG_SET(rig, TA_ALLOC_CTRL, 0x202);
    RIG_SET(rig, TA_NEXT_OPB_INIT, 0x500000 + first_blocks);
    RIG_SET(rig, TA_OL_LIMIT, 0x500000 + 4 * first_blocks);
    RIG_SET(rig, TA_LIST_INIT, 0x80000000);
    rig_header(rig, POLYGON(OPAQUE) | TEXTURED, 0, 0, 0);
    return rig;
}

TEST(the_default_vertex_buffer_holds_4853_quads_and_a_background)
{
    struct rig *rig = open_with_kos_buffers();
    for (uint32_t i = 0; i < 4853; i++)
        send_zigzag(rig, 4);
    assert_in_range(usage(rig).vertex_capacity - usage(rig).vertex_bytes, 60, 60 + 107);
    send_zigzag(rig, 4);
    assert_string_equal(rig->faults, "");
    send_zigzag(rig, 4);
    assert_string_equal(rig->faults, "vertex-buffer-full ");
    assert_int_equal(pvrsim_device_take_interrupts(rig->device) >> 32, 1 << 2);
    assert_int_equal(RIG_GET(rig, TA_ISP_CURRENT), 0x480000);
    rig_close(rig);
}

TEST(the_default_pool_holds_90_full_screen_quads)
{
    struct rig *rig = open_with_kos_buffers();
    for (uint32_t i = 0; i < 90; i++)
        RIG_QUAD(rig, 0, 0, 640, 480, .z = 1);
    assert_string_equal(rig->faults, "");
    assert_int_equal(usage(rig).pool_bytes, 300 * 5 * 64);
    RIG_QUAD(rig, 0, 0, 640, 480, .z = 1);
    assert_string_equal(rig->faults, "object-lists-full ");
    assert_int_equal(pvrsim_device_take_interrupts(rig->device) >> 32, 1 << 3);
    rig_close(rig);
}

TEST(binning_goes_by_boxes_and_joins_neighbours_in_arrays)
{
    struct rig *rig = open_rig();
    rig_header(rig, POLYGON(OPAQUE), 0, 0, 0);
    RIG_QUAD(rig, 0, 0, 32, 32, .z = 1);
    assert_int_equal(entries(rig, SIM_LIST_OPAQUE, 1, 1), 1);
    assert_int_equal(entries(rig, SIM_LIST_OPAQUE, 2, 1), 0);
    rig_header(rig, SPRITE(TRANSLUCENT), 0, 0, 0);
    for (uint32_t i = 0; i < 17; i++) {
        RIG_SPRITE(rig, 1, 1, 8, 8, .z = 1);
        assert_int_equal(entries(rig, SIM_LIST_TRANSLUCENT, 0, 0), 1 + i / 16);
    }
    RIG_SPRITE(rig, 100, 1, 8, 8, .z = 1);
    RIG_SPRITE(rig, 1, 1, 8, 8, .z = 1);
    assert_int_equal(entries(rig, SIM_LIST_TRANSLUCENT, 0, 0), 3);
    rig_close(rig);
}

TEST(user_clip_keeps_or_skips_whole_tiles)
{
    struct rig *rig = open_rig();
    for (uint32_t mode = 0; mode < 4; mode++) {
        rig_begin(rig);
        RIG_SEND(rig, 0x20000000, 0, 0, 0, 1, 1, 2, 1);
        rig_header(rig, POLYGON(OPAQUE) | mode << 16, 0, 0, 0);
        RIG_QUAD(rig, 0, 0, 127, 95, .z = 1);
        assert_int_equal(usage(rig).vertex_bytes, 76);
        assert_int_equal(entries(rig, SIM_LIST_OPAQUE, 2, 1),
                         mode == SIM_CLIP_OFF || mode == SIM_CLIP_INSIDE);
        assert_int_equal(entries(rig, SIM_LIST_OPAQUE, 3, 1),
                         mode == SIM_CLIP_OFF || mode == SIM_CLIP_OUTSIDE);
    }
    rig_close(rig);
}

TEST(a_closing_triangle_goes_to_every_tile_of_its_volume)
{
    struct rig *rig = open_rig();
    rig_volume_sheet(rig, SIM_LIST_OPAQUE_MODIFIER, 0, (struct rig_quad){ 1, 1, 8, 8, .z = 1 });
    rig_volume_sheet(rig, SIM_LIST_OPAQUE_MODIFIER, 1, (struct rig_quad){ 100, 100, 8, 8, .z = 1 });
    assert_int_equal(entries(rig, SIM_LIST_OPAQUE_MODIFIER, 3, 0), 1);
    assert_int_equal(entries(rig, SIM_LIST_OPAQUE_MODIFIER, 4, 0), 0);
    rig_close(rig);
}

TEST(malformed_input_is_reported_by_name)
{
    static const struct {
        const char *faults;
        uint32_t count, words[7][2]; /* the first two of each block */
    } cases[] = {
        { "bad-packet-type ", 2, { { 0x60000000 }, { 0 } } },
        { "bad-list ", 1, { { 0x85000000 } } },
        { "stray-end-of-list ", 1, { { 0 } } },
        { "list-reopened ", 3, { { POLYGON(OPAQUE) }, { 0 }, { POLYGON(OPAQUE) } } },
        { "foreign-header ", 2, { { POLYGON(OPAQUE) }, { POLYGON(TRANSLUCENT) } } },
        { "strip-interrupted ", 3, { { POLYGON(OPAQUE) }, { VERTEX }, { 0 } } },
        { "clip-in-strip ", 3, { { POLYGON(OPAQUE) }, { VERTEX }, { 0x20000000 } } },
        { "short-strip ", 3, { { POLYGON(OPAQUE) }, { VERTEX }, { LAST_VERTEX } } },
        { "vertex-without-header ", 1, { { VERTEX } } },
        { "short-packet ", 3, { { SPRITE(OPAQUE) }, { LAST_VERTEX }, { LAST_VERTEX } } },
        { "sprite-in-modifier-list ", 3, { { SPRITE(OPAQUE_MODIFIER) }, { VERTEX }, { 0 } } },
        { "volume-left-open ", 4, { { POLYGON(OPAQUE_MODIFIER) }, { VERTEX }, { 0 }, { 0 } } },
        { "volume-box-open ", 3, { { POLYGON(OPAQUE_MODIFIER), 1 << 29 }, { VERTEX }, { 0 } } },
        { "clip-not-set ", 2, { { POLYGON(OPAQUE) | 2 << 16 }, { VERTEX } } },
        { "face-color-not-set ", 2, { { POLYGON(OPAQUE) | KEPT_INTENSITY }, { VERTEX } } },
        { "object-list-set ", 1, { { 0x40000000 } } },
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct rig *rig = open_rig();
        for (uint32_t block = 0; block < cases[i].count; block++)
            RIG_SEND(rig, cases[i].words[block][0], cases[i].words[block][1]);
        assert_string_equal(rig->faults, cases[i].faults);
        rig_close(rig);
    }
}

TEST(input_at_the_wrong_moment_is_reported_by_name)
{
    struct rig *rig = open_rig();
    rig_header(rig, POLYGON(OPAQUE), 0, 0, 0);
    RIG_SEND(rig, VERTEX);
    rig_begin(rig);
    assert_string_equal(rig->faults, "init-in-strip ");

    rig->faults[0] = '\0';
    RIG_SEND(rig, 0x20000000, 0, 0, 0, 0, 0, 1, 1);
    rig_header(rig, POLYGON(OPAQUE) | SIM_CLIP_INSIDE << 16, DEPTH(ALWAYS), 0, 0);
    send_zigzag(rig, 3);
    RIG_SEND(rig, 0x20000000, 0, 0, 0, 0, 0, 2, 2);
    assert_string_equal(rig->faults, "clip-after-polygon ");

    rig->faults[0] = '\0';
    RIG_SET(rig, SOFTRESET, 1);
    RIG_SEND(rig, POLYGON(OPAQUE));
    assert_string_equal(rig->faults, "no-pass ");

    rig->faults[0] = '\0';
    rig_begin(rig);
    for (uint32_t pass = 2; pass <= 17; pass++) {
        RIG_SET(rig, TA_LIST_CONT, 0x80000000);
        assert_string_equal(rig->faults, pass <= 16 ? "" : "scene-too-large ");
    }
    rig_close(rig);
}

TEST(each_list_raises_its_own_interrupt)
{
    struct rig *rig = open_rig();
    rig_end_lists(rig);
    assert_int_equal(pvrsim_device_take_interrupts(rig->device), 0xF << 7 | 1 << 21);
    rig_render(rig);
    assert_int_equal(pvrsim_device_take_interrupts(rig->device), 1 << 2);
    rig_close(rig);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(float_colours_lose_a_level),
        cmocka_unit_test(intensity_scales_the_face_colour_but_not_its_alpha),
        cmocka_unit_test(every_vertex_type_is_read_from_its_own_words),
        cmocka_unit_test(pieces_take_the_bytes_of_the_table),
        cmocka_unit_test(strip_length_changes_the_space_but_not_the_corners),
        cmocka_unit_test(the_default_vertex_buffer_holds_4853_quads_and_a_background),
        cmocka_unit_test(the_default_pool_holds_90_full_screen_quads),
        cmocka_unit_test(binning_goes_by_boxes_and_joins_neighbours_in_arrays),
        cmocka_unit_test(user_clip_keeps_or_skips_whole_tiles),
        cmocka_unit_test(a_closing_triangle_goes_to_every_tile_of_its_volume),
        cmocka_unit_test(malformed_input_is_reported_by_name),
        cmocka_unit_test(input_at_the_wrong_moment_is_reported_by_name),
        cmocka_unit_test(each_list_raises_its_own_interrupt),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
