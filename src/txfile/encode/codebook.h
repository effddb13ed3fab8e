/*
 * Finding the nearest of a few hundred vectors, the codes. The arithmetic is exact, so the SIMD and
 * the plain version agree.
 */
#ifndef TXFILE_ENCODE_CODEBOOK_H
#define TXFILE_ENCODE_CODEBOOK_H

#include <stdbool.h>
#include <stdint.h>

/* Vectors have an even number of components, each from 0 to CODEBOOK_MAX_VALUE. With any
 * more of either, scores would not fit in 32 bits. */
#define CODEBOOK_MAX_DIMENSIONS 64U
#define CODEBOOK_MAX_VALUE 1020
#define CODEBOOK_MAX_CODES 512U

/* How many codes are compared at once. */
#define CODEBOOK_LANES 16U

struct codebook {
    uint32_t dimensions, count;
    int16_t codes[CODEBOOK_MAX_CODES * CODEBOOK_MAX_DIMENSIONS]; /* use codebook_code() */

    /* The rest follows from the codes. A neighbourhood starts with the code itself. */
    uint16_t neighbors[CODEBOOK_MAX_CODES][CODEBOOK_LANES];
    int32_t reach[CODEBOOK_MAX_CODES]; /* no code outside the neighbourhood is nearer */
    int32_t *tiles;
};

/* Empty, or NULL if memory runs out. */
struct codebook *codebook_create(uint32_t dimensions);
void codebook_destroy(struct codebook *book); /* accepts NULL */

static inline int16_t *codebook_code(struct codebook *book, uint32_t code)
{
    return book->codes + code * book->dimensions;
}

/* Call after changing the codes or their count, and before searching. */
void codebook_index(struct codebook *book);

/* Cheaper, for codes that have moved a little. Only codebook_nearby() may follow it. */
void codebook_refresh(struct codebook *book);

/* The nearest code in the neighbourhood of `code`, which wins ties. */
uint32_t codebook_nearby(const struct codebook *book, const int16_t *vector, uint32_t code);

/* The nearest of all. It is quickest when `guess` is close. */
uint32_t codebook_nearest(const struct codebook *book, const int16_t *vector, uint32_t guess);

/* Squared, like every distance here. */
int32_t codebook_distance(const struct codebook *book, const int16_t *vector, uint32_t code);

#endif
