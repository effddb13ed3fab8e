/* Frames of a KOS program under `pvrsim run`, beside llvmpipe's and beside each other. */
#include "harness.h"
#include "llvmpipe.h"
#include "shell.h"
#include "support/picture.h"
#include "timing.h"

#include <stdio.h>

#define PIXELS (SCREEN_WIDTH * SCREEN_HEIGHT)
#define RUN "pvrsim run --headless "
#define PROGRAM " \"$BUILD/tests/bench/kos_scene\" "
#define PLAIN "--threads 1 --no-check"
#define TWO_THREADS "--threads 2 --no-check"

struct program {
    const char *options; /* of the run */
    const char *scene;   /* and its changes */
};

static double most_kilobytes;

static struct timing time_program(void *subject)
{
    const struct program *program = subject;
    assert_shell(0, RUN "%s" PROGRAM "%s 2>/dev/null", program->options, program->scene);
    char *rest;
    struct timing timing = { .cpu_ms = strtod(shell_output(), &rest) };
    timing.wall_ms = strtod(rest, &rest);
    most_kilobytes = fmax(most_kilobytes, strtod(rest, NULL));
    assert_true(timing.cpu_ms > 0);
    return timing;
}

static void draw_peer(void *peer)
{
    llvmpipe_draw(peer);
}

static struct timing time_peer(void *peer)
{
    return time_calls(draw_peer, peer);
}

/* Both must have drawn the same scene, within what dither and rounding explain. */
static void assert_pictures_alike(const char *scene, const struct llvmpipe *peer)
{
    struct picture ours;
    struct failure failure;
    assert_shell(0, RUN PLAIN " --screenshot ours.png" PROGRAM "%s", scene);
    REQUIRE(picture_load(&ours, "ours.png", &failure) && ours.width * ours.height == PIXELS);
    uint64_t difference = 0;
    for (uint32_t i = 0; i < PIXELS; i++)
        for (uint32_t shift = 0; shift < 24; shift += 8)
            difference += (uint64_t)abs((int32_t)(ours.argb[i] >> shift & 255) -
                                        (int32_t)(llvmpipe_pixels(peer)[i] >> shift & 255));
    picture_free(&ours);
    assert_in_range(difference / (3 * PIXELS), 0, 4);
}

static void compare_with_llvmpipe(const char *name, const char *goal)
{
    struct bench_scene scene;
    REQUIRE(scene_make(name, &scene));
    struct llvmpipe *peer = llvmpipe_create(&scene);
    struct timed_job jobs[] = { { .run = time_peer, .subject = peer },
                                { .run = time_program,
                                  .subject = &(struct program){ PLAIN, name } } };
    time_jobs(jobs, 2);
    assert_pictures_alike(name, peer);
    print_ratio(name, jobs[0].quickest.cpu_ms, jobs[1].quickest.cpu_ms, goal);
    llvmpipe_destroy(peer);
    scene_free(&scene);
}

static void compare_programs(const char *name, struct program first, struct program second,
                             const char *goal)
{
    struct timed_job jobs[] = { { .run = time_program, .subject = &first },
                                { .run = time_program, .subject = &second } };
    time_jobs(jobs, 2);
    if (!strcmp(second.options, TWO_THREADS))
        print_ratio(name, jobs[0].quickest.wall_ms, jobs[1].quickest.wall_ms, goal);
    else
        print_ratio(name, jobs[0].quickest.cpu_ms, jobs[1].quickest.cpu_ms, goal);
}

static void compare_scenes(const char *changed, const char *plain, const char *goal)
{
    compare_programs(changed, (struct program){ PLAIN, changed }, (struct program){ PLAIN, plain },
                     goal);
}

static void compare_options(const char *const *scenes, const char *first, const char *second,
                            const char *goal)
{
    for (; *scenes; scenes++)
        compare_programs(*scenes, (struct program){ first, *scenes },
                         (struct program){ second, *scenes }, goal);
}

