/* The store queues' lock, and the copies that KOS makes through them. */
#include "kos/pvr/queue.h"

#include "kos/irq/irq.h"
#include "kos/report.h"
#include "kos/thread/wait.h"
#include "native/address_map.h"
#include "native/queue_window.h"

#include <kos/dbglog.h>
#include <kos/thread.h>
#include <pvrsim/processor.h>

#define MAX_LOCKS 7U
#define PIECE 0x100000U

uint32_t pvr_dr_addr = MEM_AREA_SQ_BASE;

static struct {
    const kthread_t *holder;
    uint32_t depth;
    uintptr_t aims[MAX_LOCKS];
    bool main_memory; /* of the latest aim */
} lock;

void queue_reset(void)
{
    memset(&lock, 0, sizeof lock);
    pvr_dr_addr = MEM_AREA_SQ_BASE;
}

static void aim(uintptr_t destination)
{
    uint32_t address = address_map_to_bus(destination);
    lock.main_memory = address - BUS_MAIN_MEMORY < BUS_AREA_BYTES;
    machine_aim_queues(native_machine(), address, destination);
}

void queue_lock(uintptr_t destination)
{
    while (lock.depth && lock.holder != thd_current && !irq_inside_int())
        thread_wait(&lock, NEVER);
    if (!lock.depth)
        lock.holder = thd_current;
    aim(destination);
    if (lock.depth < MAX_LOCKS)
        lock.aims[lock.depth] = destination;
    else if (lock.depth == MAX_LOCKS)
        report_bad_call("the store queues are locked 8 deep, where KOS asserts; every sq_lock() "
                        "needs an sq_unlock(), and every pvr_list_begin() a pvr_list_finish()");
    lock.depth++;
}

/* The last unlock leaves the queues aimed as they are. */
void queue_unlock(void)
{
    if (!lock.depth)
        dbglog(DBG_WARNING, "sq_unlock: the store queues are not locked\n");
    else if (--lock.depth == 0)
        thread_wake(&lock, 1, 0);
    else if (lock.depth <= MAX_LOCKS)
        aim(lock.aims[lock.depth - 1]);
}

uint32_t queue_address_by_type(uintptr_t destination, pvr_dma_type_t type)
{
    uint32_t base;
    switch (type) {
    case PVR_DMA_TA:
        return BUS_TA;
    case PVR_DMA_YUV:
        return BUS_YUV;
    case PVR_DMA_VRAM64:
    case PVR_DMA_VRAM32:
        base = type == PVR_DMA_VRAM64 ? BUS_TEXTURE_PATH0 : BUS_TEXTURE_PATH1;
        break;
    case PVR_DMA_VRAM64_SB:
    case PVR_DMA_VRAM32_SB:
        base = type == PVR_DMA_VRAM64_SB ? BUS_VRAM64 : BUS_VRAM32;
        break;
    default:
        return address_map_to_bus(destination);
    }
    /* KOS keeps the low 24 bits. A host pointer's differ from run to run, and so would the damage.
     */
    bool stray = destination >= BUS_AREA_BYTES && address_map_is_main_memory(destination);
    return stray ? BUS_NOWHERE : base + destination % BUS_AREA_BYTES;
}

static size_t whole_blocks(size_t value)
{
    return value - value % BUS_BLOCK;
}

static void queue_send(uintptr_t pointer, const void *blocks, size_t size)
{
    bool aimed = lock.depth || machine_queues_aimed_by_hand(native_machine());
    if (!aimed)
        SEND_EVENT(EVENT_QUEUE_UNLOCKED);
    /* A stale aim at main memory would damage the simulator as readily as the program. */
    if (aimed || !lock.main_memory)
        machine_flush_queue(native_machine(), pointer % PVRSIM_QUEUE_WINDOW_SIZE, blocks, size);
}

uint32_t *sq_lock(void *dest)
{
    NATIVE_CALL();
    queue_lock((uintptr_t)dest);
    queue_window_store(SQ_MASK_DEST_ADDR(dest), 0);
    return SQ_MASK_DEST(dest);
}

void sq_unlock(void)
{
    NATIVE_CALL();
    queue_unlock();
}

