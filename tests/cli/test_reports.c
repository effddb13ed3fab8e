/* The JSON, JUnit and HTML files, and outputs that cannot be written. */
#include "cli.h"

#define ALL_REPORTS "--report r.json --junit r.xml --html r.html"

static void assert_xpath(const char *path, const char *expected)
{
    assert_shell(0, "printf %%s \"$(xmllint --xpath 'string(%s)' r.xml)\"", path);
    assert_string_equal(shell_output(), expected);
}

TEST(junit_has_a_case_for_each_check)
{
    require_command("xmllint");
    assert_shell(0, "pvrsim run --golden g --at 1,2 --update ./game");
    assert_shell(1, "pvrsim run --golden g --at 1-3 --vram-budget 1M --allow vram-leak "
                    "--junit r.xml ./game mistake=error");
    assert_xpath("/testsuites/testsuite/@tests", "6");
    assert_xpath("count(//testcase)", "6");
    assert_xpath("/testsuites/testsuite/@failures", "2");
    assert_xpath("//testcase[@name=\"frame-000003\"]/failure/@type", "missing");
    assert_xpath("count(//testcase[failure/@type=\"bad-free\"][@file][@line])", "1");

    assert_shell(3, "pvrsim run --junit r.xml ./game then=crash");
    assert_xpath("/testsuites/@errors", "1");
    assert_xpath("//testcase[@name=\"run\"]/error/@type", "crashed");
}

TEST(the_page_holds_its_own_pictures)
{
    assert_shell(1, "pvrsim run --golden g --update ./game && "
                    "pvrsim run --golden g --html r.html ./game color=0x07ff mistake=error");
    assert_shell(0, "sed '1,/<body>/d; s/base64,[^\"]*//' r.html");
    assert_output_has("bad-free");
    assert_output_has(place_of("hero", "</code>"));
    assert_output_lacks("http://");
    assert_output_lacks("https://");
    static const struct {
        const char *caption;
        uint32_t hero;
    } figures[] = { { "Expected", RED }, { "Actual", 0xff00ffff } };
    for (size_t i = 0; i < COUNT_OF(figures); i++) {
        assert_shell(0,
                     "sed -n 's/.*alt=\"%s\" src=\"data:image.png;base64,\\([^\"]*\\).*/\\1/p' "
                     "r.html | base64 -d >p.png",
                     figures[i].caption);
        assert_int_equal(pixel_of("p.png", 70, 70), figures[i].hero);
    }
}

TEST(labels_and_paths_stay_text)
{
    require_command("xmllint");
    setenv("LABEL", "<script>&amp;\"']]>\033[2J\xff\xc3\xa9%s", 1);
    setenv("NAME", "<b>a&b \"c\"", 1);
    assert_shell(0, "mv game \"$NAME\" && pvrsim run --golden \"g$NAME\" --update \"./$NAME\"");
    assert_shell(1, "pvrsim run --golden \"g$NAME\" " ALL_REPORTS
                    " \"./$NAME\" color=0 mistake=error \"label=$LABEL\"");
    assert_output_has("<script>");
    assert_output_lacks("\033");

    assert_report("program", "\"./<b>a&b \\\"c\\\"\"");
    assert_non_null(strstr(json_at("r.json", "goldens.0.draws.0.texture"),
                           "<script>&amp;\\\"']]>\\u001B[2J\xef\xbf\xbd\xc3\xa9%s"));
    assert_xpath("//testsuite/@name", "./<b>a&b \"c\"");
    assert_xpath("contains(//failure[@type=\"differs\"], \"<script>&amp;\")", "true");
    assert_shell(0, "grep -c '&#60;script&#62;&#38;amp;' r.html");
    assert_shell(1, "grep -aE '<script|<b>a' r.html");
}

TEST(a_full_disk_is_never_a_pass)
{
    static const char *const options[] = { "screenshot", "capture", "report", "junit", "html" };
    for (size_t i = 0; i < COUNT_OF(options); i++) {
        assert_shell(2, "ln -sf /dev/full full; pvrsim run --%s full ./game frames=1", options[i]);
        assert_output_has("No space left on device");
        assert_output_lacks("passed");
    }
    assert_shell(2, "pvrsim run --junit r.xml --report full ./game");
    assert_shell(0, "grep 'errors=\"1\"' r.xml");
    assert_shell(2, "pvrsim run --screenshot full --report r.json ./game then=crash");
    assert_report("errors.#", "1");
}

TEST(an_output_cut_short_leaves_the_old_file)
{
    assert_shell(2, "echo old >r.html; ulimit -S -f 2; "
                    "pvrsim run --html r.html sh -c 'ulimit -S -f unlimited; exec ./game'");
    assert_output_has("cannot write r.html: File too large");
    assert_shell(0, "cat r.html; ls");
    assert_string_equal(shell_output(), "old\ngame\nr.html\n");
}

TEST(a_report_can_go_down_a_pipe)
{
    assert_shell(0, "pvrsim run --report /dev/stdout ./game | cat >r.json");
    assert_report("status", "\"passed\"");
}

TEST(a_report_on_a_redirected_stdout_keeps_what_the_file_held)
{
    assert_shell(0, "echo earlier >log; pvrsim run --report /dev/stdout ./game >>log && "
                    "head -n 1 log | grep -x earlier && tail -n +2 log >r.json");
    assert_report("status", "\"passed\"");
}

TEST(reports_repeat_exactly)
{
    assert_shell(0, "for run in a b; do pvrsim run " ALL_REPORTS " ./game mistake=error; "
                    "cat r.json r.xml r.html >$run; done; cmp a b");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CLI_TEST(junit_has_a_case_for_each_check),
        CLI_TEST(the_page_holds_its_own_pictures),
        CLI_TEST(labels_and_paths_stay_text),
        CLI_TEST(a_full_disk_is_never_a_pass),
        CLI_TEST(an_output_cut_short_leaves_the_old_file),
        CLI_TEST(a_report_can_go_down_a_pipe),
        CLI_TEST(a_report_on_a_redirected_stdout_keeps_what_the_file_held),
        CLI_TEST(reports_repeat_exactly),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
