/* The two palette files: Sega's PVPL, and the DPAL of pvrtex and texconv. */
#include "txfile/parse.h"

#define PALETTE_RAM_ENTRIES 1024U

static uint32_t entry_bytes(const struct txfile_palette *palette)
{
    return palette->format == TEXEL_PALETTE_ARGB8888 ? 4 : 2;
}

static bool read_pvp_header(struct txfile_palette *palette, const uint8_t *bytes, size_t size,
                            struct txfile_error *error)
{
    if (!txfile_need_bytes(size, PVP_HEADER_BYTES, "PVPL header", error))
        return false;
    uint32_t code = bytes[8];
    if (code > TEXEL_PALETTE_ARGB4444 && code != PVP_FORMAT_ARGB8888)
        return REFUSE(error, TXFILE_FOREIGN,
                      "a palette in format %" PRIu32
                      ", which is not the Dreamcast's; it may be a PlayStation 2 SVP",
                      code);
    *palette = (struct txfile_palette){
        .container = TXFILE_PVP,
        .format =
            code == PVP_FORMAT_ARGB8888 ? TEXEL_PALETTE_ARGB8888 : (enum texel_palette_format)code,
        .bank = load16(bytes + 10),
        .count = load16(bytes + 14),
        .data = bytes + PVP_HEADER_BYTES,
    };
    return true;
}

static bool read_dpal_header(struct txfile_palette *palette, const uint8_t *bytes, size_t size,
                             struct txfile_error *error)
{
    if (!txfile_need_bytes(size, DPAL_HEADER_BYTES, "DPAL header", error))
        return false;
    *palette = (struct txfile_palette){
        .container = TXFILE_DPAL,
        .format = TEXEL_PALETTE_ARGB8888,
        .count = load32(bytes + 4),
        .data = bytes + DPAL_HEADER_BYTES,
    };
    return true;
}

bool txfile_parse_palette(struct txfile_palette *palette, const void *bytes, size_t size,
                          struct txfile_error *error)
{
    bool sega = has_magic(bytes, size, 0, "PVPL");
    if (!sega && !has_magic(bytes, size, 0, "DPAL"))
        return REFUSE(error, TXFILE_NO_SUCH_ENTRY,
                      "not a palette: it has no .pvp (PVPL) or .pal (DPAL) header");
    if (!(sega ? read_pvp_header : read_dpal_header)(palette, bytes, size, error))
        return false;
    if (palette->count == 0 || palette->count > PALETTE_RAM_ENTRIES)
        return REFUSE(error, TXFILE_DAMAGED,
                      "the palette claims %" PRIu32 " colours, outside 1 to %u", palette->count,
                      PALETTE_RAM_ENTRIES);
    size_t available = size - (sega ? PVP_HEADER_BYTES : DPAL_HEADER_BYTES);
    return txfile_need_bytes(available, palette->count * entry_bytes(palette), "table of colours",
                             error);
}

uint32_t txfile_palette_color(const struct txfile_palette *palette, uint32_t index)
{
    if (index >= palette->count)
        return 0;
    const uint8_t *entry = palette->data + index * entry_bytes(palette);
    return texel_unpack_palette_entry(palette->format,
                                      entry_bytes(palette) == 4 ? load32(entry) : load16(entry));
}
