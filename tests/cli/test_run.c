/* Starting a program, the ways it can end, and the options that reach into it. */
#include "cli.h"

/* KOS's allocator adds 32 bytes to the 512 of the texture, and 24 more to the first block. */
#define HERO_COST "568"

TEST(a_screenshot_is_the_frame_asked_for)
{
    assert_shell(0, "pvrsim run --headless --frames 5 --screenshot s.png ./game frames=50");
    assert_output_has("passed: 5 frames, 0 errors, 0 warnings");
    assert_output_has("peak VRAM " HERO_COST " bytes");
    assert_int_equal(frame_shown("s.png"), 5);
    assert_int_equal(pixel_of("s.png", 0, 0), BLUE);
    assert_int_equal(pixel_of("s.png", 70, 70), RED);
    assert_shell(0, "od -An -j24 -N2 -tu1 s.png | grep -Eq '^ +8 +2$'"); /* 8 bits, RGB */
}

TEST(a_program_may_end_before_max_frames)
{
    assert_shell(0, "pvrsim run --max-frames 9 --screenshot s.png --report r.json game");
    assert_int_equal(frame_shown("s.png"), 3);
    assert_report("version", "1");
    assert_report("status", "\"passed\"");
    assert_report("frames", "3");
    assert_report("ending.kind", "\"exited\"");
    assert_report("ending.exit_code", "0");
    assert_report("memory.peak_vram", HERO_COST);
    assert_report("goldens", "[]");
}

TEST(streams_and_arguments_pass_through)
{
    assert_shell(0, "echo in | pvrsim run sh -c 'cat; echo \"$1\"; echo err >&2; exec ./game' - "
                    "'--frames 1' >out 2>err");
    assert_shell(0, "printf 'in\\n--frames 1\\n' | cmp - out && head -n 1 err | grep -x err");
}

TEST(an_option_after_the_program_is_pointed_out)
{
    assert_shell(0, "pvrsim run ./game --frames 1");
    assert_output_has("--frames follows the program's name");
    assert_output_has("passed: 3 frames");
    assert_shell(0, "pvrsim run -- ./game --frames 1");
    assert_output_lacks("follows");
}

TEST(a_display_that_does_not_work_counts_as_none)
{
    /* SDL leaves some of D-Bus's memory behind when no video driver starts. */
    assert_shell(0, "echo leak:libdbus >leaks && LSAN_OPTIONS=suppressions=leaks "
                    "DISPLAY=none SDL_VIDEODRIVER=none pvrsim run --frames 1 ./game");
    assert_output_has("running headless");
}

TEST(late_rendering_and_threads_give_the_same_picture)
{
    assert_shell(0, "pvrsim run --threads 1 --screenshot a.png ./game && "
                    "pvrsim run --threads 3 --render LATE --screenshot b.png ./game && "
                    "cmp a.png b.png");
    assert_int_equal(frame_shown("b.png"), 3);
}

TEST(a_non_zero_exit_is_status_3)
{
    assert_shell(3, "pvrsim run --report r.json ./game status=7 mistake=error");
    assert_output_has("./game exited with status 7 after frame 3");
    assert_report("status", "\"crashed\"");
    assert_report("ending.exit_code", "7");
}

static void assert_ends(const char *how, const char *status, const char *kind)
{
    assert_shell(3, "pvrsim run %s --screenshot s.png --report r.json ./game then=%s",
                 strcmp(status, "\"hung\"") ? "" : "--timeout 2", how);
    assert_int_equal(frame_shown("s.png"), 3);
    assert_report("status", status);
    assert_report("frames", "3");
    assert_report("ending.kind", kind);
}

TEST(a_crash_names_its_line_and_keeps_the_last_frame)
{
    assert_ends("crash", "\"crashed\"", "\"signaled\"");
    assert_output_has("crashed with SIGSEGV");
    assert_output_has(place_of("crash", " after frame 3"));
    assert_report("ending.signal", "11");
    assert_report_number("ending.line", line_of("crash"));

    assert_ends("kill", "\"crashed\"", "\"signaled\"");
    assert_output_has("SIGKILL");
}

TEST(an_assertion_names_its_line_and_keeps_the_last_frame)
{
    assert_shell(3, "pvrsim run --screenshot s.png --report r.json ./game then=assert");
    assert_int_equal(frame_shown("s.png"), 3);
    assert_report("status", "\"crashed\"");
    assert_report_number("ending.line", line_of("assert"));
    assert_output_has("!is(\"then\", \"assert\")");
}

TEST(a_hang_names_its_line_and_keeps_the_last_frame)
{
    assert_ends("spin", "\"hung\"", "\"hung\"");
    assert_output_has("no frame came for 2 seconds");
    assert_output_has(place_of("spin", " after frame 3"));
}

