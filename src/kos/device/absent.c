/* What a console answers when it has no disc, SD card, hard disk, modem, adapter or camera. */
#include "support/array.h"

#include <dc/cdrom.h>
#include <dc/g1ata.h>
#include <dc/maple/dreameye.h>
#include <dc/maple/sip.h>
#include <dc/modem/modem.h>
#include <dc/net/w5500_adapter.h>
#include <dc/sd.h>
#include <ext2/fs_ext2.h>
#include <fat/fs_fat.h>
#include <ppp/ppp.h>

#include <errno.h>
#include <stddef.h>

#pragma GCC diagnostic ignored "-Wunused-parameter"

#define DATA_TRACK 4

#define ANSWER(result, function, ...) \
    int function(__VA_ARGS__)         \
    {                                 \
        return result;                \
    }

#define NOTHING(function) \
    void function(void)   \
    {                     \
    }

static int no_device(void)
{
    errno = ENXIO;
    return -1;
}

netif_t *net_default_dev;

int cdrom_get_status(int *status, int *disc_type)
{
    if (status)
        *status = CD_STATUS_NO_DISC;
    if (disc_type)
        *disc_type = CD_FAIL;
    return ERR_OK;
}

uint32_t cdrom_locate_data_track(cd_toc_t *contents)
{
    uint32_t first = TOC_TRACK(contents->first), last = TOC_TRACK(contents->last);
    for (uint32_t track = last; first && last <= COUNT_OF(contents->entry) && track >= first;
         track--)
        if (TOC_CTRL(contents->entry[track - 1]) == DATA_TRACK)
            return TOC_LBA(contents->entry[track - 1]);
    return 0;
}

uint8_t sd_crc7(const uint8_t *bytes, int size, uint8_t start)
{
    uint32_t sum = start;
    for (int i = 0; i < size; i++) {
        sum ^= bytes[i];
        for (uint32_t bit = 0; bit < 8; bit++)
            sum = sum << 1 ^ (sum & 0x80 ? 0x12 : 0);
    }
    return sum & 0xFE;
}

/* NOLINTBEGIN(misc-unused-parameters, readability-non-const-parameter) */
NOTHING(cdrom_init)
NOTHING(cdrom_shutdown)
ANSWER(ERR_NO_DISC, cdrom_reinit, void)
ANSWER(ERR_NO_DISC, cdrom_reinit_ex, int sector_part, int track_type, int sector_bytes)
ANSWER(ERR_NO_DISC, cdrom_spin_down, void)
ANSWER(ERR_NO_DISC, cdrom_read_toc, cd_toc_t *contents, bool high_density)
ANSWER(ERR_NO_DISC, cdrom_read_sectors, void *bytes, uint32_t first, size_t count)
ANSWER(ERR_NO_DISC, cdrom_read_sectors_ex, void *bytes, uint32_t first, size_t count, bool dma)
ANSWER(ERR_NO_DISC, cdrom_get_subcode, void *bytes, size_t size, int type)
ANSWER(ERR_NO_DISC, cdrom_cdda_play, uint32_t first, uint32_t last, uint32_t loops, int unit)
ANSWER(ERR_NO_DISC, cdrom_cdda_pause, void)
ANSWER(ERR_NO_DISC, cdrom_cdda_resume, void)

ANSWER(no_device(), sd_init, void)
ANSWER(no_device(), sd_shutdown, void)
ANSWER(no_device(), sd_blockdev_for_partition, int partition, kos_blockdev_t *disk, uint8_t *type)

NOTHING(g1_ata_shutdown)
ANSWER(no_device(), g1_ata_init, void)
ANSWER(no_device(), g1_ata_lba_mode, void)
ANSWER(no_device(), g1_ata_read_lba, uint64_t first, size_t count, void *bytes)
ANSWER(no_device(), g1_ata_read_chs, uint16_t cylinder, uint8_t head, uint8_t sector, size_t count,
       void *bytes)
ANSWER(no_device(), g1_ata_blockdev_for_partition, int partition, int dma, kos_blockdev_t *disk,
       uint8_t *type)
ANSWER(no_device(), g1_ata_blockdev_for_device, int dma, kos_blockdev_t *disk)

ANSWER(0, fs_fat_init, void)
ANSWER(0, fs_fat_shutdown, void)
ANSWER(no_device(), fs_fat_mount, const char *place, kos_blockdev_t *disk, uint32_t flags)
ANSWER(no_device(), fs_fat_unmount, const char *place)
ANSWER(no_device(), fs_fat_sync, const char *place)

ANSWER(0, fs_ext2_init, void)
ANSWER(0, fs_ext2_shutdown, void)
ANSWER(no_device(), fs_ext2_mount, const char *place, kos_blockdev_t *disk, uint32_t flags)
ANSWER(no_device(), fs_ext2_unmount, const char *place)
ANSWER(no_device(), fs_ext2_sync, const char *place)

NOTHING(modem_shutdown)
NOTHING(net_shutdown)
ANSWER(0, modem_init, void)
ANSWER(0, ppp_init, void)
ANSWER(0, ppp_shutdown, void)
ANSWER(0, ppp_set_login, const char *user, const char *password)
ANSWER(no_device(), ppp_modem_init, const char *number, int blind, int *rate)
ANSWER(no_device(), ppp_connect, void)
ANSWER(no_device(), net_init, uint32_t address)
ANSWER(no_device(), w5500_adapter_init, const uint8_t *address, bool use_thread)

ANSWER(MAPLE_EINVALID, sip_set_gain, maple_device_t *device, unsigned int gain)
ANSWER(MAPLE_EINVALID, sip_set_sample_type, maple_device_t *device, unsigned int type)
ANSWER(MAPLE_EINVALID, sip_set_frequency, maple_device_t *device, unsigned int frequency)
ANSWER(MAPLE_EINVALID, sip_start_sampling, maple_device_t *device, sip_sample_cb callback,
       bool block)
ANSWER(MAPLE_EINVALID, sip_stop_sampling, maple_device_t *device, bool block)

ANSWER(MAPLE_EINVALID, dreameye_get_image_count, maple_device_t *device, int block)
ANSWER(MAPLE_EINVALID, dreameye_get_image, maple_device_t *device, uint8_t image, uint8_t **bytes,
       int *size)
ANSWER(MAPLE_EINVALID, dreameye_erase_image, maple_device_t *device, uint8_t image, int block)
/* NOLINTEND(misc-unused-parameters, readability-non-const-parameter) */
