/* How a program ended, in the words that the summary, the window and the reports all use. */
#ifndef RUN_ENDING_H
#define RUN_ENDING_H

#include "trace/world.h"

/* What stands for the name of a process that sends no stream, and whose frames nobody counts. */
#define ENDING_UNNAMED "another process of the run"

enum ending_kind {
    ENDING_EXITED,      /* `code` is the exit status */
    ENDING_STOPPED,     /* by --frames, by closing the window, or in a debugger */
    ENDING_SIGNALED,    /* `code` is the signal */
    ENDING_PANICKED,    /* an assertion, or what would stop a console */
    ENDING_HUNG,        /* no frame within the timeout */
    ENDING_INTERRUPTED, /* `code` is the signal that pvrsim itself got */
    ENDING_CUT_SHORT,   /* the stream stops without a word of how it ended */
};

struct ending {
    enum ending_kind kind;
    uint32_t code;
    struct site place;  /* points into the world; its file is "" when unknown */
    char message[1024]; /* follows the program's name: "crashed with SIGSEGV at game.c:12" */
};

/* What the world's END says, unless `interrupt` is a signal. */
struct ending ending_of(const struct world *world, int interrupt);

/* Whether the program crashed, hung or exited non-zero. */
static inline bool ending_is_bad(const struct record_end *end)
{
    return end->how == RECORD_ENDING_EXITED ? end->code != 0 : end->how != RECORD_ENDING_STOPPED;
}

#endif
