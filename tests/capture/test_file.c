/* Capture files as things on a disk: cut short, damaged, too new, unwritable, and their size. */
#include "capture/chunk.h"
#include "support/bytes.h"
#include "support/file.h"

#include "harness.h"
#include "recording.h"
#include "shell.h"

#include <sys/stat.h>
#include <unistd.h>

static struct failure failure;

#define FRAMES 125U

static struct recording plain;
static uint8_t *bytes;
static size_t size;

/* The size of the file as each frame had been added, seen from outside the writer. */
static size_t frame_ends[FRAMES];

static size_t file_size(const char *path)
{
    struct stat status;
    REQUIRE(stat(path, &status) == 0);
    return (size_t)status.st_size;
}

static int set_up(void **state)
{
    int status = shell_enter_scratch(state);
    recording_make(&plain, "plain 125");
    struct capture_writer *writer;
    assert_succeeds(writer = capture_writer_open("whole.pvrcap", 1, &failure));
    struct record record;
    for (size_t at = 0; recording_next(&plain, &at, &record);) {
        assert_succeeds(capture_writer_add(writer, &record, &failure));
        if (record.type == RECORD_PRESENT)
            frame_ends[record.picture.frame - 1] = file_size("whole.pvrcap");
    }
    assert_succeeds(capture_writer_close(writer, &failure));
    assert_succeeds(file_read("whole.pvrcap", 1U << 20, &bytes, &size, &failure));
    return status;
}

static int tear_down(void **state)
{
    free(bytes);
    recording_free(&plain);
    return shell_leave_scratch(state);
}

static bool summarize_bytes(const void *content, size_t length, struct capture_summary *summary)
{
    unlink("copy.pvrcap");
    REQUIRE(file_write("copy.pvrcap", content, length, &failure));
    bool ok = capture_summarize("copy.pvrcap", summary, &failure);
    REQUIRE(!ok || summary->world.frames == summary->last_frame);
    world_clear(&summary->world);
    return ok;
}

TEST(a_whole_file_is_summarised)
{
    struct capture_summary summary;
    assert_succeeds(capture_summarize("whole.pvrcap", &summary, &failure));
    assert_memory_equal(bytes, "\x89PVRCAP\n\2\0\0\0", 12);
    assert_false(summary.cut_short);
    assert_int_equal(summary.last_frame, FRAMES);
    assert_int_equal(summary.checkpoints, 1);
    assert_string_equal(summary.world.begin.program, "scenes");
    assert_true(summary.world.ended);
    world_clear(&summary.world);
}

/* A writer that is killed leaves exactly such a prefix. */
TEST(every_complete_frame_survives_a_cut)
{
    struct capture_summary summary;
    for (uint32_t frame = 1; frame <= FRAMES; frame++) {
        assert_succeeds(summarize_bytes(bytes, frame_ends[frame - 1], &summary));
        assert_int_equal(summary.last_frame, frame);
    }
    for (size_t length = CAPTURE_HEADER_BYTES, complete = 0; length < size; length += 37) {
        while (complete < FRAMES && frame_ends[complete] <= length)
            complete++;
        assert_succeeds(summarize_bytes(bytes, length, &summary));
        assert_true(summary.cut_short);
        assert_in_range(summary.last_frame, complete, complete + 1);
    }
    assert_fails_with(summarize_bytes(bytes, 5, &summary), "cut short");
    assert_fails_with(summarize_bytes(bytes, 0, &summary), "is empty");
}

TEST(any_flipped_bit_is_refused)
{
    struct capture_summary summary;
    for (size_t at = CAPTURE_HEADER_BYTES; at < size; at += at + 30 < size ? 23 : 1) {
        bytes[at] ^= 1U << at % 8;
        assert_fails_with(summarize_bytes(bytes, size, &summary), "is damaged at byte");
        bytes[at] ^= 1U << at % 8;
    }
}

TEST(missing_and_extra_parts_are_refused)
{
    struct capture_summary summary;
    assert_shell(0, "head -c %zu whole.pvrcap >gap.pvrcap; tail -c +%zu whole.pvrcap >>gap.pvrcap",
                 frame_ends[3], frame_ends[4] + 1);
    assert_fails_with(capture_summarize("gap.pvrcap", &summary, &failure), "frames are missing");
    assert_shell(0, "cat whole.pvrcap whole.pvrcap >twice.pvrcap");
    assert_fails_with(capture_summarize("twice.pvrcap", &summary, &failure), "after its end");
}

TEST(other_files_are_refused_by_name)
{
    struct capture_summary summary;
    assert_fails_with(summarize_bytes("\x89PVRCAP\n\3\0\0\0????", 16, &summary),
                      "copy.pvrcap is a version 3 capture, from a newer pvrsim");
    assert_fails_with(summarize_bytes("\x89PNG\r\n\x1A\n\0\0\0\rIHDR", 16, &summary),
                      "is not a pvrsim capture");
    assert_fails_with(capture_open("absent.pvrcap", &failure), "No such file");
    assert_fails_with(capture_open(".", &failure), "regular file");
    assert_int_equal(mkfifo("pipe.pvrcap", 0600), 0);
    assert_fails_with(capture_open("pipe.pvrcap", &failure), "regular file");
}

