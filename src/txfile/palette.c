/* Palette files (Sega's PVPL, the DPAL of pvrtex and texconv, or bare), and their names. */
#include "txfile/parse.h"

#include <stdio.h>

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
        return TXFILE_FAIL(error, TXFILE_FOREIGN,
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
    bool sega = has_magic(bytes, size, 0, "PVPL"), ours = sega || has_magic(bytes, size, 0, "DPAL");
    if (!ours && txfile_has_foreign_magic(bytes, size))
        return TXFILE_FAIL(error, TXFILE_FOREIGN, "not a palette of the Dreamcast's, but %s",
                           txfile_foreign_name(bytes, size));
    if (!ours)
        return TXFILE_FAIL(error, TXFILE_NO_SUCH_ENTRY,
                           "not a palette: it has no .pvp (PVPL) or .pal (DPAL) header");
    if (!(sega ? read_pvp_header : read_dpal_header)(palette, bytes, size, error))
        return false;
    if (palette->count == 0 || palette->count > PALETTE_RAM_ENTRIES)
        return TXFILE_FAIL(error, TXFILE_DAMAGED,
                           "the palette claims %" PRIu32 " colours, outside 1 to %u",
                           palette->count, PALETTE_RAM_ENTRIES);
    size_t available = size - (sega ? PVP_HEADER_BYTES : DPAL_HEADER_BYTES);
    return txfile_need_bytes(available, palette->count * entry_bytes(palette), "table of colours",
                             error);
}

bool txfile_parse_raw_palette(struct txfile_palette *palette, const void *bytes, size_t size,
                              enum texel_palette_format format, struct txfile_error *error)
{
    *palette = (struct txfile_palette){ .container = TXFILE_RAW, .format = format, .data = bytes };
    uint32_t unit = entry_bytes(palette);
    if (size == 0 || size % unit || size / unit > PALETTE_RAM_ENTRIES)
        return TXFILE_FAIL(error, TXFILE_DAMAGED,
                           "%lu bytes are not 1 to %u colours of %s, at %" PRIu32 " bytes each",
                           (unsigned long)size, PALETTE_RAM_ENTRIES,
                           texel_palette_format_name(format), unit);
    palette->count = (uint32_t)(size / unit);
    return true;
}

uint32_t txfile_palette_color(const struct txfile_palette *palette, uint32_t index)
{
    if (index >= palette->count)
        return 0;
    const uint8_t *entry = palette->data + index * entry_bytes(palette);
    return texel_unpack_palette_entry(palette->format,
                                      entry_bytes(palette) == 4 ? load32(entry) : load16(entry));
}

/* `suffix` is in lower case. */
static bool ends_with(const char *text, size_t length, const char *suffix)
{
    size_t left = strlen(suffix);
    while (left > 0 && length > 0 && (text[length - 1] | ' ') == suffix[left - 1])
        left--, length--;
    return left == 0;
}

size_t txfile_unwrapped_length(const char *path)
{
    size_t length = strlen(path);
    return length - (ends_with(path, length, ".gz") ? 3 : ends_with(path, length, ".prs") ? 4 : 0);
}

bool txfile_palette_path(const struct txfile_texture *texture, const char *path, uint32_t attempt,
                         char *place, size_t size)
{
    size_t whole = txfile_unwrapped_length(path), stem = whole, folder = 0;
    for (size_t i = 0; i < whole; i++) {
        folder = path[i] == '/' ? i + 1 : folder;
        stem = path[i] == '/' ? whole : path[i] == '.' ? i : stem;
    }
    struct candidate {
        size_t length;
        const char *ending;
    } candidates[] = {
        { whole, ".pal" }, { whole, ".pal" }, { stem, ".pvp" }, { stem, ".pal" }, { whole, ".pvp" },
    };
    /* pvrtex, which that length gives away, writes no .pvp. */
    bool sega = texture->container <= TXFILE_PVM &&
                !(texture->oddities & 1U << TXFILE_ODD_LENGTH_TOO_LARGE);
    if (texture->shares_palette)
        candidates[0] = (struct candidate){ folder, TXFILE_SHARED_PALETTE };
    else if (sega)
        candidates[0] =
            (struct candidate){ stem, whole && path[whole - 1] == 'R' ? ".PVP" : ".pvp" };
    return attempt < sizeof candidates / sizeof candidates[0] &&
           (size_t)snprintf(place, size, "%.*s%s", (int)candidates[attempt].length, path,
                            candidates[attempt].ending) < size;
}
