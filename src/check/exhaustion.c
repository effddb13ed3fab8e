/* Running out of video memory, and the leaks that lead there. */
#include "check/parts.h"

#define LARGEST_SHOWN 3U
#define LEAK_GROWTHS 16U
#define LEAK_IDLE_BLOCKS 8U

struct hole {
    uint32_t size;
    const struct block *before, *after;
};

/* Free space at the top of the heap is not a hole. */
static struct hole largest_hole(const struct checker *checker, const pvrsim_heap *heap,
                                bool any_will_do)
{
    struct hole largest = { 0 };
    const struct block *before = NULL;
    uint32_t free_from = checker->blocks.floor + 32, size;
    for (uint32_t at = 0; pvrsim_heap_next_block(heap, at + 1, &at, &size);) {
        const struct block *block = ledger_at(&checker->blocks.heap, at);
        if (at > free_from && at - free_from > largest.size)
            largest = (struct hole){ at - free_from, before, block };
        if (largest.size && any_will_do)
            break;
        before = block;
        free_from = at + (size + 4 + 31) / 32 * 32;
    }
    return largest;
}

static void report_fragmented(struct checker *checker, const pvrsim_heap *heap, size_t size)
{
    if (!REPORT(checker, VRAM_FRAGMENTED, WARNING, checker->blocks.failure_site,
                "%zu bytes cannot be allocated: %u are free, but no more than %u in one piece",
                size, pvrsim_heap_available(heap), pvrsim_heap_largest(heap)))
        return;
    struct hole hole = largest_hole(checker, heap, false);
    if (hole.before)
        report_note(checker, hole.before->site, "a hole of %u bytes follows %s, allocated here",
                    hole.size, describe_block(hole.before).text);
    if (hole.after)
        report_note(checker, hole.after->site, "a hole of %u bytes ends at %s, allocated here",
                    hole.size, describe_block(hole.after).text);
    report_help(checker, "allocate what lives longest first, keep pools of one size, or call "
                         "pvr_mem_reset() between levels");
}

static void report_exhausted(struct checker *checker, const pvrsim_heap *heap, size_t size)
{
    if (!REPORT(checker, VRAM_EXHAUSTED, WARNING, checker->blocks.failure_site,
                "%zu bytes cannot be allocated: %u are free, of which one block can take %u", size,
                pvrsim_heap_available(heap), pvrsim_heap_largest(heap)))
        return;
    const struct block *largest[LARGEST_SHOWN] = { 0 };
    for (const struct block *live = checker->blocks.live; live; live = live->next) {
        const struct block *block = live;
        for (uint32_t i = 0; block && i < LARGEST_SHOWN; i++) {
            const struct block *displaced = largest[i];
            if (!displaced || block->size > displaced->size) {
                largest[i] = block;
                block = displaced;
            }
        }
    }
    for (uint32_t i = 0; i < LARGEST_SHOWN && largest[i]; i++) {
        const struct site_record *record = site_record(checker, largest[i]->site);
        if (record)
            report_note(checker, largest[i]->site,
                        "%s was allocated here; this line holds %u bytes in all",
                        describe_block(largest[i]).text, record->live_bytes);
    }
    report_note(checker, checker->init_site,
                "pvr_init reserved %u bytes here, %u of them for vertices", checker->init.heap_base,
                2 * checker->init.vertex_buffer_size);
    report_help(checker, "use VQ or paletted textures, a smaller vertex_buf_size, or eviction; if "
                         "NULL is expected here, call pvrsim_next_alloc_may_fail() first");
}

void exhaustion_failed(struct checker *checker, const struct event *event, bool expected)
{
    struct blocks *blocks = &checker->blocks;
    blocks->failed = true;
    blocks->failure_site = site_now(checker);
    blocks->failure_size = event->block.size;
    if (expected)
        return;
    const pvrsim_heap *heap = event->block.heap;
    if (event->block.size <= pvrsim_heap_available(heap) && largest_hole(checker, heap, true).size)
        report_fragmented(checker, heap, event->block.size);
    else
        report_exhausted(checker, heap, event->block.size);
}

