/*
 * What users made with release 0.1.0 works in every later one. That release built
 * first_release/game.c, and wrote the other files there in one run, with RUN_OPTIONS, --update and
 * --record-input. Never make them again.
 */
#include "cli.h"

#include <jansson.h>

#define GOLDEN_OPTIONS "--golden golden --at 1,6,12 --targets"
#define RUN_OPTIONS                                                                              \
    GOLDEN_OPTIONS " --headless --timeout 60 --threads 2 --render late --cable vga --tolerance " \
                   "0 --heap-limit 2M --vram-budget 1M --vertex-budget 64K --allow vram-leak"

static void copy_the_project(void)
{
    assert_shell(0, "rm game && cp -r \"$SOURCE\"/tests/cli/first_release/* .");
}

/* NOLINTNEXTLINE(misc-no-recursion): a report is a few levels deep */
static void assert_keeps_keys(const char *key, json_t *old, json_t *now)
{
    if (!now || (!json_is_null(old) && json_typeof(old) != json_typeof(now)))
        fail_msg("the report has lost \"%s\", or changed its type", key);
    const char *name;
    json_t *value;
    json_object_foreach(old, name, value)
        assert_keeps_keys(name, value, json_object_get(now, name));
    if (json_array_size(old) > 0)
        assert_keeps_keys(key, json_array_get(old, 0), json_array_get(now, 0));
}

static void assert_same_results(void)
{
    static const char *const paths[] = {
        "version",          "status",          "frames",          "ending.kind",
        "memory.peak_vram", "budgets.1.peak",  "goldens.#",       "goldens.5.path",
        "findings.#",       "findings.0.rule", "findings.0.line", "findings.0.severity",
    };
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        char old[256];
        snprintf(old, sizeof old, "%s", json_at("report.json", paths[i]));
        assert_report(paths[i], old);
    }
    assert_output_has("6 of 6 golden pictures matched");
}

TEST(its_program_and_script_give_its_golden_pictures_and_report)
{
    copy_the_project();
    assert_shell(0, "pvrsim cc game.c -o game");
    assert_shell(0, "pvrsim run " RUN_OPTIONS " --input input.txt --record-input again.txt "
                    "--capture now.pvrcap --report r.json ./game");
    assert_same_results();
    json_t *old = json_load_file("report.json", 0, NULL), *now = json_load_file("r.json", 0, NULL);
    REQUIRE(old);
    assert_keeps_keys("", old, now);
    json_decref(old);
    json_decref(now);
    assert_shell(0, "diff input.txt again.txt && pvrsim diff game.pvrcap now.pvrcap");

    assert_shell(1, "pvrsim run --golden golden --at 6 --frames 6 ./game");
    assert_output_has("0 of 1 golden picture matched");
}

TEST(its_capture_opens_whole)
{
    copy_the_project();
    assert_shell(0, "pvrsim replay game.pvrcap " GOLDEN_OPTIONS
                    " --vram-budget 1M --vertex-budget 64K --report r.json");
    assert_output_has("every picture has the hash that was recorded");
    assert_same_results();
    assert_shell(0, "pvrsim query game.pvrcap draws --frame 6");
    assert_output_has("\"hero\"");
    assert_output_has("game.c");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CLI_TEST(its_program_and_script_give_its_golden_pictures_and_report),
        CLI_TEST(its_capture_opens_whole),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
