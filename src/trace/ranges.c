#include "trace/ranges.h"

#include "pvr_sim/vram.h"

#include <stdalign.h>
#include <stddef.h>

struct range_page {
    ARRAY(struct range) ranges; /* sorted */
};

/* It lies just before the item. */
struct item_header {
    alignas(max_align_t) size_t holders;
    void (*dispose)(void *item);
};

void *ranges_create_item(size_t size, void (*dispose)(void *item))
{
    struct item_header *header = calloc(1, sizeof *header + size);
    if (!header)
        return NULL;
    *header = (struct item_header){ 1, dispose };
    return header + 1;
}

void *ranges_hold_item(void *item)
{
    if (item)
        ((struct item_header *)item - 1)->holders++;
    return item;
}

void ranges_drop_item(void *item)
{
    struct item_header *header = item ? (struct item_header *)item - 1 : NULL;
    if (!header || --header->holders)
        return;
    if (header->dispose)
        header->dispose(item);
    free(header);
}

/* A page that has many ranges has them of much the same size, so a guess lands close. */
static size_t first_ending_after(const struct range_page *page, uint32_t offset)
{
    const struct range *ranges = page->ranges.items;
    size_t count = page->ranges.count, index = offset % SIM_PAGE_BYTES * count / SIM_PAGE_BYTES;
    while (index < count && ranges[index].end <= offset)
        index++;
    while (index && ranges[index - 1].end > offset)
        index--;
    return index;
}

/* Appends to `made`, or lengthens its last range if that has the same item. */
static void join(struct range *made, size_t *count, struct range range)
{
    if (!range.item || range.offset >= range.end)
        return;
    if (*count && made[*count - 1].item == range.item && made[*count - 1].end == range.offset) {
        made[*count - 1].end = range.end;
    } else {
        ranges_hold_item(range.item);
        made[(*count)++] = range;
    }
}

/* The page has room for two more. Ranges that only touch the new one are made again with it. */
static void set_in_page(struct range_page *page, struct range wanted)
{
    struct range *ranges = page->ranges.items, made[3];
    size_t first = first_ending_after(page, wanted.offset - (wanted.offset != 0)), end = first;
    while (end < page->ranges.count && ranges[end].offset <= wanted.end)
        end++;

    size_t count = 0;
    if (first < end)
        join(made, &count,
             (struct range){ ranges[first].offset, wanted.offset, ranges[first].item });
    join(made, &count, wanted);
    if (first < end)
        join(made, &count, (struct range){ wanted.end, ranges[end - 1].end, ranges[end - 1].item });

    for (size_t i = first; i < end; i++)
        ranges_drop_item(ranges[i].item);
    memmove(ranges + first + count, ranges + end, (page->ranges.count - end) * sizeof *ranges);
    memcpy(ranges + first, made, count * sizeof *ranges);
    page->ranges.count = page->ranges.count - (end - first) + count;
}

bool ranges_set(struct ranges *ranges, uint32_t offset, uint32_t size, void *item)
{
    if (!size || offset >= PVRSIM_VRAM_SIZE || (!item && !ranges->pages))
        return true;
    if (!ranges->pages && !(ranges->pages = calloc(SIM_PAGE_COUNT, sizeof *ranges->pages)))
        return false;
    uint32_t end = size < PVRSIM_VRAM_SIZE - offset ? offset + size : PVRSIM_VRAM_SIZE;
    struct range_page *first = &ranges->pages[offset / SIM_PAGE_BYTES];
    struct range_page *last = &ranges->pages[(end - 1) / SIM_PAGE_BYTES];
    for (struct range_page *page = first; page <= last; page++)
        if ((item || page->ranges.count) && !ARRAY_RESERVE(&page->ranges, page->ranges.count + 2))
            return false;

    for (struct range_page *page = first; page <= last; page++) {
        uint32_t stop = page == last ? end : offset - offset % SIM_PAGE_BYTES + SIM_PAGE_BYTES;
        if (item || page->ranges.count)
            set_in_page(page, (struct range){ offset, stop, item });
        offset = stop;
    }
    return true;
}

const struct range *ranges_first(const struct ranges *ranges, uint32_t offset, uint32_t end)
{
    end = end < PVRSIM_VRAM_SIZE ? end : PVRSIM_VRAM_SIZE;
    for (uint32_t number = offset / SIM_PAGE_BYTES;
         ranges->pages && offset < end && number * SIM_PAGE_BYTES < end; number++) {
        const struct range_page *page = &ranges->pages[number];
        size_t index = first_ending_after(page, offset);
        if (index < page->ranges.count)
            return page->ranges.items[index].offset < end ? &page->ranges.items[index] : NULL;
    }
    return NULL;
}

void *ranges_at(const struct ranges *ranges, uint32_t offset)
{
    if (!ranges->pages || offset >= PVRSIM_VRAM_SIZE)
        return NULL;
    const struct range_page *page = &ranges->pages[offset / SIM_PAGE_BYTES];
    size_t index = first_ending_after(page, offset);
    bool held = index < page->ranges.count && page->ranges.items[index].offset <= offset;
    return held ? page->ranges.items[index].item : NULL;
}

void ranges_clear(struct ranges *ranges)
{
    for (uint32_t number = 0; ranges->pages && number < SIM_PAGE_COUNT; number++) {
        struct range_page *page = &ranges->pages[number];
        for (size_t i = 0; i < page->ranges.count; i++)
            ranges_drop_item(page->ranges.items[i].item);
        free(page->ranges.items);
    }
    free(ranges->pages);
    ranges->pages = NULL;
}
