/* Checked builds have -fsanitize=alignment without its library, so a misaligned access comes here.
 */
#include "kos/export.h"
#include "kos/report.h"
#include "native/host_branch.h"

#include <stdint.h>

#define HANDLER "__ubsan_handle_type_mismatch_v1"

/* The widest that an SH-4 needs, for anything that C can name. */
#define CONSOLE_ALIGNMENT 4U

enum {
    ACCESS_LOAD,
    ACCESS_STORE,
    ACCESS_MEMBER = 3,
};

/* As the compilers lay it out. The sanitizer's library gives a reported one this column. */
#define REPORTED UINT32_MAX

struct access {
    const char *file;
    uint32_t line, column;
    const void *type;
    uint8_t log2_alignment, kind;
};

void on_mismatch(struct access *access, uintptr_t address) EXPORTED_AS(HANDLER);

/* A program that asked for the sanitizer itself has its library too. */
static void (*sanitizer)(struct access *access, uintptr_t address);

__attribute__((constructor(101))) static void find_sanitizer(void)
{
    *(void **)&sanitizer = dlsym(RTLD_NEXT, HANDLER);
}

void on_mismatch(struct access *access, uintptr_t address)
{
    if (access->column == REPORTED)
        return;
    if (sanitizer)
        sanitizer(access, address);
    uint32_t alignment =
        access->log2_alignment < 2 ? 1U << access->log2_alignment : CONSOLE_ALIGNMENT;
    if (address % alignment && (access->kind <= ACCESS_STORE || access->kind == ACCESS_MEMBER)) {
        NATIVE_CALL();
        access->column = REPORTED;
        if (host_branch_holds((uintptr_t)__builtin_return_address(0) - 1))
            return;
        report_console_differs(
            "a misaligned %s, at an address that is not a multiple of %u; a console faults on it, "
            "unless an #if keeps this line for the host's processor",
            access->kind == ACCESS_LOAD    ? "load"
            : access->kind == ACCESS_STORE ? "store"
                                           : "struct is used",
            alignment);
    }
}

/* clang also checks what an allocator promises of its result, which is no access. */
void ignore_assumption(void) EXPORTED_AS("__ubsan_handle_alignment_assumption");

void ignore_assumption(void)
{
}
