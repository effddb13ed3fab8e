#include "trace/record.h"

#include "support/bytes.h"

bool record_layout_valid(const struct texel_layout *layout)
{
    return (uint32_t)layout->format <= TEXEL_PAL8 && layout->log2_width < TEXEL_MAX_LEVELS &&
           layout->log2_height < TEXEL_MAX_LEVELS && layout->pitch <= 1024 &&
           (!layout->mipmapped || (!layout->linear && layout->log2_width == layout->log2_height));
}

struct record record_without_pixels(const struct record *record)
{
    struct record bare = *record;
    if (bare.type == RECORD_PRESENT || bare.type == RECORD_TARGET)
        bare.picture.argb = NULL;
    return bare;
}

/* One-to-one in each argument, so a change to a single pixel always changes the hash. */
static uint64_t hash_step(uint64_t state, uint64_t input)
{
    state = (state ^ input) * 0x9E3779B97F4A7C15U;
    return state ^ state >> 32;
}

uint64_t record_hash_picture(const uint32_t *argb, uint32_t width, uint32_t height)
{
    size_t count = (size_t)width * height, at = 0;
    uint64_t a = 1, b = 2, c = 3, d = 4;
    for (; at + 8 <= count; at += 8) {
        a = hash_step(a, bytes_get64(argb + at));
        b = hash_step(b, bytes_get64(argb + at + 2));
        c = hash_step(c, bytes_get64(argb + at + 4));
        d = hash_step(d, bytes_get64(argb + at + 6));
    }
    uint64_t hash = (uint64_t)height << 32 | width;
    hash = hash_step(hash_step(hash_step(hash_step(hash, a), b), c), d);
    for (; at < count; at++)
        hash = hash_step(hash, argb[at]);
    return hash;
}
