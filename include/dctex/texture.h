/*
 * Each slice of a texture has a host store in main memory, in the upload format, and a VRAM store
 * made from it, padded to powers of two by repeating the edge texels.
 */
#ifndef DCTEX_TEXTURE_H
#define DCTEX_TEXTURE_H

#include <dctex/types.h>

#ifdef __cplusplus
extern "C" {
#endif

/* NULL on failure; dctex_check_errors() says why. */
DCTEX_API dctex_texture *dctex_texture_create(dctex_context *ctx, dctex_target target);

/* Never stalls: video memory that a render still needs is freed once that render is over. */
DCTEX_API dctex_result dctex_texture_destroy(dctex_texture *texture);

/* Findings and the inspector show the first 63 bytes. "Palettes" names the palette texture. */
DCTEX_API dctex_result dctex_texture_set_label(dctex_texture *texture, const char *label);
DCTEX_API const char *dctex_texture_label(const dctex_texture *texture);

/* ---- Uploads, which may stall. Rows are tight, top first. `bgr` exchanges red and blue. ---- */

/*
 * Gives a 2D texture its format, size and texels. With NULL `data` they are zero, and take no video
 * memory until they are needed. Here and below, a level above 0 is accepted and not stored.
 */
DCTEX_API dctex_result dctex_texture_image(dctex_texture *texture, uint32_t level,
                                           dctex_format format, bool bgr, uint32_t width,
                                           uint32_t height, const void *data);

/* Replaces a rectangle of the first slice. `format` must be the texture's. */
DCTEX_API dctex_result dctex_texture_sub_image(dctex_texture *texture, uint32_t level, uint32_t x,
                                               uint32_t y, uint32_t width, uint32_t height,
                                               dctex_format format, bool bgr, const void *data);

/* Like an image, or one cube, without data. Afterwards the format and size cannot change. */
DCTEX_API dctex_result dctex_texture_storage(dctex_texture *texture, uint32_t levels,
                                             dctex_format format, uint32_t width, uint32_t height);

/* The first two for any target. `data` holds one slice after another. */
DCTEX_API dctex_result dctex_texture_image_slices(dctex_texture *texture, dctex_format format,
                                                  bool bgr, uint32_t width, uint32_t height,
                                                  uint32_t slices, const void *data);
DCTEX_API dctex_result dctex_texture_sub_image_slice(dctex_texture *texture, uint32_t slice,
                                                     uint32_t x, uint32_t y, uint32_t width,
                                                     uint32_t height, dctex_format format, bool bgr,
                                                     const void *data);

/* Accepted and not stored: the PVR reads none of OpenGL's compressed formats. */
DCTEX_API dctex_result dctex_texture_compressed_image(dctex_texture *texture, uint32_t level,
                                                      uint32_t format, uint32_t width,
                                                      uint32_t height, size_t size,
                                                      const void *data);
DCTEX_API dctex_result dctex_texture_compressed_sub_image(dctex_texture *texture, uint32_t level,
                                                          uint32_t x, uint32_t y, uint32_t width,
                                                          uint32_t height, uint32_t format,
                                                          size_t size, const void *data);

/* Data as the PVR reads it, without a header. */
typedef struct dctex_pvr_desc {
    dctex_format format; /* R4, R8, RGB565, ARGB1555, ARGB4444, YUV422 or BUMP */
    uint32_t width, height;
    bool linear; /* row by row; the default is twiddled */
    bool vq;
    bool mipmapped;
    uint32_t codebook_entries; /* default 256; a shorter codebook is the end of a full one */
    const void *data;
    size_t size;
    uintptr_t reserved[4];
} dctex_pvr_desc;

/* Makes a 2D texture of ready-made data, which cannot be updated in part. */
DCTEX_API dctex_result dctex_texture_load_pvr(dctex_texture *texture, const dctex_pvr_desc *desc);

/*
 * The same from a .pvr, .pvm, .dt, .tex, .dtex or .kmg file in memory. `entry` picks an archive's
 * member, from 0. A palette inside the file serves draws that name none. A .pvp or .pal file gives
 * one row of RGBA8, to use as a palette. A picture that `pvrsim encode --pad` padded has its true
 * size. The file may be packed with PRS, or gzipped if dctex was built with DCTEX_HAVE_ZLIB.
 */
DCTEX_API dctex_result dctex_texture_load_file(dctex_texture *texture, const void *bytes,
                                               size_t size, uint32_t entry);

/*
 * Creates a texture from the first in a file, labelled with the file's name. Indices get the
 * palette that `pvrsim encode` or pvrtex wrote beside it, if there is one. On failure `*texture` is
 * NULL.
 */
DCTEX_API dctex_result dctex_texture_load(dctex_context *ctx, const char *path,
                                          dctex_texture **texture);

/*
 * Whether uploads of RGB8, RGBA8 and RGB565 generate mip levels, for which the store is twiddled
 * and padded to a square. Stores of the other kind are dropped, and rebuilt by the next draw.
 */
DCTEX_API dctex_result dctex_texture_set_mipmaps(dctex_texture *texture, bool mipmaps);

/*
 * What RGB8 and RGBA8 texels and bakes are narrowed to, by truncation: ARGB4444 (the default),
 * ARGB1555 or RGB565. Stores in another format are dropped, and rebuilt by the next draw.
 */
DCTEX_API dctex_result dctex_texture_set_store_format(dctex_texture *texture, dctex_format format);

/* ---- The host store ---- */

/*
 * A slice's texels, until the next upload. NULL if they are not rows in main memory: before an
 * upload, when run-length coded, for ready-made data and for a render target. After writing to
 * them, call dctex_texture_mark_changed(), which may stall.
 */
DCTEX_API const void *dctex_texture_pixels(const dctex_texture *texture, uint32_t slice);
DCTEX_API void *dctex_texture_mutable_pixels(dctex_texture *texture, uint32_t slice);
DCTEX_API dctex_result dctex_texture_mark_changed(dctex_texture *texture, uint32_t slice);

/*
 * R8 and RG8 slices that are uploaded whole are run-length coded if that makes them smaller. True
 * decodes them and keeps them as rows; false codes them now.
 */
DCTEX_API dctex_result dctex_texture_set_dynamic(dctex_texture *texture, bool dynamic);

/* Copies out the host store of every slice, coded or not. `format` must be the texture's. */
DCTEX_API dctex_result dctex_texture_get_image(const dctex_texture *texture, uint32_t level,
                                               dctex_format format, bool bgr, void *pixels);

/* ---- Render targets and streaming maps: 2D textures, never evicted ---- */

/*
 * Any texture of colours can be a target. It keeps them in video memory alone, as RGB565; when it
 * stops being one they are copied back, which may stall. Fails if it is larger than the screen, or
 * with KOS 2.2 smaller, or if the video mode is not 16-bit.
 */
DCTEX_API dctex_result dctex_texture_set_render_target(dctex_texture *texture, bool is_target);
DCTEX_API bool dctex_texture_is_render_target(const dctex_texture *texture);

/* What each scene in the target starts from, as 0xRRGGBB. Until set, the screen's background. */
DCTEX_API dctex_result dctex_texture_set_clear_color(dctex_texture *texture, uint32_t rgb);

/* Until set, the screen's. While the two differ, going from one to the other stalls. */
DCTEX_API dctex_result dctex_texture_set_dithering(dctex_texture *texture, bool dither);

/*
 * For a texture uploaded as RGB565 without mip levels: gives video memory that no render needs, for
 * a whole new picture in rows `stride` bytes apart. Write every texel, by store queue or volatile
 * 16- or 32-bit stores, before the texture is next drawn or downloaded. The host store is left
 * behind until the next upload. May stall.
 */
DCTEX_API dctex_result dctex_texture_map_streaming(dctex_texture *texture, void **texels,
                                                   uint32_t *stride);

/* ---- Sampler state, which draws take as they are made ---- */

typedef enum dctex_filter {
    DCTEX_FILTER_NEAREST = 0,
    DCTEX_FILTER_LINEAR = 1,
} dctex_filter;

/* The PVR wraps at the padded size, so only sides that are powers of two can tile. */
typedef enum dctex_wrap {
    DCTEX_WRAP_CLAMP = 0,
    DCTEX_WRAP_REPEAT = 1,
    DCTEX_WRAP_MIRROR = 2,
} dctex_wrap;

typedef enum dctex_swizzle {
    DCTEX_SWIZZLE_RED = 0,
    DCTEX_SWIZZLE_GREEN = 1,
    DCTEX_SWIZZLE_BLUE = 2,
    DCTEX_SWIZZLE_ALPHA = 3,
    DCTEX_SWIZZLE_ZERO = 4,
    DCTEX_SWIZZLE_ONE = 5,
} dctex_swizzle;

DCTEX_API dctex_result dctex_texture_set_min_filter(dctex_texture *texture, dctex_filter filter);
DCTEX_API dctex_result dctex_texture_set_mag_filter(dctex_texture *texture, dctex_filter filter);
DCTEX_API dctex_result dctex_texture_set_wrap(dctex_texture *texture, dctex_wrap wrap);
DCTEX_API dctex_filter dctex_texture_min_filter(const dctex_texture *texture);
DCTEX_API dctex_filter dctex_texture_mag_filter(const dctex_texture *texture);
DCTEX_API dctex_wrap dctex_texture_wrap_s(const dctex_texture *texture);
DCTEX_API dctex_wrap dctex_texture_wrap_t(const dctex_texture *texture);

/* The PVR has neither. The swizzle's four channels are kept for you to read; the level is not. */
DCTEX_API dctex_result dctex_texture_set_swizzle(dctex_texture *texture, dctex_swizzle r,
                                                 dctex_swizzle g, dctex_swizzle b, dctex_swizzle a);
DCTEX_API const dctex_swizzle *dctex_texture_swizzle(const dctex_texture *texture);
DCTEX_API dctex_result dctex_texture_set_max_level(dctex_texture *texture, uint32_t level);

/* ---- Texture units: a draw that names no texture takes its unit's ---- */

DCTEX_API dctex_result dctex_texture_bind(dctex_texture *texture, uint32_t unit);
DCTEX_API dctex_result dctex_texture_unbind(dctex_texture *texture); /* from its latest unit */
DCTEX_API dctex_result dctex_unbind_unit(dctex_context *ctx, uint32_t unit);
DCTEX_API dctex_texture *dctex_bound_texture(const dctex_context *ctx, uint32_t unit);

/* ---- Facts ---- */

/* Ids are never 0 or reused. Versions rise, across all textures, with each change of texels. */
DCTEX_API uint32_t dctex_texture_id(const dctex_texture *texture);
DCTEX_API uint32_t dctex_texture_content_version(const dctex_texture *texture);

DCTEX_API dctex_target dctex_texture_target(const dctex_texture *texture);
DCTEX_API uint32_t dctex_texture_width(const dctex_texture *texture);
DCTEX_API uint32_t dctex_texture_height(const dctex_texture *texture);
DCTEX_API uint32_t dctex_texture_slices(const dctex_texture *texture);
DCTEX_API uint32_t dctex_texture_levels(const dctex_texture *texture); /* in video memory */

/* The host store's format and row size are zero for ready-made data. */
DCTEX_API dctex_format dctex_texture_upload_format(const dctex_texture *texture);
DCTEX_API dctex_format dctex_texture_format(const dctex_texture *texture);
DCTEX_API uint32_t dctex_texture_stride_bytes(const dctex_texture *texture);

DCTEX_API bool dctex_texture_is_indexed(const dctex_texture *texture); /* drawn through a bank */
DCTEX_API bool dctex_texture_needs_palette_bake(const dctex_texture *texture); /* RG8 */
DCTEX_API bool dctex_texture_is_palette(const dctex_texture *texture);

/* PVR_TXRFMT_ bits, without a palette bank. */
DCTEX_API uint32_t dctex_texture_vram_format(const dctex_texture *texture);

/* The scales are size / padded size. Multiply the UVs of your own polygons by them. */
DCTEX_API uint32_t dctex_texture_padded_width(const dctex_texture *texture);
DCTEX_API uint32_t dctex_texture_padded_height(const dctex_texture *texture);
DCTEX_API float dctex_texture_u_scale(const dctex_texture *texture);
DCTEX_API float dctex_texture_v_scale(const dctex_texture *texture);

#ifdef __cplusplus
}
#endif

#endif
