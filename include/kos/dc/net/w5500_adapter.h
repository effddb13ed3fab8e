/* A network adapter on the serial port. There is none. */
#ifndef __DC_NET_W5500_ADAPTER_H
#define __DC_NET_W5500_ADAPTER_H

#include <kos/net.h>

#include <stdbool.h>

PVRSIM_KOS_BEGIN

/* -1. */
int w5500_adapter_init(const uint8_t *address, bool use_thread);

PVRSIM_KOS_END

#endif
