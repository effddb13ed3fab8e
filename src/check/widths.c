#include "check/widths.h"

#include "check/describe.h"

static void report_store(const struct memory *memory, uint32_t address, uint32_t site,
                         enum finding_severity severity, const char *what)
{
    const struct block *block =
        address & PVRSIM_VIEW_64 ? memory_live_block_at(memory, address % PVRSIM_VRAM_SIZE) : NULL;
    if (!REPORT_ON(memory->report, RULE_NARROW_VRAM_ACCESS, severity, site, subject_of_block(block),
                   "%s to %s; a console may lose it or damage its neighbour", what,
                   block ? describe_block(block).text : "video memory"))
        return;
    if (block) {
        report_about(memory->report, FINDING_NONE, address % PVRSIM_VRAM_SIZE);
        note_life(memory->report, block);
    }
    report_help(memory->report,
                "store 16 or 32 bits at a time through a volatile pointer, or build the "
                "image in main memory and upload it");
}

static void report_byte(const struct memory *memory, uint32_t address, uint32_t site)
{
    report_store(memory, address, site, FINDING_ERROR, "a single byte is stored");
}

void widths_settle(struct widths *widths)
{
    const uint8_t *bytes = widths->memory->vram + widths->address % PVRSIM_VRAM_SIZE;
    uint32_t count = widths->count;
    widths->count = 0;
    if (count >= MEMSET_SHORTEST_BY_WORDS && memcmp(bytes, bytes + 1, count - 1) == 0) {
        report_store(widths->memory, widths->address, widths->site, FINDING_WARNING,
                     "this loop fills bytes, and even as a memset it ends by storing a single one");
        return;
    }
    for (uint32_t i = 0; i < count; i++)
        report_byte(widths->memory, widths->address + i, widths->site);
}

void widths_judge_store(struct widths *widths, uint32_t address, uint32_t size, uint32_t site)
{
    const struct memory *memory = widths->memory;
    bool same_line = size == 1 && site == widths->site;
    uint32_t end = widths->address + widths->count;
    /* gcc may store a loop's last byte again after it. */
    if (same_line && widths->count > 1 && address == end - 1)
        return;
    if (!same_line || address != end || address % PVRSIM_VRAM_SIZE == 0)
        widths_settle(widths);
    if (size == 1 && address & PVRSIM_VIEW_64)
        *widths = (struct widths){ memory, site, address - widths->count, widths->count + 1 };
    else if (size == 1)
        report_byte(memory, address, site);
    else if ((address | size) % 2)
        report_store(memory, address, site, FINDING_ERROR,
                     "a store of an odd size or address goes");
    else if (size == 8)
        report_store(memory, address, site, FINDING_WARNING, "a 64-bit store goes");
}
