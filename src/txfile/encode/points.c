#include "txfile/encode/points.h"

#include "texel/twiddle.h"

#include <stdlib.h>
#include <string.h>

#define GOLDEN_RATIO_64 UINT64_C(0x9E3779B97F4A7C15)

bool points_create(struct points *points, uint32_t dimensions, uint32_t capacity)
{
    size_t room = capacity + (size_t)1;
    uint32_t slot_bits = texel_log2(capacity + capacity / 2) + 1;
    *points = (struct points){
        .dimensions = dimensions,
        .values = calloc(room * dimensions, sizeof *points->values),
        .weights = calloc(room, sizeof *points->weights),
        .clusters = calloc(room, sizeof *points->clusters),
        .slots = calloc((size_t)1 << slot_bits, sizeof *points->slots),
        .slot_bits = slot_bits,
    };
    return points->values && points->weights && points->clusters && points->slots;
}

void points_free(struct points *points)
{
    free(points->values);
    free(points->weights);
    free(points->clusters);
    free(points->slots);
    *points = (struct points){ 0 };
}

uint32_t points_add(struct points *points, const int16_t *vector, uint32_t weight)
{
    size_t bytes = points->dimensions * sizeof *vector;
    uint64_t hash = 0;
    for (uint32_t i = 0; i < points->dimensions; i += 2)
        hash = (hash + ((uint32_t)vector[i] << 16 | (uint32_t)vector[i + 1])) * GOLDEN_RATIO_64;

    uint32_t slot = (uint32_t)(hash >> (64 - points->slot_bits));
    while (points->slots[slot] &&
           memcmp(points_at(points, points->slots[slot] - 1), vector, bytes) != 0)
        slot = (slot + 1) & ((1U << points->slot_bits) - 1);
    if (!points->slots[slot]) {
        memcpy(points->values + (size_t)points->count * points->dimensions, vector, bytes);
        points->slots[slot] = ++points->count;
    }
    uint32_t point = points->slots[slot] - 1;
    points->weights[point] += weight;
    return point;
}
