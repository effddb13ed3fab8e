/* Each cut is across a cell's principal axis, and the cut that removes most error goes first. */
#include "txfile/encode/split.h"

#include "txfile/encode/codebook.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define AXIS_SAMPLES 48U
#define AXIS_ITERATIONS 2U
#define AXIS_LENGTH 4096.0F
#define BINS 32U

/* A run of `order`, and the best way found to cut it. */
struct cell {
    uint32_t begin, end;
    int32_t threshold; /* projections from here up go to the second part */
    double gain;       /* 0 if it cannot be cut */
};

struct splitter {
    const struct points *points;
    uint32_t *order;
    int32_t *projections; /* in step with `order` */
};

static float dot(const float *first, const float *second, uint32_t dimensions)
{
    float even = 0, odd = 0;
    for (uint32_t i = 0; i < dimensions; i += 2) {
        even += first[i] * second[i];
        odd += first[i + 1] * second[i + 1];
    }
    return even + odd;
}

/* Some of the cell's points, less their mean. Returns how many. */
static uint32_t take_samples(const struct splitter *splitter, const struct cell *cell,
                             float samples[][CODEBOOK_MAX_DIMENSIONS], float *weights)
{
    const struct points *points = splitter->points;
    uint32_t size = cell->end - cell->begin;
    uint32_t count = size < AXIS_SAMPLES ? size : AXIS_SAMPLES;
    float mean[CODEBOOK_MAX_DIMENSIONS] = { 0 };
    float total = 0;
    for (uint32_t s = 0; s < count; s++) {
        uint32_t point = splitter->order[cell->begin + s * size / count];
        const int16_t *vector = points_at(points, point);
        weights[s] = (float)points->weights[point];
        total += weights[s];
        for (uint32_t i = 0; i < points->dimensions; i++) {
            samples[s][i] = vector[i];
            mean[i] += weights[s] * samples[s][i];
        }
    }
    for (uint32_t i = 0; i < points->dimensions; i++)
        mean[i] /= total;
    for (uint32_t s = 0; s < count; s++)
        for (uint32_t i = 0; i < points->dimensions; i++)
            samples[s][i] -= mean[i];
    return count;
}

/* Power iteration, starting towards the sample that is furthest out. */
static void find_axis(const struct splitter *splitter, const struct cell *cell, int16_t *axis)
{
    uint32_t dimensions = splitter->points->dimensions;
    float samples[AXIS_SAMPLES][CODEBOOK_MAX_DIMENSIONS];
    float weights[AXIS_SAMPLES];
    uint32_t count = take_samples(splitter, cell, samples, weights);

    float direction[CODEBOOK_MAX_DIMENSIONS] = { 0 };
    float furthest = 0;
    for (uint32_t s = 0; s < count; s++) {
        float spread = weights[s] * dot(samples[s], samples[s], dimensions);
        if (spread > furthest) {
            furthest = spread;
            memcpy(direction, samples[s], dimensions * sizeof *direction);
        }
    }
    for (uint32_t iteration = 0; iteration < AXIS_ITERATIONS; iteration++) {
        float next[CODEBOOK_MAX_DIMENSIONS] = { 0 };
        for (uint32_t s = 0; s < count; s++) {
            float pull = weights[s] * dot(samples[s], direction, dimensions);
            for (uint32_t i = 0; i < dimensions; i++)
                next[i] += pull * samples[s][i];
        }
        double squares = 0;
        for (uint32_t i = 0; i < dimensions; i++)
            squares += (double)next[i] * next[i];
        float scale = squares > 0 ? (float)(1 / sqrt(squares)) : 0;
        for (uint32_t i = 0; i < dimensions; i++)
            direction[i] = next[i] * scale;
    }
    for (uint32_t i = 0; i < dimensions; i++)
        axis[i] = (int16_t)(direction[i] * AXIS_LENGTH);
}

