/*
 * All of KallistiOS that pvrsim has. What it lacks is not declared, so a program that needs it
 * fails to build. Make these calls from one thread.
 */
#ifndef __KOS_H
#define __KOS_H

#include <assert.h>
#include <ctype.h>
#include <malloc.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include <arch/arch.h>
#include <arch/types.h>
#include <dc/biosfont.h>
#include <dc/flashrom.h>
#include <dc/fmath.h>
#include <dc/maple.h>
#include <dc/maple/controller.h>
#include <dc/maple/vmu.h>
#include <dc/matrix.h>
#include <dc/matrix3d.h>
#include <dc/memory.h>
#include <dc/pvr.h>
#include <dc/sq.h>
#include <dc/vec3f.h>
#include <dc/video.h>
#include <kos/cache.h>
#include <kos/cdefs.h>
#include <kos/dbgio.h>
#include <kos/dbglog.h>
#include <kos/fs.h>
#include <kos/fs_romdisk.h>
#include <kos/init.h>
#include <kos/irq.h>
#include <kos/regfield.h>
#include <kos/rtc.h>
#include <kos/string.h>
#include <kos/thread.h>
#include <kos/timer.h>
#include <kos/version.h>

#endif
