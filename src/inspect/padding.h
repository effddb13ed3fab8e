/* How much of a texture is its picture, and how much was added to make a legal size. */
#ifndef INSPECT_PADDING_H
#define INSPECT_PADDING_H

#include "inspect/plane.h"

/* What is left without the last rows and columns that are zero or only repeat the one before. */
struct inspect_point inspect_content_size(const struct inspect_texture *texture);

/* The same where it looks rounded up. A texture whose size is known keeps it. */
struct inspect_point inspect_guess_picture_size(const struct inspect_texture *texture);

/* Grows a size to hold a level's fetched texels. `fetched` has a bit for each, or is NULL. */
void inspect_cover_fetched(struct inspect_point *size, const struct texel_layout *layout,
                           uint32_t level, const uint64_t *fetched);

#endif
