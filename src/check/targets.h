/* Scenes that render to a texture. */
#ifndef CHECK_TARGETS_H
#define CHECK_TARGETS_H

#include "check/flight.h"

struct target {
    uint32_t scene; /* 0 unless it is in flight */
    uint32_t site, offset, end;
};

struct targets {
    struct memory *memory;
    struct target open; /* of the scene being built; empty if that is for the screen */
    struct target in_flight[MAX_FLIGHTS];
};

void targets_begin_scene(struct targets *targets, const struct event *event);
void targets_finish_scene(struct targets *targets, uint32_t scene);

/* Scenes up to this one are known to be over. */
void targets_end_flight(struct targets *targets, uint32_t scene);

/* `address` is as in pvrsim_device_read_vram(). */
void targets_judge_read(const struct targets *targets, uint32_t address, size_t size);

/* After any render. */
void targets_rendered(struct memory *memory, uint32_t site, bool shows_background);

#endif
