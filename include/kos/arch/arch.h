/* Ways to end a program. */
#ifndef __ARCH_ARCH_H
#define __ARCH_ARCH_H

#include <kos/cdefs.h>
#include <kos/init.h>

PVRSIM_KOS_BEGIN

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
