/* A program's life as the other end of the link sees it, and as it goes with nobody there. */
#include "harness.h"
#include "live.h"
#include "shell.h"

#include <signal.h>
#include <stdio.h>
#include <unistd.h>

#define SUBJECT "\"$BUILD/tests/native/subject\" "
#define BUTTON_A 4U
#define BUTTON_START 8U

/* Signals are left to the host and the kernel, as they are in a build with no sanitizer. */
#define PLAIN_SIGNALS "ASAN_OPTIONS=handle_segv=0:handle_sigfpe=0 exec "

static struct live live;

static int finish_test(void **state)
{
    (void)state;
    live_free(&live);
    live = (struct live){ 0 };
    return 0;
}

static const char *output(void)
{
    assert_shell(0, "cat output");
    return shell_output();
}

static void assert_at_printed_line(uint32_t site)
{
    struct site place = world_site(&live.world, site);
    assert_string_equal(basename(place.file), "subject.c");
    assert_int_equal(place.line, strtol(output(), NULL, 10));
}

static void assert_dies(const char *command, enum record_ending how, int signal, const char *text)
{
    if (!live.link)
        live_start(&live, 0, command);
    assert_int_equal(live_finish(&live), 128 + signal);
    REQUIRE(live.world.ended);
    assert_int_equal(live.world.end.how, how);
    if (!strstr(live.world.end.message, text))
        fail_msg("\"%s\" lacks \"%s\"", live.world.end.message, text);
}

TEST(frames_arrive_with_pixels_and_replies_drive_the_pad)
{
    live_start(&live, RECORD_WANT_SCREEN, SUBJECT "frames");
    struct record first = live_until(&live, RECORD_PRESENT);
    assert_int_equal(first.picture.surface.width, 320);
    assert_int_equal(first.picture.argb[320 * 240 - 1], 0xFFFF0000);

    live.reply =
        (struct record_reply){ .input.pads[0] = { .connected = true, .buttons = BUTTON_A } };
    struct record second = live_until(&live, RECORD_PRESENT);
    assert_null(second.picture.argb);
    assert_in_range(second.picture.clock_ns - first.picture.clock_ns, 16000000, 17000000);

    live.reply.input.pads[0].buttons = 0;
    assert_int_equal(live_finish(&live), 7);
    assert_int_equal(live.world.frames, 5);
    assert_int_equal(live.world.end.how, RECORD_ENDING_EXITED);
    assert_int_equal(live.world.end.code, 7);
    output();
    assert_output_has("frame 1 buttons 0\nframe 2 buttons 4\nframe 3 buttons 0\n");
}

TEST(a_stop_ends_the_run_at_once_and_keeps_its_output)
{
    live_start(&live, 0, SUBJECT "frames");
    live_until(&live, RECORD_PRESENT);
    live.reply.stop = true;
    assert_int_equal(live_finish(&live), 0);
    assert_int_equal(live.world.end.how, RECORD_ENDING_STOPPED);
    assert_string_equal(output(), "frame 1 buttons 0\n");
}

TEST(a_second_process_begins_a_new_run)
{
    live_start(&live, 0, SUBJECT "frames; PVRSIM_FRAMES=2 " SUBJECT "frames");
    assert_int_equal(live_finish(&live), 0);
    assert_int_equal(live.world.frames, 2);
}

TEST(a_reply_that_cannot_be_read_ends_the_program)
{
    uint8_t no_record[RECORD_HEADER_BYTES];
    memset(no_record, 0xFF, sizeof no_record);
    live_start(&live, 0, PLAIN_SIGNALS SUBJECT "frames");
    live_until(&live, RECORD_PRESENT);
    assert_int_equal(write(link_sender(live.link)->socket, no_record, sizeof no_record),
                     sizeof no_record);
    assert_int_equal(live_finish(&live), 128 + SIGABRT);
    output();
    assert_output_has("cannot read the runner's reply");
}

TEST(a_program_ends_with_its_link_but_runs_without_one)
{
    live_start(&live, RECORD_WANT_SCREEN, SUBJECT "frames; echo status $?");
    live_until(&live, RECORD_PRESENT);
    struct failure failure;
    link_destroy(live.link);
    live.link = link_create(&failure);
    live_finish(&live);
    output();
    assert_output_has("status ");
    assert_output_lacks("frame 5");
    assert_output_lacks("status 7");

    assert_shell(7, "PVRSIM_LINK=1:1 " SUBJECT "frames");
    assert_output_has("frame 5");
}

TEST(a_crash_names_its_line)
{
    assert_dies(PLAIN_SIGNALS SUBJECT "crash", RECORD_ENDING_SIGNALED, SIGSEGV, "null pointer");
    assert_at_printed_line(live.world.end.site);
}

TEST(a_crash_keeps_a_frame_that_was_not_yet_rendered)
{
    assert_dies("PVRSIM_RENDER=late " PLAIN_SIGNALS SUBJECT "crash", RECORD_ENDING_SIGNALED,
                SIGSEGV, "");
    assert_int_equal(live.world.frames, 1);
}

