/* Starting afresh and ending. */
#include "system.h"

#include "host/host.h"
#include "parts.h"

#include <arch/arch.h>
#include <assert.h>
#include <dc/flashrom.h>

#include <malloc.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

#define CONSOLE_RAM (16 << 20)
#define CHIP_AREAS_END 0x14000000U

/* Programs aim transfers at the chip's physical addresses, which must not also be the heap's. */
static void step_over_chip_areas(void)
{
    uintptr_t page = (uintptr_t)getpagesize();
    uintptr_t gap = ((uintptr_t)sbrk(0) + page - 1) / page * page;
    if (gap < CHIP_AREAS_END && brk((void *)(CHIP_AREAS_END + page)) == 0)
        munmap((void *)gap, CHIP_AREAS_END - gap);
}

/*
 * Programs keep addresses in 32 bits, so where the heap is low, large blocks stay in it too. Some
 * also read past a block's end, which on a console never faults.
 */
__attribute__((constructor(101))) static void imitate_console_heap(void)
{
    if ((uintptr_t)sbrk(0) < EVENT_QUEUE_BASE) {
        step_over_chip_areas();
        mallopt(M_MMAP_MAX, 0);
        mallopt(M_TOP_PAD, CONSOLE_RAM);
    }
}

void system_reset(void)
{
    bfont_reset();
    log_reset();
    matrix_reset();
    mounts_reset();
    pad_reset();
    random_reset();
}

int flashrom_get_region(void)
{
    return FLASHROM_REGION_US;
}

void arch_set_exit_path(int path)
{
    (void)path;
}

void arch_return(int status)
{
    exit(status);
}

void arch_exit(void)
{
    exit(0);
}

void arch_menu(void)
{
    exit(0);
}

void arch_reboot(void)
{
    exit(0);
}

void arch_abort(void)
{
    HOST_CALL();
    host_panic("the program called arch_abort()");
}

void arch_panic(const char *message)
{
    HOST_CALL();
    host_panic("the program called arch_panic(): %s", message);
}

void pvrsim_assert_failed(const char *file, int line, const char *condition, const char *message)
{
    HOST_CALL();
    host_panic("assertion \"%s\" failed at %s:%d%s%s", condition, file, line, message ? ": " : "",
               message ? message : "");
}
