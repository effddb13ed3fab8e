/* What KOS says as it starts. */
#ifndef __KOS_BANNER_H
#define __KOS_BANNER_H

#include <kos/cdefs.h>

PVRSIM_KOS_BEGIN

const char *kos_get_banner(void);

PVRSIM_KOS_END

#endif
