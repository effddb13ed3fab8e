/* The program's stacks. Programs keep addresses in 32 bits, so these lie low if they can. */
#ifndef NATIVE_STACK_H
#define NATIVE_STACK_H

#include <stddef.h>

/* Memory for munmap() to free. NULL if there is none. */
char *stack_map(size_t size);

#endif
