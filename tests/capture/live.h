/* Runs a program at the other end of a link, as `pvrsim run` does, and hands over its records. */
#ifndef TESTS_LIVE_H
#define TESTS_LIVE_H

#include "capture/link.h"
#include "trace/world.h"

#include <sys/types.h>

struct live {
    struct link *link;
    struct record_reply reply; /* sent when the next record is asked for; change it freely */
    struct world world;
    pid_t shell;
    bool exited;
    int status; /* as a shell gives it */
};

/* The command is a shell's. Its stdout and stderr go to the file `output`. */
void live_start(struct live *live, uint32_t wants, const char *command);

/* False once the command has ended and all its records were given. */
bool live_next(struct live *live, struct record *record);

/* Goes on to the next record of this type, and fails the test if there is none. */
struct record live_until(struct live *live, enum record_type type);

/* Lets it run to its end, and returns its status. The world stays until live_free(). */
int live_finish(struct live *live);

void live_free(struct live *live);

#endif
