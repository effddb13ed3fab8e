/* The size of memory, and ways to end a program. */
#ifndef __ARCH_ARCH_H
#define __ARCH_ARCH_H

#include <arch/types.h>
#include <kos/banner.h>
#include <kos/cdefs.h>
#include <kos/init.h>
#include <kos/regfield.h>

#include <stdbool.h>

PVRSIM_KOS_BEGIN

#define PAGESIZE 4096
#define HW_MEM_16 0x1000000
#define HW_MEM_32 0x2000000
#define HW_MEMSIZE HW_MEM_16
#define DBL_MEM 0

/* A console's. sbrk(0) lies below it by about what is free. */
#define _arch_mem_top ((uint32_t)0x8d000000)

/* The linker gives these. */
extern char _executable_start __asm__("__executable_start"), _etext;

#define ARCH_EXIT_RETURN 1
#define ARCH_EXIT_MENU 2
#define ARCH_EXIT_REBOOT 3

/* Every path ends the process, so the choice has no effect. */
void arch_set_exit_path(int path);

/* These exit, with status 0 unless one is given. */
void arch_exit(void) __noreturn;
void arch_menu(void) __noreturn;
void arch_reboot(void) __noreturn;
void arch_return(int status) __noreturn;

/* These end the run as a crash. */
void arch_abort(void) __noreturn;
void arch_panic(const char *message) __noreturn;

PVRSIM_KOS_END

#endif
