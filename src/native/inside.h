/* What this folder's own files share: the state of the process, and the test API's way in. */
#ifndef NATIVE_INSIDE_H
#define NATIVE_INSIDE_H

#include "native/native.h"
#include "native/settings.h"

const struct native_driver *native_driver(void);
struct settings *native_settings(void);

/* Since native_reset(). No link is used then, and nothing is summarised at exit. */
bool native_is_testing(void);

/* The run and the render threads are the parent's. */
bool native_is_forked(void);

void native_begin_ending(void);

/* Back to the state of a fresh process, the KOS layer's included. */
void native_reset(void);

/* Sends a record that is answered, or NULL if it has just gone. True if the input changed. */
bool native_exchange(const struct record *record);

/* Renders and presents what is pending, and brings the counts of findings up to date. */
void native_flush(void);

/* Flushes, and then reports what is only known when a run ends. */
void native_finish(void);

/* Gives the machine a checker, whose findings go to the stream, to stderr or to a debugger. */
bool checks_start(struct machine *machine);

#endif
