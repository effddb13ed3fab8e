/* What the checks know about video memory: who owns each byte, and who last wrote it. */
#ifndef CHECK_MEMORY_H
#define CHECK_MEMORY_H

#include "check/report.h"
#include "pvr_sim/scene.h"
#include "pvr_sim/texture.h"
#include "support/bits.h"
#include "trace/address.h"
#include "trace/blocks.h"
#include "trace/written.h"

#define PALETTE_PAGE SIM_PAGE_COUNT
#define PAGE_MAP_WORDS ((WRITTEN_PAGES + 63) / 64)
#define PAGE_CELLS (SIM_PAGE_BYTES / 2)
#define PAGE_CELL_WORDS (PAGE_CELLS / 64)
#define VRAM_CELLS (PVRSIM_VRAM_SIZE / 2)
#define NO_CELL UINT32_MAX

struct texture_file;

/* Its upload's range means something only if the layout is known, or if it has a file. */
struct writer {
    enum writer_kind kind;
    struct upload upload;
    const char *call;
    bool sampled;
    bool faulted; /* the upload has had a finding, so its bytes are no mystery */

    /* The bytes are this file's texture, whose start lies, or would lie, at `file_offset`. */
    const struct texture_file *file;
    uint32_t file_offset;
};

struct memory {
    struct report *report;
    const struct checker_host *host;
    pvrsim_device *device;
    const uint8_t *vram;
    const uint32_t *palette;

    bool running; /* between pvr_init and pvr_shutdown */
    struct driver_layout layout;
    uint32_t init_site;

    struct blocks blocks;
    uint32_t heap_floor; /* below this the heap has given out nothing; at first, the end of VRAM */
    uint32_t heap_top;   /* nor from here on, since pvr_init */
    bool failed;         /* an allocation has, and this was the latest: */
    uint32_t failure_site;
    size_t failure_size;

    struct written_map written;
    uint64_t stored_pages[PAGE_MAP_WORDS]; /* whose next change the hooks have announced */
    bool unseen_stores;
    struct ranges writers;
    struct writer *recent_writers[16]; /* those without a range, by site */
};

void memory_release(struct memory *memory);

/* The offset, if the pointer is into the 64-bit view, the host's or the console's. */
bool memory_offset_of(const struct memory *memory, uintptr_t pointer, uint32_t *offset);

/* A bare offset serves KOS as well as a pointer, and may look like the address of a global. */
bool memory_is_main(const struct memory *memory, uintptr_t pointer);

/* The sub-block that holds a byte, or else the block; it may be a freed one. */
struct block *memory_block_at(const struct memory *memory, uint32_t offset);
struct block *memory_live_block_at(const struct memory *memory, uint32_t offset);

/* The block of the heap that holds a byte, or whose padding does. */
struct block *memory_heap_block_near(const struct memory *memory, uint32_t offset);

/* Whether the byte is the heap's to give out. A program may manage the rest itself. */
bool memory_in_heap(const struct memory *memory, uint32_t offset);

/* NULL if nobody is known to have written the byte since its block was allocated. */
struct writer *memory_writer_at(const struct memory *memory, uint32_t offset);

/* Keeps a copy for the range of its upload. NULL gives a range no writer. */
void memory_set_writer(struct memory *memory, uint32_t offset, uint32_t size,
                       const struct writer *writer);
void memory_forget_writers(struct memory *memory);

/* How many bytes in a row have been written from `offset` on, up to `limit`. */
uint32_t memory_written_run(const struct memory *memory, uint32_t offset, uint32_t limit);

/* Whether the program's own stores are announced. */
bool memory_stores_hooked(const struct memory *memory);

/* Whether memory can change with no hook or upload to say so. */
bool memory_stores_can_hide(const struct memory *memory);

/* Has the host look for such changes in a page. */
void memory_sync_page(const struct memory *memory, uint32_t page);

/* Reports the use of a NULL, such as "the render target". False if no allocation has failed. */
bool memory_judge_null(const struct memory *memory, uint32_t site, const char *role);

/* `block` may be NULL in both. In a pool, each address that is drawn from is a texture. */
struct subject subject_of_block(const struct block *block);
struct subject subject_of_texture(const struct memory *memory, const struct block *block,
                                  uint32_t tcw);

static inline const uint8_t *memory_page(const struct memory *memory, uint32_t page)
{
    return page == PALETTE_PAGE ? (const uint8_t *)memory->palette
                                : memory->vram + page * SIM_PAGE_BYTES;
}

static inline uint32_t palette_cell(uint32_t entry)
{
    return PALETTE_OFFSET(entry) / 2;
}

static inline uint32_t texture_anchor(uint32_t tcw)
{
    return texel_anchor(TCW_ADDRESS(tcw), TCW_VQ(tcw), TCW_MIP(tcw)) % PVRSIM_VRAM_SIZE;
}

#endif
