/* pvrsim/test.h, used as a user's own suite would. */
#include "harness.h"
#include "shell.h"

#include <kos.h>
#include <pvrsim/test.h>

static int enter(void **state)
{
    unsetenv("PVRSIM_UPDATE");
    pvrsim_test_reset();
    pvrsim_test_set(PVRSIM_TEST_QUIET, 1);
    return shell_enter_scratch(state);
}

#define CLI_TEST(name) cmocka_unit_test_setup_teardown(name, enter, shell_leave_scratch)

static void show(float red, float green, float blue)
{
    pvr_set_bg_color(red, green, blue);
    pvr_wait_ready();
    pvr_scene_begin();
    pvr_scene_finish();
}

TEST(pixels_come_from_the_latest_frame)
{
    assert_null(pvrsim_test_screen());
    assert_int_equal(pvrsim_test_pixel(0, 0), 0);
    pvr_init_defaults();
    show(1, 0, 0);
    show(0, 0, 1);
    const pvrsim_test_frame *frame = pvrsim_test_screen();
    REQUIRE(frame);
    assert_int_equal(frame->number, 2);
    assert_int_equal(frame->width, 640);
    assert_int_equal(frame->height, 480);
    assert_int_equal(pvrsim_test_pixel(639, 479), 0xff0000ff);
    assert_int_equal(pvrsim_test_pixel(640, 0), 0);
    assert_int_equal(pvrsim_test_pixel(0, 480), 0);
}

TEST(a_look_renders_a_scene_that_waits)
{
    assert_int_equal(pvrsim_test_set(PVRSIM_TEST_RENDER_LATE, 1), PVRSIM_OK);
    pvr_init_defaults();
    show(0, 1, 0);
    assert_int_equal(pvrsim_test_pixel(5, 5), 0xff00ff00);
}

TEST(a_reset_forgets_everything)
{
    pvrsim_test_set(PVRSIM_TEST_FAIL_ALLOCATION, 2);
    pvr_init_defaults();
    pvr_ptr_t first = pvr_mem_malloc(64);
    assert_null(pvr_mem_malloc(64));
    pvr_mem_free((char *)first + 32);
    show(1, 1, 1);

    pvrsim_test_reset();
    assert_null(pvrsim_test_screen());
    assert_int_equal(pvrsim_test_count_findings(NULL), 0);
    assert_int_equal(pvr_init_defaults(), 0);
    assert_ptr_equal(pvr_mem_malloc(64), first);
    assert_non_null(pvr_mem_malloc(64));
}

TEST(the_heap_can_be_shrunk)
{
    assert_int_equal(pvrsim_test_set((pvrsim_test_setting)99, 1), PVRSIM_ERROR_ARGUMENT);
    pvrsim_test_set(PVRSIM_TEST_HEAP_LIMIT, 65536);
    pvr_init_defaults();
    assert_non_null(pvr_mem_malloc(40000));
    assert_null(pvr_mem_malloc(40000));
}

TEST(vram_reads_back)
{
    _Alignas(32) uint8_t sent[64], back[64];
    random_fill(&(uint64_t){ 1 }, sent, sizeof sent);
    pvr_init_defaults();
    pvr_ptr_t block = pvr_mem_malloc(sizeof sent);
    pvr_txr_load(sent, block, sizeof sent);
    assert_int_equal(pvrsim_test_read_vram(block, back, sizeof back), PVRSIM_OK);
    assert_memory_equal(sent, back, sizeof sent);
    assert_int_equal(pvrsim_test_read_vram(sent, back, 1), PVRSIM_ERROR_ARGUMENT);
    assert_int_equal(pvrsim_test_read_vram(block, back, 8 << 20), PVRSIM_ERROR_ARGUMENT);
}

TEST(findings_have_their_place_and_count)
{
    pvr_init_defaults();
    char *block = pvr_mem_malloc(64);
    const int line = __LINE__ + 2;
    for (volatile int i = 0; i < 3; i++)
        pvr_mem_free(block + 32);
    assert_int_equal(pvrsim_test_count_findings(NULL), 1);
    assert_int_equal(pvrsim_test_count_findings("twiddle-mismatch"), 0);
    assert_int_equal(pvrsim_test_count_findings("twidle-mismatch"), SIZE_MAX);
    assert_null(pvrsim_test_finding("bad-free", 1));

    const pvrsim_finding *finding = pvrsim_test_finding("bad-free", 0);
    REQUIRE(finding);
    assert_int_equal(finding->severity, PVRSIM_ERROR);
    assert_non_null(strstr(finding->file, "test_api.c"));
    assert_int_equal(finding->line, line);
    assert_int_equal(finding->frame, 1);
    assert_int_equal(finding->count, 3);
}

TEST(goldens_are_written_only_when_asked)
{
    assert_false(pvrsim_test_matches_golden("g/title.png", 0));
    pvr_init_defaults();
    show(1, 0, 0);
    assert_false(pvrsim_test_matches_golden("g/title.png", 0));
    assert_shell(1, "test -e g");

    setenv("PVRSIM_UPDATE", "1", 1);
    assert_true(pvrsim_test_matches_golden("g/title.png", 0));
    assert_false(pvrsim_test_matches_golden("g/title.png/below.png", 0));
    setenv("PVRSIM_UPDATE", "0", 1);
    assert_true(pvrsim_test_matches_golden("g/title.png", 0));

    show(0, 0, 0);
    assert_false(pvrsim_test_matches_golden("g/title.png", 254));
    assert_true(pvrsim_test_matches_golden("g/title.png", 255));
    assert_shell(0, "pvrsim diff g/title.png pvrsim-out/title-expected.png && "
                    "test -s pvrsim-out/title-diff.png");
    assert_shell(1, "pvrsim diff g/title.png pvrsim-out/title-actual.png");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CLI_TEST(pixels_come_from_the_latest_frame),
        CLI_TEST(a_look_renders_a_scene_that_waits),
        CLI_TEST(a_reset_forgets_everything),
        CLI_TEST(the_heap_can_be_shrunk),
        CLI_TEST(vram_reads_back),
        CLI_TEST(findings_have_their_place_and_count),
        CLI_TEST(goldens_are_written_only_when_asked),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
