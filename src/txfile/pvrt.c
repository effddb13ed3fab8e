/*
 * One PVRT chunk. Real files get the length field wrong in every possible way, so the size of the
 * data comes from the codes and the dimensions, and the length only breaks ties.
 */
#include "txfile/parse.h"

#define FIRST_PLAYSTATION_LAYOUT 0x60U

struct pvrt_header {
    uint32_t pixel_code, layout_code;
    uint32_t width, height;
    int64_t declared; /* bytes of data, by the length field */
    size_t available; /* bytes to the end of the file */
};

static bool choose_layout(const struct pvrt_header *header, struct txfile_shape *shape,
                          struct txfile_error *error)
{
    static const struct {
        bool known, linear, vq, mipmapped;
    } layouts[] = {
        [PVRT_TWIDDLED] = { .known = true },
        [PVRT_TWIDDLED_MIP] = { .known = true, .mipmapped = true },
        [PVRT_VQ] = { .known = true, .vq = true },
        [PVRT_VQ_MIP] = { .known = true, .vq = true, .mipmapped = true },
        [PVRT_PAL4] = { .known = true },
        [PVRT_PAL4_MIP] = { .known = true, .mipmapped = true },
        [PVRT_PAL8] = { .known = true },
        [PVRT_PAL8_MIP] = { .known = true, .mipmapped = true },
        [PVRT_LINEAR] = { .known = true, .linear = true },
        [PVRT_LINEAR_MIP] = { .known = true, .linear = true, .mipmapped = true },
        [PVRT_STRIDE] = { .known = true, .linear = true },
        [PVRT_TWIDDLED_RECTANGLE] = { .known = true },
        [PVRT_BITMAP] = { .known = true, .linear = true },
        [PVRT_SMALL_VQ] = { .known = true, .vq = true },
        [PVRT_SMALL_VQ_MIP] = { .known = true, .vq = true, .mipmapped = true },
        [PVRT_TWIDDLED_MIP_PADDED] = { .known = true, .mipmapped = true },
    };
    uint32_t code = header->layout_code;
    if (code >= FIRST_PLAYSTATION_LAYOUT)
        return TXFILE_FAIL(
            error, TXFILE_FOREIGN,
            "a PlayStation 2 SVR texture (layout 0x%02" PRIX32 "), not a Dreamcast texture", code);
    if (code == PVRT_STRIDE_MIP || code == PVRT_BITMAP_MIP)
        return TXFILE_FAIL(error, TXFILE_FOREIGN,
                           "layout 0x%02" PRIX32
                           " (a mipmapped %s) is reserved, and not a Dreamcast texture",
                           code, code == PVRT_STRIDE_MIP ? "stride" : "bitmap");
    if (code > PVRT_TWIDDLED_MIP_PADDED || !layouts[code].known)
        return TXFILE_FAIL(error, TXFILE_FOREIGN,
                           "layout 0x%02" PRIX32 " is not a Dreamcast texture's; it may be from an "
                           "Xbox or PC port",
                           code);

    *shape = (struct txfile_shape){
        .width = header->width,
        .height = header->height,
        .linear = layouts[code].linear,
        .vq = layouts[code].vq,
        .mipmapped = layouts[code].mipmapped,
    };
    if (code == PVRT_SMALL_VQ || code == PVRT_SMALL_VQ_MIP)
        shape->codebook_entries = pvrt_small_codebook_entries(shape->width, shape->mipmapped);
    return true;
}

/* The tools disagree about pixel codes above 4, so the layout and the amount of data decide. */
static bool choose_format(const struct pvrt_header *header, enum texel_format *format,
                          enum txfile_storage *storage, struct txfile_error *error)
{
    uint32_t pixel = header->pixel_code;
    uint32_t layout = header->layout_code;
    uint64_t texels = (uint64_t)header->width * header->height;
    uint64_t bytes = header->declared > 0 ? (uint64_t)header->declared + 8 : header->available;
    bool below_16_bits = bytes < 2 * texels;
    bool vq = layout == PVRT_VQ || layout == PVRT_VQ_MIP || layout == PVRT_SMALL_VQ ||
              layout == PVRT_SMALL_VQ_MIP;

    *storage = TXFILE_STORED_AS_IS;
    if (layout >= PVRT_PAL4 && layout <= PVRT_PAL8_MIP) {
        *format = layout <= PVRT_PAL4_MIP ? TEXEL_PAL4 : TEXEL_PAL8;
    } else if (layout == PVRT_BITMAP) {
        *format = TEXEL_ARGB4444;
        *storage = TXFILE_STORED_RGBA8888;
    } else if (pixel <= TEXEL_BUMP ||
               (pixel <= TEXEL_PAL8 && layout == PVRT_TWIDDLED_RECTANGLE && below_16_bits)) {
        *format = (enum texel_format)pixel;
    } else if (pixel == 6 && layout == PVRT_LINEAR && below_16_bits) {
        *format = TEXEL_YUV422;
        *storage = TXFILE_STORED_YUV420;
    } else if (pixel == 5) {
        *format = TEXEL_ARGB1555;
        *storage = TXFILE_STORED_RGB555;
    } else if (pixel == 6 && (vq || bytes < 4 * texels)) {
        *format = TEXEL_ARGB1555;
    } else {
        return TXFILE_FAIL(
            error, TXFILE_FOREIGN,
            "pixel code %" PRIu32 " with layout 0x%02" PRIX32
            " is not a Dreamcast texture's; it may be from a port to another machine",
            pixel, layout);
    }
    return true;
}

