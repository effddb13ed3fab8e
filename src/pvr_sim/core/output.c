#include "pvr_sim/core/output.h"

#include "pvr_sim/reference/color.h"
#include "pvr_sim/surface.h"

#define UNSCALED 0x400U

static uint32_t vertical_factor(const struct sim_output *output)
{
    uint32_t factor = SCALER_CTL_VERTICAL(output->scaler_ctl);
    return factor ? factor : UNSCALED;
}

static struct sim_byte_range written_range(const struct sim_output *output, uint32_t address)
{
    uint32_t size = output->last_y * output->pitch + (output->last_x + 1) * output->pixel_bytes;
    if (address & PVRSIM_VIEW_64)
        return (struct sim_byte_range){ address & SIM_VRAM_MASK, size };
    return sim_range_of_view32(address, size);
}

struct sim_output sim_output_describe(const pvrsim_device *device,
                                      const struct sim_kernels *kernels)
{
    pvrsim_surface target = pvrsim_device_render_target(device);
    struct sim_output output = {
        .kernels = kernels,
        .vram = device->vram,
        .fb_w_ctrl = SIM_REGISTER(device, FB_W_CTRL),
        .pixel_bytes = sim_pack_bytes(target.pack_mode),
        .pitch = target.pitch,
        .addresses = { target.address,
                       SIM_REGISTER(device, FB_W_SOF2) & SIM_MASK(FB_W_SOF_ADDRESS) },
        .first_x = SIM_SETTING(device, FB_X_CLIP, MIN),
        .last_x = target.width - 1,
        .first_y = SIM_SETTING(device, FB_Y_CLIP, MIN),
        .last_y = target.height - 1,
        .strips = SIM_SETTING(device, FB_R_CTRL, STRIP_BUF_EN),
        .strip_lines = 16 * SIM_SETTING(device, FB_R_CTRL, STRIP_SIZE),
        .scaler_ctl = SIM_REGISTER(device, SCALER_CTL),
        .y_coeff = SIM_REGISTER(device, Y_COEFF),
    };
    /* In the order of its own view, a row of a tile is one copy and fills whole cache lines. */
    if (!output.strips && !(target.address & PVRSIM_VIEW_64))
        output.view32 = device->tracker.view32;
    output.range_count = output.strips ? 2 : 1;
    for (uint32_t i = 0; i < output.range_count; i++)
        output.ranges[i] = written_range(&output, output.addresses[i]);
    return output;
}

bool sim_output_scales_lines(const struct sim_output *output)
{
    return vertical_factor(output) != UNSCALED;
}

bool sim_output_overlaps_itself(const struct sim_output *output, const struct sim_frame *frame)
{
    uint64_t taken[SIM_GRID_WIDTH] = { 0 };
    for (size_t i = 0; i < frame->regions.count; i++) {
        const struct sim_region *region = &frame->regions.items[i];
        uint64_t bit = (uint64_t)region->write_out << region->y / SIM_TILE;
        if (taken[region->x / SIM_TILE] & bit)
            return true;
        taken[region->x / SIM_TILE] |= bit;
    }
    return output->strips || (output->last_x + 1) * output->pixel_bytes > output->pitch;
}

bool sim_output_overlaps(const struct sim_output *output, struct sim_byte_range range)
{
    for (uint32_t i = 0; i < output->range_count; i++)
        if (sim_ranges_overlap(range, output->ranges[i]))
            return true;
    return false;
}

static uint8_t *byte_at(const struct sim_output *output, uint32_t view_bit, uint32_t address)
{
    return output->view32 ? output->view32 + (address & SIM_VRAM_MASK)
                          : output->vram + sim_to_offset(view_bit, address);
}

/* `start` is the address of the line's first byte; bytes from `first` up to `end` are stored. */
static void store_bytes(const struct sim_output *output, uint32_t view_bit, uint32_t start,
                        const uint32_t *packed, uint32_t first, uint32_t end)
{
    uint8_t *to = byte_at(output, view_bit, start);
    if (first > 0 || end % 16 || start % SIM_BANK_BYTES + end > SIM_BANK_BYTES) {
        for (uint32_t i = first; i < end; i++)
            *byte_at(output, view_bit, start + i) = ((const uint8_t *)packed)[i];
    } else if (view_bit || output->view32) {
        memcpy(to, packed, end);
    } else {
        for (const uint32_t *last = packed + end / 4; packed < last; packed += 4, to += 32) {
#pragma GCC unroll 4
            for (uint32_t i = 0; i < 4; i++)
                memcpy(to + 8 * i, &packed[i], 4);
        }
    }
}

void sim_output_prefetch(const struct sim_output *output, uint32_t x, uint32_t y)
{
    uint32_t halved = SCALER_CTL_HORIZONTAL(output->scaler_ctl);
    uint32_t view_bit = output->addresses[0] & PVRSIM_VIEW_64;
    uint32_t start = output->addresses[0] + y * output->pitch + (x >> halved) * output->pixel_bytes;
    uint32_t last = (SIM_TILE >> halved) * output->pixel_bytes - 1;
    for (uint32_t row = 0; row < SIM_TILE; row++, start += output->pitch) {
        __builtin_prefetch(byte_at(output, view_bit, start), 1, 2);
        __builtin_prefetch(byte_at(output, view_bit, start + last), 1, 2);
    }
}

