/* Runs every case of mistakes_*.c. Arguments narrow that to the cases whose names hold one. */
#include "mistakes.h"

#include "check/rule.h"

uint32_t blamed_line;

static struct mistake *mistakes, **last = &mistakes;

void mistake_register(struct mistake *mistake)
{
    *last = mistake;
    last = &mistake->next;
}

static size_t run(const struct mistake *mistake, bool wrong, bool late)
{
    stage_reset(late);
    blamed_line = 0;
    if (!(mistake->options & OWN_INIT))
        stage_init(NULL);
    mistake->program(wrong);
    pvrsim_test_finish();

    size_t count = 0;
    for (enum rule_id id = 0; id < RULE_COUNT; id++)
        count += pvrsim_test_count_findings(rule_get(id)->name);
    return count;
}

static void check_mistake(void **state)
{
    const struct mistake *mistake = *state;
    for (int late = 0; late <= (mistake->options & ALSO_LATE ? 1 : 0); late++) {
        const char *mode = late ? "late" : "early";
        size_t count = run(mistake, true, late);
        const pvrsim_finding *finding = pvrsim_test_finding(mistake->rule, 0);
        if (count != (mistake->options & TWO_TEXTURES ? 2 : 1) || !finding ||
            finding->severity != mistake->severity || finding->line != blamed_line ||
            !strstr(finding->file, "mistakes_") || !strstr(finding->message, mistake->words))
            fail_msg("rendering %s, expected only %s at line %u, with \"%s\", but got:\n%s", mode,
                     mistake->rule, blamed_line, mistake->words, stage_findings());
        if (run(mistake, false, late))
            fail_msg("rendering %s, the corrected twin got:\n%s", mode, stage_findings());
    }
}

/* These need a large scene or a whole program, and have tests of their own. */
static bool is_tested_elsewhere(enum rule_id id)
{
    return id == RULE_CHECK_INCOMPLETE || id == RULE_HOST_PATH || id == RULE_HOST_LAYOUT;
}

TEST(the_cases_show_each_rule_at_exactly_the_severities_that_its_row_lists)
{
    for (enum rule_id id = 0; id < RULE_COUNT; id++) {
        uint32_t shown = 0;
        for (const struct mistake *mistake = mistakes; mistake; mistake = mistake->next)
            if (strcmp(mistake->rule, rule_get(id)->name) == 0)
                shown |= 1U << mistake->severity;
        if (!is_tested_elsewhere(id) && shown != rule_get(id)->severities)
            fail_msg("%s lists severities %u, and its cases show %u", rule_get(id)->name,
                     rule_get(id)->severities, shown);
    }
}

int main(int argc, char **argv)
{
    static struct CMUnitTest tests[512] = {
        cmocka_unit_test(the_cases_show_each_rule_at_exactly_the_severities_that_its_row_lists),
    };
    size_t count = 1;
    for (struct mistake *mistake = mistakes; mistake; mistake = mistake->next) {
        bool wanted = argc == 1;
        for (int i = 1; i < argc; i++)
            wanted |= strstr(mistake->name, argv[i]) != NULL;
        REQUIRE(count < COUNT_OF(tests));
        if (wanted)
            tests[count++] = (struct CMUnitTest){ .name = mistake->name,
                                                  .test_func = check_mistake,
                                                  .initial_state = mistake };
    }
    return _cmocka_run_group_tests("rules", tests, count, NULL, NULL);
}
