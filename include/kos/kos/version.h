/* The release that a program is built for: master, or with PVRSIM_KOS=2.2 that one. */
#ifndef __KOS_VERSION_H
#define __KOS_VERSION_H

#include <stdbool.h>
#include <stdint.h>

#define KOS_VERSION_MAJOR 2
#if defined(PVRSIM_KOS_RELEASE) && PVRSIM_KOS_RELEASE == 0x020200
#define KOS_VERSION_MINOR 2
#define KOS_VERSION_PATCH 2
#define KOS_VERSION_STRING "2.2.2"
#else
#define KOS_VERSION_MINOR 3
#define KOS_VERSION_PATCH 0
#define KOS_VERSION_STRING "2.3.0"
#endif

#define KOS_VERSION_MAKE(major, minor, patch) (0x10000 * (major) + 0x100 * (minor) + (patch))
#define KOS_VERSION KOS_VERSION_MAKE(KOS_VERSION_MAJOR, KOS_VERSION_MINOR, KOS_VERSION_PATCH)

#define KOS_VERSION_ABOVE(...) (KOS_VERSION > KOS_VERSION_MAKE(__VA_ARGS__))
#define KOS_VERSION_MIN(...) (KOS_VERSION >= KOS_VERSION_MAKE(__VA_ARGS__))
#define KOS_VERSION_IS(...) (KOS_VERSION == KOS_VERSION_MAKE(__VA_ARGS__))
#define KOS_VERSION_MAX(...) (KOS_VERSION <= KOS_VERSION_MAKE(__VA_ARGS__))
#define KOS_VERSION_BELOW(...) (KOS_VERSION < KOS_VERSION_MAKE(__VA_ARGS__))

#endif
