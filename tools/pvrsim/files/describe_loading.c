/* The C that loads a texture with KOS, given the file's bytes in `file` and its palette's. */
#include "describe.h"

#include "txfile/formats.h"

#include <stdarg.h>

/* pvr_txr_load sends whole store queues, and drops what is left over. */
#define QUEUE_BYTES 32U

/* `lines` becomes NULL if memory runs out. */
struct snippet {
    json_t *lines;
    const struct txfile_document *document;
};

__attribute__((format(printf, 2, 3))) static void add_line(struct snippet *snippet,
                                                           const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    json_append(&snippet->lines, json_vsprintf(format, arguments));
    va_end(arguments);
}

static void add_upload(struct snippet *snippet, size_t offset, const char *target, uint32_t bytes)
{
    uint32_t sent = round_up(bytes, QUEUE_BYTES);
    size_t size = snippet->document->size;
    if (offset % 4)
        add_line(snippet, "/* The source must be aligned to 4 bytes, so move the data first. */");
    if (offset + sent > size)
        add_line(snippet, "/* This reads %zu bytes past the end of the file: leave room. */",
                 offset + sent - size);
    add_line(snippet, "pvr_txr_load(file + %zu, %s, %u);", offset, target, sent);
}

static void add_uploads(struct snippet *snippet, const struct txfile_texture *texture)
{
    uint32_t codebook = 8 * texture->codebook_entries;
    bool spread = texture->storage == TXFILE_STORED_CODES_FROM_ZERO;
    uint32_t bytes = texture->vram_bytes + (spread ? txfile_codebook_gap(texture) : 0);
    if (spread)
        add_line(snippet, "/* Its indices count from 0, so it takes a whole codebook's room. */");
    add_line(snippet, "pvr_ptr_t txr = pvr_mem_malloc(%u);", round_up(bytes, QUEUE_BYTES));
    if (spread) {
        add_upload(snippet, texture->data_offset, "txr", codebook);
        add_upload(snippet, texture->data_offset + codebook, "(uint8_t *)txr + 2048",
                   texture->vram_bytes - codebook);
        return;
    }
    uint32_t omitted = texture->vram_bytes - texture->data_size;
    if (omitted)
        add_line(snippet,
                 "/* It starts %u bytes early, for the mip padding that the file omits. */",
                 omitted);
    add_upload(snippet, texture->data_offset - omitted, "txr", texture->vram_bytes);
}

static void add_palette(struct snippet *snippet, const struct txfile_view *view)
{
    const struct txfile_document *document = snippet->document;
    if (view->color_count == 0) {
        add_line(snippet, "/* Set the palette with pvr_set_pal_format and pvr_set_pal_entry. */");
        return;
    }
    size_t offset = view->palette_embedded
                        ? (size_t)(view->texture.palette_chunk - document->bytes) + PVP_HEADER_BYTES
                        : (size_t)(document->palette.data - document->palette_bytes);
    add_line(snippet, "pvr_set_pal_format(PVR_PAL_%s);",
             texel_palette_format_name(view->palette_format));
    add_line(snippet, "for (int i = 0; i < %u; i++)", view->color_count);
    add_line(snippet, "    pvr_set_pal_entry(i, ((const uint%d_t *)(%s + %zu))[i]);",
             view->palette_format == TEXEL_PALETTE_ARGB8888 ? 32 : 16,
             view->palette_embedded ? "file" : "palette", offset);
}

static const char *list_for(const struct txfile_view *view)
{
    enum texel_format format = view->texture.layout.format;
    bool translucent = format == TEXEL_ARGB1555 || format == TEXEL_ARGB4444;
    for (uint32_t i = 0; i < view->color_count; i++)
        translucent |= view->colors[i] < 0xFF000000;
    return translucent ? "TR" : "OP";
}

static void add_context(struct snippet *snippet, const struct txfile_view *view)
{
    const struct txfile_texture *texture = &view->texture;
    const struct texel_layout *layout = &texture->layout;
    uint32_t width = texel_level_width(layout, 0), height = texel_level_height(layout, 0);
    char flags[160];
    char address[40] = "txr";
    txfile_kos_flags(texture, flags, sizeof flags);
    if (txfile_codebook_gap(texture) && texture->storage == TXFILE_STORED_AS_IS)
        snprintf(address, sizeof address, "(uint8_t *)txr - %u", txfile_codebook_gap(texture));

    /* Filtering a linear bump map hangs the chip. */
    bool filtered = !(layout->linear && layout->format == TEXEL_BUMP);
    if (txfile_strided(texture))
        add_line(snippet, "pvr_txr_set_stride(%u);", layout->pitch);
    add_line(snippet, "pvr_poly_cxt_txr(&cxt, PVR_LIST_%s_POLY,", list_for(view));
    add_line(snippet, "    %s,", flags);
    add_line(snippet, "    %u, %u, %s, PVR_FILTER_%s);", width, height, address,
             filtered ? "BILINEAR" : "NEAREST");
    if (layout->mipmapped)
        add_line(snippet, "cxt.txr.mipmap = true;");
    if (width != texture->picture_width || height != texture->picture_height)
        add_line(snippet, "/* The picture ends at u = %u / %u.0f, v = %u / %u.0f. */",
                 texture->picture_width, width, texture->picture_height, height);
}

json_t *describe_loading(const struct txfile_document *document, const struct txfile_view *view)
{
    const struct txfile_texture *texture = &view->texture;
    struct snippet snippet = { .lines = json_array(), .document = document };
    bool direct = texture->storage == TXFILE_STORED_AS_IS ||
                  texture->storage == TXFILE_STORED_SHORT_PADDING ||
                  texture->storage == TXFILE_STORED_CODES_FROM_ZERO;
    if (!txfile_drawable(texture) || !direct || texture->run_length) {
        add_line(&snippet, "/* KOS cannot use it as it is. `pvrsim encode` converts it. */");
        return snippet.lines;
    }
    if (document->wrapper)
        add_line(&snippet, "/* `file` is %s. */",
                 document->wrapper == TXFILE_GZIP  ? "what the gzip file unpacks to"
                 : document->wrapper == TXFILE_PRS ? "what the PRS file unpacks to"
                                                   : "the file without its damage");
    add_uploads(&snippet, texture);
    if (texel_is_paletted(texture->layout.format))
        add_palette(&snippet, view);
    add_context(&snippet, view);
    return snippet.lines;
}
