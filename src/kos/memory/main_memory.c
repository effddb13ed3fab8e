/* The program's link sends its allocations here. The count leaves out small blocks and code. */
#include "main_memory.h"

#include "heap_block.h"
#include "kos/report.h"
#include "native/native.h"
#include "support/table.h"

#include <arch/arch.h>

#include <errno.h>
#include <link.h>
#include <malloc.h>
#include <stdio.h>
#include <sys/mman.h>
#include <unistd.h>

#define SMALLEST_COUNTED 1024U
#define CONSOLE_RAM ((char *)(uintptr_t)(_arch_mem_top - HW_MEM_16))

#if __SIZEOF_SIZE_T__ == 8
#define SIZE_CODE "m" /* in C++'s names */
#else
#define SIZE_CODE "j"
#endif

struct allocation {
    uintptr_t key;
    size_t size; /* 0 once it is freed */
};

static TABLE(struct allocation) allocations;
static uint64_t variables, held, peak; /* bytes */

/* The first object is the program. A romdisk is among its variables. */
static int add_variables(struct dl_phdr_info *program, size_t size __unused, void *user __unused)
{
    for (size_t i = 0; i < program->dlpi_phnum; i++)
        if (program->dlpi_phdr[i].p_type == PT_LOAD && program->dlpi_phdr[i].p_flags & PF_W)
            variables += program->dlpi_phdr[i].p_memsz;
    return 1;
}

__attribute__((constructor(101))) static void count_variables(void)
{
    /* A sanitizer pads them, and with clang adds megabytes of its own. */
    if (!dlsym(RTLD_DEFAULT, "__asan_init"))
        dl_iterate_phdr(add_variables, NULL);
}

void *main_memory_count(void *block, size_t size)
{
    static bool reported;
    if (!block || size < SMALLEST_COUNTED || native_program_is_test())
        return block;
    NATIVE_CALL();

    /* The table must not keep a block alive for a leak checker. */
    struct allocation *allocation = TABLE_ADD(&allocations, &(uintptr_t){ ~(uintptr_t)block });
    if (allocation) {
        held = held - allocation->size + size;
        allocation->size = size;
    }
    if (variables + held > HW_MEM_16 && !reported) {
        reported = true;
        report_console_differs("with this block the program holds %.1f MB, and a console has 16 MB "
                               "of main memory",
                               (double)(variables + held) / (1 << 20));
    }
    peak = held > peak ? held : peak;
    return block;
}

static void *count(void *block, size_t size)
{
    return native_in_program() ? main_memory_count(block, size) : block;
}

/*
 * The heap is shared with pvrsim, whose stale pointers differ from run to run, so new bytes are
 * cleared. Past a console's memory they are not: a program that probes for its end touches no page.
 */
static void *hand_over_resized(void *block, size_t size, size_t kept)
{
    count(block, size);
    if (size <= HW_MEM_16 && variables + held <= HW_MEM_16)
        heap_block_clear(block, kept < size ? kept : size);
    return block;
}

static void *hand_over(void *block, size_t size)
{
    return hand_over_resized(block, size, 0);
}

static void discount(void *block)
{
    if (!block || !allocations.count || malloc_usable_size(block) < SMALLEST_COUNTED)
        return;
    NATIVE_CALL();
    struct allocation *allocation = TABLE_FIND(&allocations, &(uintptr_t){ ~(uintptr_t)block });
    if (allocation) {
        held -= allocation->size;
        allocation->size = 0;
    }
}

struct mallinfo pvrsim_mallinfo(void)
{
    return (struct mallinfo){ .arena = (int)peak,
                              .usmblks = (int)peak,
                              .uordblks = (int)held,
                              .fordblks = (int)(peak - held) };
}

void pvrsim_malloc_stats(void)
{
    printf("main memory: %d bytes in use, and %d at most\n", (int)held, (int)peak);
}

void main_memory_free(void *block)
{
    discount(block);
    free(block);
}

WRAPPER(void *, malloc, size_t size)
{
    return hand_over(heap_block_allocate(size), size);
}

