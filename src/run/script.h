/* Input scripts: events, one a line, such as `30 press a` and `40 axis joyy -128 port 2`. */
#ifndef RUN_SCRIPT_H
#define RUN_SCRIPT_H

#include "support/array.h"
#include "support/failure.h"
#include "trace/input.h"

#include <stdio.h>

#define SCRIPT_MAX_BYTES (64U << 20)
#define SCRIPT_MAX_EVENTS (1U << 23) /* a typed character is two to four */

/* What an empty script gives. */
#define SCRIPT_IDLE ((struct input){ .pads[0].connected = true })

struct script_event {
    uint32_t frame, order;
    uint8_t verb, device;
    uint8_t control; /* a button's bit number, an axis or a key */
    int32_t values[3];
};

/* Zeroed, it is an empty script. */
struct script {
    ARRAY(struct script_event) events; /* by frame, then as they were written */
    size_t next;
    struct input input;
};

/* `name` is for messages, which give the number of the line at fault. */
bool script_parse(struct script *script, const char *name, const void *bytes, size_t size,
                  struct failure *failure);
bool script_load(struct script *script, const char *path, struct failure *failure);
void script_free(struct script *script);

/* Goes back to before frame 1. */
void script_rewind(struct script *script);

/* The input while a frame is built. Frames must not go backwards between rewinds. */
const struct input *script_play(struct script *script, uint32_t frame);

/* Writes the lines that turn `before` into `after`. */
void script_write_changes(FILE *stream, uint32_t frame, const struct input *before,
                          const struct input *after);

#endif
