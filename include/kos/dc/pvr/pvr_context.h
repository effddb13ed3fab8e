/* Contexts describe how to draw, field by field, and compile to the words that KOS makes. */
#ifndef __DC_PVR_PVR_CONTEXT_H
#define __DC_PVR_PVR_CONTEXT_H

#include <dc/pvr/pvr_header.h>

PVRSIM_KOS_BEGIN

struct pvrsim_kos_depth {
    pvr_depthcmp_mode_t comparison;
    bool write; /* true switches writing off */
};

struct pvrsim_kos_texture {
    bool enable;
    pvr_filter_mode_t filter;
    bool mipmap;
    pvr_mip_bias_t mipmap_bias;
    pvr_uv_flip_t uv_flip;
    pvr_uv_clamp_t uv_clamp;
    bool alpha; /* true switches the texture's alpha off */
    pvr_txr_shading_mode_t env;
    int width, height; /* powers of two from 8 to 1024 */
    int format;        /* PVR_TXRFMT_ values */
    pvr_ptr_t base;
};

/* Members that end in 2 apply inside a modifier volume. */
typedef struct {
    pvr_list_t list_type;
    struct {
        bool alpha;
        bool shading; /* Gouraud */
        pvr_fog_type_t fog_type;
        pvr_cull_mode_t culling;
        bool color_clamp;
        pvr_clip_mode_t clip_mode;
        bool modifier_mode; /* two sets of parameters, in place of a cheap shadow */
        bool specular;      /* add the offset colour */
        bool alpha2;
        pvr_fog_type_t fog_type2;
        bool color_clamp2;
    } gen;
    struct {
        pvr_blend_mode_t src, dst;
        bool src_enable, dst_enable; /* use the second accumulation buffer */
        pvr_blend_mode_t src2, dst2;
        bool src_enable2, dst_enable2;
    } blend;
    struct {
        pvr_color_fmts_t color;
        bool uv;       /* 16 bits each */
        bool modifier; /* react to modifier volumes */
    } fmt;
    struct pvrsim_kos_depth depth;
    struct pvrsim_kos_texture txr, txr2;
} pvr_poly_cxt_t;

typedef struct {
    pvr_list_t list_type;
    struct {
        bool alpha;
        pvr_fog_type_t fog_type;
        pvr_cull_mode_t culling;
        bool color_clamp;
        pvr_clip_mode_t clip_mode;
        bool specular;
    } gen;
    struct {
        pvr_blend_mode_t src, dst;
        bool src_enable, dst_enable;
    } blend;
    struct pvrsim_kos_depth depth;
    struct pvrsim_kos_texture txr;
} pvr_sprite_cxt_t;

/*
 * These fill a whole context with defaults: nearer wins, counter-clockwise triangles are culled,
 * and outside the opaque lists the source's alpha blends.
 */
void pvr_poly_cxt_col(pvr_poly_cxt_t *dst, pvr_list_t list);
void pvr_poly_cxt_txr(pvr_poly_cxt_t *dst, pvr_list_t list, int format, int width, int height,
                      pvr_ptr_t base, pvr_filter_mode_t filter);
void pvr_poly_cxt_col_mod(pvr_poly_cxt_t *dst, pvr_list_t list);
void pvr_poly_cxt_txr_mod(pvr_poly_cxt_t *dst, pvr_list_t list, int format, int width, int height,
                          pvr_ptr_t base, pvr_filter_mode_t filter, int format2, int width2,
                          int height2, pvr_ptr_t base2, pvr_filter_mode_t filter2);
void pvr_sprite_cxt_col(pvr_sprite_cxt_t *dst, pvr_list_t list);
void pvr_sprite_cxt_txr(pvr_sprite_cxt_t *dst, pvr_list_t list, int format, int width, int height,
                        pvr_ptr_t base, pvr_filter_mode_t filter);

/* These write all eight words; the ones that KOS leaves undefined are zero. */
void pvr_poly_compile(pvr_poly_hdr_t *dst, const pvr_poly_cxt_t *src);
void pvr_poly_mod_compile(pvr_poly_mod_hdr_t *dst, const pvr_poly_cxt_t *src);
void pvr_sprite_compile(pvr_sprite_hdr_t *dst, const pvr_sprite_cxt_t *src);
void pvr_mod_compile(pvr_mod_hdr_t *dst, pvr_list_t list, uint32_t mode, uint32_t cull);

PVRSIM_KOS_END

#endif
