/* The files that a run leaves: checked before it starts, and each written whole or not at all. */
#ifndef RUN_OUTPUTS_H
#define RUN_OUTPUTS_H

#include "results.h"

/*
 * Fails if an output plainly cannot be written, or would replace `subject`, the input script or
 * another output. Nothing is created or changed.
 */
bool outputs_check(const struct run_options *options, const char *subject, struct failure *failure);

/* Whether two paths name one regular file, which need not exist yet. */
bool outputs_collide(const char *a, const char *b);

/* The screenshot and the reports. What goes wrong is added to the results. */
void outputs_write(struct results *results);

#endif
