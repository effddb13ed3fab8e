/* The TA's words in VRAM, and renders that obey what is there. */
#include "pvr_sim/observe.h"
#include "pvr_sim/preview.h"
#include "pvr_sim/state.h"
#include "pvr_sim/vram.h"
#include "random_scene.h"

#define PARAMETERS 0x400000U
#define LISTS 0x500000U
#define END 0xF0000000U
#define UNTOUCHED 0U
#define QUAD_WORDS 19U

#define BLACK 0xFF000000U
#define RED 0xFFFF0000U
#define GREEN 0xFF00FF00U
#define F sim_bits

static void assert_words(const struct rig *rig, uint32_t address, const uint32_t *expected,
                         size_t size)
{
    uint32_t words[32];
    REQUIRE(size <= sizeof words);
    assert_int_equal(pvrsim_device_read_vram(rig->device, address, words, size), PVRSIM_OK);
    for (size_t i = 0; i < size / 4; i++)
        assert_int_equal(words[i], expected[i]);
}
#define ASSERT_WORDS(rig, address, ...)                           \
    assert_words(rig, address, (const uint32_t[]){ __VA_ARGS__ }, \
                 sizeof((const uint32_t[]){ __VA_ARGS__ }))

static uint32_t take_errors(const struct rig *rig)
{
    return (uint32_t)(pvrsim_device_take_interrupts(rig->device) >> 32);
}

static struct rig *open_tiles(uint32_t across)
{
    return rig_open((struct rig_options){ across, 1, .threads = 1 });
}

static void send_quads(struct rig *rig, uint32_t count, uint32_t argb)
{
    rig_header(rig, POLYGON(OPAQUE), DEPTH(ALWAYS), REPLACE, 0);
    while (count--)
        RIG_QUAD(rig, 0, 0, 16, 16, 1, .argb = argb);
}

/* One tile with blocks of 8 words, and a pool that starts at LISTS + 0x100. */
static struct rig *open_pool(uint32_t limit, bool down)
{
    struct rig *rig = open_tiles(1);
    RIG_SET(rig, TA_ALLOC_CTRL, 1 | (uint32_t)down << 20);
    RIG_SET(rig, TA_OL_BASE, down ? LISTS + 0x100 : LISTS);
    RIG_SET(rig, TA_NEXT_OPB_INIT, LISTS + 0x100);
    RIG_SET(rig, TA_OL_LIMIT, limit);
    RIG_SET(rig, TA_LIST_INIT, 0x80000000);
    return rig;
}

static uint32_t quad_entry(uint32_t number)
{
    return 0x60200000 + number * QUAD_WORDS;
}

TEST(parameters_are_written_at_once_and_lists_at_their_end)
{
    struct rig *rig = open_tiles(2);
    send_quads(rig, 1, RED);
    ASSERT_WORDS(rig, PARAMETERS, 0xE0200000, REPLACE, 0, 0, 0, F(1), RED, F(16), 0, F(1), RED, 0,
                 F(16), F(1), RED, F(16), F(16), F(1), RED, UNTOUCHED);
    rig_header(rig, SPRITE(OPAQUE) | TEXTURED | SHADOW, 0, REPLACE, TEXTURE(RGB565));
    RIG_SPRITE(rig, 30, 2, 4, 4, 1, .u1 = 1, .v1 = 2);
    ASSERT_WORDS(rig, PARAMETERS + 4 * QUAD_WORDS, 0x02400000, REPLACE, TEXTURE(RGB565), F(30),
                 F(2), F(1), 0, 0, F(34), F(2), F(1), 0x3F800000, 0, F(34), F(6), F(1), 0x3F804000,
                 UINT32_MAX, F(30), F(6), 0, 0, 0);
    rig_end_lists(rig);
    ASSERT_WORDS(rig, LISTS, 0x60200000, 0xA1400000 + QUAD_WORDS, END, UNTOUCHED);
    ASSERT_WORDS(rig, LISTS + 128, 0xA1400000 + QUAD_WORDS, END, UNTOUCHED);
    ASSERT_WORDS(rig, LISTS + 256, END, UNTOUCHED);
    rig_close(rig);
}

