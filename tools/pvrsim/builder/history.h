/* What one build leaves for the next: the state of the mirror, and the tasks. */
#ifndef BUILDER_HISTORY_H
#define BUILDER_HISTORY_H

#include "times.h"

/* The caller frees the bytes. `identity` stands for whatever else a later build must share. */
uint8_t *history_encode(struct tasks *tasks, const struct times *times, uint64_t identity,
                        size_t *size);

/*
 * Into tasks that are still empty. False for another identity or for damage, after which the tasks
 * and their mirror can only be freed.
 */
bool history_decode(struct tasks *tasks, struct times *times, uint64_t identity,
                    const uint8_t *bytes, size_t size);

#endif
