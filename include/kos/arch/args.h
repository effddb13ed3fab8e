/* The older name of <dc/args.h>. */
#ifndef __ARCH_ARGS_H
#define __ARCH_ARGS_H

#include <dc/args.h>

#endif
