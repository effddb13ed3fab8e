#include "check/ledger.h"

#include <stdlib.h>

bool ledger_init(struct ledger *ledger, uint32_t log2_slot_bytes)
{
    *ledger = (struct ledger){
        .slots = calloc(PVRSIM_VRAM_SIZE >> log2_slot_bytes, sizeof(struct ledger_record *)),
        .log2_slot_bytes = log2_slot_bytes,
        .first_used = PVRSIM_VRAM_SIZE,
    };
    return ledger->slots != NULL;
}

void ledger_destroy(struct ledger *ledger)
{
    ledger_clear(ledger);
    free(ledger->slots);
}

static void drop(struct ledger_record *record, uint32_t references)
{
    if (record && (record->references -= references) == 0)
        free(record);
}

void ledger_assign(struct ledger *ledger, uint32_t offset, uint32_t size, void *record)
{
    if (!size || offset >= PVRSIM_VRAM_SIZE)
        return;
    uint32_t end = size < PVRSIM_VRAM_SIZE - offset ? offset + size : PVRSIM_VRAM_SIZE;
    struct ledger_record *owner = record;
    struct ledger_record **slot = ledger->slots + (offset >> ledger->log2_slot_bytes);
    struct ledger_record **last = ledger->slots + ((end - 1) >> ledger->log2_slot_bytes);
    if (owner) {
        owner->references += last - slot + 1;
        ledger->first_used = offset < ledger->first_used ? offset : ledger->first_used;
        ledger->end_used = end > ledger->end_used ? end : ledger->end_used;
    }
    while (slot <= last) {
        struct ledger_record *former = *slot;
        uint32_t run = 0;
        for (; slot <= last && *slot == former; slot++, run++)
            if (former != owner)
                *slot = owner;
        drop(former, run);
    }
}

void ledger_clear(struct ledger *ledger)
{
    if (ledger->first_used < ledger->end_used)
        ledger_assign(ledger, ledger->first_used, ledger->end_used - ledger->first_used, NULL);
    ledger->first_used = PVRSIM_VRAM_SIZE;
    ledger->end_used = 0;
}

void *ledger_hold(void *record)
{
    if (record)
        ((struct ledger_record *)record)->references++;
    return record;
}

void ledger_release(void *record)
{
    drop(record, 1);
}
