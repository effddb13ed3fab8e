/* Pixel formats, and the layout in video memory that each upload format gets. */
#ifndef TEXTURE_SHAPE_H
#define TEXTURE_SHAPE_H

#include "texture/objects.h"

#include <kos/version.h>

/* Whether KOS has pvr_scene_begin_rtt(). Without it, a target is always the size of the screen. */
#ifndef DCTEX_SIZED_TARGETS
#define DCTEX_SIZED_TARGETS (KOS_VERSION_MAJOR > 2 || KOS_VERSION_MINOR > 2)
#endif

const char *dct_format_name(dctex_format format);

/* TEXEL_RESERVED for a format that the PVR does not have. */
enum texel_format dct_texel_format(dctex_format format);
dctex_format dct_public_format(enum texel_format format);

/* A texel of an RGB8, RGBA8 or RGB565 row, as ARGB8888. */
uint32_t dct_row_color(const uint8_t *row, dctex_format format, uint32_t x);

static inline void dct_put_rgba8(uint8_t *out, uint32_t argb)
{
    out[0] = argb >> 16;
    out[1] = argb >> 8;
    out[2] = argb;
    out[3] = argb >> 24;
}

/* Copies texels, perhaps onto themselves. */
void dct_copy_texels(void *to, const void *from, size_t count, dctex_format format, bool bgr);

/* Lays out rows of this format and size as the texture's settings ask, or as a render target. */
struct shape dct_lay_out(const dctex_texture *texture, struct shape rows, bool as_target);
bool dct_same_layout(const struct shape *a, const struct shape *b);

/* Checks the size, and lays out a texture that is uploaded as rows. */
dctex_result dct_shape_of_rows(const dctex_texture *texture, dctex_format format, uint32_t width,
                               uint32_t height, uint32_t slices, struct shape *shape);
dctex_result dct_check_size(dctex_context *ctx, dctex_target target, uint32_t width,
                            uint32_t height, uint32_t slices);

uint32_t dct_fewest_slices(dctex_target target);

/* The same texels, as a bake holds them. */
struct shape dct_baked_shape(const dctex_texture *texture);
uint32_t dct_format_word(const struct texel_layout *layout);

static inline bool dct_has_indices(const struct shape *shape)
{
    return shape->format == DCTEX_FORMAT_R8 || shape->format == DCTEX_FORMAT_RG8 ||
           shape->format == DCTEX_FORMAT_R4;
}

static inline pvr_ptr_t dct_texture_address(const struct store *store, const struct shape *shape)
{
    return (uint8_t *)store->vram + shape->base_offset;
}

static inline uint32_t dct_row_bytes(const struct shape *shape)
{
    return shape->width * dctex_bytes_per_pixel(shape->format);
}

#endif
