/* A user's picture, as every command takes it. */
#ifndef FILES_ARTWORK_H
#define FILES_ARTWORK_H

#include "support/picture.h"

#define ARTWORK_FORMATS "PNG, JPEG, TGA, BMP, GIF, PCX, PNM, PSD, TIFF or WebP"

/*
 * Reads any of those, or the largest level of a texture file without the padding that `encode
 * --pad` gave it. The content decides, not the name. Messages name the path.
 */
bool artwork_load(struct picture *picture, const char *path, struct failure *failure);

/* The same, with the indices of a PNG or texture that has them. `padded` may be NULL. */
bool artwork_load_indexed(struct indexed_picture *indexed, const char *path, bool *padded,
                          struct failure *failure);

#endif
