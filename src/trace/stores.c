#include "trace/stores.h"

#include "support/bits.h"

void stores_flush(struct stores *stores)
{
    for (uint32_t i = 0; i < stores->count; i++) {
        const struct pending_stores *pending = &stores->pending[i];
        stores->send(stores->user,
                     &(struct record){ .type = RECORD_WRITTEN,
                                       .written = { pending->page, (const uint8_t *)pending->words,
                                                    pending->site } });
        stores->latest[pending->page] = 0;
    }
    stores->count = 0;
}

static struct pending_stores *pending_for(struct stores *stores, uint32_t page, uint32_t site)
{
    for (uint32_t at = stores->latest[page]; at; at = stores->pending[at - 1].earlier)
        if (stores->pending[at - 1].site == site)
            return &stores->pending[at - 1];
    if (stores->count == STORES_MAX_PENDING)
        stores_flush(stores);
    struct pending_stores *pending = &stores->pending[stores->count++];
    *pending =
        (struct pending_stores){ .page = page, .site = site, .earlier = stores->latest[page] };
    stores->latest[page] = stores->count;
    return pending;
}

static void add_words(struct stores *stores, uint32_t page, uint32_t first, uint32_t end,
                      uint32_t site)
{
    struct pending_stores *own = pending_for(stores, page, site);
    bits_set_range(own->words, first, end);

    /* Lines that take turns at a word would cost a record each time, so the last keeps it. */
    for (struct pending_stores *later = &stores->pending[stores->latest[page] - 1];
         site != SITE_UNKNOWN && later != own; later = &stores->pending[later->earlier - 1])
        bits_clear_range(later->words, first, end);
}

void stores_add(struct stores *stores, uint32_t offset, uint32_t size, uint32_t site)
{
    uint32_t end = size < PVRSIM_VRAM_SIZE - offset ? offset + size : PVRSIM_VRAM_SIZE;
    while (offset < end) {
        uint32_t start = offset - offset % SIM_PAGE_BYTES;
        uint32_t stop = end - start < SIM_PAGE_BYTES ? end : start + SIM_PAGE_BYTES;
        add_words(stores, start / SIM_PAGE_BYTES, (offset - start) / 2, (stop - start + 1) / 2,
                  site);
        offset = stop;
    }
}
