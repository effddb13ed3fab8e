/* Which changes start a watched run again. */
#include "harness.h"
#include "shell.h"

#include "run/watch.h"

static const char writer[] =
    "#include <stdio.h>\n"
    "int main(void) {\n"
    "    return fclose(fopen(\"/pc/log\", \"w\")) || remove(\"/pc/old\") ||\n"
    "           rename(\"/pc/draft\", \"/pc/save\");\n"
    "}\n";

/* Of changes that are seen together the first by name is told, so any other would hide "users". */
TEST(what_the_program_changes_is_passed_over)
{
    shell_write_file("writer.c", writer);
    assert_shell(0, "pvrsim cc writer.c -o writer && mkdir pc && touch pc/old pc/draft pc/users");
    struct run_options options = RUN_OPTIONS_NONE;
    options.pc = "pc";
    struct failure failure;
    struct file_watch *watch = watch_create(&options, (char *[]){ NULL }, &failure);
    assert_succeeds(watch);

    assert_shell(0, "pvrsim run --pc pc ./writer && touch pc/.hidden pc/backup~ && rm pc/users");
    const char *changed;
    while (!(changed = watch_poll(watch)))
        continue;
    assert_string_equal(basename(changed), "users");
    watch_destroy(watch);
}

int main(void)
{
    const struct CMUnitTest tests[] = { IN_SCRATCH(what_the_program_changes_is_passed_over) };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
