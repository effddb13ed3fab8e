/* Observing a render, previewing one, and following changes to VRAM. */
#include "pvr_sim/observe.h"
#include "pvr_sim/preview.h"
#include "pvr_sim/state.h"
#include "pvr_sim/vram.h"
#include "random_scene.h"

static bool was_fetched(const struct sim_fetch_set *set, uint32_t number)
{
    return number / 64 >= set->first_word && number / 64 < set->end_word &&
           set->texels[number / 64] >> number % 64 & 1;
}

static void render_observed(struct rig *rig, struct sim_observation *observation)
{
    sim_device_observe_next_render(rig->device, observation);
    rig_render(rig);
    rig_begin(rig);
}

TEST(exactly_the_texels_drawn_are_fetched)
{
    struct rig *rig = rig_open((struct rig_options){ 2, 2, .threads = 2 });
    struct sim_observation *observation = sim_observation_create();
    uint64_t seed = 1;
    const uint32_t layouts[4] = { 0, LINEAR, STRIDED, MIPMAPPED };
    RIG_SET(rig, TEXT_CONTROL, 9);
    for (uint32_t round = 0; round < 200; round++) {
        uint32_t lu = 3 + random_below(&seed, 6),
                 lv = round % 4 == 3 ? lu : 3 + random_below(&seed, 6);
        uint32_t width = 1U << lu, height = 1U << lv, x0 = random_below(&seed, width - 7),
                 y0 = random_below(&seed, height - 4);
        rig_header(rig, POLYGON(OPAQUE) | TEXTURED, DEPTH(GREATER), REPLACE | SIZE(lu, lv) | 1 << 8,
                   TEXTURE(RGB565) | layouts[round % 4]);
        RIG_QUAD(rig, 28, 30, 8, 5, 1, 0, 0, (float)x0 / (float)width, (float)y0 / (float)height,
                 (float)(x0 + 8) / (float)width, (float)(y0 + 5) / (float)height);
        render_observed(rig, observation);
        REQUIRE(observation->set_count == 1);
        const struct sim_fetch_set *set = observation->sets;
        for (uint32_t i = 0; i < 40; i++)
            assert_true(was_fetched(
                set, texel_number(&set->texture.image.layout, 0, x0 + i % 8, y0 + i / 8)));
        uint32_t count = 0;
        for (uint32_t word = set->first_word; word < set->end_word; word++)
            count += (uint32_t)__builtin_popcountll(set->texels[word]);
        assert_true(count == 40 && set->levels == 1 && !set->wrapped_u && !set->wrapped_v);
        assert_int_equal(observation->draws[0].shaded, 40);
        assert_int_equal(observation->background_pixels, 64 * 64 - 40);
    }
    sim_observation_destroy(observation);
    rig_close(rig);
}

TEST(draws_that_show_nothing_say_why)
{
    struct rig *rig = rig_open((struct rig_options){ 2, 2, .threads = 1 });
    struct sim_observation *observation = sim_observation_create();
    const uint32_t tsp = REPLACE | FILTER(BILINEAR);
    rig_header(rig, POLYGON(OPAQUE) | TEXTURED, DEPTH(GREATER) | CULL(CW), tsp, TEXTURE(ARGB1555));
    RIG_QUAD(rig, 0, 0, 60, 60, .z = 1);
    rig_header(rig, POLYGON(OPAQUE) | TEXTURED, DEPTH(GREATER), tsp, TEXTURE(ARGB4444));
    RIG_QUAD(rig, 0, 0, 60, 60, .z = 1e-6F);
    rig_header(rig, POLYGON(OPAQUE) | TEXTURED, DEPTH(GREATER), tsp | 1 << 15, TEXTURE(RGB565));
    RIG_QUAD(rig, 0, 0, 60, 60, 1, .u1 = 1, .v1 = 1);
    render_observed(rig, observation);
    const struct sim_draw_result *draws = observation->draws;
    assert_true(draws[0].culled == 2 && !draws[0].covers);
    assert_true(draws[1].covers && !draws[1].beats_background && !draws[1].shaded);
    assert_true(draws[2].beats_background && draws[2].shaded == 3600);
    REQUIRE(observation->set_count == 1);
    assert_true(observation->sets->first_draw == 2 && observation->sets->wrapped_u &&
                !observation->sets->wrapped_v);
    sim_observation_destroy(observation);
    rig_close(rig);
}

