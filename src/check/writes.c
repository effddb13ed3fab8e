#include "check/writes.h"

#include "check/describe.h"

#define BANK_BYTES (PVRSIM_VRAM_SIZE / 2)

/* A store makes its line the writer of this much, so that scattered ones make few ranges. */
#define WRITER_BYTES 32U

static void report_overrun(const struct memory *memory, const struct block *block, uint32_t offset,
                           uint32_t size, const char *what)
{
    uint32_t end = offset + size;
    if (offset < block_end(block))
        report_message(memory->report, "%s writes %u bytes, which is %u past the end of %s", what,
                       size, end - block_end(block), describe_block(block).text);
    else
        report_message(memory->report, "%s writes at byte %u of %s, which is past its end", what,
                       offset - block->offset, describe_block(block).text);
    note_life(memory->report, block);
    const struct block *victim = blocks_first(&memory->blocks, block->sub, block_end(block), end);
    if (victim)
        report_note(memory->report, victim->site, "it overwrites %s, allocated here",
                    describe_block(victim).text);
    const char *guess = size == 2 * block->size ? "; this is twice the block, so check the bytes "
                                                  "for each texel"
                        : size == block->size + TEXEL_CODEBOOK_BYTES
                            ? "; the difference is the size of a VQ codebook"
                            : "";
    report_help(memory->report, "allocate as many bytes as are written%s", guess);
}

/* The block that a write starts in, or that it has run out of. */
static const struct block *block_written(const struct memory *memory, uint32_t offset)
{
    const struct block *sub = blocks_first(&memory->blocks, true, offset, offset + 1);
    if (!sub)
        sub = blocks_first(&memory->blocks, true, offset - 1, offset);
    const struct block *block = sub ? sub : memory_block_at(memory, offset);
    if (block && (block->live || block->sub))
        return block;
    const struct block *near = memory_heap_block_near(memory, offset);
    return near ? near : block;
}

static void judge_ownership(const struct memory *memory, uint32_t offset, uint32_t size,
                            uint32_t site, const char *what)
{
    const struct block *block = block_written(memory, offset);
    if (block && block->live && offset + size <= block_end(block))
        return;
    bool reserved = memory->running && offset < memory->layout.heap_base;
    bool owned = block && (block->live || block->sub || memory_in_heap(memory, offset) ||
                           block_holds(block, offset));
    if (!memory->running || (!owned && !reserved && !memory_in_heap(memory, offset)) ||
        !report_open(memory->report, RULE_UPLOAD_OVERRUN, FINDING_ERROR, site,
                     subject_of_block(block)))
        return;

    report_about(memory->report, FINDING_NONE, offset);
    if (block && block->live) {
        report_overrun(memory, block, offset, size, what);
    } else if (reserved) {
        report_message(memory->report, "%s writes at 0x%06x, into the %s", what, offset,
                       offset < 2 * memory->layout.object_lists   ? "vertex buffers"
                       : offset < 2 * memory->layout.frame_buffer ? "tiles' polygon lists"
                                                                  : "frame buffers");
        report_note(memory->report, memory->init_site, "pvr_init reserved all below 0x%06x here",
                    memory->layout.heap_base);
        report_help(memory->report, "write only to blocks from pvr_mem_malloc()");
    } else if (block) {
        report_message(memory->report, "%s writes to %s, which has been freed", what,
                       describe_block(block).text);
        note_life(memory->report, block);
        report_help(memory->report, "keep the block until the last write, or allocate a new one");
    } else {
        report_message(memory->report, "%s writes at 0x%06x, which is in no block", what, offset);
        report_help(memory->report,
                    "write only to blocks from pvr_mem_malloc(), or declare this memory "
                    "with pvrsim_sub_alloc()");
    }
}

/* The two windows order memory differently, so a texture at this offset gets none of the write. */
static void note_view32_write(const struct memory *memory, uint32_t offset32, uint32_t site)
{
    struct block *block = memory_live_block_at(memory, offset32);
    if (block && offset32 % BANK_BYTES >= memory->layout.end && !block->view32_site)
        block->view32_site = site + 1;
}

