/* Records as bytes, for the link and for files. docs/capture-format.md gives the layout. */
#ifndef CAPTURE_CODEC_H
#define CAPTURE_CODEC_H

#include "trace/record.h"

/* Encoded records. Zeroed, it is empty; release it with free(buffer.items). */
typedef ARRAY(uint8_t) record_buffer;

/* Appends. False, with the buffer unchanged, if memory runs out. */
bool record_encode(record_buffer *buffer, const struct record *record);

/* A record's whole length, from its first RECORD_HEADER_BYTES. 0 if no record has that length. */
size_t record_length(const uint8_t *header);

/*
 * Decodes the record at `*position` of `bytes`, which are aligned to 4, and moves past it. What
 * passes is safe to apply: ranges lie inside VRAM, and enumerations and layouts are valid.
 */
bool record_decode(const uint8_t *bytes, size_t size, size_t *position, struct record *record,
                   struct failure *failure);

#endif
