/* Weighted k-means, for palettes and VQ codebooks alike. Nothing in it is random. */
#ifndef TXFILE_ENCODE_CLUSTER_H
#define TXFILE_ENCODE_CLUSTER_H

#include "txfile/encode/codebook.h"
#include "txfile/encode/points.h"
#include "txfile/encode/progress.h"

struct clustering {
    struct points *points;
    struct codebook *book; /* a code for each cluster */
    int64_t weights[CODEBOOK_MAX_CODES];
    int64_t sums[CODEBOOK_MAX_CODES * CODEBOOK_MAX_DIMENSIONS];
};

/*
 * Groups the points, of which there must be one, into at most `wanted` clusters, up to 256. If
 * there are no more points than that, each gets its own. NULL if memory runs out.
 */
struct clustering *cluster_points(struct points *points, uint32_t wanted,
                                  const struct progress *progress);
void clustering_destroy(struct clustering *clustering); /* accepts NULL */

/* The centre of a cluster, or its code if it is empty. */
void clustering_mean(const struct clustering *clustering, uint32_t cluster, float *mean);

/* Sets `code` to the storable vector that is nearest to `ideal`, and notes how to store it. */
typedef void cluster_snap(void *context, uint32_t cluster, const float *ideal, int16_t *code);

/* Goes on with only storable codes. At the end every point belongs to its nearest. */
void clustering_settle(struct clustering *clustering, cluster_snap *snap, void *context);

#endif