TEST(strips_have_a_mask_for_each_tile_and_triangles_join_arrays_of_16)
{
    struct rig *rig = open_tiles(2);
    const struct rig_vertex corners[4] = {
        { 0, 0, .z = 1 }, { 9, 0, .z = 1 }, { 0, 9, .z = 1 }, { 40, 9, .z = 1 }
    };
    send_quads(rig, 0, RED);
    rig_strip(rig, corners, 4);
    for (uint32_t i = 0; i < 18; i++)
        rig_strip(rig, corners, 3);
    rig_end_lists(rig);
    ASSERT_WORDS(rig, LISTS, 0x60200000, 0x9E200000 + QUAD_WORDS, 0x82200000 + QUAD_WORDS + 16 * 15,
                 END);
    ASSERT_WORDS(rig, LISTS + 128, 0x20200000, END);
    rig_close(rig);
}

TEST(a_full_block_links_to_the_pool_in_either_direction)
{
    for (uint32_t down = 0; down < 2; down++) {
        struct rig *rig = open_pool(down ? LISTS : LISTS + 0x200, down);
        send_quads(rig, 14, RED);
        RIG_SEND(rig, 0);
        uint32_t first = down ? LISTS + 0x100 : LISTS, second = down ? LISTS + 0xE0 : LISTS + 0x100;
        ASSERT_WORDS(rig, first + 24, quad_entry(6), 0xE0000000 | second);
        ASSERT_WORDS(rig, second, quad_entry(7));
        ASSERT_WORDS(rig, second + 24, quad_entry(13), END);
        assert_int_equal(RIG_GET(rig, TA_NEXT_OPB), (down ? second - 32 : second + 32) / 4);
        assert_int_equal(take_errors(rig), 0);
        rig_close(rig);
    }
}

TEST(the_last_block_of_a_pool_is_handed_out_again)
{
    struct rig *rig = open_pool(LISTS + 0x120, false);
    send_quads(rig, 14, RED);
    assert_string_equal(rig->faults, "");
    send_quads(rig, 1, RED);
    RIG_SEND(rig, 0);
    ASSERT_WORDS(rig, LISTS + 0x100, quad_entry(14), END, quad_entry(9));
    ASSERT_WORDS(rig, LISTS + 0x11C, 0xE0000000 | (LISTS + 0x100));
    assert_int_equal(take_errors(rig), 0);
    assert_string_equal(rig->faults, "object-lists-full ");
    rig_close(rig);
}

TEST(list_words_past_the_limit_are_written_at_it)
{
    struct rig *rig = open_pool(LISTS + 0x100, false);
    send_quads(rig, 9, RED);
    RIG_SEND(rig, 0);
    ASSERT_WORDS(rig, LISTS + 0x100, END, UNTOUCHED);
    assert_int_equal(take_errors(rig), 8);
    rig_close(rig);
}

TEST(a_piece_is_cut_after_the_word_at_the_limit_and_still_entered)
{
    struct rig *rig = open_tiles(1);
    RIG_SET(rig, TA_ISP_LIMIT, PARAMETERS + 4 * (QUAD_WORDS + 1));
    RIG_SET(rig, TA_LIST_INIT, 0x80000000);
    send_quads(rig, 3, RED);
    rig_end_lists(rig);
    ASSERT_WORDS(rig, PARAMETERS + 4 * QUAD_WORDS, 0xE0200000, REPLACE, UNTOUCHED, UNTOUCHED,
                 UNTOUCHED, UNTOUCHED);
    ASSERT_WORDS(rig, LISTS, quad_entry(0), quad_entry(1), END);
    assert_int_equal(RIG_GET(rig, TA_ISP_CURRENT), RIG_GET(rig, TA_ISP_LIMIT));
    assert_int_equal(take_errors(rig), 4);
    rig_close(rig);
}

static uint32_t render_pixel(struct rig *rig)
{
    rig_render(rig);
    return rig_pixel(rig, 2, 2) | BLACK;
}

