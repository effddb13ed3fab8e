/* The modem. There is none. */
#ifndef __DC_MODEM_MODEM_H
#define __DC_MODEM_MODEM_H

#include <kos/cdefs.h>

PVRSIM_KOS_BEGIN

/* 0, which here means failure. */
int modem_init(void);
void modem_shutdown(void);

PVRSIM_KOS_END

#endif
