/*
 * The console has two 32-byte buffers, which a prefetch sends to an address made from the pointer
 * and from the lock. Here the queue window is plain memory, and sq_flush() sends a block of it.
 */
#include "kos/pvr/queue.h"

#include "kos/report.h"

#include <kos/dbglog.h>

#define MAX_LOCKS 7U
#define WINDOW_MASK 0x03FFFFE0U
#define REACH ((uintptr_t)16 << 20) /* all of a console's main memory */
#define PIECE 0x100000U

uint32_t pvr_dr_addr = MEM_AREA_SQ_BASE;

struct aim {
    uintptr_t address;
    bool main_memory;
};

static struct {
    uint32_t depth;
    struct aim locks[MAX_LOCKS];
    struct aim aim; /* the last unlock leaves it as it is */
} queues;

void queue_reset(void)
{
    memset(&queues, 0, sizeof queues);
    pvr_dr_addr = MEM_AREA_SQ_BASE;
}

void queue_lock(uintptr_t destination)
{
    queues.aim = (struct aim){ destination, bus_locate(destination).area == BUS_MAIN_MEMORY };
    if (queues.depth < MAX_LOCKS)
        queues.locks[queues.depth] = queues.aim;
    else if (queues.depth == MAX_LOCKS)
        report_bad_call("the store queues are locked 8 deep, where KOS asserts; every sq_lock() "
                        "needs an sq_unlock(), and every pvr_list_begin() a pvr_list_finish()");
    queues.depth++;
}

void queue_unlock(void)
{
    if (!queues.depth) {
        dbglog(DBG_WARNING, "sq_unlock: the store queues are not locked\n");
        return;
    }
    queues.depth--;
    if (queues.depth && queues.depth <= MAX_LOCKS)
        queues.aim = queues.locks[queues.depth - 1];
}

static size_t whole_blocks(size_t value)
{
    return value - value % BUS_BLOCK;
}

/* In main memory, the address nearest to the lock's that has the same low bits. */
static uintptr_t destination_of(uintptr_t queue_address)
{
    uintptr_t aim = whole_blocks(queues.aim.address);
    if (!queues.aim.main_memory)
        return (aim & ~(uintptr_t)WINDOW_MASK) | (queue_address & WINDOW_MASK);
    return aim - REACH + whole_blocks(queue_address - aim + REACH) % (2 * REACH);
}

/* Sends blocks to wherever the innermost lock makes this address of the queue window lead. */
static void queue_send(uintptr_t queue_address, const void *blocks, size_t size)
{
    if (!queues.depth)
        REPORT(EVENT_QUEUE_UNLOCKED);
    uintptr_t destination = destination_of(queue_address);
    bool first = destination == whole_blocks(queues.aim.address);
    struct event_upload upload = {
        .transfer = EVENT_TRANSFER_STORE_QUEUE,
        .destination = first ? queues.aim.address : destination,
        .source = (uintptr_t)blocks,
        .requested = size,
    };
    if (!queues.aim.main_memory)
        bus_copy(&upload, bus_locate_on_console(destination), blocks, size);
    else if (queues.depth) /* a stale aim would damage the simulator as readily as the program */
        bus_copy(&upload, (struct bus_place){ BUS_MAIN_MEMORY, 0, (uint8_t *)destination }, blocks,
                 size);
}

uint32_t *sq_lock(void *dest)
{
    HOST_CALL();
    queue_lock((uintptr_t)dest);
    return SQ_MASK_DEST(dest);
}

void sq_unlock(void)
{
    HOST_CALL();
    queue_unlock();
}

void sq_flush(void *src)
{
    HOST_CALL();
    uintptr_t block = (uintptr_t)src & ~(uintptr_t)(BUS_BLOCK - 1);
    queue_send(block, (const void *)block, BUS_BLOCK);
}

/* A flush has landed by the time it returns. */
void sq_wait(void)
{
    HOST_CALL();
}

void *sq_fast_cpy(void *dest, const void *src, size_t n)
{
    HOST_CALL();
    if (n && (uintptr_t)src % 8)
        report_bad_call("sq_fast_cpy() needs a source aligned to 8 bytes; a console faults");
    /* In pieces, because a longer transfer is taken for the one that sq_cpy() gets wrong. */
    for (size_t done = 0, size = n * BUS_BLOCK; done < size; done += PIECE)
        queue_send((uintptr_t)dest + done, (const uint8_t *)src + done,
                   size - done < PIECE ? size - done : PIECE);
    return dest;
}

void queue_load_texture(struct event_upload *upload)
{
    upload->transfer = EVENT_TRANSFER_TXR_LOAD;
    bus_copy(upload, bus_locate_by_type(whole_blocks(upload->destination), PVR_DMA_VRAM64),
             (const void *)upload->source, whole_blocks(upload->requested + 3));
}

static void *copy(void *dest, struct bus_place place, const void *src, size_t size)
{
    struct event_upload upload = {
        .transfer = EVENT_TRANSFER_STORE_QUEUE,
        .destination = (uintptr_t)dest,
        .source = (uintptr_t)src,
        .requested = size,
    };
    bus_copy(&upload, place, src, whole_blocks(size));
    return dest;
}

static void *fill(void *dest, struct bus_place place, uint32_t word, size_t size)
{
    struct event_upload upload = {
        .transfer = EVENT_TRANSFER_STORE_QUEUE,
        .destination = (uintptr_t)dest,
        .requested = size,
    };
    bus_fill(&upload, place, word, whole_blocks(size));
    return dest;
}

void *sq_cpy(void *dest, const void *src, size_t n)
{
    HOST_CALL();
    return copy(dest, bus_locate(whole_blocks((uintptr_t)dest)), src, n);
}

void *sq_set32(void *dest, uint32_t c, size_t n)
{
    HOST_CALL();
    return fill(dest, bus_locate(whole_blocks((uintptr_t)dest)), c, n);
}

void *sq_set16(void *dest, uint32_t c, size_t n)
{
    HOST_CALL();
    return sq_set32(dest, (uint16_t)c * 0x00010001U, n);
}

void *sq_set(void *dest, uint32_t c, size_t n)
{
    HOST_CALL();
    return sq_set32(dest, (uint8_t)c * 0x01010101U, n);
}

void sq_clr(void *dest, size_t n)
{
    HOST_CALL();
    sq_set32(dest, 0, n);
}

void *pvr_sq_load(void *dest, const void *src, size_t n, pvr_dma_type_t type)
{
    HOST_CALL();
    return copy(dest, bus_locate_by_type(whole_blocks((uintptr_t)dest), type), src, n);
}

void *pvr_sq_set32(void *dest, uint32_t c, size_t n, pvr_dma_type_t type)
{
    HOST_CALL();
    return fill(dest, bus_locate_by_type(whole_blocks((uintptr_t)dest), type), c, n);
}

void *pvr_sq_set16(void *dest, uint32_t c, size_t n, pvr_dma_type_t type)
{
    HOST_CALL();
    return pvr_sq_set32(dest, (uint16_t)c * 0x00010001U, n, type);
}
