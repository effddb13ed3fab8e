/*
 * Says which record each address of VRAM belongs to, in constant time. A record lives until all its
 * addresses have gone to others and nobody holds it, so memory is bounded however long a run is.
 */
#ifndef CHECK_LEDGER_H
#define CHECK_LEDGER_H

#include <pvrsim/device.h>
#include <stdbool.h>

/* The first member of every record, which comes from calloc(). */
struct ledger_record {
    uint32_t references;
};

struct ledger {
    struct ledger_record **slots;
    uint32_t log2_slot_bytes;
    uint32_t first_used, end_used;
};

bool ledger_init(struct ledger *ledger, uint32_t log2_slot_bytes);
void ledger_destroy(struct ledger *ledger);

/* Gives `record`, which may be NULL, every slot that the range touches. */
void ledger_assign(struct ledger *ledger, uint32_t offset, uint32_t size, void *record);
void ledger_clear(struct ledger *ledger);

static inline void *ledger_at(const struct ledger *ledger, uint32_t offset)
{
    return ledger->slots[offset % PVRSIM_VRAM_SIZE >> ledger->log2_slot_bytes];
}

/* Both accept NULL. */
void *ledger_hold(void *record);
void ledger_release(void *record);

#endif
