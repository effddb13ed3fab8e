/*
 * `pvrsim cc` puts this before every source file; programs do not include it. It gives the
 * compiler's built-in functions the meaning that they have on the SH-4.
 */
#if !defined(PVRSIM_SH4_BUILTINS_H) && !defined(__ASSEMBLER__)
#define PVRSIM_SH4_BUILTINS_H
#pragma GCC system_header

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)
void pvrsim_pref(__UINTPTR_TYPE__ address);
__UINT32_TYPE__ pvrsim_sh4_get_fpscr(void);
void pvrsim_sh4_set_fpscr(__UINT32_TYPE__ value);
#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif

/* It is the pref instruction, with which programs flush a store queue. */
#define __builtin_prefetch(address, ...) pvrsim_pref((__UINTPTR_TYPE__)(address))

#define __builtin_sh_get_fpscr() pvrsim_sh4_get_fpscr()
#define __builtin_sh_set_fpscr(value) pvrsim_sh4_set_fpscr(value)

#endif
