/* The checks as a user meets them: through `pvrsim cc`, `pvrsim run` and `pvrsim explain`. */
#include "check/rule.h"
#include "harness.h"
#include "shell.h"
#include "support/phrase.h"

#include <stdio.h>

#define RUN "pvrsim run --headless "

static int build_subject(void **state)
{
    return shell_enter_scratch(state) ||
           shell("cp \"$SOURCE/tests/check/programs/subject.c\" game.c && pvrsim cc -O2 game.c -o "
                 "game && pvrsim cc -O2 --no-store-checks game.c -o unhooked");
}

static int line_of(const char *mark)
{
    assert_shell(0, "grep -nF '/* %s */' game.c", mark);
    return (int)strtol(shell_output(), NULL, 10);
}

static const char *at(int line, const char *text)
{
    static char joined[256];
    snprintf(joined, sizeof joined, "game.c:%d: %s", line, text);
    return joined;
}

TEST(a_finding_reads_like_a_compilers_and_is_printed_once)
{
    char expected[1024];
    snprintf(expected, sizeof expected,
             "game.c:%d: error: texture \"hero\" (8x8 RGB565 at 0x165020) is sampled as linear but "
             "was uploaded twiddled [twiddle-mismatch]\n"
             "    called from game.c:%d, in sample_twiddled_as_linear\n"
             "    called from game.c:%d, in main\n"
             "game.c:%d: note: uploaded here by pvr_txr_load_ex, which always twiddles\n"
             "    called from game.c:%d, in main\n"
             "game.c:%d: note: the header was compiled here\n"
             "help: drop PVR_TXRFMT_NONTWIDDLED from the polygon's format\n",
             line_of("header"), line_of("draw"), line_of("twiddle"), line_of("upload"),
             line_of("twiddle"), line_of("compile"));
    assert_shell(1, RUN "--report report.json ./game twiddle hero");
    assert_output_has(expected);
    assert_null(strstr(strstr(shell_output(), expected) + 1, expected));
    assert_shell(0, "grep -E '\"count\": *3' report.json");
}

TEST(checking_does_not_change_the_picture)
{
    assert_shell(1, RUN "--screenshot checked.png ./game change inside");
    assert_shell(0, RUN "--no-check --screenshot plain.png ./game change inside");
    assert_output_lacks("texture-in-flight");
    assert_shell(0, "pvrsim diff checked.png plain.png");
}

TEST(strict_fails_on_a_warning_and_allow_silences_it_by_rule_file_or_line)
{
    int line = line_of("fill");
    assert_shell(0, RUN "./game change after");
    assert_output_has(at(line, "warning: the 8x8 RGB565 texture"));
    assert_shell(1, RUN "--strict ./game change after");
    assert_shell(0, RUN "--strict --allow texture-in-flight ./game change after");
    assert_output_lacks("[texture-in-flight]");
    assert_shell(0, RUN "--strict --allow texture-in-flight:game.c:%d ./game change after", line);
    assert_shell(1, RUN "--strict --allow texture-in-flight:game.c:1 ./game change after");
    assert_shell(1, RUN "--strict --allow texture-in-flight:ame.c ./game change after");
    assert_shell(2, RUN "--allow texture-inflight ./game change after");
    assert_output_has("did you mean 'texture-in-flight'");
}

TEST(allow_matches_any_frame_and_only_those_of_its_own_stack)
{
    int first = line_of("first caller"), second = line_of("second caller");
    static const char *const builds[] = { "-O0", "-O2" };
    for (size_t i = 0; i < COUNT_OF(builds); i++) {
        assert_shell(0, "pvrsim cc %s game.c -o callers", builds[i]);
        assert_shell(1, RUN "--allow bad-free:game.c:%d ./callers free", first);
        assert_output_has(phrase_format("called from game.c:%d, in main\n", second).text);
        assert_output_lacks(phrase_format("game.c:%d", first).text);
        assert_shell(0, RUN "--allow bad-free:game.c:%d --allow bad-free:game.c:%d ./callers free",
                     first, second);
    }
}

TEST(a_finding_about_a_vertex_has_its_callers)
{
    static const char *const cases[][2] = { { "short", "unterminated-strip" },
                                            { "endless", "unterminated-strip" },
                                            { "undefined", "malformed-stream" },
                                            { "behind", "bad-vertex" } };
    int caller = line_of("vertices");
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_shell(1, RUN "./game vertices %s", cases[i][0]);
        assert_output_has(phrase_format("[%s]\n    called from game.c:%d, in send_bad_vertices\n",
                                        cases[i][1], caller)
                              .text);
    }
}

