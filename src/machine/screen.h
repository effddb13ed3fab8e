/* Frames: the pictures that scan-out shows. The driver says when one is worth keeping. */
#ifndef MACHINE_SCREEN_H
#define MACHINE_SCREEN_H

#include "trace/record.h"

struct machine;

/* Ends a frame, with a PRESENT record. */
void machine_present(struct machine *machine);

/* The latest frame, with its pixels if they were wanted. NULL before the first. */
const struct record_picture *machine_screen(const struct machine *machine);

/* Whether the picture has been written to or set up otherwise since it was last seen. */
bool machine_screen_changed(struct machine *machine);

/* Counts it as seen, as a frame does. */
void machine_screen_seen(struct machine *machine);

#endif
