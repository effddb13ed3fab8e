/*
 * KOS runs dlmalloc inside VRAM, and which hole it takes decides when a game runs out. This makes
 * the same choices, with its records in host memory, in tables indexed by 32-byte unit.
 *
 * A freed chunk of up to three units is cached: it waits on a stack, and merges with nothing until
 * a flush. Any other merges with the holes beside it and is pending in a queue, until a request
 * passes over it and files it by size. Past the last chunk lies the top, which grows in pages.
 */
#include <pvrsim/heap.h>

#include "pvr_sim/number_set.h"

#include <pvrsim/device.h>
#include <stdlib.h>

#define UNIT 32U
#define UNITS (PVRSIM_VRAM_SIZE / UNIT)
#define NONE 0U /* no chunk starts at unit 0, and none is empty */

#define SIZE_WORD 4U       /* before each block */
#define CHUNK_HEADER 8U    /* the top is measured from here, before its first block */
#define ALIGNMENT_LOSS 24U /* paid once, to put the first block on a boundary */
#define PAGE 4096U

#define MAX_CACHED_UNITS 3U
#define MIN_LARGE_UNITS 16U
#define FLUSH_BYTES (64U << 10) /* freeing that leaves this much in one piece flushes */
#define TRIM_BYTES (128U << 10) /* and then shrinks a top that has this much room */

_Static_assert(UNITS <= SIM_NUMBER_LIMIT, "a set holds any unit, and any size in units");

enum state {
    STATE_NONE, /* no chunk starts here */
    STATE_LIVE,
    STATE_CACHED,
    STATE_PENDING,
    STATE_FILED,
};

struct heap_chunk {
    enum state state;
    uint32_t units;
    uint32_t requested;      /* bytes, if live */
    uint32_t next, previous; /* in the list that its state puts it in */
    uint32_t hole_before;    /* the pending or filed chunk that ends here */
};

struct bin_list {
    uint32_t first, last;
};

struct pvrsim_heap {
    uint32_t base, end;
    uint32_t top;      /* the unit after the last chunk */
    uint32_t brk;      /* the byte where the top ends; 0 until it first grows */
    uint32_t leftover; /* what remained when a small request last split a hole */
    bool flush_due;    /* a chunk was cached since the last flush, though it may be gone */

    struct bin_list cached[MAX_CACHED_UNITS + 1], pending, filed[UNITS];
    struct sim_number_set filed_sizes;
    struct heap_chunk chunks[UNITS + 1];

    /* These only answer questions. A gap is all that lies before a live block and after another. */
    uint32_t live_units;
    struct sim_number_set live, gap_sizes;
    uint32_t gap_counts[UNITS];
};

static uint32_t whole_pages(uint32_t bytes)
{
    return (bytes + PAGE - 1) / PAGE * PAGE;
}

static struct bin_list *list_of(pvrsim_heap *heap, const struct heap_chunk *chunk)
{
    if (chunk->state == STATE_PENDING)
        return &heap->pending;
    return chunk->state == STATE_CACHED ? &heap->cached[chunk->units] : &heap->filed[chunk->units];
}

static void join(pvrsim_heap *heap, struct bin_list *list, uint32_t previous, uint32_t next)
{
    if (previous == NONE)
        list->first = next;
    else
        heap->chunks[previous].next = next;
    if (next == NONE)
        list->last = previous;
    else
        heap->chunks[next].previous = previous;
}

static void add_free(pvrsim_heap *heap, uint32_t at, uint32_t units, enum state state,
                     bool in_front)
{
    struct heap_chunk *chunk = &heap->chunks[at];
    chunk->state = state;
    chunk->units = units;
    struct bin_list *list = list_of(heap, chunk);
    struct bin_list ends = *list;
    join(heap, list, in_front ? NONE : ends.last, at);
    join(heap, list, at, in_front ? ends.first : NONE);
    if (state != STATE_CACHED)
        heap->chunks[at + units].hole_before = at;
    if (state == STATE_FILED)
        sim_numbers_add(&heap->filed_sizes, units);
}

/* Returns its size. */
static uint32_t remove_free(pvrsim_heap *heap, uint32_t at)
{
    struct heap_chunk *chunk = &heap->chunks[at];
    struct bin_list *list = list_of(heap, chunk);
    join(heap, list, chunk->previous, chunk->next);
    if (chunk->state == STATE_FILED && list->first == NONE)
        sim_numbers_remove(&heap->filed_sizes, chunk->units);
    heap->chunks[at + chunk->units].hole_before = NONE;
    chunk->state = STATE_NONE;
    return chunk->units;
}

