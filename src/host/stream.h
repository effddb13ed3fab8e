/* The program's end of the record stream: its own world, and the link if there is one. */
#ifndef HOST_STREAM_H
#define HOST_STREAM_H

#include "capture/world.h"

/* Starts a run from an empty world. With no `link`, or one that is not there, it runs alone. */
void stream_begin(const char *link, bool checked);

/* Goes on alone, without sending what is buffered. */
void stream_disconnect(void);

bool stream_linked(void);

/* Whether the other end wants all that a player needs. */
bool stream_playable(void);

/* The latest reply. Alone, it wants nothing and has one idle pad. */
const struct record_reply *stream_reply(void);

const struct world *stream_world(void);

/* A stream with a record missing would mislead, so running out of memory here ends the run. */
void stream_add(const struct record *record);

/* These two only buffer, so that runs of them become one record. */
void stream_add_packet(uint32_t site, const void *block);
void stream_add_upload(const struct record_upload *next);

void stream_flush(void);

/* Sends a record that is answered, and waits for the reply. True if the pads changed. */
bool stream_exchange(const struct record *record);

#endif
