/*
 * Reading a ROMFS image, the format of KOS's romdisks. Its own size field is trusted; every other
 * number is checked against that.
 */
#ifndef KOS_FS_ROMFS_H
#define KOS_FS_ROMFS_H

#include <stdbool.h>
#include <stdint.h>

#define ROMFS_MAGIC "-rom1fs-"

/* The low bits of a header's first word. */
enum romfs_type {
    ROMFS_HARD_LINK,
    ROMFS_FOLDER,
    ROMFS_FILE,
    ROMFS_SYMBOLIC_LINK,
};

struct romfs_entry {
    const uint8_t *image;
    const char *name;
    enum romfs_type type;
    const uint8_t *data;
    uint32_t size;
    uint32_t first_child; /* the offset of its header, or 0 */
};

/* False if it is not an image. */
bool romfs_root(const uint8_t *image, struct romfs_entry *root);

/* Start it zeroed. */
struct romfs_cursor {
    uint32_t next, steps;
};

/* The entries of a folder, but "." and "..". False after the last, or at damage. */
bool romfs_next(const struct romfs_entry *folder, struct romfs_cursor *cursor,
                struct romfs_entry *child);

#endif