bool exhaustion_judge_null(struct checker *checker, uint32_t site, const char *role)
{
    const struct blocks *blocks = &checker->blocks;
    if (blocks->failed && REPORT(checker, VRAM_EXHAUSTED, ERROR, site,
                                 "%s is the NULL of a failed allocation", role)) {
        report_note(checker, blocks->failure_site, "%zu bytes could not be allocated here",
                    blocks->failure_size);
        report_help(checker, "check the result of pvr_mem_malloc(); KallistiOS takes NULL for the "
                             "start of video memory, where the vertex buffers are");
    }
    return blocks->failed;
}

/* While a program runs, blocks that were never drawn may be ones that it is still loading. */
static void judge_leak(struct checker *checker, uint32_t site, bool count_undrawn)
{
    struct site_record *record = &checker->sites.items[site];
    uint32_t recent = record->growth_frames[record->growths % COUNT_OF(record->growth_frames)];
    uint32_t idle = 0, last_drawn = 0;
    for (const struct block *block = checker->blocks.live; block; block = block->next) {
        if (block->site != site || block->drawn_frame >= recent ||
            (!block->drawn_frame && !count_undrawn))
            continue;
        idle++;
        last_drawn = block->drawn_frame > last_drawn ? block->drawn_frame : last_drawn;
    }
    if (idle < LEAK_IDLE_BLOCKS)
        return;
    record->leak_reported = true;
    if (!REPORT(checker, VRAM_LEAK, WARNING, site,
                "memory from this line has grown in %u frames, to %u bytes in %u blocks",
                record->growths, record->live_bytes, record->live_blocks))
        return;
    if (last_drawn)
        report_note(checker, site, "%u of them have not been drawn since frame %u", idle,
                    last_drawn);
    else
        report_note(checker, site, "%u of them were never drawn", idle);
    report_help(checker, "free each texture once the last scene that draws it has rendered");
}

void exhaustion_allocated(struct checker *checker, const struct block *block)
{
    struct site_record *record = site_record(checker, block->site);
    if (!record)
        return;
    record->live_blocks++;
    record->live_bytes += block->size;
    if (record->live_bytes <= record->peak_bytes || block->may_fail)
        return;
    record->peak_bytes = record->live_bytes;

    uint32_t kept = COUNT_OF(record->growth_frames);
    if (record->growth_frames[(record->growths + kept - 1) % kept] == checker->frame)
        return;
    if (!record->growths)
        record->first_growth_frame = checker->frame;
    record->growth_frames[record->growths++ % kept] = checker->frame;

    /* At 16, 32, 64 and so on, so that walking the blocks costs each a constant share. */
    if (!record->leak_reported && record->growths >= LEAK_GROWTHS &&
        !(record->growths & (record->growths - 1)))
        judge_leak(checker, block->site, false);
}

void exhaustion_freed(struct checker *checker, const struct block *block)
{
    if (block->site >= checker->sites.count)
        return;
    checker->sites.items[block->site].live_blocks--;
    checker->sites.items[block->site].live_bytes -= block->size;
}

void exhaustion_judge_growth(struct checker *checker)
{
    for (uint32_t site = 0; site < checker->sites.count; site++) {
        const struct site_record *record = &checker->sites.items[site];
        if (record->leak_reported || record->growths < LEAK_GROWTHS)
            continue;
        uint32_t last =
            record->growth_frames[(record->growths - 1) % COUNT_OF(record->growth_frames)];
        uint32_t interval = (last - record->first_growth_frame) / (record->growths - 1);
        bool still_growing = checker->frame - last <= 2 * interval + 1;
        bool ran_out = checker->blocks.failed && checker->blocks.failure_site == site;
        if (still_growing || ran_out)
            judge_leak(checker, site, true);
    }
}

void exhaustion_judge_shutdown(struct checker *checker)
{
    exhaustion_judge_growth(checker);
    for (uint32_t site = 0; site < checker->sites.count; site++) {
        const struct site_record *record = &checker->sites.items[site];
        if (!record->live_blocks || record->leak_reported ||
            !REPORT(checker, VRAM_LEAK, NOTE, site,
                    "%u bytes in %u %s from this line are still allocated at pvr_shutdown",
                    record->live_bytes, record->live_blocks,
                    record->live_blocks == 1 ? "block" : "blocks"))
            continue;
        report_help(checker,
                    "that is harmless at exit; free them if this code runs for each level");
    }
}
