/* The host's zlib. As under KOS, programs declare the extra zlib_getlength() for themselves. */
#ifndef __ZLIB_ZLIB_H
#define __ZLIB_ZLIB_H

#include <zlib.h>

#endif
