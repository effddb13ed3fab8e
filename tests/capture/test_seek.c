/* However a frame is reached, in a file or in the history, it is as the program made it. */
#include "capture/history.h"

#include "harness.h"
#include "recording.h"
#include "shell.h"

static struct failure failure;

#define FRAMES 260U

static struct recording feedback;
static struct fingerprint *fingerprints;
static struct player *player;

static int set_up(void **state)
{
    int status = shell_enter_scratch(state);
    recording_make(&feedback, "feedback 260");
    fingerprints = recording_fingerprints(&feedback);
    recording_save(&feedback, "feedback.pvrcap");
    assert_succeeds(player = player_create(1, &failure));
    return status;
}

static int tear_down(void **state)
{
    player_destroy(player);
    free(fingerprints);
    recording_free(&feedback);
    return shell_leave_scratch(state);
}

static struct capture *open_capture(const char *path)
{
    struct capture *capture;
    assert_succeeds(capture = capture_open(path, &failure));
    return capture;
}

static uint64_t records_in_frames(const struct recording *recording, uint32_t frames)
{
    struct record record;
    uint64_t count = 0;
    for (size_t at = 0; frames && recording_next(recording, &at, &record); count++)
        frames -= record.type == RECORD_PRESENT;
    return count;
}

TEST(frames_open_in_any_order_despite_feedback)
{
    struct capture *capture = open_capture("feedback.pvrcap");
    struct tape *tape = capture_tape(capture);
    assert_int_equal(tape_first_frame(tape), 1);
    assert_int_equal(tape_last_frame(tape), FRAMES);

    static const uint32_t frames[] = { FRAMES, 1, 2, 2, 130, 125, 124, 123, 126, 250 };
    for (size_t i = 0; i < COUNT_OF(frames); i++)
        assert_frame_plays(tape, player, frames[i], fingerprints);

    /* The player has not seen the first part of the run, so it came through a checkpoint. */
    assert_true(player_progress(player)->records < records_in_frames(&feedback, 125));
    assert_int_not_equal(fingerprints[200].picture, fingerprints[202].picture);
    capture_close(capture);
}

TEST(a_program_that_samples_its_frame_buffer_seeks_too)
{
    struct recording trail = { 0 };
    recording_make(&trail, "trail 126");
    struct fingerprint *expected = recording_fingerprints(&trail);
    recording_save(&trail, "trail.pvrcap");

    struct capture *capture = open_capture("trail.pvrcap");
    assert_frame_plays(capture_tape(capture), player, 124, expected);
    assert_true(player_progress(player)->records < records_in_frames(&trail, 100));
    capture_close(capture);
    free(expected);
    recording_free(&trail);
}

static uint64_t saved_size(const struct recording *recording, const char *path)
{
    recording_save(recording, path);
    struct capture_summary summary;
    assert_succeeds(capture_summarize(path, &summary, &failure));
    world_clear(&summary.world);
    return summary.file_bytes;
}

TEST(checkpoints_keep_only_the_list_words_that_still_show)
{
    struct recording shrink = { 0 };
    recording_make(&shrink, "shrink 126");
    struct fingerprint *expected = recording_fingerprints(&shrink);
    uint64_t size = saved_size(&shrink, "shrink.pvrcap");
    struct capture *capture = open_capture("shrink.pvrcap");
    assert_frame_plays(capture_tape(capture), player, 124, expected);
    assert_true(player_progress(player)->records < records_in_frames(&shrink, 100));
    capture_close(capture);

    /* The last field of the BEGIN is the one that puts lists in VRAM. */
    shrink.records.items[record_length(shrink.records.items) - 4] = 0;
    assert_in_range(size, 0, saved_size(&shrink, "shrink.pvrcap") * 101 / 100);
    free(expected);
    recording_free(&shrink);
}

TEST(playing_stops_before_the_render_of_a_scene)
{
    struct capture *capture = open_capture("feedback.pvrcap");
    struct tape *tape = capture_tape(capture);
    assert_succeeds(tape_play(tape, player, 5, 9, &failure));
    assert_int_equal(player_world(player)->scenes, 8);

    struct record record;
    assert_succeeds(tape_next(tape, &record, &failure) == TAPE_RECORD);
    assert_int_equal(record.type, RECORD_RENDER);
    assert_true(record.render.target.address & PVRSIM_VIEW_64);

    /* That record was never applied, which the next seek must notice. */
    assert_frame_plays(tape, player, 6, fingerprints);

    assert_fails_with(tape_play(tape, player, 5, 11, &failure), "has no scene 11");
    assert_fails_with(tape_seek(tape, player, 0, &failure), "holds frames 1 to 260");
    assert_fails_with(tape_seek(tape, player, FRAMES + 2, &failure), "has no frame 262");
    assert_succeeds(tape_seek(tape, player, FRAMES + 1, &failure));
    capture_close(capture);
}

TEST(words_are_unwritten_until_something_stores_to_them)
{
    struct capture *capture = open_capture("feedback.pvrcap");
    assert_succeeds(tape_play(capture_tape(capture), player, 130, 0, &failure));
    const struct world *world = player_world(player);
    assert_int_equal(world->blocks.count, 3);
    const struct block *indices = nth_block(world, 2);
    assert_string_equal(indices->label, "indices 126");
    assert_true(player_written(player, indices->offset + 239));
    assert_false(player_written(player, indices->offset + 240));
    assert_true(player_written(player, nth_block(world, 0)->offset));
    capture_close(capture);
}