TEST(a_limit_below_the_base_is_not_reached)
{
    struct rig *rig = open_tiles(1);
    RIG_SET(rig, TA_ISP_LIMIT, 0);
    RIG_SET(rig, TA_LIST_INIT, 0x80000000);
    send_quads(rig, 1, RED);
    assert_int_equal(render_pixel(rig), RED);
    assert_string_equal(rig->faults, "");
    rig_close(rig);
}

TEST(changes_to_what_the_ta_wrote_are_drawn_and_keep_their_draw)
{
    struct rig *rig = open_tiles(1);
    struct sim_observation *observation = sim_observation_create();
    send_quads(rig, 1, BLACK);
    send_quads(rig, 1, RED);
    assert_int_equal(render_pixel(rig), RED);

    RIG_POKE(rig, PARAMETERS + 4 * (QUAD_WORDS + 14), GREEN); /* the third vertex */
    sim_device_observe_next_render(rig->device, observation);
    assert_int_equal(render_pixel(rig), GREEN);
    assert_true(observation->draw_count == 2 && observation->draws[0].shaded == 0 &&
                observation->draws[1].shaded == 256);

    RIG_POKE(rig, PARAMETERS + 4 * (QUAD_WORDS + 14), RED);
    RIG_POKE(rig, LISTS + 4, END);
    assert_int_equal(render_pixel(rig), BLACK);
    RIG_POKE(rig, LISTS + 4, quad_entry(1));
    assert_int_equal(render_pixel(rig), RED);
    assert_string_equal(rig->faults, "");
    sim_observation_destroy(observation);
    rig_close(rig);
}

static void write_triangle(struct rig *rig, uint32_t offset, uint32_t isp, uint32_t argb)
{
    RIG_POKE(rig, PARAMETERS + 4 * offset, isp, REPLACE, 0, 0, 0, F(1), argb, F(16), 0, F(1), argb,
             0, F(16), F(1), argb);
}

TEST(an_object_list_set_packet_enters_parameters_written_by_hand)
{
    struct rig *rig = open_tiles(1);
    write_triangle(rig, 0x100, DEPTH(ALWAYS), GREEN);
    send_quads(rig, 1, RED);
    RIG_SEND(rig, 0x40000000, 0x80200100);
    assert_int_equal(render_pixel(rig), GREEN);
    assert_int_equal(rig_pixel(rig, 14, 14), RED);
    rig_close(rig);
}

TEST(a_scene_outlives_any_number_of_later_ones)
{
    struct rig *rig = open_tiles(1);
    for (uint32_t i = 0; i < 4; i++) {
        rig_begin(rig);
        RIG_SET(rig, TA_OL_BASE, LISTS + 0x1000 * i);
        RIG_SET(rig, TA_ISP_BASE, PARAMETERS + 0x1000 * i);
        RIG_SET(rig, TA_LIST_INIT, 0x80000000);
        send_quads(rig, 1, i ? GREEN : RED);
        rig_end_lists(rig);
    }
    assert_int_equal(render_pixel(rig), RED);
    rig_close(rig);
}

TEST(a_second_pass_has_lists_of_its_own_and_adds_to_the_parameters)
{
    struct rig *rig = open_tiles(1);
    const uint32_t none = 0x80000000, second = LISTS + 0x1000;
    send_quads(rig, 1, RED);
    rig_end_lists(rig);
    RIG_SET(rig, TA_OL_BASE, second);
    RIG_SET(rig, TA_LIST_CONT, 0x80000000);
    rig_header(rig, POLYGON(OPAQUE), DEPTH(GREATER), REPLACE, 0);
    RIG_QUAD(rig, 0, 0, 24, 24, 0.5F, .argb = GREEN);
    rig_end_lists(rig);
    ASSERT_WORDS(rig, LISTS, quad_entry(0), END);
    ASSERT_WORDS(rig, second, quad_entry(1), END);

    rig_write_region(rig, 1, 0, 0, REGION_NO_WRITE);
    RIG_POKE(rig, RIG_REGIONS + 48, REGION_LAST | REGION_KEEP_Z, second, none, none, none, none);
    assert_int_equal(render_pixel(rig), RED);
    assert_int_equal(rig_pixel(rig, 20, 20), GREEN);
    assert_string_equal(rig->faults, "");
    rig_close(rig);
}

