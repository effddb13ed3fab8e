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

TEST(the_pages_policy_lets_its_slider_run)
{
    assert_shell(1, "pvrsim run --golden g --update ./game && "
                    "pvrsim run --golden g --html r.html ./game color=0");
    assert_shell(0,
                 "script=$(sed -n 's/.*type=\"range\".* oninput=\"\\([^\"]*\\).*/\\1/p' r.html) && "
                 "allowed=$(sed -n \"s/.*'sha256-\\([^']*\\).*/\\1/p\" r.html | base64 -d | "
                 "od -An -v -tx1 | tr -d ' \\n') && "
                 "test \"$(printf %%s \"$script\" | sha256sum)\" = \"$allowed  -\"");
}

/* Smooth hills of colour, stored high byte first. */
static const char swapped_bytes[] =
    "#include <kos.h>\n#include <math.h>\n#include <pvrsim/annotate.h>\n"
    "static _Alignas(32) uint16_t t[64 * 64];\n"
    "static int hill(float at, int top) { return top * (0.5f + 0.5f * fsin(at)); }\n"
    "int main(void) {\n"
    "    for (int y = 0; y < 64; y++) for (int x = 0; x < 64; x++)\n"
    "        t[64 * y + x] = __builtin_bswap16(hill(x * .11f + y * .05f, 31) << 11 |\n"
    "            hill(y * .09f + x * .04f, 63) << 5 | hill(x * .07f - y * .1f, 31));\n"
    "    pvr_init_defaults();\n"
    "    pvr_ptr_t sky = pvr_mem_malloc(sizeof t);\n"
    "    pvrsim_label(sky, \"sky\"); pvr_txr_load(t, sky, sizeof t);\n"
    "    pvr_sprite_cxt_t context; pvr_sprite_hdr_t header;\n"
    "    pvr_sprite_cxt_txr(&context, PVR_LIST_OP_POLY,\n"
    "        PVR_TXRFMT_RGB565 | PVR_TXRFMT_NONTWIDDLED, 64, 64, sky, PVR_FILTER_NONE);\n"
    "    pvr_sprite_compile(&header, &context);\n"
    "    pvr_sprite_txr_t quad = { PVR_CMD_VERTEX_EOL, 0, 64, 1, 0, 0, 1, 64, 0, 1, 64, 64,\n"
    "        .auv = 0x3f80, .cuv = 0x3f800000 };\n"
    "    pvr_scene_begin(); pvr_list_begin(PVR_LIST_OP_POLY);\n"
    "    pvr_prim(&header, sizeof header); pvr_prim(&quad, sizeof quad);\n"
    "    return pvr_scene_finish();\n"
    "}\n";

TEST(a_finding_has_its_stack_texture_and_cause)
{
    assert_shell(1, "pvrsim run " ALL_REPORTS " ./game mistake=error");
    assert_report_number("findings.0.stack.0.line", line_of("error"));
    assert_report("findings.0.stack.0.function", "\"make_mistake\"");
    assert_report_number("findings.0.stack.1.line", line_of("mistake call"));
    assert_report("findings.0.stack.1.function", "\"main\"");
    assert_report("findings.0.cause", "null");
    assert_shell(0, "grep 'called from.*%s' r.html", place_of("mistake call", "</code> in main"));

    shell_write_file("swapped.c", swapped_bytes);
    assert_shell(1,
                 "pvrsim cc swapped.c -o swapped && pvrsim run --strict " ALL_REPORTS " ./swapped");
    assert_output_has("cause: bytes-swapped");
    assert_report("findings.0.cause", "\"bytes-swapped\"");
    assert_report("findings.0.texture", "\"sky\"");
    assert_shell(0, "for r in r.xml r.html; do grep sky $r && grep bytes-swapped $r || exit; done");
}

/* Writing 300 tiles out takes a console 3.1 ms, and three small squares add little. */
TEST(every_report_has_the_slowest_frame_as_a_range_with_its_caveat)
{
    assert_shell(0, "pvrsim run " ALL_REPORTS " ./game");
    assert_output_has("slowest render: frame 1, about 3.");
    assert_output_has("without the CPU");
    double low = strtod(json_at("r.json", "slowest_frame.render_ms.low"), NULL);
    double estimate = strtod(json_at("r.json", "slowest_frame.render_ms.estimate"), NULL);
    double high = strtod(json_at("r.json", "slowest_frame.render_ms.high"), NULL);
    assert_true(low < estimate && estimate > 3.1 && estimate < 3.6 && estimate < high);
    assert_shell(0, "for r in r.json r.xml r.html; do grep 'without the CPU' $r || exit; done");
    assert_shell(0, "pvrsim run --no-check --report r.json ./game");
    assert_report("slowest_frame", "null");
}

TEST(the_render_budget_counts_all_of_a_frames_scenes_in_any_program)
{
    assert_shell(0, "pvrsim run --render-budget 4 --report r.json ./game");
    assert_report("budgets.0.name", "\"render\"");
    assert_shell(1,
                 "pvrsim run --render-budget 4 " ALL_REPORTS " sh -c './game targets=1; ./game'");
    assert_output_has("the estimate is over the budget of 4 ms");
    assert_report("unmet.0.name", "\"render-budget\"");
    assert_shell(0, "grep 'over the budget' r.xml && grep 'over the budget' r.html");

    /* Without the checks there are no estimates, but a replay can make its own. */
    assert_shell(2, "pvrsim run --render-budget 4 --no-check ./game");
    assert_shell(1, "pvrsim run --render-budget 4 env PVRSIM_NO_CHECK=1 ./game");
    assert_shell(0, "pvrsim run --no-check --capture bare ./game && pvrsim run --capture c ./game");
    assert_shell(1, "pvrsim replay bare --render-budget 3");
    assert_shell(0, "pvrsim replay bare --render-budget 4 && pvrsim replay c --render-budget 4");
    assert_shell(2, "pvrsim run --render-budget 0 ./game");
}

TEST(a_build_without_store_checks_says_so)
{
    assert_shell(0, "pvrsim run " ALL_REPORTS " ./game");
    assert_output_has("note: the program was built without store checks");
    assert_output_has("0 warnings, stores not checked");
    assert_report("checked", "true");
    assert_report("stores_checked", "false");
    assert_shell(0, "grep 'without store checks' r.html");

    assert_shell(0, "pvrsim cc \"$SOURCE/tests/cli/subject.c\" -pthread -o hooked && "
                    "pvrsim run --report r.json ./hooked");
    assert_output_lacks("store");
    assert_report("stores_checked", "true");
    assert_shell(0, "pvrsim run --no-check --report r.json ./hooked");
    assert_report("checked", "false");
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
        CLI_TEST(the_pages_policy_lets_its_slider_run),
        CLI_TEST(a_finding_has_its_stack_texture_and_cause),
        CLI_TEST(every_report_has_the_slowest_frame_as_a_range_with_its_caveat),
        CLI_TEST(the_render_budget_counts_all_of_a_frames_scenes_in_any_program),
        CLI_TEST(a_build_without_store_checks_says_so),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
