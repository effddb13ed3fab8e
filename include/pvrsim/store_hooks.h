/*
 * `pvrsim cc` puts this before every source file; programs do not include it. It sends the library
 * calls that can write video memory through the checks, and leaves pvrsim's own calls alone.
 */
#ifndef PVRSIM_STORE_HOOKS_H
#define PVRSIM_STORE_HOOKS_H

#ifndef __ASSEMBLER__
#pragma redefine_extname memcpy pvrsim_hook_memcpy
#pragma redefine_extname memmove pvrsim_hook_memmove
#pragma redefine_extname memset pvrsim_hook_memset
#pragma redefine_extname fread pvrsim_hook_fread
#pragma redefine_extname read pvrsim_hook_read

/* Only when a program's stores are seen can the checks say that a texel was never written. */
#ifdef __cplusplus
extern "C"
#endif
    __attribute__((visibility("default"))) void
    pvrsim_hook_announce(void (*code)(void));

__attribute__((constructor)) static void pvrsim_hook_announce_file(void)
{
    pvrsim_hook_announce(pvrsim_hook_announce_file);
}
#endif

#endif
