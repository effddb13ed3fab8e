#include "pvr_sim/device.h"
#include "texel/vector.h"

#define PAGE_WORDS (SIM_PAGE_BYTES / 4)
#define BANK_BYTES (PVRSIM_VRAM_SIZE / 2)

/* VRAM is bytes to its owner, so words are read through a type that may alias them. */
typedef uint32_t __attribute__((may_alias)) word;
typedef uint32_t __attribute__((vector_size(16), may_alias, aligned(4))) words4;

/* The same page in each of its copies; a bank holds every other word. */
struct page {
    uint32_t index;
    word *vram, *shadow, *banks[2];
};

static bool valid_range(uint32_t address, size_t size)
{
    uint32_t offset = address & ~PVRSIM_VIEW_64;
    return offset <= PVRSIM_VRAM_SIZE && size <= PVRSIM_VRAM_SIZE - offset;
}

/* How many of the remaining bytes lie together from this address on. */
static size_t contiguous_bytes(uint32_t address, size_t remaining)
{
    size_t in_word = 4 - address % 4;
    return address & PVRSIM_VIEW_64 || remaining < in_word ? remaining : in_word;
}

pvrsim_result pvrsim_device_write_vram(pvrsim_device *device, uint32_t address, const void *bytes,
                                       size_t size)
{
    if (!device || (!bytes && size) || !valid_range(address, size))
        return PVRSIM_ERROR_ARGUMENT;
    for (size_t done = 0, count; done < size; done += count, address += count) {
        count = contiguous_bytes(address, size - done);
        memmove(device->vram + sim_to_offset(address & PVRSIM_VIEW_64, address),
                (const uint8_t *)bytes + done, count);
    }
    return PVRSIM_OK;
}

pvrsim_result pvrsim_device_read_vram(const pvrsim_device *device, uint32_t address, void *bytes,
                                      size_t size)
{
    if (!device || (!bytes && size) || !valid_range(address, size))
        return PVRSIM_ERROR_ARGUMENT;
    for (size_t done = 0, count; done < size; done += count, address += count) {
        count = contiguous_bytes(address, size - done);
        memmove((uint8_t *)bytes + done,
                device->vram + sim_to_offset(address & PVRSIM_VIEW_64, address), count);
    }
    return PVRSIM_OK;
}

/* Reports that a page is about to go from its shadow to `after`, which differs from it. */
static void announce(struct sim_vram_tracker *tracker, const struct page *page, const word *after,
                     enum sim_change_source source)
{
    tracker->generations[page->index] = ++tracker->clock;
    if (!tracker->listener)
        return;
    uint32_t first = 0, end = PAGE_WORDS;
    while (first < end && !memcmp(after + first, page->shadow + first, 8))
        first += 2;
    while (first < end && !memcmp(after + end - 2, page->shadow + end - 2, 8))
        end -= 2;
    struct sim_change change = {
        .source = source,
        .offset = page->index * SIM_PAGE_BYTES + 4 * first,
        .size = 4 * (end - first),
        .before = (const uint8_t *)(page->shadow + first),
        .after = (const uint8_t *)(after + first),
    };
    tracker->listener(tracker->user, &change);
}

static words4 even_words(const word *words)
{
    return TEXEL_SHUFFLE(*(const words4 *)words, *(const words4 *)(words + 4), 0, 2, 4, 6);
}

static words4 odd_words(const word *words)
{
    return TEXEL_SHUFFLE(*(const words4 *)words, *(const words4 *)(words + 4), 1, 3, 5, 7);
}

static void take_changed_words(word *bank, words4 before, words4 after)
{
    words4 same = (words4)(before == after);
    *(words4 *)bank = (*(words4 *)bank & same) | (after & ~same);
}

