/* The program's end of the link to the runner, if there is one. */
#ifndef NATIVE_STREAM_H
#define NATIVE_STREAM_H

#include "trace/record.h"

/*
 * With a `link` that is not there, the program runs alone. Otherwise it and the processes that it
 * forks end when the runner does.
 */
void stream_connect(const char *link);
void stream_forked(void);

/* Of a unit test, the runner hears only a crash or a non-zero exit. */
void stream_begin_test(void);

/*
 * Ends the stream, without sending what is buffered. From then on, as in a forked child, the runner
 * hears only of findings and bad endings.
 */
void stream_disconnect(void);

/* Whether a runner prints the findings. */
bool stream_linked(void);

/* A stream with a record missing would mislead, so running out of memory here ends the run. */
void stream_send(const struct record *record);
void stream_flush(void);

/* After a record that is answered. */
const struct record_reply *stream_await_reply(void);

/* The latest reply. Alone, it wants nothing and has one idle pad. */
const struct record_reply *stream_reply(void);

#endif