static void send_stack(struct rig *rig)
{
    static const struct {
        uint32_t pcw, isp;
        float z;
        uint32_t argb;
    } stack[] = {
        { POLYGON(OPAQUE), DEPTH(GREATER), 1, 0xFF0000FF },
        { POLYGON(OPAQUE), DEPTH(GREATER), 2, 0xFF000080 },
        { POLYGON(OPAQUE), DEPTH(GREATER), 0.5F, 0 },
        { POLYGON(OPAQUE), DEPTH(GREATER) | CULL(CW), 9, 0 },
        { POLYGON(PUNCH_THROUGH), 0, 3, 0 },
        { POLYGON(TRANSLUCENT), 0, 5, 0x80FF0000 },
        { POLYGON(TRANSLUCENT), 0, 4, 0x8000FF00 },
    };
    for (size_t i = 0; i < COUNT_OF(stack); i++) {
        rig_header(rig, stack[i].pcw, stack[i].isp, PCW_LIST(stack[i].pcw) ? OVER : REPLACE, 0);
        RIG_QUAD(rig, 0, 0, 32, 32, stack[i].z, .argb = stack[i].argb);
    }
    rig_end_lists(rig);
}

static void assert_work(const struct sim_region_work *region, const struct sim_work *expected,
                        uint32_t count)
{
    assert_int_equal(region->draw_count, count);
    assert_memory_equal(region->draws, expected, count * sizeof *expected);
}

TEST(work_is_counted_for_each_draw_in_each_tile)
{
    struct rig *rig = rig_open((struct rig_options){ 2, 1, .autosort = true });
    struct sim_observation *observation = sim_observation_create();
    rig_header(rig, SPRITE(TRANSLUCENT), DEPTH(GREATER), OVER, 0);
    RIG_SPRITE(rig, 10, 0, 10, 5, .z = 1);
    RIG_SPRITE(rig, 0, 24, 4, 4, .z = 1e-6F); /* behind the background */
    rig_header(rig, SPRITE(TRANSLUCENT), DEPTH(GREATER), OVER, 0);
    RIG_SPRITE(rig, 0, 0, 40, 20, .z = 2);
    render_observed(rig, observation);
    REQUIRE(observation->region_count == 3);
    const struct sim_region_work *left = &observation->regions[1], *right = left + 1;
    assert_true(!observation->regions[0].write_out && !observation->regions[0].lists);
    assert_true(left->write_out && left->lists == 0x15 && left->sorted_layers == 2);
    assert_true(right->tile_x == 1 && right->tile_y == 0 && right->sorted_layers == 1);

    /* In five rows, the large sprite is cut in three where it becomes the second layer. */
    const struct sim_work background = { SIM_NO_DRAW, 0, 0, 1, 32, 1024 };
    assert_work(
        left, (struct sim_work[]){ background, { 0, 2, 0, 1, 5, 50 }, { 1, 1, 4, 1, 30, 640 } }, 3);
    assert_work(right, (struct sim_work[]){ background, { 1, 1, 4, 1, 20, 160 } }, 2);
    sim_observation_destroy(observation);
    rig_close(rig);
}

TEST(a_pixels_history_has_everything_that_covered_it)
{
    static const uint32_t expected[][2] = {
        { SIM_NO_DRAW, SIM_VERDICT_HIDDEN },
        { 0, SIM_VERDICT_HIDDEN },
        { 1, SIM_VERDICT_DRAWN },
        { 2, SIM_VERDICT_DEPTH_FAILED },
        { 3, SIM_VERDICT_CULLED },
        { 4, SIM_VERDICT_ALPHA_FAILED },
        { 6, SIM_VERDICT_DRAWN },
        { 5, SIM_VERDICT_DRAWN },
    };
    struct rig *rig = rig_open((struct rig_options){ 2, 2, .autosort = true });
    send_stack(rig);
    struct sim_fragment *fragments = NULL;
    size_t count = 0;
    assert_int_equal(sim_preview_pixel(rig->device, 3, 4, SIM_NO_DRAW, &fragments, &count),
                     PVRSIM_OK);
    REQUIRE(count == COUNT_OF(expected));
    for (size_t i = 0; i < count; i++) {
        assert_int_equal(fragments[i].draw, expected[i][0]);
        assert_int_equal(fragments[i].verdict, expected[i][1]);
    }
    assert_true(fragments[3].depth == 0.5F && fragments[3].stored_depth == 2);
    assert_int_equal(rig_pixel(rig, 3, 4), 0);
    rig_render(rig);
    assert_int_equal(rig_pixel(rig, 3, 4), fragments[7].sample.after);
    assert_int_equal(fragments[7].sample.before, fragments[6].sample.after);
    free(fragments);
    rig_close(rig);
}

