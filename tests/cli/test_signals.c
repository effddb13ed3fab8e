/* Ctrl-C, debuggers, and what is left behind. Commands run on a terminal of their own. */
#include "cli.h"

#include <errno.h>
#include <fcntl.h>
#include <pty.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

#define CTRL_C "\003"

static struct {
    pid_t pid;
    int fd;
    char seen[1 << 16];
    size_t length, matched;
} terminal;

static void start(const char *command)
{
    memset(&terminal, 0, sizeof terminal);
    terminal.pid = forkpty(&terminal.fd, NULL, NULL, NULL);
    REQUIRE(terminal.pid >= 0);
    if (terminal.pid > 0)
        return;
    char script[512];
    snprintf(script, sizeof script, "export TERM=dumb PATH=\"%s:$PATH\"; exec %s",
             TEST_BUILD_ROOT "/tools/pvrsim", command);
    signal(SIGINT, SIG_DFL);
    execl("/bin/sh", "sh", "-c", script, (char *)NULL);
    _exit(127);
}

/* Reads until the text appears, and returns what follows it. */
static const char *expect(const char *text)
{
    const char *found;
    while (!(found = strstr(terminal.seen + terminal.matched, text))) {
        ssize_t got = read(terminal.fd, terminal.seen + terminal.length,
                           sizeof terminal.seen - terminal.length - 1);
        if (got <= 0)
            fail_msg("never saw \"%s\" in:\n%s", text, terminal.seen);
        terminal.length += (size_t)got;
    }
    terminal.matched = (size_t)(found - terminal.seen) + strlen(text);
    return terminal.seen + terminal.matched;
}

static pid_t expect_pid(const char *lead)
{
    const char *number = expect(lead);
    expect("\n");
    return (pid_t)strtol(number, NULL, 10);
}

static void type(const char *keys)
{
    assert_int_equal(write(terminal.fd, keys, strlen(keys)), strlen(keys));
}

static int finish(void)
{
    int status;
    assert_int_equal(waitpid(terminal.pid, &status, 0), terminal.pid);
    close(terminal.fd);
    return status;
}

static void assert_gone(pid_t pid)
{
    REQUIRE(pid > 0);
    assert_true(kill(pid, 0) == -1 && errno == ESRCH);
}

TEST(ctrl_c_leaves_whole_files_and_no_process)
{
    start("pvrsim run --capture c.pvrcap --screenshot s.png --report r.json --golden g --update "
          "./game frames=1000000 announce=3");
    pid_t game = expect_pid("running as ");
    type(CTRL_C);
    expect("was ended by SIGINT");
    int status = finish();
    assert_true(WIFSIGNALED(status) && WTERMSIG(status) == SIGINT);
    assert_gone(game);
    assert_report("status", "\"failed\"");
    assert_report("ending.kind", "\"interrupted\"");
    assert_shell(0, "pvrsim diff c.pvrcap s.png >/dev/null && ls");
    assert_string_equal(shell_output(), "c.pvrcap\ngame\nr.json\ns.png\n");
}

TEST(ctrl_c_leaves_no_temporary_file)
{
    assert_shell(0, "mkdir temporary && pvrsim run --screenshot s.png ./game");
    assert_shell(143, "mkfifo c; TMPDIR=$PWD/temporary pvrsim demo --image s.png --capture c & "
                      "exec 3<c; kill $!; cat <&3 >/dev/null; wait $!");
    assert_shell(0, "rmdir temporary");
}

TEST(a_signal_to_pvrsim_alone_ends_every_descendant)
{
    start("pvrsim run sh -c 'trap \"\" INT TERM HUP; setsid sleep 100 & echo detached $!; "
          "./game announce=3 then=block; true'");
    pid_t detached = expect_pid("detached "), game = expect_pid("running as ");
    kill(terminal.pid, SIGTERM);
    int status = finish();
    assert_true(WIFSIGNALED(status) && WTERMSIG(status) == SIGTERM);
    assert_gone(detached);
    assert_gone(game);
}

TEST(a_timeout_ends_the_program_but_not_the_shells_own_jobs)
{
    assert_shell(3, "sleep 100 >/dev/null 2>&1 & echo $! >job; "
                    "exec pvrsim run --timeout 0.1 sh -c 'echo $$ >program; exec sleep 100'");
    assert_output_has("hung before its first frame");
    assert_shell(0, "kill $(cat job) && ! kill -0 $(cat program)");
}

TEST(a_closed_pipe_does_not_stop_the_outputs)
{
    assert_shell(0, "mkfifo go; (read x <go; pvrsim run --report r.json ./game 2>&1) | "
                    "(exec <&-; echo >go)");
    assert_report("status", "\"passed\"");
}

static void require_debugger(void)
{
    require_command("gdb");
    setenv("ASAN_OPTIONS", "detect_leaks=0", 1); /* the leak checker cannot work under ptrace */
    if (shell("gdb -nx -batch -ex run true | grep 'exited normally'") != 0) {
        print_message("gdb cannot trace programs here\n");
        skip();
    }
}

