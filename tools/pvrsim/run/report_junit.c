#include "report.h"

#include "text.h"

enum outcome {
    OUTCOME_PASSED,
    OUTCOME_FAILURE, /* in JUnit's terms: a check that did not hold, */
    OUTCOME_ERROR,   /* and something that kept the checks from being made */
    OUTCOMES,
};

struct test_case {
    enum outcome outcome;
    const char *name, *type, *message;
    const char *details; /* may be NULL, as may the rest */
    struct site place;
    char *const *attachments; /* GOLDEN_ROLES paths */
};

struct suite {
    const struct results *results;
    FILE *cases;
    uint32_t counts[OUTCOMES];
};

static void attribute(FILE *stream, const char *name, const char *value)
{
    fprintf(stream, " %s=\"", name);
    text_write(stream, value, TEXT_MARKUP);
    fputc('"', stream);
}

static void add_case(struct suite *suite, const struct test_case *test)
{
    FILE *stream = suite->cases;
    suite->counts[test->outcome]++;
    fputs("    <testcase", stream);
    attribute(stream, "classname", suite->results->subject);
    attribute(stream, "name", test->name);
    if (test->place.file && *test->place.file) {
        attribute(stream, "file", test->place.file);
        fprintf(stream, " line=\"%u\"", test->place.line);
    }
    static const char *const tags[OUTCOMES] = { "system-out", "failure", "error" };
    fprintf(stream, ">\n      <%s", tags[test->outcome]);
    if (test->outcome != OUTCOME_PASSED) {
        attribute(stream, "type", test->type);
        attribute(stream, "message", test->message);
    }
    fputc('>', stream);
    text_write(stream, test->details ? test->details : test->message, TEXT_MARKUP);
    fprintf(stream, "</%s>\n", tags[test->outcome]);

    /* Jenkins and GitLab show the files that are named this way. */
    if (test->outcome != OUTCOME_PASSED && test->attachments && test->attachments[GOLDEN_ACTUAL]) {
        fputs("      <system-out>", stream);
        for (size_t role = GOLDEN_ROLES; role-- > 0;) {
            if (test->attachments[role]) {
                fputs("[[ATTACHMENT|", stream);
                text_write(stream, test->attachments[role], TEXT_MARKUP);
                fputs("]]\n", stream);
            }
        }
        fputs("</system-out>\n", stream);
    }
    fputs("    </testcase>\n", stream);
}

static enum outcome failure_if(bool fails)
{
    return fails ? OUTCOME_FAILURE : OUTCOME_PASSED;
}

static bool add_golden(struct suite *suite, const struct golden_result *golden)
{
    char *details = NULL;
    size_t size;
    FILE *stream = open_memstream(&details, &size);
    if (!stream)
        return false;
    report_golden(stream, golden);
    bool described = fclose(stream) == 0;
    add_case(suite, &(struct test_case){
                        .outcome = failure_if(results_golden_fails(golden)),
                        .name = golden->name,
                        .type = results_golden_status_name(golden->status),
                        .message = golden->message,
                        .details = details,
                        .attachments = golden->saved,
                    });
    free(details);
    return described;
}

static bool add_finding(struct suite *suite, const struct world *world,
                        const struct finding *finding)
{
    char *details = NULL;
    size_t size;
    FILE *stream = open_memstream(&details, &size);
    if (!stream)
        return false;
    results_print_finding(stream, world, finding, false);
    fprintf(stream, "%u time%s, first in frame %u\n", finding->count, text_plural(finding->count),
            finding->frame);
    bool described = fclose(stream) == 0;

    struct site place = world_site(world, finding->site);
    char name[512];
    if (*place.file)
        snprintf(name, sizeof name, "%s at %s:%u", finding->rule, place.file, place.line);
    else
        snprintf(name, sizeof name, "%s", finding->rule);
    add_case(suite, &(struct test_case){
                        .outcome = failure_if(results_finding_fails(suite->results, finding)),
                        .name = name,
                        .type = finding->rule,
                        .message = finding->message,
                        .details = details,
                        .place = place,
                    });
    free(details);
    return described;
}

static void add_run(struct suite *suite)
{
    const struct results *results = suite->results;
    bool broken = results_ended_badly(results) || results->ending.kind == ENDING_INTERRUPTED;
    add_case(suite, &(struct test_case){
                        .outcome = broken ? OUTCOME_ERROR : OUTCOME_PASSED,
                        .name = "run",
                        .type = results_status_name(results),
                        .message = results->ending.message,
                        .place = results->ending.place,
                    });
    for (size_t i = 0; i < results->errors.count; i++)
        add_case(suite, &(struct test_case){ .outcome = OUTCOME_ERROR,
                                             .name = "files",
                                             .type = "file",
                                             .message = results->errors.items[i] });
    if (results->replayed) {
        struct sentence said = results_describe_replay(results);
        add_case(suite, &(struct test_case){ .outcome = failure_if(results->replay_differences),
                                             .name = "replay",
                                             .type = "differs",
                                             .message = said.text });
    }
    struct budget budgets[RESULTS_MAX_BUDGETS];
    size_t count = results_budgets(results, budgets);
    for (const struct budget *budget = budgets; budget < budgets + count; budget++) {
        char name[32];
        snprintf(name, sizeof name, "%s-budget", budget->name);
        struct sentence said = results_describe_budget(budget);
        add_case(suite, &(struct test_case){ .outcome = failure_if(budget->peak > budget->limit),
                                             .name = name,
                                             .type = "budget",
                                             .message = said.text });
    }
}

static void open_element(FILE *stream, const char *tag, const char *name, const uint32_t *counts)
{
    fputs(tag, stream);
    attribute(stream, "name", name);
    fprintf(stream, " tests=\"%u\" failures=\"%u\" errors=\"%u\">\n",
            counts[OUTCOME_PASSED] + counts[OUTCOME_FAILURE] + counts[OUTCOME_ERROR],
            counts[OUTCOME_FAILURE], counts[OUTCOME_ERROR]);
}

bool report_junit(FILE *stream, const struct results *results)
{
    char *cases = NULL;
    size_t size;
    struct suite suite = { .results = results, .cases = open_memstream(&cases, &size) };
    if (!suite.cases)
        return false;
    bool written = true;
    add_run(&suite);
    for (size_t i = 0; i < results->goldens.count; i++)
        written &= add_golden(&suite, &results->goldens.items[i]);
    for (struct finding_cursor at = { 0 }; results_next_finding(results, &at);)
        written &= add_finding(&suite, at.world, at.finding);
    written &= fclose(suite.cases) == 0;

    if (written) {
        fputs("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n", stream);
        open_element(stream, "<testsuites", "pvrsim", suite.counts);
        open_element(stream, "  <testsuite", results->subject, suite.counts);
        fprintf(stream, "%s  </testsuite>\n</testsuites>\n", cases);
    }
    free(cases);
    return written;
}
