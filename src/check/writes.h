/* Every write to VRAM: who made it, and whether the memory was theirs. */
#ifndef CHECK_WRITES_H
#define CHECK_WRITES_H

#include "check/watch.h"
#include "check/widths.h"

struct writes {
    struct memory *memory;
    struct watch *watch;
    struct widths widths;
    bool uploading;

    /* Addresses where a store needs only to be noted, and offsets whose writer is `noted_site`. */
    uint32_t quiet_first, quiet_end;
    uint32_t noted_first, noted_end, noted_site;
};

/* Call it when anything but a store happens. */
static inline void writes_interrupt(struct writes *writes)
{
    writes->quiet_end = writes->noted_end = 0;
    if (writes->widths.count)
        widths_settle(&writes->widths);
}

/* Whether an upload's destination is the program's to write. */
void writes_judge_upload(const struct memory *memory, const struct upload *upload, uint32_t site);

void writes_begin_upload(struct writes *writes, const struct upload *upload, uint32_t site,
                         const char *call, bool faulted);
void writes_store(struct writes *writes, uint32_t address, uint32_t size, uint32_t site);
void writes_vram_changed(struct writes *writes, const struct sim_change *change);

#endif