TEST(a_preview_can_stop_at_any_draw)
{
    struct rig *rig = rig_open((struct rig_options){ 2, 2, .autosort = true });
    send_stack(rig);
    uint32_t argb[33], draws[33];
    uint8_t overdraw[33];
    struct sim_preview preview = { .draw_limit = 1, .width = 33, .height = 1, .argb = argb };
    assert_int_equal(sim_preview_render(rig->device, &preview), PVRSIM_OK);
    assert_true(argb[0] == 0xFF0000FF && argb[32] == 0xFF000000);
    preview = (struct sim_preview){ .draw_limit = 5,
                                    .width = 33,
                                    .height = 1,
                                    .argb = argb,
                                    .draws = draws,
                                    .overdraw = overdraw };
    assert_int_equal(sim_preview_render(rig->device, &preview), PVRSIM_OK);
    assert_true(argb[0] == 0xFF000080 && draws[0] == 1 && draws[32] == SIM_NO_DRAW &&
                overdraw[0] == 4);
    rig_close(rig);
}

TEST(saved_state_and_vram_are_all_that_a_later_scene_needs)
{
    static uint32_t words[SIM_STATE_WORDS];
    struct rig *first = rig_open((struct rig_options){ .volumes = true });
    random_scene_prepare(first, 1);
    for (uint32_t scene = 0; scene < 30; scene++) {
        struct rig *second = rig_open((struct rig_options){ .volumes = true });
        memcpy(second->vram, first->vram, PVRSIM_VRAM_SIZE);
        sim_state_save(first->device, words);
        sim_state_restore(second->device, words);
        random_scene_send(first, scene);
        random_scene_send(second, scene);
        rig_render(first);
        rig_render(second);
        assert_int_equal(memcmp(first->vram, second->vram, PVRSIM_VRAM_SIZE), 0);
        rig_close(second);
    }
    rig_close(first);
}

static void keep_change(void *user, const struct sim_change *change)
{
    *(struct sim_change *)user = *change;
}

TEST(a_sync_finds_raw_writes_and_carries_them_between_the_views)
{
    struct rig *rig = rig_open((struct rig_options){ 1, 1, .threads = 1 });
    uint8_t *view32 = calloc(1, PVRSIM_VRAM_SIZE);
    REQUIRE(view32);
    struct sim_change change = { 0 };
    sim_vram_attach_view32(rig->device, view32);
    sim_vram_sync_range(rig->device, 0, PVRSIM_VRAM_SIZE);
    sim_vram_listen(rig->device, keep_change, &change);

    uint64_t generation = sim_vram_generation(rig->device, 5);
    rig->vram[5 * SIM_PAGE_BYTES + 13] = 7;
    sim_vram_sync_range(rig->device, 0, PVRSIM_VRAM_SIZE);
    assert_true(change.source == SIM_CHANGE_VIEW_64 && change.offset == 5 * SIM_PAGE_BYTES + 8 &&
                change.size == 8);
    assert_true(sim_vram_generation(rig->device, 5) > generation);
    assert_int_equal(view32[0x400000 + 5 * SIM_PAGE_BYTES / 2 + 5], 7);

    view32[0x200002] = 9;
    sim_vram_sync_range(rig->device, 0, PVRSIM_VRAM_SIZE);
    assert_true(change.source == SIM_CHANGE_VIEW_32 && rig->vram[0x400002] == 9);

    assert_int_equal(sim_vram_write(rig->device, 0x200FFF, "\5\6", 2), PVRSIM_OK);
    assert_true(change.source == SIM_CHANGE_VIEW_32 && change.offset == 0x402000);
    assert_true(rig->vram[0x401FFB] == 5 && view32[0x200FFF] == 5 && view32[0x201000] == 6);
    assert_int_equal(sim_vram_write(rig->device, PVRSIM_VIEW_64 | 0x400004, "\7", 1), PVRSIM_OK);
    assert_true(change.source == SIM_CHANGE_VIEW_64 && view32[0x600000] == 7);
    rig_render(rig);
    assert_true(change.source == SIM_CHANGE_RENDER && view32[3] == 0xFF);
    rig_close(rig);
    free(view32);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(exactly_the_texels_drawn_are_fetched),
        cmocka_unit_test(draws_that_show_nothing_say_why),
        cmocka_unit_test(work_is_counted_for_each_draw_in_each_tile),
        cmocka_unit_test(a_pixels_history_has_everything_that_covered_it),
        cmocka_unit_test(a_preview_can_stop_at_any_draw),
        cmocka_unit_test(saved_state_and_vram_are_all_that_a_later_scene_needs),
        cmocka_unit_test(a_sync_finds_raw_writes_and_carries_them_between_the_views),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
