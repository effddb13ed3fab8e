#include "pvr_sim/device.h"
#include "texel/vector.h"

#define PAGE_WORDS (SIM_PAGE_BYTES / 4)
#define BOTH_BANKS 3U
#define CACHE_LINE 64U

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
                     enum sim_change_source source, uint32_t banks)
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
        .banks = banks,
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

static words4 first_pairs(words4 even, words4 odd)
{
    return TEXEL_SHUFFLE(even, odd, 0, 4, 1, 5);
}

static words4 last_pairs(words4 even, words4 odd)
{
    return TEXEL_SHUFFLE(even, odd, 2, 6, 3, 7);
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
    announce(tracker, page, page->vram, source, BOTH_BANKS);
    for (uint32_t i = 0; tracker->view32 && i < PAGE_WORDS; i += 8) {
        take_changed_words(page->banks[0] + i / 2, even_words(page->shadow + i),
                           even_words(page->vram + i));
        take_changed_words(page->banks[1] + i / 2, odd_words(page->shadow + i),
                           odd_words(page->vram + i));
    }
    memcpy(page->shadow, page->vram, SIM_PAGE_BYTES);
}

static bool any_bits(words4 words)
{
    return words[0] | words[1] | words[2] | words[3];
}

/*
 * The processor's own prefetching stops at the end of each page, and pages are mostly synced in
 * order. Asking for one that nothing has touched costs no memory.
 */
static void prefetch_next_page(const struct page *page, size_t line)
{
    uintptr_t ahead = SIM_PAGE_BYTES + line * CACHE_LINE;
    __builtin_prefetch((const void *)((uintptr_t)page->vram + ahead));
    __builtin_prefetch((const void *)((uintptr_t)page->shadow + ahead));
    __builtin_prefetch((const void *)((uintptr_t)page->banks[line % 2] + ahead / 2));
}

/* The bits in which each view differs from the shadow, folded into the first four words. */
struct differences {
    words4 view64, view32;
};

static struct differences compare_views(const struct page *page)
{
    const words4 *even = (const words4 *)page->banks[0], *odd = (const words4 *)page->banks[1];
    const words4 *vram = (const words4 *)page->vram, *shadow = (const words4 *)page->shadow;
    struct differences found = { { 0 }, { 0 } };
#pragma GCC unroll 2
    for (size_t line = 0; line < SIM_PAGE_BYTES / CACHE_LINE; line++) {
        prefetch_next_page(page, line);
#pragma GCC unroll 2
        for (size_t i = 2 * line; i < 2 * line + 2; i++) {
            words4 first = shadow[2 * i], last = shadow[2 * i + 1];
            found.view64 |= (vram[2 * i] ^ first) | (vram[2 * i + 1] ^ last);
            found.view32 |=
                (first_pairs(even[i], odd[i]) ^ first) | (last_pairs(even[i], odd[i]) ^ last);
        }
    }
    return found;
}

/* `differences` are those of compare_views(). */
static void sync_view32(struct sim_vram_tracker *tracker, const struct page *page,
                        words4 differences, enum sim_change_source source)
{
    if (!any_bits(differences))
        return;
    const words4 *even = (const words4 *)page->banks[0], *odd = (const words4 *)page->banks[1];
    words4 *vram = (words4 *)page->vram;
#pragma GCC unroll 4
    for (size_t i = 0; i < PAGE_WORDS / 8; i++) {
        words4 a = even[i], b = odd[i];
        vram[2 * i] = first_pairs(a, b);
        vram[2 * i + 1] = last_pairs(a, b);
    }
    uint32_t banks = (differences[0] || differences[2]) | (differences[1] || differences[3]) << 1;
    announce(tracker, page, page->vram, source, banks);
    memcpy(page->shadow, page->vram, SIM_PAGE_BYTES);
}

static uint32_t pages_spanned(uint32_t offset, uint32_t size)
{
    uint64_t count =
        ((uint64_t)offset % SIM_PAGE_BYTES + size + SIM_PAGE_BYTES - 1) / SIM_PAGE_BYTES;
    return !size ? 0 : count < SIM_PAGE_COUNT ? (uint32_t)count : SIM_PAGE_COUNT;
}

/* The nth from the one that holds `offset`. */
static struct page page_at(const pvrsim_device *device, uint32_t offset, uint32_t n)
{
    const struct sim_vram_tracker *tracker = &device->tracker;
    struct page page = { .index = (offset / SIM_PAGE_BYTES + n) % SIM_PAGE_COUNT };
    page.vram = (word *)(device->vram + page.index * SIM_PAGE_BYTES);
    page.shadow = (word *)(tracker->shadow + page.index * SIM_PAGE_BYTES);
    if (tracker->view32) {
        page.banks[0] = (word *)(tracker->view32 + page.index * SIM_PAGE_BYTES / 2);
        page.banks[1] = page.banks[0] + SIM_BANK_BYTES / 4;
    }
    return page;
}

/* After `source` has changed the device's own bytes. */
static void sync_own_bytes(pvrsim_device *device, uint32_t offset, uint32_t size,
                           enum sim_change_source source)
{
    for (uint32_t i = 0; i < pages_spanned(offset, size); i++) {
        struct page page = page_at(device, offset, i);
        sync_view64(&device->tracker, &page, source);
    }
}

