/* A disk as numbered blocks. pvrsim has none. */
#ifndef __KOS_BLOCKDEV_H
#define __KOS_BLOCKDEV_H

#include <arch/types.h>
#include <kos/cdefs.h>

#include <stddef.h>
#include <stdint.h>

PVRSIM_KOS_BEGIN

typedef struct kos_blockdev {
    void *dev_data;
    uint32_t l_block_size; /* as a power of two */
    int (*init)(struct kos_blockdev *disk);
    int (*shutdown)(struct kos_blockdev *disk);
    int (*read_blocks)(const struct kos_blockdev *disk, uint64_t first, size_t count, void *bytes);
    int (*write_blocks)(const struct kos_blockdev *disk, uint64_t first, size_t count,
                        const void *bytes);
    uint64_t (*count_blocks)(const struct kos_blockdev *disk);
    int (*flush)(struct kos_blockdev *disk);
} kos_blockdev_t;

PVRSIM_KOS_END

#endif