/* Anywhere else, `pref` only fills the cache. */
static void flush(uintptr_t pointer, const void *caller)
{
    if (!address_in_queues(pointer))
        return;
    const struct native_call call = native_call_enter("sq_flush", caller);
    queue_send(pointer, queue_window_read(pointer), BUS_BLOCK);
    native_call_leave(&call);
}

void sq_flush(void *src)
{
    flush((uintptr_t)src, __builtin_return_address(0));
}

void pvrsim_pref(uintptr_t address)
{
    flush(address, __builtin_return_address(0));
}

/* A flush has landed by the time it returns. */
void sq_wait(void)
{
    NATIVE_CALL();
}

static void *copy(void *dest, uint32_t address, const void *src, size_t size, bool typed)
{
    struct upload upload = {
        .transfer = TRANSFER_STORE_QUEUE,
        .destination = (uintptr_t)dest,
        .source = (uintptr_t)src,
        .requested = size,
        .typed = typed,
    };
    machine_copy(native_machine(), &upload, address, src, whole_blocks(size));
    return dest;
}

static void *fill(void *dest, uint32_t address, uint32_t word, size_t size, bool typed)
{
    struct upload upload = {
        .transfer = TRANSFER_STORE_QUEUE,
        .destination = (uintptr_t)dest,
        .requested = size,
        .typed = typed,
    };
    machine_fill(native_machine(), &upload, address, word, whole_blocks(size));
    return dest;
}

void *sq_fast_cpy(void *dest, const void *src, size_t n)
{
    NATIVE_CALL();
    if (n && (uintptr_t)src % 8)
        report_bad_call("sq_fast_cpy() needs a source aligned to 8 bytes; a console faults");
    if (!address_in_queues((uintptr_t)dest))
        return copy(dest, address_map_to_bus((uintptr_t)dest), src, n * BUS_BLOCK, false);
    /* In pieces, because a longer transfer is taken for the one that sq_cpy() gets wrong. */
    for (size_t done = 0, size = n * BUS_BLOCK; done < size; done += PIECE)
        queue_send((uintptr_t)dest + done, (const uint8_t *)src + done,
                   size - done < PIECE ? size - done : PIECE);
    return dest;
}

void queue_load_texture(struct upload *upload)
{
    upload->transfer = TRANSFER_TXR_LOAD;
    machine_copy(native_machine(), upload,
                 queue_address_by_type(whole_blocks(upload->destination), PVR_DMA_VRAM64),
                 (const void *)upload->source, whole_blocks(upload->requested + 3));
}

void *sq_cpy(void *dest, const void *src, size_t n)
{
    NATIVE_CALL();
    return copy(dest, address_map_to_bus(whole_blocks((uintptr_t)dest)), src, n, false);
}

void *sq_set32(void *dest, uint32_t c, size_t n)
{
    NATIVE_CALL();
    return fill(dest, address_map_to_bus(whole_blocks((uintptr_t)dest)), c, n, false);
}

void *sq_set16(void *dest, uint32_t c, size_t n)
{
    NATIVE_CALL();
    return sq_set32(dest, (uint16_t)c * 0x00010001U, n);
}

void *sq_set(void *dest, uint32_t c, size_t n)
{
    NATIVE_CALL();
    return sq_set32(dest, (uint8_t)c * 0x01010101U, n);
}

void sq_clr(void *dest, size_t n)
{
    NATIVE_CALL();
    sq_set32(dest, 0, n);
}

void *pvr_sq_load(void *dest, const void *src, size_t n, pvr_dma_type_t type)
{
    NATIVE_CALL();
    return copy(dest, queue_address_by_type(whole_blocks((uintptr_t)dest), type), src, n, true);
}

void *pvr_sq_set32(void *dest, uint32_t c, size_t n, pvr_dma_type_t type)
{
    NATIVE_CALL();
    return fill(dest, queue_address_by_type(whole_blocks((uintptr_t)dest), type), c, n, true);
}

void *pvr_sq_set16(void *dest, uint32_t c, size_t n, pvr_dma_type_t type)
{
    NATIVE_CALL();
    return pvr_sq_set32(dest, (uint16_t)c * 0x00010001U, n, type);
}