TEST(a_frame_limit_ends_a_program_before_it_spins)
{
    assert_shell(0, "pvrsim run --frames 1 --report r.json ./game frames=1 then=spin");
    assert_report("ending.kind", "\"stopped\"");
    assert_shell(0, "pvrsim run --frames 1 --render late ./game frames=1 then=spin");
}

TEST(a_crash_before_any_frame_is_still_status_3)
{
    assert_shell(3, "pvrsim run --screenshot s.png ./game frames=0 then=crash");
    assert_output_has("s.png was not written: there was no frame");
    assert_shell(2, "pvrsim run --screenshot s.png ./game frames=0");
    assert_shell(1, "test -e s.png");
}

TEST(an_error_fails_the_run_and_prints_once)
{
    assert_shell(1, "pvrsim run --report r.json ./game mistake=error 2>log");
    assert_shell(0, "test $(grep -c '%s' log) = 1", place_of("error", ": error: .*\\[bad-free\\]"));
    assert_shell(0, "grep 'bad-free.* happened 3 times' log");
    assert_report("status", "\"failed\"");
    assert_report("findings.0.rule", "\"bad-free\"");
    assert_report("findings.0.severity", "\"error\"");
    assert_report("findings.0.frame", "1");
    assert_report("findings.0.count", "3");
    assert_report_number("findings.0.line", line_of("error"));
    assert_int_equal(json_at("r.json", "findings.0.related")[0], '[');
}

TEST(paths_under_the_working_directory_are_relative)
{
    assert_shell(1, "pvrsim run --report r.json ./game mistake=error");
    assert_memory_equal(json_at("r.json", "findings.0.file"), "\"/", 2);
    assert_shell(1,
                 "here=$PWD; cd \"$(dirname %s)/..\"; "
                 "pvrsim run --report $here/r.json $here/game mistake=error",
                 json_at("r.json", "findings.0.file"));
    assert_report("findings.0.file", "\"cli/subject.c\"");
}

TEST(strict_allow_and_no_check_decide_what_fails)
{
    assert_shell(0, "pvrsim run ./game mistake=warning");
    assert_output_has(place_of("warning", ": warning: "));
    assert_shell(1, "pvrsim run --strict --report r.json ./game mistake=warning");
    assert_report("findings.0.severity", "\"warning\"");

    assert_shell(0, "pvrsim run --allow vram-leak --allow bad-free ./game mistake=error");
    assert_output_lacks("bad-free");
    assert_shell(0, "pvrsim run --allow bad-free:%s ./game mistake=error", place_of("error", ""));
    assert_shell(1, "pvrsim run --allow bad-free:subject.c:1 ./game mistake=error");
    assert_shell(1, "pvrsim run --allow bad-free:other.c ./game mistake=error");

    assert_shell(0, "pvrsim run --no-check --report r.json ./game mistake=error");
    assert_output_has("not checked");
    assert_report("findings", "[]");
    assert_shell(1, "PVRSIM_NO_CHECK=1 PVRSIM_ALLOW=bad-free pvrsim run ./game mistake=error");
}

TEST(an_earlier_process_of_a_script_still_counts)
{
    assert_shell(1, "pvrsim run sh -c './game mistake=error; ./game'");
    assert_shell(3, "pvrsim run sh -c './game then=crash; true'");
}

TEST(the_heap_can_be_shrunk_or_made_to_fail)
{
    assert_shell(3, "pvrsim run --heap-limit 256 ./game");
    assert_output_has("no room for the hero");
    assert_shell(0, "pvrsim run --heap-limit 64K ./game");
    assert_shell(3, "pvrsim run --fail-allocation 1 ./game");
    assert_output_has("no room for the hero");
    assert_shell(0, "pvrsim run --fail-allocation 2 ./game");
}

TEST(a_failed_allocation_that_was_announced_prints_nothing)
{
    assert_shell(0, "pvrsim run ./game mistake=warning");
    assert_output_has("16777216");
    assert_shell(0, "pvrsim run --strict ./game mistake=announced");
    assert_output_lacks("16777216");
}

/* A request of 32 bytes takes 64, the hero's takes 544, and the heap loses 24 to alignment. */
TEST(a_heap_full_of_small_blocks_is_followed)
{
    assert_shell(0, "pvrsim run --timeout 0 --report r.json ./game blocks=50000");
    assert_report_number("memory.peak_vram", 50000 * 64 + 544 + 24);
}

TEST(budgets_hold_to_the_byte)
{
    assert_shell(0, "pvrsim run --vram-budget " HERO_COST " --report r.json ./game");
    long vertex_bytes = strtol(json_at("r.json", "memory.peak_vertex_buffer"), NULL, 10);
    assert_in_range(vertex_bytes, 12 * 16, 1024); /* 12 vertices of x, y, z and colour at least */
    assert_shell(1, "pvrsim run --vram-budget 0.5K --report r.json ./game");
    assert_output_has("peak VRAM use of 568 bytes is 56 bytes over the budget of 512");
    assert_report("budgets", "[{\"name\":\"vram\",\"limit\":512,\"peak\":568,\"passed\":false}]");
    assert_shell(1, "pvrsim run --vram-budget 567 ./game");
    assert_shell(0, "pvrsim run --vertex-budget %ld ./game", vertex_bytes);
    assert_shell(1, "pvrsim run --vertex-budget %ld ./game", vertex_bytes - 1);
}

