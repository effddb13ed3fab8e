#include "check/memory.h"

#include "support/hash.h"

#define AREA_MASK 0x1F000000U
#define VIEW64_AREA 0x04000000U
#define BLOCK_ALIGNMENT 32U
#define SIZE_WORD_BYTES 4U /* the allocator's record, which lies behind each block */

void memory_release(struct memory *memory)
{
    memory_forget_writers(memory);
    blocks_clear(&memory->blocks);
}

bool memory_offset_of(const struct memory *memory, uintptr_t pointer, uint32_t *offset)
{
    *offset = pointer % PVRSIM_VRAM_SIZE;
    return (pointer & AREA_MASK) == VIEW64_AREA &&
           !memory->host->is_main_memory(memory->host->user, pointer);
}

bool memory_is_main(const struct memory *memory, uintptr_t pointer)
{
    const struct block *block =
        pointer < PVRSIM_VRAM_SIZE ? memory_live_block_at(memory, pointer) : NULL;
    return !(block && block->offset == pointer) &&
           memory->host->is_main_memory(memory->host->user, pointer);
}

struct block *memory_block_at(const struct memory *memory, uint32_t offset)
{
    struct block *sub = blocks_at(&memory->blocks, true, offset);
    return sub ? sub : blocks_at(&memory->blocks, false, offset);
}

struct block *memory_live_block_at(const struct memory *memory, uint32_t offset)
{
    struct block *block = memory_block_at(memory, offset);
    return block && block->live ? block : NULL;
}

struct block *memory_heap_block_near(const struct memory *memory, uint32_t offset)
{
    uint32_t start = offset - offset % BLOCK_ALIGNMENT;
    struct block *block = blocks_first(&memory->blocks, false, start - SIZE_WORD_BYTES, offset + 1);
    return block ? block : blocks_at(&memory->blocks, false, start);
}

bool memory_in_heap(const struct memory *memory, uint32_t offset)
{
    return memory->running && offset >= memory->heap_floor;
}

struct writer *memory_writer_at(const struct memory *memory, uint32_t offset)
{
    return ranges_at(&memory->writers, offset);
}

static struct writer *copy_of(const struct writer *writer)
{
    struct writer *copy = ranges_create_item(sizeof *copy, NULL);
    if (copy)
        *copy = *writer;
    return copy;
}

/* Writes without a layout may come a few bytes at a time, so those of one line share a record. */
static struct writer *hold_record(struct memory *memory, const struct writer *writer)
{
    if (writer->upload.layout_known || writer->file || writer->faulted)
        return copy_of(writer);
    uint32_t site = writer->upload.site;
    struct writer **recent = &memory->recent_writers[site % COUNT_OF(memory->recent_writers)];
    if (!*recent || (*recent)->upload.site != site || (*recent)->kind != writer->kind ||
        (*recent)->call != writer->call) {
        ranges_drop_item(*recent);
        *recent = copy_of(writer);
    }
    return ranges_hold_item(*recent);
}

void memory_set_writer(struct memory *memory, uint32_t offset, uint32_t size,
                       const struct writer *writer)
{
    struct writer *record = writer ? hold_record(memory, writer) : NULL;
    if (!ranges_set(&memory->writers, offset, size, record) || (writer && !record))
        report_out_of_memory(memory->report);
    ranges_drop_item(record);
}

void memory_forget_writers(struct memory *memory)
{
    ranges_clear(&memory->writers);
    for (size_t i = 0; i < COUNT_OF(memory->recent_writers); i++) {
        ranges_drop_item(memory->recent_writers[i]);
        memory->recent_writers[i] = NULL;
    }
}

uint32_t memory_written_run(const struct memory *memory, uint32_t offset, uint32_t limit)
{
    uint32_t first = offset / 2, end = (limit < PVRSIM_VRAM_SIZE ? limit : PVRSIM_VRAM_SIZE) / 2;
    for (uint32_t word = first / 64; 64 * word < end; word++) {
        uint64_t missing = ~memory->written.words[word] & bits_of_range(word, first, end);
        if (missing)
            end = 64 * word + bits_lowest(missing);
    }
    return end > first ? 2 * (end - first) : 0;
}

bool memory_stores_hooked(const struct memory *memory)
{
    return memory->host->stores_hooked && memory->host->stores_hooked(memory->host->user);
}

bool memory_stores_can_hide(const struct memory *memory)
{
    return memory->unseen_stores || !memory_stores_hooked(memory);
}

void memory_sync_page(const struct memory *memory, uint32_t page)
{
    memory->host->sync(memory->host->user, page * SIM_PAGE_BYTES, SIM_PAGE_BYTES);
}

bool memory_judge_null(const struct memory *memory, uint32_t site, const char *role)
{
    struct report *report = memory->report;
    if (memory->failed && REPORT(report, VRAM_EXHAUSTED, ERROR, site,
                                 "%s is the NULL of a failed allocation", role)) {
        report_note(report, memory->failure_site, "%zu bytes could not be allocated here",
                    memory->failure_size);
        report_help(report, "check the result of pvr_mem_malloc(); KallistiOS takes NULL for the "
                            "start of video memory, where the vertex buffers are");
    }
    return memory->failed;
}

/* A texture with a name stays the same one when it is allocated again elsewhere. */
static struct subject subject_at(const struct block *block, const char *name, uint32_t offset)
{
    uint32_t place = *name && block ? offset - block->offset : offset;
    return (struct subject){ hash_text(hash_word(block ? block->site : 0, place), name), name };
}

struct subject subject_of_block(const struct block *block)
{
    return block ? subject_at(block, block->label, block->offset) : NO_SUBJECT;
}

struct subject subject_of_texture(const struct memory *memory, const struct block *block,
                                  uint32_t tcw)
{
    const struct writer *writer = memory_writer_at(memory, texture_anchor(tcw));
    if (writer && writer->file &&
        (!block || (block->live && !block_is_filled_by(block, writer->upload.size))))
        return (struct subject){ hash_text(0, writer->upload.name), writer->upload.name };
    return subject_at(block, block ? block->label : "", TCW_ADDRESS(tcw));
}
