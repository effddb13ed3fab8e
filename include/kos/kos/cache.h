/* Cache control. The host's caches are coherent, so only the calls that store have an effect. */
#ifndef __KOS_CACHE_H
#define __KOS_CACHE_H

#include <kos/cdefs.h>
#include <kos/regfield.h>

#include <stdalign.h>
#include <stddef.h>
#include <stdint.h>

PVRSIM_KOS_BEGIN

#define CPU_CACHE_BLOCK_SIZE 32
#define CACHE_L1_ICACHE_SIZE 8192
#define CACHE_L1_ICACHE_LINESIZE 32
#define CACHE_L1_DCACHE_SIZE 16384
#define CACHE_L1_DCACHE_LINESIZE 32

/* Programs pass pointers and integers of any width, so only the side effects are kept. */
#define PVRSIM_CACHE_RANGE(start, size) ((void)(start), (void)(size))

#define icache_flush_range(start, size) PVRSIM_CACHE_RANGE(start, size)
#define icache_inval_range(start, size) PVRSIM_CACHE_RANGE(start, size)
#define icache_sync_range(start, size) PVRSIM_CACHE_RANGE(start, size)
#define dcache_flush_range(start, size) PVRSIM_CACHE_RANGE(start, size)
#define dcache_inval_range(start, size) PVRSIM_CACHE_RANGE(start, size)
#define dcache_purge_range(start, size) PVRSIM_CACHE_RANGE(start, size)
#define dcache_wback_range(start, size) PVRSIM_CACHE_RANGE(start, size)

#define dcache_flush_all() ((void)0)
#define dcache_purge_all() ((void)0)
#define dcache_wback_all() ((void)0)

#define dcache_alloc_line(line) ((void)(line))
#define dcache_inval_line(line) ((void)(line))
#define dcache_pref_block(line) ((void)(line))
#define dcache_pref_line(line) ((void)(line))
#define dcache_purge_line(line) ((void)(line))
#define dcache_wback_line(line) ((void)(line))

static __inline__ void dcache_alloc_line_with_value(void *line, uintptr_t first_word)
{
    *(uint32_t *)line = (uint32_t)first_word;
}

static __inline__ void dcache_zero_alloc_line(void *line)
{
    __builtin_memset(line, 0, CACHE_L1_DCACHE_LINESIZE);
}

#define dcache_alloc_block dcache_alloc_line_with_value

PVRSIM_KOS_END

#endif
