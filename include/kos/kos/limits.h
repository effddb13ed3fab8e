/* Limits on names, whatever standard the program is compiled to. The values are the host's. */
#ifndef __KOS_LIMITS_H
#define __KOS_LIMITS_H

#include <limits.h>
#include <linux/limits.h>

#define MAX_FN_LEN 256

#endif