static void sync_view64(struct sim_vram_tracker *tracker, const struct page *page,
                        enum sim_change_source source)
{
    if (!memcmp(page->vram, page->shadow, SIM_PAGE_BYTES))
        return;
    announce(tracker, page, page->vram, source);
    for (uint32_t i = 0; tracker->view32 && i < PAGE_WORDS; i += 8) {
        take_changed_words(page->banks[0] + i / 2, even_words(page->shadow + i),
                           even_words(page->vram + i));
        take_changed_words(page->banks[1] + i / 2, odd_words(page->shadow + i),
                           odd_words(page->vram + i));
    }
    memcpy(page->shadow, page->vram, SIM_PAGE_BYTES);
}

static void sync_view32(struct sim_vram_tracker *tracker, const struct page *page)
{
    words4 differences = { 0 };
    for (uint32_t i = 0; i < PAGE_WORDS; i += 8)
        differences |= (even_words(page->shadow + i) ^ *(words4 *)(page->banks[0] + i / 2)) |
                       (odd_words(page->shadow + i) ^ *(words4 *)(page->banks[1] + i / 2));
    if (!(differences[0] | differences[1] | differences[2] | differences[3]))
        return;
    for (uint32_t i = 0; i < PAGE_WORDS; i += 2) {
        page->vram[i] = page->banks[0][i / 2];
        page->vram[i + 1] = page->banks[1][i / 2];
    }
    announce(tracker, page, page->vram, SIM_CHANGE_VIEW_32);
    memcpy(page->shadow, page->vram, SIM_PAGE_BYTES);
}

static void sync_pages(pvrsim_device *device, uint32_t offset, uint32_t size,
                       enum sim_change_source source)
{
    struct sim_vram_tracker *tracker = &device->tracker;
    uint64_t spanned = ((uint64_t)offset % SIM_PAGE_BYTES + size + SIM_PAGE_BYTES - 1);
    uint64_t count = size ? spanned / SIM_PAGE_BYTES : 0;
    for (uint32_t i = 0; i < count && i < SIM_PAGE_COUNT; i++) {
        struct page page = { .index = (offset / SIM_PAGE_BYTES + i) % SIM_PAGE_COUNT };
        page.vram = (word *)(device->vram + page.index * SIM_PAGE_BYTES);
        page.shadow = (word *)(tracker->shadow + page.index * SIM_PAGE_BYTES);
        if (tracker->view32) {
            page.banks[0] = (word *)(tracker->view32 + page.index * SIM_PAGE_BYTES / 2);
            page.banks[1] = page.banks[0] + BANK_BYTES / 4;
        }
        sync_view64(tracker, &page, source);
        if (page.banks[0] && source != SIM_CHANGE_RENDER)
            sync_view32(tracker, &page);
    }
}

void sim_vram_sync_range(pvrsim_device *device, uint32_t offset, uint32_t size)
{
    sync_pages(device, offset, size, SIM_CHANGE_VIEW_64);
}

void sim_vram_rendered(pvrsim_device *device, uint32_t offset, uint32_t size)
{
    /* With nobody to tell, the next sync of these pages finds the change soon enough. */
    if (device->tracker.listener || device->tracker.view32)
        sync_pages(device, offset, size, SIM_CHANGE_RENDER);
}

void sim_vram_listen(pvrsim_device *device, sim_change_listener *listener, void *user)
{
    device->tracker.listener = listener;
    device->tracker.user = user;
}

void sim_vram_attach_view32(pvrsim_device *device, void *view32)
{
    device->tracker.view32 = view32;
    /* The view is all zeros, so a shadow that is not would make it look written to. */
    if (device->tracker.clock)
        for (uint32_t offset = 0; view32 && offset < PVRSIM_VRAM_SIZE; offset += 4)
            memcpy((uint8_t *)view32 + sim_to_view32(offset), device->tracker.shadow + offset, 4);
}

uint64_t sim_vram_generation(const pvrsim_device *device, uint32_t page)
{
    return device->tracker.generations[page % SIM_PAGE_COUNT];
}

uint8_t *sim_vram_bytes(const pvrsim_device *device)
{
    return device->vram;
}
