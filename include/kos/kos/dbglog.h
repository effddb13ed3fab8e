/* Levelled logging, to the standard output. */
#ifndef __KOS_DBGLOG_H
#define __KOS_DBGLOG_H

#include <kos/cdefs.h>

#include <stdio.h>

PVRSIM_KOS_BEGIN

#define DBG_DISABLED (-1)
#define DBG_DEAD 0
#define DBG_CRITICAL 1
#define DBG_ERROR 2
#define DBG_WARNING 3
#define DBG_NOTICE 4
#define DBG_INFO 5
#define DBG_DEBUG 6
#define DBG_KDEBUG 7
#define DBG_MAX 8

/* Messages of a higher level than this are dropped. It starts as DBG_INFO. */
extern int dbglog_level;

void dbglog_set_level(int level);
void dbglog(int level, const char *format, ...) __printflike(2, 3);

PVRSIM_KOS_END

#endif
