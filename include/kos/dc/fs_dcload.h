/* The loader that serves /pc. It is there when the run has --pc. */
#ifndef __DC_FS_DCLOAD_H
#define __DC_FS_DCLOAD_H

#include <arch/types.h>
#include <kos/dbgio.h>
#include <kos/fs.h>

#include <stdbool.h>

PVRSIM_KOS_BEGIN

#define DCLOAD_TYPE_NONE (-1)
#define DCLOAD_TYPE_SER 0
#define DCLOAD_TYPE_IP 1

extern int dcload_type;

int syscall_dcload_detected(void);

PVRSIM_KOS_END

#endif
