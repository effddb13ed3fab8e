/* The hard disk. There is none, so each call gives -1. */
#ifndef __DC_G1ATA_H
#define __DC_G1ATA_H

#include <kos/blockdev.h>

PVRSIM_KOS_BEGIN

int g1_ata_init(void);
void g1_ata_shutdown(void);
int g1_ata_lba_mode(void);
int g1_ata_read_lba(uint64_t first, size_t count, void *bytes);
int g1_ata_read_chs(uint16_t cylinder, uint8_t head, uint8_t sector, size_t count, void *bytes);
int g1_ata_blockdev_for_partition(int partition, int dma, kos_blockdev_t *disk, uint8_t *type);
int g1_ata_blockdev_for_device(int dma, kos_blockdev_t *disk);

PVRSIM_KOS_END

#endif
