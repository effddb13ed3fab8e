/* Runs that must not pass: nothing ran, too little did, or something hid a failure. */
#include "cli.h"

TEST(a_program_that_never_starts_the_simulator_fails)
{
    assert_shell(1, "pvrsim run --report r.json --junit r.xml true");
    assert_output_has("error: true never started the simulator");
    assert_report("status", "\"failed\"");
    assert_report("unmet.0.name", "\"start\"");
    assert_shell(0, "grep '<testsuites .*failures=\"1\"' r.xml");
    assert_shell(1, "pvrsim run sh -c 'unset PVRSIM_LINK; ./game'");
    assert_shell(3, "pvrsim run sh -c 'kill -SEGV $$'");
}

TEST(frames_must_be_reached_and_max_frames_need_not)
{
    assert_shell(0, "pvrsim run --frames 3 ./game");
    assert_shell(1, "pvrsim run --frames 4 --report r.json ./game");
    assert_output_has("./game ended after 3 frames, but --frames asks for 4");
    assert_report("unmet.0.name", "\"frames\"");
    assert_shell(1, "pvrsim run --frames 1 ./game frames=0");
    assert_shell(1, "pvrsim run --frames 4 sh -c './game; ./game frames=9'");
    assert_shell(0, "pvrsim run --frames 4 sh -c './game frames=9; ./game frames=9'");
    assert_shell(0, "pvrsim run --max-frames 4 ./game && pvrsim run --max-frames 2 ./game");
    assert_output_has("passed: 3 frames");
    assert_output_has("passed: 2 frames");
    assert_shell(2, "pvrsim run --frames 3 --max-frames 2 ./game");
}

TEST(a_shell_hides_no_bad_ending)
{
    static const char *const endings[] = {
        "status=1", "then=crash", "then=thread", "then=assert", "then=kill", "then=_exit status=4",
    };
    for (size_t i = 0; i < COUNT_OF(endings); i++) {
        assert_shell(3, "pvrsim run sh -c './game %s | cat'", endings[i]);
        assert_output_has("error: game ");
        assert_shell(3, "pvrsim run --report r.json sh -c './game %s; ./game'", endings[i]);
        assert_report("status", "\"crashed\"");
    }
    assert_shell(0, "pvrsim run sh -c './game | cat; ./game then=_exit | cat'");
    assert_shell(3, "pvrsim run sh -c './game; exit 5'");
    assert_output_has("error: sh exited with status 5");
    assert_shell(3, "pvrsim run --frames 1 --timeout 1 sh -c './game; sleep 100; exit 5'");
    assert_output_has("error: sh hung");
}

TEST(a_crash_in_another_thread_names_its_line)
{
    assert_shell(3, "pvrsim run ./game then=thread");
    assert_output_has(place_of("crash", " after frame 3"));
    assert_output_has("a console would read its boot ROM");
}

TEST(a_forked_child_counts_though_its_parent_does_not_ask)
{
    static const char *const parents[] = { "wait", "orphan" };
    for (size_t i = 0; i < COUNT_OF(parents); i++) {
        assert_shell(0, "pvrsim run ./game fork=%s", parents[i]);
        assert_output_has("passed: 3 frames");
        assert_shell(1, "pvrsim run ./game fork=%s then=error", parents[i]);
        assert_output_has(place_of("late error", ": error: "));
        assert_shell(3, "pvrsim run ./game fork=%s then=crash", parents[i]);
        assert_output_has(place_of("crash", ""));
        assert_shell(3, "pvrsim run ./game fork=%s status=2", parents[i]);
        assert_output_has("another process of the run exited with status 2\n");
    }
}

TEST(a_program_started_by_another_counts_but_is_not_shown)
{
    assert_shell(0, "pvrsim run --screenshot s.png ./game 'system=./game frames=9'");
    assert_int_equal(frame_shown("s.png"), 3);
    assert_shell(1, "pvrsim run ./game 'system=./game mistake=error'");
    assert_output_has(place_of("error", ": error: "));
    assert_shell(3, "pvrsim run ./game 'system=./game then=crash'");
    assert_shell(0, "pvrsim run --max-frames 5 ./game 'system=./game frames=1000000'");
    assert_shell(1, "pvrsim run sh -c './game & ./game then=error & wait'");
}

TEST(a_replay_needs_its_frames)
{
    assert_shell(0, "pvrsim run --capture c ./game && pvrsim replay c --frames 3 && "
                    "pvrsim replay c --max-frames 4");
    assert_shell(1, "pvrsim replay c --frames 4");
    assert_output_has("ended after 3 frames");
    assert_shell(1, "head -c 16 c >cut; pvrsim replay cut");
    assert_output_has("holds no complete frame");
    assert_output_lacks("every picture has");
    assert_shell(0, "pvrsim run --capture none ./game frames=0");
    assert_shell(1, "pvrsim replay none");
}

TEST(messages_carry_no_control_character)
{
    setenv("NAME", "a\033[2J\xc2\x9b\r", 1);
    static const char *const commands[] = {
        "run \"./$NAME\"",
        "run --input \"$NAME\" ./game",
        "run --frames \"$NAME\" ./game",
        "run --screenshot \"$NAME\" ./game frames=0",
        "replay \"$NAME\"",
        "diff \"$NAME\" b",
        "test \"$NAME\"",
        "\"$NAME\"",
    };
    shell_write_file("pvrsim.ini", "[a]\nprogram = game\n");
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        assert_shell(2, "pvrsim %s", commands[i]);
        assert_output_has("[2J");
        assert_null(strpbrk(shell_output(), "\033\x9b\r"));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CLI_TEST(a_program_that_never_starts_the_simulator_fails),
        CLI_TEST(frames_must_be_reached_and_max_frames_need_not),
        CLI_TEST(a_shell_hides_no_bad_ending),
        CLI_TEST(a_crash_in_another_thread_names_its_line),
        CLI_TEST(a_forked_child_counts_though_its_parent_does_not_ask),
        CLI_TEST(a_program_started_by_another_counts_but_is_not_shown),
        CLI_TEST(a_replay_needs_its_frames),
        CLI_TEST(messages_carry_no_control_character),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
