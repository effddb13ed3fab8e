#include "txfile/encode/points.h"

#include "texel/twiddle.h"

bool points_create(struct points *points, uint32_t dimensions, uint32_t capacity)
{
    size_t room = capacity + (size_t)1;
    size_t slots = (size_t)2 << texel_log2(capacity + capacity / 2);
    *points = (struct points){
        .dimensions = dimensions,
        .values = calloc(room * dimensions, sizeof *points->values),
        .weights = calloc(room, sizeof *points->weights),
        .clusters = calloc(room, sizeof *points->clusters),
        .index = { calloc(slots, sizeof *points->index.slots), slots },
    };
    return points->values && points->weights && points->clusters && points->index.slots;
}

void points_free(struct points *points)
{
    free(points->values);
    free(points->weights);
    free(points->clusters);
    free(points->index.slots);
    *points = (struct points){ 0 };
}

uint32_t points_add(struct points *points, const int16_t *vector, uint32_t weight)
{
    size_t bytes = points->dimensions * sizeof *vector;
    struct table_items items = { (uint8_t *)points->values, bytes, bytes };
    uint32_t *slot = table_slot(&points->index, items, vector);
    if (!*slot) {
        memcpy(items.bytes + points->count * bytes, vector, bytes);
        *slot = ++points->count;
    }
    points->weights[*slot - 1] += weight;
    return *slot - 1;
}
