/* The VMU, as the rest of the KOS layer sees it. */
#ifndef KOS_VMU_VMU_H
#define KOS_VMU_VMU_H

#include "kos/fs/file_system.h"

#include <stdint.h>

#define VMU_BLOCKS 200U
#define VMU_BLOCK_BYTES 512U
#define VMU_NAME_BYTES 12U
#define VMU_ICON_BYTES 512U

/* What vmufs_write returns when the card is full. */
#define VMU_NO_ROOM (-7)

void card_reset(void);
void vmu_files_reset(void);
void vmu_screen_reset(void);

/* On stderr, if any file is still open for writing. */
void vmu_files_tell_of_unsaved(void);

extern const struct file_system vmu_system;

#endif