/* dlmalloc's bin for a large hole. */
static uint32_t size_class(uint32_t units)
{
    static const struct {
        uint32_t first_class, step, most_steps;
    } ranges[] = {
        { 56, 64, 32 }, { 91, 512, 20 }, { 110, 4096, 10 }, { 119, 32768, 4 }, { 124, 262144, 2 },
    };
    for (size_t i = 0; i < sizeof ranges / sizeof *ranges; i++)
        if (units * UNIT / ranges[i].step <= ranges[i].most_steps)
            return ranges[i].first_class + units * UNIT / ranges[i].step;
    return 126;
}

/* Holes of one size are taken in the order filed, but the smallest of a class goes in front. */
static void file_hole(pvrsim_heap *heap, uint32_t at)
{
    uint32_t units = remove_free(heap, at);
    uint32_t smaller = sim_numbers_below(&heap->filed_sizes, units);
    add_free(heap, at, units, STATE_FILED,
             units >= MIN_LARGE_UNITS && size_class(smaller) != size_class(units));
}

static uint32_t room_from(uint32_t top, uint32_t brk)
{
    return brk ? brk + CHUNK_HEADER - top * UNIT : 0;
}

static uint32_t top_room(const pvrsim_heap *heap)
{
    return room_from(heap->top, heap->brk);
}

/* Merges a chunk with what is beside it, and returns the bytes that are then free in one piece. */
static uint32_t release(pvrsim_heap *heap, uint32_t at, uint32_t units)
{
    uint32_t end = at + units;
    if (heap->chunks[at].hole_before != NONE)
        at -= remove_free(heap, heap->chunks[at].hole_before);
    if (heap->chunks[end].state == STATE_PENDING || heap->chunks[end].state == STATE_FILED)
        end += remove_free(heap, end);
    if (end == heap->top) {
        heap->top = at;
        return top_room(heap);
    }
    add_free(heap, at, end - at, STATE_PENDING, false);
    return (end - at) * UNIT;
}

static void flush(pvrsim_heap *heap)
{
    heap->flush_due = false;
    for (uint32_t units = 1; units <= MAX_CACHED_UNITS; units++)
        for (uint32_t at; (at = heap->cached[units].first) != NONE;)
            release(heap, at, remove_free(heap, at));
}

static void free_chunk(pvrsim_heap *heap, uint32_t at, uint32_t units)
{
    if (units <= MAX_CACHED_UNITS) {
        add_free(heap, at, units, STATE_CACHED, true);
        heap->flush_due = true;
    } else if (release(heap, at, units) >= FLUSH_BYTES) {
        flush(heap);
        if (top_room(heap) >= TRIM_BYTES)
            heap->brk -= whole_pages(top_room(heap) - UNIT) - PAGE;
    }
}

/* Takes the low end of a free chunk. */
static uint32_t take(pvrsim_heap *heap, uint32_t at, uint32_t units)
{
    uint32_t rest = remove_free(heap, at) - units;
    if (rest) {
        add_free(heap, at + units, rest, STATE_PENDING, false);
        if (units < MIN_LARGE_UNITS)
            heap->leftover = at + units;
    }
    return at;
}

/* A run of small requests is cut from one hole, so that they lie together. */
static bool continues_run(const pvrsim_heap *heap, uint32_t at, uint32_t units)
{
    return units < MIN_LARGE_UNITS && at == heap->leftover && at == heap->pending.last &&
           heap->chunks[at].units > units + 1;
}

/* Files the pending holes that it passes over, so each is looked at once. */
static uint32_t take_hole(pvrsim_heap *heap, uint32_t units)
{
    for (uint32_t at; (at = heap->pending.first) != NONE; file_hole(heap, at))
        if (heap->chunks[at].units == units || continues_run(heap, at, units))
            return take(heap, at, units);
    uint32_t best = sim_numbers_above(&heap->filed_sizes, units - 1);
    return best == NONE ? NONE : take(heap, heap->filed[best].first, units);
}

/* The top always keeps one unit for itself. */
static uint32_t room_needed(uint32_t units)
{
    return (units + 1) * UNIT;
}

static uint32_t take_top(pvrsim_heap *heap, uint32_t units)
{
    if (top_room(heap) < room_needed(units))
        return NONE;
    heap->top += units;
    return heap->top - units;
}

/* The first growth also pays for alignment and goes on to the end of a page, if that fits. */
static uint32_t first_brk(const pvrsim_heap *heap, uint32_t growth)
{
    uint32_t padded = whole_pages(heap->base + growth + ALIGNMENT_LOSS);
    return padded <= heap->end ? padded : heap->base + growth;
}

static void grow_top(pvrsim_heap *heap, uint32_t units)
{
    uint32_t growth = whole_pages(room_needed(units) - top_room(heap));
    if (growth <= heap->end - (heap->brk ? heap->brk : heap->base))
        heap->brk = heap->brk ? heap->brk + growth : first_brk(heap, growth);
}

