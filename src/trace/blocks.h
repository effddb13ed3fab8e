/*
 * The account of who owns video memory: the blocks of the heap, and the sub-blocks that a program
 * makes of them. A freed block is remembered until its bytes are given out again.
 */
#ifndef TRACE_BLOCKS_H
#define TRACE_BLOCKS_H

#include "trace/ranges.h"
#include "trace/record.h"

/* Zeroed, it is empty. Its blocks are items of `struct ranges`, and can be held. */
struct blocks {
    struct ranges heap, subs;
    size_t count;     /* of live blocks of the heap */
    uint64_t changes; /* allocations and frees so far */

    /* If set, it hears of each block that has just been freed, whatever freed it. */
    void (*freed)(void *user, const struct block *block);
    void *user;
};

/* Keeps a copy, which frees what it overlaps. NULL if memory runs out. */
struct block *blocks_add(struct blocks *blocks, const struct block *block);

/* Its sub-blocks go with it. */
void blocks_free(struct blocks *blocks, struct block *block, uint32_t site);
void blocks_free_all(struct blocks *blocks, uint32_t site);

/* The text is copied, and may be NULL. False if memory runs out. */
bool blocks_label(struct block *block, const char *label);

/* A file's texture names a block that it fills, unless the program has named it. */
bool blocks_name_after_file(struct blocks *blocks, uint32_t offset, uint32_t size,
                            const char *name);

/* The block or the sub-block that has or last had this byte, or NULL. */
struct block *blocks_at(const struct blocks *blocks, bool sub, uint32_t offset);

/* The first live one that overlaps the bytes from `offset` up to `end`, or NULL. */
struct block *blocks_first(const struct blocks *blocks, bool sub, uint32_t offset, uint32_t end);

/* The live ones in order of address: `after` is NULL for the first, and NULL follows the last. */
struct block *blocks_next(const struct blocks *blocks, bool sub, const struct block *after);

/* Forgets them all, and tells nobody. */
void blocks_clear(struct blocks *blocks);

static inline uint32_t block_end(const struct block *block)
{
    return block->offset + block->size;
}

/* Whether a texture of this size is what the block is for, and not one of many in a pool. */
static inline bool block_is_filled_by(const struct block *block, uint32_t size)
{
    return size > block->size / 2;
}

static inline bool block_holds(const struct block *block, uint32_t offset)
{
    return offset - block->offset < block->size;
}

#endif
