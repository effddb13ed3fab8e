/* The pieces of a capture file, as docs/capture-format.md lays them out. */
#ifndef CAPTURE_CHUNK_H
#define CAPTURE_CHUNK_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define CAPTURE_HEADER_BYTES 12U

#define CHUNK_HEADER_BYTES 24U
#define CHUNK_MAX_BYTES (64U << 20) /* stored, and also decompressed */
#define CHUNK_MAX_WINDOW_LOG 23

enum chunk_kind {
    CHUNK_START = 1, /* records, at the start of a zstd frame */
    CHUNK_MORE = 2,  /* records, in the zstd frame of the START before it */
    CHUNK_BASE = 3,
    CHUNK_CHECKPOINT = 4, /* goes between the latest BASE and the latest START */
    CHUNK_CLOSE = 5,
};

struct chunk {
    uint32_t kind;
    uint32_t frame; /* whose PRESENT is its last record, or 0 */
    uint32_t stored_bytes, record_bytes;
    uint32_t checksum; /* of the stored bytes */
};

uint32_t chunk_checksum(const uint8_t *bytes, size_t size);

void chunk_encode(const struct chunk *chunk, uint8_t header[CHUNK_HEADER_BYTES]);

/* False if the header is damaged. */
bool chunk_decode(const uint8_t header[CHUNK_HEADER_BYTES], struct chunk *chunk);

#endif
