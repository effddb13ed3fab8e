/* The attribute and alignment macros that KOS programs get from KOS and from newlib. */
#ifndef __KOS_CDEFS_H
#define __KOS_CDEFS_H

#include <sys/cdefs.h>

/* What lies between these has C linkage and is exported by the library. */
#define PVRSIM_KOS_BEGIN __BEGIN_DECLS _Pragma("GCC visibility push(default)")
#define PVRSIM_KOS_END _Pragma("GCC visibility pop") __END_DECLS

/* Chooses a function by the number of a macro's arguments. */
#define PVRSIM_FOURTH(first, second, third, fourth, ...) fourth

#ifndef __aligned
#define __aligned(bytes) __attribute__((__aligned__(bytes)))
#endif
#ifndef __depr
#define __depr(message) __attribute__((__deprecated__(message)))
#endif
#ifndef __deprecated
#define __deprecated __attribute__((__deprecated__))
#endif
#ifndef __fallthrough
#define __fallthrough __attribute__((__fallthrough__))
#endif
#ifndef __noinline
#define __noinline __attribute__((__noinline__))
#endif
#ifndef __no_inline
#define __no_inline __noinline
#endif
#ifndef __noreturn
#define __noreturn __attribute__((__noreturn__))
#endif
#ifndef __packed
#define __packed __attribute__((__packed__))
#endif
#ifndef __printflike
#define __printflike(format, first) __attribute__((__format__(__printf__, format, first)))
#endif
#ifndef __pure
#define __pure __attribute__((__pure__))
#endif
#ifndef __pure2
#define __pure2 __attribute__((__const__))
#endif
#ifndef __unused
#define __unused __attribute__((__unused__))
#endif
#ifndef __used
#define __used __attribute__((__used__))
#endif
#ifndef __weak
#define __weak __attribute__((__weak__))
#endif
#ifndef __weak_symbol
#define __weak_symbol __attribute__((__weak__))
#endif
#ifndef __RESTRICT
#define __RESTRICT __restrict__
#endif

#ifndef __predict_true
#define __predict_true(condition) __builtin_expect(!!(condition), 1)
#define __predict_false(condition) __builtin_expect(!!(condition), 0)
#endif
#ifndef __likely
#define __likely(condition) __predict_true(condition)
#define __unlikely(condition) __predict_false(condition)
#endif

/* For integers and pointers alike. `bytes` is a power of two. */
#ifndef __is_aligned
#define __is_aligned(value, bytes) ((__UINTPTR_TYPE__)(value) % (bytes) == 0)
#define __align_down(value, bytes) \
    ((__typeof__((value) + 0))((__UINTPTR_TYPE__)(value) / (bytes) * (bytes)))
#define __align_up(value, bytes) \
    ((__typeof__((value) + 0))(((__UINTPTR_TYPE__)(value) + (bytes)-1) / (bytes) * (bytes)))
#endif

#define __array_size(array) (sizeof(array) / sizeof((array)[0]))
#define __build_assert_or_zero(condition) (0 * sizeof(char[(condition) ? 1 : -1]))
#define __build_assert(condition) ((void)__build_assert_or_zero(condition))
#define __stringify(text) #text

/* True if `macro` expands to 1. */
#define __is_defined(macro) (__builtin_strcmp(__stringify(macro), "1") == 0)

#endif
