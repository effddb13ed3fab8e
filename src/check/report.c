#include "check/report.h"

#include <stdarg.h>
#include <stdio.h>

#define MAX_FOR_RULE 256U
#define BUCKETS 1024U
#define TEXT_BYTES 512U

struct entry {
    struct entry *next_in_bucket, *next_repeated;
    enum rule_id rule;
    uint32_t subject;
    bool repeated; /* since it was last sent */
    struct finding finding;
    char text[];
};

struct report {
    struct entry *buckets[BUCKETS];
    struct entry *repeated;
    struct entry *gravest[RULE_COUNT];
    uint32_t counts[RULE_COUNT], total;

    enum rule_id rule;
    uint32_t subject;
    struct finding draft;
    char texts[2 + FINDING_MAX_RELATED][TEXT_BYTES]; /* message, help, notes */
};

struct report *report_create(void)
{
    return calloc(1, sizeof(struct report));
}

void report_destroy(struct report *report)
{
    for (uint32_t i = 0; report && i < BUCKETS; i++) {
        for (struct entry *entry = report->buckets[i], *next; entry; entry = next) {
            next = entry->next_in_bucket;
            free(entry);
        }
    }
    free(report);
}

static struct entry **bucket(struct report *report, enum rule_id rule, uint32_t site,
                             uint32_t subject)
{
    return &report->buckets[(site * RULE_COUNT + rule + subject * 40503U) % BUCKETS];
}

static void count_repeat(struct report *report, struct entry *entry)
{
    entry->finding.count += entry->finding.count < UINT32_MAX;
    if (entry->repeated)
        return;
    entry->repeated = true;
    entry->next_repeated = report->repeated;
    report->repeated = entry;
}

static bool open_unless_repeated(struct checker *checker, enum rule_id rule,
                                 enum finding_severity severity, uint32_t site, uint32_t subject)
{
    struct report *report = checker->report;
    for (struct entry *entry = *bucket(report, rule, site, subject); entry;
         entry = entry->next_in_bucket) {
        if (entry->rule == rule && entry->finding.site == site && entry->subject == subject &&
            entry->finding.severity == severity) {
            count_repeat(report, entry);
            return false;
        }
    }
    report->rule = rule;
    report->subject = subject;
    report->draft = (struct finding){
        .rule = rule_get(rule)->name,
        .severity = severity,
        .message = report->texts[0],
        .help = report->texts[1],
        .site = site,
        .frame = checker->frame,
        .count = 1,
        .scene = FINDING_NONE,
        .draw = FINDING_NONE,
        .address = FINDING_NONE,
    };
    return true;
}

bool report_open(struct checker *checker, enum rule_id rule, enum finding_severity severity,
                 uint32_t site, uint32_t subject)
{
    struct report *report = checker->report;
    if (!open_unless_repeated(checker, rule, severity, site, subject))
        return false;
    /* The limit must not hide the first error among a flood of warnings. */
    if (report->counts[rule] < MAX_FOR_RULE || severity > report->gravest[rule]->finding.severity)
        return true;

    if (open_unless_repeated(checker, RULE_CHECK_INCOMPLETE, FINDING_WARNING, SITE_UNKNOWN,
                             1 + rule)) {
        report_message(checker, "%s has had %u different findings; further ones are only counted",
                       rule_get(rule)->name, MAX_FOR_RULE);
        report_help(checker, "deal with those that were shown, and run again");
    }
    return false;
}

void report_message(struct checker *checker, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(checker->report->texts[0], TEXT_BYTES, format, arguments);
    va_end(arguments);
}

void report_note(struct checker *checker, uint32_t site, const char *format, ...)
{
    struct finding *draft = &checker->report->draft;
    if (site == SITE_UNKNOWN || draft->related_count == FINDING_MAX_RELATED)
        return;
    char *text = checker->report->texts[2 + draft->related_count];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, TEXT_BYTES, format, arguments);
    va_end(arguments);
    draft->related[draft->related_count++] = (struct finding_place){ site, text };
}

void report_about(struct checker *checker, uint32_t draw, uint32_t offset)
{
    struct finding *draft = &checker->report->draft;
    draft->scene = draw == FINDING_NONE ? FINDING_NONE : checker->renders + 1;
    draft->draw = draw;
    draft->address = offset;
}

static char *keep_text(char *to, const char **text)
{
    char *end = stpcpy(to, *text);
    *text = to;
    return end + 1;
}

/* Should memory run out, the finding is merely shown again when it next happens. */
static void keep_draft(struct report *report)
{
    const struct finding *draft = &report->draft;
    size_t bytes = 0;
    for (uint32_t i = 0; i < 2 + draft->related_count; i++)
        bytes += strlen(report->texts[i]) + 1;
    struct entry *entry = malloc(sizeof *entry + bytes);
    if (!entry)
        return;

    struct entry **head = bucket(report, report->rule, draft->site, report->subject);
    *entry = (struct entry){
        .next_in_bucket = *head,
        .rule = report->rule,
        .subject = report->subject,
        .finding = *draft,
    };
    char *text = keep_text(keep_text(entry->text, &entry->finding.message), &entry->finding.help);
    for (uint32_t i = 0; i < draft->related_count; i++)
        text = keep_text(text, &entry->finding.related[i].message);
    *head = entry;
    report->counts[report->rule]++;
    struct entry **gravest = &report->gravest[report->rule];
    if (!*gravest || draft->severity > (*gravest)->finding.severity)
        *gravest = entry;
}

void report_help(struct checker *checker, const char *format, ...)
{
    struct report *report = checker->report;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(report->texts[1], TEXT_BYTES, format, arguments);
    va_end(arguments);

    report->draft.id = report->total++;
    keep_draft(report);
    checker->host.finding(checker->host.user, &report->draft);
}

void report_out_of_memory(struct checker *checker)
{
    if (REPORT(checker, CHECK_INCOMPLETE, WARNING, SITE_UNKNOWN,
               "the host ran out of memory, so some mistakes may go unreported"))
        report_help(checker, "free some memory, and run again");
}

void report_counts(struct checker *checker)
{
    struct report *report = checker->report;
    for (; report->repeated; report->repeated = report->repeated->next_repeated) {
        report->repeated->repeated = false;
        checker->host.finding(checker->host.user, &report->repeated->finding);
    }
}
