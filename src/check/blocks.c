/* The blocks of the heap and of the program's own allocator, live and freed. */
#include "check/parts.h"

#define SIZE_WORD_BYTES 4U /* the allocator's record, which lies behind each block */
#define SUB_SLOT_BYTES 8U

static struct block *holder(const struct ledger *ledger, uint32_t offset)
{
    struct block *block = ledger_at(ledger, offset);
    return block && block_holds(block, offset) ? block : NULL;
}

struct block *blocks_at(const struct checker *checker, uint32_t offset)
{
    struct block *sub = holder(&checker->blocks.subs, offset);
    return sub ? sub : holder(&checker->blocks.heap, offset);
}

struct block *blocks_live_at(const struct checker *checker, uint32_t offset)
{
    struct block *block = blocks_at(checker, offset);
    return block && block->live ? block : NULL;
}

bool blocks_in_heap(const struct checker *checker, uint32_t offset)
{
    return checker->running && offset >= checker->blocks.floor;
}

bool blocks_is_main_memory(const struct checker *checker, uintptr_t pointer)
{
    const struct block *block =
        pointer < PVRSIM_VRAM_SIZE ? blocks_live_at(checker, pointer) : NULL;
    return !(block && block->offset == pointer) && pointer_is_main_memory(pointer);
}

void blocks_note_life(struct checker *checker, const struct block *block)
{
    if (!block->live)
        report_note(checker, block->free_site, "%s",
                    block->freed_by_reset ? "freed here, with all that was around it"
                                          : "freed here");
    report_note(checker, block->site, "allocated here");
}

static struct block *create(struct checker *checker, uint32_t offset, size_t size, bool sub)
{
    struct block *block = malloc(sizeof *block);
    if (!block) {
        /* Ownership can no longer be judged. */
        checker->running = false;
        report_out_of_memory(checker);
        return NULL;
    }
    *block = (struct block){
        .offset = offset,
        .size = size < PVRSIM_VRAM_SIZE - offset ? size : PVRSIM_VRAM_SIZE - offset,
        .sub = sub,
        .live = true,
        .site = site_now(checker),
        .alloc_tick = ++checker->tick,
    };
    /* Earlier polygons keep the meaning that the memory had for them. */
    watch_before_write(checker, offset, block->size);
    bits_clear_range(checker->writes.written, (offset + 1) / 2, block_end(block) / 2);
    return block;
}

static void retire(struct checker *checker, struct block *block, uint32_t site, bool by_reset)
{
    block->live = false;
    block->freed_by_reset = by_reset;
    block->free_site = site;
    block->free_tick = ++checker->tick;
    checker->pass.changed_since_draw = true;
    flight_block_freed(checker, block);
    dma_block_freed(checker, block);
}

/* Those that overlap a range. */
static void retire_subs(struct checker *checker, uint32_t offset, uint32_t end, uint32_t site,
                        bool by_reset)
{
    const struct ledger *subs = &checker->blocks.subs;
    uint32_t at = offset > subs->first_used ? offset : subs->first_used;
    for (at -= at % SUB_SLOT_BYTES; at < end && at < subs->end_used; at += SUB_SLOT_BYTES) {
        struct block *sub = ledger_at(subs, at);
        if (sub && sub->live && sub->offset < end && block_end(sub) > offset)
            retire(checker, sub, site, by_reset);
    }
}

static void retire_heap_block(struct checker *checker, struct block *block, uint32_t site,
                              bool by_reset)
{
    retire_subs(checker, block->offset, block_end(block), site, true);
    retire(checker, block, site, by_reset);
    exhaustion_freed(checker, block);
    *(block->previous ? &block->previous->next : &checker->blocks.live) = block->next;
    if (block->next)
        block->next->previous = block->previous;
}

static void report_early_use(struct checker *checker)
{
    if (REPORT(checker, BAD_FREE, ERROR, site_now(checker),
               "%s is called while there is no heap; KallistiOS asserts", call_now(checker)))
        report_help(checker, "use video memory only between pvr_init() and pvr_shutdown()");
}

void blocks_alloc(struct checker *checker, const struct event *event)
{
    struct blocks *blocks = &checker->blocks;
    bool may_fail = blocks->next_may_fail;
    blocks->next_may_fail = false;
    if (!event->block.heap) {
        report_early_use(checker);
        return;
    }
    if (!event->block.ok) {
        exhaustion_failed(checker, event, may_fail || event->block.injected);
        return;
    }

    uint32_t offset = event->block.pointer % PVRSIM_VRAM_SIZE;
    struct block *block = create(checker, offset, event->block.size, false);
    if (!block)
        return;
    block->may_fail = may_fail;
    block->next = blocks->live;
    if (block->next)
        block->next->previous = block;
    blocks->live = block;
    if (offset < blocks->floor)
        blocks->floor = offset - 32;
    ledger_assign(&blocks->heap, offset, block->size + SIZE_WORD_BYTES, block);
    if (blocks->subs.end_used > offset)
        ledger_assign(&blocks->subs, offset, block->size, NULL);
    ledger_assign(&checker->writes.writers, offset, block->size, NULL);
    exhaustion_allocated(checker, block);
}

