/*
 * The drive. --cd gives a disc's files and not its sectors or tracks, so these calls find no disc.
 */
#ifndef __DC_CDROM_H
#define __DC_CDROM_H

#include <arch/types.h>
#include <dc/syscalls.h>
#include <kos/regfield.h>

#include <stdbool.h>
#include <stddef.h>

PVRSIM_KOS_BEGIN

#define ERR_OK 0
#define ERR_NO_DISC 1
#define ERR_DISC_CHG 2
#define ERR_SYS 3
#define ERR_ABORTED 4
#define ERR_NO_ACTIVE 5
#define ERR_TIMEOUT 6

#define CDDA_TRACKS 1
#define CDDA_SECTORS 2

#define CDROM_READ_PIO false
#define CDROM_READ_DMA true

#define CDROM_TOC cd_toc_t
#define TOC_LBA(entry) (0xFFFFFF & (entry))
#define TOC_TRACK(entry) (0xFF & (entry) >> 16)
#define TOC_ADR(entry) (0xF & (entry) >> 24)
#define TOC_CTRL(entry) (0xF & (entry) >> 28)

void cdrom_init(void);
void cdrom_shutdown(void);

/* Returns ERR_OK, and gives CD_STATUS_NO_DISC. Either pointer may be NULL. */
int cdrom_get_status(int *status, int *disc_type);

/* The first sector of the last data track in a table of contents, or 0. */
uint32_t cdrom_locate_data_track(cd_toc_t *contents);

/* These return ERR_NO_DISC. */
int cdrom_reinit(void);
int cdrom_reinit_ex(int sector_part, int track_type, int sector_bytes);
int cdrom_spin_down(void);
int cdrom_read_toc(cd_toc_t *contents, bool high_density);
int cdrom_read_sectors(void *bytes, uint32_t first, size_t count);
int cdrom_read_sectors_ex(void *bytes, uint32_t first, size_t count, bool dma);
int cdrom_get_subcode(void *bytes, size_t size, int type);
int cdrom_cdda_play(uint32_t first, uint32_t last, uint32_t loops, int unit);
int cdrom_cdda_pause(void);
int cdrom_cdda_resume(void);

PVRSIM_KOS_END

#endif
