/*
 * KOS runs dlmalloc inside VRAM. What a program can see of it is best fit in 32-byte units with a
 * 4-byte size word before each block, so that is what is kept here, in tables indexed by unit.
 */
#include <pvrsim/heap.h>

#include <pvrsim/device.h>
#include <stdlib.h>

#define UNIT 32U
#define MAX_UNITS (PVRSIM_VRAM_SIZE / UNIT)
#define SIZE_WORD 4U
#define ALIGNMENT_LOSS 24U /* paid once, to put the first block on a boundary */
#define GROWTH_STEP 4096U
#define NONE 0U /* no chunk starts at unit 0 */

struct chunk {
    uint32_t units, units_before;
    uint32_t requested;
    uint32_t next_hole, previous_hole; /* of the same size */
};

struct pvrsim_heap {
    uint32_t base, end;
    bool used;
    uint32_t top; /* the unit where the next block would extend the heap */
    uint32_t top_units_before;
    uint32_t hole_units;
    uint64_t live[MAX_UNITS / 64 + 1];
    uint64_t hole_sizes[MAX_UNITS / 64 + 1];
    uint32_t first_hole[MAX_UNITS + 1];
    struct chunk chunks[MAX_UNITS + 1];
};

static bool has_bit(const uint64_t *bits, uint32_t index)
{
    return bits[index / 64] >> index % 64 & 1;
}

static void flip_bit(uint64_t *bits, uint32_t index)
{
    bits[index / 64] ^= UINT64_C(1) << index % 64;
}

/* The first set bit from `from` to `last`, or NONE. */
static uint32_t next_bit(const uint64_t *bits, uint32_t from, uint32_t last)
{
    for (uint32_t at = from; at <= last; at = (at | 63) + 1) {
        uint64_t rest = bits[at / 64] >> at % 64;
        if (rest)
            return at + (uint32_t)__builtin_ctzll(rest);
    }
    return NONE;
}

static void set_size(pvrsim_heap *heap, uint32_t at, uint32_t units)
{
    heap->chunks[at].units = units;
    if (at + units == heap->top)
        heap->top_units_before = units;
    else
        heap->chunks[at + units].units_before = units;
}

static void add_hole(pvrsim_heap *heap, uint32_t at, uint32_t units)
{
    set_size(heap, at, units);
    uint32_t next = heap->first_hole[units];
    heap->chunks[at].next_hole = next;
    heap->chunks[at].previous_hole = NONE;
    heap->chunks[next].previous_hole = at;
    heap->first_hole[units] = at;
    heap->hole_units += units;
    if (next == NONE)
        flip_bit(heap->hole_sizes, units);
}

static uint32_t take_hole(pvrsim_heap *heap, uint32_t at)
{
    const struct chunk *hole = &heap->chunks[at];
    heap->chunks[hole->next_hole].previous_hole = hole->previous_hole;
    if (hole->previous_hole != NONE)
        heap->chunks[hole->previous_hole].next_hole = hole->next_hole;
    else
        heap->first_hole[hole->units] = hole->next_hole;
    if (heap->first_hole[hole->units] == NONE)
        flip_bit(heap->hole_sizes, hole->units);
    heap->hole_units -= hole->units;
    return hole->units;
}

/* dlmalloc keeps one unit of its top chunk, and its first request must fit in whole steps. */
static uint32_t top_units(const pvrsim_heap *heap)
{
    uint32_t limit = heap->end / UNIT - 1;
    if (!heap->used) {
        uint32_t steps = (heap->end - heap->base) / GROWTH_STEP;
        uint32_t first_limit = (heap->base + steps * GROWTH_STEP) / UNIT;
        limit = first_limit < limit ? first_limit : limit;
    }
    return limit > heap->top ? limit - heap->top : 0;
}

pvrsim_result pvrsim_heap_create(uint32_t base, uint32_t end, pvrsim_heap **heap)
{
    if (!heap || base % UNIT || end > PVRSIM_VRAM_SIZE || end < UNIT || base > end)
        return PVRSIM_ERROR_ARGUMENT;
    pvrsim_heap *created = calloc(1, sizeof *created);
    if (!created)
        return PVRSIM_ERROR_HOST_MEMORY;
    created->base = base;
    created->end = end;
    created->top = base / UNIT + 1;
    *heap = created;
    return PVRSIM_OK;
}

void pvrsim_heap_destroy(pvrsim_heap *heap)
{
    free(heap);
}

pvrsim_result pvrsim_heap_alloc(pvrsim_heap *heap, uint32_t size, uint32_t *offset)
{
    if (!heap || !offset)
        return PVRSIM_ERROR_ARGUMENT;
    if (size > PVRSIM_VRAM_SIZE)
        return PVRSIM_ERROR_VRAM_FULL;
    uint32_t units = (size + SIZE_WORD + UNIT - 1) / UNIT;
    uint32_t best = next_bit(heap->hole_sizes, units, heap->hole_units);
    uint32_t at;
    if (best != NONE) {
        at = heap->first_hole[best];
        take_hole(heap, at);
        if (best > units)
            add_hole(heap, at + units, best - units);
    } else if (units <= top_units(heap)) {
        at = heap->top;
        heap->chunks[at].units_before = heap->top_units_before;
        heap->top += units;
    } else {
        return PVRSIM_ERROR_VRAM_FULL;
    }
    set_size(heap, at, units);
    heap->chunks[at].requested = size;
    flip_bit(heap->live, at);
    heap->used = true;
    *offset = at * UNIT;
    return PVRSIM_OK;
}

pvrsim_result pvrsim_heap_free(pvrsim_heap *heap, uint32_t offset)
{
    if (!heap)
        return PVRSIM_ERROR_ARGUMENT;
    uint32_t at = offset / UNIT;
    if (offset % UNIT || at >= heap->top || !has_bit(heap->live, at))
        return PVRSIM_ERROR_NOT_A_BLOCK;
    flip_bit(heap->live, at);
    uint32_t end = at + heap->chunks[at].units;
    uint32_t before = at - heap->chunks[at].units_before;
    if (before != at && !has_bit(heap->live, before))
        at -= take_hole(heap, before);
    if (end == heap->top) {
        heap->top = at;
        heap->top_units_before = heap->chunks[at].units_before;
        return PVRSIM_OK;
    }
    if (!has_bit(heap->live, end))
        end += take_hole(heap, end);
    add_hole(heap, at, end - at);
    return PVRSIM_OK;
}

uint32_t pvrsim_heap_available(const pvrsim_heap *heap)
{
    if (!heap)
        return 0;
    uint32_t taken = (heap->top - heap->hole_units - 1) * UNIT - heap->base;
    return heap->end - heap->base - taken - (heap->used ? ALIGNMENT_LOSS : 0);
}

uint32_t pvrsim_heap_largest(const pvrsim_heap *heap)
{
    if (!heap)
        return 0;
    uint32_t units = top_units(heap);
    for (uint32_t size = units + 1; (size = next_bit(heap->hole_sizes, size, heap->hole_units));)
        units = size++;
    return units ? units * UNIT - SIZE_WORD : 0;
}

bool pvrsim_heap_next_block(const pvrsim_heap *heap, uint32_t from, uint32_t *offset,
                            uint32_t *size)
{
    if (!heap || !offset || !size || from >= heap->end)
        return false;
    uint32_t at = next_bit(heap->live, (from + UNIT - 1) / UNIT, heap->top - 1);
    if (at == NONE)
        return false;
    *offset = at * UNIT;
    *size = heap->chunks[at].requested;
    return true;
}
