/*
 * Says which item each byte of VRAM belongs to. A look-up takes constant time, and a change takes
 * time for each 4 KB page that it covers, however many items there are.
 *
 * An item lives until all its bytes have gone to others and nobody holds it, so memory is bounded
 * however long a run is.
 */
#ifndef TRACE_RANGES_H
#define TRACE_RANGES_H

#include "support/array.h"

/* Part of what an item has: it never crosses a page. */
struct range {
    uint32_t offset, end;
    void *item;
};

/* Zeroed, it is empty. */
struct ranges {
    struct range_page *pages;
};

/* Zeroed, and held by the caller. `dispose` may be NULL. NULL if memory runs out. */
void *ranges_create_item(size_t size, void (*dispose)(void *item));

/* Both accept NULL. */
void *ranges_hold_item(void *item);
void ranges_drop_item(void *item);

/* `item` may be NULL. False, with nothing changed, if memory runs out. */
bool ranges_set(struct ranges *ranges, uint32_t offset, uint32_t size, void *item);

/* NULL for none, as it is past the end of VRAM. */
void *ranges_at(const struct ranges *ranges, uint32_t offset);

/* The first that overlaps the bytes from `offset` up to `end`, or NULL. */
const struct range *ranges_first(const struct ranges *ranges, uint32_t offset, uint32_t end);

/* Frees everything and leaves it empty. */
void ranges_clear(struct ranges *ranges);

#endif
