/* Pictures to encode, and ways to judge what comes back. */
#ifndef TESTS_TXFILE_FIXTURES_H
#define TESTS_TXFILE_FIXTURES_H

#include "harness.h"
#include "txfile/document.h"
#include "txfile/encode/encode.h"

/* Opaque, with gradients that differ in each direction, an edge and a little noise. */
struct indexed_picture scene(uint32_t width, uint32_t height);
struct indexed_picture plain_source(uint32_t width, uint32_t height, uint32_t argb);

/* These fail the test with the library's message. */
struct encoded encode_or_fail(const struct indexed_picture *source,
                              const struct encode_options *options);
struct picture load_or_fail(const char *path);
uint32_t pixel_of(const char *path, uint32_t x, uint32_t y);
void write_or_fail(const char *path, const void *bytes, size_t size);

void save_scene(const char *path, uint32_t width, uint32_t height);

/* Parses the files again and decodes a level. */
struct picture read_back(const struct encoded *encoded, uint32_t level);

/* Over red, green and blue. */
double mean_squared_error(const struct picture *first, const struct picture *second);

static inline int channel(uint32_t argb, uint32_t index)
{
    return (int)(argb >> 8 * index & 255);
}

#endif
