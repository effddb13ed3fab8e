#include "texel/layout.h"

#include "texel/twiddle.h"

uint32_t texel_number(const struct texel_layout *layout, uint32_t level, uint32_t x, uint32_t y)
{
    if (layout->linear)
        return y * layout->pitch + x;
    if (layout->mipmapped) {
        uint32_t log2_side = layout->log2_width - level;
        return texel_level_first(log2_side) + texel_twiddle(x, y, log2_side);
    }
    return texel_twiddle(
        x, y, layout->log2_width < layout->log2_height ? layout->log2_width : layout->log2_height);
}

bool texel_position(const struct texel_layout *layout, uint32_t number, uint32_t *level,
                    uint32_t *x, uint32_t *y)
{
    if (number >= texel_count(layout))
        return false;
    *level = 0;
    if (layout->linear) {
        /* A pitch below the width makes rows overlap; what is past the last row belongs to it. */
        uint32_t last_row = texel_level_height(layout, 0) - 1;
        uint32_t row = layout->pitch ? number / layout->pitch : 0;
        *y = row < last_row ? row : last_row;
        *x = number - *y * layout->pitch;
        return *x < texel_level_width(layout, 0);
    }
    if (!layout->mipmapped) {
        texel_untwiddle(number, layout->log2_width, layout->log2_height, x, y);
        return true;
    }
    if (number < texel_level_first(0))
        return false;
    uint32_t log2_side = texel_log2(3 * (number - 3) + 1) / 2;
    *level = layout->log2_width - log2_side;
    texel_untwiddle(number - texel_level_first(log2_side), log2_side, log2_side, x, y);
    return true;
}

uint32_t texel_count(const struct texel_layout *layout)
{
    if (!layout->linear && !layout->mipmapped)
        return 1U << (layout->log2_width + layout->log2_height);
    return 1 + texel_number(layout, 0, texel_level_width(layout, 0) - 1,
                            texel_level_height(layout, 0) - 1);
}

uint32_t texel_storage_bytes(const struct texel_layout *layout)
{
    uint32_t bytes = (texel_count(layout) * texel_format_bits(layout->format) + 7) / 8;
    return layout->vq ? TEXEL_CODEBOOK_BYTES + (bytes + 7) / 8 : bytes;
}
