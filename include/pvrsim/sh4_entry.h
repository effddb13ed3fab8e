/*
 * The host's symbol for a function that was written in SH-4 assembly. On the first call it has the
 * function bound, with the caller's arguments kept safe; from then on it is one jump. The twelve
 * bytes before it say what it is, so that other assembly can call it without going through C.
 * Like sh4_code.h, it is only for `pvrsim cc`.
 */
#ifndef PVRSIM_SH4_ENTRY_H
#define PVRSIM_SH4_ENTRY_H
#pragma GCC system_header

#define PVRSIM_SH4_ENTRY_MARK "SH-4 fn:" /* then the distance to its struct pvrsim_sh4_function */

/* clang-format off */
__asm__(".macro pvrsim_sh4_entry name, function\n"
        ".balign 4\n"
        ".ascii \"" PVRSIM_SH4_ENTRY_MARK "\"\n"
        ".long \\function - .\n"
        ".type \\name, %function\n"
        "\\name:\n"
        ".cfi_startproc\n"
#if defined(__x86_64__)
        "cmpq $0, \\function(%rip); jne 1f\n"
        ".irp r, rdi, rsi, rdx, rcx, r8, r9; push %\\r; .cfi_adjust_cfa_offset 8; .endr\n"
        "sub $72, %rsp; .cfi_adjust_cfa_offset 72\n"
        ".irp n, 0, 1, 2, 3, 4, 5, 6, 7; movq %xmm\\n, 8 * \\n(%rsp); .endr\n"
        "lea \\function(%rip), %rdi; call pvrsim_sh4_bind@PLT\n"
        ".irp n, 0, 1, 2, 3, 4, 5, 6, 7; movq 8 * \\n(%rsp), %xmm\\n; .endr\n"
        "add $72, %rsp; .cfi_adjust_cfa_offset -72\n"
        ".irp r, r9, r8, rcx, rdx, rsi, rdi; pop %\\r; .cfi_adjust_cfa_offset -8; .endr\n"
        "1: jmp *\\function(%rip)\n"
#elif defined(__i386__)
        "cmpl $0, \\function; jne 1f\n"
        "sub $12, %esp; .cfi_adjust_cfa_offset 12\n"
        "movl $\\function, (%esp); call pvrsim_sh4_bind\n"
        "add $12, %esp; .cfi_adjust_cfa_offset -12\n"
        "1: jmp *\\function\n"
#elif defined(__aarch64__)
        "1: adrp x16, \\function; add x16, x16, :lo12:\\function; ldr x17, [x16]; cbz x17, 2f\n"
        "br x17\n"
        "2: sub sp, sp, 144; .cfi_adjust_cfa_offset 144\n"
        ".irp n, 0, 1, 2, 3, 4, 5, 6, 7; str x\\n, [sp, 16 * \\n]; str d\\n, [sp, 16 * \\n + 8]; .endr\n"
        "stp x8, x30, [sp, 128]; .cfi_offset x30, -8\n"
        "mov x0, x16; bl pvrsim_sh4_bind\n"
        ".irp n, 0, 1, 2, 3, 4, 5, 6, 7; ldr x\\n, [sp, 16 * \\n]; ldr d\\n, [sp, 16 * \\n + 8]; .endr\n"
        "ldp x8, x30, [sp, 128]; .cfi_restore x30\n"
        "add sp, sp, 144; .cfi_adjust_cfa_offset -144\n"
        "b 1b\n"
#endif
        ".cfi_endproc\n"
        ".size \\name, . - \\name\n"
        ".endm");
/* clang-format on */

#endif
