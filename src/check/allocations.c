#include "check/allocations.h"

#include "check/describe.h"

#define LARGEST_SHOWN 3U
#define HEAP_OVERHEAD_BYTES 32U /* before its first block */

struct hole {
    uint32_t size;
    const struct block *before, *after;
};

/* Free space at the top of the heap is not a hole. */
static struct hole largest_hole(const struct memory *memory, const pvrsim_heap *heap,
                                bool any_will_do)
{
    struct hole largest = { 0 };
    const struct block *before = NULL;
    uint32_t free_from = memory->heap_floor + HEAP_OVERHEAD_BYTES, size;
    for (uint32_t at = 0; pvrsim_heap_next_block(heap, at + 1, &at, &size);) {
        const struct block *block = blocks_at(&memory->blocks, false, at);
        if (at > free_from && at - free_from > largest.size)
            largest = (struct hole){ at - free_from, before, block };
        if (largest.size && any_will_do)
            break;
        before = block;
        free_from = at + (size + 4 + 31) / 32 * 32;
    }
    return largest;
}

static void report_fragmented(const struct memory *memory, const pvrsim_heap *heap, size_t size)
{
    if (!REPORT(memory->report, VRAM_FRAGMENTED, WARNING, memory->failure_site,
                "%zu bytes cannot be allocated: %u are free, but no more than %u in one piece",
                size, pvrsim_heap_available(heap), pvrsim_heap_largest(heap)))
        return;
    struct hole hole = largest_hole(memory, heap, false);
    if (hole.before)
        report_note(memory->report, hole.before->site,
                    "a hole of %u bytes follows %s, allocated here", hole.size,
                    describe_block(hole.before).text);
    if (hole.after)
        report_note(memory->report, hole.after->site,
                    "a hole of %u bytes ends at %s, allocated here", hole.size,
                    describe_block(hole.after).text);
    report_help(memory->report,
                "allocate what lives longest first, keep pools of one size, or call "
                "pvr_mem_reset() between levels");
}

static void report_exhausted(const struct memory *memory, const struct leaks *leaks,
                             const pvrsim_heap *heap, size_t size)
{
    if (!REPORT(memory->report, VRAM_EXHAUSTED, WARNING, memory->failure_site,
                "%zu bytes cannot be allocated: %u are free, of which one block can take %u", size,
                pvrsim_heap_available(heap), pvrsim_heap_largest(heap)))
        return;
    const struct block *largest[LARGEST_SHOWN] = { 0 };
    for (const struct block *live = NULL; (live = blocks_next(&memory->blocks, false, live));) {
        const struct block *block = live;
        for (uint32_t i = 0; block && i < LARGEST_SHOWN; i++) {
            const struct block *displaced = largest[i];
            if (!displaced || block->size > displaced->size) {
                largest[i] = block;
                block = displaced;
            }
        }
    }
    for (uint32_t i = 0; i < LARGEST_SHOWN && largest[i]; i++)
        report_note(memory->report, largest[i]->site,
                    "%s was allocated here; this line holds %u bytes in all",
                    describe_block(largest[i]).text, leaks_bytes_of(leaks, largest[i]->site));
    report_note(memory->report, memory->init_site,
                "pvr_init reserved %u bytes here, %u of them for vertices",
                memory->layout.heap_base, 2 * memory->layout.vertex_buffer_size);
    report_help(memory->report,
                "use VQ or paletted textures, a smaller vertex_buf_size, or eviction; if "
                "NULL is expected here, call pvrsim_next_alloc_may_fail() first");
}

static void report_early_use(const struct memory *memory)
{
    if (REPORT(memory->report, BAD_FREE, ERROR, report_site(memory->report),
               "%s is called while there is no heap; KallistiOS asserts",
               report_call(memory->report)))
        report_help(memory->report, "use video memory only between pvr_init() and pvr_shutdown()");
}

static void judge_failure(const struct allocations *allocations, const struct event *event)
{
    struct memory *memory = allocations->memory;
    memory->failed = true;
    memory->failure_site = report_site(memory->report);
    memory->failure_size = event->block.size;
    if (event->block.may_fail || event->block.injected)
        return;
    const pvrsim_heap *heap = event->block.heap;
    if (event->block.size <= pvrsim_heap_available(heap) && largest_hole(memory, heap, true).size)
        report_fragmented(memory, heap, event->block.size);
    else
        report_exhausted(memory, allocations->leaks, heap, event->block.size);
}

static struct block *add_block(const struct allocations *allocations, uint32_t offset, size_t size,
                               bool sub)
{
    struct memory *memory = allocations->memory;
    struct block wanted = {
        .offset = offset,
        .size = size < PVRSIM_VRAM_SIZE - offset ? size : PVRSIM_VRAM_SIZE - offset,
        .sub = sub,
        .site = report_site(memory->report),
    };
    /* Earlier polygons keep the meaning that the memory had for them. */
    watch_before_write(allocations->watch, offset, wanted.size);
    written_set(&memory->written, offset, wanted.size, false);
    struct block *block = blocks_add(&memory->blocks, &wanted);
    if (!block) {
        /* Ownership can no longer be judged. */
        memory->running = false;
        report_out_of_memory(memory->report);
    }
    return block;
}

