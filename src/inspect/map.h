/* What is at each address: all 8 MB of the 64-bit view, as regions without gaps. */
#ifndef INSPECT_MAP_H
#define INSPECT_MAP_H

#include "inspect/catalog.h"

enum inspect_region_kind {
    INSPECT_VERTEX_BUFFERS,
    INSPECT_OBJECT_LISTS,
    INSPECT_REGION_ARRAYS,
    INSPECT_FRAME_BUFFERS,
    INSPECT_BLOCK,
    INSPECT_OVERHEAD, /* between blocks, and too small to allocate */
    INSPECT_HOLE,
    INSPECT_DATA, /* in a dump: not all zero */
    INSPECT_UNMANAGED,
};

struct inspect_region {
    uint32_t offset, size;
    enum inspect_region_kind kind;

    /* A sub-block, or a block or what is left of one between its sub-blocks. */
    const struct block *block;
    const struct inspect_texture *texture; /* the last one used that begins here, or NULL */
};

/* Zeroed, it is empty. Its pointers last as long as the catalogue. */
struct inspect_map {
    ARRAY(struct inspect_region) regions;
    uint32_t hole_count;
};

/* False if memory runs out. Without VRAM there are no regions. */
bool inspect_map_build(struct inspect_map *map, const struct inspect_catalog *catalog,
                       const struct inspect_dump *dump);

/* NULL outside the map. */
const struct inspect_region *inspect_map_at(const struct inspect_map *map, uint32_t address);

struct phrase inspect_region_name(const struct inspect_region *region, const struct world *world);

#endif
