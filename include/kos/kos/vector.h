/* The older name of <dc/vector.h>. */
#ifndef __KOS_VECTOR_H
#define __KOS_VECTOR_H

#include <dc/vector.h>

#endif
