/* The table for this instruction set, and the kernels too small for a file. */
#include "pvr_sim/vector/kernels.h"

#include "pvr_sim/reference/color.h"
#include "pvr_sim/vector/batch.h"

static void find_changes(const uint32_t values[SIM_TILE_PIXELS], struct sim_mask *changes)
{
    for (uint32_t row = 0; row < SIM_TILE; row++, values += SIM_TILE) {
        uint32_t same = 0;
        UNROLLED
        for (uint32_t column = 0; column < SIM_TILE; column += LANES)
            same |= lane_bits(load(values + column) == load(values + column - 1)) << column;
        changes->rows[row] = ~same | 1;
    }
}

static void find_above(const uint32_t values[SIM_TILE_PIXELS], uint32_t limit,
                       struct sim_mask *above)
{
    for (uint32_t row = 0; row < SIM_TILE; row++, values += SIM_TILE) {
        uint32_t bits = 0;
        UNROLLED
        for (uint32_t column = 0; column < SIM_TILE; column += LANES)
            bits |= lane_bits((vi32)load(values + column) > (int32_t)limit) << column;
        above->rows[row] = bits;
    }
}

INLINE vu32 pack_narrow(vu32 argb, vu32 dither, uint32_t fb_w_ctrl, pvrsim_pack_mode mode)
{
    vu32 c = add_bytes_saturated(argb, dither);
    if (mode == PVRSIM_PACK_RGB565)
        return (c >> 8 & 0xF800) | (c >> 5 & 0x07E0) | (c >> 3 & 0x001F);
    if (mode == PVRSIM_PACK_ARGB4444)
        return (c >> 16 & 0xF000) | (c >> 12 & 0x0F00) | (c >> 8 & 0x00F0) | (c >> 4 & 0x000F);
    vu32 top = mode == PVRSIM_PACK_KRGB0555
                   ? splat_u(FB_W_CTRL_KVAL(fb_w_ctrl) << 8)
                   : (vu32)((vi32)(c >> 24) >= (int32_t)FB_W_CTRL_ALPHA_THRESHOLD(fb_w_ctrl));
    return (top & 0x8000) | (c >> 9 & 0x7C00) | (c >> 6 & 0x03E0) | (c >> 3 & 0x001F);
}

INLINE vu32 dither_row(uint32_t y, pvrsim_pack_mode mode)
{
#define DITHER_AT(i) sim_dither_argb(mode, sim_dither((i) % 4, y))
    return (vu32){ EACH_LANE(DITHER_AT) };
#undef DITHER_AT
}

INLINE void pack_narrow_rows(const uint32_t *argb, uint32_t rows, uint32_t fb_w_ctrl, uint32_t y,
                             uint32_t *packed, pvrsim_pack_mode mode)
{
    for (uint32_t first = 0; first < rows && first < 4; first++) {
        vu32 dither = FB_W_CTRL_DITHER(fb_w_ctrl) ? dither_row(y + first, mode) : splat_u(0);
        for (size_t at = first * SIM_TILE; at < rows * SIM_TILE; at += 4 * SIM_TILE) {
            UNROLLED
            for (uint32_t x = 0; x < SIM_TILE; x += 2 * LANES) {
                vu32 a = pack_narrow(load(argb + at + x), dither, fb_w_ctrl, mode);
                vu32 b = pack_narrow(load(argb + at + x + LANES), dither, fb_w_ctrl, mode);
                store(packed + at + x / 2, EVEN_WORDS(a, b) | ODD_WORDS(a, b) << 16);
            }
        }
    }
}

/* Each pixel's fourth byte is covered by the next, or lies past the row's end. */
static void pack_three_bytes(const uint32_t *argb, uint32_t rows, uint32_t *packed)
{
    for (uint32_t row = 0; row < rows; row++, argb += SIM_TILE, packed += SIM_TILE) {
        UNROLLED
        for (uint32_t x = 0; x < SIM_TILE; x++)
            memcpy((uint8_t *)packed + 3 * x, &argb[x], sizeof *argb);
    }
}

static void pack(const uint32_t *argb, uint32_t rows, uint32_t fb_w_ctrl, uint32_t y,
                 uint32_t *packed)
{
    assert(rows <= SIM_TILE);
    pvrsim_pack_mode mode = FB_W_CTRL_PACK_MODE(fb_w_ctrl);
    if (mode == PVRSIM_PACK_RGB888) {
        pack_three_bytes(argb, rows, packed);
    } else if (mode > PVRSIM_PACK_RGB888) {
        uint32_t replaced = mode == PVRSIM_PACK_KRGB0888 ? SIM_OPAQUE : 0;
        for (uint32_t i = 0; i < rows * SIM_TILE; i += LANES)
            store(packed + i,
                  (load(argb + i) & ~replaced) | (FB_W_CTRL_KVAL(fb_w_ctrl) << 24 & replaced));
    } else if (mode == PVRSIM_PACK_RGB565) {
        pack_narrow_rows(argb, rows, fb_w_ctrl, y, packed, PVRSIM_PACK_RGB565);
    } else {
        pack_narrow_rows(argb, rows, fb_w_ctrl, y, packed, mode);
    }
}

const struct sim_kernels sim_vector_kernels = {
    .name = SET_NAME,
    .fast = true,
    .cover = sim_vector_cover,
    .test_depth = sim_vector_test_depth,
    .insert = sim_vector_insert,
    .peel = sim_vector_peel,
    .take_layer = sim_vector_take_layer,
    .find_changes = find_changes,
    .find_above = find_above,
    .shade = sim_vector_shade,
    .find_copies = sim_vector_find_copies,
    .shade_copy = sim_vector_shade_copy,
    .pack = pack,
    .shader_memory = sizeof(struct shader_memory),
};