WRAPPER(void *, calloc, size_t items, size_t size)
{
    size_t bytes;
    void *block = __builtin_mul_overflow(items, size, &bytes) ? NULL : heap_block_allocate(bytes);
    return block ? hand_over(memset(block, 0, bytes), bytes) : calloc(items, size);
}

WRAPPER(void *, realloc, void *block, size_t size)
{
    size_t kept = heap_block_capacity(block);
    discount(block);
    return hand_over_resized(heap_block_resize(block, size), size, kept);
}

WRAPPER(void *, memalign, size_t alignment, size_t size)
{
    return hand_over(memalign(alignment, size), size);
}

/* newlib takes any size, where AddressSanitizer wants a multiple of the alignment. */
WRAPPER(void *, aligned_alloc, size_t alignment, size_t size)
{
    size_t padded = alignment ? __align_up(size, alignment) : size;
    return hand_over(aligned_alloc(alignment, padded < size ? size : padded), size);
}

WRAPPER(int, posix_memalign, void **block, size_t alignment, size_t size)
{
    int error = posix_memalign(block, alignment, size);
    hand_over(error ? NULL : *block, size);
    return error;
}

/*
 * Programs subtract sbrk(0) from _arch_mem_top to see what is free, so their break lies where a
 * console's would. A sanitizer owns those addresses, and they then get the host's.
 */
WRAPPER(void *, sbrk, intptr_t more)
{
    static void *memory;
    static intptr_t taken;
    if (!memory)
        memory = mmap(CONSOLE_RAM, HW_MEM_16, PROT_READ | PROT_WRITE,
                      MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED_NOREPLACE, -1, 0);
    if (memory != CONSOLE_RAM)
        return sbrk(more);
    uint64_t used = __align_up(variables + peak, 8) + (uint64_t)taken;
    used = used < HW_MEM_16 ? used : HW_MEM_16;
    if (more < -taken || more > (intptr_t)(HW_MEM_16 - used)) {
        errno = ENOMEM;
        return (void *)-1;
    }
    taken += more;
    return CONSOLE_RAM + used;
}

/*
 * C++'s operators. A program that needs nothing else of the C++ library is linked without it, and
 * each that is absent then does what the language says: it calls the `simpler` one.
 */
static bool new_is_malloc;

#define WRAP_NEW(name, symbol, simpler)                                  \
    __attribute__((weak)) void *name(size_t size) EXPORTED_AS(symbol);   \
    void *wrapped_##name(size_t size) EXPORTED_AS("__wrap_" symbol);     \
    void *wrapped_##name(size_t size)                                    \
    {                                                                    \
        if (!(name))                                                     \
            return simpler(size);                                        \
        void *block = new_is_malloc ? heap_block_allocate(size) : NULL;  \
        return block ? hand_over(block, size) : count(name(size), size); \
    }

#define WRAP_DELETE(name, symbol, simpler)                                         \
    __attribute__((weak)) void name(void *block, size_t size) EXPORTED_AS(symbol); \
    void wrapped_##name(void *block, size_t size) EXPORTED_AS("__wrap_" symbol);   \
    void wrapped_##name(void *block, size_t size)                                  \
    {                                                                              \
        discount(block);                                                           \
        (name) ? name(block, size) : (simpler);                                    \
    }

WRAP_NEW(new_object, "_Znw" SIZE_CODE, wrapped_malloc)
WRAP_NEW(new_array, "_Zna" SIZE_CODE, wrapped_new_object)
WRAP_DELETE(delete_object, "_ZdlPv", free(block))
WRAP_DELETE(delete_array, "_ZdaPv", wrapped_delete_object(block, size))
WRAP_DELETE(delete_sized_object, "_ZdlPv" SIZE_CODE, wrapped_delete_object(block, size))
WRAP_DELETE(delete_sized_array, "_ZdaPv" SIZE_CODE, wrapped_delete_array(block, size))

/* The library's own operators call malloc, and throw if that fails. A program may have others. */
__attribute__((constructor(101))) static void look_for_own_operators(void)
{
    new_is_malloc = (void *)new_object == dlsym(RTLD_NEXT, "_Znw" SIZE_CODE) &&
                    (void *)new_array == dlsym(RTLD_NEXT, "_Zna" SIZE_CODE);
}
