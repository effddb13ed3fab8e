/* Prints a finding as a compiler prints a diagnostic, so that editors can jump to it. */
#ifndef CHECK_DIAGNOSTIC_H
#define CHECK_DIAGNOSTIC_H

#include "trace/finding.h"

#include <stdbool.h>
#include <stdio.h>

/*
 * Writes the finding, a line for each related place, the calls that led to each, and its help.
 * Control characters in any text are shown as escapes, so a label or a path cannot drive the
 * terminal.
 */
void diagnostic_print(FILE *stream, const struct finding *finding, site_lookup *lookup, void *user,
                      bool color);

#endif
