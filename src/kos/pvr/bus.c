#include "kos/pvr/bus.h"

#include "host/address_map.h"
#include "kos/pvr/render.h"
#include "kos/report.h"

#include <sys/mman.h>
#include <unistd.h>

#define AREA_BYTES 0x1000000U
#define QUEUE_PIECE 0x100000U

static uint32_t macroblock_filled;

static struct bus_place in_vram(bool view64, uintptr_t address)
{
    uint32_t offset = address % PVRSIM_VRAM_SIZE;
    return (struct bus_place){
        .area = BUS_VRAM,
        .address = view64 ? offset | PVRSIM_VIEW_64 : offset,
        .bytes = (uint8_t *)((view64 ? PVR_RAM_INT_BASE : PVR_RAM_BASE) + offset),
    };
}

struct bus_place bus_locate_on_console(uint32_t address)
{
    switch (address & MEM_AREA_CACHE_MASK & ~(AREA_BYTES - 1)) {
    case PVR_RAM_BASE_64_P0:
    case PVR_TA_TEX_MEM:
        return in_vram(true, address);
    case PVR_RAM_BASE_32_P0:
    case PVR_TA_TEX_MEM_32:
        return in_vram(false, address);
    case PVR_TA_INPUT:
    case PVR_TA_INPUT + 2 * AREA_BYTES:
        return (struct bus_place){ .area = address & 0x800000 ? BUS_YUV : BUS_TA };
    default:
        return (struct bus_place){ .area = BUS_NOWHERE };
    }
}

/* The host's heap may lie at any of the console's addresses, so the kernel has to be asked. */
static bool is_program_memory(uintptr_t address)
{
    if (address != (uint32_t)address)
        return (intptr_t)address != (int32_t)address;
    uint32_t in_window;
    if (address == PVR_TA_INPUT || address == PVR_TA_YUV_CONV ||
        host_vram_address(address, &in_window))
        return false;
    unsigned char resident;
    return mincore((void *)(address - address % (uintptr_t)getpagesize()), 1, &resident) == 0;
}

struct bus_place bus_locate(uintptr_t address)
{
    if (is_program_memory(address))
        return (struct bus_place){ .area = BUS_MAIN_MEMORY, .bytes = (uint8_t *)address };
    return bus_locate_on_console(address);
}

struct bus_place bus_locate_by_type(uintptr_t destination, pvr_dma_type_t type)
{
    switch (type) {
    case PVR_DMA_TA:
        return (struct bus_place){ .area = BUS_TA };
    case PVR_DMA_YUV:
        return (struct bus_place){ .area = BUS_YUV };
    case PVR_DMA_VRAM64:
    case PVR_DMA_VRAM64_SB:
    case PVR_DMA_VRAM32:
    case PVR_DMA_VRAM32_SB:
        /* A host pointer differs from run to run, and so would the damage. An offset does not. */
        if (destination >= AREA_BYTES && is_program_memory(destination))
            return (struct bus_place){ .area = BUS_NOWHERE };
        return in_vram(type == PVR_DMA_VRAM64 || type == PVR_DMA_VRAM64_SB, destination);
    default:
        return bus_locate(destination);
    }
}

void bus_aim(struct event_upload *upload, struct bus_place place, size_t size)
{
    size_t room = place.area == BUS_VRAM ? PVRSIM_VRAM_SIZE - place.address % PVRSIM_VRAM_SIZE : 0;
    upload->address = place.address;
    upload->size = size < room ? size : room;
}

void bus_refuse(const struct event_upload *upload)
{
    REPORT(EVENT_UPLOAD_BEGIN, .upload = *upload);
    REPORT(EVENT_UPLOAD_END, .upload = *upload);
}

void bus_restart_yuv(void)
{
    macroblock_filled = 0;
}

