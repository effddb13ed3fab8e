#include "check/leaks.h"

#define LEAK_GROWTHS 16U
#define LEAK_IDLE_BLOCKS 8U

/* While a program runs, blocks that were never drawn may be ones that it is still loading. */
static void judge_leak(const struct leaks *leaks, struct holdings *held, bool count_undrawn)
{
    uint32_t site = held->key;
    uint32_t recent = held->growth_frames[held->growths % COUNT_OF(held->growth_frames)];
    uint32_t idle = 0, last_drawn = 0;
    for (const struct block *block = NULL;
         (block = blocks_next(&leaks->memory->blocks, false, block));) {
        if (block->site != site || block->drawn_frame >= recent ||
            (!block->drawn_frame && !count_undrawn))
            continue;
        idle++;
        last_drawn = block->drawn_frame > last_drawn ? block->drawn_frame : last_drawn;
    }
    if (idle < LEAK_IDLE_BLOCKS)
        return;
    held->reported = true;
    if (!REPORT_ON(leaks->memory->report, RULE_VRAM_LEAK, FINDING_WARNING, held->key,
                   ((struct subject){ held->key, "" }),
                   "memory from this line has grown in %u frames, to %u bytes in %u blocks",
                   held->growths, held->live_bytes, held->live_blocks))
        return;
    if (last_drawn)
        report_note(leaks->memory->report, site, "%u of them have not been drawn since frame %u",
                    idle, last_drawn);
    else
        report_note(leaks->memory->report, site, "%u of them were never drawn", idle);
    report_help(leaks->memory->report,
                "free each texture once the last scene that draws it has rendered");
}

void leaks_allocated(struct leaks *leaks, const struct block *block)
{
    struct holdings *held = TABLE_ADD(&leaks->sites, &block->site);
    if (!held) {
        report_out_of_memory(leaks->memory->report);
        return;
    }
    held->live_blocks++;
    held->live_bytes += block->size;
    if (held->live_bytes <= held->peak_bytes || block->may_fail)
        return;
    held->peak_bytes = held->live_bytes;

    uint32_t kept = COUNT_OF(held->growth_frames);
    if (held->growth_frames[(held->growths + kept - 1) % kept] ==
        report_frame(leaks->memory->report))
        return;
    if (!held->growths)
        held->first_growth_frame = report_frame(leaks->memory->report);
    held->growth_frames[held->growths++ % kept] = report_frame(leaks->memory->report);

    /* At 16, 32, 64 and so on, so that walking the blocks costs each a constant share. */
    if (!held->reported && held->growths >= LEAK_GROWTHS && !(held->growths & (held->growths - 1)))
        judge_leak(leaks, held, false);
}

void leaks_freed(struct leaks *leaks, const struct block *block)
{
    struct holdings *held = TABLE_FIND(&leaks->sites, &block->site);
    if (!held)
        return;
    held->live_blocks--;
    held->live_bytes -= block->size;
}

uint32_t leaks_bytes_of(const struct leaks *leaks, uint32_t site)
{
    const struct holdings *held = TABLE_FIND(&leaks->sites, &site);
    return held ? held->live_bytes : 0;
}

void leaks_judge_growth(struct leaks *leaks)
{
    for (size_t i = 0; i < leaks->sites.count; i++) {
        struct holdings *held = &leaks->sites.items[i];
        if (held->reported || held->growths < LEAK_GROWTHS)
            continue;
        uint32_t last = held->growth_frames[(held->growths - 1) % COUNT_OF(held->growth_frames)];
        uint32_t interval = (last - held->first_growth_frame) / (held->growths - 1);
        bool still_growing = report_frame(leaks->memory->report) - last <= 2 * interval + 1;
        bool ran_out = leaks->memory->failed && leaks->memory->failure_site == held->key;
        if (still_growing || ran_out)
            judge_leak(leaks, held, true);
    }
}

void leaks_judge_shutdown(struct leaks *leaks)
{
    leaks_judge_growth(leaks);
    for (size_t i = 0; i < leaks->sites.count; i++) {
        struct holdings *held = &leaks->sites.items[i];
        if (!held->live_blocks || held->reported ||
            !REPORT_ON(leaks->memory->report, RULE_VRAM_LEAK, FINDING_NOTE, held->key,
                       ((struct subject){ held->key, "" }),
                       "%u bytes in %u %s from this line are still allocated at pvr_shutdown",
                       held->live_bytes, held->live_blocks,
                       held->live_blocks == 1 ? "block" : "blocks"))
            continue;
        report_help(leaks->memory->report,
                    "that is harmless at exit; free them if this code runs for each level");
    }
}
