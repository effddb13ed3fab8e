/* Numbers as typed, and the way that options take to the program's side. */
#include "harness.h"

#include "run/options.h"
#include "support/number.h"

TEST(numbers_are_read_as_typed)
{
    int64_t number;
    assert_true(number_parse(" 010 ", 0, 99, &number) && number == 10);
    assert_true(number_parse("0X1f", 0, 99, &number) && number == 31);
    assert_true(number_parse("-7", -7, 7, &number) && number == -7);
    static const char *const bad[] = { "", " ", "-1", "100", "1 2", "0x", "1.0", "1e1" };
    for (size_t i = 0; i < COUNT_OF(bad); i++)
        assert_false(number_parse(bad[i], 0, 99, &number));
    assert_false(number_parse("99999999999999999999", 0, INT64_MAX, &number));

    uint32_t first, second;
    assert_true(number_parse_bytes("1.5 mb", &first) && first == 3U << 19);
    assert_false(number_parse_bytes("4096M", &first));
    assert_true(option_pair("256X8", 'x', 1, 1024, &first, &second) && first == 256 && second == 8);
    assert_false(option_pair("256", 'x', 1, 1024, &first, &second));
}

static void set(struct run_options *options, const char *name, const char *text)
{
    const struct option_row *row = option_find(run_option_rows, name);
    REQUIRE(row && option_set(row, text, options, &(struct failure){ 0 }));
}

TEST(ranges_of_frames_are_sorted_and_merged)
{
    struct run_options options = RUN_OPTIONS_NONE;
    set(&options, "golden", "g");
    set(&options, "at", "40-45, 7,1-3");
    set(&options, "at", "2,45-4294967295");
    assert_true(run_options_settle(&options, &(struct failure){ 0 }));
    static const struct frame_range merged[] = { { 1, 3 }, { 7, 7 }, { 40, UINT32_MAX } };
    assert_int_equal(options.at.count, COUNT_OF(merged));
    assert_memory_equal(options.at.items, merged, sizeof merged);
    run_options_free(&options);
}

/* A value for the row that is not its default. */
static const char *example(const struct option_row *row)
{
    if (row->read == option_choice)
        return strrchr(row->value, '|') + 1;
    if (row->read == option_flag)
        return "true";
    return row->tags & RUN_MOUNT ? "/" : "33";
}

TEST(every_variable_carries_its_option_and_no_other)
{
    static struct run_options received[64]; /* what is imported lasts as long as the process */
    struct run_options *got = received;
    struct failure failure;
    for (const struct option_row *row = run_option_rows; row->help; row++) {
        if (!(row->tags & RUN_VARIABLE))
            continue;
        struct run_options sent = RUN_OPTIONS_NONE;
        set(&sent, row->name, example(row));
        unsetenv("PVRSIM_THREADS");
        REQUIRE(run_options_export(&sent, &failure) && run_options_import(++got, &failure));
        const void *own = (char *)&sent + row->field, *theirs = (char *)got + row->field;
        if (row->read == option_append)
            assert_true(got->allow.count == 1 && !strcmp(got->allow.items[0], "33"));
        else if (row->read == option_path)
            assert_string_equal(*(const char *const *)theirs, "/");
        else
            assert_memory_equal(own, theirs,
                                row->read == option_flag ? sizeof(bool) : sizeof(uint32_t));
        assert_int_equal(got->strict, sent.strict);
        assert_int_equal(got->frames, sent.frames);
        run_options_free(&sent);
    }
    assert_true(got - received > 10);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(numbers_are_read_as_typed),
        cmocka_unit_test(ranges_of_frames_are_sorted_and_merged),
        cmocka_unit_test(every_variable_carries_its_option_and_no_other),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