TEST(a_chunk_of_a_later_release_is_skipped)
{
    uint8_t extra[CHUNK_HEADER_BYTES + 3] = { [CHUNK_HEADER_BYTES] = 'a', 'b', 'c' };
    chunk_encode(&(struct chunk){ .kind = 99, .stored_bytes = 3, .checksum = 0x352441C2 }, extra);
    assert_succeeds(file_write("extra", extra, sizeof extra, &failure));
    assert_shell(0, "(head -c %zu whole.pvrcap; cat extra; tail -c +%zu whole.pvrcap) >new.pvrcap",
                 frame_ends[3], frame_ends[3] + 1);
    struct capture_summary summary;
    assert_succeeds(capture_summarize("new.pvrcap", &summary, &failure));
    assert_int_equal(summary.world.frames, FRAMES);
    world_clear(&summary.world);
}

TEST(a_second_run_starts_the_file_again)
{
    struct capture_writer *writer;
    assert_succeeds(writer = capture_writer_open("again.pvrcap", 1, &failure));
    struct record record;
    for (size_t at = 0; at < plain.records.count / 2 && recording_next(&plain, &at, &record);)
        assert_succeeds(capture_writer_add(writer, &record, &failure));
    for (size_t at = 0; recording_next(&plain, &at, &record);)
        assert_succeeds(capture_writer_add(writer, &record, &failure));
    assert_succeeds(capture_writer_close(writer, &failure));
    assert_shell(0, "cmp again.pvrcap whole.pvrcap");
}

TEST(an_unwritable_file_is_an_error)
{
    assert_fails_with(capture_writer_open("/dev/full", 1, &failure), "No space left");
    assert_fails_with(capture_writer_open("absent/x.pvrcap", 1, &failure), "absent/x.pvrcap");

    /* The disk fills in the middle of the run. What got there opens. */
    assert_shell(2, "trap '' XFSZ; ulimit -S -f 4; pvrsim run --headless --capture small.pvrcap "
                    "prlimit --fsize=unlimited \"$BUILD/tests/capture/scenes\" plain 100");
    assert_output_has("cannot write small.pvrcap");
    struct capture_summary summary;
    assert_succeeds(capture_summarize("small.pvrcap", &summary, &failure));
    assert_true(summary.cut_short);
    assert_in_range(summary.last_frame, 1, 99);
    world_clear(&summary.world);
}

TEST(kill_9_leaves_the_frames_so_far)
{
    assert_shell(0, "PVRSIM_THREADS=1 pvrsim run --headless --capture killed.pvrcap "
                    "\"$BUILD/tests/capture/scenes\" feedback 300 & runner=$!\n"
                    "until [ -s killed.pvrcap ] && [ $(wc -c <killed.pvrcap) -gt 4000 ]\n"
                    "do kill -0 $runner || exit 1; sleep 0.01; done\n"
                    "kill -9 $runner; wait; pvrsim replay --headless killed.pvrcap");
    struct capture_summary summary;
    assert_succeeds(capture_summarize("killed.pvrcap", &summary, &failure));
    assert_in_range(summary.last_frame, 1, 300);
    world_clear(&summary.world);
}

/* The budget is 5 MB for 600 frames. This spends a tenth of the frames, and extends the line. */
TEST(moving_quads_over_static_textures_stay_small)
{
    struct recording quads = { 0 };
    recording_make(&quads, "quads 60");
    recording_save(&quads, "quads.pvrcap");
    recording_free(&quads);

    struct capture_summary summary;
    assert_succeeds(capture_summarize("quads.pvrcap", &summary, &failure));
    world_clear(&summary.world);
    assert_true(summary.checkpoints > 0);

    /* The textures are noise, stored once in the run and once for all its checkpoints. */
    uint64_t textures = 2U << 20;
    assert_in_range(summary.file_bytes, textures, textures + (5000000 - textures) / 10);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_whole_file_is_summarised),
        cmocka_unit_test(every_complete_frame_survives_a_cut),
        cmocka_unit_test(any_flipped_bit_is_refused),
        cmocka_unit_test(missing_and_extra_parts_are_refused),
        cmocka_unit_test(other_files_are_refused_by_name),
        cmocka_unit_test(a_chunk_of_a_later_release_is_skipped),
        cmocka_unit_test(a_second_run_starts_the_file_again),
        cmocka_unit_test(an_unwritable_file_is_an_error),
        cmocka_unit_test(kill_9_leaves_the_frames_so_far),
        cmocka_unit_test(moving_quads_over_static_textures_stay_small),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
