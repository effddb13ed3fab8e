#include "capture/chunk.h"

#include "support/bytes.h"

#include <zlib.h>

#define HEADER_CHECKSUM_AT 20U

uint32_t chunk_checksum(const uint8_t *bytes, size_t size)
{
    return (uint32_t)crc32_z(0, bytes, size);
}

void chunk_encode(const struct chunk *chunk, uint8_t header[CHUNK_HEADER_BYTES])
{
    bytes_put32(header, chunk->kind);
    bytes_put32(header + 4, chunk->frame);
    bytes_put32(header + 8, chunk->stored_bytes);
    bytes_put32(header + 12, chunk->record_bytes);
    bytes_put32(header + 16, chunk->checksum);
    bytes_put32(header + HEADER_CHECKSUM_AT, chunk_checksum(header, HEADER_CHECKSUM_AT));
}

bool chunk_decode(const uint8_t header[CHUNK_HEADER_BYTES], struct chunk *chunk)
{
    *chunk = (struct chunk){ .kind = bytes_get32(header),
                             .frame = bytes_get32(header + 4),
                             .stored_bytes = bytes_get32(header + 8),
                             .record_bytes = bytes_get32(header + 12),
                             .checksum = bytes_get32(header + 16) };
    return bytes_get32(header + HEADER_CHECKSUM_AT) == chunk_checksum(header, HEADER_CHECKSUM_AT) &&
           chunk->stored_bytes <= CHUNK_MAX_BYTES && chunk->record_bytes <= CHUNK_MAX_BYTES;
}
