/* Whole KOS programs under `pvrsim run`, with checks and without. */
#include "harness.h"
#include "scenes.h"
#include "shell.h"
#include "timing.h"

#include <math.h>
#include <stdio.h>

#define RUN "pvrsim run --headless --threads 1 "
#define PROGRAM "\"$BUILD/tests/bench/kos_scene\""

TEST(checks)
{
    print_heading("with checks", "without");
    double most_kilobytes = 0;
    for (uint32_t scene = 0; standard_scenes[scene].name; scene++) {
        double least[2] = { INFINITY, INFINITY };
        for (uint32_t round = 0; round < 8; round++) {
            assert_shell(0, RUN "%s " PROGRAM " %u 2>/dev/null", round % 2 ? "--no-check" : "",
                         scene);
            char *rest;
            least[round % 2] = fmin(least[round % 2], strtod(shell_output(), &rest));
            most_kilobytes = fmax(most_kilobytes, strtod(rest, NULL));
        }
        print_ratio(standard_scenes[scene].name, least[0], least[1], "<= 2.5");
    }
    printf("peak memory of any of these programs: %.0f MB\n", most_kilobytes / 1024);
}

static void run_command(void *command)
{
    assert_shell(0, "%s", (const char *)command);
}

TEST(start_up)
{
    char one_frame[] = RUN "--frames 1 " PROGRAM, version[] = "pvrsim --version";
    struct timed_job jobs[] = { { .run = run_command, .subject = one_frame },
                                { .run = run_command, .subject = version } };
    time_jobs(jobs, 2);
    print_heading("one frame", "--version");
    print_ratio("a whole run, from a shell", jobs[0].wall_ms, jobs[1].wall_ms, "under 50 ms");
}

int main(void)
{
    const struct CMUnitTest tests[] = { cmocka_unit_test(checks), cmocka_unit_test(start_up) };
    return cmocka_run_group_tests(tests, shell_enter_scratch, shell_leave_scratch);
}