TEST(a_changed_picture_is_noticed)
{
    struct record record;
    size_t at = 0;
    while (recording_next(&feedback, &at, &record) && record.type != RECORD_PRESENT)
        assert_succeeds(player_apply(player, &record, &failure));
    const struct record smudge = {
        .type = RECORD_MEMORY,
        .memory = { sim_to_view64(record.picture.surface.address), 1, (const uint8_t *)"\1" },
    };
    assert_succeeds(player_apply(player, &smudge, &failure));
    assert_succeeds(player_apply(player, &record, &failure));
    assert_false(player_picture_matches(player));
}

static struct history *fill_history(size_t limit, size_t *peak)
{
    struct history *history;
    struct player *live;
    assert_succeeds(history = history_create(limit, &failure));
    assert_succeeds(live = player_create(1, &failure));
    struct record record;
    for (size_t at = 0; recording_next(&feedback, &at, &record);) {
        assert_succeeds(player_apply(live, &record, &failure));
        assert_succeeds(history_add(history, &record, live, &failure));
        *peak = history_bytes(history) > *peak ? history_bytes(history) : *peak;

        /* Someone looks at the oldest frame while the run goes on. */
        struct tape *tape = history_tape(history);
        if (record.type == RECORD_PRESENT && record.picture.frame % 50 == 0)
            assert_frame_plays(tape, player, tape_first_frame(tape), fingerprints);
    }
    player_destroy(live);
    return history;
}

TEST(the_history_keeps_the_latest_frames_within_its_limit)
{
    size_t limit = 800000, peak = 0;
    struct history *history = fill_history(limit, &peak);
    struct tape *tape = history_tape(history);
    uint32_t first = tape_first_frame(tape);
    assert_in_range(peak, limit / 2, limit);
    assert_in_range(first, 2, FRAMES - 30);
    assert_int_equal(tape_last_frame(tape), FRAMES);
    assert_frame_plays(tape, player, FRAMES, fingerprints);
    assert_frame_plays(tape, player, first + 1, fingerprints);
    assert_fails_with(tape_seek(tape, player, first - 1, &failure), "has no frame");

    assert_succeeds(capture_save(tape, "saved.pvrcap", &failure));
    history_destroy(history);
    struct capture *capture = open_capture("saved.pvrcap");
    tape = capture_tape(capture);
    assert_int_equal(tape_first_frame(tape), first);
    assert_frame_plays(tape, player, FRAMES, fingerprints);
    assert_frame_plays(tape, player, first, fingerprints);
    capture_close(capture);
}

TEST(a_frame_that_never_ends_does_not_fill_the_history)
{
    static const uint8_t bytes[PVRSIM_VRAM_SIZE];
    const struct record begin = { .type = RECORD_BEGIN };
    const struct record memory = { .type = RECORD_MEMORY, .memory = { 0, sizeof bytes, bytes } };
    struct history *history;
    assert_succeeds(history = history_create(1U << 20, &failure));
    for (uint32_t i = 0; i < 15; i++) {
        struct record present = { .type = RECORD_PRESENT, .picture.frame = i - 12 };
        const struct record *record = i == 0 ? &begin : i < 13 ? &memory : &present;
        assert_succeeds(player_apply(player, record, &failure));
        assert_succeeds(history_add(history, record, player, &failure));
    }
    assert_in_range(history_bytes(history), 1, 1U << 20);
    assert_int_equal(tape_first_frame(history_tape(history)), 2);
    assert_int_equal(tape_last_frame(history_tape(history)), 2);
    history_destroy(history);
}

TEST(a_block_takes_the_next_file_s_name_after_a_checkpoint_too)
{
    const struct record start[] = {
        { RECORD_BEGIN, .begin.checked = true },
        { RECORD_ALLOC, .block = { 1024, 1024, .label = "" } },
        { RECORD_TEXTURE_FILE, .upload = { 1024, 1024, .name = "day.dt" } },
    };
    const struct record night = { RECORD_TEXTURE_FILE,
                                  .upload = { 1024, 1024, .name = "night.dt" } };
    struct recording days = { 0 };
    for (size_t i = 0; i < COUNT_OF(start); i++)
        REQUIRE(record_encode(&days.records, &start[i]));
    for (uint32_t frame = 1; frame <= 125; frame++)
        REQUIRE((frame != 124 || record_encode(&days.records, &night)) &&
                record_encode(&days.records,
                              &(struct record){ RECORD_PRESENT, .picture.frame = frame }));
    recording_save(&days, "days.pvrcap");
    struct capture *capture = open_capture("days.pvrcap");
    assert_succeeds(tape_play(capture_tape(capture), player, 125, 0, &failure));
    assert_true(player_progress(player)->records < 100);
    assert_string_equal(nth_block(player_world(player), 0)->label, "night.dt");
    capture_close(capture);
    recording_free(&days);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(frames_open_in_any_order_despite_feedback),
        cmocka_unit_test(a_program_that_samples_its_frame_buffer_seeks_too),
        cmocka_unit_test(checkpoints_keep_only_the_list_words_that_still_show),
        cmocka_unit_test(playing_stops_before_the_render_of_a_scene),
        cmocka_unit_test(words_are_unwritten_until_something_stores_to_them),
        cmocka_unit_test(a_changed_picture_is_noticed),
        cmocka_unit_test(a_block_takes_the_next_file_s_name_after_a_checkpoint_too),
        cmocka_unit_test(the_history_keeps_the_latest_frames_within_its_limit),
        cmocka_unit_test(a_frame_that_never_ends_does_not_fill_the_history),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
