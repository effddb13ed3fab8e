#include "romfs.h"

#include <string.h>

#define HEADER_BYTES 16U

static uint32_t big_endian(const uint8_t *bytes)
{
    return (uint32_t)bytes[0] << 24 | (uint32_t)bytes[1] << 16 | (uint32_t)bytes[2] << 8 | bytes[3];
}

static uint32_t image_size(const uint8_t *image)
{
    return big_endian(image + 8);
}

/* Where a header and its padded name end, or 0 if that is outside the image. */
static uint32_t header_end(const uint8_t *image, uint32_t header)
{
    uint64_t name = (uint64_t)header + HEADER_BYTES, size = image_size(image);
    if (name >= size)
        return 0;
    uint64_t end = name + strnlen((const char *)image + name, size - name) / 16 * 16 + 16;
    return end <= size ? (uint32_t)end : 0;
}

bool romfs_root(const uint8_t *image, struct romfs_entry *root)
{
    if (!image || strncmp((const char *)image, ROMFS_MAGIC, 8) != 0)
        return false;
    *root = (struct romfs_entry){
        .image = image, .name = "", .type = ROMFS_FOLDER, .first_child = header_end(image, 0)
    };
    return root->first_child != 0;
}

static bool read_entry(const uint8_t *image, uint32_t header, struct romfs_entry *entry)
{
    const char *name = (const char *)image + header + HEADER_BYTES;
    uint32_t data = header_end(image, header);
    if (!data || !strcmp(name, ".") || !strcmp(name, ".."))
        return false;

    uint32_t type = big_endian(image + header) % 4;
    *entry = (struct romfs_entry){ .image = image,
                                   .name = name,
                                   .type = (enum romfs_type)type,
                                   .data = image + data,
                                   .size = big_endian(image + header + 8),
                                   .first_child = big_endian(image + header + 4) };
    return type != ROMFS_FILE || entry->size <= image_size(image) - data;
}

bool romfs_next(const struct romfs_entry *folder, struct romfs_cursor *cursor,
                struct romfs_entry *child)
{
    const uint8_t *image = folder->image;
    if (cursor->steps == 0)
        cursor->next = folder->first_child;

    /* A chain with more links than the image has room for is a loop. */
    while (cursor->next && header_end(image, cursor->next) &&
           cursor->steps++ < image_size(image) / (2 * HEADER_BYTES)) {
        uint32_t header = cursor->next;
        cursor->next = big_endian(image + header) & ~15U;
        if (read_entry(image, header, child))
            return true;
    }
    return false;
}
