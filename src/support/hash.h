/* A quick hash, for tables and for telling whether bytes changed. It is never stored in a file. */
#ifndef SUPPORT_HASH_H
#define SUPPORT_HASH_H

#include <stdint.h>
#include <string.h>

static inline uint64_t hash_word(uint64_t hash, uint64_t word)
{
    hash = (hash ^ word) * 0x9E3779B97F4A7C15U;
    return (hash ^ hash >> 29) + 1;
}

static inline uint64_t hash_bytes(uint64_t seed, const void *bytes, size_t size)
{
    const uint8_t *next = bytes;
    uint64_t hash = hash_word(hash_word(0, seed), size), word = 0;
    for (; size >= sizeof word; size -= sizeof word, next += sizeof word) {
        memcpy(&word, next, sizeof word);
        hash = hash_word(hash, word);
    }
    if (size)
        memcpy(&word, next, size);
    return hash_word(hash, word);
}

static inline uint64_t hash_text(uint64_t seed, const char *text)
{
    return hash_bytes(seed, text, strlen(text));
}

#endif
