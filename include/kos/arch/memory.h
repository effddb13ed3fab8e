/* The older name of <dc/memory.h>. */
#ifndef __ARCH_MEMORY_H
#define __ARCH_MEMORY_H

#include <dc/memory.h>

#endif
