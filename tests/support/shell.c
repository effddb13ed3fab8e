#include "shell.h"

#include "harness.h"

#include <pvrsim/test.h> /* so that a KOS test keeps the host's files */

#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

static char scratch[64];
static char command[8192];
static ARRAY(char) output;

int shell_enter_scratch(void **state)
{
    (void)state;
    strcpy(scratch, "/tmp/pvrsim-test-XXXXXX");
    return mkdtemp(scratch) ? chdir(scratch) : -1;
}

int shell_leave_scratch(void **state)
{
    (void)state;
    return chdir("/") || shell("rm -rf '%s'", scratch);
}

int shell(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(command, sizeof command, format, arguments);
    va_end(arguments);
    REQUIRE(length < (int)sizeof command);

    setenv("SOURCE", TEST_SOURCE_ROOT, 1);
    setenv("BUILD", TEST_BUILD_ROOT, 1);
    char script[sizeof command + 128];
    snprintf(script, sizeof script, "exec 2>&1 </dev/null; PATH=\"$BUILD/tools/pvrsim:$PATH\"\n%s",
             command);
    FILE *pipe = popen(script, "r");
    REQUIRE(pipe);
    output.count = 0;
    do {
        REQUIRE(ARRAY_RESERVE(&output, output.count + 4097));
        output.count += fread(output.items + output.count, 1, 4096, pipe);
    } while (!feof(pipe) && !ferror(pipe));
    output.items[output.count] = '\0';
    int status = pclose(pipe);
    return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

const char *shell_output(void)
{
    return output.items ? output.items : "";
}

void shell_write_file(const char *path, const char *text)
{
    FILE *file = fopen(path, "w");
    REQUIRE(file);
    fputs(text, file);
    assert_int_equal(fclose(file), 0);
}

void shell_need_both_compilers(void)
{
    if (shell("command -v gcc && command -v clang") ||
        !shell("pvrsim cc --show -E x.c | grep -q -e -fsanitize=address")) {
        print_message("needs gcc, clang and a build without sanitizers\n");
        skip();
    }
}

void shell_expect(int expected, int status, const char *file, int line)
{
    if (status == expected)
        return;
    fprintf(stderr, "$ %s\n%sexited with %d, not %d\n", command, shell_output(), status, expected);
    _fail(file, line);
}

void shell_expect_output(const char *text, int present, const char *file, int line)
{
    if ((strstr(shell_output(), text) != NULL) == present)
        return;
    fprintf(stderr, "$ %s\n%s%s \"%s\"\n", command, shell_output(),
            present ? "does not say" : "should not say", text);
    _fail(file, line);
}
