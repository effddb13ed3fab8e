/*
 * The network. There is no adapter, so net_init(), socket() and looking up a name all fail, and the
 * host's network is not reached.
 */
#ifndef __KOS_NET_H
#define __KOS_NET_H

#include <arch/types.h>
#include <kos/cdefs.h>

#include <inttypes.h>
#include <stdint.h>
#include <sys/queue.h>

PVRSIM_KOS_BEGIN

typedef struct knetif {
    const char *name, *descr;
    uint8_t mac_addr[6], ip_addr[4], netmask[4], gateway[4], broadcast[4], dns[4];
} netif_t;

/* NULL. */
extern netif_t *net_default_dev;

int net_init(uint32_t address);
void net_shutdown(void);

/* The checksum of VMU files too. */
uint16_t net_crc16ccitt(const uint8_t *bytes, int size, uint16_t start);

PVRSIM_KOS_END

#endif
