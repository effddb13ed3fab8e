/* Where an address leads, and what happens to the bytes that are sent there. */
#include "machine/state.h"
#include "pvr_sim/scene.h"

#define QUEUE_PIECE 0x100000U /* the most that KOS sends at once */
#define BAND_BYTES 512U       /* of a texture, for each macroblock across */

/* One of BUS_NOWHERE, BUS_VRAM64, BUS_VRAM32, BUS_MAIN_MEMORY, BUS_TA and BUS_YUV. */
static enum bus_address area_of(const struct machine *machine, uint32_t address)
{
    uint32_t area = address & BUS_ADDRESS_MASK & -BUS_AREA_BYTES;
    switch (area) {
    case BUS_VRAM64:
    case BUS_VRAM32:
    case BUS_MAIN_MEMORY:
        return area;
    case BUS_TEXTURE_PATH0:
        return machine_read_register(machine, BUS_LMMODE0) & 1 ? BUS_VRAM32 : BUS_VRAM64;
    case BUS_TEXTURE_PATH1:
        return machine_read_register(machine, BUS_LMMODE1) & 1 ? BUS_VRAM32 : BUS_VRAM64;
    case BUS_TA:
    case BUS_TA + 2 * BUS_AREA_BYTES:
        return BUS_TA | (address & (BUS_YUV - BUS_TA));
    default:
        return BUS_NOWHERE;
    }
}

uint8_t *machine_aim(const struct machine *machine, struct upload *upload, uint32_t address,
                     size_t size)
{
    enum bus_address area = area_of(machine, address);
    upload->offset = upload->size = 0;
    upload->view32 = area == BUS_VRAM32;
    if (area == BUS_MAIN_MEMORY)
        return (uint8_t *)(upload->destination / BUS_BLOCK * BUS_BLOCK + address % BUS_BLOCK);
    if (area != BUS_VRAM64 && area != BUS_VRAM32)
        return NULL;
    upload->offset = address % PVRSIM_VRAM_SIZE;
    uint32_t room = PVRSIM_VRAM_SIZE - upload->offset;
    upload->size = size < room ? size : room;
    return memory_bytes(machine, upload_address(upload));
}

static void report(struct machine *machine, enum event_kind kind, const struct upload *upload)
{
    machine_event(machine, &(struct event){ .kind = kind, .upload = *upload });
}

void machine_guard_ta(struct machine *machine, void (*finish)(void))
{
    machine->ta.guard = finish;
}

void bus_release_ta(struct machine *machine)
{
    void (*finish)(void) = machine->ta.guard;
    machine->ta.guard = NULL;
    if (finish)
        finish();
}

void machine_write_ta_from(struct machine *machine, uint32_t site, const void *blocks, size_t size)
{
    bus_release_ta(machine);
    size -= size % BUS_BLOCK;
    for (size_t at = 0; machine->playable && at < size; at += BUS_BLOCK)
        recorder_packet(machine, site, (const uint8_t *)blocks + at);
    sim_device_set_origin(machine->device, site);
    machine_require(machine, pvrsim_device_write_ta(machine->device, blocks, size));
    registers_collect(machine);
}

void machine_write_ta(struct machine *machine, const void *blocks, size_t size)
{
    if (size < BUS_BLOCK)
        return;
    bus_release_ta(machine);
    uint32_t site = machine_wants_sites(machine) ? machine_site(machine) : SITE_UNKNOWN;
    machine_write_ta_from(machine, site, blocks, size);
}

/* The 16 rows of the texture that the converter's next macroblock falls in. */
static struct upload yuv_band(const struct machine *machine, uint32_t control)
{
    const pvrsim_device *device = machine->device;
    uint32_t across = TA_YUV_TEX_CTRL_U_SIZE(control) + 1;
    uint32_t index = pvrsim_device_read_register(device, PVRSIM_REG_TA_YUV_TEX_CNT) %
                     (across * (TA_YUV_TEX_CTRL_V_SIZE(control) + 1));
    if (TA_YUV_TEX_CTRL_SEPARATE(control))
        across = 1;
    uint32_t base = pvrsim_device_read_register(device, PVRSIM_REG_TA_YUV_TEX_BASE) & ~7U;
    uint32_t offset = (base + index / across * across * BAND_BYTES) % PVRSIM_VRAM_SIZE;
    struct upload band = {
        .transfer = TRANSFER_YUV,
        .destination = address_to_pointer(offset | PVRSIM_VIEW_64),
        .requested = across * BAND_BYTES,
    };
    machine_aim(machine, &band, BUS_VRAM64 + offset, band.requested);
    return band;
}

