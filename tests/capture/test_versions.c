/*
 * Each versionN.pvrcap is `scenes feedback 125` as the release that brought in that version of the
 * format recorded it. They stand for the captures that users keep: never record one again.
 */
#include "harness.h"
#include "recording.h"
#include "support/bytes.h"

static struct failure failure;

#define PATH(version) TEST_SOURCE_ROOT "/tests/capture/version" #version ".pvrcap"
#define FRAMES 125U

static struct capture *capture;
static struct player *player;

static int set_up(void **state)
{
    assert_succeeds(capture = capture_open(*state, &failure));
    assert_succeeds(player = player_create(1, &failure));
    return 0;
}

static int tear_down(void **state)
{
    (void)state;
    player_destroy(player);
    capture_close(capture);
    return 0;
}

static void assert_world_is_the_last_frames(void)
{
    const struct world *world = player_world(player);
    assert_int_equal(world->frames, FRAMES);
    assert_int_equal(world->scenes, 2 * FRAMES);
    assert_string_equal(world->begin.program, "scenes");
    assert_int_equal(world->layout.heap_base, 0x165000);
    REQUIRE(world->blocks.count == 3);

    const struct block *indices = world_block_at(world, nth_block(world, 2)->offset);
    assert_string_equal(indices->label, "indices 119");
    assert_int_equal(indices->frame, 120);
    assert_string_equal(world_site(world, indices->site).file, "tests/capture/scenes.c");
    assert_string_equal(world_site(world, indices->site).function, "make_indices");
    assert_true(player_written(player, indices->offset));
    assert_false(player_written(player, indices->offset + 255));
    assert_true(world->findings.count > 0);
}

TEST(every_picture_renders_as_it_was_recorded)
{
    struct record record;
    uint32_t pictures = 0;
    do {
        assert_succeeds(tape_next(capture_tape(capture), &record, &failure) == TAPE_RECORD);
        assert_succeeds(player_apply(player, &record, &failure));
        assert_true(player_picture_matches(player));
        pictures += record.type == RECORD_PRESENT || record.type == RECORD_TARGET;
    } while (record.type != RECORD_END);
    assert_int_equal(pictures, 2 * FRAMES);
    assert_false(capture_cut_short(capture));
    assert_world_is_the_last_frames();
}

TEST(its_checkpoint_gives_the_same)
{
    assert_succeeds(tape_play(capture_tape(capture), player, FRAMES, 0, &failure));
    assert_true(player_picture_matches(player));
    assert_true(player_progress(player)->records < 2000);
    assert_world_is_the_last_frames();
}

TEST(version_2_has_stacks_estimates_and_lists_in_video_memory)
{
    assert_succeeds(tape_play(capture_tape(capture), player, FRAMES, 0, &failure));
    const struct world *world = player_world(player);
    struct site place = world_site(world, nth_block(world, 2)->site);
    assert_string_equal(world_site(world, place.caller).function, "feedback");
    assert_true(world->clocks > 0);
    assert_int_not_equal(bytes_get32(player_vram(player)), 0);
}

#define VERSION_TEST(name, version) \
    cmocka_unit_test_prestate_setup_teardown(name, set_up, tear_down, (void *)PATH(version))

int main(void)
{
    const struct CMUnitTest tests[] = {
        VERSION_TEST(every_picture_renders_as_it_was_recorded, 1),
        VERSION_TEST(its_checkpoint_gives_the_same, 1),
        VERSION_TEST(every_picture_renders_as_it_was_recorded, 2),
        VERSION_TEST(its_checkpoint_gives_the_same, 2),
        VERSION_TEST(version_2_has_stacks_estimates_and_lists_in_video_memory, 2),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
