/* Every write to VRAM: who made it, and whether the memory was theirs. */
#include "check/parts.h"

#define BANK_BYTES (PVRSIM_VRAM_SIZE / 2)

struct writer *writes_writer_at(const struct checker *checker, uint32_t offset)
{
    struct writer *writer = ledger_at(&checker->writes.writers, offset);
    bool elsewhere = writer && writer->layout_known && offset - writer->offset >= writer->size;
    return elsewhere ? NULL : writer;
}

void writes_reset(struct checker *checker)
{
    struct writes *writes = &checker->writes;
    ledger_clear(&writes->writers);
    for (size_t i = 0; i < COUNT_OF(writes->recent); i++) {
        ledger_release(writes->recent[i]);
        writes->recent[i] = NULL;
    }
}

static struct writer *copy_of(struct checker *checker, const struct writer *writer)
{
    struct writer *copy = malloc(sizeof *copy);
    if (!copy) {
        report_out_of_memory(checker);
        return NULL;
    }
    *copy = *writer;
    return ledger_hold(copy);
}

/* Writes without a layout come a few bytes at a time, so those of one line share a record. */
static struct writer *shared_record(struct checker *checker, enum writer_kind kind, uint32_t site,
                                    const char *call)
{
    struct writer **recent = &checker->writes.recent[site % COUNT_OF(checker->writes.recent)];
    if (!*recent || (*recent)->site != site || (*recent)->kind != kind || (*recent)->call != call) {
        ledger_release(*recent);
        *recent = copy_of(checker, &(struct writer){ .kind = kind, .site = site, .call = call });
    }
    return *recent;
}

void writes_record(struct checker *checker, const struct writer *writer)
{
    struct writer *record =
        writer->layout_known
            ? copy_of(checker, writer)
            : ledger_hold(shared_record(checker, writer->kind, writer->site, writer->call));
    ledger_assign(&checker->writes.writers, writer->offset, writer->size, record);
    ledger_release(record);
}

static void mark_written(struct checker *checker, uint32_t offset, uint32_t size)
{
    bits_set_range(checker->writes.written, offset / 2, (offset + size + 1) / 2);
}

static void report_overrun(struct checker *checker, const struct block *block, uint32_t offset,
                           uint32_t size, const char *what)
{
    uint32_t end = offset + size;
    if (offset < block_end(block))
        report_message(checker, "%s writes %u bytes, which is %u past the end of %s", what, size,
                       end - block_end(block), describe_block(block).text);
    else
        report_message(checker, "%s writes at byte %u of %s, which is past its end", what,
                       offset - block->offset, describe_block(block).text);
    blocks_note_life(checker, block);
    for (uint32_t at = (block_end(block) + 7) / 8 * 8; at < end; at += 8) {
        const struct block *victim = blocks_live_at(checker, at);
        if (victim && victim->sub == block->sub) {
            report_note(checker, victim->site, "it overwrites %s, allocated here",
                        describe_block(victim).text);
            break;
        }
    }
    const char *guess = size == 2 * block->size ? "; this is twice the block, so check the bytes "
                                                  "for each texel"
                        : size == block->size + TEXEL_CODEBOOK_BYTES
                            ? "; the difference is the size of a VQ codebook"
                            : "";
    report_help(checker, "allocate as many bytes as are written%s", guess);
}

/* The block that a write starts in, or that it has run out of. */
static const struct block *block_written(const struct checker *checker, uint32_t offset)
{
    const struct block *sub = ledger_at(&checker->blocks.subs, offset);
    if (sub && sub->live && block_holds(sub, offset))
        return sub;
    const struct block *before = ledger_at(&checker->blocks.subs, offset - 1);
    if (before && before->live && block_end(before) == offset)
        return before;
    const struct block *block = blocks_at(checker, offset);
    return block ? block : ledger_at(&checker->blocks.heap, offset);
}

static void judge_ownership(struct checker *checker, uint32_t offset, uint32_t size, uint32_t site,
                            const char *what)
{
    const struct block *block = block_written(checker, offset);
    if (block && block->live && offset + size <= block_end(block))
        return;
    bool reserved = checker->running && offset < checker->init.heap_base;
    bool owned = block && (block->live || block->sub || blocks_in_heap(checker, offset) ||
                           block_holds(block, offset));
    if (!checker->running || (!owned && !reserved && !blocks_in_heap(checker, offset)) ||
        !report_open(checker, RULE_UPLOAD_OVERRUN, FINDING_ERROR, site, 0))
        return;

    report_about(checker, FINDING_NONE, offset);
    if (block && block->live) {
        report_overrun(checker, block, offset, size, what);
    } else if (reserved) {
        report_message(checker, "%s writes at 0x%06x, into the %s", what, offset,
                       offset < 2 * checker->init.object_lists   ? "vertex buffers"
                       : offset < 2 * checker->init.frame_buffer ? "tiles' polygon lists"
                                                                 : "frame buffers");
        report_note(checker, checker->init_site, "pvr_init reserved all below 0x%06x here",
                    checker->init.heap_base);
        report_help(checker, "write only to blocks from pvr_mem_malloc()");
    } else if (block) {
        report_message(checker, "%s writes to %s, which has been freed", what,
                       describe_block(block).text);
        blocks_note_life(checker, block);
        report_help(checker, "keep the block until the last write, or allocate a new one");
    } else {
        report_message(checker, "%s writes at 0x%06x, which is in no block", what, offset);
        report_help(checker, "write only to blocks from pvr_mem_malloc(), or declare this memory "
                             "with pvrsim_sub_alloc()");
    }
}

