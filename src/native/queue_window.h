/*
 * On a console every address of the store queues' window is one of the same 64 bytes. Here the
 * window is plain memory, so the lines of 64 bytes that the program is using are kept equal to the
 * machine's queues, and a word that differs is a store.
 */
#ifndef NATIVE_QUEUE_WINDOW_H
#define NATIVE_QUEUE_WINDOW_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* After the window has been zeroed. */
void queue_window_reset(void);

#define QUEUE_LINE_BYTES 64U

/*
 * The line, as a pointer over its size, that stores may go on writing unannounced; or UINTPTR_MAX.
 */
extern uintptr_t queue_window_open_line;

/* Direct rendering makes eight stores for each vertex, and this spares them a call. */
static inline bool queue_window_expects(uintptr_t pointer, size_t size)
{
    return pointer / QUEUE_LINE_BYTES == queue_window_open_line && size <= QUEUE_LINE_BYTES;
}

/* An instrumented store is about to write the window. */
void queue_window_store(uintptr_t pointer, size_t size);

/* The 32 bytes that a flush at `pointer` sends. Stores are expected there or just after it next. */
const uint32_t *queue_window_read(uintptr_t pointer);

#endif
