#include "check/banks.h"

#include "support/hash.h"

static void read_bank(struct bank *bank, const struct memory *memory,
                      const struct sim_texture *texture, uint32_t size)
{
    enum texel_palette_format format = texture->image.palette_format;
    const uint32_t *entries = texture->image.palette;
    *bank = (struct bank){ .scene = report_scene(memory->report),
                           .hash = hash_bytes(format, entries, size * sizeof *entries) };
    for (uint32_t i = 0; i < size; i++) {
        if (!bits_test(memory->written.words, palette_cell(texture->palette_first + i)))
            bits_set(bank->unset, i);
        if (format != TEXEL_PALETTE_ARGB8888 && texel_entry_is_wide(entries[i]))
            bits_set(bank->too_wide, i);
        uint32_t alpha = texel_unpack_palette_entry(format, entries[i]) >> 24;
        if (alpha == 0 || alpha == 255)
            bits_set(alpha ? bank->alphas.full : bank->alphas.zero, i);
    }
}

const struct bank *banks_get(struct banks *banks, const struct memory *memory,
                             const struct sim_texture *texture)
{
    enum texel_format format = texture->image.layout.format;
    if (!texel_is_paletted(format))
        return NULL;
    struct bank *bank = format == TEXEL_PAL4 ? &banks->of_16[texture->palette_first / 16]
                                             : &banks->of_256[texture->palette_first / 256];
    if (bank->scene != report_scene(memory->report))
        read_bank(bank, memory, texture, 1U << texel_format_bits(format));
    return bank;
}