void writes_judge_upload(const struct memory *memory, const struct upload *upload, uint32_t site)
{
    if (upload_lands_in_view64(upload))
        judge_ownership(memory, upload->offset, upload->size, site,
                        upload->transfer == TRANSFER_YUV ? "the YUV converter"
                                                         : report_call(memory->report));
}

void writes_begin_upload(struct writes *writes, const struct upload *upload, uint32_t site,
                         const char *call, bool faulted)
{
    uint32_t offset = upload->offset, size = upload->size;
    writes->uploading = true;
    if (!size)
        return;
    if (upload->view32) {
        if (upload->transfer != TRANSFER_DRIVER)
            note_view32_write(writes->memory, offset, site);
        return;
    }
    watch_before_write(writes->watch, offset, size);
    written_set(&writes->memory->written, offset, size, true);

    struct writer writer = {
        .kind = WRITER_UPLOAD, .upload = *upload, .call = call, .faulted = faulted
    };
    writer.upload.site = site;
    if (upload->transfer == TRANSFER_YUV) {
        /* The upload is 16 rows of two bytes a texel. */
        writer.upload.layout_known = true;
        writer.upload.layout = (struct texel_layout){ .format = TEXEL_YUV422,
                                                      .linear = true,
                                                      .pitch = upload->requested / 32 };
    }
    memory_set_writer(writes->memory, offset, size, &writer);
}

static void note_storer(struct writes *writes, uint32_t offset, uint32_t size, uint32_t site)
{
    uint32_t first = offset - offset % WRITER_BYTES;
    uint32_t end = (offset + size + WRITER_BYTES - 1) / WRITER_BYTES * WRITER_BYTES;
    const struct range *range = ranges_first(&writes->memory->writers, offset, offset + 1);
    const struct writer *writer = range ? range->item : NULL;
    if (writer && writer->kind == WRITER_STORE && writer->upload.site == site &&
        offset + size <= range->end) {
        first = range->offset;
        end = range->end;
    } else {
        memory_set_writer(writes->memory, first, end - first,
                          &(struct writer){ .kind = WRITER_STORE, .upload.site = site });
    }
    writes->noted_first = first;
    writes->noted_end = end;
    writes->noted_site = site;
}

static bool is_undisturbed(const struct writes *writes, const struct block *block, uint32_t first,
                           uint32_t end)
{
    uint32_t first_page = first / SIM_PAGE_BYTES, end_page = (end - 1) / SIM_PAGE_BYTES + 1;
    for (uint32_t word = first_page / 64; 64 * word < end_page; word++)
        if (writes->watch->declared[word] & bits_of_range(word, first_page, end_page))
            return false;
    return block->sub || !ranges_first(&writes->memory->blocks.subs, first, end);
}

/* The block, or else its part of the page, if no polygon of the scene uses it. */
static void find_quiet_range(struct writes *writes, uint32_t offset)
{
    const struct block *block = memory_live_block_at(writes->memory, offset);
    if (!block)
        return;
    uint32_t first = block->offset, end = block_end(block), page = offset - offset % SIM_PAGE_BYTES;
    if (!is_undisturbed(writes, block, first, end)) {
        first = page > first ? page : first;
        end = page + SIM_PAGE_BYTES < end ? page + SIM_PAGE_BYTES : end;
        if (!is_undisturbed(writes, block, first, end))
            return;
    }
    writes->quiet_first = PVRSIM_VIEW_64 | first;
    writes->quiet_end = PVRSIM_VIEW_64 + end;
}

__attribute__((noinline)) static void judge_store(struct writes *writes, uint32_t address,
                                                  uint32_t size, uint32_t site)
{
    struct memory *memory = writes->memory;
    uint32_t offset = address % PVRSIM_VRAM_SIZE;
    if (size > PVRSIM_VRAM_SIZE - offset)
        size = PVRSIM_VRAM_SIZE - offset;
    if (!size)
        return;
    if (site == SITE_UNKNOWN)
        site = report_site(memory->report);
    widths_judge_store(&writes->widths, address, size, site);
    if (!(address & PVRSIM_VIEW_64)) {
        note_view32_write(memory, offset, site);
        return;
    }
    judge_ownership(memory, offset, size, site, "a store");
    watch_before_write(writes->watch, offset, size);
    written_set(&memory->written, offset, size, true);
    bits_set_range(memory->stored_pages, offset / SIM_PAGE_BYTES,
                   (offset + size - 1) / SIM_PAGE_BYTES + 1);
    note_storer(writes, offset, size, site);
    if (address < writes->quiet_first || address >= writes->quiet_end)
        find_quiet_range(writes, offset);
}