TEST(a_debugger_keeps_ctrl_c_and_can_run_again)
{
    require_debugger();
    start("pvrsim run --report r.json --capture c.pvrcap --screenshot s.png -- "
          "gdb -nx -q -iex 'set confirm off' -iex 'set pagination off' -iex 'set height 0' ./game");
    expect("(gdb) ");
    type(CTRL_C);
    expect("Quit");
    expect("(gdb) ");
    type("run frames=1000000 announce=5 mistake=error\n");
    expect("running as ");
    type(CTRL_C);
    expect("SIGINT");
    expect("(gdb) ");
    type("run frames=2\n");
    expect("exited normally");
    expect("(gdb) ");
    type("quit\n");
    expect("passed: 2 frames");
    assert_int_equal(finish(), 0);
    assert_int_equal(frame_shown("s.png"), 2);
    assert_shell(0, "pvrsim diff c.pvrcap s.png");
}

TEST(trap_stops_the_debugger_at_the_mistake)
{
    require_debugger();
    assert_shell(1, "pvrsim run --trap -- gdb -nx -batch -ex 'run mistake=error' -ex bt "
                    "-ex continue ./game >log 2>&1");
    assert_shell(0, "grep SIGTRAP log && grep '^#.*%s$' log", place_of("error", ""));
}

TEST(a_crash_under_a_debugger_that_nobody_watches_fails)
{
    require_debugger();
    start("pvrsim run -- gdb -nx -q -batch -ex run -ex bt --args ./game then=crash");
    expect("a debugger ended it at a crash");
    assert_int_equal(WEXITSTATUS(finish()), 3);
    assert_shell(3, "echo run then=crash | pvrsim run -- gdb -nx -q ./game");
    assert_shell(3, "pvrsim run -- gdb -nx -batch -ex 'run status=1' -ex 'run status=0' ./game");
    assert_shell(0, "pvrsim run -- gdb -nx -batch -ex run -ex bt ./game");
}

/* The command ends only when every process that holds the pipe has. */
TEST(programs_end_with_a_runner_that_is_killed)
{
    static const char *const programs[] = {
        "./game announce=3 frames=100000000",
        "sh -c 'trap \"\" HUP; ./game announce=3 then=block; true'",
        "sh -c './game announce=3 fork=wait then=block; true'",
        "sh -c 'echo running as nothing; exec sleep 1000'",
    };
    for (size_t i = 0; i < COUNT_OF(programs); i++)
        assert_shell(0,
                     "sh -c 'echo $$; exec \"$@\"' - pvrsim run --timeout 0 %s | "
                     "{ read runner; grep -m1 running; kill -KILL $runner; cat; }",
                     programs[i]);
}

TEST(watch_starts_again_for_the_users_changes_alone)
{
    assert_shell(0, "mkdir rd && echo one >rd/f && cp -L game copy");
    start("pvrsim run --watch --romdisk rd --pc . --report r.json --screenshot s.png ./copy "
          "read=/rd/f write=/pc/log");
    expect("read one");
    expect("waiting for a change");
    assert_shell(0, "echo x >rd/.f.swp && echo two >new && mv new rd/f");
    expect("read two");
    expect("waiting for a change");
    assert_shell(0, "cp -L game .new && mv .new copy");
    expect("copy changed; starting again");
    expect("waiting for a change");
    type(CTRL_C);
    assert_int_equal(WTERMSIG(finish()), SIGINT);
    assert_null(strstr(terminal.seen, "log changed"));
    assert_null(strstr(terminal.seen, "r.json changed"));
    assert_report("status", "\"passed\"");
}

TEST(watch_ends_a_program_that_is_still_running)
{
    assert_shell(0, "echo 1 press a >in");
    start("pvrsim run --watch --timeout 0 --input in sh -c './game announce=3 then=block; true'");
    pid_t first = expect_pid("running as ");
    assert_shell(0, "echo 1 press b >>in");
    expect("in changed; starting again");
    assert_int_not_equal(expect_pid("running as "), first);
    assert_gone(first);
    kill(terminal.pid, SIGTERM);
    assert_int_equal(WTERMSIG(finish()), SIGTERM);
}

TEST(an_interrupted_test_ends_its_scenarios_and_says_so)
{
    shell_write_file("pvrsim.ini", "program = sh\ntimeout = 0\n"
                                   "args = -c 'echo $$ >pid; exec ./game then=block'\n[a]\n[b]\n");
    assert_shell(143, "mkfifo pid; pvrsim test --jobs 1 --report r.json & read game <pid; "
                      "kill $!; wait $!; status=$?; ! kill -0 $game && exit $status");
    assert_report("status", "\"failed\"");
    assert_report("scenarios.0.ending.kind", "\"interrupted\"");
    assert_report("scenarios.1.status", "\"failed\"");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CLI_TEST(ctrl_c_leaves_whole_files_and_no_process),
        CLI_TEST(ctrl_c_leaves_no_temporary_file),
        CLI_TEST(a_signal_to_pvrsim_alone_ends_every_descendant),
        CLI_TEST(a_timeout_ends_the_program_but_not_the_shells_own_jobs),
        CLI_TEST(a_closed_pipe_does_not_stop_the_outputs),
        CLI_TEST(a_debugger_keeps_ctrl_c_and_can_run_again),
        CLI_TEST(trap_stops_the_debugger_at_the_mistake),
        CLI_TEST(a_crash_under_a_debugger_that_nobody_watches_fails),
        CLI_TEST(programs_end_with_a_runner_that_is_killed),
        CLI_TEST(watch_starts_again_for_the_users_changes_alone),
        CLI_TEST(watch_ends_a_program_that_is_still_running),
        CLI_TEST(an_interrupted_test_ends_its_scenarios_and_says_so),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
