#include "native/native.h"
#include "texel/color.h"
#include "vmu.h"

#include <dc/vmu_pkg.h>
#include <kos/dbglog.h>
#include <kos/fs.h>
#include <kos/net.h>

#include <stdlib.h>
#include <string.h>

#undef vmu_pkg_parse

#define EYECATCH_PIXELS (72 * 56)
#define ICON_SIDE 32U
#define TRANSPARENT 15U

uint16_t net_crc16ccitt(const uint8_t *bytes, int size, uint16_t start)
{
    uint32_t sum = start;
    for (int i = 0; i < size; i++) {
        sum ^= (uint32_t)bytes[i] << 8;
        for (uint32_t bit = 0; bit < 8; bit++)
            sum = sum << 1 ^ (sum & 0x8000 ? 0x1021 : 0);
    }
    return (uint16_t)sum;
}

/* With its palette. */
static size_t eyecatch_bytes(int type)
{
    static const size_t sizes[] = { [VMUPKG_EC_16BIT] = 2 * EYECATCH_PIXELS,
                                    [VMUPKG_EC_256COL] = 512 + EYECATCH_PIXELS,
                                    [VMUPKG_EC_16COL] = 32 + EYECATCH_PIXELS / 2 };
    return sizes[type];
}

static uint8_t *append(uint8_t *end, const void *bytes, size_t size)
{
    return bytes ? mempcpy(end, bytes, size) : end + size;
}

static void set_text(char *field, size_t size, const char *text, char padding)
{
    memcpy(memset(field, padding, size), text, strnlen(text, size));
}

int vmu_pkg_build(vmu_pkg_t *package, uint8_t **bytes, int *size)
{
    if (package->data_len < 0)
        return -2;
    if ((uint32_t)package->eyecatch_type > VMUPKG_EC_16COL ||
        (uint32_t)package->icon_cnt > UINT16_MAX)
        return -1;
    size_t icons = (size_t)package->icon_cnt * VMU_ICON_BYTES;
    size_t eyecatch = eyecatch_bytes(package->eyecatch_type);
    size_t total = sizeof(vmu_hdr_t) + icons + eyecatch + (size_t)package->data_len;
    vmu_hdr_t *header = total <= INT_MAX ? calloc(total, 1) : NULL;
    if (!header)
        return -1;
    *header = (vmu_hdr_t){ .icon_cnt = (uint16_t)package->icon_cnt,
                           .icon_anim_speed = (uint16_t)package->icon_anim_speed,
                           .eyecatch_type = (uint16_t)package->eyecatch_type,
                           .data_len = (uint32_t)package->data_len };
    set_text(header->desc_short, sizeof header->desc_short, package->desc_short, ' ');
    set_text(header->desc_long, sizeof header->desc_long, package->desc_long, ' ');
    set_text(header->app_id, sizeof header->app_id, package->app_id, '\0');
    memcpy(header->icon_pal, package->icon_pal, sizeof header->icon_pal);

    uint8_t *end = append((uint8_t *)(header + 1), package->icon_data, icons);
    end = append(end, package->eyecatch_data, eyecatch);
    append(end, package->data, (size_t)package->data_len);
    header->crc = net_crc16ccitt((const uint8_t *)header, (int)total, 0);
    *bytes = (uint8_t *)header;
    *size = (int)total;
    return 0;
}

static int refuse(const char *call, const char *reason)
{
    dbglog(DBG_ERROR, "%s: %s\n", call, reason);
    return -1;
}

int vmu_pkg_parse(uint8_t *bytes, size_t size, vmu_pkg_t *package)
{
    vmu_hdr_t header = { .eyecatch_type = UINT16_MAX };
    if (size >= sizeof header)
        memcpy(&header, bytes, sizeof header);
    if (header.eyecatch_type > VMUPKG_EC_16COL)
        return refuse(__func__, "there is no header");
    size_t icons = (size_t)header.icon_cnt * VMU_ICON_BYTES;
    size_t eyecatch = eyecatch_bytes(header.eyecatch_type);
    uint64_t rest = (uint64_t)icons + eyecatch + header.data_len;
    if (rest > size - sizeof header || rest > INT_MAX)
        return refuse(__func__, "the file is shorter than its header says");
    uint16_t stored = header.crc;
    header.crc = 0;
    uint8_t *icon = bytes + sizeof header;
    if (net_crc16ccitt(icon, (int)rest, net_crc16ccitt((uint8_t *)&header, sizeof header, 0)) !=
        stored)
        return refuse(__func__, "the checksum is wrong");

    *package = (vmu_pkg_t){ .icon_cnt = header.icon_cnt,
                            .icon_anim_speed = header.icon_anim_speed,
                            .eyecatch_type = header.eyecatch_type,
                            .data_len = (int)header.data_len,
                            .icon_data = icon,
                            .eyecatch_data = icon + icons,
                            .data = icon + icons + eyecatch };
    memcpy(package->desc_short, header.desc_short, sizeof header.desc_short);
    memcpy(package->desc_long, header.desc_long, sizeof header.desc_long);
    memcpy(package->app_id, header.app_id, sizeof header.app_id);
    memcpy(package->icon_pal, header.icon_pal, sizeof header.icon_pal);
    return 0;
}

