/* The types that matrix calls work on. */
#ifndef __DC_VECTOR_H
#define __DC_VECTOR_H

#include <kos/cdefs.h>

PVRSIM_KOS_BEGIN

/* Indexed [column][row]. */
typedef float matrix_t[4][4] __attribute__((__aligned__(8)));

typedef struct vectorstr {
    float x, y, z, w;
} vector_t, point_t;

PVRSIM_KOS_END

#endif
