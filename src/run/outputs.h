/*
 * The files that a run leaves: checked before it starts, and each written whole or not at all.
 * `words` is always the program and its arguments, or the capture, and ends with NULL.
 */
#ifndef RUN_OUTPUTS_H
#define RUN_OUTPUTS_H

#include "run/report.h"

#define OUTPUTS_FORMS 3U

extern const struct report_form *const outputs_forms[OUTPUTS_FORMS];

/* Fails if an output plainly cannot be written, or does not spare the run's own files. */
bool outputs_check(const struct run_options *options, char *const *words, struct failure *failure);

/*
 * Fails if an output of `writer` would replace any program, or one of `reader`'s arguments, inputs,
 * goldens or outputs. In a mounted folder, only an earlier output may be replaced.
 */
bool outputs_spare(const struct run_options *writer, const struct run_options *reader,
                   char *const *words, struct failure *failure);

/* Fails if the output would replace the input, or a file of its frame dump. Both may be NULL. */
bool outputs_spare_input(const char *output, const char *input, struct failure *failure);

/*
 * Makes the reports that an earlier run left say that this one failed, and why. It is safe with
 * options that were refused, and creates no file.
 */
void outputs_retract(const struct run_options *options, char *const *words, const char *why);

/* The screenshot and the reports. What goes wrong is added to the results. */
void outputs_write(struct results *results);

/* NULL if that report was not asked for. */
const char *outputs_path(const struct report_form *form, const struct run_options *options);

/* The two halves of writing a report. The caller frees a part, which is NULL if memory ran out. */
char *outputs_part(const struct report_form *form, const struct results *results);
bool outputs_write_whole(const struct report_form *form, const struct run_options *options,
                         const struct report_whole *whole, struct failure *failure);

#endif
