#include "pvr_sim/core/texture_cache.h"

/* Twice what VRAM full of 16-bit textures decodes to. */
#define BUDGET (32U << 20)

/* Vectors may read this far past the last texel. */
#define OVERHANG_BYTES 128U

/*
 * When the pages under a texture last changed. It shares those at its ends, perhaps with a frame
 * buffer or a texture that changes in every frame, so there the bytes themselves decide.
 */
struct generations {
    uint64_t whole_pages, shared_pages;
};

struct sim_cached_texture {
    uint64_t key;
    struct sim_cached_texture *next_in_bucket, *newer, *older;
    uint64_t used_in; /* the render */
    struct generations seen;
    size_t bytes;
    uint8_t *ends; /* a copy of its bytes in the pages that it shares; it lies after the texels */
    uint32_t texels[];
};

static uint64_t key_of(const struct texel_image *image)
{
    const struct texel_layout *layout = &image->layout;
    uint64_t shape = layout->format | layout->log2_width << 3 | layout->log2_height << 7 |
                     layout->linear << 11 | layout->vq << 12 | layout->mipmapped << 13 |
                     image->zero_fill << 14 | layout->pitch << 15;
    return image->base / 8 | (uint64_t)(image->text_control >> TEXEL_BANK_SHIFT) << 20 |
           shape << 32;
}

static struct sim_cached_texture **find_link(struct sim_texture_cache *cache, uint64_t key)
{
    struct sim_cached_texture **link = &cache->buckets[hash_word(0, key) % SIM_CACHE_BUCKETS];
    while (*link && (*link)->key != key)
        link = &(*link)->next_in_bucket;
    return link;
}

static void leave_order(struct sim_texture_cache *cache, const struct sim_cached_texture *entry)
{
    *(entry->newer ? &entry->newer->older : &cache->newest) = entry->older;
    *(entry->older ? &entry->older->newer : &cache->oldest) = entry->newer;
}

static void become_newest(struct sim_texture_cache *cache, struct sim_cached_texture *entry)
{
    entry->newer = NULL;
    entry->older = cache->newest;
    *(cache->newest ? &cache->newest->newer : &cache->oldest) = entry;
    cache->newest = entry;
    entry->used_in = cache->render;
}

static void evict_oldest(struct sim_texture_cache *cache)
{
    struct sim_cached_texture *entry = cache->oldest;
    *find_link(cache, entry->key) = entry->next_in_bucket;
    cache->oldest = entry->newer;
    *(entry->newer ? &entry->newer->older : &cache->newest) = NULL;
    cache->bytes -= entry->bytes;
    free(entry);
}

void sim_texture_cache_free(struct sim_texture_cache *cache)
{
    while (cache->oldest)
        evict_oldest(cache);
}

/* The bytes of a range before its first whole page, and after its last. Neither wraps. */
struct ends {
    struct sim_byte_range head, tail;
};

static struct ends ends_of(struct sim_byte_range range)
{
    uint32_t room = -range.offset % SIM_PAGE_BYTES, head = room < range.size ? room : range.size;
    uint32_t tail = (range.size - head) % SIM_PAGE_BYTES;
    return (struct ends){ { range.offset, head },
                          { (range.offset + range.size - tail) & SIM_VRAM_MASK, tail } };
}

/* True if the copy had to change. */
static bool update_copy(uint8_t *copy, const pvrsim_device *device, struct sim_byte_range range)
{
    bool differs = memcmp(copy, device->vram + range.offset, range.size) != 0;
    if (differs)
        memcpy(copy, device->vram + range.offset, range.size);
    return differs;
}

static struct generations sync_pages(struct sim_texture_cache *cache, pvrsim_device *device,
                                     struct sim_byte_range range)
{
    struct generations newest = { 0 };
    uint32_t end = range.offset + range.size;
    for (uint32_t at = range.offset - range.offset % SIM_PAGE_BYTES; at < end;
         at += SIM_PAGE_BYTES) {
        uint32_t page = at / SIM_PAGE_BYTES % SIM_PAGE_COUNT;
        if (cache->page_synced_in[page] != cache->render)
            sim_vram_sync_range(device, page * SIM_PAGE_BYTES, SIM_PAGE_BYTES);
        cache->page_synced_in[page] = cache->render;
        bool whole = at >= range.offset && at + SIM_PAGE_BYTES <= end;
        uint64_t *kind = whole ? &newest.whole_pages : &newest.shared_pages;
        uint64_t generation = sim_vram_generation(device, page);
        *kind = generation > *kind ? generation : *kind;
    }
    return newest;
}