/* What is found in the attached view is put down to `source`. */
static void sync_both_views(pvrsim_device *device, uint32_t offset, uint32_t size,
                            enum sim_change_source source)
{
    if (!device->tracker.view32) {
        sync_own_bytes(device, offset, size, SIM_CHANGE_VIEW_64);
        return;
    }
    for (uint32_t i = 0; i < pages_spanned(offset, size); i++) {
        struct page page = page_at(device, offset, i);
        struct differences found = compare_views(&page);
        if (any_bits(found.view64)) {
            sync_view64(&device->tracker, &page, SIM_CHANGE_VIEW_64);
            found = compare_views(&page);
        }
        sync_view32(&device->tracker, &page, found.view32, source);
    }
}

void sim_vram_sync_range(pvrsim_device *device, uint32_t offset, uint32_t size)
{
    sync_both_views(device, offset, size, SIM_CHANGE_VIEW_32);
}

pvrsim_result sim_vram_write(pvrsim_device *device, uint32_t address, const void *bytes,
                             size_t size)
{
    pvrsim_result result = pvrsim_device_write_vram(device, address, bytes, size);
    if (result != PVRSIM_OK || !size)
        return result;
    if (address & PVRSIM_VIEW_64)
        sync_own_bytes(device, address & SIM_VRAM_MASK, (uint32_t)size, SIM_CHANGE_VIEW_64);
    else
        sync_own_bytes(device, sim_to_view64(address), 2 * (uint32_t)size + 4, SIM_CHANGE_VIEW_32);
    return PVRSIM_OK;
}

/* If not, the next sync of a page finds the device's own changes to it soon enough. */
static bool is_watched(const struct sim_vram_tracker *tracker)
{
    return tracker->listener || tracker->view32;
}

void sim_vram_put_word(pvrsim_device *device, uint32_t offset32, uint32_t value)
{
    struct sim_vram_tracker *tracker = &device->tracker;
    if (offset32 & PVRSIM_VRAM_SIZE)
        return;
    uint32_t offset = sim_to_view64(offset32);
    *(word *)(device->vram + offset) = value;
    if (!is_watched(tracker))
        return;
    *(word *)(tracker->shadow + offset) = value;
    if (tracker->view32)
        *(word *)(tracker->view32 + (offset32 & SIM_VRAM_MASK)) = value;
    tracker->generations[offset / SIM_PAGE_BYTES] = ++tracker->clock;
}

/* How many of `count` words from this one lie in its page. */
static uint32_t words_in_page(uint32_t offset32, uint32_t count)
{
    uint32_t room = PAGE_WORDS / 2 - offset32 / 4 % (PAGE_WORDS / 2);
    return count < room ? count : room;
}

/* The TA goes on from here, by a few lines for each piece. */
static void prefetch_ahead(const uint8_t *bytes)
{
#pragma GCC unroll 4
    for (uintptr_t line = 16; line < 20; line++)
        __builtin_prefetch((const void *)((uintptr_t)bytes + line * CACHE_LINE), 1);
}

void sim_vram_put_words(pvrsim_device *device, uint32_t offset32, const uint32_t *values,
                        uint32_t count)
{
    struct sim_vram_tracker *tracker = &device->tracker;
    for (uint32_t part; count; count -= part, values += part, offset32 += 4 * part) {
        part = words_in_page(offset32, count);
        if (offset32 & PVRSIM_VRAM_SIZE)
            continue;
        uint32_t offset = sim_to_view64(offset32);
        word *vram = (word *)(device->vram + offset), *shadow = (word *)(tracker->shadow + offset);
        prefetch_ahead(device->vram + offset);
        if (!is_watched(tracker)) {
            for (size_t i = 0; i < part; i++)
                vram[2 * i] = values[i];
            continue;
        }
        prefetch_ahead(tracker->shadow + offset);
#pragma GCC unroll 4
        for (size_t i = 0; i < part; i++)
            vram[2 * i] = shadow[2 * i] = values[i];
        if (tracker->view32)
            memcpy(tracker->view32 + (offset32 & SIM_VRAM_MASK), values, 4 * (size_t)part);
        tracker->generations[offset / SIM_PAGE_BYTES] = ++tracker->clock;
    }
}

bool sim_vram_holds_words(const pvrsim_device *device, uint32_t offset32, const uint32_t *values,
                          uint32_t count)
{
    words4 differences = { 0 };
    for (uint32_t part; count; count -= part, values += part, offset32 += 4 * part) {
        part = words_in_page(offset32, count);
        const word *held = (const word *)(device->vram + sim_to_view64(offset32));
        size_t i = 0;
        for (; i + 4 < part; i += 4)
            differences |= even_words(held + 2 * i) ^ *(const words4 *)(values + i);
        for (; i < part; i++)
            differences[0] |= held[2 * i] ^ values[i];
    }
    return !any_bits(differences);
}

void sim_vram_rendered(pvrsim_device *device, struct sim_byte_range range, bool to_view32)
{
    if (to_view32)
        sync_both_views(device, range.offset, range.size, SIM_CHANGE_RENDER);
    else if (is_watched(&device->tracker))
        sync_own_bytes(device, range.offset, range.size, SIM_CHANGE_RENDER);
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
