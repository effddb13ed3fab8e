#include "run/report.h"

#include "support/number.h"
#include "support/text.h"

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
    const char *name;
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
    attribute(stream, "classname", suite->name);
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

static bool add_golden(struct suite *suite, const struct golden_result *result)
{
    const struct golden *golden = &result->golden;
    struct phrase name = phrase_format("%.*s", (int)strcspn(result->id.file, "."), result->id.file);
    char *details = NULL;
    size_t size;
    FILE *stream = open_memstream(&details, &size);
    if (!stream)
        return false;
    report_golden(stream, result);
    bool described = fclose(stream) == 0;
    add_case(suite, &(struct test_case){
                        .outcome = failure_if(golden_fails(golden)),
                        .name = name.text,
                        .type = golden_status_name(golden->status),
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
    struct phrase name =
        phrase_format(*place.file ? "%s at %s:%u" : "%s", finding->rule, place.file, place.line);
    if (*finding->texture) /* CI servers merge the cases that have one name */
        name = phrase_format("%s, %s", name.text, finding->texture);
    add_case(suite, &(struct test_case){
                        .outcome = failure_if(results_finding_fails(suite->results, finding)),
                        .name = name.text,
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
    struct phrase slowest = results_describe_slowest(results);
    char details[sizeof results->ending.message + sizeof slowest.text];
    snprintf(details, sizeof details, *slowest.text ? "%s\n%s" : "%s%s", results->ending.message,
             slowest.text);
    add_case(suite, &(struct test_case){
                        .outcome = results_broke_off(results) ? OUTCOME_ERROR : OUTCOME_PASSED,
                        .name = "run",
                        .type = results_status_name(results),
                        .message = results->ending.message,
                        .details = details,
                        .place = results->ending.place,
                    });
    for (size_t i = 0; i < results->errors.count; i++)
        add_case(suite, &(struct test_case){ .outcome = OUTCOME_ERROR,
                                             .name = "files",
                                             .type = "file",
                                             .message = results->errors.items[i] });
    struct requirements list = results_requirements(results);
    for (const struct requirement *at = list.items; at < list.items + list.count; at++)
        add_case(suite, &(struct test_case){ .outcome = failure_if(!at->met),
                                             .name = at->name,
                                             .type = at->budget ? "budget" : at->name,
                                             .message = at->message.text });
}

static void open_element(FILE *stream, const char *tag, const char *name, const uint32_t *counts)
{
    fputs(tag, stream);
    attribute(stream, "name", name);
    fprintf(stream, " tests=\"%u\" failures=\"%u\" errors=\"%u\">\n",
            counts[OUTCOME_PASSED] + counts[OUTCOME_FAILURE] + counts[OUTCOME_ERROR],
            counts[OUTCOME_FAILURE], counts[OUTCOME_ERROR]);
}

static bool write_part(FILE *stream, const struct results *results)
{
    char *cases = NULL;
    size_t size;
    struct suite suite = { .results = results,
                           .name = results->scenario ? results->scenario : results->subject,
                           .cases = open_memstream(&cases, &size) };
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
        open_element(stream, "  <testsuite", suite.name, suite.counts);
        fprintf(stream, "%s  </testsuite>\n", cases);
    }
    free(cases);
    return written;
}

/* An attribute of a part's first element. Users' text has no quotes there, so it cannot match. */
static uint32_t count_of(const struct report_part *part, const char *lead)
{
    const char *text = strstr(part->text, lead);
    int64_t count = 0;
    if (text) {
        text += strlen(lead);
        number_read(&text, 0, UINT32_MAX, &count);
    }
    return (uint32_t)count;
}

static bool write_whole(FILE *stream, const struct report_whole *whole)
{
    uint32_t counts[OUTCOMES] = { 0 };
    for (size_t i = 0; i < whole->count; i++) {
        counts[OUTCOME_PASSED] += count_of(&whole->parts[i], "\" tests=\"");
        counts[OUTCOME_FAILURE] += count_of(&whole->parts[i], "\" failures=\"");
        counts[OUTCOME_ERROR] += count_of(&whole->parts[i], "\" errors=\"");
    }
    counts[OUTCOME_PASSED] -= counts[OUTCOME_FAILURE] + counts[OUTCOME_ERROR];
    fputs("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n", stream);
    open_element(stream, "<testsuites", "pvrsim", counts);
    for (size_t i = 0; i < whole->count; i++)
        fputs(whole->parts[i].text, stream);
    return fputs("</testsuites>\n", stream) >= 0;
}

const struct report_form report_junit = { offsetof(struct run_options, junit),
                                          "<testsuites name=\"pvrsim\"", write_part, write_whole };