/* The converter's output is recorded as changes to memory, so a player needs no converter. */
static void write_yuv(struct machine *machine, const uint8_t *bytes, size_t size)
{
    uint32_t control = pvrsim_device_read_register(machine->device, PVRSIM_REG_TA_YUV_TEX_CTRL);
    uint32_t macroblock = TA_YUV_TEX_CTRL_INPUT_422(control) ? 512 : 384;
    uint32_t *filled = &machine->ta.macroblock_filled;
    for (size_t count; size >= BUS_BLOCK; bytes += count, size -= count) {
        size_t missing = *filled < macroblock ? macroblock - *filled : BUS_BLOCK;
        count = size < missing ? size - size % BUS_BLOCK : missing;
        struct upload band = yuv_band(machine, control);
        if (count == missing)
            report(machine, EVENT_UPLOAD_BEGIN, &band);
        machine_require(machine, pvrsim_device_write_yuv(machine->device, bytes, count));
        if (count == missing)
            report(machine, EVENT_UPLOAD_END, &band);
        *filled = count == missing ? 0 : *filled + count;
    }
    registers_collect(machine);
}

/* Geometry comes this way a block at a time, so only a doubtful transfer is worth an event. */
static bool begin_upload(struct machine *machine, const struct upload *upload,
                         enum bus_address area)
{
    bool reported = (area != BUS_TA && area != BUS_YUV && area != BUS_MAIN_MEMORY) ||
                    upload->destination % BUS_BLOCK || upload->source % 4 ||
                    upload->requested % BUS_BLOCK || upload->requested > QUEUE_PIECE;
    if (reported)
        report(machine, EVENT_UPLOAD_BEGIN, upload);
    if (reported && !upload->size)
        report(machine, EVENT_UPLOAD_END, upload);
    return upload->size;
}

static void send_outside_vram(struct machine *machine, enum bus_address area, uint8_t *memory,
                              const void *bytes, size_t size)
{
    if (area == BUS_TA)
        machine_write_ta(machine, bytes, size);
    else if (area == BUS_YUV)
        write_yuv(machine, bytes, size);
    else if (memory)
        memmove(memory, bytes, size);
}

void machine_copy(struct machine *machine, struct upload *upload, uint32_t address,
                  const void *bytes, size_t size)
{
    enum bus_address area = area_of(machine, address);
    uint8_t *memory = machine_aim(machine, upload, address, size);
    if (!begin_upload(machine, upload, area)) {
        send_outside_vram(machine, area, memory, bytes, size);
        return;
    }
    /* Memory has several addresses, and a copy sees an overlap only between like ones. */
    uint32_t source;
    if (address_in_vram((uintptr_t)bytes, &source))
        bytes = memory_bytes(machine, source);
    /* pvr_txr_load() rounds up, and the source may end before that. */
    sim_vram_write(machine->device, upload_address(upload), bytes,
                   upload->size < upload->requested ? upload->size : upload->requested);
    machine_pass_event(machine, &(struct event){ .kind = EVENT_UPLOAD_END, .upload = *upload });
}

void machine_fill(struct machine *machine, struct upload *upload, uint32_t address, uint32_t word,
                  size_t size)
{
    const uint32_t block[] = { word, word, word, word, word, word, word, word };
    enum bus_address area = area_of(machine, address);
    uint8_t *memory = machine_aim(machine, upload, address, size);
    if (!begin_upload(machine, upload, area)) {
        for (size_t done = 0; done < size; done += BUS_BLOCK)
            send_outside_vram(machine, area, memory ? memory + done : NULL, block, BUS_BLOCK);
        return;
    }
    if (!word)
        memory_zero(machine, upload_address(upload), upload->size);
    for (uint32_t done = 0; word && done < upload->size; done += BUS_BLOCK)
        memcpy(memory + done, block,
               upload->size - done < BUS_BLOCK ? upload->size - done : BUS_BLOCK);
    report(machine, EVENT_UPLOAD_END, upload);
}
