/* The ways in which a program ends, the banner, and a trace of the stack. */
#include "kos/fs/handles.h"
#include "kos/vmu/vmu.h"
#include "native/native.h"

#include <arch/arch.h>
#include <arch/exec.h>
#include <arch/stack.h>
#include <assert.h>
#include <dc/syscalls.h>
#include <kos/dbgio.h>
#include <kos/version.h>

#include <stdlib.h>

static bool skips_shutdown;

/* It follows the program's own destructors. */
__attribute__((destructor)) static void shut_down(void)
{
    if (!skips_shutdown)
        handles_close_streams();
    vmu_files_tell_of_unsaved();
}

const char *kos_get_banner(void)
{
    return "KallistiOS " KOS_VERSION_STRING ", as pvrsim has it\n";
}

void arch_set_exit_path(int path)
{
    (void)path;
}

void arch_return(int status)
{
    skips_shutdown = true;
    exit(status);
}

void arch_exit(void)
{
    exit(0);
}

void arch_menu(void)
{
    arch_return(0);
}

void syscall_system_bios_menu(void)
{
    arch_return(0);
}

void arch_reboot(void)
{
    arch_return(0);
}

void arch_abort(void)
{
    NATIVE_CALL();
    native_panic("the program called arch_abort()");
}

void arch_panic(const char *message)
{
    NATIVE_CALL();
    native_panic("the program called arch_panic(): %s", message);
}

void arch_exec(const void *image __unused, uint32_t size __unused)
{
    NATIVE_CALL();
    native_panic("the program called arch_exec(), and pvrsim cannot run an SH-4 image");
}

void arch_stk_trace(int skipped)
{
    NATIVE_CALL();
    for (uint32_t next = native_site(); next != SITE_UNKNOWN;) {
        struct site site = world_site(machine_world(native_machine()), next);
        if (skipped-- <= 0)
            dbgio_printf("%s:%u: in %s\n", site.file, site.line, site.function);
        next = site.caller;
    }
}

void pvrsim_assert_failed(const char *file, int line, const char *condition, const char *message)
{
    NATIVE_CALL();
    native_panic("assertion \"%s\" failed at %s:%d%s%s", condition, file, line, message ? ": " : "",
                 message ? message : "");
}