static bool set_converted_storage(struct txfile_texture *texture, enum txfile_storage storage,
                                  struct txfile_error *error)
{
    if (storage == TXFILE_STORED_RGB555 && texture->storage != TXFILE_STORED_AS_IS)
        return TXFILE_FAIL(
            error, TXFILE_FOREIGN,
            "RGB555 texels in rows that the console cannot use: not a Dreamcast texture");
    if (storage == TXFILE_STORED_RGBA8888)
        texture->data_size = 4 * texture->width * texture->height;
    if (storage == TXFILE_STORED_YUV420) {
        if (texture->width % 16 || texture->height % 16)
            return TXFILE_FAIL(error, TXFILE_DAMAGED,
                               "the size is %" PRIu32 "x%" PRIu32
                               ", but YUV420 comes in blocks of 16x16",
                               texture->width, texture->height);
        texture->data_size = texture->width * texture->height / 2 * 3;
    }
    texture->storage = storage;
    note_oddity(texture, TXFILE_ODD_NOT_NATIVE);
    return true;
}

static void set_mip_padding(struct txfile_texture *texture, const struct pvrt_header *header)
{
    uint32_t layout = header->layout_code;
    bool by_design = layout == PVRT_TWIDDLED_MIP || layout == PVRT_LINEAR_MIP;
    bool by_mistake = !by_design && !texture->run_length &&
                      header->available + PVR_OMITTED_PADDING == texture->data_size;
    if (by_design || by_mistake) {
        texture->data_size -= PVR_OMITTED_PADDING;
        if (texture->storage == TXFILE_STORED_AS_IS)
            texture->storage = TXFILE_STORED_SHORT_PADDING;
    }
    if (by_mistake)
        note_oddity(texture, texel_is_paletted(texture->layout.format) ? TXFILE_ODD_LEVELS_LOST
                                                                       : TXFILE_ODD_LAYOUT_CODE);
    if (texel_is_paletted(texture->layout.format) && header->pixel_code == 7 &&
        header->declared == texture->data_size + 4)
        note_oddity(texture, TXFILE_ODD_LEVELS_SHIFTED);
}

static bool describe(struct txfile_texture *texture, const struct pvrt_header *header,
                     struct txfile_error *error)
{
    struct txfile_shape shape;
    enum txfile_storage storage;
    if (!choose_layout(header, &shape, error) ||
        !choose_format(header, &shape.format, &storage, error) ||
        !txfile_set_shape(texture, &shape, error))
        return false;
    if (storage != TXFILE_STORED_AS_IS && !set_converted_storage(texture, storage, error))
        return false;
    if (texture->storage == TXFILE_STORED_AS_IS && txfile_codebook_gap(texture))
        texture->storage = TXFILE_STORED_CODES_FROM_ZERO;
    if (shape.mipmapped && !shape.vq)
        set_mip_padding(texture, header);

    bool paletted = texel_is_paletted(shape.format);
    if ((header->layout_code == PVRT_TWIDDLED && shape.width != shape.height) ||
        (header->layout_code == PVRT_TWIDDLED_RECTANGLE && paletted) ||
        (header->pixel_code == 6 && shape.format == TEXEL_ARGB1555))
        note_oddity(texture, TXFILE_ODD_LAYOUT_CODE);
    return true;
}

/* The runs must supply the whole texture, so that the header alone can claim nothing. */
static bool set_runs(struct txfile_texture *texture, const struct txfile_reader *reader,
                     size_t offset, struct txfile_error *error)
{
    if (texture->layout.vq || (texture->storage != TXFILE_STORED_AS_IS &&
                               texture->storage != TXFILE_STORED_SHORT_PADDING))
        return TXFILE_FAIL(error, TXFILE_COMPRESSED,
                           "a run-length .pvr of this layout; unpack it with Puyo Tools first");
    uint32_t unit = texel_format_bits(texture->layout.format) == 16 ? 2 : 1;
    uint32_t supplied = 0;
    size_t end = offset;
    for (; supplied < texture->data_size && reader->size - end > unit; end += unit + 1)
        supplied += unit * (reader->bytes[end + unit] + 1);
    if (supplied < texture->data_size)
        return TXFILE_FAIL(error, TXFILE_DAMAGED,
                           "cut short: the runs must unpack to %" PRIu32 " bytes, and %" PRIu32
                           " are missing",
                           texture->data_size, texture->data_size - supplied);
    texture->data = reader->bytes + offset;
    texture->data_offset = offset;
    texture->data_size = (uint32_t)(end - offset);
    note_oddity(texture, TXFILE_ODD_RUN_LENGTH);
    return true;
}

bool txfile_read_pvrt(struct txfile_reader *reader, struct txfile_texture *texture,
                      struct txfile_error *error)
{
    if (!txfile_need_bytes(reader->size - reader->offset, PVR_HEADER_BYTES, "PVRT header", error))
        return false;
    const uint8_t *bytes = reader->bytes + reader->offset;
    size_t offset = reader->offset + PVR_HEADER_BYTES;
    struct pvrt_header header = {
        .declared = (int64_t)load32(bytes + 4) - 8,
        .pixel_code = bytes[8],
        .layout_code = bytes[9],
        .width = load16(bytes + 12),
        .height = load16(bytes + 14),
        .available = reader->size - offset,
    };
    texture->run_length = reader->run_length;
    if (!describe(texture, &header, error))
        return false;
    if (texture->run_length) {
        if (!set_runs(texture, reader, offset, error))
            return false;
    } else {
        if (!txfile_set_data(texture, reader->bytes, reader->size, offset, error))
            return false;
        txfile_check_length(texture, header.declared, header.available);
    }
    reader->offset = offset + texture->data_size;
    return true;
}
