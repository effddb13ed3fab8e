/* `pvrsim test`. tests/run has the file's syntax. */
#include "cli.h"

static const char scenarios[] = "program = ./game\nstrict = true\nargs = frames=9\n"
                                "[title]\nframes = 2\ngolden = g/title\n"
                                "[level <1>/a]\nargs = x=100\ngolden = g/level\n"
                                "[smoke]\n";

TEST(scenarios_are_updated_and_then_compared)
{
    shell_write_file("pvrsim.ini", scenarios);
    assert_shell(1, "pvrsim test");
    assert_output_has("failed: 1 of 3 scenarios passed");
    assert_int_equal(frame_shown("pvrsim-out/title/frame-000002-actual.png"), 2);
    assert_int_equal(frame_shown("pvrsim-out/level <1>_a/frame-000003-actual.png"), 39);

    assert_shell(0, "pvrsim test --update TITLE && ls g");
    assert_output_lacks("level");
    assert_shell(0, "pvrsim test --update && pvrsim test --jobs 3");
    assert_output_has("[smoke]\npvrsim: peak VRAM");
    assert_output_has("passed: 9 frames");
    assert_output_has("passed: 3 of 3 scenarios passed");
    assert_shell(2, "pvrsim test title titel");
    assert_output_has("has no scenario [titel]");
}

TEST(one_report_of_each_kind_covers_them_all)
{
    require_command("xmllint");
    shell_write_file("pvrsim.ini", scenarios);
    assert_shell(0, "pvrsim test --update && sed -i '1i junit = r.xml' pvrsim.ini && "
                    "sed -i s/x=100/x=101/ pvrsim.ini");
    assert_shell(1, "pvrsim test --report r.json --html r.html");
    assert_report("status", "\"failed\"");
    assert_report("scenarios.#", "3");
    assert_report("scenarios.0.status", "\"passed\"");
    assert_report("scenarios.1.name", "\"level <1>/a\"");
    assert_report("scenarios.1.goldens.0.status", "\"differs\"");
    assert_shell(0, "xmllint --xpath 'concat(/testsuites/@tests, \" \", count(//testcase), \" \", "
                    "/testsuites/@failures, \" \", //testsuite[@failures=1]/@name)' r.xml");
    assert_output_has("5 5 1 level <1>/a");
    assert_shell(0, "test $(grep -c '<section' r.html) = 3 && grep -c 'type=\"range\"' r.html && "
                    "! grep '<1>' r.html");

    assert_shell(2, "pvrsim test title && echo frmes = 3 >>pvrsim.ini && pvrsim test");
    assert_output_has("pvrsim.ini:12: \"frmes\" is not a key");
    assert_shell(0, "grep '<testsuites .*errors=\"1\"' r.xml");
}

TEST(a_fault_above_a_reports_key_does_not_leave_it_saying_passed)
{
    shell_write_file("pvrsim.ini", "program = ./game\nreport = all.json\n[a]\nreport = r.json\n");
    assert_shell(2, "pvrsim test && sed -i '1i strict = ture' pvrsim.ini && pvrsim test");
    assert_output_has("pvrsim.ini:1: strict takes");
    assert_report("status", "\"failed\"");
    assert_string_equal(json_at("all.json", "status"), "\"failed\"");
}

TEST(the_status_is_the_worst_scenarios)
{
    shell_write_file("pvrsim.ini", "program = ./game\n[good]\n[bad]\nargs = mistake=error\n"
                                   "[crash]\nargs = then=crash\n[absent]\nprogram = ./absent\n");
    assert_shell(0, "pvrsim test good");
    assert_shell(1, "pvrsim test good bad");
    assert_shell(3, "pvrsim test --report r.json good crash bad");
    assert_report("status", "\"crashed\"");
    assert_shell(2, "pvrsim test --report r.json");
    assert_report("scenarios.3.errors.0", "\"cannot run ./absent: No such file or directory\"");
    assert_shell(2, "rm pvrsim.ini; pvrsim test");
}

/* Each waits for the other, so one after the other they would time out. */
TEST(scenarios_run_side_by_side)
{
    shell_write_file("pvrsim.ini", "program = sh\n[a]\nargs = -c 'echo >meet; ./game'\n"
                                   "[b]\nargs = -c 'read x <meet; ./game'\n");
    assert_shell(0, "mkfifo meet && pvrsim test --jobs 2");
}

TEST(a_scenario_whose_process_is_lost_fails)
{
    shell_write_file("pvrsim.ini", "program = sh\nargs = -c 'kill -KILL $PPID'\n[a]\n");
    assert_shell(2, "pvrsim test --report r.json");
    assert_report("scenarios.0.status", "\"failed\"");
}

TEST(no_output_replaces_another_scenarios_file)
{
    static const char *const cases[][3] = {
        { "screenshot = s.png\n[a]\n[b]\n", "", "both the --screenshot and the --screenshot" },
        { "[a]\ninput = in\n[b]\nreport = in\n", "b", "both the --input and the --report" },
        { "[a]\ninput = in\n", "--html in", "both the --input and the --html" },
        { "[a]\n", "--junit pvrsim.ini", "pvrsim.ini cannot be both" },
        { "[a]\ncapture = pvrsim.ini\n", "", "pvrsim.ini cannot be both" },
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        shell_write_file("rest", cases[i][0]);
        assert_shell(2,
                     "echo 1 press a >in; echo program = game | cat - rest >pvrsim.ini; "
                     "pvrsim test %s",
                     cases[i][1]);
        assert_output_has(cases[i][2]);
        assert_shell(0, "grep press in && grep program pvrsim.ini");
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CLI_TEST(scenarios_are_updated_and_then_compared),
        CLI_TEST(one_report_of_each_kind_covers_them_all),
        CLI_TEST(a_fault_above_a_reports_key_does_not_leave_it_saying_passed),
        CLI_TEST(the_status_is_the_worst_scenarios),
        CLI_TEST(scenarios_run_side_by_side),
        CLI_TEST(a_scenario_whose_process_is_lost_fails),
        CLI_TEST(no_output_replaces_another_scenarios_file),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
