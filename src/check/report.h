/*
 * Builds findings, and counts the repeats. A rule reads:
 *
 *     if (!REPORT(checker, BAD_FREE, ERROR, site, "%s is freed twice", name))
 *         return;
 *     report_note(checker, earlier_site, "first freed here");
 *     report_help(checker, "free it once");
 *
 * The message's arguments are evaluated only for a new finding, and report_help() sends it.
 */
#ifndef CHECK_REPORT_H
#define CHECK_REPORT_H

#include "check/state.h"

#define PRINTF_LIKE(position) __attribute__((format(printf, position, (position) + 1)))

/* Findings are the same if their rule, severity, site and subject are. */
#define REPORT_ON(checker, rule, severity, site, subject, ...) \
    (report_open(checker, rule, severity, site, subject) &&    \
     (report_message(checker, __VA_ARGS__), true))

#define REPORT(checker, rule, severity, site, ...) \
    REPORT_ON(checker, RULE_##rule, FINDING_##severity, site, 0, __VA_ARGS__)

struct report *report_create(void);
void report_destroy(struct report *report);

/* False for a repeat, which it counts. */
bool report_open(struct checker *checker, enum rule_id rule, enum finding_severity severity,
                 uint32_t site, uint32_t subject);
void report_message(struct checker *checker, const char *format, ...) PRINTF_LIKE(2);

/* A related place; one that is unknown is left out. */
void report_note(struct checker *checker, uint32_t site, const char *format, ...) PRINTF_LIKE(3);

/* For the inspector. Either may be FINDING_NONE. */
void report_about(struct checker *checker, uint32_t draw, uint32_t offset);

void report_help(struct checker *checker, const char *format, ...) PRINTF_LIKE(2);

void report_out_of_memory(struct checker *checker);
void report_counts(struct checker *checker);

#endif