void allocations_alloc(const struct allocations *allocations, const struct event *event)
{
    struct memory *memory = allocations->memory;

    if (!event->block.heap) {
        report_early_use(memory);
        return;
    }
    if (!event->block.ok) {
        judge_failure(allocations, event);
        return;
    }

    struct block *block =
        add_block(allocations, event->block.pointer % PVRSIM_VRAM_SIZE, event->block.size, false);
    if (!block)
        return;
    block->may_fail = event->block.may_fail;
    block->fresh = block->offset >= memory->heap_top;
    if (block_end(block) > memory->heap_top)
        memory->heap_top = block_end(block);
    if (block->offset < memory->heap_floor)
        memory->heap_floor = block->offset - HEAP_OVERHEAD_BYTES;
    memory_set_writer(memory, block->offset, block->size, NULL);
    leaks_allocated(allocations->leaks, block);
}

void allocations_sub_alloc(const struct allocations *allocations, const struct event *event)
{
    uint32_t offset;
    if (memory_offset_of(allocations->memory, event->block.pointer, &offset) && event->block.size)
        add_block(allocations, offset, event->block.size, true);
}

static void report_bad_free(const struct memory *memory, uintptr_t pointer)
{
    uint32_t site = report_site(memory->report), offset;
    if (!memory_offset_of(memory, pointer, &offset)) {
        if (REPORT(memory->report, BAD_FREE, ERROR, site,
                   "pvr_mem_free is given a pointer that is not in texture memory"))
            report_help(memory->report,
                        "free exactly what pvr_mem_malloc() returned; main memory takes free()");
        return;
    }
    const struct block *block = blocks_at(&memory->blocks, false, offset);
    /* A short codebook's base lies up to a whole codebook before its block. */
    const struct block *next =
        blocks_first(&memory->blocks, false, offset, offset + TEXEL_CODEBOOK_BYTES + 1);
    if (!report_open(memory->report, RULE_BAD_FREE, FINDING_ERROR, site, subject_of_block(block)))
        return;
    report_about(memory->report, FINDING_NONE, offset);
    if (block && !block->live && block->offset == offset) {
        report_message(memory->report, "%s is freed twice", describe_block(block).text);
        note_life(memory->report, block);
        report_help(memory->report, "free a block once, and forget the pointer when you do");
        return;
    }
    if (block && block->live && block_holds(block, offset)) {
        report_message(memory->report, "the freed pointer is %u bytes into %s",
                       offset - block->offset, describe_block(block).text);
        note_life(memory->report, block);
    } else if (next) {
        report_message(memory->report, "the freed pointer is %u bytes before %s",
                       next->offset - offset, describe_block(next).text);
        note_life(memory->report, next);
    } else {
        report_message(memory->report, "no block starts at the freed address 0x%06x", offset);
    }
    report_help(memory->report,
                "free exactly what pvr_mem_malloc() returned, not a pointer made from it");
}

void allocations_free(struct memory *memory, const struct event *event)
{
    struct block *block =
        blocks_at(&memory->blocks, false, event->block.pointer % PVRSIM_VRAM_SIZE);
    if (event->block.ok) {
        if (block && block->live)
            blocks_free(&memory->blocks, block, report_site(memory->report));
    } else if (event->block.heap || block) {
        report_bad_free(memory, event->block.pointer);
    } else {
        report_early_use(memory);
    }
}

void allocations_reset(struct memory *memory)
{
    blocks_free_all(&memory->blocks, report_site(memory->report));
    memory->heap_floor = PVRSIM_VRAM_SIZE;
}

void allocations_sub_free(struct memory *memory, const struct event *event)
{
    uint32_t offset;
    if (!memory_offset_of(memory, event->block.pointer, &offset))
        return;
    struct block *sub = blocks_at(&memory->blocks, true, offset);
    if (sub && sub->live && sub->offset == offset) {
        blocks_free(&memory->blocks, sub, report_site(memory->report));
        return;
    }
    if (!REPORT(memory->report, BAD_FREE, ERROR, report_site(memory->report),
                "no live sub-block starts at the freed address 0x%06x", offset))
        return;
    report_about(memory->report, FINDING_NONE, offset);
    if (sub)
        note_life(memory->report, sub);
    report_help(memory->report, "give pvrsim_sub_free() what pvrsim_sub_alloc() was given, once");
}

void allocations_label(struct memory *memory, const struct event *event)
{
    uint32_t offset;
    struct block *block = memory_offset_of(memory, event->block.pointer, &offset)
                              ? memory_live_block_at(memory, offset)
                              : NULL;
    if (block && !blocks_label(block, event->block.label))
        report_out_of_memory(memory->report);
}
