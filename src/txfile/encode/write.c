/* The containers' headers, written so that the usual loaders read them. */
#include "texel/tcw.h"
#include "txfile/encode/job.h"
#include "txfile/formats.h"

#include <stdlib.h>
#include <string.h>

#define TRANSFER_ALIGNMENT 32U

static uint8_t *create_file(struct encoded_file *file, size_t size, const char magic[4])
{
    file->bytes = calloc(size, 1);
    file->size = size;
    if (file->bytes)
        memcpy(file->bytes, magic, 4);
    return file->bytes;
}

static void write_size_mark(const struct txfile_texture *texture, uint8_t *mark)
{
    if (!txfile_is_padded(texture))
        return;
    store16(mark, SIZE_MARK_TAG + texture->picture_width - 1);
    store16(mark + 2, SIZE_MARK_TAG + texture->picture_height - 1);
}

static bool write_dt(const struct encode_job *job, struct encoded_file *file)
{
    const struct txfile_texture *texture = &job->texture;
    const struct texel_layout *layout = &texture->layout;
    uint32_t size = DT_HEADER_BYTES + round_up(texture->vram_bytes, TRANSFER_ALIGNMENT);
    uint8_t *header = create_file(file, size, "DcTx");
    if (!header)
        return false;
    store32(header + 4, size);
    header[10] = (uint8_t)(layout->vq ? texture->codebook_entries - 1 : 0);
    header[11] = (uint8_t)(job->palette.count ? job->palette.count - 1 : 0);
    store16(header + 12, texture->width);
    store16(header + 14, texture->height);
    bool partial = texture->height != 1U << layout->log2_height;
    store32(header + 16,
            texel_tcw(layout) | (partial ? DT_TYPE_PARTIAL : 0) | dt_size_bits(texture));
    write_size_mark(texture, header + DT_SIZE_MARK);
    if (job->options->shares_palette)
        store32(header + DT_SHARED_MARK, load32((const uint8_t *)SHARED_MARK_MAGIC));
    memcpy(header + DT_HEADER_BYTES, job->vram, texture->vram_bytes);
    return true;
}

static bool write_dtex(const struct encode_job *job, struct encoded_file *file)
{
    const struct txfile_texture *texture = &job->texture;
    uint32_t payload = round_up(texture->vram_bytes, TRANSFER_ALIGNMENT);
    uint32_t end = DTEX_HEADER_BYTES + payload;
    uint8_t *header =
        create_file(file, end + (txfile_is_padded(texture) ? SIZE_MARK_BYTES : 0), "DTEX");
    if (!header)
        return false;
    store16(header + 4, 1U << texture->layout.log2_width);
    store16(header + 6, texture->height);
    /* texconv gives every linear texture a stride, so its users' loaders expect one. */
    uint32_t stride = texture->layout.linear ? texture->width / 32 & DTEX_TYPE_STRIDE : 0;
    store32(header + 8,
            texel_tcw(&texture->layout) | (stride ? 1U << TCW_STRIDE_SEL_SHIFT | stride : 0));
    store32(header + 12, payload);
    memcpy(header + DTEX_HEADER_BYTES, job->vram, texture->vram_bytes);
    write_size_mark(texture, header + end);
    return true;
}

static bool write_kmg(const struct encode_job *job, struct encoded_file *file)
{
    const struct txfile_texture *texture = &job->texture;
    const struct texel_layout *layout = &texture->layout;
    uint8_t *header = create_file(file, KMG_HEADER_BYTES + texture->vram_bytes, "KMG");
    if (!header)
        return false;
    store32(header + 4, KMG_VERSION);
    store32(header + 8, KMG_PLATFORM_DREAMCAST);
    store32(header + 12, kmg_format_code(layout->format) | (layout->vq ? KMG_VQ : 0) |
                             (layout->linear ? 0 : KMG_TWIDDLED) |
                             (layout->mipmapped ? KMG_MIPMAPPED : 0));
    store32(header + 16, texture->width);
    store32(header + 20, texture->height);
    store32(header + 24, texture->vram_bytes);
    write_size_mark(texture, header + KMG_SIZE_MARK);
    memcpy(header + KMG_HEADER_BYTES, job->vram, texture->vram_bytes);
    return true;
}

