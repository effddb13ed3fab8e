#include "trace/blocks.h"

/* An empty block still owns its address. */
static uint32_t owned_bytes(const struct block *block)
{
    return block->size ? block->size : 1;
}

struct block *blocks_at(const struct blocks *blocks, bool sub, uint32_t offset)
{
    return ranges_at(sub ? &blocks->subs : &blocks->heap, offset);
}

struct block *blocks_first(const struct blocks *blocks, bool sub, uint32_t offset, uint32_t end)
{
    for (const struct range *range;
         (range = ranges_first(sub ? &blocks->subs : &blocks->heap, offset, end));
         offset = range->end)
        if (((const struct block *)range->item)->live)
            return range->item;
    return NULL;
}

struct block *blocks_next(const struct blocks *blocks, bool sub, const struct block *after)
{
    return blocks_first(blocks, sub, after ? after->offset + owned_bytes(after) : 0,
                        PVRSIM_VRAM_SIZE);
}

static void free_range(struct blocks *blocks, bool sub, uint32_t offset, uint32_t end,
                       uint32_t site)
{
    for (struct block *block; (block = blocks_first(blocks, sub, offset, end));) {
        offset = block->offset + owned_bytes(block);
        block->freed_with_others = true;
        blocks_free(blocks, block, site);
    }
}

void blocks_free(struct blocks *blocks, struct block *block, uint32_t site)
{
    if (!block->sub)
        free_range(blocks, true, block->offset, block_end(block), site);
    block->live = false;
    block->free_site = site;
    block->freed_at = ++blocks->changes;
    blocks->count -= !block->sub;
    if (blocks->freed)
        blocks->freed(blocks->user, block);
}

void blocks_free_all(struct blocks *blocks, uint32_t site)
{
    free_range(blocks, false, 0, PVRSIM_VRAM_SIZE, site);
    free_range(blocks, true, 0, PVRSIM_VRAM_SIZE, site);
}

static void drop_label(void *item)
{
    struct block *block = item;
    if (*block->label)
        free((void *)block->label);
}

bool blocks_label(struct block *block, const char *label)
{
    const char *copy = label && *label ? strdup(label) : "";
    if (!copy)
        return false;
    drop_label(block);
    block->label = copy;
    block->named_after_file = false;
    return true;
}

bool blocks_name_after_file(struct blocks *blocks, uint32_t offset, uint32_t size, const char *name)
{
    struct block *block = blocks_first(blocks, true, offset, offset + 1);
    if (!block)
        block = blocks_first(blocks, false, offset, offset + 1);
    if (!block || !block_is_filled_by(block, size) || (*block->label && !block->named_after_file))
        return true;
    block->named_after_file = blocks_label(block, name);
    return block->named_after_file;
}

static bool take_bytes(struct blocks *blocks, struct block *block)
{
    uint32_t size = owned_bytes(block), end = block->offset + size;
    free_range(blocks, true, block->offset, end, block->site);
    if (block->sub)
        return ranges_set(&blocks->subs, block->offset, size, block);
    free_range(blocks, false, block->offset, end, block->site);
    return ranges_set(&blocks->subs, block->offset, size, NULL) &&
           ranges_set(&blocks->heap, block->offset, size, block);
}

struct block *blocks_add(struct blocks *blocks, const struct block *block)
{
    struct block *kept = ranges_create_item(sizeof *kept, drop_label);
    if (!kept)
        return NULL;
    *kept = *block;
    kept->label = "";
    bool added = blocks_label(kept, block->label) && take_bytes(blocks, kept);
    kept->named_after_file = block->named_after_file;
    kept->live = true;
    kept->allocated_at = ++blocks->changes;
    blocks->count += added && !block->sub;
    ranges_drop_item(kept);
    return added ? kept : NULL;
}

void blocks_clear(struct blocks *blocks)
{
    ranges_clear(&blocks->heap);
    ranges_clear(&blocks->subs);
    blocks->count = 0;
}