/* The two windows order memory differently, so a texture at this offset gets none of the write. */
static void note_view32_write(struct checker *checker, uint32_t offset32, uint32_t site)
{
    struct block *block = blocks_live_at(checker, offset32);
    if (block && offset32 % BANK_BYTES >= checker->init.end && !block->view32_site)
        block->view32_site = site + 1;
}

void writes_begin_upload(struct checker *checker, const struct event_upload *upload, uint32_t site,
                         const char *call, bool judge)
{
    uint32_t offset = upload->address % PVRSIM_VRAM_SIZE, size = upload->size;
    checker->writes.uploading = true;
    if (!size)
        return;
    if (!(upload->address & PVRSIM_VIEW_64)) {
        if (upload->transfer != EVENT_TRANSFER_DRIVER)
            note_view32_write(checker, offset, site);
        return;
    }
    if (judge)
        judge_ownership(checker, offset, size, site,
                        upload->transfer == EVENT_TRANSFER_YUV ? "the YUV converter" : call);
    watch_before_write(checker, offset, size);
    mark_written(checker, offset, size);

    struct writer writer = {
        .kind = WRITER_UPLOAD,
        .site = site,
        .call = call,
        .layout_known = upload->layout_known,
        .by_twiddler = upload->transfer == EVENT_TRANSFER_TWIDDLER,
        .offset = offset,
        .size = size,
        .layout = upload->layout,
    };
    if (upload->transfer == EVENT_TRANSFER_YUV) {
        /* The upload is 16 rows of two bytes a texel. */
        writer.kind = WRITER_CONVERTER;
        writer.layout_known = true;
        writer.layout = (struct texel_layout){ .format = TEXEL_YUV422,
                                               .linear = true,
                                               .pitch = upload->requested / 32 };
    }
    writes_record(checker, &writer);
}

void writes_judge_dma(struct checker *checker, const struct event_upload *upload, uint32_t site)
{
    if (upload->size && upload->address & PVRSIM_VIEW_64)
        judge_ownership(checker, upload->address % PVRSIM_VRAM_SIZE, upload->size, site,
                        call_now(checker));
}

static void judge_width(struct checker *checker, uint32_t address, uint32_t size, uint32_t site)
{
    bool bytes = (address | size) % 2;
    if (!bytes && size != 8)
        return;
    const struct block *block =
        address & PVRSIM_VIEW_64 ? blocks_live_at(checker, address % PVRSIM_VRAM_SIZE) : NULL;
    if (!REPORT_ON(checker, RULE_NARROW_VRAM_ACCESS, bytes ? FINDING_ERROR : FINDING_WARNING, site,
                   0, "%s to %s; a console may lose it or damage its neighbour",
                   size == 1 ? "a single byte is stored"
                   : bytes   ? "a store of an odd size or address goes"
                             : "a 64-bit store goes",
                   block ? describe_block(block).text : "video memory"))
        return;
    if (block) {
        report_about(checker, FINDING_NONE, address % PVRSIM_VRAM_SIZE);
        blocks_note_life(checker, block);
    }
    report_help(checker, "store 16 or 32 bits at a time through a volatile pointer, or build the "
                         "image in main memory and upload it");
}

static void note_storer(struct checker *checker, uint32_t offset, uint32_t size, uint32_t site)
{
    ledger_assign(&checker->writes.writers, offset, size,
                  shared_record(checker, WRITER_STORE, site, NULL));
}

static bool is_undisturbed(const struct checker *checker, const struct block *block, uint32_t first,
                           uint32_t end)
{
    const struct ledger *subs = &checker->blocks.subs;
    uint32_t first_page = first / SIM_PAGE_BYTES, end_page = (end - 1) / SIM_PAGE_BYTES + 1;
    for (uint32_t word = first_page / 64; 64 * word < end_page; word++)
        if (checker->watch.declared[word] & bits_of_range(word, first_page, end_page))
            return false;
    return block->sub || subs->first_used >= end || subs->end_used < first;
}

