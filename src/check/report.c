#include "check/report.h"

#include "check/allow.h"
#include "support/table.h"

#include <stdarg.h>
#include <stdio.h>

#define MAX_FOR_RULE 256U /* at each severity */
#define SEVERITY_COUNT (FINDING_ERROR + 1)
#define TEXT_BYTES 640U

_Static_assert(MAX_FOR_RULE *SEVERITY_COUNT *RULE_COUNT <= RECORD_MAX_FINDINGS,
               "a stream must have room for every finding");

enum text {
    TEXT_MESSAGE,
    TEXT_HELP,
    TEXT_TEXTURE,
    TEXT_FIRST_NOTE,
};

struct entry {
    struct entry_key {
        uint32_t rule, severity;
        uint64_t line, subject;
    } key;
    struct finding finding; /* its message owns all the texts */
    uint32_t last_scene;
    bool repeated; /* since it was last sent */
};

/* What is slow to work out about a site, for one rule. */
struct known_site {
    struct known_site_key {
        uint32_t site, rule;
    } key;
    uint64_t line;
    bool allowed;
};

struct report {
    const struct checker_host *host;
    uint32_t frame, scene;
    uint32_t silences; /* a bit for each that stands */

    TABLE(struct known_site) sites;
    TABLE(struct entry) entries;
    ARRAY(uint32_t) repeated; /* has room for every entry */
    uint32_t counts[RULE_COUNT][SEVERITY_COUNT], total;

    struct entry draft;
    char texts[TEXT_FIRST_NOTE + FINDING_MAX_RELATED][TEXT_BYTES];
};

#define WARNING(cause) [FINDING_WARNING] = 1U << (cause)
#define ERROR(cause) [FINDING_ERROR] = 1U << (cause)
#define ANY(cause) [FINDING_NOTE] = 1U << (cause), WARNING(cause), ERROR(cause)

static const struct {
    enum rule_id rule;
    uint32_t causes[SEVERITY_COUNT];
} silenced[] = {
#define SILENCES(cause, rule, severities) { RULE_##rule, { severities(SILENCE_##cause) } },
#include "check/precedence.inc"
};

struct report *report_create(const struct checker_host *host)
{
    struct report *report = calloc(1, sizeof *report);
    if (report) {
        report->host = host;
        report->frame = report->scene = 1;
    }
    return report;
}

void report_destroy(struct report *report)
{
    if (!report)
        return;
    for (size_t i = 0; i < report->entries.count; i++)
        free((void *)report->entries.items[i].finding.message);
    TABLE_RELEASE(&report->entries);
    TABLE_RELEASE(&report->sites);
    free(report->repeated.items);
    free(report);
}

uint32_t report_site(const struct report *report)
{
    return report->host->current_site(report->host->user);
}

const char *report_call(const struct report *report)
{
    return report->host->current_call(report->host->user);
}

static struct known_site look_up_site(struct report *report, enum rule_id rule, uint32_t site)
{
    struct known_site known = { .key = { site, rule } };
    struct known_site *kept = TABLE_FIND(&report->sites, &known.key);
    if (kept)
        return *kept;
    const struct checker_host *host = report->host;
    struct site place = host->describe_site(host->user, site);
    known.line = hash_text(hash_text(place.line, place.file), place.function);
    known.allowed = host->allow && allow_list_allows(host->allow, rule_get(rule)->name, site,
                                                     host->describe_site, host->user);
    kept = TABLE_ADD(&report->sites, &known.key);
    if (kept)
        *kept = known;
    return known;
}

uint32_t report_frame(const struct report *report)
{
    return report->frame;
}

uint32_t report_scene(const struct report *report)
{
    return report->scene;
}

void report_next_frame(struct report *report)
{
    report->frame++;
}

void report_next_scene(struct report *report)
{
    report->scene++;
}

void report_silence(struct report *report, enum silence cause, bool stands)
{
    report->silences = (report->silences & ~(1U << cause)) | (uint32_t)stands << cause;
}

bool report_is_silent(const struct report *report, enum silence cause)
{
    return report->silences >> cause & 1;
}

static bool is_silenced(const struct report *report, enum rule_id rule,
                        enum finding_severity severity)
{
    for (size_t i = 0; report->silences && i < COUNT_OF(silenced); i++)
        if (silenced[i].rule == rule && silenced[i].causes[severity] & report->silences)
            return true;
    return false;
}

static void count_repeat(struct report *report, struct entry *entry)
{
    entry->finding.count += entry->finding.count < UINT32_MAX;
    entry->last_scene = report->scene;
    if (!entry->repeated)
        report->repeated.items[report->repeated.count++] = entry - report->entries.items;
    entry->repeated = true;
}

static void start_draft(struct report *report, struct entry_key key, uint32_t site,
                        const char *name)
{
    snprintf(report->texts[TEXT_TEXTURE], TEXT_BYTES, "%s", name);
    report->draft = (struct entry){
        .key = key,
        .last_scene = report->scene,
        .finding = {
            .rule = rule_get(key.rule)->name,
            .severity = key.severity,
            .message = report->texts[TEXT_MESSAGE],
            .help = report->texts[TEXT_HELP],
            .site = site,
            .frame = report->frame,
            .count = 1,
            .scene = FINDING_NONE,
            .draw = FINDING_NONE,
            .address = FINDING_NONE,
            .texture = report->texts[TEXT_TEXTURE],
            .cause = "",
        },
    };
}

