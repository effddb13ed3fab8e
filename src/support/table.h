/*
 * Hash tables. Header-only, so that every layer can use it.
 *
 *     struct entry { uint64_t key; uint32_t uses; };
 *     TABLE(struct entry) table = { 0 };
 *     struct entry *entry = TABLE_ADD(&table, &address);
 *
 * An item's first member is called `key`. Keys are compared as bytes, so they must have no padding;
 * for a text, use its hash_text(). `items` holds all `count` items in the order they were added,
 * and may move at any TABLE_ADD.
 */
#ifndef SUPPORT_TABLE_H
#define SUPPORT_TABLE_H

#include "support/array.h"
#include "support/hash.h"

/* Open addressing, in a power of two of slots. A slot holds an item's number plus 1, or 0. */
struct table_index {
    uint32_t *slots;
    size_t size;
};

/* Zeroed, it is empty. */
#define TABLE(type)                                                                           \
    struct {                                                                                  \
        type *items; /* NOLINT(bugprone-macro-parentheses): a type cannot be parenthesised */ \
        size_t count, capacity;                                                               \
        struct table_index index;                                                             \
    }

/* The item with the key that `wanted` points to, or NULL. */
#define TABLE_FIND(table, wanted)                                                \
    ((__typeof__((table)->items))table_find(&(table)->index, TABLE_ITEMS(table), \
                                            TABLE_KEY(table, wanted)))

/* The same, but a missing item is added, zeroed but for its key. NULL if memory runs out. */
#define TABLE_ADD(table, wanted)                                                             \
    ((__typeof__((table)->items))(ARRAY_RESERVE(table, (table)->count + 1)                   \
                                      ? table_add(&(table)->index, TABLE_ITEMS(table),       \
                                                  &(table)->count, TABLE_KEY(table, wanted)) \
                                      : NULL))

/* Empties it, and keeps its memory. */
#define TABLE_CLEAR(table) (table_clear(&(table)->index), (table)->count = 0)

/* Frees its memory, and leaves it empty. */
#define TABLE_RELEASE(table) \
    (free((table)->items), free((table)->index.slots), memset(table, 0, sizeof *(table)))

/* The rest serves the macros above, and tables whose keys get their size at run time. */

struct table_items {
    uint8_t *bytes;
    size_t item_size, key_size;
};

#define TABLE_ITEMS(table)                                                    \
    ((struct table_items){ (uint8_t *)(table)->items, sizeof *(table)->items, \
                           sizeof((table)->items->key) })

/* The compiler objects to a key of another type. */
#define TABLE_KEY(table, wanted) ((const __typeof__((table)->items->key) *){ wanted })

/* The key's slot, or else the empty one where it belongs. There must be an empty one. */
static inline uint32_t *table_slot(const struct table_index *index, struct table_items items,
                                   const void *key)
{
    for (uint64_t at = hash_bytes(0, key, items.key_size);; at++) {
        uint32_t *slot = &index->slots[at & (index->size - 1)];
        if (!*slot || memcmp(items.bytes + (*slot - 1) * items.item_size, key, items.key_size) == 0)
            return slot;
    }
}

static inline void *table_find(const struct table_index *index, struct table_items items,
                               const void *key)
{
    uint32_t number = index->size ? *table_slot(index, items, key) : 0;
    return number ? items.bytes + (number - 1) * items.item_size : NULL;
}

static inline bool table_grow(struct table_index *index, struct table_items items, size_t count)
{
    struct table_index grown = { .size = index->size ? 2 * index->size : 16 };
    grown.slots = count < UINT32_MAX / 2 ? calloc(grown.size, sizeof *grown.slots) : NULL;
    if (!grown.slots)
        return false;
    for (size_t i = 0; i < count; i++)
        *table_slot(&grown, items, items.bytes + i * items.item_size) = (uint32_t)i + 1;
    free(index->slots);
    *index = grown;
    return true;
}

static inline void *table_add(struct table_index *index, struct table_items items, size_t *count,
                              const void *key)
{
    if (2 * *count >= index->size && !table_grow(index, items, *count))
        return NULL;
    uint32_t *slot = table_slot(index, items, key);
    if (!*slot) {
        uint8_t *item = memset(items.bytes + *count * items.item_size, 0, items.item_size);
        memcpy(item, key, items.key_size);
        *count += 1;
        *slot = (uint32_t)*count;
    }
    return items.bytes + (*slot - 1) * items.item_size;
}

static inline void table_clear(struct table_index *index)
{
    if (index->size)
        memset(index->slots, 0, index->size * sizeof *index->slots);
}

#endif