TEST(a_crash_keeps_what_was_drawn_in_the_frame_buffer)
{
    live_start(&live, RECORD_WANT_SCREEN, PLAIN_SIGNALS SUBJECT "crash_after_drawing");
    assert_int_equal(live_until(&live, RECORD_PRESENT).picture.argb[0], 0xFF00FF00);
    assert_dies(NULL, RECORD_ENDING_SIGNALED, SIGFPE, "");
}

TEST(a_crash_inside_kos_names_the_call)
{
    assert_dies(PLAIN_SIGNALS SUBJECT "crash_in_kos", RECORD_ENDING_SIGNALED, SIGSEGV,
                "in pvr_txr_load_ex");
    assert_at_printed_line(live.world.end.site);
}

TEST(a_crash_inside_libc_names_the_call)
{
    assert_dies(PLAIN_SIGNALS SUBJECT "crash_in_libc", RECORD_ENDING_SIGNALED, SIGABRT, "Abort");
    assert_at_printed_line(live.world.end.site);
}

TEST(a_stack_overflow_names_its_function)
{
    assert_dies("ulimit -s 1024; " PLAIN_SIGNALS SUBJECT "recurse", RECORD_ENDING_SIGNALED, SIGSEGV,
                "stack overflow");
    assert_string_equal(world_site(&live.world, live.world.end.site).function, "recurse");
}

TEST(an_assertion_carries_its_message)
{
    assert_dies(PLAIN_SIGNALS SUBJECT "panic", RECORD_ENDING_PANICKED, SIGABRT,
                "the level is missing");
    assert_at_printed_line(live.world.end.site);
}

static void run_until_waiting(void)
{
    while (!live_until(&live, RECORD_IDLE).idle.waiting)
        continue;
}

TEST(a_spinning_program_shows_its_picture_and_gets_its_button)
{
    live_start(&live, RECORD_WANT_SCREEN, SUBJECT "spin");
    assert_int_equal(live_until(&live, RECORD_PRESENT).picture.argb[0], 0xFF0000FF);
    run_until_waiting();
    live.reply.input.pads[0].buttons = BUTTON_START;
    assert_int_equal(live_finish(&live), 5);
}

TEST(a_spinning_program_is_stopped_at_its_line)
{
    live_start(&live, 0, SUBJECT "spin");
    run_until_waiting();
    live.reply.stop = true;
    assert_int_equal(live_finish(&live), 0);
    assert_at_printed_line(live.world.end.site);
}

TEST(a_busy_program_is_not_taken_for_a_waiting_one)
{
    live_start(&live, 0, SUBJECT "compute");
    for (int i = 0; i < 6; i++)
        assert_false(live_until(&live, RECORD_IDLE).idle.waiting);
    live.reply.stop = true;
    assert_int_equal(live_finish(&live), 0);
}

TEST(a_polling_program_gets_input_after_a_fixed_count)
{
    long polls[2];
    for (int run = 0; run < 2; run++) {
        finish_test(NULL);
        live_start(&live, 0, SUBJECT "poll_pad");
        run_until_waiting();
        live.reply.input.pads[0].buttons = BUTTON_A;
        assert_int_equal(live_finish(&live), 0);
        polls[run] = strtol(output(), NULL, 10);
    }
    assert_in_range(polls[0], 1000, 10000);
    assert_int_equal(polls[0], polls[1]);
}

TEST(a_linked_program_sends_findings_and_prints_none)
{
    live_start(&live, 0, SUBJECT "mistake");
    assert_int_equal(live_finish(&live), 0);
    REQUIRE(live.world.findings.count == 1);
    assert_int_equal(live.world.findings.items[0].count, 3);
    assert_at_printed_line(live.world.findings.items[0].site);
    assert_output_lacks("error");
}

TEST(alone_it_prints_each_finding_once)
{
    assert_shell(0, SUBJECT "mistake 2>&1 | grep -c 'subject.c:[0-9]*: error: '");
    assert_string_equal(shell_output(), "1\n");
    assert_shell(0, SUBJECT "mistake");
    assert_output_has("pvrsim: 1 error and 0 warnings in 3 frames");

    assert_shell(0, "PVRSIM_NO_CHECK=1 " SUBJECT "mistake");
    assert_output_lacks("error");
    assert_shell(0, "PVRSIM_ALLOW=bad-free:subject.c " SUBJECT "mistake");
    assert_output_lacks("error");
    assert_shell(128 + SIGTRAP, "ulimit -c 0; PVRSIM_TRAP=1 " SUBJECT "mistake");
    assert_shell(128 + SIGSEGV, "ulimit -c 0; " PLAIN_SIGNALS SUBJECT "crash");
    assert_output_has(": error: Segmentation fault at address 0x0");
}

