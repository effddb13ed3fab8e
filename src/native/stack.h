/* The program's stacks. Programs keep addresses in 32 bits, so these lie low if they can. */
#ifndef NATIVE_STACK_H
#define NATIVE_STACK_H

#include <stddef.h>
#include <stdint.h>

/* Far more than KOS's 32 KB, because checks and debug information run on it too. */
#define STACK_THREAD_BYTES (4U << 20)

/* Memory for munmap() to free. NULL if there is none. */
char *stack_map(size_t size);

/* The calling thread's frames will lie below this one. */
void stack_note_top(const void *frame);

/* The bytes from a stack pointer to there, or 0 on a stack that the program made for itself. */
size_t stack_depth(uintptr_t pointer);

#endif
