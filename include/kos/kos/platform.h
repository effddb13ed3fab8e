/* The machine that the program is built for. */
#ifndef __KOS_PLATFORM_H
#define __KOS_PLATFORM_H

#define KOS_PLATFORM_IS_DREAMCAST 1
#define KOS_PLATFORM_IS_NAOMI 0

#endif