/* It is as grave as what it stands for, so the verdict is the same as with no limit. */
static void report_flood(struct report *report, enum rule_id rule, enum finding_severity severity)
{
    if (rule != RULE_CHECK_INCOMPLETE &&
        REPORT_ON(report, RULE_CHECK_INCOMPLETE, severity, SITE_UNKNOWN,
                  ((struct subject){ 1 + rule, "" }),
                  "%s has had %u different findings; further ones are only counted",
                  rule_get(rule)->name, MAX_FOR_RULE))
        report_help(report, "deal with those that were shown, and run again");
}

static bool open_finding(struct report *report, enum rule_id rule, enum finding_severity severity,
                         uint32_t site, struct subject subject, bool once)
{
    struct known_site known = look_up_site(report, rule, site);
    if (known.allowed || is_silenced(report, rule, severity))
        return false;
    struct entry_key key = { rule, severity, known.line, subject.id };
    struct entry *entry = TABLE_FIND(&report->entries, &key);
    if (entry) {
        if (!once || entry->last_scene != report->scene)
            count_repeat(report, entry);
        return false;
    }
    if (report->counts[rule][severity] == MAX_FOR_RULE) {
        report_flood(report, rule, severity);
        return false;
    }
    start_draft(report, key, site, subject.name);
    return true;
}

bool report_open(struct report *report, enum rule_id rule, enum finding_severity severity,
                 uint32_t site, struct subject subject)
{
    return open_finding(report, rule, severity, site, subject, false);
}

bool report_open_once(struct report *report, enum rule_id rule, enum finding_severity severity,
                      uint32_t site, struct subject subject)
{
    return open_finding(report, rule, severity, site, subject, true);
}

#define FORMAT_INTO(text, format)                       \
    do {                                                \
        va_list arguments;                              \
        va_start(arguments, format);                    \
        vsnprintf(text, TEXT_BYTES, format, arguments); \
        va_end(arguments);                              \
    } while (0)

void report_message(struct report *report, const char *format, ...)
{
    FORMAT_INTO(report->texts[TEXT_MESSAGE], format);
}

void report_note(struct report *report, uint32_t site, const char *format, ...)
{
    struct finding *draft = &report->draft.finding;
    if (site == SITE_UNKNOWN || draft->related_count == FINDING_MAX_RELATED)
        return;
    char *text = report->texts[TEXT_FIRST_NOTE + draft->related_count];
    FORMAT_INTO(text, format);
    for (uint32_t i = 0; i < draft->related_count; i++)
        if (draft->related[i].site == site && strcmp(draft->related[i].message, text) == 0)
            return;
    draft->related[draft->related_count++] = (struct finding_place){ site, text };
}

void report_about(struct report *report, uint32_t draw, uint32_t offset)
{
    struct finding *draft = &report->draft.finding;
    draft->scene = draw == FINDING_NONE ? FINDING_NONE : report->scene;
    draft->draw = draw;
    draft->address = offset;
}

void report_cause(struct report *report, const char *cause)
{
    report->draft.finding.cause = cause;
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
    size_t bytes = strlen(report->texts[TEXT_MESSAGE]) + 1;
    for (uint32_t i = TEXT_MESSAGE + 1; i < TEXT_FIRST_NOTE + report->draft.finding.related_count;
         i++)
        bytes += strlen(report->texts[i]) + 1;
    char *text = malloc(bytes);
    struct entry *entry = text && ARRAY_RESERVE(&report->repeated, report->entries.count + 1)
                              ? TABLE_ADD(&report->entries, &report->draft.key)
                              : NULL;
    if (!entry) {
        free(text);
        return;
    }
    *entry = report->draft;
    struct finding *finding = &entry->finding;
    text = keep_text(text, &finding->message);
    text = keep_text(keep_text(text, &finding->help), &finding->texture);
    for (uint32_t i = 0; i < finding->related_count; i++)
        text = keep_text(text, &finding->related[i].message);
}

void report_help(struct report *report, const char *format, ...)
{
    FORMAT_INTO(report->texts[TEXT_HELP], format);
    report->draft.finding.id = report->total++;
    report->counts[report->draft.key.rule][report->draft.key.severity]++;
    keep_draft(report);
    report->host->finding(report->host->user, &report->draft.finding);
}

void report_sentence(struct report *report, enum rule_id rule, enum finding_severity severity,
                     uint32_t site, const char *sentence)
{
    struct subject subject = NO_SUBJECT;
    for (const char *c = sentence; *c; c++)
        if (*c < '0' || *c > '9')
            subject.id = hash_word(subject.id, (uint8_t)*c);
    if (REPORT_ON(report, rule, severity, site, subject, "%s", sentence))
        report_help(report, "%s", "");
}

void report_incomplete(struct report *report, uint32_t site, const char *reason)
{
    if (REPORT_ON(report, RULE_CHECK_INCOMPLETE, FINDING_ERROR, site,
                  ((struct subject){ hash_text(0, reason), "" }),
                  "%s, so mistakes may go unreported", reason))
        report_help(report, "to pass a run that is checked only in part, allow this rule");
}

void report_out_of_memory(struct report *report)
{
    report_incomplete(report, SITE_UNKNOWN, "the host ran out of memory");
}

void report_counts(struct report *report)
{
    for (size_t i = 0; i < report->repeated.count; i++) {
        struct entry *entry = &report->entries.items[report->repeated.items[i]];
        entry->repeated = false;
        report->host->finding(report->host->user, &entry->finding);
    }
    report->repeated.count = 0;
}
