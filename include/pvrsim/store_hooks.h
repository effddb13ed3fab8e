/*
 * `pvrsim cc` puts this before every source file; programs do not include it. It sends the library
 * calls that can reach video memory through the checks, and leaves pvrsim's own calls alone.
 */
#ifndef PVRSIM_STORE_HOOKS_H
#define PVRSIM_STORE_HOOKS_H

#ifndef __ASSEMBLER__
#pragma redefine_extname memcpy pvrsim_hook_memcpy
#pragma redefine_extname memmove pvrsim_hook_memmove
#pragma redefine_extname memset pvrsim_hook_memset
#pragma redefine_extname fread pvrsim_hook_fread
#pragma redefine_extname read pvrsim_hook_read
#pragma redefine_extname mempcpy pvrsim_hook_mempcpy
#pragma redefine_extname bcopy pvrsim_hook_bcopy
#pragma redefine_extname bzero pvrsim_hook_bzero
#pragma redefine_extname strcpy pvrsim_hook_strcpy
#pragma redefine_extname strncpy pvrsim_hook_strncpy
#pragma redefine_extname strcat pvrsim_hook_strcat
#pragma redefine_extname strncat pvrsim_hook_strncat
#pragma redefine_extname sprintf pvrsim_hook_sprintf
#pragma redefine_extname snprintf pvrsim_hook_snprintf
#pragma redefine_extname vsprintf pvrsim_hook_vsprintf
#pragma redefine_extname vsnprintf pvrsim_hook_vsnprintf
#pragma redefine_extname fgets pvrsim_hook_fgets
#pragma redefine_extname gzread pvrsim_hook_gzread
#pragma redefine_extname gzfread pvrsim_hook_gzfread
#pragma redefine_extname gzgets pvrsim_hook_gzgets
#pragma redefine_extname uncompress pvrsim_hook_uncompress
#pragma redefine_extname inflate pvrsim_hook_inflate
#pragma redefine_extname png_read_info pvrsim_hook_png_read_info
#pragma redefine_extname png_read_row pvrsim_hook_png_read_row
#pragma redefine_extname png_read_rows pvrsim_hook_png_read_rows
#pragma redefine_extname png_read_image pvrsim_hook_png_read_image
#pragma redefine_extname memcmp pvrsim_hook_memcmp
#pragma redefine_extname fwrite pvrsim_hook_fwrite
#pragma redefine_extname write pvrsim_hook_write
#pragma redefine_extname gzwrite pvrsim_hook_gzwrite
#pragma redefine_extname realpath pvrsim_hook_realpath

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
