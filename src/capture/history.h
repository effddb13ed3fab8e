/* The recent past of a live run, in bounded memory, to scrub through or save. */
#ifndef CAPTURE_HISTORY_H
#define CAPTURE_HISTORY_H

#include "capture/tape.h"

struct history;

/* The oldest frames go when it holds more than `byte_limit`; the latest few never do. */
struct history *history_create(size_t byte_limit, struct failure *failure);
void history_destroy(struct history *history); /* accepts NULL */

/*
 * Keeps a record that `live` has just applied; checkpoints are taken from that player. A BEGIN
 * empties the history.
 */
bool history_add(struct history *history, const struct record *record, const struct player *live,
                 struct failure *failure);

/* Wind it with a second player, so that the live one can go on. It belongs to the history. */
struct tape *history_tape(struct history *history);

size_t history_bytes(const struct history *history);

#endif
