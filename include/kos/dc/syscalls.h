/* The BIOS's own calls. */
#ifndef __DC_SYSCALLS_H
#define __DC_SYSCALLS_H

#include <kos/cdefs.h>

#include <stdint.h>
#include <sys/types.h>

PVRSIM_KOS_BEGIN

typedef enum cd_stat {
    CD_STATUS_READ_FAIL = -1,
    CD_STATUS_BUSY,
    CD_STATUS_PAUSED,
    CD_STATUS_STANDBY,
    CD_STATUS_PLAYING,
    CD_STATUS_SEEKING,
    CD_STATUS_SCANNING,
    CD_STATUS_OPEN,
    CD_STATUS_NO_DISC,
    CD_STATUS_RETRY,
    CD_STATUS_ERROR,
    CD_STATUS_FATAL = 12
} cd_stat_t;

typedef enum cd_disc_types {
    CD_CDDA = 0x00,
    CD_CDROM = 0x10,
    CD_CDROM_XA = 0x20,
    CD_CDI = 0x30,
    CD_GDROM = 0x80,
    CD_FAIL = 0xf0
} cd_disc_types_t;

typedef enum cd_read_sec_part {
    CDROM_READ_DEFAULT = -1,
    CDROM_READ_WHOLE_SECTOR = 0x1000,
    CDROM_READ_DATA_AREA = 0x2000
} cd_read_sec_part_t;

typedef enum cd_sub_type {
    CD_SUB_Q_ALL,
    CD_SUB_Q_CHANNEL,
    CD_SUB_MEDIA_CATALOG,
    CD_SUB_TRACK_ISRC
} cd_sub_type_t;

typedef struct cd_toc {
    uint32_t entry[99], first, last, leadout_sector;
} cd_toc_t;

/* Exits with status 0. */
void syscall_system_bios_menu(void) __noreturn;

PVRSIM_KOS_END

#endif