static uint32_t take_chunk(pvrsim_heap *heap, uint32_t units)
{
    if (units <= MAX_CACHED_UNITS && heap->cached[units].first != NONE)
        return take(heap, heap->cached[units].first, units);
    if (units >= MIN_LARGE_UNITS)
        flush(heap);
    else if (heap->filed[units].first != NONE)
        return take(heap, heap->filed[units].first, units);

    for (;; flush(heap)) {
        uint32_t at = take_hole(heap, units);
        if (at != NONE || (at = take_top(heap, units)) != NONE)
            return at;
        if (!heap->flush_due)
            break;
    }
    grow_top(heap, units);
    return take_top(heap, units);
}

/* Where the last live block before a unit ends, or else where the first could begin. */
static uint32_t live_end_before(const pvrsim_heap *heap, uint32_t unit)
{
    uint32_t at = sim_numbers_below(&heap->live, unit);
    return at == NONE ? heap->base / UNIT + 1 : at + heap->chunks[at].units;
}

/* Counts the gap before a live block in, or out. */
static void count_gap(pvrsim_heap *heap, uint32_t block, int32_t change)
{
    uint32_t units = block == NONE ? 0 : block - live_end_before(heap, block);
    if (!units)
        return;
    heap->gap_counts[units] += (uint32_t)change;
    if (heap->gap_counts[units])
        sim_numbers_add(&heap->gap_sizes, units);
    else
        sim_numbers_remove(&heap->gap_sizes, units);
}

static void begin_block(pvrsim_heap *heap, uint32_t at, uint32_t units)
{
    uint32_t next = sim_numbers_above(&heap->live, at);
    count_gap(heap, next, -1);
    heap->chunks[at].state = STATE_LIVE;
    heap->chunks[at].units = units;
    heap->live_units += units;
    sim_numbers_add(&heap->live, at);
    count_gap(heap, at, 1);
    count_gap(heap, next, 1);
}

static void end_block(pvrsim_heap *heap, uint32_t at)
{
    uint32_t next = sim_numbers_above(&heap->live, at);
    count_gap(heap, at, -1);
    count_gap(heap, next, -1);
    heap->chunks[at].state = STATE_NONE;
    heap->live_units -= heap->chunks[at].units;
    sim_numbers_remove(&heap->live, at);
    count_gap(heap, next, 1);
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
    /* A request that cannot succeed still flushes and files. */
    uint32_t units = size < PVRSIM_VRAM_SIZE ? (size + SIZE_WORD + UNIT - 1) / UNIT : UNITS;
    uint32_t at = take_chunk(heap, units);
    if (at == NONE)
        return PVRSIM_ERROR_VRAM_FULL;
    begin_block(heap, at, units);
    heap->chunks[at].requested = size;
    *offset = at * UNIT;
    return PVRSIM_OK;
}

pvrsim_result pvrsim_heap_free(pvrsim_heap *heap, uint32_t offset)
{
    if (!heap)
        return PVRSIM_ERROR_ARGUMENT;
    uint32_t at = offset / UNIT;
    if (offset % UNIT || at >= UNITS || heap->chunks[at].state != STATE_LIVE)
        return PVRSIM_ERROR_NOT_A_BLOCK;
    end_block(heap, at);
    free_chunk(heap, at, heap->chunks[at].units);
    return PVRSIM_OK;
}

uint32_t pvrsim_heap_available(const pvrsim_heap *heap)
{
    if (!heap)
        return 0;
    return heap->end - heap->base - heap->live_units * UNIT - (heap->brk ? ALIGNMENT_LOSS : 0);
}

/* The largest chunk that the top could give after a flush, by growing as far as it can. */
static uint32_t most_from_top(const pvrsim_heap *heap)
{
    uint32_t from = heap->brk ? heap->brk : heap->base;
    uint32_t growth = (heap->end - from) / PAGE * PAGE;
    if (!heap->brk && !growth)
        return 0;
    uint32_t room = room_from(live_end_before(heap, UNITS),
                              heap->brk ? heap->brk + growth : first_brk(heap, growth));
    /* The first request must fit before the padding is added. */
    if (!heap->brk && room > growth)
        room = growth;
    return room / UNIT - 1;
}

/* No request fails before a flush, which makes each gap one hole. */
uint32_t pvrsim_heap_largest(const pvrsim_heap *heap)
{
    if (!heap)
        return 0;
    uint32_t gap = sim_numbers_below(&heap->gap_sizes, UNITS), top = most_from_top(heap);
    uint32_t units = gap > top ? gap : top;
    return units ? units * UNIT - SIZE_WORD : 0;
}

bool pvrsim_heap_next_block(const pvrsim_heap *heap, uint32_t from, uint32_t *offset,
                            uint32_t *size)
{
    if (!heap || !offset || !size)
        return false;
    uint32_t at = sim_numbers_above(&heap->live, from ? (from - 1) / UNIT : 0);
    if (at == NONE)
        return false;
    *offset = at * UNIT;
    *size = heap->chunks[at].requested;
    return true;
}
