/* Where a Linux process starts out unlike a console. */
#include "kos/export.h"
#include "native/native.h"

#include <kos/thread.h>
#include <pvrsim/addresses.h>

#include <malloc.h>
#include <signal.h>
#include <stdint.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <time.h>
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
    if ((uintptr_t)sbrk(0) < PVRSIM_QUEUE_WINDOW) {
        step_over_chip_areas();
        mallopt(M_ARENA_MAX, 1);
        mallopt(M_MMAP_MAX, 0);
        mallopt(M_TOP_PAD, CONSOLE_RAM);
    }
}

/* A console has no time zone. */
__attribute__((constructor(101))) static void imitate_console_calendar(void)
{
    setenv("TZ", "UTC0", 1);
    tzset();
}

/* Programs seed their random numbers with it. */
WRAPPER(pid_t, getpid, void)
{
    return native_program_is_test() ? getpid() : KOS_PID;
}

WRAPPER(int, kill, pid_t process, int number)
{
    return kill(process == KOS_PID ? getpid() : process, number);
}
