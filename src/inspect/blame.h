/* Which draws cover a set of pixels, such as those that differ from a golden picture. */
#ifndef INSPECT_BLAME_H
#define INSPECT_BLAME_H

#include "inspect/describe.h"

/* The draws of one call site with one texture. */
struct inspect_suspect {
    uint32_t site;
    struct phrase texture; /* such as "\"hero\", 64x64 PAL8 twiddled"; empty when untextured */
    uint32_t draws;
    uint32_t pixels; /* marked ones where it shows, on top or through what lies over it */
};

/* Zeroed, it is empty. Release it with free(suspects.items). */
typedef ARRAY(struct inspect_suspect) inspect_suspects;

/*
 * The device is about to render the scene, as a player's is with the RENDER held back. `marked` has
 * a byte for each pixel of the finished picture, not 0 for those in question. The suspects replace
 * what the list held, those with the most pixels first.
 */
bool inspect_blame(pvrsim_device *device, const struct world *world, const uint8_t *marked,
                   uint32_t width, uint32_t height, inspect_suspects *suspects,
                   struct failure *failure);

#endif
