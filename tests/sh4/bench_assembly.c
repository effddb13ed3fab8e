/* What translation costs: to a file that has no assembly, and to ftrv. Ratios of CPU time. */
#include "harness.h"
#include "shell.h"

#include <math.h>
#include <stdio.h>
#include <sys/resource.h>

#define TRIES 15

static double children_seconds(void)
{
    struct rusage usage;
    getrusage(RUSAGE_CHILDREN, &usage);
    return (double)(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
           1e-6 * (double)(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec);
}

static double time_of(const char *command)
{
    double start = children_seconds();
    assert_shell(0, "%s", command);
    return children_seconds() - start;
}

static void measure_compiling(const char *compiler, const char *source)
{
    char ours[512];
    snprintf(ours, sizeof ours, "CC=%s pvrsim cc -O2 -c %s", compiler, source);
    assert_shell(0, "%s --show >bare.sh", ours);
    double least = INFINITY, bare = INFINITY;
    for (int i = 0; i < TRIES; i++) {
        least = fmin(least, time_of(ours));
        bare = fmin(bare, time_of(". ./bare.sh"));
    }
    printf("%-5s pvrsim cc / the compiler alone  %.2f  %s\n", compiler, least / bare, source);
}

TEST(translation)
{
    static const char *const compilers[] = { "gcc", "clang" };
    static const char *const options[] = { "-O2", "-O2 --no-store-checks", "-O0" };
    shell_write_file("tiny.c",
                     "#include <kos.h>\nint main(void) { return pvr_init_defaults(); }\n");
    for (size_t i = 0; i < COUNT_OF(compilers); i++) {
        measure_compiling(compilers[i], "tiny.c");
        measure_compiling(compilers[i], "\"$SOURCE/examples/showcase/world.c\"");
        for (size_t k = 0; k < COUNT_OF(options); k++) {
            assert_shell(
                0, "CC=%s pvrsim cc %s -x c \"$SOURCE/tests/sh4/programs/transform.in\" && ./a.out",
                compilers[i], options[k]);
            printf("%-5s ftrv / the sum in C             %.4s  %s\n", compilers[i], shell_output(),
                   options[k]);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = { cmocka_unit_test(translation) };
    return cmocka_run_group_tests(tests, shell_enter_scratch, shell_leave_scratch);
}
