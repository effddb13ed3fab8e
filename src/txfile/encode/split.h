/* A first clustering, by cutting the points in two again and again. */
#ifndef TXFILE_ENCODE_SPLIT_H
#define TXFILE_ENCODE_SPLIT_H

#include "txfile/encode/points.h"

/*
 * Sets each point's cluster. Returns how many there are, at most `wanted`, or 0 if memory runs out.
 * There must be a point.
 */
uint32_t split_points(struct points *points, uint32_t wanted);

#endif
