/* The windows through which a program reaches the machine with plain pointers. */
#ifndef NATIVE_ADDRESS_MAP_H
#define NATIVE_ADDRESS_MAP_H

#include "machine/machine.h"

/* It never replaces a mapping of the program's. */
bool address_map_create(struct failure *failure);

/* Zeroes the windows, and stops sharing them with the process that this one was forked from. */
bool address_map_renew(struct failure *failure);

/* As in struct machine_services. Going round the rest saves a short run half its time. */
void address_map_visit_touched(uint32_t address, uint32_t size, machine_range_visitor *visit,
                               void *user);

/* Whether the console's own addresses are ours. AddressSanitizer takes them. */
bool address_map_has_console(void);

/* The program's own data may lie at any of the console's addresses, so a range cannot tell. */
bool address_map_is_main_memory(uintptr_t pointer);

/* Where a transfer to `pointer` goes on the machine's bus. */
uint32_t address_map_to_bus(uintptr_t pointer);

#endif