TEST(without_hooks_changes_are_still_found_and_zeros_count_as_written)
{
    int line = line_of("header");
    static const char *const modes[] = { "early", "late" };
    for (size_t i = 0; i < COUNT_OF(modes); i++) {
        assert_shell(0, RUN "--strict --render %s ./unhooked change never", modes[i]);
        assert_shell(1, RUN "--render %s ./unhooked change inside", modes[i]);
        assert_output_has(at(line, "error: the 8x8 RGB565 texture at 0x165020 is overwritten"));
        assert_shell(0, RUN "--render %s ./unhooked change after", modes[i]);
        assert_output_has(at(line, "warning: the 8x8 RGB565 texture at 0x165020 changes while"));
    }
}

static void assert_hooks_work(const char *build)
{
    int bytes = line_of("bytes"), copy = line_of("copy");
    assert_shell(0, "%s game.c -o other", build);
    assert_shell(1, RUN "./other bytes");
    assert_output_has(at(bytes, "error: a single byte is stored"));
    assert_output_has(at(copy, "error: on a console, this memcpy of 15 bytes"));
    assert_shell(0, RUN "--strict ./other change never");
}

TEST(the_hooks_work_unoptimised_and_in_cxx)
{
    assert_hooks_work("pvrsim cc -O0");
    assert_hooks_work("pvrsim c++ -O3 -x c++");
}

TEST(the_hooks_work_with_each_compiler_and_with_address_sanitizer)
{
    shell_need_both_compilers();
    assert_hooks_work("CC=clang pvrsim cc -O3");
    assert_hooks_work("CC=gcc pvrsim cc -O2 -fsanitize=address");
}

TEST(a_store_through_a_failed_allocation_is_named_before_it_crashes)
{
    int store = line_of("fill"), allocation = line_of("allocate");
    /* In a sanitized build, UBSan would stop the program before it reached the store. */
    assert_shell(3, "UBSAN_OPTIONS=halt_on_error=0 " RUN "--fail-allocation 1 ./game change never");
    assert_output_has(at(store, "error: the destination is the NULL of a failed allocation"));
    assert_output_has(at(allocation, "note: 128 bytes could not be allocated here"));
}

/* `pvrsim cc` puts globals where they look like offsets into VRAM. */
TEST(a_global_is_not_taken_for_video_memory)
{
    assert_shell(1, RUN "./game global");
    assert_output_has("the destination of pvr_txr_load is in main memory");
    assert_output_has("texture is in main memory");
}

TEST(a_texture_in_a_pool_is_known_by_its_upload)
{
    int line = line_of("pooled");
    assert_shell(1, RUN "--strict ./game pool");
    assert_output_has(at(line, "note: uploaded here by pvr_txr_load"));
}

TEST(a_freed_block_is_named_when_a_smaller_one_has_its_address)
{
    int line = line_of("larger");
    assert_shell(1, RUN "./game smaller");
    assert_output_has(at(line, "note: the block of 128 bytes"));
}

TEST(a_path_that_only_the_host_has_is_named)
{
    assert_shell(1, RUN "--strict ./game open game.c");
    assert_output_has("[host-path]");
    assert_shell(0, RUN "--strict --pc . ./game open /pc/game.c");
}

TEST(a_label_stays_text_and_is_cut_between_characters)
{
    assert_shell(1, RUN "./game twiddle \"$(printf 'a\\033[2J%%%%s\\nb')\"");
    assert_output_has("\"a\\x1b[2J%s\\x0ab\"");
    assert_shell(1, RUN "./game twiddle %062dé", 0);
    assert_output_has("000\" (8x8");
}

TEST(a_flood_of_findings_ends_with_a_word_and_the_run_goes_on)
{
    assert_shell(0, "{ echo '#include <kos.h>'; echo 'int main(void) { pvr_init_defaults();'; "
                    "yes 'pvr_txr_set_stride(1);' | head -n 300; "
                    "echo 'pvr_mem_free(main); return 0; }'; } > flood.c && "
                    "pvrsim cc -w flood.c -o flood");
    assert_shell(0, RUN "./flood 2>log; grep -c ': error: a stride cannot' log");
    assert_string_equal(shell_output(), "256\n");
    assert_shell(0, "cat log");
    assert_output_has("stride-flag-ignored has had 256 different findings");
    assert_output_has("[check-incomplete]");
    assert_output_has("[bad-free]");
}

TEST(allowed_findings_use_up_no_quota)
{
    assert_shell(0,
                 "{ echo '#include <kos.h>'; echo 'int main(void) { pvr_init_defaults();'; "
                 "yes 'pvr_txr_set_stride(1);' | head -n 300; echo '#line 1 \"new.c\"'; "
                 "echo 'pvr_txr_set_stride(2); return 0; }'; } > old.c && pvrsim cc old.c -o old");
    assert_shell(1, RUN "--allow stride-flag-ignored:old.c ./old");
    assert_output_has("new.c:1: error: a stride cannot be 2");
    assert_output_lacks("check-incomplete");
}

