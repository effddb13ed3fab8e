/*
 * Lloyd's iteration stops in the nearest local minimum, so it starts with too many clusters and
 * merges the least useful ones as it goes. A point looks only at the codes around its own, and each
 * code overshoots its mean, which about halves the passes needed.
 */
#include "txfile/encode/cluster.h"

#include "txfile/encode/split.h"

#include <float.h>
#include <stdlib.h>
#include <string.h>

/* A few clusters are cheap to iterate, and each one's place matters more, so they get more care. */
#define FEW_CLUSTERS 32U
#define ROUNDS_FOR_FEW 8U
#define ROUNDS_FOR_MANY 3U

#define PASSES_PER_ROUND 4U
#define SETTLED_DIVISOR 128U /* a round ends early when only one point in so many moves */
#define OVERSHOOT 1.8F
#define SETTLE_PASSES 2U

static int64_t *sums_of(struct clustering *clustering, uint32_t cluster)
{
    return clustering->sums + cluster * clustering->points->dimensions;
}

static void add_point(struct clustering *clustering, uint32_t point, uint32_t cluster, int32_t sign)
{
    const struct points *points = clustering->points;
    const int16_t *vector = points_at(points, point);
    int64_t weight = sign * (int64_t)points->weights[point];
    int64_t *sums = sums_of(clustering, cluster);
    clustering->weights[cluster] += weight;
    for (uint32_t i = 0; i < points->dimensions; i++)
        sums[i] += weight * vector[i];
}

static void move_point(struct clustering *clustering, uint32_t point, uint32_t cluster)
{
    add_point(clustering, point, clustering->points->clusters[point], -1);
    add_point(clustering, point, cluster, 1);
    clustering->points->clusters[point] = (uint16_t)cluster;
}

void clustering_mean(const struct clustering *clustering, uint32_t cluster, float *mean)
{
    uint32_t dimensions = clustering->points->dimensions;
    int64_t weight = clustering->weights[cluster];
    double share = weight ? 1 / (double)weight : 0;
    for (uint32_t i = 0, at = cluster * dimensions; i < dimensions; i++, at++)
        mean[i] = weight ? (float)((double)clustering->sums[at] * share)
                         : (float)clustering->book->codes[at];
}

/* A step of 1 lands on the mean. */
static void move_codes(struct clustering *clustering, float step)
{
    struct codebook *book = clustering->book;
    for (uint32_t cluster = 0; cluster < book->count; cluster++) {
        float mean[CODEBOOK_MAX_DIMENSIONS];
        clustering_mean(clustering, cluster, mean);
        int16_t *code = codebook_code(book, cluster);
        for (uint32_t i = 0; i < book->dimensions; i++) {
            int32_t value = (int32_t)((float)code[i] + step * (mean[i] - (float)code[i]) + 0.5F);
            value = value < 0 ? 0 : value;
            code[i] = (int16_t)(value > CODEBOOK_MAX_VALUE ? CODEBOOK_MAX_VALUE : value);
        }
    }
}

/* Returns how many points moved. */
static uint32_t reassign(struct clustering *clustering, bool exactly)
{
    const struct points *points = clustering->points;
    uint32_t moved = 0;
    for (uint32_t point = 0; point < points->count; point++) {
        const int16_t *vector = points_at(points, point);
        uint32_t own = points->clusters[point];
        uint32_t best = exactly ? codebook_nearest(clustering->book, vector, own)
                                : codebook_nearby(clustering->book, vector, own);
        if (best != own) {
            move_point(clustering, point, best);
            moved++;
        }
    }
    return moved;
}

static void iterate(struct clustering *clustering)
{
    move_codes(clustering, 1);
    codebook_index(clustering->book);
    uint32_t few = clustering->points->count / SETTLED_DIVISOR;
    for (uint32_t pass = 1; reassign(clustering, false) > few && pass < PASSES_PER_ROUND; pass++) {
        move_codes(clustering, OVERSHOOT);
        codebook_refresh(clustering->book);
    }
}

/* Ward's criterion: the error that joining two clusters adds. */
static double merge_cost(struct clustering *clustering, uint32_t first, uint32_t second)
{
    double a = (double)clustering->weights[first], b = (double)clustering->weights[second];
    if (a == 0 || b == 0)
        return 0;
    struct codebook *book = clustering->book;
    return a * b / (a + b) * codebook_distance(book, codebook_code(book, first), second);
}

struct merge {
    double cost;
    uint32_t from, into;
};

static int compare_merges(const void *left, const void *right)
{
    const struct merge *a = left, *b = right;
    if (a->cost != b->cost)
        return a->cost < b->cost ? -1 : 1;
    return a->from < b->from ? -1 : a->from > b->from;
}

/* Each cluster's cheapest merge with a neighbour, cheapest first. */
static void list_merges(struct clustering *clustering, struct merge *merges)
{
    const struct codebook *book = clustering->book;
    for (uint32_t from = 0; from < book->count; from++) {
        merges[from] = (struct merge){ DBL_MAX, from, from };
        for (uint32_t lane = 1; lane < CODEBOOK_LANES; lane++) {
            uint32_t into = book->neighbors[from][lane];
            double cost = into == from ? DBL_MAX : merge_cost(clustering, from, into);
            if (cost < merges[from].cost)
                merges[from] = (struct merge){ cost, from, into };
        }
    }
    qsort(merges, book->count, sizeof *merges, compare_merges);
}

