/* Puts translations in the place of a compiler's inputs that hold SH-4 assembly. */
#ifndef COMPILE_ASSEMBLY_H
#define COMPILE_ASSEMBLY_H

#include "compiler.h"

/* Zeroed, it is ready. */
struct assembly {
    struct words made; /* temporary files and folders */
};

/*
 * Changes the command. `status` is 0 if it should now be run, and otherwise what a compiler would
 * exit with, once the faults in the assembly have been printed.
 */
bool assembly_translate(struct assembly *assembly, struct compilation *compilation, int *status,
                        struct failure *failure);

/* Removes the translations. */
void assembly_release(struct assembly *assembly);

#endif
