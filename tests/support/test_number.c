#include "support/number.h"

#include "harness.h"

TEST(sizes_are_read_as_users_type_them)
{
    static const struct {
        const char *text;
        uint32_t bytes; /* 0 if it is refused */
    } cases[] = {
        { "65536", 65536 }, { "512k", 524288 }, { " 1.5 MiB ", 1572864 },
        { "0x100 ", 256 },  { "", 0 },          { "0", 0 },
        { "-1K", 0 },       { "4096M", 0 },     { "2 MBs", 0 },
        { "nan", 0 },
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        uint32_t bytes = 0;
        assert_int_equal(number_parse_bytes(cases[i].text, &bytes), cases[i].bytes != 0);
        assert_int_equal(bytes, cases[i].bytes);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sizes_are_read_as_users_type_them),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
