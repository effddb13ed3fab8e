/* A verdict in the terms of a KOS program. */
#include "judge/judge.h"

const char *judge_cause_name(enum judge_cause cause)
{
    static const char *const names[JUDGE_CAUSE_COUNT] = {
        [JUDGE_NONE] = "none",
        [JUDGE_ROWS_AS_TWIDDLED] = "rows-as-twiddled",
        [JUDGE_TWIDDLED_AS_ROWS] = "twiddled-as-rows",
        [JUDGE_TWIDDLE_INVERTED] = "twiddle-inverted",
        [JUDGE_BYTES_SWAPPED] = "bytes-swapped",
        [JUDGE_NIBBLES_SWAPPED] = "nibbles-swapped",
        [JUDGE_PIXEL_FORMAT] = "pixel-format",
        [JUDGE_PALETTE_FORMAT] = "palette-format",
        [JUDGE_STRIDE] = "stride",
        [JUDGE_SIZE] = "size",
        [JUDGE_OFFSET] = "offset",
        [JUDGE_MIP_OFFSET] = "mip-offset",
        [JUDGE_MIP_ORDER] = "mip-order",
        [JUDGE_TRANSPOSED] = "transposed",
        [JUDGE_FLIPPED] = "flipped",
        [JUDGE_CHANNELS_SWAPPED] = "channels-swapped",
        [JUDGE_RECOLORED] = "recolored",
        [JUDGE_UNRELATED] = "unrelated",
    };
    return names[cause];
}

struct cause_words {
    struct phrase what, fix;
};

#define TEXT(...) phrase_format(__VA_ARGS__)

static struct cause_words about_rows(const struct texel_layout *own)
{
    struct phrase what = TEXT("its texels are in rows, but it is drawn as twiddled");
    uint32_t bits = texel_format_bits(own->format);
    if (own->mipmapped)
        return (struct cause_words){ what, TEXT("Twiddle each level: mipmaps cannot be in rows.") };
    if (bits < 16)
        return (struct cause_words){ what,
                                     TEXT("Paletted textures are always twiddled: load it with "
                                          "pvr_txr_load_ex() and PVR_TXRLOAD_%uBPP.",
                                          bits) };
    return (struct cause_words){ what, TEXT("Add PVR_TXRFMT_NONTWIDDLED to the format%s.",
                                            own->vq ? ""
                                                    : ", or load it with pvr_txr_load_ex() and "
                                                      "PVR_TXRLOAD_16BPP, which twiddles") };
}

static struct cause_words about_twiddled(const struct judge_reading *found)
{
    if (found->undo & JUDGE_UNDO_SECOND_TWIDDLE)
        return (
            struct cause_words){ TEXT("its texels were twiddled twice"),
                                 TEXT("Load twiddled data with pvr_txr_load(): pvr_txr_load_ex() "
                                      "takes rows, and always twiddles them.") };
    return (struct cause_words){ TEXT("its texels are twiddled, but it is drawn as rows"),
                                 TEXT("Take PVR_TXRFMT_NONTWIDDLED out of the format.") };
}

static struct cause_words about_pixel_format(const struct texel_layout *own,
                                             const struct judge_reading *found)
{
    const char *drawn = texel_format_name(own->format),
               *held = texel_format_name(found->image.layout.format);
    if (found->image.layout.format == own->format)
        return (
            struct cause_words){ TEXT("its texels have alpha in their lowest bits, but it is drawn "
                                      "as %s",
                                      drawn),
                                 TEXT("Pack alpha into the highest bits, above red.") };
    return (struct cause_words){ TEXT("its texels are %s, but it is drawn as %s", held, drawn),
                                 TEXT("Draw it with PVR_TXRFMT_%s, or convert it to %s.", held,
                                      drawn) };
}

static struct cause_words about_palette_format(const struct texel_image *own,
                                               const struct texel_image *found)
{
    const char *set = texel_palette_format_name(own->palette_format),
               *held = texel_palette_format_name(found->palette_format);
    return (struct cause_words){
        TEXT("its palette entries are %s, but the palette's format is %s", held, set),
        TEXT("Call pvr_set_pal_format(PVR_PAL_%s), or convert the entries to "
             "%s; one format holds for all banks.",
             held, set)
    };
}

static struct cause_words about_stride(const struct judge_texture *texture, uint32_t pitch)
{
    struct phrase what = TEXT("its rows are %u texels long, but it is drawn with rows of %u", pitch,
                              texture->image.layout.pitch);
    if (pitch % 32 || pitch > 992)
        return (struct cause_words){ what,
                                     TEXT("Copy it row by row, so that each begins %u texels "
                                          "after the last; a stride is a multiple of 32, up to "
                                          "992.",
                                          texture->image.layout.pitch) };
    return (struct cause_words){
        what, TEXT("Call pvr_txr_set_stride(%u)%s.", pitch,
                   texture->strided ? "" : ", and add PVR_TXRFMT_X32_STRIDE to the format")
    };
}

static struct cause_words about_size(const struct texel_layout *own,
                                     const struct texel_layout *found)
{
    uint32_t width = texel_level_width(found, 0), height = texel_level_height(found, 0);
    return (struct cause_words){ TEXT("it is %ux%u, but it is drawn as %ux%u", width, height,
                                      texel_level_width(own, 0), texel_level_height(own, 0)),
                                 TEXT("Give pvr_poly_cxt_txr() a width of %u and a height of %u.",
                                      width, height) };
}