/* Up to a tile's worth of rows, each a tile wide. */
static void store_lines(const struct sim_output *output, uint32_t x, uint32_t y,
                        const uint32_t *argb, uint32_t rows)
{
    uint32_t halved[SIM_TILE_PIXELS], width = SIM_TILE;
    if (SCALER_CTL_HORIZONTAL(output->scaler_ctl)) {
        width /= 2;
        x /= 2;
        for (uint32_t row = 0; row < rows * SIM_TILE; row += SIM_TILE)
            for (uint32_t i = 0; i < width; i++)
                halved[row + i] = halved[row + width + i] =
                    sim_average(argb[row + 2 * i], argb[row + 2 * i + 1]);
        argb = halved;
    }
    uint32_t first = output->first_x > x ? output->first_x : x;
    uint32_t end = output->last_x < x + width ? output->last_x + 1 : x + width;
    if (y + rows <= output->first_y || y > output->last_y || first >= end ||
        (output->strips && !output->strip_lines))
        return;

    _Alignas(64) uint32_t packed[SIM_TILE_PIXELS];
    output->kernels->pack(argb, rows, output->fb_w_ctrl, y, packed);
    for (uint32_t row = 0; row < rows && y <= output->last_y; row++, y++) {
        uint32_t address = output->addresses[output->strips ? y / output->strip_lines % 2 : 0];
        uint32_t line = output->strips ? y % output->strip_lines : y;
        if (y >= output->first_y)
            store_bytes(output, address & PVRSIM_VIEW_64,
                        address + line * output->pitch + x * output->pixel_bytes,
                        packed + row * SIM_TILE, (first - x) * output->pixel_bytes,
                        (end - x) * output->pixel_bytes);
    }
}

void sim_output_tile(const struct sim_output *output, uint32_t x, uint32_t y,
                     const uint32_t argb[SIM_TILE_PIXELS])
{
    store_lines(output, x, y, argb, SIM_TILE);
}

/* The scaler sees successive tiles as one column of lines, wherever they lie. */
struct stream {
    const struct sim_output *output;
    bool filters;
    uint32_t received, rows;
    uint32_t x;                  /* of the tile being written */
    uint32_t input[3][SIM_TILE]; /* the latest lines received, by number modulo 3 */
    uint32_t lines[2][SIM_TILE]; /* the latest filtered, by number modulo 2 */
};

static void filter_line(struct stream *stream, uint32_t number)
{
    const uint8_t *above = (const uint8_t *)stream->input[(number ? number - 1 : 0) % 3];
    const uint8_t *centre = (const uint8_t *)stream->input[number % 3];
    const uint8_t *below =
        (const uint8_t *)stream->input[(number + 1 < stream->received ? number + 1 : number) % 3];
    uint8_t line[4 * SIM_TILE];
    uint16_t middle = stream->filters ? Y_COEFF_CENTRE(stream->output->y_coeff) : 256;
    uint16_t side = stream->filters ? Y_COEFF_SIDES(stream->output->y_coeff) : 0;
    for (uint32_t i = 0; i < sizeof line; i++)
        line[i] = (uint8_t)(((side * above[i] >> 4) + (middle * centre[i] >> 4) +
                             (side * below[i] >> 4)) >>
                            4);
    memcpy(stream->lines[number % 2], line, sizeof line);
}

static uint32_t next_position(const struct stream *stream)
{
    bool odd_field = stream->filters && SCALER_CTL_INTERLACE(stream->output->scaler_ctl) &&
                     SCALER_CTL_FIELD_SELECT(stream->output->scaler_ctl);
    return stream->rows * vertical_factor(stream->output) + (odd_field ? 1024 : 0);
}

/* Stores the output rows that lie before `end`, in 1024ths of a line. */
static void store_rows(struct stream *stream, uint32_t end)
{
    for (uint32_t position; (position = next_position(stream)) < end; stream->rows++) {
        const uint8_t *first = (const uint8_t *)stream->lines[position >> 10 & 1];
        const uint8_t *second = (const uint8_t *)stream->lines[~position >> 10 & 1];
        uint16_t fraction = position >> 6 & 15;
        uint32_t row[SIM_TILE];
        for (uint32_t i = 0; i < sizeof row; i++)
            ((uint8_t *)row)[i] =
                (uint8_t)((first[i] * (16 - fraction) + second[i] * fraction) >> 4);
        store_lines(stream->output, stream->x, stream->rows & 1023, row, 1);
    }
}

static void receive_line(struct stream *stream, const uint32_t *argb)
{
    memcpy(stream->input[stream->received++ % 3], argb, sizeof stream->input[0]);
    uint32_t delay = stream->filters ? 2 : 1;
    if (stream->received >= delay) {
        filter_line(stream, stream->received - delay);
        store_rows(stream, (stream->received - delay) << 10);
    }
}

static void end_stream(struct stream *stream, bool last_of_frame)
{
    if (!stream->received)
        return;
    uint32_t last = stream->received - 1;
    filter_line(stream, last);
    /* A fault of the chip's: the frame's last filtered line repeats its first pixel. */
    for (uint32_t i = 1; last_of_frame && stream->filters && i < SIM_TILE; i++)
        stream->lines[last % 2][i] = stream->lines[last % 2][0];
    store_rows(stream, (last << 10) + 1);
    stream->received = stream->rows = 0;
}

void sim_output_tiles(const struct sim_output *output, const struct sim_finished_tile *tiles,
                      size_t count)
{
    struct stream stream = { .output = output, .filters = vertical_factor(output) > UNSCALED };
    for (size_t i = 0; i < count; i++) {
        const struct sim_finished_tile *tile = &tiles[i];
        if (!tile->written)
            continue;
        if (!sim_output_scales_lines(output)) {
            sim_output_tile(output, tile->x, tile->y, tile->argb);
            continue;
        }
        if (tile->y == 0)
            end_stream(&stream, false);
        stream.x = tile->x;
        for (uint32_t row = 0; row < SIM_TILE; row++)
            receive_line(&stream, tile->argb + row * SIM_TILE);
    }
    end_stream(&stream, true);
}
