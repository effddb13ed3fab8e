/*
 * version1.pvrcap is `scenes feedback 125` as the first release recorded it. It stands for the
 * captures that users keep: never record it again.
 */
#include "harness.h"
#include "recording.h"

#define PATH TEST_SOURCE_ROOT "/tests/capture/version1.pvrcap"
#define FRAMES 125U

static struct capture *capture;
static struct player *player;

static int set_up(void **state)
{
    (void)state;
    assert_succeeds(capture = capture_open(PATH, &failure));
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

    const struct record_block *indices = world_block_at(world, world->blocks.items[2].offset);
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

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(every_picture_renders_as_it_was_recorded, set_up,
                                        tear_down),
        cmocka_unit_test_setup_teardown(its_checkpoint_gives_the_same, set_up, tear_down),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
