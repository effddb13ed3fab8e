/* Contexts filled with KOS's defaults. */
#include <dc/pvr.h>

#include <string.h>

static bool blends(pvr_list_t list)
{
    return list >= PVR_LIST_TR_POLY;
}

/* Members are set one by one, so that padding stays zero for programs that compare contexts. */
static void set_texture(struct pvrsim_kos_texture *texture, pvr_list_t list, int format, int width,
                        int height, pvr_ptr_t base, pvr_filter_mode_t filter)
{
    texture->enable = true;
    texture->base = base;
    texture->format = format;
    texture->width = width;
    texture->height = height;
    texture->filter = filter;
    texture->mipmap_bias = PVR_MIPBIAS_NORMAL;
    texture->env = blends(list) ? PVR_TXRENV_MODULATEALPHA : PVR_TXRENV_MODULATE;
}

#define SET_DEFAULTS(context, list)                                                   \
    do {                                                                              \
        memset(context, 0, sizeof *(context));                                        \
        (context)->list_type = (list);                                                \
        (context)->gen.alpha = blends(list);                                          \
        (context)->gen.culling = PVR_CULLING_CCW;                                     \
        (context)->gen.fog_type = PVR_FOG_DISABLE;                                    \
        (context)->depth.comparison = PVR_DEPTHCMP_GREATER;                           \
        (context)->blend.src = blends(list) ? PVR_BLEND_SRCALPHA : PVR_BLEND_ONE;     \
        (context)->blend.dst = blends(list) ? PVR_BLEND_INVSRCALPHA : PVR_BLEND_ZERO; \
    } while (0)

void pvr_poly_cxt_col(pvr_poly_cxt_t *dst, pvr_list_t list)
{
    SET_DEFAULTS(dst, list);
    dst->gen.shading = PVR_SHADE_GOURAUD;
}

void pvr_poly_cxt_txr(pvr_poly_cxt_t *dst, pvr_list_t list, int format, int width, int height,
                      pvr_ptr_t base, pvr_filter_mode_t filter)
{
    pvr_poly_cxt_col(dst, list);
    set_texture(&dst->txr, list, format, width, height, base, filter);
}

void pvr_poly_cxt_col_mod(pvr_poly_cxt_t *dst, pvr_list_t list)
{
    pvr_poly_cxt_col(dst, list);
    dst->fmt.modifier = PVR_MODIFIER_ENABLE;
    dst->gen.modifier_mode = PVR_MODIFIER_NORMAL;
    dst->gen.alpha2 = dst->gen.alpha;
    dst->gen.fog_type2 = dst->gen.fog_type;
    dst->blend.src2 = dst->blend.src;
    dst->blend.dst2 = dst->blend.dst;
}

void pvr_poly_cxt_txr_mod(pvr_poly_cxt_t *dst, pvr_list_t list, int format, int width, int height,
                          pvr_ptr_t base, pvr_filter_mode_t filter, int format2, int width2,
                          int height2, pvr_ptr_t base2, pvr_filter_mode_t filter2)
{
    pvr_poly_cxt_col_mod(dst, list);
    set_texture(&dst->txr, list, format, width, height, base, filter);
    set_texture(&dst->txr2, list, format2, width2, height2, base2, filter2);
}

void pvr_sprite_cxt_col(pvr_sprite_cxt_t *dst, pvr_list_t list)
{
    SET_DEFAULTS(dst, list);
}

void pvr_sprite_cxt_txr(pvr_sprite_cxt_t *dst, pvr_list_t list, int format, int width, int height,
                        pvr_ptr_t base, pvr_filter_mode_t filter)
{
    pvr_sprite_cxt_col(dst, list);
    set_texture(&dst->txr, list, format, width, height, base, filter);
}
