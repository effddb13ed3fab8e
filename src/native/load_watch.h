/*
 * Loads have no hooks, so the pages of a target are closed while its render may be running, and the
 * first load from one faults. The machine itself goes through each window's upper half, which is
 * never closed.
 */
#ifndef NATIVE_LOAD_WATCH_H
#define NATIVE_LOAD_WATCH_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* As `watch_loads` in struct checker_host. */
void load_watch_set(uint32_t offset, uint32_t size, bool watched);

/* Opens the pages of what a hook has announced, so that only loads fault. */
void load_watch_spare(uint32_t address, size_t size);

/* In the handler of SIGSEGV. True if the instruction can now run. */
bool load_watch_take_fault(uintptr_t instruction, uintptr_t pointer);

#endif