int pvrsim_vmu_pkg_parse_unsized(uint8_t *bytes, vmu_pkg_t *package)
{
    return vmu_pkg_parse(bytes, VMU_BLOCKS * VMU_BLOCK_BYTES, package);
}

/* A frame of a .ico file. Its rows go from the bottom up. */
struct ico_frame {
    uint32_t header_bytes, width, height;
    uint16_t planes, depth;
    uint32_t compression, unused[5];
    uint32_t palette[16];
    uint8_t pixels[ICON_SIDE][ICON_SIDE / 2], transparent[ICON_SIDE][ICON_SIDE / 8];
};

struct icon_colors {
    uint32_t argb[TRANSPARENT], count;
};

/* All frames share one palette, in which KOS finds a place for every colour, used or not. */
static bool add_frame(const struct ico_frame *frame, struct icon_colors *colors, uint8_t *icon)
{
    uint8_t places[16];
    for (uint32_t i = 0; i < 16; i++) {
        for (places[i] = 0;
             places[i] < colors->count && colors->argb[places[i]] != frame->palette[i];)
            places[i]++;
        if (places[i] == TRANSPARENT)
            return false;
        colors->count += places[i] == colors->count;
        colors->argb[places[i]] = frame->palette[i];
    }
    memset(icon, 0, VMU_ICON_BYTES);
    for (uint32_t i = 0; i < ICON_SIDE * ICON_SIDE; i++) {
        uint32_t x = i % ICON_SIDE, row = ICON_SIDE - 1 - i / ICON_SIDE, shift = x % 2 ? 0 : 4;
        bool hidden = frame->transparent[row][x / 8] & 0x80 >> x % 8;
        icon[i / 2] |= (hidden ? TRANSPARENT : places[frame->pixels[row][x / 2] >> shift & 15])
                       << shift;
    }
    return true;
}

static const char *read_icons(vmu_pkg_t *package, const uint8_t *bytes, size_t size)
{
    if (size < 6 || memcmp(bytes, "\0\0\1\0", 4) != 0)
        return "it is not a .ico file";
    int count = bytes[4] | bytes[5] << 8;
    size_t first = 6 + 16 * (size_t)count;
    count = count < package->icon_cnt ? count : package->icon_cnt;
    if (size < first + (size_t)count * sizeof(struct ico_frame))
        return "it is cut short, or its frames are not 32x32 in 16 colours";

    struct icon_colors colors = { 0 };
    for (int i = 0; i < count; i++) {
        struct ico_frame frame;
        memcpy(&frame, bytes + first + (size_t)i * sizeof frame, sizeof frame);
        if (frame.header_bytes != 40 || frame.width != ICON_SIDE || frame.depth != 4 ||
            frame.compression)
            return "its frames are not 32x32 in 16 colours, uncompressed";
        if (!add_frame(&frame, &colors, package->icon_data + (size_t)i * VMU_ICON_BYTES))
            return "it has more than 15 colours";
    }
    for (uint32_t i = 0; i < colors.count; i++)
        package->icon_pal[i] = texel_pack(TEXEL_ARGB4444, colors.argb[i] | 0xFF000000);
    package->icon_pal[TRANSPARENT] = 0;
    package->icon_cnt = count;
    return NULL;
}

int vmu_pkg_load_icon(vmu_pkg_t *package, const char *path)
{
    NATIVE_CALL();
    if (package->icon_cnt <= 0 || !package->icon_data)
        return refuse(__func__, "the package has no room for icons");
    void *bytes;
    ssize_t size = fs_load(path, &bytes);
    const char *problem = size < 0 ? "it cannot be read" : read_icons(package, bytes, (size_t)size);
    free(bytes);
    return problem ? refuse(path, problem) : 0;
}
