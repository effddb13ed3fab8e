/* The homebrew containers, each a fixed header before the image in video memory. */
#include "txfile/parse.h"

static struct txfile_shape shape_of_type_word(uint32_t type, uint32_t width, uint32_t height)
{
    enum texel_format format = (enum texel_format)(type >> TYPE_FORMAT_SHIFT & 7);
    return (struct txfile_shape){
        .format = format,
        .width = width,
        .height = height,
        /* A paletted texture keeps its bank in these bits. */
        .linear = (type & TYPE_LINEAR) && !txfile_is_paletted(format),
        .vq = type & TYPE_VQ,
        .mipmapped = type & TYPE_MIPMAPPED,
    };
}

static bool read_payload(struct txfile_reader *reader, struct txfile_texture *texture,
                         const struct txfile_shape *shape, uint32_t header_bytes, int64_t declared,
                         struct txfile_error *error)
{
    size_t offset = reader->offset + header_bytes;
    if (!txfile_set_shape(texture, shape, error) ||
        !txfile_set_data(texture, reader->bytes, reader->size, offset, error))
        return false;
    txfile_check_length(texture, declared, reader->size - offset);
    reader->offset = offset + texture->data_size;
    return true;
}

/* Programs hand these bits straight to the chip, so they must agree with the true size. */
static bool dt_type_agrees(const struct txfile_texture *texture, uint32_t type)
{
    const struct texel_layout *layout = &texture->layout;
    if (layout->log2_width != (type >> 3 & 7) + 3 || layout->log2_height != (type & 7) + 3)
        return false;
    return !txfile_strided(texture) ||
           ((type & TYPE_STRIDE) && (type >> DT_TYPE_STRIDE_SHIFT & 31) == layout->pitch / 32);
}

bool txfile_read_dt(struct txfile_reader *reader, struct txfile_texture *texture,
                    struct txfile_error *error)
{
    size_t start = reader->offset;
    size_t available = reader->size - start;
    const uint8_t *header = reader->bytes + start;
    if (!txfile_need_bytes(available, DT_HEADER_BYTES, "DcTx header", error))
        return false;
    uint32_t total = load32(header + 4);
    uint32_t header_bytes = DT_HEADER_BYTES * (header[9] + 1U);
    uint32_t type = load32(header + 16);
    struct txfile_shape shape = shape_of_type_word(type, load16(header + 12), load16(header + 14));
    shape.codebook_entries = header[10] + 1U;
    if (!read_payload(reader, texture, &shape, header_bytes, (int64_t)total - header_bytes, error))
        return false;
    if (!dt_type_agrees(texture, type))
        note_oddity(texture, TXFILE_ODD_TYPE_WORD);
    if (total <= available && start + total > reader->offset)
        reader->offset = start + total;
    return true;
}

bool txfile_read_dtex(struct txfile_reader *reader, struct txfile_texture *texture,
                      struct txfile_error *error)
{
    const uint8_t *header = reader->bytes;
    if (!txfile_need_bytes(reader->size, DTEX_HEADER_BYTES, "DTEX header", error))
        return false;
    uint32_t type = load32(header + 8);
    struct txfile_shape shape = shape_of_type_word(type, load16(header + 4), load16(header + 6));
    /* pvrtex sets the bit without a stride, and a stride without the bit. */
    if (shape.linear && (type & TYPE_STRIDE) && (type & 31))
        shape.width = 32 * (type & 31);
    return read_payload(reader, texture, &shape, DTEX_HEADER_BYTES, load32(header + 12), error);
}

bool txfile_read_kmg(struct txfile_reader *reader, struct txfile_texture *texture,
                     struct txfile_error *error)
{
    const uint8_t *header = reader->bytes;
    if (!txfile_need_bytes(reader->size, KMG_HEADER_BYTES, "KMG header", error))
        return false;
    uint32_t version = load32(header + 4);
    uint32_t platform = load32(header + 8);
    uint32_t code = load32(header + 12);
    if (platform != KMG_PLATFORM_DREAMCAST)
        return REFUSE(error, TXFILE_FOREIGN,
                      "a KMG for platform %" PRIu32 " (%s), not a Dreamcast texture", platform,
                      platform == 2   ? "Game Boy Advance, GBA"
                      : platform == 3 ? "PlayStation 2"
                                      : "unknown");
    if (version != KMG_VERSION)
        return REFUSE(error, TXFILE_DAMAGED, "KMG version %" PRIu32 ", where only 1 exists",
                      version);

    struct txfile_shape shape = {
        .width = load32(header + 16),
        .height = load32(header + 20),
        .linear = !(code & KMG_TWIDDLED),
        .vq = code & KMG_VQ,
        .mipmapped = code & KMG_MIPMAPPED,
    };
    while (shape.format < TEXEL_RESERVED && kmg_format_code(shape.format) != (code & 255))
        shape.format++;
    if (shape.format == TEXEL_RESERVED)
        return REFUSE(error, TXFILE_DAMAGED, "KMG pixel format %" PRIu32 " is not one of 1 to 7",
                      code & 255);
    if (shape.vq && shape.linear)
        note_oddity(texture, TXFILE_ODD_UNTWIDDLED_VQ);
    return read_payload(reader, texture, &shape, KMG_HEADER_BYTES, load32(header + 24), error);
}