/* The first bank is one list of 2^20 words that draw nothing, and it is walked eight times. */
TEST(a_list_past_the_limit_of_words_is_reported)
{
    struct rig *rig = open_tiles(1);
    const uint32_t none = 0x80000000, last = 0x400000 - 4;
    RIG_SET(rig, FB_W_SOF1, 0x600000);
    RIG_POKE(rig, last, END);
    RIG_POKE(rig, RIG_REGIONS + 24, 0, 0, 0, 0, 0, none);
    RIG_POKE(rig, RIG_REGIONS + 48, REGION_LAST, 0, 0, 0, 0, none);
    rig_render(rig);
    assert_string_equal(rig->faults, "");
    RIG_POKE(rig, RIG_REGIONS + 68, last);
    rig_render(rig);
    assert_string_equal(rig->faults, "bad-object-list ");
    rig_close(rig);
}

TEST(lists_that_the_ta_did_not_make_can_be_given_draws)
{
    struct rig *rig = open_tiles(1);
    const uint32_t none = 0x80000000;
    write_triangle(rig, 0, DEPTH(ALWAYS), RED);
    write_triangle(rig, 15, DEPTH(ALWAYS) | 1 << 21, RED);
    write_triangle(rig, 30, DEPTH(GREATER_EQUAL), GREEN);
    RIG_POKE(rig, 0x300000, 0x84200000, END);
    RIG_POKE(rig, RIG_REGIONS + 24, REGION_LAST, 0x300000, none, none, none, none);
    assert_int_equal(sim_preview_read_scene(rig->device), PVRSIM_OK);
    const struct sim_scene *scene = sim_device_scene(rig->device);
    assert_int_equal(sim_scene_draw_count(scene), 2);
    assert_int_equal(sim_scene_draw(scene, 0)->primitive_count, 2);
    assert_int_equal(sim_scene_draw(scene, 1)->isp, DEPTH(GREATER_EQUAL));
    assert_int_equal(sim_scene_shape(scene, 2).corners[0].base[0], GREEN);
    assert_int_equal(sim_scene_tile_entries(scene, SIM_LIST_OPAQUE, 0, 0), 1);

    for (uint32_t limit = 1; limit <= 2; limit++) {
        uint32_t argb, draw;
        struct sim_preview preview = { limit, 1, 1, .argb = &argb, .draws = &draw };
        assert_int_equal(sim_preview_render(rig->device, &preview), PVRSIM_OK);
        assert_true(draw == limit - 1 && argb == (limit == 1 ? RED : GREEN));
    }
    rig_begin(rig);
    assert_int_equal(sim_scene_draw_count(sim_device_scene(rig->device)), 0);
    rig_close(rig);
}

/* The 64-bit view has the second bank's words at 4, 12, 20 and so on. */
TEST(a_texture_over_the_vertex_buffer_is_damaged_and_reported)
{
    for (uint32_t watched = 0; watched < 2; watched++) {
        struct rig *rig = open_tiles(1);
        uint8_t *view32 = calloc(1, PVRSIM_VRAM_SIZE);
        REQUIRE(view32);
        sim_vram_attach_view32(rig->device, watched ? view32 : NULL);
        RIG_SET(rig, FB_W_SOF1, 0x100000);
        for (uint32_t isp = 0xF8; isp <= 0xF9; isp++) {
            rig_begin(rig);
            rig_header(rig, POLYGON(OPAQUE) | TEXTURED, DEPTH(ALWAYS) | isp << 8, REPLACE,
                       (uint32_t)TEXEL_RGB565 << 27 | LINEAR);
            RIG_QUAD(rig, 0, 0, 8, 8, 1, .u1 = 1, .v1 = 1);
            sim_vram_sync_range(rig->device, 0, PVRSIM_VRAM_SIZE);
            rig_render(rig);
            assert_int_equal(rig_pixel(rig, 2, 0), isp == 0xF8 ? RED : 0xFFFF2000);
        }
        assert_string_equal(rig->faults, "texture-over-lists ");
        rig_close(rig);
        free(view32);
    }
}

static void count_change(void *user, const struct sim_change *change)
{
    (void)change;
    ++*(uint32_t *)user;
}