/* Since it was last asked. A new entry starts from VRAM as it was made: all zeros. */
static bool has_changed(struct sim_texture_cache *cache, pvrsim_device *device,
                        struct sim_cached_texture *entry, struct sim_byte_range range)
{
    struct generations now = sync_pages(cache, device, range);
    bool changed = now.whole_pages != entry->seen.whole_pages;
    if (now.shared_pages != entry->seen.shared_pages) {
        struct ends ends = ends_of(range);
        changed |= update_copy(entry->ends, device, ends.head);
        changed |= update_copy(entry->ends + ends.head.size, device, ends.tail);
    }
    entry->seen = now;
    return changed;
}

static void decode(const struct texel_image *image, struct sim_cached_texture *entry)
{
    const struct texel_layout *layout = &image->layout;
    for (uint32_t level = 0; level < texel_level_count(layout); level++) {
        uint32_t start = sim_level_start(layout, level), width = texel_level_width(layout, level);
        if (texel_is_paletted(layout->format))
            texel_read_level_indices(image, level, (uint8_t *)entry->texels + start);
        else
            texel_decode_level(image, level, width, texel_level_height(layout, level),
                               entry->texels + start, width);
    }
}

static struct sim_cached_texture *add_entry(struct sim_texture_cache *cache,
                                            const struct sim_texture *texture)
{
    const struct texel_image *image = &texture->image;
    struct ends ends = ends_of(sim_texture_range(texture));
    size_t texel_bytes =
        sim_flat_texel_count(&image->layout) * (texel_is_paletted(image->layout.format) ? 1 : 4);
    size_t rest = OVERHANG_BYTES + ends.head.size + ends.tail.size;
    size_t bytes = sizeof(struct sim_cached_texture) + texel_bytes + rest;
    while (cache->bytes + bytes > BUDGET && cache->oldest &&
           cache->oldest->used_in != cache->render)
        evict_oldest(cache);
    struct sim_cached_texture *entry = cache->bytes + bytes <= BUDGET ? malloc(bytes) : NULL;
    if (!entry)
        return NULL;
    *entry = (struct sim_cached_texture){ .key = key_of(image), .bytes = bytes };
    memset((uint8_t *)entry->texels + texel_bytes, 0, rest);
    entry->ends = (uint8_t *)entry->texels + texel_bytes + OVERHANG_BYTES;
    *find_link(cache, entry->key) = entry;
    cache->bytes += bytes;
    become_newest(cache, entry);
    return entry;
}

static const void *look_up(struct sim_texture_cache *cache, pvrsim_device *device,
                           const struct sim_texture *texture, bool may_add)
{
    struct sim_cached_texture *entry = *find_link(cache, key_of(&texture->image));
    bool is_new = !entry;
    if (is_new) {
        entry = may_add ? add_entry(cache, texture) : NULL;
        if (!entry)
            return NULL;
    } else if (entry->used_in == cache->render) {
        return entry->texels;
    } else {
        leave_order(cache, entry);
        become_newest(cache, entry);
    }
    if (has_changed(cache, device, entry, sim_texture_range(texture)) || is_new)
        decode(&texture->image, entry);
    return entry->texels;
}

void sim_texture_cache_fill(struct sim_texture_cache *cache, pvrsim_device *device,
                            struct sim_frame *frame, bool synced)
{
    cache->render++;
    for (uint32_t page = 0; synced && page < SIM_PAGE_COUNT; page++)
        cache->page_synced_in[page] = cache->render;
    /* Entries are claimed before any is evicted, so a scene over the budget keeps what it has. */
    for (uint32_t round = 0; round < 2; round++)
        for (size_t i = 0; i < frame->materials.count; i++) {
            struct sim_material *material = &frame->materials.items[i];
            if (ISP_TEXTURE(material->isp) && !material->decoded)
                material->decoded = look_up(cache, device, &material->texture, round > 0);
        }
}
