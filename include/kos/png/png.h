/* The host's libpng, and the loaders that KOS adds to it. */
#ifndef __PNG_PNG_H
#define __PNG_PNG_H

#include <png/kospng.h>

#include <png.h>

#endif
