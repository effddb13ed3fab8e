/* The SD card. There is none, so each call gives -1. */
#ifndef __DC_SD_H
#define __DC_SD_H

#include <kos/blockdev.h>

#include <stdbool.h>

PVRSIM_KOS_BEGIN

int sd_init(void);
int sd_shutdown(void);
int sd_blockdev_for_partition(int partition, kos_blockdev_t *disk, uint8_t *type);

/* The checksum of the card's commands, in the top seven bits. It needs no card. */
uint8_t sd_crc7(const uint8_t *bytes, int size, uint8_t start);

PVRSIM_KOS_END

#endif