/* Makes up to `limit` merges, and at least one. No cluster takes part in two. */
static void merge_clusters(struct clustering *clustering, uint32_t limit)
{
    struct codebook *book = clustering->book;
    struct merge merges[CODEBOOK_MAX_CODES];
    move_codes(clustering, 1);
    list_merges(clustering, merges);

    bool taken[CODEBOOK_MAX_CODES] = { false };
    uint16_t target[CODEBOOK_MAX_CODES];
    for (uint32_t cluster = 0; cluster < CODEBOOK_MAX_CODES; cluster++)
        target[cluster] = (uint16_t)cluster;
    for (const struct merge *merge = merges; merge < merges + book->count && limit; merge++) {
        if (taken[merge->from] || taken[merge->into])
            continue;
        taken[merge->from] = taken[merge->into] = true;
        target[merge->from] = (uint16_t)merge->into;
        clustering->weights[merge->into] += clustering->weights[merge->from];
        for (uint32_t i = 0; i < book->dimensions; i++)
            sums_of(clustering, merge->into)[i] += sums_of(clustering, merge->from)[i];
        limit--;
    }

    uint16_t renumbered[CODEBOOK_MAX_CODES];
    uint32_t kept = 0;
    for (uint32_t cluster = 0; cluster < book->count; cluster++) {
        if (target[cluster] != cluster)
            continue;
        clustering->weights[kept] = clustering->weights[cluster];
        memmove(sums_of(clustering, kept), sums_of(clustering, cluster),
                book->dimensions * sizeof(int64_t));
        renumbered[cluster] = (uint16_t)kept++;
    }
    book->count = kept;
    struct points *points = clustering->points;
    for (uint32_t point = 0; point < points->count; point++)
        points->clusters[point] = renumbered[target[points->clusters[point]]];
}

static uint32_t start_clusters(struct points *points, uint32_t wanted)
{
    if (points->count > wanted)
        return split_points(points, wanted + (wanted <= FEW_CLUSTERS ? 2 * wanted : wanted / 4));
    for (uint32_t point = 0; point < points->count; point++)
        points->clusters[point] = (uint16_t)point;
    return points->count;
}

struct clustering *cluster_points(struct points *points, uint32_t wanted,
                                  const struct progress *progress)
{
    struct clustering *clustering = calloc(1, sizeof *clustering);
    if (!clustering)
        return NULL;
    struct codebook *book = codebook_create(points->dimensions);
    clustering->points = points;
    clustering->book = book;
    if (book)
        book->count = start_clusters(points, wanted);
    if (!book || book->count == 0) {
        clustering_destroy(clustering);
        return NULL;
    }
    for (uint32_t point = 0; point < points->count; point++)
        add_point(clustering, point, points->clusters[point], 1);
    if (points->count <= wanted)
        return clustering;

    uint32_t rounds = wanted <= FEW_CLUSTERS ? ROUNDS_FOR_FEW : ROUNDS_FOR_MANY;
    for (uint32_t round = 0; round < rounds || book->count > wanted; round++) {
        progress_report(progress, "clustering", round, rounds);
        iterate(clustering);
        /* Each round takes half of the surplus, so that the last choices are the best informed. */
        uint32_t surplus = book->count > wanted ? book->count - wanted : 0;
        if (surplus)
            merge_clusters(clustering, surplus > (wanted + 7) / 8 ? (surplus + 1) / 2 : surplus);
    }
    return clustering;
}

void clustering_destroy(struct clustering *clustering)
{
    if (clustering)
        codebook_destroy(clustering->book);
    free(clustering);
}

/*
 * Clusters whose means snap to one code leave all but one of them empty. Each such gets the worst
 * served point of another cluster.
 */
static void refill_empty(struct clustering *clustering)
{
    const struct points *points = clustering->points;
    const struct codebook *book = clustering->book;
    uint32_t empty = 0;
    while (empty < book->count && clustering->weights[empty])
        empty++;
    if (empty == book->count)
        return;

    struct {
        int64_t error;
        uint32_t point;
    } worst[CODEBOOK_MAX_CODES] = { 0 };
    for (uint32_t point = 0; point < points->count; point++) {
        uint32_t cluster = points->clusters[point];
        int64_t error = (int64_t)points->weights[point] *
                        codebook_distance(book, points_at(points, point), cluster);
        if (error > worst[cluster].error && points->weights[point] < clustering->weights[cluster]) {
            worst[cluster].error = error;
            worst[cluster].point = point;
        }
    }
    for (; empty < book->count; empty++) {
        if (clustering->weights[empty])
            continue;
        uint32_t donor = 0;
        for (uint32_t cluster = 1; cluster < book->count; cluster++)
            donor = worst[cluster].error > worst[donor].error ? cluster : donor;
        if (worst[donor].error == 0)
            break;
        move_point(clustering, worst[donor].point, empty);
        worst[donor].error = 0;
    }
}

void clustering_settle(struct clustering *clustering, cluster_snap *snap, void *context)
{
    struct codebook *book = clustering->book;
    for (uint32_t pass = 0; pass < SETTLE_PASSES; pass++) {
        if (pass > 0)
            refill_empty(clustering);
        for (uint32_t cluster = 0; cluster < book->count; cluster++) {
            float mean[CODEBOOK_MAX_DIMENSIONS];
            clustering_mean(clustering, cluster, mean);
            snap(context, cluster, mean, codebook_code(book, cluster));
        }
        codebook_index(book);
        reassign(clustering, pass + 1 == SETTLE_PASSES);
    }
}
