/* A save as the console's file manager knows it: names, icons and a checksum round the data. */
#ifndef __DC_VMU_PKG_H
#define __DC_VMU_PKG_H

#include <kos/cdefs.h>

#include <stddef.h>
#include <stdint.h>

PVRSIM_KOS_BEGIN

#define VMUPKG_EC_NONE 0
#define VMUPKG_EC_16BIT 1
#define VMUPKG_EC_256COL 2
#define VMUPKG_EC_16COL 3

typedef struct vmu_pkg {
    char desc_short[20], desc_long[36], app_id[20];
    int icon_cnt, icon_anim_speed, eyecatch_type, data_len;
    uint16_t icon_pal[16];
    uint8_t *icon_data; /* 512 bytes for each icon */
    uint8_t *eyecatch_data;
    const uint8_t *data;
} vmu_pkg_t;

/* As it is stored. The icons, the eyecatch and the data follow. */
typedef struct vmu_hdr {
    char desc_short[16], desc_long[32], app_id[16];
    uint16_t icon_cnt, icon_anim_speed, eyecatch_type, crc;
    uint32_t data_len;
    uint8_t reserved[20];
    uint16_t icon_pal[16];
} vmu_hdr_t;

/* These return 0, or less. The caller frees the bytes that are built. */
int vmu_pkg_build(vmu_pkg_t *package, uint8_t **bytes, int *size);

/* The package points into `bytes`. Until release 2.1 there was no `size`. */
int vmu_pkg_parse(uint8_t *bytes, size_t size, vmu_pkg_t *package);
int pvrsim_vmu_pkg_parse_unsized(uint8_t *bytes, vmu_pkg_t *package);
#define vmu_pkg_parse(...) \
    PVRSIM_FOURTH(__VA_ARGS__, vmu_pkg_parse, pvrsim_vmu_pkg_parse_unsized, 0)(__VA_ARGS__)

/* From a .ico file of 32x32 frames in 15 colours, into the `icon_cnt` icons that it has room for.
 */
int vmu_pkg_load_icon(vmu_pkg_t *package, const char *path);

PVRSIM_KOS_END

#endif
