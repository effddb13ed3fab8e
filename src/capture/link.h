/*
 * The link between a program and whoever runs it, from the runner's side.
 *
 * The program inherits one socket, named in LINK_ENV_SOCKET. Each process that starts the simulator
 * passes a fresh channel over it and sends records there, so a debugger's second `run` is a second
 * BEGIN. After BEGIN, PRESENT and IDLE the process waits for a reply; to pause it, withhold that.
 * Processes are served one at a time, in the order they began.
 */
#ifndef CAPTURE_LINK_H
#define CAPTURE_LINK_H

#include "capture/record.h"

/* The program's options. They work with no link too, and an empty value counts as none. */
#define LINK_ENV_SOCKET "PVRSIM_LINK"                     /* link_address() */
#define LINK_ENV_NO_CHECK "PVRSIM_NO_CHECK"               /* 1 */
#define LINK_ENV_ALLOW "PVRSIM_ALLOW"                     /* RULE[:FILE[:LINE]], one a line */
#define LINK_ENV_STRICT "PVRSIM_STRICT"                   /* 1: warnings count as errors */
#define LINK_ENV_TRAP "PVRSIM_TRAP"                       /* 1: SIGTRAP at each new error */
#define LINK_ENV_THREADS "PVRSIM_THREADS"                 /* 1 to 64 */
#define LINK_ENV_RENDER "PVRSIM_RENDER"                   /* early or late */
#define LINK_ENV_CABLE "PVRSIM_CABLE"                     /* vga, rgb or composite */
#define LINK_ENV_ROMDISK "PVRSIM_ROMDISK"                 /* a folder */
#define LINK_ENV_CD "PVRSIM_CD"                           /* a folder */
#define LINK_ENV_PC "PVRSIM_PC"                           /* a folder */
#define LINK_ENV_HEAP_LIMIT "PVRSIM_HEAP_LIMIT"           /* bytes */
#define LINK_ENV_FAIL_ALLOCATION "PVRSIM_FAIL_ALLOCATION" /* counted from 1 */
#define LINK_ENV_FRAMES "PVRSIM_FRAMES"                   /* stop after this frame */

struct link;

enum link_status {
    LINK_RECORD,
    LINK_EMPTY,  /* nothing yet: poll link_fd(). After the child has exited, nothing more */
    LINK_CLOSED, /* a process has gone, and all it sent was received; another may follow */
    LINK_ERROR,  /* what it sent made no sense, so its channel was closed */
};

struct link *link_create(struct failure *failure);

/* A process that is still running goes on by itself. Accepts NULL. */
void link_destroy(struct link *link);

/* The value for LINK_ENV_SOCKET. The socket it names stays open across exec. */
const char *link_address(const struct link *link);

/* Readable when link_receive() may have more, once it has said LINK_EMPTY. Ask before each poll. */
int link_fd(const struct link *link);

/* Never blocks. */
enum link_status link_receive(struct link *link, struct record *record, struct failure *failure);

/* Whether a process is waiting for link_reply(). */
bool link_awaits_reply(const struct link *link);

/* Does nothing if none is waiting. The record received last stays valid. */
void link_reply(struct link *link, const struct record_reply *reply);

#endif
