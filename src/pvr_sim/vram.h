/*
 * The one owner of raw writes. Programs write VRAM through plain pointers, so the device finds
 * changes by comparing it with a shadow copy, and tells the texture cache and one listener.
 * The listener is not told what the TA writes, which follows from its input. Offsets here are in
 * the 64-bit view.
 */
#ifndef PVR_SIM_VRAM_H
#define PVR_SIM_VRAM_H

#include <pvrsim/device.h>
#include <stdbool.h>

#define SIM_BANK_BYTES (PVRSIM_VRAM_SIZE / 2)
#define SIM_PAGE_BYTES 4096U
#define SIM_PAGE_COUNT (PVRSIM_VRAM_SIZE / SIM_PAGE_BYTES)

static inline uint32_t sim_to_view64(uint32_t offset32)
{
    return (offset32 & 0x3FFFFC) << 1 | (offset32 >> 20 & 4) | (offset32 & 3);
}

static inline uint32_t sim_to_view32(uint32_t offset64)
{
    return (offset64 >> 1 & 0x3FFFFC) | (offset64 & 4) << 20 | (offset64 & 3);
}

/* Bytes of the 64-bit view; they may wrap. */
struct sim_byte_range {
    uint32_t offset, size;
};

/* It takes in the other bank's words too, which lie between. */
static inline struct sim_byte_range sim_range_of_view32(uint32_t offset32, uint32_t size)
{
    return (struct sim_byte_range){ sim_to_view64(offset32) & ~7U, 2 * ((size + 3) & ~3U) };
}

static inline bool sim_ranges_overlap(struct sim_byte_range a, struct sim_byte_range b)
{
    return (a.offset - b.offset) % PVRSIM_VRAM_SIZE < b.size ||
           (b.offset - a.offset) % PVRSIM_VRAM_SIZE < a.size;
}

enum sim_change_source {
    SIM_CHANGE_VIEW_64, /* anything but the two below, the YUV converter included */
    SIM_CHANGE_VIEW_32, /* the attached 32-bit view */
    SIM_CHANGE_RENDER,
};

/* Some of these bytes changed. The range never crosses a page and is aligned to 8. */
struct sim_change {
    enum sim_change_source source;
    uint32_t offset, size;
    uint32_t banks; /* a bit for each that may have changed; they take turns, a word at a time */
    const uint8_t *before, *after;
};

typedef void sim_change_listener(void *user, const struct sim_change *change);

void sim_vram_listen(pvrsim_device *device, sim_change_listener *listener, void *user);

/*
 * Gives the device PVRSIM_VRAM_SIZE zeroed bytes to keep as a copy in the order of the 32-bit view.
 * A sync carries changes both ways, and a render's output appears there at once.
 */
void sim_vram_attach_view32(pvrsim_device *device, void *view32);

/*
 * Finds what changed; a range may wrap. A caller that listens or has attached a view must sync
 * everything before it starts a render. For others, a render syncs the textures that it reads.
 */
void sim_vram_sync_range(pvrsim_device *device, uint32_t offset, uint32_t size);

/*
 * As pvrsim_device_write_vram(), but every copy and the listener have the change at once. Sync the
 * range first, or earlier raw writes to its pages count as part of this one.
 */
pvrsim_result sim_vram_write(pvrsim_device *device, uint32_t address, const void *bytes,
                             size_t size);

/* Grows whenever a sync finds the page changed. */
uint64_t sim_vram_generation(const pvrsim_device *device, uint32_t page);

uint8_t *sim_vram_bytes(const pvrsim_device *device);

#endif