TEST(llvmpipe)
{
    static const char *const rows[][2] = {
        { "fill", ">= 1.5" },          { "fill-steep", ">= 1.5" },  { "fill-turned", ">= 1.5" },
        { "sprites", ">= 4" },         { "sprites-small", ">= 4" }, { "sprites-large", ">= 4" },
        { "sprites-zoomed", "" },      { "overdraw", ">= 8" },      { "overdraw-steep", ">= 8" },
        { "overdraw-turned", ">= 8" }, { "mesh", ">= 3" },          { "mesh-steep", ">= 3" },
        { "mesh-turned", ">= 3" },
    };
    print_heading("llvmpipe", "pvrsim");
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        compare_with_llvmpipe(rows[i][0], rows[i][1]);
}

TEST(settings)
{
    print_heading("changed", "plain");
    compare_scenes("sprites auto-sorted", "sprites", "<= 1.3");
    compare_scenes("sprites auto-sorted shuffled", "sprites", "");
    compare_scenes("sprites auto-sorted crossing", "sprites", "");
    compare_scenes("sprites punch-through", "sprites", "");
    compare_scenes("sprites filtered", "sprites", "");
    compare_scenes("sprites askew", "sprites", "");
    compare_scenes("sprites new-palette", "sprites", "");
    compare_scenes("fill supersampled", "fill", "<= 5");
    compare_scenes("fill mipmapped", "fill", "");
    compare_scenes("fill bump", "fill", "");
    compare_scenes("fill fsaa", "fill", "");
    compare_scenes("fill 24-bit", "fill", "");
    compare_scenes("fill new-texture", "fill", "");
    compare_programs("fill on a television", (struct program){ PLAIN " --cable rgb", "fill" },
                     (struct program){ PLAIN, "fill" }, "");
    compare_scenes("mesh mipmapped fog specular", "mesh", "");
    compare_scenes("mesh unculled", "mesh", "");
    compare_scenes("mesh direct", "mesh", "");
    compare_scenes("mesh buffered", "mesh", "");
}

TEST(scaling)
{
    print_heading("ten times", "once");
    compare_scenes("sprites-5000", "sprites-500", "<= 10");
    compare_scenes("mesh", "mesh-coarse", "<= 10");
    compare_scenes("textures-2000", "textures-200", "<= 10");
}

TEST(threads)
{
    static const char *const scenes[] = { "fill", "sprites", "overdraw", "mesh", NULL };
    print_heading("one thread", "two threads");
    compare_options(scenes, PLAIN, TWO_THREADS, "");
}

TEST(checks)
{
    static const char *const scenes[] = {
        "fill",  "fill-turned",         "sprites", "overdraw", "mesh", "textures-2000",
        "tiles", "tile stored-texture", NULL,
    };
    print_heading("with checks", "without");
    most_kilobytes = 0;
    compare_options(scenes, "--threads 1", PLAIN, "<= 1.6");
    printf("peak memory of any of these programs: %.0f MB\n", most_kilobytes / 1024);
}

static void run_command(void *command)
{
    assert_shell(0, "%s", (const char *)command);
}

static struct timing time_command(void *command)
{
    return time_calls(run_command, command);
}

TEST(start_up)
{
    char one_frame[] = RUN "--threads 1 --frames 1" PROGRAM "sprites-500";
    char version[] = "pvrsim --version";
    struct timed_job jobs[] = { { .run = time_command, .subject = one_frame },
                                { .run = time_command, .subject = version } };
    time_jobs(jobs, 2);
    print_heading("one frame", "--version");
    print_ratio("a whole run, from a shell", jobs[0].quickest.wall_ms, jobs[1].quickest.wall_ms,
                "under 50 ms");
}

int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(llvmpipe), cmocka_unit_test(settings), cmocka_unit_test(scaling),
        cmocka_unit_test(threads),  cmocka_unit_test(checks),   cmocka_unit_test(start_up),
    };
    if (argc > 1)
        cmocka_set_test_filter(argv[1]);
    return cmocka_run_group_tests(tests, shell_enter_scratch, shell_leave_scratch);
}