void writes_store(struct writes *writes, uint32_t address, uint32_t size, uint32_t site)
{
    struct memory *memory = writes->memory;
    bool plain = (size == 2 || size == 4) && !(address & (size - 1));
    bool to_frame_buffer = !(address & PVRSIM_VIEW_64) &&
                           (!memory->running || address % BANK_BYTES < memory->layout.end);
    if (plain && to_frame_buffer)
        return;
    if (!plain || writes->widths.count || address < writes->quiet_first ||
        address + size > writes->quiet_end) {
        judge_store(writes, address, size, site);
        return;
    }
    uint32_t offset = address % PVRSIM_VRAM_SIZE;
    memory->written.words[offset / 128] |= (uint64_t)(size - 1) << offset / 2 % 64;
    bits_set(memory->stored_pages, offset / SIM_PAGE_BYTES);
    if (site != writes->noted_site || offset < writes->noted_first || offset >= writes->noted_end)
        note_storer(writes, offset, size, site);
}

/*
 * Code without hooks shows only where it changed something. It may also have stored what was there
 * already, so all of a block that it touches counts as written.
 */
static void take_unseen_store(struct writes *writes, uint32_t offset)
{
    struct memory *memory = writes->memory;
    struct block *block = memory_live_block_at(memory, offset);
    if (block && !block->unseen_stores) {
        block->unseen_stores = memory->unseen_stores = true;
        written_set(&memory->written, block->offset, block->size, true);
    }
    written_set(&memory->written, offset, 2, true);
    if (memory_writer_at(memory, offset))
        memory_set_writer(memory, offset - offset % WRITER_BYTES, WRITER_BYTES, NULL);
    writes->noted_end = 0;
}

/* In a page that hooks have announced, only cells that they did not mark are news. */
static void take_unseen_change(struct writes *writes, const struct sim_change *change,
                               bool announced)
{
    const uint64_t *written = writes->memory->written.words;
    uint32_t first = change->offset / 2, end = first + change->size / 2;
    for (uint32_t word = first / 64; 64 * word < end; word++) {
        uint64_t cells =
            bits_of_range(word, first, end) & (announced ? ~written[word] : UINT64_MAX);
        while (cells) {
            uint32_t bit = bits_lowest(cells), at = 2 * (64 * word + bit - first);
            bool changed = memcmp(change->before + at, change->after + at, 2) != 0;
            if (changed)
                take_unseen_store(writes, change->offset + at);
            cells &= changed ? ~(UINT64_C(0xFFFF) << (bit - bit % 16)) : cells - 1;
        }
    }
}

void writes_vram_changed(struct writes *writes, const struct sim_change *change)
{
    struct memory *memory = writes->memory;
    uint32_t page = change->offset / SIM_PAGE_BYTES;
    bool through_view32 = change->source == SIM_CHANGE_VIEW_32;
    bool announced = !through_view32 && bits_test(memory->stored_pages, page);
    bits_clear(memory->stored_pages, page);

    if (through_view32 && !writes->uploading && !memory_stores_hooked(memory)) {
        uint32_t first = change->offset + (memcmp(change->before, change->after, 4) ? 0 : 4);
        note_view32_write(memory, sim_to_view32(first), SITE_UNKNOWN);
    }
    bool in_reserved_area = change->offset + change->size <= memory->layout.heap_base;
    if (!in_reserved_area && (through_view32 || !writes->uploading)) {
        if (!announced)
            watch_unseen_change(writes->watch, change);
        take_unseen_change(writes, change, announced);
    }
}