TEST(a_bad_setting_is_refused_by_name)
{
    assert_shell(2, "PVRSIM_THREADS=65 " SUBJECT "frames");
    assert_output_has("PVRSIM_THREADS takes a whole number from 1 to 64, not \"65\"");
    assert_shell(2, "PVRSIM_RENDER=lat " SUBJECT "frames");
    assert_output_has("early|late");
    assert_shell(2, "PVRSIM_ALLOW=no-such-rule " SUBJECT "frames");
    assert_shell(7, "PVRSIM_RENDER=LATE PVRSIM_THREADS= " SUBJECT "frames");
}

/* The figures are KOS's own for this sequence. */
TEST(the_heap_and_uploads_are_recorded)
{
    live_start(&live, RECORD_WANT_PLAYABLE, SUBJECT "memory");
    assert_int_equal(live_finish(&live), 0);
    const struct world *world = &live.world;
    assert_int_equal(world->usage.driver_bytes, 0x27A900);
    assert_int_equal(world->usage.heap_size, 5789440);
    assert_int_equal(world->usage.heap_used, 5789440 - 5658312);
    assert_int_equal(world->usage.heap_peak, 5789440 - 5625512);
    const struct upload *upload = world_next_upload(world, NULL);
    REQUIRE(world->blocks.count == 1 && upload && !world_next_upload(world, upload));
    assert_int_equal(upload->offset, 0x27A920);
    assert_int_equal(upload->size, 3200);
}

TEST(both_views_and_the_mirror_show_the_same_memory)
{
    assert_shell(0, "PVRSIM_NO_CHECK=1 " SUBJECT "addresses");
    assert_string_equal(shell_output(), "11111111 22222222 11111111");
}

TEST(the_consoles_own_addresses_work)
{
    if (strstr(TEST_SANITIZERS, "address") || strstr(TEST_SANITIZERS, "thread"))
        skip(); /* their shadow memory is there */
    assert_shell(0, "PVRSIM_NO_CHECK=1 " SUBJECT "console_addresses");
    assert_string_equal(shell_output(), "33333333 44444444 55555555");
}

TEST(a_forked_test_leaves_its_parent_alone)
{
    live_start(&live, 0, "PVRSIM_THREADS=2 " SUBJECT "forks");
    assert_int_equal(live_finish(&live), 0);
    assert_int_equal(live.world.frames, 2);
    assert_string_equal(output(), "0 42");
}

TEST(a_program_that_it_starts_joins_the_run)
{
    live_start(&live, 0, SUBJECT "starts_another");
    assert_int_equal(live_finish(&live), 7);
    assert_int_equal(live.world.frames, 5);
}

TEST(stores_are_seen_after_the_program_closes_every_file)
{
    assert_shell(0, "PVRSIM_NO_CHECK=1 " SUBJECT "closes_files");
    assert_string_equal(shell_output(), "11111111 22222222 11111111");
}

#define LIVE_TEST(name) cmocka_unit_test_teardown(name, finish_test)

int main(void)
{
    const struct CMUnitTest tests[] = {
        LIVE_TEST(frames_arrive_with_pixels_and_replies_drive_the_pad),
        LIVE_TEST(a_stop_ends_the_run_at_once_and_keeps_its_output),
        LIVE_TEST(a_second_process_begins_a_new_run),
        LIVE_TEST(a_reply_that_cannot_be_read_ends_the_program),
        LIVE_TEST(a_program_ends_with_its_link_but_runs_without_one),
        LIVE_TEST(a_crash_names_its_line),
        LIVE_TEST(a_crash_keeps_a_frame_that_was_not_yet_rendered),
        LIVE_TEST(a_crash_keeps_what_was_drawn_in_the_frame_buffer),
        LIVE_TEST(a_crash_inside_kos_names_the_call),
        LIVE_TEST(a_crash_inside_libc_names_the_call),
        LIVE_TEST(a_stack_overflow_names_its_function),
        LIVE_TEST(an_assertion_carries_its_message),
        LIVE_TEST(a_spinning_program_shows_its_picture_and_gets_its_button),
        LIVE_TEST(a_spinning_program_is_stopped_at_its_line),
        LIVE_TEST(a_busy_program_is_not_taken_for_a_waiting_one),
        LIVE_TEST(a_polling_program_gets_input_after_a_fixed_count),
        LIVE_TEST(a_linked_program_sends_findings_and_prints_none),
        LIVE_TEST(alone_it_prints_each_finding_once),
        LIVE_TEST(a_bad_setting_is_refused_by_name),
        LIVE_TEST(the_heap_and_uploads_are_recorded),
        LIVE_TEST(both_views_and_the_mirror_show_the_same_memory),
        LIVE_TEST(the_consoles_own_addresses_work),
        LIVE_TEST(a_forked_test_leaves_its_parent_alone),
        LIVE_TEST(a_program_that_it_starts_joins_the_run),
        LIVE_TEST(stores_are_seen_after_the_program_closes_every_file),
    };
    return cmocka_run_group_tests(tests, shell_enter_scratch, shell_leave_scratch);
}
