/* The C library's, with figures for the program's own blocks in place of the whole process's. */
#pragma GCC system_header
#include_next <malloc.h>

#ifndef __KOS_MALLOC_H
#define __KOS_MALLOC_H

#include <kos/cdefs.h>

PVRSIM_KOS_BEGIN

/* Of blocks of 1 KB or more: `uordblks` is the bytes held, and `arena` the most there have been. */
struct mallinfo pvrsim_mallinfo(void);
void pvrsim_malloc_stats(void);

#define mallinfo() pvrsim_mallinfo()
#define malloc_stats() pvrsim_malloc_stats()

PVRSIM_KOS_END

#endif
