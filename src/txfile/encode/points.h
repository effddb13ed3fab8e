/* The distinct vectors to be clustered, each with a weight and the cluster that it is in. */
#ifndef TXFILE_ENCODE_POINTS_H
#define TXFILE_ENCODE_POINTS_H

#include "support/table.h"

/* Zeroed, it is empty. */
struct points {
    uint32_t dimensions, count;
    int16_t *values;
    uint32_t *weights;
    uint16_t *clusters;
    struct table_index index; /* of `values`, with room for them all from the start */
};

/* False if memory runs out. Free it either way. */
bool points_create(struct points *points, uint32_t dimensions, uint32_t capacity);
void points_free(struct points *points);

/* Returns the point's number. A vector seen before only gains weight. */
uint32_t points_add(struct points *points, const int16_t *vector, uint32_t weight);

static inline const int16_t *points_at(const struct points *points, uint32_t point)
{
    return points->values + (size_t)point * points->dimensions;
}

#endif