/* The 16 rows of the texture that the converter's next macroblock falls in. */
static struct event_upload yuv_band(uint32_t control)
{
    const pvrsim_device *device = host_device();
    uint32_t across = SIM_FIELD(control, 0, 6) + 1;
    uint32_t index = pvrsim_device_read_register(device, PVRSIM_REG_TA_YUV_TEX_CNT) %
                     (across * (SIM_FIELD(control, 8, 6) + 1));
    if (SIM_FIELD(control, 16, 1))
        across = 1;
    uint32_t base = pvrsim_device_read_register(device, PVRSIM_REG_TA_YUV_TEX_BASE) & ~7U;
    struct bus_place place = in_vram(true, base + index / across * across * 512);
    struct event_upload band = {
        .transfer = EVENT_TRANSFER_YUV,
        .destination = (uintptr_t)place.bytes,
        .requested = across * 512,
    };
    bus_aim(&band, place, band.requested);
    return band;
}

static void write_yuv(const uint8_t *bytes, size_t size)
{
    uint32_t control = pvrsim_device_read_register(host_device(), PVRSIM_REG_TA_YUV_TEX_CTRL);
    uint32_t macroblock = SIM_FIELD(control, 24, 1) ? 512 : 384;
    while (size) {
        size_t missing =
            macroblock_filled < macroblock ? macroblock - macroblock_filled : BUS_BLOCK;
        if (size < missing) {
            host_write_yuv(bytes, size);
            macroblock_filled += size;
            return;
        }
        struct event_upload band = yuv_band(control);
        REPORT(EVENT_UPLOAD_BEGIN, .upload = band);
        host_write_yuv(bytes, missing);
        REPORT(EVENT_UPLOAD_END, .upload = band);
        macroblock_filled = 0;
        bytes += missing;
        size -= missing;
    }
}

/* Geometry comes this way a block at a time, so only a doubtful transfer is worth an event. */
static void report_if_irregular(const struct event_upload *upload, enum bus_area area)
{
    if (area == BUS_NOWHERE || upload->destination % BUS_BLOCK || upload->source % 4 ||
        upload->requested % BUS_BLOCK || upload->requested > QUEUE_PIECE)
        bus_refuse(upload);
}

static void copy_outside_vram(struct bus_place place, const void *bytes, size_t size)
{
    if (place.area == BUS_TA)
        render_write_ta(bytes, size);
    else if (place.area == BUS_YUV)
        write_yuv(bytes, size);
    else if (place.area == BUS_MAIN_MEMORY)
        memmove(place.bytes, bytes, size);
}

void bus_copy(struct event_upload *upload, struct bus_place place, const void *bytes, size_t size)
{
    bus_aim(upload, place, size);
    if (place.area != BUS_VRAM) {
        report_if_irregular(upload, place.area);
        copy_outside_vram(place, bytes, size);
        return;
    }
    REPORT(EVENT_UPLOAD_BEGIN, .upload = *upload);
    /* pvr_txr_load() rounds up, and the source may end before that. */
    if (upload->size)
        memmove(place.bytes, bytes,
                upload->size < upload->requested ? upload->size : upload->requested);
    REPORT(EVENT_UPLOAD_END, .upload = *upload);
}

void bus_fill(struct event_upload *upload, struct bus_place place, uint32_t word, size_t size)
{
    const uint32_t block[] = { word, word, word, word, word, word, word, word };
    bus_aim(upload, place, size);
    if (place.area != BUS_VRAM) {
        report_if_irregular(upload, place.area);
        for (size_t done = 0; done < size; done += BUS_BLOCK) {
            copy_outside_vram(place, block, BUS_BLOCK);
            if (place.area == BUS_MAIN_MEMORY)
                place.bytes += BUS_BLOCK;
        }
        return;
    }
    REPORT(EVENT_UPLOAD_BEGIN, .upload = *upload);
    if (word)
        for (uint32_t done = 0; done < upload->size; done += BUS_BLOCK)
            memcpy(place.bytes + done, block, BUS_BLOCK);
    else
        host_zero_vram(upload->address, upload->size);
    REPORT(EVENT_UPLOAD_END, .upload = *upload);
}

void bus_write_driver_data(uint32_t offset, const void *bytes, size_t size)
{
    struct bus_place place = in_vram(false, offset);
    struct event_upload upload = {
        .transfer = EVENT_TRANSFER_DRIVER,
        .destination = (uintptr_t)place.bytes,
        .requested = size,
    };
    bus_copy(&upload, place, bytes, size);
}
