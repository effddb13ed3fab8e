/* The encoder's input: a picture, and its indices if it has them. */
#ifndef TXFILE_ENCODE_SOURCE_H
#define TXFILE_ENCODE_SOURCE_H

#include "support/picture.h"

/* Zeroed, it is empty. */
struct encode_source {
    struct picture picture;

    uint8_t *indices; /* one for each pixel, or NULL */
    uint32_t color_count;
    uint32_t colors[256];
};

/* Reads a PNG, JPEG, TGA or BMP, or the largest level of a texture file. Messages name the path. */
bool encode_source_load(struct encode_source *source, const char *path, struct failure *failure);
void encode_source_free(struct encode_source *source);

#endif
