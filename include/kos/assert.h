/* The C library's assert, and KOS's assert_msg. Like the original, it may be included again. */
#pragma GCC system_header
#include_next <assert.h>

#undef assert_msg
#ifdef NDEBUG
#define assert_msg(condition, message) ((void)0)
#else
#define assert_msg(condition, message) \
    ((condition) ? (void)0 : pvrsim_assert_failed(__FILE__, __LINE__, #condition, (message)))
#endif

#ifndef __KOS_ASSERT_H
#define __KOS_ASSERT_H

#include <kos/cdefs.h>

PVRSIM_KOS_BEGIN

/* Ends the run as a crash. */
void pvrsim_assert_failed(const char *file, int line, const char *condition, const char *message)
    __attribute__((__noreturn__));

PVRSIM_KOS_END

#endif