static struct cause_words about_offset(int32_t offset)
{
    if (offset < 0)
        return (
            struct cause_words){ TEXT("its first %d bytes are missing", -offset),
                                 TEXT("Load it from %d bytes earlier, or draw it from the address "
                                      "that it was loaded to.",
                                      -offset) };
    return (struct cause_words){ TEXT("its texels begin %d bytes after its address", offset),
                                 TEXT("Skip those %d bytes when you load it: they may be a file's "
                                      "header.",
                                      offset) };
}

static struct cause_words about_mip_offset(const struct texel_layout *own,
                                           const struct judge_reading *found, int32_t offset)
{
    if (!own->mipmapped)
        return (struct cause_words){ TEXT("it has mip levels, but it is drawn without"),
                                     TEXT("Set txr.mipmap in the context.") };
    if (!found->image.layout.mipmapped)
        return (
            struct cause_words){ TEXT("it has one level, but it is drawn as mipmapped"),
                                 TEXT("Clear txr.mipmap in the context, or build the levels with "
                                      "`pvrsim encode --mipmap`.") };
    uint32_t bits = texel_format_bits(own->format);
    return (struct cause_words){
        offset ? TEXT("its mip levels lie %d bytes too %s", offset < 0 ? -offset : offset,
                      offset < 0 ? "early" : "late")
               : TEXT("its mip levels lack the padding that goes before them"),
        TEXT("Leave 3 texels (%s bytes) before the 1x1 level, and no more.", bits == 16  ? "6"
                                                                             : bits == 8 ? "3"
                                                                                         : "1.5")
    };
}

static struct cause_words about_flip(uint32_t undo)
{
    if (!(undo & JUDGE_UNDO_FLIP_X))
        return (
            struct cause_words){ TEXT("it is upside down"),
                                 TEXT("Load the top row first: add or remove PVR_TXRLOAD_INVERT_Y, "
                                      "or use 1 - v.") };
    return (struct cause_words){ TEXT("it is %s",
                                      undo & JUDGE_UNDO_FLIP_Y ? "turned half round" : "mirrored"),
                                 TEXT("Load the top row first, and each row from the left.") };
}

static struct cause_words about(const struct judge_texture *texture,
                                const struct judge_verdict *verdict)
{
    const struct texel_layout *own = &texture->image.layout;
    const struct judge_reading *found = &verdict->reading;
    int32_t offset = (int32_t)(found->image.base - texture->image.base);
    switch (verdict->cause) {
    case JUDGE_ROWS_AS_TWIDDLED:
        return about_rows(own);
    case JUDGE_TWIDDLED_AS_ROWS:
        return about_twiddled(found);
    case JUDGE_TWIDDLE_INVERTED:
        return (struct cause_words){ TEXT("its texels were untwiddled instead of twiddled"),
                                     TEXT("Write to the twiddled place, as in out[twiddle(x, y)] = "
                                          "in[y * width + x], or let pvr_txr_load_ex() do it.") };
    case JUDGE_BYTES_SWAPPED:
        return (
            struct cause_words){ TEXT("the two bytes of each 16-bit word are swapped"),
                                 TEXT("Store the low byte first: the console is little-endian.") };
    case JUDGE_NIBBLES_SWAPPED:
        return (struct cause_words){
            TEXT("the two texels of each byte %s", found->undo & JUDGE_UNDO_BYTE_SWAP
                                                       ? "were swapped before it was twiddled"
                                                       : "are swapped"),
            TEXT("Put the first texel of each pair in the low four bits.")
        };
    case JUDGE_PIXEL_FORMAT:
        return about_pixel_format(own, found);
    case JUDGE_PALETTE_FORMAT:
        return about_palette_format(&texture->image, &found->image);
    case JUDGE_STRIDE:
        return about_stride(texture, found->image.layout.pitch);
    case JUDGE_SIZE:
        return about_size(own, &found->image.layout);
    case JUDGE_OFFSET:
        return about_offset(offset);
    case JUDGE_MIP_OFFSET:
        return about_mip_offset(own, found, offset);
    case JUDGE_MIP_ORDER:
        return (struct cause_words){ TEXT("its mip levels run from the largest to the smallest"),
                                     TEXT("Store 3 texels of padding, then the 1x1 level, and the "
                                          "largest last, as `pvrsim encode --mipmap` does.") };
    case JUDGE_TRANSPOSED:
        return (
            struct cause_words){ TEXT("its rows and columns are exchanged"),
                                 TEXT("Exchange x and y where it is made; in a twiddled texel's "
                                      "number, y gives the even bits and x the odd ones.") };
    case JUDGE_FLIPPED:
        return about_flip(found->undo);
    case JUDGE_CHANNELS_SWAPPED:
        return (struct cause_words){
            found->undo & JUDGE_UNDO_RED_BLUE_SWAP ? TEXT("its red and blue are swapped")
                                                   : TEXT("its alpha is packed below its colours"),
            TEXT("Pack the channels from the highest bits down: alpha, red, "
                 "green, blue.")
        };
    case JUDGE_RECOLORED:
        return (struct cause_words){
            TEXT("it has the picture's shapes, but its palette has other colours"),
            TEXT("Check its bank, and what pvr_set_pal_entry() put there.")
        };
    case JUDGE_UNRELATED:
        return (struct cause_words){ TEXT("no reading of its bytes is that picture"),
                                     TEXT("Look at what wrote it last.") };
    default:
        return (struct cause_words){ 0 };
    }
}

struct phrase judge_describe(const struct judge_texture *texture,
                             const struct judge_verdict *verdict)
{
    return about(texture, verdict).what;
}

struct phrase judge_fix(const struct judge_texture *texture, const struct judge_verdict *verdict)
{
    return about(texture, verdict).fix;
}
