#include "inspect/map.h"

#include "pvr_sim/vram.h"

/* The heap puts 32 bytes between blocks, after rounding each up to 32. */
#define SMALLEST_HOLE 64U

static uint32_t mapped_end(const struct inspect_map *map)
{
    if (!map->regions.count)
        return 0;
    const struct inspect_region *last = &map->regions.items[map->regions.count - 1];
    return last->offset + last->size;
}

/* Maps what is still unmapped below `end`. */
static bool extend(struct inspect_map *map, uint64_t end, enum inspect_region_kind kind,
                   const struct block *block)
{
    uint32_t offset = mapped_end(map);
    end = end < PVRSIM_VRAM_SIZE ? end : PVRSIM_VRAM_SIZE;
    if (end <= offset)
        return true;
    if (kind == INSPECT_HOLE && end - offset < SMALLEST_HOLE)
        kind = INSPECT_OVERHEAD;
    map->hole_count += kind == INSPECT_HOLE;
    return ARRAY_PUSH(&map->regions,
                      (struct inspect_region){ offset, end - offset, kind, block, NULL });
}

/* The driver keeps a set of buffers in each 4 MB bank, and this view takes turns between them. */
static bool map_driver(struct inspect_map *map, const struct driver_layout *layout)
{
    return extend(map, 2ULL * layout->object_lists, INSPECT_VERTEX_BUFFERS, NULL) &&
           extend(map, 2ULL * layout->region_array, INSPECT_OBJECT_LISTS, NULL) &&
           extend(map, 2ULL * layout->frame_buffer, INSPECT_REGION_ARRAYS, NULL) &&
           extend(map, 2ULL * layout->end, INSPECT_FRAME_BUFFERS, NULL) &&
           extend(map, layout->heap_base, INSPECT_OVERHEAD, NULL);
}

/* Maps up to `end`, with the sub-blocks that begin before it set into the given region. */
static bool extend_around(struct inspect_map *map, const struct world *world,
                          const struct block **next_sub, uint32_t end,
                          enum inspect_region_kind kind, const struct block *block)
{
    for (; *next_sub; *next_sub = world_next_block(world, true, *next_sub)) {
        const struct block *sub = *next_sub;
        if (sub->offset >= end)
            break;
        if (!extend(map, sub->offset, kind, block) ||
            !extend(map, sub->offset + sub->size, INSPECT_BLOCK, sub))
            return false;
    }
    return extend(map, end, kind, block);
}

static bool map_heap(struct inspect_map *map, const struct world *world)
{
    const struct block *next_sub = world_next_block(world, true, NULL);
    for (const struct block *block = NULL; (block = world_next_block(world, false, block));) {
        if (!extend_around(map, world, &next_sub, block->offset, INSPECT_HOLE, NULL) ||
            !extend_around(map, world, &next_sub, block->offset + block->size, INSPECT_BLOCK,
                           block))
            return false;
    }
    return extend_around(map, world, &next_sub, world->layout.heap_end, INSPECT_HOLE, NULL);
}

static bool map_screen(struct inspect_map *map, const pvrsim_surface *screen)
{
    uint32_t offset = sim_to_view64(screen->address % PVRSIM_VRAM_SIZE) & ~7U;
    return extend(map, offset, INSPECT_UNMANAGED, NULL) &&
           extend(map, offset + 2ULL * screen->pitch * screen->height, INSPECT_FRAME_BUFFERS, NULL);
}

static bool map_dump(struct inspect_map *map, const struct inspect_dump *dump)
{
    for (uint32_t i = 0; i < dump->extent_count; i++) {
        const struct inspect_extent *extent = &dump->extents[i];
        if (!extend(map, extent->offset, INSPECT_UNMANAGED, NULL) ||
            !extend(map, extent->offset + extent->size, INSPECT_DATA, NULL))
            return false;
    }
    return true;
}

static size_t index_at(const struct inspect_map *map, uint32_t address)
{
    size_t low = 0, high = map->regions.count;
    while (high - low > 1) {
        size_t middle = low + (high - low) / 2;
        if (map->regions.items[middle].offset <= address)
            low = middle;
        else
            high = middle;
    }
    return low;
}

bool inspect_map_build(struct inspect_map *map, const struct inspect_catalog *catalog,
                       const struct inspect_dump *dump)
{
    const struct world *world = catalog->world;
    map->regions.count = map->hole_count = 0;
    if (!catalog->vram)
        return true;
    bool done = dump                     ? map_dump(map, dump)
                : world->layout.heap_end ? map_driver(map, &world->layout) && map_heap(map, world)
                                         : map_screen(map, &world->screen.surface);
    if (!done || !extend(map, PVRSIM_VRAM_SIZE, INSPECT_UNMANAGED, NULL)) {
        map->regions.count = 0;
        return false;
    }
    for (size_t i = 0; i < catalog->vram_count; i++) {
        const struct inspect_texture *texture = &catalog->textures.items[i];
        struct inspect_region *region = &map->regions.items[index_at(map, texture->address)];
        if (!region->texture || texture->last_frame > region->texture->last_frame)
            region->texture = texture;
    }
    return true;
}

const struct inspect_region *inspect_map_at(const struct inspect_map *map, uint32_t address)
{
    return address < mapped_end(map) ? &map->regions.items[index_at(map, address)] : NULL;
}

struct phrase inspect_region_name(const struct inspect_region *region, const struct world *world)
{
    static const char *const names[] = {
        [INSPECT_VERTEX_BUFFERS] = "Vertex buffers",
        [INSPECT_OBJECT_LISTS] = "Object lists",
        [INSPECT_REGION_ARRAYS] = "Region arrays",
        [INSPECT_FRAME_BUFFERS] = "Frame buffers",
        [INSPECT_OVERHEAD] = "Heap overhead",
        [INSPECT_HOLE] = "Free",
        [INSPECT_UNMANAGED] = "Unused",
    };
    if (region->block)
        return inspect_block_name(region->block, world);
    return region->kind == INSPECT_DATA ? phrase_format("0x%06X", region->offset)
                                        : phrase_format("%s", names[region->kind]);
}
