/* Gathers the program's stores to VRAM into WRITTEN records, one for each page and site. */
#ifndef TRACE_STORES_H
#define TRACE_STORES_H

#include "pvr_sim/vram.h"
#include "trace/record.h"

#define STORES_MAX_PENDING 1024U

struct pending_stores {
    uint32_t page, site;
    uint32_t earlier; /* for the same page, as an index plus 1 */
    uint64_t words[RECORD_WRITTEN_BYTES / 8];
};

/* Zeroed but for `send` and `user`, it is empty. */
struct stores {
    void (*send)(void *user, const struct record *record);
    void *user;

    uint32_t latest[SIM_PAGE_COUNT]; /* indices plus 1 */
    uint32_t count;
    struct pending_stores pending[STORES_MAX_PENDING];
};

/* `site` is SITE_UNKNOWN for a change that no hook announced. */
void stores_add(struct stores *stores, uint32_t offset, uint32_t size, uint32_t site);

/* Call it before any record that has to follow the stores: ALLOC, UPLOAD, RENDER or PRESENT. */
void stores_flush(struct stores *stores);

#endif
