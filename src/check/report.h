/*
 * Builds findings, and counts the repeats. A rule reads:
 *
 *     if (!REPORT(report, BAD_FREE, ERROR, site, "%s is freed twice", name))
 *         return;
 *     report_note(report, earlier_site, "first freed here");
 *     report_help(report, "free it once");
 *
 * The message's arguments are evaluated only for a new finding, and report_help() sends it.
 */
#ifndef CHECK_REPORT_H
#define CHECK_REPORT_H

#include "check/checker.h"
#include "check/rule.h"

#define PRINTF_LIKE(position) __attribute__((format(printf, position, (position) + 1)))

/* What a finding is about. Findings are the same if their rule, severity, line and subject are. */
struct subject {
    uint64_t id;
    const char *name; /* of a texture or block; may be "" */
};

#define NO_SUBJECT ((struct subject){ 0, "" })

#define REPORT_ON(report, rule, severity, site, subject, ...) \
    (report_open(report, rule, severity, site, subject) &&    \
     (report_message(report, __VA_ARGS__), true))

#define REPORT(report, rule, severity, site, ...) \
    REPORT_ON(report, RULE_##rule, FINDING_##severity, site, NO_SUBJECT, __VA_ARGS__)

/* A mistake whose consequences are not worth findings. precedence.inc lists what each silences. */
enum silence {
    SILENCE_OUT_OF_STEP,       /* the TA reads data as commands; for the rest of the scene */
    SILENCE_LIST_WITHOUT_BINS, /* for the rest of the scene */
    SILENCE_LIST_REFUSED,      /* until another list is begun */
    SILENCE_STRIDE_REFUSED,    /* until another stride is set */
    SILENCE_MODE_TOO_TALL,     /* until the next pvr_init */
    SILENCE_BANK_REFUSED,      /* for the rest of the run, as is the next */
    SILENCE_RESERVED_FORMAT,
};

struct report;

/* `host` must outlive it. NULL if memory runs out. */
struct report *report_create(const struct checker_host *host);
void report_destroy(struct report *report);

/* The user's line that is running now, and the KOS function that it called. */
uint32_t report_site(const struct report *report);
const char *report_call(const struct report *report);

/* The frame being built and the scene that renders next, both from 1. */
uint32_t report_frame(const struct report *report);
uint32_t report_scene(const struct report *report);
void report_next_frame(struct report *report);
void report_next_scene(struct report *report);

void report_silence(struct report *report, enum silence cause, bool stands);
bool report_is_silent(const struct report *report, enum silence cause);

/* False for one that is allowed or silenced, and for a repeat, which it counts. */
bool report_open(struct report *report, enum rule_id rule, enum finding_severity severity,
                 uint32_t site, struct subject subject);

/* The same, but it counts once for each scene: one loop changes many pages or entries. */
bool report_open_once(struct report *report, enum rule_id rule, enum finding_severity severity,
                      uint32_t site, struct subject subject);

void report_message(struct report *report, const char *format, ...) PRINTF_LIKE(2);

/* A related place; one that is unknown, or was noted already, is left out. */
void report_note(struct report *report, uint32_t site, const char *format, ...) PRINTF_LIKE(3);

/* For the inspector. Either may be FINDING_NONE. */
void report_about(struct report *report, uint32_t draw, uint32_t offset);

/* The string is kept. */
void report_cause(struct report *report, const char *cause);

void report_help(struct report *report, const char *format, ...) PRINTF_LIKE(2);

/* A whole finding. Sentences from one line are one finding if only their numbers differ. */
void report_sentence(struct report *report, enum rule_id rule, enum finding_severity severity,
                     uint32_t site, const char *sentence);

/* The checks stop looking at something, so the run must not pass. `reason` is a clause. */
void report_incomplete(struct report *report, uint32_t site, const char *reason);
void report_out_of_memory(struct report *report);

/* Sends the counts of repeated findings. */
void report_counts(struct report *report);

#endif
