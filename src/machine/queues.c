/* The SH-4's two 32-byte store queues, which a prefetch in their window sends in one burst. */
#include "machine/state.h"

#define OFFSET_MASK (PVRSIM_QUEUE_WINDOW_SIZE - BUS_BLOCK)
#define MAIN_MEMORY_BYTES ((uintptr_t)16 << 20)

uint32_t *machine_queues(struct machine *machine)
{
    return machine->queues.words;
}

void machine_aim_queues(struct machine *machine, uint32_t address, uintptr_t pointer)
{
    machine->queues.aims[0] = machine->queues.aims[1] = (struct queue_aim){ address, pointer };
    machine->queues.by_hand = false;
}

bool machine_queues_aimed_by_hand(const struct machine *machine)
{
    return machine->queues.by_hand;
}

void machine_flush_queue(struct machine *machine, uint32_t offset, const void *blocks, size_t size)
{
    struct queue_aim aim = machine->queues.aims[offset / BUS_BLOCK % 2];
    uint32_t address = (aim.address & -PVRSIM_QUEUE_WINDOW_SIZE) | (offset & OFFSET_MASK);
    /* A vertex of direct rendering, of which machine_copy() would have nothing to report. */
    if ((address & BUS_ADDRESS_MASK) - BUS_TA < BUS_YUV - BUS_TA && size == BUS_BLOCK &&
        !(aim.pointer % BUS_BLOCK) && !((uintptr_t)blocks % 4)) {
        machine_write_ta(machine, blocks, size);
        return;
    }
    uintptr_t first = aim.pointer / BUS_BLOCK * BUS_BLOCK;
    uintptr_t pointer = (first & ~(uintptr_t)OFFSET_MASK) | (offset & OFFSET_MASK);

    /* A host buffer may lie anywhere, so it is the nearest address that has the same low bits. */
    if ((aim.address & BUS_ADDRESS_MASK & -BUS_AREA_BYTES) == BUS_MAIN_MEMORY) {
        address = BUS_MAIN_MEMORY;
        pointer = first - MAIN_MEMORY_BYTES +
                  ((offset & OFFSET_MASK) - first + MAIN_MEMORY_BYTES) % (2 * MAIN_MEMORY_BYTES);
    } else if ((address & BUS_ADDRESS_MASK & -BUS_AREA_BYTES) == BUS_MAIN_MEMORY) {
        address = BUS_NOWHERE;
    }
    struct upload upload = {
        .transfer = TRANSFER_STORE_QUEUE,
        .destination = pointer == first ? aim.pointer : pointer,
        .source = (uintptr_t)blocks,
        .requested = size,
    };
    machine_copy(machine, &upload, address, blocks, size);
}
