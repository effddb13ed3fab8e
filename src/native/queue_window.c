#include "native/queue_window.h"

#include "machine/bus.h"
#include "native/native.h"
#include "native/store_hooks.h"
#include "texel/vector.h"

#define LINE_COUNT (PVRSIM_QUEUE_WINDOW_SIZE / QUEUE_LINE_BYTES)
#define BLOCK_WORDS (BUS_BLOCK / 4)

/* The window's first two lines, where direct rendering stays, and two that follow the program. */
#define FIXED_LINES 2U
static uint32_t moving; /* the first of the latter; 0 for none */
static uint32_t stored; /* the line of the latest instrumented store */

uintptr_t queue_window_open_line = UINTPTR_MAX;

_Static_assert(QUEUE_LINE_BYTES == 4 * QUEUE_WORDS, "a line is both queues");

static uint32_t *words_of(uint32_t line)
{
    return (uint32_t *)(uintptr_t)(PVRSIM_QUEUE_WINDOW + line % LINE_COUNT * QUEUE_LINE_BYTES);
}

static uint32_t line_of(uintptr_t pointer)
{
    return pointer / QUEUE_LINE_BYTES % LINE_COUNT;
}

static uint32_t watched_count(void)
{
    return moving ? FIXED_LINES + 2 : FIXED_LINES;
}

static uint32_t *watched(uint32_t index)
{
    return words_of(index < FIXED_LINES ? index : moving + index - FIXED_LINES);
}

static bool is_watched(uint32_t line)
{
    return line < FIXED_LINES || (moving && line - moving < 2);
}

void queue_window_reset(void)
{
    moving = stored = 0;
    queue_window_open_line = UINTPTR_MAX;
}

/* True if there were any stores. */
static bool take_stores(uint32_t *queues)
{
    texel_u32x4 before[QUEUE_WORDS / 4], after[QUEUE_WORDS / 4], changed = { 0 };
    memcpy(before, queues, QUEUE_LINE_BYTES);
    memcpy(after, queues, QUEUE_LINE_BYTES);
    for (uint32_t i = 0; i < watched_count(); i++) {
        const uint32_t *line = watched(i);
#pragma GCC unroll 4
        for (size_t at = 0; at < QUEUE_WORDS / 4; at++) {
            texel_u32x4 words = (texel_u32x4)texel_load(line + 4 * at);
            texel_u32x4 differs = (texel_u32x4)(words != before[at]);
            after[at] ^= (after[at] ^ words) & differs;
            changed |= differs;
        }
    }
    memcpy(queues, after, QUEUE_LINE_BYTES);
    return changed[0] | changed[1] | changed[2] | changed[3];
}

/* Lines that are not watched are left zero, so anything else in one was stored unseen. */
static void take_unseen_stores(uint32_t *queues, uint32_t line)
{
    static const uint32_t zeros[BLOCK_WORDS];
    for (uint32_t at = 0; !is_watched(line) && at < QUEUE_WORDS; at += BLOCK_WORDS)
        if (memcmp(words_of(line) + at, zeros, BUS_BLOCK) != 0)
            memcpy(queues + at, words_of(line) + at, BUS_BLOCK);
}

static void watch(uint32_t *queues, uint32_t line)
{
    uint32_t first = line + 1 < FIXED_LINES ? moving : line < FIXED_LINES ? FIXED_LINES : line;
    if (first != moving) {
        take_unseen_stores(queues, first);
        take_unseen_stores(queues, (first + 1) % LINE_COUNT);
        for (uint32_t i = FIXED_LINES; i < watched_count(); i++)
            memset(watched(i), 0, QUEUE_LINE_BYTES);
        moving = first;
    }
    for (uint32_t i = 0; i < watched_count(); i++)
        memcpy(watched(i), queues, QUEUE_LINE_BYTES);
    if (line != stored)
        queue_window_open_line = UINTPTR_MAX;
    stored = line;
}

void queue_window_store(uintptr_t pointer, size_t size)
{
    /* Of a long store, only the last 64 bytes are left in the queues. */
    uintptr_t first = size > QUEUE_LINE_BYTES ? pointer + size - QUEUE_LINE_BYTES : pointer;
    if (line_of(first) != stored) {
        uint32_t *queues = machine_queues(native_machine());
        take_stores(queues);
        watch(queues, line_of(first));
    }
    queue_window_open_line = first / QUEUE_LINE_BYTES;
}

const uint32_t *queue_window_read(uintptr_t pointer)
{
    uint32_t *queues = machine_queues(native_machine());
    uint32_t queue = pointer / BUS_BLOCK % 2, line = line_of(pointer);
    /* With no hook to say otherwise, zeros where the program flushes are zeros that it stored. */
    if (!take_stores(queues) && !is_watched(line) && !store_hooks_in_use())
        memset(queues + queue * BLOCK_WORDS, 0, BUS_BLOCK);
    watch(queues, line);
    return queues + queue * BLOCK_WORDS;
}