TEST(annotations_compile_to_nothing_for_a_console)
{
    shell_write_file("bare.c",
                     "#include <pvrsim/annotate.h>\n"
                     "int main(int count, char **words) {\n"
                     "    pvrsim_label(words++, \"x\"); pvrsim_sub_alloc(words, count++);\n"
                     "    pvrsim_sub_free(words); pvrsim_next_alloc_may_fail();\n"
                     "    return count - 1;\n}\n");
    assert_shell(0, "cc -D__sh__ -Wall -I\"$SOURCE/include\" bare.c -o bare && ./bare");
}

TEST(the_demo_has_its_four_mistakes_and_no_other)
{
    assert_shell(0, "pvrsim demo mistakes --headless --frames 3 2>log; test $? = 1 && "
                    "grep -E ': (error|warning):' log | grep -o '\\[[a-z-]*\\]$' | sort");
    assert_string_equal(shell_output(), "[alpha-ignored]\n[narrow-vram-access]\n"
                                        "[texture-in-flight]\n[twiddle-mismatch]\n");
}

TEST(explain_lists_every_rule_and_describes_one)
{
    assert_shell(0, "pvrsim explain");
    for (enum rule_id id = 0; id < RULE_COUNT; id++)
        assert_output_has(rule_get(id)->name);
    assert_shell(0, "pvrsim explain '[Twiddle_Mismatch]'");
    assert_output_has("twiddle-mismatch (error)");
    assert_output_has("On a console\n  The colours are right");
    assert_shell(2, "pvrsim explain twidle-mismatch");
    assert_output_has("did you mean \"twiddle-mismatch\"?");
    assert_shell(2, "pvrsim explain --all");
    assert_output_has("--all is not an option");
}

TEST(the_manual_ends_with_the_table)
{
    assert_shell(0, "pvrsim explain --markdown > table.md && "
                    "sed -n '/^## Rules$/,$p' \"$SOURCE/docs/checks.md\" | diff - table.md");
}

/* Users' scripts hold these. Names may be added, and never changed. */
TEST(released_names_stay)
{
    assert_shell(
        0, "pvrsim explain alpha-ignored bad-call bad-free bad-object-list bad-region-array "
           "bad-register bad-texture-size bad-tile-grid bad-vertex check-incomplete dma-in-flight "
           "edge-bleed face-color-unset inexact-result linear-bump-filtered list-mismatch "
           "list-not-enabled list-not-finished list-reopened loader-trap malformed-stream "
           "mipmap-layout misaligned-transfer narrow-vram-access not-a-texture-address "
           "not-supported nothing-visible object-list-overflow palette-bank-clobbered "
           "palette-in-flight palette-unset punch-through-surprise queue-not-locked "
           "rtt-format-mismatch rtt-not-preserved rtt-target-too-small sample-invalid-memory "
           "samples-own-target scaler-changed shadow-mismatch sort-cache-too-small span-sort-hang "
           "stride-conflict stride-flag-ignored texture-in-flight tile-clip-hazard "
           "twiddle-mismatch unterminated-strip upload-overrun upload-truncated "
           "vertex-buffer-overflow vq-mismatch vram-exhausted vram-fragmented vram-leak");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_finding_reads_like_a_compilers_and_is_printed_once),
        cmocka_unit_test(checking_does_not_change_the_picture),
        cmocka_unit_test(strict_fails_on_a_warning_and_allow_silences_it_by_rule_file_or_line),
        cmocka_unit_test(allow_matches_any_frame_and_only_those_of_its_own_stack),
        cmocka_unit_test(a_finding_about_a_vertex_has_its_callers),
        cmocka_unit_test(allowed_findings_use_up_no_quota),
        cmocka_unit_test(without_hooks_changes_are_still_found_and_zeros_count_as_written),
        cmocka_unit_test(the_hooks_work_unoptimised_and_in_cxx),
        cmocka_unit_test(the_hooks_work_with_each_compiler_and_with_address_sanitizer),
        cmocka_unit_test(a_store_through_a_failed_allocation_is_named_before_it_crashes),
        cmocka_unit_test(a_global_is_not_taken_for_video_memory),
        cmocka_unit_test(a_texture_in_a_pool_is_known_by_its_upload),
        cmocka_unit_test(a_freed_block_is_named_when_a_smaller_one_has_its_address),
        cmocka_unit_test(a_path_that_only_the_host_has_is_named),
        cmocka_unit_test(a_label_stays_text_and_is_cut_between_characters),
        cmocka_unit_test(a_flood_of_findings_ends_with_a_word_and_the_run_goes_on),
        cmocka_unit_test(annotations_compile_to_nothing_for_a_console),
        cmocka_unit_test(the_demo_has_its_four_mistakes_and_no_other),
        cmocka_unit_test(explain_lists_every_rule_and_describes_one),
        cmocka_unit_test(the_manual_ends_with_the_table),
        cmocka_unit_test(released_names_stay),
    };
    return cmocka_run_group_tests_name("command", tests, build_subject, shell_leave_scratch);
}
