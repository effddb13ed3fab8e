/* What a texture can be asked. */
#include "texture/shape.h"
#include "texture/slice.h"

const char *dctex_texture_label(const dctex_texture *texture)
{
    return texture ? texture->label : "";
}

const dctex_swizzle *dctex_texture_swizzle(const dctex_texture *texture)
{
    return texture ? texture->swizzle : NULL;
}

dctex_filter dctex_texture_min_filter(const dctex_texture *texture)
{
    return texture ? texture->min_filter : DCTEX_FILTER_NEAREST;
}

dctex_filter dctex_texture_mag_filter(const dctex_texture *texture)
{
    return texture ? texture->mag_filter : DCTEX_FILTER_NEAREST;
}

dctex_wrap dctex_texture_wrap_s(const dctex_texture *texture)
{
    return texture ? texture->wrap : DCTEX_WRAP_CLAMP;
}

dctex_wrap dctex_texture_wrap_t(const dctex_texture *texture)
{
    return dctex_texture_wrap_s(texture);
}

uint32_t dctex_texture_id(const dctex_texture *texture)
{
    return texture ? texture->id : 0;
}

uint32_t dctex_texture_content_version(const dctex_texture *texture)
{
    return texture ? texture->version : 0;
}

dctex_target dctex_texture_target(const dctex_texture *texture)
{
    return texture ? texture->target : DCTEX_TARGET_2D;
}

uint32_t dctex_texture_width(const dctex_texture *texture)
{
    return texture ? texture->shape.width : 0;
}

uint32_t dctex_texture_height(const dctex_texture *texture)
{
    return texture ? texture->shape.height : 0;
}

uint32_t dctex_texture_slices(const dctex_texture *texture)
{
    return texture ? texture->shape.slice_count : 0;
}

uint32_t dctex_texture_levels(const dctex_texture *texture)
{
    return dctex_texture_slices(texture) ? texel_level_count(&texture->shape.layout) : 0;
}

dctex_format dctex_texture_upload_format(const dctex_texture *texture)
{
    return texture ? texture->shape.format : DCTEX_FORMAT_NONE;
}

dctex_format dctex_texture_format(const dctex_texture *texture)
{
    return texture && !texture->shape.ready_made ? texture->shape.format : DCTEX_FORMAT_NONE;
}

uint32_t dctex_texture_stride_bytes(const dctex_texture *texture)
{
    return dctex_texture_width(texture) * dctex_bytes_per_pixel(dctex_texture_format(texture));
}

bool dctex_texture_is_indexed(const dctex_texture *texture)
{
    return texture && dct_has_indices(&texture->shape) && dct_wants_store(texture, &texture->shape);
}

bool dctex_texture_needs_palette_bake(const dctex_texture *texture)
{
    return dctex_texture_upload_format(texture) == DCTEX_FORMAT_RG8;
}

bool dctex_texture_is_palette(const dctex_texture *texture)
{
    return texture && texture->ctx->palette == texture;
}

uint32_t dctex_texture_vram_format(const dctex_texture *texture)
{
    return dctex_texture_slices(texture) ? dct_format_word(&texture->shape.layout) : 0;
}

uint32_t dctex_texture_padded_width(const dctex_texture *texture)
{
    return dctex_texture_slices(texture) ? 1U << texture->shape.layout.log2_width : 0;
}

uint32_t dctex_texture_padded_height(const dctex_texture *texture)
{
    return dctex_texture_slices(texture) ? 1U << texture->shape.layout.log2_height : 0;
}

float dctex_texture_u_scale(const dctex_texture *texture)
{
    uint32_t padded = dctex_texture_padded_width(texture);
    return padded ? (float)texture->shape.width / (float)padded : 0;
}

float dctex_texture_v_scale(const dctex_texture *texture)
{
    uint32_t padded = dctex_texture_padded_height(texture);
    return padded ? (float)texture->shape.height / (float)padded : 0;
}

const void *dctex_texture_pixels(const dctex_texture *texture, uint32_t slice)
{
    if (slice >= dctex_texture_slices(texture) || texture->shape.ready_made)
        return NULL;
    const struct host_texels *host = &texture->slices[slice].host;
    return host->packed ? NULL : host->bytes;
}

void *dctex_texture_mutable_pixels(dctex_texture *texture, uint32_t slice)
{
    return (void *)dctex_texture_pixels(texture, slice);
}

bool dctex_texture_is_render_target(const dctex_texture *texture)
{
    return texture && texture->is_target;
}

pvr_ptr_t dctex_texture_vram_pointer(const dctex_texture *texture, uint32_t slice)
{
    if (slice >= dctex_texture_slices(texture))
        return NULL;
    const struct slice *found = &texture->slices[slice];
    if (dctex_texture_needs_palette_bake(texture))
        return found->bakes ? found->bakes->store->vram : NULL;
    return found->store ? dct_texture_address(found->store, &texture->shape) : NULL;
}

bool dctex_texture_is_ready(const dctex_texture *texture)
{
    if (!texture || !texture->slices)
        return false;
    if (dct_uploads_early(texture, &texture->shape))
        for (uint32_t i = 0; i < texture->shape.slice_count; i++)
            if (!texture->slices[i].store || texture->slices[i].queued)
                return false;
    return true;
}