TEST(folders_and_the_cable_reach_the_program)
{
    assert_shell(0, "mkdir 'r d' cd pc && echo one >'r d/f' && echo two >cd/f && echo three >pc/f");
    assert_shell(0, "pvrsim run --romdisk 'r d' --cd cd --pc pc sh -c 'g=$PWD/game; cd /; "
                    "for m in rd cd pc; do $g frames=0 read=/$m/f; done' 2>/dev/null");
    assert_string_equal(shell_output(), "read one\nread two\nread three\n");
    assert_shell(0, "pvrsim run --cable composite ./game frames=0 cable=1");
    assert_output_has("cable 3");
}

TEST(bad_usage_is_refused_before_the_program_starts)
{
    static const char *const cases[][2] = {
        { "--frames 0", "--frames takes a whole number from 1" },
        { "--frames -1", "not \"-1\"" },
        { "--frames 4294967297", "not \"4294967297\"" },
        { "--frames 3x", "not \"3x\"" },
        { "--tolerance 256", "from 0 to 255" },
        { "--timeout nan", "--timeout takes a number from 0" },
        { "--render soon", "early|late" },
        { "--vram-budget lots", "a size such as" },
        { "--golden g --at 5-2", "such as 1,30" },
        { "--golden g --at 1,,2", "such as 1,30" },
        { "--golden ''", "--golden takes a path" },
        { "--update", "--update needs --golden" },
        { "--at 1", "--at needs --golden" },
        { "--allow bad-fre", "did you mean 'bad-free'" },
        { "--romdisk absent", "--romdisk absent: No such file" },
        { "--cd game", "--cd takes a folder" },
        { "--input absent", "cannot read absent" },
        { "--bogus", "--bogus is not an option" },
        { "--screenshot absent/s.png", "cannot write absent/s.png" },
        { "--report .", "cannot write .: Is a directory" },
        { "--report x --junit ./x", "both the --report and the --junit" },
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_shell(2, "pvrsim run %s touch started", cases[i][0]);
        assert_output_has(cases[i][1]);
    }
    assert_shell(0, "test \"$(ls)\" = game");
    assert_shell(2, "pvrsim run");
    assert_shell(2, "pvrsim run --frames");
    assert_output_has("--frames needs a value");
}

TEST(what_cannot_be_run_is_status_2_and_costs_no_file)
{
    assert_shell(2, "echo old >c.pvrcap; pvrsim run --capture c.pvrcap ./absent");
    assert_output_has("cannot run ./absent: No such file");
    assert_shell(2, "printf '\\177ELF\\1\\1\\1' >console.elf; chmod +x console.elf; "
                    "pvrsim run ./console.elf");
    assert_output_has("not a program for this machine");
    assert_shell(2, "pvrsim run --screenshot console.elf ./console.elf");
    assert_output_has("cannot be both");
    assert_shell(0, "grep -x old c.pvrcap");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CLI_TEST(a_screenshot_is_the_frame_asked_for),
        CLI_TEST(a_program_may_end_before_max_frames),
        CLI_TEST(streams_and_arguments_pass_through),
        CLI_TEST(an_option_after_the_program_is_pointed_out),
        CLI_TEST(a_display_that_does_not_work_counts_as_none),
        CLI_TEST(late_rendering_and_threads_give_the_same_picture),
        CLI_TEST(a_non_zero_exit_is_status_3),
        CLI_TEST(a_crash_names_its_line_and_keeps_the_last_frame),
        CLI_TEST(an_assertion_names_its_line_and_keeps_the_last_frame),
        CLI_TEST(a_hang_names_its_line_and_keeps_the_last_frame),
        CLI_TEST(a_frame_limit_ends_a_program_before_it_spins),
        CLI_TEST(a_crash_before_any_frame_is_still_status_3),
        CLI_TEST(an_error_fails_the_run_and_prints_once),
        CLI_TEST(paths_under_the_working_directory_are_relative),
        CLI_TEST(strict_allow_and_no_check_decide_what_fails),
        CLI_TEST(an_earlier_process_of_a_script_still_counts),
        CLI_TEST(the_heap_can_be_shrunk_or_made_to_fail),
        CLI_TEST(a_failed_allocation_that_was_announced_prints_nothing),
        CLI_TEST(a_heap_full_of_small_blocks_is_followed),
        CLI_TEST(budgets_hold_to_the_byte),
        CLI_TEST(folders_and_the_cable_reach_the_program),
        CLI_TEST(bad_usage_is_refused_before_the_program_starts),
        CLI_TEST(what_cannot_be_run_is_status_2_and_costs_no_file),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
