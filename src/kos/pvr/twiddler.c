/*
 * KOS's twiddling loader takes any size, and so scatters an image that is not a power of two. This
 * one puts each texel where that one does: a texel's number is its column's part plus its row's.
 */
#include "kos/pvr/twiddler.h"

#include "kos/report.h"
#include "native/address_map.h"
#include "texel/twiddle.h"

#include <dc/pvr.h>

#define MAX_SIDE 16384U
#define COLUMNS_AT_ONCE 1024U

struct job {
    const uint8_t *source;
    uint8_t *destination;
    uint32_t width, height, square, bits;
    bool invert;
    size_t room; /* texels */
};

static size_t part(const struct job *job, uint32_t coordinate, uint32_t shift)
{
    return (texel_spread(coordinate & (job->square - 1) & 1023) << shift) +
           (size_t)(coordinate / job->square) * job->square * job->square;
}

static size_t largest_part(const struct job *job, uint32_t side, uint32_t shift)
{
    size_t largest = 0;
    for (uint32_t i = 0; i < side; i++)
        if (part(job, i, shift) > largest)
            largest = part(job, i, shift);
    return largest;
}

/* Below 16 bits KOS moves rows in pairs, and inverts only the order of the pairs. */
static uint32_t destination_row(const struct job *job, uint32_t y)
{
    if (!job->invert)
        return y;
    uint32_t mirrored = job->height - 1 - y;
    return job->bits == 16 || (mirrored ^ 1) >= job->height ? mirrored : mirrored ^ 1;
}

static void copy_row(const struct job *job, size_t from, size_t row, const size_t *columns,
                     uint32_t count)
{
    const uint8_t *source = job->source;
    uint8_t *destination = job->destination;
    uint32_t bits = job->bits;
    size_t room = job->room;
    for (uint32_t i = 0; i < count; i++, from++) {
        size_t to = row + columns[i];
        if (to >= room)
            continue;
        if (bits == 16) {
            memcpy(destination + 2 * to, source + 2 * from, 2);
        } else if (bits == 8) {
            destination[to] = source[from];
        } else {
            uint32_t index = source[from / 2] >> from % 2 * 4 & 15;
            destination[to / 2] = (destination[to / 2] & 0xF0 >> to % 2 * 4) | index << to % 2 * 4;
        }
    }
}

static void copy_image(const struct job *job)
{
    for (uint32_t left = 0; left < job->width; left += COLUMNS_AT_ONCE) {
        size_t columns[COLUMNS_AT_ONCE];
        uint32_t count = job->width - left < COLUMNS_AT_ONCE ? job->width - left : COLUMNS_AT_ONCE;
        for (uint32_t i = 0; i < count; i++)
            columns[i] = part(job, left + i, 1);
        for (uint32_t y = 0; y < job->height; y++)
            copy_row(job, (size_t)y * job->width + left, part(job, destination_row(job, y), 0),
                     columns, count);
    }
}

static bool is_power_of_two(uint32_t value)
{
    return !(value & (value - 1));
}

static void describe_layout(struct upload *upload, uint32_t bits)
{
    upload->layout_known = is_power_of_two(upload->width) && is_power_of_two(upload->height);
    upload->layout.log2_width = texel_log2(upload->width);
    upload->layout.log2_height = texel_log2(upload->height);
    if (!upload->format_known)
        upload->layout.format = bits == 4 ? TEXEL_PAL4 : bits == 8 ? TEXEL_PAL8 : TEXEL_RGB565;
}

void twiddler_load(struct upload *upload)
{
    upload->transfer = TRANSFER_TWIDDLER;
    uint32_t depth = upload->flags & PVR_TXRLOAD_FMT_MASK;
    if (depth < PVR_TXRLOAD_4BPP || depth > PVR_TXRLOAD_16BPP) {
        report_bad_call("pvr_txr_load_ex() needs PVR_TXRLOAD_4BPP, _8BPP or _16BPP among its "
                        "flags, and was given 0x%x; KOS asserts",
                        upload->flags);
        return;
    }
    uint32_t address = address_map_to_bus(upload->destination);
    struct job job = {
        .source = (const uint8_t *)upload->source,
        .destination = machine_aim(native_machine(), upload, address, 0),
        .width = upload->width,
        .height = upload->height,
        .square = upload->width < upload->height ? upload->width : upload->height,
        .bits = 2U << depth,
        .invert = upload->flags & PVR_TXRLOAD_INVERT_Y,
    };
    upload->requested = (uint64_t)job.width * job.height * job.bits / 8;
    if (!job.destination || !job.square || job.width > MAX_SIDE || job.height > MAX_SIDE) {
        machine_copy(native_machine(), upload, BUS_NOWHERE, NULL, 0);
        return;
    }

    size_t texels = largest_part(&job, job.width, 1) + largest_part(&job, job.height, 0) + 1;
    machine_aim(native_machine(), upload, address, (texels * job.bits + 15) / 16 * 2);
    job.room = upload->size ? (size_t)upload->size * 8 / job.bits : texels;
    describe_layout(upload, job.bits);
    SEND_EVENT(EVENT_UPLOAD_BEGIN, .upload = *upload);
    copy_image(&job);
    SEND_EVENT(EVENT_UPLOAD_END, .upload = *upload);
}