static enum pvrt_layout pvrt_layout_of(const struct txfile_texture *texture)
{
    const struct texel_layout *layout = &texture->layout;
    if (layout->linear)
        return txfile_strided(texture) ? PVRT_STRIDE : PVRT_LINEAR;
    enum pvrt_layout plain = layout->format == TEXEL_PAL4        ? PVRT_PAL4
                             : layout->format == TEXEL_PAL8      ? PVRT_PAL8
                             : txfile_codebook_gap(texture)      ? PVRT_SMALL_VQ
                             : layout->vq                        ? PVRT_VQ
                             : texture->width == texture->height ? PVRT_TWIDDLED
                                                                 : PVRT_TWIDDLED_RECTANGLE;
    /* Each mipmapped layout follows its plain one. */
    return plain + layout->mipmapped;
}

static uint32_t pvp_format_code(const struct palette *palette)
{
    return palette->format == TEXEL_PALETTE_ARGB8888 ? PVP_FORMAT_ARGB8888 : palette->format;
}

/* No padding follows the data, since pvrtex finds the data by counting back from the end. */
static bool write_pvr(const struct encode_job *job, struct encoded_file *file)
{
    const struct txfile_texture *texture = &job->texture;
    enum pvrt_layout layout = pvrt_layout_of(texture);
    uint32_t omitted = layout == PVRT_TWIDDLED_MIP ? PVR_OMITTED_PADDING : 0;
    uint32_t payload = texture->vram_bytes - omitted;
    uint32_t start = job->options->omit_global_index ? 0 : GBIX_BYTES;
    if (!create_file(file, start + PVR_HEADER_BYTES + payload, "GBIX"))
        return false;
    if (start) {
        store32(file->bytes + 4, GBIX_BYTES - SEGA_CHUNK_HEADER_BYTES);
        store32(file->bytes + 8, job->options->global_index);
        write_size_mark(texture, file->bytes + GBIX_SIZE_MARK);
    }
    uint8_t *header = file->bytes + start;
    static const char magic[4] = { 'P', 'V', 'R', 'T' };
    memcpy(header, magic, sizeof magic);
    store32(header + 4, PVR_HEADER_BYTES - SEGA_CHUNK_HEADER_BYTES + payload);
    header[8] =
        (uint8_t)(job->palette.count ? pvp_format_code(&job->palette) : texture->layout.format);
    header[9] = (uint8_t)layout;
    store16(header + 12, texture->width);
    store16(header + 14, texture->height);

    uint8_t *data = header + PVR_HEADER_BYTES;
    memcpy(data, job->vram + omitted, payload);
    if (txfile_codebook_gap(texture))
        for (uint32_t i = 8 * texture->codebook_entries; i < payload; i++)
            data[i] = (uint8_t)(data[i] - (256 - texture->codebook_entries));
    return true;
}

/* Sega's loaders take the table to be as long as the indices reach. */
static bool write_pvp(const struct encode_job *job, struct encoded_file *file)
{
    const struct palette *palette = &job->palette;
    uint32_t count = 1U << texel_format_bits(job->texture.layout.format);
    uint32_t entry_bytes = palette->format == TEXEL_PALETTE_ARGB8888 ? 4 : 2;
    uint32_t size = PVP_HEADER_BYTES + count * entry_bytes;
    uint8_t *header = create_file(file, size, "PVPL");
    if (!header)
        return false;
    store32(header + 4, size - SEGA_CHUNK_HEADER_BYTES);
    store16(header + 8, pvp_format_code(palette));
    store16(header + 14, count);
    palette_store(palette, header + PVP_HEADER_BYTES);
    return true;
}

static bool write_dpal(const struct encode_job *job, struct encoded_file *file)
{
    const struct palette *palette = &job->palette;
    uint8_t *header = create_file(file, DPAL_HEADER_BYTES + 4 * palette->count, "DPAL");
    if (!header)
        return false;
    store32(header + 4, palette->count);
    for (uint32_t i = 0; i < palette->count; i++)
        store32(header + DPAL_HEADER_BYTES + 4 * i, palette->colors[i]);
    return true;
}

bool job_write(const struct encode_job *job, struct encoded *encoded, struct failure *failure)
{
    enum txfile_container container = job->options->container;
    bool written = container == TXFILE_PVR    ? write_pvr(job, &encoded->file)
                   : container == TXFILE_DTEX ? write_dtex(job, &encoded->file)
                   : container == TXFILE_KMG  ? write_kmg(job, &encoded->file)
                                              : write_dt(job, &encoded->file);
    if (written && job->palette.count)
        written = (container == TXFILE_PVR ? write_pvp : write_dpal)(job, &encoded->palette);
    return written || FAIL(failure, "out of memory");
}
