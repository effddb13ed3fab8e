#include "support/file.h"

#include "harness.h"
#include "shell.h"

TEST(a_replaced_file_keeps_its_permissions_and_its_links)
{
    struct failure failure;
    assert_shell(0, "echo old > file && chmod 600 file && ln -s file link");
    assert_true(file_write("link", "new\n", 4, &failure));
    assert_shell(0, "test -L link && cat file && stat -c %%a file && ls");
    assert_string_equal(shell_output(), "new\n600\nfile\nlink\n");
}

TEST(a_file_may_be_as_large_as_the_limit_and_no_larger)
{
    struct failure failure;
    uint8_t *bytes;
    size_t size;
    assert_shell(0, "yes | head -c 200000 > file");
    REQUIRE(file_read("file", 200000, &bytes, &size, &failure));
    assert_int_equal(size, 200000);
    assert_string_equal((char *)bytes + size - 2, "y\n");
    free(bytes);
    assert_false(file_read("file", 199999, &bytes, &size, &failure));
    assert_string_equal(failure.message, "file is larger than the limit of 199999 bytes");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        IN_SCRATCH(a_replaced_file_keeps_its_permissions_and_its_links),
        IN_SCRATCH(a_file_may_be_as_large_as_the_limit_and_no_larger),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
