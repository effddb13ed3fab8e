/* Input scripts: pad events, one a line, such as `30 press a` and `40 axis joyy -128 port 2`. */
#ifndef RUN_SCRIPT_H
#define RUN_SCRIPT_H

#include "support/array.h"
#include "support/failure.h"

#include <stdio.h>

#define SCRIPT_PORTS 4U
#define SCRIPT_MAX_BYTES (64U << 20)

enum script_axis {
    SCRIPT_LTRIG,
    SCRIPT_RTRIG,
    SCRIPT_JOYX,
    SCRIPT_JOYY,
    SCRIPT_JOY2X,
    SCRIPT_JOY2Y,
    SCRIPT_AXES,
};

struct script_pad {
    bool connected;
    uint32_t buttons; /* KOS's CONT_ bits */
    int32_t axes[SCRIPT_AXES];
};

struct script_pads {
    struct script_pad ports[SCRIPT_PORTS];
};

enum script_verb {
    SCRIPT_PRESS,
    SCRIPT_RELEASE,
    SCRIPT_AXIS,
    SCRIPT_CONNECT,
    SCRIPT_DISCONNECT,
};

struct script_event {
    uint32_t frame, line;
    enum script_verb verb;
    uint8_t port, control; /* a button's bit number, or a script_axis */
    int16_t value;
};

/* Zeroed, it is an empty script. */
struct script {
    ARRAY(struct script_event) events; /* by frame, then by line */
    size_t next;
    struct script_pads pads;
};

/* `name` is for messages, which give the number of the line at fault. */
bool script_parse(struct script *script, const char *name, const void *bytes, size_t size,
                  struct failure *failure);
bool script_load(struct script *script, const char *path, struct failure *failure);
void script_free(struct script *script);

/* Goes back to before frame 1. */
void script_rewind(struct script *script);

/* The pads while a frame is built. Frames must not go backwards between rewinds. */
const struct script_pads *script_play(struct script *script, uint32_t frame);

/* The pads under an empty script. */
struct script_pads script_idle_pads(void);

/* Writes the lines that turn `before` into `after`. */
void script_write_changes(FILE *stream, uint32_t frame, const struct script_pads *before,
                          const struct script_pads *after);

#endif
