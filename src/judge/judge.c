#include "judge/measure.h"

#define SMALLEST_SIDE 16U
#define SAMPLES 64U

/* Values that count up, through memory or along rows, are a table or a test pattern. */
static bool counts_up(const struct texel_image *image, struct judge_area area, bool along_rows)
{
    uint32_t mask = (1U << texel_format_bits(image->layout.format)) - 1, last = 0, repeats = 0;
    for (uint32_t i = 0; i < SAMPLES; i++) {
        uint32_t at = judge_pick(i, SAMPLES, (area.width - 1) * area.height), next = at + 1;
        if (along_rows) {
            uint32_t x = at % (area.width - 1), y = at / (area.width - 1);
            at = texel_number(&image->layout, 0, x, y);
            next = texel_number(&image->layout, 0, x + 1, y);
        }
        uint32_t rise = (texel_read(image, next) - texel_read(image, at)) & mask;
        repeats += rise && rise == last;
        last = rise;
    }
    return repeats > SAMPLES * 3 / 4;
}

bool judge_can_tell(const struct judge_texture *texture)
{
    struct judge_area area = judge_area_of(texture);
    return area.width >= SMALLEST_SIDE && area.height >= SMALLEST_SIDE &&
           !counts_up(&texture->image, area, false) && !counts_up(&texture->image, area, true);
}

struct judge_verdict judge_bytes(const struct judge_texture *texture)
{
    struct judge_verdict verdict = { JUDGE_NONE, { .image = texture->image } };
    if (judge_can_tell(texture) && !judge_levels(texture, &verdict) &&
        !judge_order(texture, &verdict))
        judge_format(texture, &verdict);
    return verdict;
}
