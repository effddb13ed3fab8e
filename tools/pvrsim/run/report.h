/* The forms that results are written in. Each writer is false if memory runs out. */
#ifndef RUN_REPORT_H
#define RUN_REPORT_H

#include "results.h"

typedef bool report_writer(FILE *stream, const struct results *results);

bool report_json(FILE *stream, const struct results *results);
bool report_junit(FILE *stream, const struct results *results);
bool report_html(FILE *stream, const struct results *results);

/* For the terminal: a golden picture's outcome, when it is known, and the run's last lines. */
void report_golden(FILE *stream, const struct golden_result *golden);
void report_summary(FILE *stream, const struct results *results);

/* Whether to use colour on stderr. */
bool report_in_color(void);

#endif
