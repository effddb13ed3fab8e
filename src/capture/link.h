/*
 * The link between programs and whoever runs them, from the runner's side.
 *
 * A program inherits one socket, named in LINK_VARIABLE, and passes fresh channels over it. What
 * comes first on a channel tells its kind:
 *
 * - BEGIN: a process's whole stream. After BEGIN, PRESENT and IDLE it waits for a reply; to pause
 *   it, withhold that. A debugger's second `run` is a second such channel.
 * - Anything else: sites, findings and an END from a process that has no stream, such as the child
 *   of a fork. It waits for nothing.
 * - Nothing, ever: a lifeline. It is open while its process lives, and closing it kills that.
 */
#ifndef CAPTURE_LINK_H
#define CAPTURE_LINK_H

#include "capture/codec.h"

#include <sys/types.h>

#define LINK_VARIABLE "PVRSIM_LINK"

struct link;

/* It lasts until the call of link_receive() after the one that says it has closed. */
struct link_channel {
    int socket;
    pid_t pid;
    bool awaits_reply;
    void *user; /* NULL at first */
};

enum link_status {
    LINK_RECORD,
    LINK_EMPTY,  /* nothing yet: poll link_fd() */
    LINK_CLOSED, /* all that was sent on the channel has been received */
    LINK_ERROR,  /* what was sent made no sense, so the channel was closed */
};

struct link *link_create(struct failure *failure);

/* Kills the processes that are still there. Accepts NULL. */
void link_destroy(struct link *link);

/* Has the kernel kill a process when the other end of this socket closes, however that comes. */
void link_tie(int socket, pid_t pid);

/* Gives a process that inherited the link a lifeline, though it may never start the simulator. */
void link_adopt(const struct link *link, pid_t pid);

/* The value for LINK_VARIABLE. The socket it names stays open across exec. */
const char *link_address(const struct link *link);

/* Readable when link_receive() may have more, once it has said LINK_EMPTY. */
int link_fd(const struct link *link);

/* Never blocks. A process that ended before another began is heard out first. */
enum link_status link_receive(struct link *link, struct record *record, struct failure *failure);

/* Where the latest news came from; NULL before any, and once that channel has gone. */
struct link_channel *link_sender(const struct link *link);

/* Whether any process is still there, as far as link_receive() has found. */
bool link_is_busy(const struct link *link);

/* Does nothing if the channel is NULL or awaits none. The record received last stays valid. */
void link_reply(struct link *link, struct link_channel *channel, const struct record_reply *reply);

#endif
