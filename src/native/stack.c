#include "native/stack.h"

#include "native/libc.h"

#include <pvrsim/addresses.h>
#include <pvrsim/result.h>

#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <ucontext.h>

/* Above video memory, so that they are never in the way of the heap, which grows toward it. */
#define LOW_START (PVRSIM_VRAM32_WINDOW + 2 * PVRSIM_VRAM_WINDOW_SIZE)
#define LOW_END 0x7FFF0000U

#define MAIN_STACK_BYTES (8U << 20) /* the host's usual */
#define MAIN_GUARD_BYTES (1U << 20)
#define MAIN_HEADROOM_BYTES 4096U /* the search for a spin reads above the stack pointer */

static _Thread_local uintptr_t top;

void stack_note_top(const void *frame)
{
    top = (uintptr_t)frame;
}

size_t stack_depth(uintptr_t pointer)
{
    return top - pointer < STACK_THREAD_BYTES ? top - pointer : 0;
}

static char *map_near(uintptr_t address, size_t size)
{
    void *memory = mmap((void *)address, size, PROT_READ | PROT_WRITE,
                        MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_STACK, -1, 0);
    return memory == MAP_FAILED ? NULL : memory;
}

char *stack_map(size_t size)
{
    for (uintptr_t address = LOW_START; address + size <= LOW_END; address += size) {
        char *memory = map_near(address, size);
        if (!memory || (uintptr_t)memory == address)
            return memory;
        munmap(memory, size);
    }
    return map_near(0, size);
}

/* What a program's first instructions call, to run its constructors, main() and exit(). */
typedef int libc_start(void *main, int argc, char **argv, void *init, void *fini, void *loader_fini,
                       void *stack_end);

static struct {
    void *main, *init, *fini, *loader_fini, *stack_end;
    int argc;
    char **argv;
} start;

PVRSIM_API libc_start stack_start_program __asm__("__wrap___libc_start_main");

static void start_program(void)
{
    stack_note_top(__builtin_frame_address(0));
    LIBC_SYMBOL(stack_start_program, "__libc_start_main")
    (start.main, start.argc, start.argv, start.init, start.fini, start.loader_fini,
     start.stack_end);
}

/* A sanitizer's heap lies far away in any case, and it must know where the stack is. */
static bool only_the_stack_is_far(void)
{
    void *block = malloc(1);
    bool is_so = (uintptr_t)block < LOW_END && (uintptr_t)&block >> 16 >> 16;
    free(block);
    return is_so;
}

/* Returns only if it cannot. */
static void start_program_on(void *stack, size_t size)
{
    ucontext_t context;
    if (getcontext(&context) != 0)
        return;
    context.uc_stack = (stack_t){ .ss_sp = stack, .ss_size = size };
    context.uc_link = NULL;
    makecontext(&context, start_program, 0);
    setcontext(&context);
}

/* A program's link sends it here first. */
int stack_start_program(void *main, int argc, char **argv, void *init, void *fini,
                        void *loader_fini, void *stack_end)
{
    start = (__typeof__(start)){ main, init, fini, loader_fini, stack_end, argc, argv };
    char *memory = only_the_stack_is_far() ? stack_map(MAIN_GUARD_BYTES + MAIN_STACK_BYTES) : NULL;
    if (memory && mprotect(memory, MAIN_GUARD_BYTES, PROT_NONE) == 0)
        start_program_on(memory + MAIN_GUARD_BYTES, MAIN_STACK_BYTES - MAIN_HEADROOM_BYTES);
    start_program();
    abort();
}
