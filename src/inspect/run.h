/* A live run or a capture, wound to any frame that it holds. */
#ifndef INSPECT_RUN_H
#define INSPECT_RUN_H

#include "capture/player.h"
#include "inspect/summary.h"

struct inspect_run;

/* A live run, to be fed. It shows its latest frame until told otherwise. */
struct inspect_run *inspect_run_create(size_t history_bytes, struct failure *failure);

/* A capture, showing its last frame. */
struct inspect_run *inspect_run_open(const char *path, struct failure *failure);
void inspect_run_destroy(struct inspect_run *run); /* accepts NULL */

/* After a failure, the rest of that process's records are ignored. */
bool inspect_run_feed(struct inspect_run *run, const struct record *record,
                      struct failure *failure);

/* No more records will come. It goes back to the last frame, before the program cleaned up. */
bool inspect_run_end(struct inspect_run *run, struct failure *failure);
bool inspect_run_ended(const struct inspect_run *run);

/* A capture's findings and summary are read a few frames at a time, without rendering. */
bool inspect_run_scanning(const struct inspect_run *run);
bool inspect_run_scan(struct inspect_run *run, uint32_t frames, struct failure *failure);

/* With no frames, the last is one less than the first. */
uint32_t inspect_run_first_frame(const struct inspect_run *run);
uint32_t inspect_run_last_frame(const struct inspect_run *run);

/* Once it has ended, the frame after the last holds what the program did before it stopped. */
bool inspect_run_show(struct inspect_run *run, uint32_t frame, struct failure *failure);

/* Grows whenever what these return changes; their pointers last until then. */
uint64_t inspect_run_revision(const struct inspect_run *run);
const struct inspect_frame *inspect_run_frame(const struct inspect_run *run);
const struct player *inspect_run_player(const struct inspect_run *run); /* at that frame's end */

/* These two are of the whole run, whatever frame is shown. */
const struct world *inspect_run_world(const struct inspect_run *run);
const struct inspect_summary *inspect_run_summary(const struct inspect_run *run);

/*
 * Fills the shown frame's study, unless the question is empty or the scene is missing. The question
 * stands, so that frames played later are studied as they pass.
 */
bool inspect_run_ask(struct inspect_run *run, const struct inspect_question *question,
                     struct failure *failure);

/* Whether frames note their cost and the texels they fetch. The shown one may be played again. */
bool inspect_run_observe(struct inspect_run *run, bool observe, struct failure *failure);

/* For reading the whole run, as the audit does. Winding it does not change the frame shown. */
struct tape *inspect_run_tape(struct inspect_run *run);

/* Writes the history of a live run as a capture. */
bool inspect_run_save(struct inspect_run *run, const char *path, struct failure *failure);

#endif
