#include "desktop.h"

#include <signal.h>
#include <stdio.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#define POLL_US 5000
#define MAX_POLLS 6000
#define IDLE_POLLS 600
#define IDLE_CPU_US 10000

static pid_t server, program;

static pid_t spawn(const char *command)
{
    pid_t child = fork();
    if (child == 0) {
        prctl(PR_SET_PDEATHSIG, SIGTERM);
        execl("/bin/sh", "sh", "-c", command, NULL);
        _exit(127);
    }
    return child;
}

static void end(pid_t *child)
{
    if (*child > 0 && kill(*child, SIGTERM) == 0)
        waitpid(*child, NULL, 0);
    *child = 0;
}

/* Sleeps a little. False once the window has had long enough, or has long had nothing to do. */
static bool wait_on(uint32_t poll)
{
    static int64_t cpu_before;
    usleep(POLL_US);
    if (poll % IDLE_POLLS)
        return true;
    clockid_t clock;
    struct timespec used = { 0 };
    if (clock_getcpuclockid(program, &clock) == 0)
        clock_gettime(clock, &used);
    int64_t cpu = used.tv_sec * 1000000 + used.tv_nsec / 1000, spent = cpu - cpu_before;
    cpu_before = cpu;
    return !poll || (poll < MAX_POLLS && spent > IDLE_CPU_US);
}

bool desktop_available(void)
{
    return shell("command -v Xvfb && command -v xdotool") == 0;
}

bool desktop_start(void)
{
    int ends[2];
    char command[128], display[16] = ":";
    if (pipe(ends) != 0)
        return false;
    snprintf(command, sizeof command,
             "exec Xvfb -displayfd %d -screen 0 1280x720x24 -nolisten tcp -noreset 2>xvfb.txt",
             ends[1]);
    server = spawn(command);
    close(ends[1]);
    FILE *answer = fdopen(ends[0], "r");
    bool started = answer && fscanf(answer, "%8[0-9]\n", display + 1) == 1;
    if (answer)
        fclose(answer);
    transcript_set_environment();
    setenv("SDL_VIDEODRIVER", "x11", 1);
    setenv("DISPLAY", display, 1);
    return started;
}

void desktop_stop(void)
{
    end(&server);
}

void desktop_launch(const char *arguments)
{
    char command[1024];
    remove(TRANSCRIPT_PATH);
    snprintf(command, sizeof command,
             "exec \"$BUILD/tools/pvrsim/pvrsim\" %s >output.txt 2>&1 </dev/null", arguments);
    program = spawn(command);
    await("text pvrsim");
    assert_shell(0, "xdotool search --name ' - pvrsim$' windowfocus --sync mousemove 2 2");
}

int desktop_quit(void)
{
    int status = 0;
    press("ctrl+q");
    for (uint32_t poll = 0; waitpid(program, &status, WNOHANG) == 0; poll++) {
        REQUIRE(poll < MAX_POLLS);
        usleep(POLL_US);
    }
    program = 0;
    return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

int desktop_clear(void **state)
{
    (void)state;
    end(&program);
    return 0;
}

struct item await(const char *pattern)
{
    for (uint32_t poll = 0; !transcript_find(pattern) && wait_on(poll);)
        poll++;
    return *transcript_expect(pattern);
}

void await_gone(const char *pattern)
{
    for (uint32_t poll = 0; transcript_find(pattern); poll++)
        if (!wait_on(poll))
            transcript_fail("still shows", pattern);
}

void await_shell(const char *command)
{
    for (uint32_t poll = 0; poll < MAX_POLLS / 4 && shell("%s", command) != 0; poll++)
        usleep(4 * POLL_US);
    assert_shell(0, "%s", command);
}

void press(const char *keys)
{
    assert_shell(0, "xdotool key %s", keys);
}

void click(const char *pattern)
{
    struct item item = await(pattern);
    assert_shell(0, "xdotool mousemove %d %d mousedown 1 mouseup 1", item.x + item.width / 2,
                 item.y + item.height / 2);
}

void point_at(const char *picture, uint32_t columns, uint32_t x, uint32_t y, const char *then)
{
    struct item item = await(picture);
    double cell = (double)item.width / columns;
    assert_shell(0, "xdotool mousemove %d %d %s", item.x + (int)((x + 0.5) * cell),
                 item.y + (int)((y + 0.5) * cell), then);
}
