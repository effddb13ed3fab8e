/* The calls that allocate, free and name blocks, and what can be wrong with them. */
#ifndef CHECK_ALLOCATIONS_H
#define CHECK_ALLOCATIONS_H

#include "check/leaks.h"
#include "check/watch.h"

struct allocations {
    struct memory *memory;
    struct watch *watch;
    struct leaks *leaks;
};

void allocations_alloc(const struct allocations *allocations, const struct event *event);
void allocations_sub_alloc(const struct allocations *allocations, const struct event *event);

void allocations_free(struct memory *memory, const struct event *event);
void allocations_sub_free(struct memory *memory, const struct event *event);
void allocations_label(struct memory *memory, const struct event *event);
void allocations_reset(struct memory *memory);

#endif
