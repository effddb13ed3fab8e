/*
 * VRAM as a program writes it: through plain pointers into two views, which only a sync brings
 * together. Addresses are as pvrsim_device_write_vram() takes them.
 */
#ifndef MACHINE_MEMORY_H
#define MACHINE_MEMORY_H

#include <stdbool.h>
#include <stdint.h>

struct machine;

/* False if nothing would use a site, so that it need not be looked up. */
bool machine_wants_sites(const struct machine *machine);

/* An instrumented store is about to write VRAM. */
void machine_store(struct machine *machine, uint32_t address, uint32_t size, uint32_t site);

/* The program has run its own code since the last call. Syncs what machine_store() was told of. */
void machine_program_ran(struct machine *machine);

/* Finds every other write too. */
void machine_sync(struct machine *machine);

#endif
