/* The functions that the debug information of the running program describes. */
#ifndef SH4_RUNTIME_DECLARATIONS_H
#define SH4_RUNTIME_DECLARATIONS_H

#include <elfutils/libdw.h>
#include <stdbool.h>

/* As the executable declares it, or else as KOS's library defines it. */
bool declaration_named(const char *name, Dwarf_Die *function);

bool declaration_at(uintptr_t address, Dwarf_Die *function);

#endif
