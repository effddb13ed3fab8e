/*
 * The forms that results are written in. A report file is made of parts: one for a run, and one for
 * each scenario of `pvrsim test`. Each writer is false if memory runs out.
 */
#ifndef RUN_REPORT_H
#define RUN_REPORT_H

#include "run/results.h"

struct report_part {
    const char *name;   /* of the scenario, or of the run's subject */
    const char *status; /* results_status_name() */
    const char *text;
};

struct report_whole {
    const struct report_part *parts;
    size_t count;
    bool scenarios; /* or else it is one run's */
    const char *status;
};

struct report_form {
    size_t field;     /* of struct run_options, with the path */
    const char *mark; /* near the start of every file in this form */
    bool (*write_part)(FILE *stream, const struct results *results);
    bool (*write_whole)(FILE *stream, const struct report_whole *whole);
};

extern const struct report_form report_html, report_junit, report_json;

/* For the terminal: one golden picture, and the run's last lines. */
void report_golden(FILE *stream, const struct golden_result *result);
void report_summary(FILE *stream, const struct results *results);

/* "pvrsim: passed: ", in colour if stderr takes it. */
void report_verdict(FILE *stream, const char *status);
bool report_in_color(void);

#endif