/* A short codebook's base lies up to a whole codebook before its block. */
static const struct block *block_just_after(const struct checker *checker, uint32_t offset)
{
    for (uint32_t at = offset; at <= offset + TEXEL_CODEBOOK_BYTES; at += 8) {
        const struct block *block = ledger_at(&checker->blocks.heap, at);
        if (block && block->live && block->offset > offset)
            return block;
    }
    return NULL;
}

static void report_bad_free(struct checker *checker, uintptr_t pointer)
{
    if (!report_open(checker, RULE_BAD_FREE, FINDING_ERROR, site_now(checker), 0))
        return;
    uint32_t offset;
    if (!pointer_offset(pointer, &offset)) {
        report_message(checker, "pvr_mem_free is given a pointer that is not in texture memory");
        report_help(checker,
                    "free exactly what pvr_mem_malloc() returned; main memory takes free()");
        return;
    }
    const struct block *block = ledger_at(&checker->blocks.heap, offset);
    const struct block *next = block_just_after(checker, offset);
    report_about(checker, FINDING_NONE, offset);
    if (block && !block->live && block->offset == offset) {
        report_message(checker, "%s is freed twice", describe_block(block).text);
        blocks_note_life(checker, block);
        report_help(checker, "free a block once, and forget the pointer when you do");
        return;
    }
    if (block && block->live && block_holds(block, offset)) {
        report_message(checker, "the freed pointer is %u bytes into %s", offset - block->offset,
                       describe_block(block).text);
        blocks_note_life(checker, block);
    } else if (next) {
        report_message(checker, "the freed pointer is %u bytes before %s", next->offset - offset,
                       describe_block(next).text);
        blocks_note_life(checker, next);
    } else {
        report_message(checker, "no block starts at the freed address 0x%06x", offset);
    }
    report_help(checker, "free exactly what pvr_mem_malloc() returned, not a pointer made from it");
}

void blocks_free(struct checker *checker, const struct event *event)
{
    struct block *block = ledger_at(&checker->blocks.heap, (uint32_t)event->block.pointer);
    if (event->block.ok) {
        if (block && block->live)
            retire_heap_block(checker, block, site_now(checker), false);
    } else if (event->block.heap || block) {
        report_bad_free(checker, event->block.pointer);
    } else {
        report_early_use(checker);
    }
}

void blocks_reset(struct checker *checker)
{
    struct blocks *blocks = &checker->blocks;
    uint32_t site = site_now(checker);
    while (blocks->live)
        retire_heap_block(checker, blocks->live, site, true);
    retire_subs(checker, 0, PVRSIM_VRAM_SIZE, site, true);
    blocks->floor = PVRSIM_VRAM_SIZE;
}

void blocks_sub_alloc(struct checker *checker, const struct event *event)
{
    uint32_t offset;
    if (!pointer_offset(event->block.pointer, &offset) || !event->block.size)
        return;
    struct block *sub = create(checker, offset, event->block.size, true);
    if (!sub)
        return;
    retire_subs(checker, offset, block_end(sub), sub->site, false);
    ledger_assign(&checker->blocks.subs, offset, sub->size, sub);
}

void blocks_sub_free(struct checker *checker, const struct event *event)
{
    uint32_t offset;
    if (!pointer_offset(event->block.pointer, &offset))
        return;
    struct block *sub = holder(&checker->blocks.subs, offset);
    if (sub && sub->live && sub->offset == offset) {
        retire(checker, sub, site_now(checker), false);
        return;
    }
    if (!REPORT(checker, BAD_FREE, ERROR, site_now(checker),
                "no live sub-block starts at the freed address 0x%06x", offset))
        return;
    report_about(checker, FINDING_NONE, offset);
    if (sub)
        blocks_note_life(checker, sub);
    report_help(checker, "give pvrsim_sub_free() what pvrsim_sub_alloc() was given, once");
}

void blocks_label(struct checker *checker, const struct event *event)
{
    uint32_t offset;
    struct block *block =
        pointer_offset(event->block.pointer, &offset) ? blocks_live_at(checker, offset) : NULL;
    if (!block)
        return;
    const char *label = event->block.label ? event->block.label : "";
    size_t length = strnlen(label, LABEL_BYTES - 1);
    while (length && ((uint8_t)label[length] & 0xC0) == 0x80) /* inside a UTF-8 character */
        length--;
    memcpy(block->label, label, length);
    block->label[length] = '\0';
}
