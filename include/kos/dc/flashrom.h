/* The console's settings. */
#ifndef __DC_FLASHROM_H
#define __DC_FLASHROM_H

#include <kos/cdefs.h>

PVRSIM_KOS_BEGIN

#define FLASHROM_REGION_UNKNOWN 0
#define FLASHROM_REGION_JAPAN 1
#define FLASHROM_REGION_US 2
#define FLASHROM_REGION_EUROPE 3

/* The simulated console is a US one. */
int flashrom_get_region(void);

PVRSIM_KOS_END

#endif
