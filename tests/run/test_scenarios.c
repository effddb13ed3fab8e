/* The scenario file, as people type it and editors save it. */
#include "harness.h"

#include "run/scenarios.h"

#include <stdio.h>

static struct scenarios file;
static struct failure failure;

static bool parse(const char *text)
{
    scenarios_free(&file);
    return scenarios_parse(&file, "f", text, strlen(text), &failure);
}

TEST(a_file_means_the_same_however_it_was_saved)
{
    static const char *const forms[] = {
        "program=my game\nstrict=true\nmax-frames=9\n[a b]\ngolden=g 1\nmax-frames=5\n[c]\n",
        "\xEF\xBB\xBFprogram = my game\r\nstrict = yes\r\nmax-frames = 9\r\n\r\n[a b]\r\ngolden = "
        "g 1\r\nmax-frames = 5\r\n[c]",
        "program: my game\rstrict\r--max-frames = 9\r[a b]\rgolden = 'g 1'\rmax-frames = 5\r[c]\r",
        "program\u00a0=\u00a0my\u00a0game\nstrict\u00a0\nmax-frames=9\n[a b]\ngolden=g 1\n"
        "max-frames=5\n[c]\n",
        "# all\n  Program = \"my game\" # it\n  STRICT = On\n\tMax_Frames = 9 ; cap\n  [ a b ] ; "
        "one\n"
        "    golden = g 1  \n    max-frames = 5\n; [d]\n  [c]\n\n",
    };
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        if (!parse(forms[i]))
            fail_msg("%s", failure.message);
        REQUIRE(file.list.count == 2);
        const struct scenario *a = file.list.items, *c = a + 1;
        assert_string_equal(a->name, "a b");
        assert_string_equal(a->options.golden, "g 1");
        assert_true(a->options.strict && a->options.headless && a->options.max_frames == 5);
        assert_string_equal(c->words.items[0], "my game");
        assert_null(c->words.items[1]);
        assert_true(c->options.strict && c->options.max_frames == 9 && !c->options.golden);
    }
}

TEST(a_scenarios_keys_replace_the_common_ones_but_allow_adds)
{
    REQUIRE(parse("program=p\ngolden=g\nat=1\nallow=x\nstrict=1\nout=o\nhtml=all\n"
                  "[..]\nat=2\nallow=y\nallow=z:a.c:3\nstrict=no\n[b]\nout=own\nhtml=b\n"));
    const struct run_options *a = &file.list.items[0].options, *b = &file.list.items[1].options;
    assert_true(a->at.count == 1 && a->at.items[0].first == 2 && !a->strict && !a->html);
    assert_true(a->allow.count == 3 && b->allow.count == 1);
    assert_string_equal(a->allow.items[2], "z:a.c:3");
    assert_string_equal(a->out, "o/_.");
    assert_string_equal(b->out, "own");
    assert_string_equal(b->html, "b");
    assert_string_equal(file.reports.html, "all");
}

TEST(args_are_split_as_a_shell_would_and_never_expanded)
{
    REQUIRE(parse("[a]\nprogram=p\nargs = 'a ; b' \"c \\\"#d\\n\" e\\ f '' $HOME *#g # no\n"));
    static const char *const words[] = { "p", "a ; b", "c \"#d\\n", "e f", "", "$HOME", "*#g" };
    REQUIRE(file.list.items->words.count == COUNT_OF(words) + 1);
    for (size_t i = 0; i < COUNT_OF(words); i++)
        assert_string_equal(file.list.items->words.items[i], words[i]);
}

TEST(long_names_and_lines_are_whole_or_refused)
{
    static char text[SCENARIOS_MAX_LINE + 999];
    snprintf(text, sizeof text, "[%0300d]\nprogram=%060000d\n", 1, 2);
    REQUIRE(parse(text));
    assert_int_equal(strlen(file.list.items->name), 300);
    assert_int_equal(strlen(file.list.items->words.items[0]), 60000);
    snprintf(text, sizeof text, "[a]\nprogram=%0*d\n", (int)SCENARIOS_MAX_LINE, 2);
    assert_false(parse(text));
    assert_non_null(strstr(failure.message, "f:2: the line is longer"));
}

TEST(a_fault_is_refused_with_its_line)
{
    static const char *const cases[][2] = {
        { "[a]\r\nprogram=p\r\n\r\nfrmes=3\r\n", "f:4: \"frmes\" is not a key" },
        { "[a]\nprogram=p\nframes 3\n", "f:3: \"frames 3\" is not a key" },
        { "[a]\nprogram=p\nwatch=true\n", "f:3: \"watch\" is not a key" },
        { "program=p\nframes=x\n[a]\nframes=3\n", "f:2: frames takes a whole number" },
        { "[a]\nprogram=p\nstrict=ture\n[b]\n", "f:3: strict takes true or false" },
        { "[a]\nprogram=p\ngolden\n", "f:3: golden takes a path" },
        { "[a]\nprogram=p\nframes=1\nFrames=2\n", "f:4: Frames is set on line 3" },
        { "program=p\n[a]\n[A]\n", "f:3: [A] is on line 2" },
        { "program=p\n[a\n", "f:2: expected a scenario's [name]" },
        { "program=p\n[\n", "f:2: expected a scenario's [name]" },
        { "program=p\n[]\n", "f:2: a scenario needs a name" },
        { "\n[a]\n[b]\nprogram=p\n", "f:2: [a]: it has no program" },
        { "[a]\nprogram=p\nargs='x\n", "f:1: [a]: its args have a quote" },
        { "[a]\nprogram=p\nat=3\n", "f:1: [a]: --at needs --golden" },
        { "program=p\n", "f has no scenario" },
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        if (parse(cases[i][0]) || !strstr(failure.message, cases[i][1]))
            fail_msg("\"%s\" lacks \"%s\"", failure.message, cases[i][1]);
    scenarios_free(&file);
    assert_false(scenarios_parse(&file, "f", "\xFF\xFE[\0a\0", 6, &failure));
    assert_non_null(strstr(failure.message, "UTF-8"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_file_means_the_same_however_it_was_saved),
        cmocka_unit_test(a_scenarios_keys_replace_the_common_ones_but_allow_adds),
        cmocka_unit_test(args_are_split_as_a_shell_would_and_never_expanded),
        cmocka_unit_test(long_names_and_lines_are_whole_or_refused),
        cmocka_unit_test(a_fault_is_refused_with_its_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
