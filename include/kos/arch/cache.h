/* The older name of <kos/cache.h>. */
#ifndef __ARCH_CACHE_H
#define __ARCH_CACHE_H

#include <kos/cache.h>

#endif
