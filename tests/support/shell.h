/* Runs commands as a user types them, in a scratch folder, with this build's pvrsim on PATH. */
#ifndef TESTS_SHELL_H
#define TESTS_SHELL_H

/* cmocka fixtures: make a fresh scratch folder the working directory, and remove it. */
int shell_enter_scratch(void **state);
int shell_leave_scratch(void **state);
#define IN_SCRATCH(test) \
    cmocka_unit_test_setup_teardown(test, shell_enter_scratch, shell_leave_scratch)

/* Returns the exit status. $SOURCE and $BUILD name the checkout and the build folder. */
int shell(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* Stdout and stderr of the last command, together. */
const char *shell_output(void);

void shell_write_file(const char *path, const char *text);

/* Skips the test without gcc and clang. A sanitized library works only with its own compiler. */
void shell_need_both_compilers(void);

/* These show the command's output when they fail. */
#define assert_shell(status, ...) shell_expect(status, shell(__VA_ARGS__), __FILE__, __LINE__)
#define assert_output_has(text) shell_expect_output(text, 1, __FILE__, __LINE__)
#define assert_output_lacks(text) shell_expect_output(text, 0, __FILE__, __LINE__)

void shell_expect(int expected, int status, const char *file, int line);
void shell_expect_output(const char *text, int present, const char *file, int line);

#endif
