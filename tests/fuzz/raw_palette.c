/* A palette without a header, in each format that the user can say it has. */
#include "txfile/txfile.h"

#include "fuzz.h"

#define MAX_COLORS 1024U

void fuzz_make_seeds(void)
{
    static const uint16_t colors[MAX_COLORS + 2] = { 0xF800, 0x07E0, 0x001F, 0xFFFF };
    fuzz_seed(colors, 8);
    fuzz_seed(colors, sizeof colors);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    for (enum texel_palette_format format = 0; format <= TEXEL_PALETTE_ARGB8888; format++) {
        size_t unit = format == TEXEL_PALETTE_ARGB8888 ? 4 : 2;
        struct txfile_palette palette;
        struct txfile_error error = { 0 };
        bool parsed = txfile_parse_raw_palette(&palette, data, size, format, &error);
        EXPECT(parsed == (size > 0 && size % unit == 0 && size <= MAX_COLORS * unit));
        EXPECT(parsed ? palette.count == size / unit : error.problem && *error.message);
        for (uint32_t i = 0; parsed && i <= palette.count; i++) {
            uint32_t stored = 0, argb = txfile_palette_color(&palette, i);
            if (i < palette.count)
                memcpy(&stored, data + i * unit, unit);
            EXPECT(stored == (unit == 4 ? argb : texel_pack((enum texel_format)format, argb)));
        }
    }
    return 0;
}