static void plan_cut(const struct splitter *splitter, struct cell *cell)
{
    const struct points *points = splitter->points;
    cell->gain = 0;
    if (cell->end - cell->begin < 2)
        return;
    int16_t axis[CODEBOOK_MAX_DIMENSIONS] = { 0 };
    find_axis(splitter, cell, axis);

    int32_t low = INT32_MAX, high = INT32_MIN;
    for (uint32_t at = cell->begin; at < cell->end; at++) {
        const int16_t *vector = points_at(points, splitter->order[at]);
        int32_t projection = 0;
        for (uint32_t i = 0; i < points->dimensions; i++)
            projection += axis[i] * vector[i];
        splitter->projections[at] = projection;
        low = projection < low ? projection : low;
        high = projection > high ? projection : high;
    }
    uint32_t shift = 0;
    while ((uint32_t)(high - low) >> shift >= BINS)
        shift++;

    struct moments {
        int64_t weight, sum;
    } bins[BINS] = { 0 }, all = { 0 }, below = { 0 };
    for (uint32_t at = cell->begin; at < cell->end; at++) {
        int64_t weight = points->weights[splitter->order[at]];
        int32_t offset = splitter->projections[at] - low;
        bins[offset >> shift].weight += weight;
        bins[offset >> shift].sum += weight * offset;
        all.weight += weight;
        all.sum += weight * offset;
    }
    for (uint32_t bin = 0; below.weight + bins[bin].weight < all.weight; bin++) {
        below.weight += bins[bin].weight;
        below.sum += bins[bin].sum;
        double first = (double)below.weight, second = (double)(all.weight - below.weight);
        double apart = (double)below.sum / first - (double)(all.sum - below.sum) / second;
        double gain = apart * apart * first * second / (first + second);
        if (gain > cell->gain) {
            cell->gain = gain;
            cell->threshold = low + (int32_t)((bin + 1) << shift);
        }
    }
}

/* Returns where the second part begins. Both keep their order, which keeps memory access tidy. */
static uint32_t partition(const struct splitter *splitter, const struct cell *cell)
{
    int32_t *set_aside = splitter->projections + cell->begin;
    uint32_t kept = cell->begin, moved = 0;
    for (uint32_t at = cell->begin; at < cell->end; at++) {
        uint32_t point = splitter->order[at];
        bool second = splitter->projections[at] >= cell->threshold;
        splitter->order[kept] = point;
        set_aside[moved] = (int32_t)point;
        kept += !second;
        moved += second;
    }
    memcpy(splitter->order + kept, set_aside, moved * sizeof *set_aside);
    return kept;
}

static uint32_t cut_cells(const struct splitter *splitter, struct cell *cells, uint32_t wanted)
{
    uint32_t count = 1;
    cells[0] = (struct cell){ .end = splitter->points->count };
    plan_cut(splitter, &cells[0]);
    for (; count < wanted; count++) {
        struct cell *best = cells;
        for (struct cell *cell = cells; cell < cells + count; cell++)
            best = cell->gain > best->gain ? cell : best;
        if (best->gain == 0)
            break;
        uint32_t middle = partition(splitter, best);
        memmove(best + 1, best, (size_t)(cells + count - best) * sizeof *best);
        best[0].end = best[1].begin = middle;
        plan_cut(splitter, &best[0]);
        plan_cut(splitter, &best[1]);
    }
    return count;
}

uint32_t split_points(struct points *points, uint32_t wanted)
{
    struct splitter splitter = {
        .points = points,
        .order = calloc(points->count, sizeof *splitter.order),
        .projections = calloc(points->count, sizeof *splitter.projections),
    };
    uint32_t count = 0;
    if (splitter.order && splitter.projections) {
        struct cell cells[CODEBOOK_MAX_CODES];
        for (uint32_t point = 0; point < points->count; point++)
            splitter.order[point] = point;
        count = cut_cells(&splitter, cells, wanted);
        for (uint32_t cell = 0; cell < count; cell++)
            for (uint32_t at = cells[cell].begin; at < cells[cell].end; at++)
                points->clusters[splitter.order[at]] = (uint16_t)cell;
    }
    free(splitter.order);
    free(splitter.projections);
    return count;
}
