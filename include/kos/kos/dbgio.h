/* The debug console, which is the standard output. */
#ifndef __KOS_DBGIO_H
#define __KOS_DBGIO_H

#include <kos/cdefs.h>

PVRSIM_KOS_BEGIN

int dbgio_printf(const char *format, ...) __printflike(1, 2);
int dbgio_write_str(const char *text);
int dbgio_flush(void);

/* 0 for the serial and dcload consoles; -1 for those that pvrsim lacks, "fb" among them. */
int dbgio_dev_select(const char *name);

PVRSIM_KOS_END

#endif
