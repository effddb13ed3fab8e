/*
 * The registers at their console addresses. Their pages are closed, so an access faults; the
 * handler opens a copy of the page for that one instruction, and gives the machine what it changed.
 */
#ifndef NATIVE_REGISTER_WINDOW_H
#define NATIVE_REGISTER_WINDOW_H

#include <stdbool.h>
#include <stdint.h>

/* Whole pages of any host, round the system bus's and the chip's registers and round the QACRs. */
#define REGISTER_WINDOW 0xA05F0000U
#define REGISTER_WINDOW_QACR 0xFF000000U
#define REGISTER_WINDOW_BYTES 0x10000U

static inline bool register_window_holds(uintptr_t pointer)
{
    return pointer - REGISTER_WINDOW < REGISTER_WINDOW_BYTES ||
           pointer - REGISTER_WINDOW_QACR < REGISTER_WINDOW_BYTES;
}

/* In the handler of SIGSEGV, whose third argument is `context`. False if the fault is not ours. */
bool register_window_take_fault(void *context, uintptr_t instruction, uintptr_t pointer);

/* An instrumented store is about to write the window. */
void register_window_store(uintptr_t pointer);

/* Finishes a store that was let through without a fault. False if there was none. */
bool register_window_close(void);

#endif
