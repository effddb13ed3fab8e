/* What a run writes never costs the user a file, and never outlives its truth. */
#include "cli.h"

static void assert_spared(const char *file, const char *arguments, const char *role)
{
    assert_shell(2, "cp -L %s before && pvrsim %s", file, arguments);
    assert_output_has(role);
    assert_shell(0, "cmp %s before", file);
}

TEST(no_output_replaces_a_program)
{
    assert_shell(0, "cp -L game copy && printf '#!/bin/sh\\n./game\\n' >script && chmod +x script");
    assert_spared("copy", "run --capture copy nice ./copy", "an argument of the program");
    assert_spared("copy", "run --report copy sh -c './copy x'", "both a program and the --report");
    assert_spared("script", "run --html script sh -c './script x'", "a program");
    assert_spared("copy", "run --report copy --frames x ./game", "--frames takes");
}

TEST(no_output_replaces_an_input)
{
    assert_shell(0,
                 "pvrsim run --screenshot art.png ./game && echo 1 press a >in && ln -s in link");
    assert_spared("art.png", "demo --image art.png --frames 1 --screenshot ./art.png", "argument");
    assert_spared("art.png", "run --screenshot art.png ./game level=art.png", "argument");
    assert_spared("in", "run --input in --report link ./game", "the --input");
    assert_shell(0, "pvrsim run --capture c ./game");
    assert_spared("c", "decode c -o ./c", "is an input");
    assert_spared("art.png", "view c art.png --screenshot ./art.png", "is an input");
}

TEST(no_output_replaces_or_becomes_a_golden_picture)
{
    assert_shell(0, "pvrsim run --golden g --update ./game x=9 && ln -s g/frame-000003.png soft && "
                    "ln g/frame-000003.png hard");
    const char *golden = "g/frame-000003.png", *role = "a golden picture";
    assert_spared(golden, "run --golden g --screenshot g/frame-000003.png ./game", role);
    assert_spared(golden, "run --golden g/ --screenshot soft ./game", role);
    assert_spared(golden, "run --golden g --capture hard ./game", role);
    assert_shell(2, "pvrsim run --golden g --screenshot ./g/frame-000002.png ./game");
    assert_shell(0, "pvrsim run --golden g --screenshot g/title.png ./game x=9");
}

TEST(in_a_mounted_folder_only_an_earlier_output_is_replaced)
{
    assert_shell(0, "mkdir rd && echo '{}' >rd/level.json && pvrsim run --screenshot s.png ./game "
                    "&& (cat s.png; echo) >rd/hero.png");
    assert_spared("rd/level.json", "run --romdisk rd --report rd/level.json ./game", "--romdisk");
    assert_spared("rd/hero.png", "run --pc . --screenshot rd/hero.png ./game", "--pc folder");
    assert_shell(0,
                 "for run in 1 2; do pvrsim run --pc . --screenshot s.png --report r.json "
                 "--junit r.xml --html r.html --capture c --record-input in ./game || exit; done");
}

TEST(a_failed_start_leaves_no_report_saying_passed)
{
    static const char *const starts[] = {
        "./absent", "--input absent ./game", "--romdisk absent ./game",      "--frames x ./game",
        "",         "--update ./game",       "--screenshot absent/s ./game",
    };
    assert_shell(
        0, "mkdir old && cd old && pvrsim run --report r.json --junit r.xml --html r.html ../game");
    for (size_t i = 0; i < COUNT_OF(starts); i++) {
        assert_shell(2, "cp old/* . && pvrsim run --report r.json --junit r.xml --html r.html %s",
                     starts[i]);
        assert_report("status", "\"failed\"");
        assert_shell(0, "grep '<testsuites .*errors=\"1\"' r.xml && grep '<title>failed' r.html");
    }
    assert_shell(2, "cp old/* . && pvrsim run --frames x --report r.json ./game");
    assert_report("status", "\"failed\"");
    assert_shell(2, "cp old/* . && pvrsim replay absent --report r.json");
    assert_report("status", "\"failed\"");
    assert_shell(137, "cp old/* . && pvrsim run --report r.json sh -c 'kill -KILL $PPID'");
    assert_report("errors.0", "\"the run did not finish\"");
}

TEST(a_failed_start_does_not_empty_the_recorded_script)
{
    assert_shell(3, "echo 1 press a >in; pvrsim run --record-input in false");
    assert_shell(3, "pvrsim run --record-input in ./game frames=0 then=crash");
    assert_shell(2, "pvrsim run --record-input in ./absent");
    assert_shell(0, "grep -x '1 press a' in");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CLI_TEST(no_output_replaces_a_program),
        CLI_TEST(no_output_replaces_an_input),
        CLI_TEST(no_output_replaces_or_becomes_a_golden_picture),
        CLI_TEST(in_a_mounted_folder_only_an_earlier_output_is_replaced),
        CLI_TEST(a_failed_start_leaves_no_report_saying_passed),
        CLI_TEST(a_failed_start_does_not_empty_the_recorded_script),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
