/* A quick hash for telling whether bytes changed. It is never stored. */
#ifndef INSPECT_HASH_H
#define INSPECT_HASH_H

#include <stdint.h>
#include <string.h>

static inline uint64_t inspect_hash_word(uint64_t hash, uint64_t word)
{
    hash = (hash ^ word) * 0x9E3779B97F4A7C15U;
    return (hash ^ hash >> 29) + 1;
}

static inline uint64_t inspect_hash(uint64_t seed, const void *bytes, size_t size)
{
    const uint8_t *next = bytes;
    uint64_t hash = inspect_hash_word(inspect_hash_word(0, seed), size), word = 0;
    for (; size >= sizeof word; size -= sizeof word, next += sizeof word) {
        memcpy(&word, next, sizeof word);
        hash = inspect_hash_word(hash, word);
    }
    if (size)
        memcpy(&word, next, size);
    return inspect_hash_word(hash, word);
}

#endif
