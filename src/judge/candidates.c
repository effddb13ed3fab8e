/* The mistakes that a header or a loader can really make, as readings that undo them. */
#include "judge/measure.h"

#include "support/array.h"
#include "texel/twiddle.h"

/* Transfers drop a last part of 32 bytes, and a header takes the place of as many at the end. */
#define SLACK_BYTES 128U

static uint32_t loaded_bytes(const struct judge_texture *texture)
{
    return texture->bytes ? texture->bytes : texel_storage_bytes(&texture->image.layout);
}

static uint32_t loaded_texels(const struct judge_texture *texture)
{
    const struct texel_layout *layout = &texture->image.layout;
    uint32_t bytes = judge_min(loaded_bytes(texture), 1U << 23);
    if (!layout->vq)
        return bytes * 8 / texel_format_bits(layout->format);
    return bytes < TEXEL_CODEBOOK_BYTES
               ? 0
               : (bytes - TEXEL_CODEBOOK_BYTES) * texel_per_code(layout->format);
}

bool judge_fills(const struct judge_texture *texture, const struct texel_layout *layout)
{
    uint32_t needed = texel_storage_bytes(layout);
    return loaded_bytes(texture) + judge_min(SLACK_BYTES, needed / 16) >= needed;
}

struct judge_area judge_area_of(const struct judge_texture *texture)
{
    struct texel_layout top = texture->image.layout;
    struct judge_area area = { texel_level_width(&top, 0), texel_level_height(&top, 0) };
    top.mipmapped = false;
    if (!top.linear)
        return judge_fills(texture, &top) ? area : (struct judge_area){ 0 };
    return (struct judge_area){ judge_min(area.width, top.pitch),
                                judge_min(area.height,
                                          top.pitch ? loaded_texels(texture) / top.pitch : 0) };
}

struct judge_reading *judge_add(struct judge_candidates *candidates, enum judge_cause cause,
                                const struct judge_reading *from, uint32_t undo)
{
    struct judge_verdict *added = &candidates->items[candidates->count++];
    *added = (struct judge_verdict){ cause, { from->image, from->undo ^ undo } };
    return &added->reading;
}

static void add_offsets(struct judge_candidates *candidates, const struct judge_reading *from)
{
    /* The lengths of file headers, of mip padding, and of the words that loaders put first. */
    static const int16_t offsets[] = { 32, 16, 64,  28, 2,  4,  6,   8,   12, 20,
                                       24, 48, 128, -2, -4, -8, -16, -32, -64 };
    for (size_t i = 0; i < COUNT_OF(offsets); i++) {
        if (16 * (uint32_t)abs(offsets[i]) > texel_storage_bytes(&from->image.layout))
            continue;
        bool padding = from->image.layout.mipmapped && abs(offsets[i]) < 8;
        judge_add(candidates, padding ? JUDGE_MIP_OFFSET : JUDGE_OFFSET, from, 0)->image.base +=
            (uint32_t)offsets[i];
    }
}

static void add_mip_layouts(struct judge_candidates *candidates,
                            const struct judge_texture *texture, const struct judge_reading *from)
{
    struct texel_layout chain = from->image.layout;
    if (chain.mipmapped) {
        judge_add(candidates, JUDGE_MIP_OFFSET, from, JUDGE_UNDO_NO_MIP_PADDING);
        judge_add(candidates, JUDGE_MIP_ORDER, from, JUDGE_UNDO_LARGEST_FIRST);
        return;
    }
    chain.mipmapped = true;
    if (chain.log2_width == chain.log2_height && judge_fills(texture, &chain))
        judge_add(candidates, JUDGE_MIP_OFFSET, from, 0)->image.layout = chain;
}

void judge_add_orders(struct judge_candidates *candidates, const struct judge_texture *texture,
                      const struct judge_reading *from)
{
    const struct texel_layout *layout = &from->image.layout;
    struct texel_layout other = *layout;
    other.linear = !layout->linear;
    other.pitch = texel_level_width(layout, 0);
    if (layout->linear) {
        if (judge_fills(texture, &other))
            judge_add(candidates, JUDGE_TWIDDLED_AS_ROWS, from, 0)->image.layout = other;
        return;
    }
    judge_add(candidates, JUDGE_ROWS_AS_TWIDDLED, from, 0)->image.layout = other;
    if (!layout->vq) {
        judge_add(candidates, JUDGE_TWIDDLED_AS_ROWS, from, JUDGE_UNDO_SECOND_TWIDDLE);
        judge_add(candidates, JUDGE_TWIDDLE_INVERTED, from, JUDGE_UNDO_INVERSE_TWIDDLE);
    }
    if (layout->format == TEXEL_PAL4) {
        judge_add(candidates, JUDGE_NIBBLES_SWAPPED, from, JUDGE_UNDO_NIBBLE_SWAP);
        /* Nibbles that were swapped in rows come out of a twiddler as swapped bytes. */
        judge_add(candidates, JUDGE_NIBBLES_SWAPPED, from, JUDGE_UNDO_BYTE_SWAP);
    } else if (layout->format == TEXEL_PAL8) {
        judge_add(candidates, JUDGE_BYTES_SWAPPED, from, JUDGE_UNDO_BYTE_SWAP);
    }
    add_mip_layouts(candidates, texture, from);
    add_offsets(candidates, from);
}

void judge_add_formats(struct judge_candidates *candidates, const struct judge_reading *from)
{
    enum texel_format own = from->image.layout.format;
    if (texel_format_bits(own) < 16) {
        /* Entries that need all 32 bits have only one format. */
        for (uint32_t i = 0; from->image.palette && i < 1U << texel_format_bits(own); i++)
            if (from->image.palette_format == TEXEL_PALETTE_ARGB8888 &&
                from->image.palette[i] >> 16)
                return;
        for (uint32_t format = 0; from->image.palette && format <= TEXEL_PALETTE_ARGB8888; format++)
            if (format != from->image.palette_format)
                judge_add(candidates, JUDGE_PALETTE_FORMAT, from, 0)->image.palette_format = format;
        return;
    }
    if (own > TEXEL_YUV422)
        return;
    judge_add(candidates, JUDGE_BYTES_SWAPPED, from, JUDGE_UNDO_BYTE_SWAP);
    for (uint32_t format = 0; format <= TEXEL_YUV422; format++)
        if (format != own)
            judge_add(candidates, JUDGE_PIXEL_FORMAT, from, 0)->image.layout.format = format;
    if (own == TEXEL_ARGB1555)
        judge_add(candidates, JUDGE_PIXEL_FORMAT, from, JUDGE_UNDO_ALPHA_LAST);
}

static uint32_t log2_holding(uint32_t side)
{
    return texel_padded_log2(judge_min(side, TEXEL_MAX_SIDE));
}

struct judge_verdict judge_with_pitch(const struct judge_texture *texture,
                                      const struct judge_reading *from, uint32_t pitch)
{
    bool legal_side = !(pitch & (pitch - 1));
    struct judge_verdict verdict = { legal_side && !texture->strided ? JUDGE_SIZE : JUDGE_STRIDE,
                                     *from };
    struct texel_layout *layout = &verdict.reading.image.layout;
    layout->pitch = pitch;
    if (verdict.cause == JUDGE_SIZE) {
        layout->log2_width = log2_holding(pitch);
        layout->log2_height = log2_holding(loaded_texels(texture) / pitch);
    } else if (pitch > texel_level_width(layout, 0)) {
        layout->log2_width = log2_holding(pitch);
    }
    return verdict;
}