/* The block, or else its part of the page, if no polygon of the scene uses it. */
static void clear_way(struct checker *checker, uint32_t offset)
{
    const struct block *block = blocks_live_at(checker, offset);
    if (!block)
        return;
    uint32_t first = block->offset, end = block_end(block), page = offset - offset % SIM_PAGE_BYTES;
    if (!is_undisturbed(checker, block, first, end)) {
        first = page > first ? page : first;
        end = page + SIM_PAGE_BYTES < end ? page + SIM_PAGE_BYTES : end;
        if (!is_undisturbed(checker, block, first, end))
            return;
    }
    checker->writes.clear_first = PVRSIM_VIEW_64 | first;
    checker->writes.clear_end = PVRSIM_VIEW_64 + end;
}

__attribute__((noinline)) static void judge_store(struct checker *checker, uint32_t address,
                                                  uint32_t size, uint32_t site)
{
    uint32_t offset = address % PVRSIM_VRAM_SIZE;
    if (size > PVRSIM_VRAM_SIZE - offset)
        size = PVRSIM_VRAM_SIZE - offset;
    if (!size)
        return;
    judge_width(checker, address, size, site);
    if (!(address & PVRSIM_VIEW_64)) {
        note_view32_write(checker, offset, site);
        return;
    }
    judge_ownership(checker, offset, size, site, "a store");
    watch_before_write(checker, offset, size);
    mark_written(checker, offset, size);
    bits_set_range(checker->writes.stored_pages, offset / SIM_PAGE_BYTES,
                   (offset + size - 1) / SIM_PAGE_BYTES + 1);
    const struct writer *writer = ledger_at(&checker->writes.writers, offset);
    if (size > 4 || !writer || writer->site != site || writer->kind != WRITER_STORE)
        note_storer(checker, offset, size, site);
    clear_way(checker, offset);
}

void checker_store(struct checker *checker, uint32_t address, uint32_t size, uint32_t site)
{
    struct writes *writes = &checker->writes;
    bool plain = (size == 2 || size == 4) && !(address & (size - 1));
    bool to_frame_buffer = !(address & PVRSIM_VIEW_64) &&
                           (!checker->running || address % BANK_BYTES < checker->init.end);
    if (plain && to_frame_buffer)
        return;
    if (!plain || address < writes->clear_first || address + size > writes->clear_end) {
        judge_store(checker, address, size, site);
        return;
    }
    uint32_t offset = address % PVRSIM_VRAM_SIZE;
    writes->written[offset / 128] |= (uint64_t)(size - 1) << offset / 2 % 64;
    bits_set(writes->stored_pages, offset / SIM_PAGE_BYTES);
    const struct writer *writer = ledger_at(&writes->writers, offset);
    if (!writer || writer->site != site || writer->kind != WRITER_STORE)
        note_storer(checker, offset, size, site);
}

/*
 * Code without hooks shows only where it changed something. It may also have stored what was there
 * already, so all of a block that it touches counts as written.
 */
static void take_unseen_change(struct checker *checker, const struct sim_change *change,
                               bool announced)
{
    struct writes *writes = &checker->writes;
    for (uint32_t i = 0; i < change->size; i += 8) {
        uint32_t offset = change->offset + i;
        bool all_written = (writes->written[offset / 128] >> offset / 2 % 64 & 15) == 15;
        if ((announced && all_written) || memcmp(change->before + i, change->after + i, 8) == 0)
            continue;
        for (uint32_t cell = 0; cell < 4; cell++) {
            uint32_t at = offset + 2 * cell;
            if (memcmp(change->before + i + 2 * cell, change->after + i + 2 * cell, 2) == 0 ||
                (announced && bits_test(writes->written, at / 2)))
                continue;
            struct block *block = blocks_live_at(checker, at);
            if (block && !block->unseen_stores) {
                block->unseen_stores = writes->unseen_stores = true;
                mark_written(checker, block->offset, block->size);
            }
            bits_set(writes->written, at / 2);
            if (ledger_at(&writes->writers, at))
                ledger_assign(&writes->writers, at, 2, NULL);
            break;
        }
    }
}

void checker_vram_changed(struct checker *checker, const struct sim_change *change)
{
    struct writes *writes = &checker->writes;
    if (change->source == SIM_CHANGE_RENDER || !checker->running)
        return;
    uint32_t page = change->offset / SIM_PAGE_BYTES;
    bool through_view32 = change->source == SIM_CHANGE_VIEW_32;
    bool announced = !through_view32 && bits_test(writes->stored_pages, page);
    bits_clear(writes->stored_pages, page);

    if (through_view32 && !writes->uploading && !stores_hooked(checker)) {
        uint32_t first = change->offset + (memcmp(change->before, change->after, 4) ? 0 : 4);
        note_view32_write(checker, sim_to_view32(first), SITE_UNKNOWN);
    }
    bool in_reserved_area = change->offset + change->size <= checker->init.heap_base;
    if (!in_reserved_area && (through_view32 || !writes->uploading)) {
        if (!announced)
            watch_unseen_change(checker, change);
        take_unseen_change(checker, change, announced);
    }
    flight_vram_changed(checker, change);
}