TEST(both_views_have_the_tas_words_and_no_sync_finds_them)
{
    struct rig *rig = open_tiles(1);
    uint32_t *view32 = calloc(1, PVRSIM_VRAM_SIZE), changes = 0;
    REQUIRE(view32);
    sim_vram_attach_view32(rig->device, view32);
    sim_vram_sync_range(rig->device, 0, PVRSIM_VRAM_SIZE);
    sim_vram_listen(rig->device, count_change, &changes);
    send_quads(rig, 100, RED);
    rig_end_lists(rig);
    assert_int_equal(view32[PARAMETERS / 4 + 100 * QUAD_WORDS - 1], RED);
    assert_int_equal(view32[LISTS / 4], quad_entry(0));
    sim_vram_sync_range(rig->device, 0, PVRSIM_VRAM_SIZE);
    assert_int_equal(changes, 0);
    rig_close(rig);
    free(view32);
}

TEST(the_first_release_kept_lists_out_of_vram)
{
    struct rig *rig = open_tiles(1);
    sim_device_act_as_first_release(rig->device);
    send_quads(rig, 1, RED);
    assert_int_equal(render_pixel(rig), RED);
    ASSERT_WORDS(rig, PARAMETERS, UNTOUCHED);
    ASSERT_WORDS(rig, LISTS, UNTOUCHED);
    rig_close(rig);
}

TEST(a_second_device_draws_random_scenes_alike_from_vram_and_registers)
{
    static uint32_t saved[SIM_STATE_WORDS];
    struct rig *first = rig_open((struct rig_options){ .volumes = true, .threads = 1 });
    struct rig *second = rig_open((struct rig_options){ .volumes = true, .threads = 1 });
    random_scene_prepare(first, 1);
    const char *asked = getenv("PVRSIM_TEST_SCENES");
    for (uint32_t scene = asked ? (uint32_t)strtoul(asked, NULL, 10) : 150; scene > 0; scene--) {
        random_scene_send(first, scene);
        sim_state_save(first->device, saved);
        saved[SIM_STATE_REGISTERS + PVRSIM_REG_TA_ALLOC_CTRL / 4] = 0;
        sim_state_restore(second->device, saved);
        memcpy(second->vram, first->vram, PVRSIM_VRAM_SIZE);
        RIG_SET(first, STARTRENDER, 1);
        RIG_SET(second, STARTRENDER, 1);
        if (memcmp(first->vram, second->vram, PVRSIM_VRAM_SIZE) != 0)
            fail_msg("scene %u differs", scene);
    }
    rig_close(first);
    rig_close(second);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(parameters_are_written_at_once_and_lists_at_their_end),
        cmocka_unit_test(strips_have_a_mask_for_each_tile_and_triangles_join_arrays_of_16),
        cmocka_unit_test(a_full_block_links_to_the_pool_in_either_direction),
        cmocka_unit_test(the_last_block_of_a_pool_is_handed_out_again),
        cmocka_unit_test(list_words_past_the_limit_are_written_at_it),
        cmocka_unit_test(a_piece_is_cut_after_the_word_at_the_limit_and_still_entered),
        cmocka_unit_test(a_limit_below_the_base_is_not_reached),
        cmocka_unit_test(changes_to_what_the_ta_wrote_are_drawn_and_keep_their_draw),
        cmocka_unit_test(an_object_list_set_packet_enters_parameters_written_by_hand),
        cmocka_unit_test(a_scene_outlives_any_number_of_later_ones),
        cmocka_unit_test(a_second_pass_has_lists_of_its_own_and_adds_to_the_parameters),
        cmocka_unit_test(a_list_past_the_limit_of_words_is_reported),
        cmocka_unit_test(lists_that_the_ta_did_not_make_can_be_given_draws),
        cmocka_unit_test(a_texture_over_the_vertex_buffer_is_damaged_and_reported),
        cmocka_unit_test(both_views_have_the_tas_words_and_no_sync_finds_them),
        cmocka_unit_test(the_first_release_kept_lists_out_of_vram),
        cmocka_unit_test(a_second_device_draws_random_scenes_alike_from_vram_and_registers),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
