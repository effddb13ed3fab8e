/* The homebrew containers, each a fixed header before the image in video memory. */
#include "texel/tcw.h"
#include "txfile/parse.h"

static struct txfile_shape shape_of_type_word(uint32_t type, uint32_t width, uint32_t height)
{
    enum texel_format format = (enum texel_format)TCW_FORMAT(type);
    return (struct txfile_shape){
        .format = format,
        .width = width,
        .height = height,
        /* A paletted texture keeps its bank in these bits. */
        .linear = TCW_LINEAR(type) && !texel_is_paletted(format),
        .vq = TCW_VQ(type),
        .mipmapped = TCW_MIP(type),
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
    bool padded =
        declared > texture->data_size && !(texture->oddities & 1U << TXFILE_ODD_LENGTH_TOO_LARGE);
    reader->offset = offset + (padded ? (size_t)declared : texture->data_size);
    return true;
}

/* Programs hand these bits straight to the chip, so they must agree with the true size. */
static bool dt_type_agrees(const struct txfile_texture *texture, uint32_t type)
{
    uint32_t wrong = type ^ dt_size_bits(texture);
    return txfile_drawable(texture) && !(wrong & DT_TYPE_SIDES) &&
           (!txfile_strided(texture) || (TCW_STRIDE_SEL(type) && !(wrong & DT_TYPE_STRIDE)));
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
    txfile_read_size_mark(texture, header + DT_SIZE_MARK);
    texture->shares_palette = has_magic(header, available, DT_SHARED_MARK, SHARED_MARK_MAGIC);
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
    if (shape.linear && TCW_STRIDE_SEL(type) && (type & DTEX_TYPE_STRIDE))
        shape.width = 32 * (type & DTEX_TYPE_STRIDE);
    if (!read_payload(reader, texture, &shape, DTEX_HEADER_BYTES, load32(header + 12), error))
        return false;
    if (reader->size - reader->offset == SIZE_MARK_BYTES &&
        txfile_read_size_mark(texture, reader->bytes + reader->offset))
        reader->offset = reader->size;
    return true;
}

bool txfile_parse_kmg_header(struct txfile_shape *shape, uint32_t *data_bytes, const void *bytes,
                             size_t size, struct txfile_error *error)
{
    const uint8_t *header = bytes;
    if (!txfile_need_bytes(size, KMG_HEADER_BYTES, "KMG header", error))
        return false;
    if (memcmp(header, "KMG", 4) != 0)
        return TXFILE_FAIL(error, TXFILE_UNRECOGNIZED, "not a KMG file");
    uint32_t version = load32(header + 4);
    uint32_t platform = load32(header + 8);
    uint32_t code = load32(header + 12);
    if (platform != KMG_PLATFORM_DREAMCAST)
        return TXFILE_FAIL(error, TXFILE_FOREIGN,
                           "a KMG for platform %" PRIu32 " (%s), not a Dreamcast texture", platform,
                           platform == 2   ? "Game Boy Advance, GBA"
                           : platform == 3 ? "PlayStation 2"
                                           : "unknown");
    if (version != KMG_VERSION)
        return TXFILE_FAIL(error, TXFILE_DAMAGED, "KMG version %" PRIu32 ", where only 1 exists",
                           version);

    *shape = (struct txfile_shape){
        .width = load32(header + 16),
        .height = load32(header + 20),
        .linear = !(code & KMG_TWIDDLED),
        .vq = code & KMG_VQ,
        .mipmapped = code & KMG_MIPMAPPED,
    };
    while (shape->format < TEXEL_RESERVED && kmg_format_code(shape->format) != (code & 255))
        shape->format++;
    if (shape->format == TEXEL_RESERVED)
        return TXFILE_FAIL(error, TXFILE_DAMAGED,
                           "KMG pixel format %" PRIu32 " is not one of 1 to 7", code & 255);
    *data_bytes = load32(header + 24);
    return true;
}

bool txfile_read_kmg(struct txfile_reader *reader, struct txfile_texture *texture,
                     struct txfile_error *error)
{
    struct txfile_shape shape = { 0 };
    uint32_t declared = 0;
    if (!txfile_parse_kmg_header(&shape, &declared, reader->bytes, reader->size, error))
        return false;
    if (shape.vq && shape.linear)
        note_oddity(texture, TXFILE_ODD_UNTWIDDLED_VQ);
    if (!read_payload(reader, texture, &shape, KMG_HEADER_BYTES, declared, error))
        return false;
    txfile_read_size_mark(texture, reader->bytes + KMG_SIZE_MARK);
    return true;
}
