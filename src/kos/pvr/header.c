/* Contexts become headers. A value too wide for its field is cut, as KOS cuts it. */
#include "kos/report.h"

#include <dc/pvr.h>

/* What a context says about one volume. */
struct shading {
    pvr_blend_mode_t source, destination;
    bool source_select, destination_select;
    pvr_fog_type_t fog;
    bool clamp, alpha;
    const struct pvrsim_kos_texture *texture;
};

/* `volume` is empty, or 2 for the members that apply inside a modifier volume. */
#define SHADING(context, volume)                                                                 \
    ((struct shading){ (context)->blend.src##volume, (context)->blend.dst##volume,               \
                       (context)->blend.src_enable##volume, (context)->blend.dst_enable##volume, \
                       (context)->gen.fog_type##volume, (context)->gen.color_clamp##volume,      \
                       (context)->gen.alpha##volume, &(context)->txr##volume })

/* The lowest set bit decides, so 640 gives 128; and the field wraps, so 4 gives 1024. */
static uint32_t size_field(int side)
{
    return (side ? __builtin_ctz(side) : 32) - 3;
}

static void compile_shading(struct shading shading, pvr_poly_hdr_mode2_t *tsp, uint32_t *tcw)
{
    tsp->blend_src = shading.source;
    tsp->blend_dst = shading.destination;
    tsp->blend_src_acc2 = shading.source_select;
    tsp->blend_dst_acc2 = shading.destination_select;
    tsp->fog_type = shading.fog;
    tsp->fog_clamp = shading.clamp;
    tsp->alpha = shading.alpha;

    const struct pvrsim_kos_texture *texture = shading.texture;
    if (!texture->enable)
        return;
    SEND_EVENT(EVENT_COMPILE, .compile = { .base = (uintptr_t)texture->base,
                                           .width = texture->width,
                                           .height = texture->height,
                                           .format = texture->format,
                                           .mipmap = texture->mipmap });
    tsp->txralpha_dis = texture->alpha;
    tsp->u_flip = texture->uv_flip & PVR_UVFLIP_U;
    tsp->v_flip = texture->uv_flip & PVR_UVFLIP_V;
    tsp->u_clamp = texture->uv_clamp & PVR_UVCLAMP_U;
    tsp->v_clamp = texture->uv_clamp & PVR_UVCLAMP_V;
    tsp->filter_mode = texture->filter;
    tsp->mip_bias = texture->mipmap_bias;
    tsp->shading = texture->env;
    tsp->u_size = size_field(texture->width);
    tsp->v_size = size_field(texture->height);
    *tcw = (uint32_t)texture->format | to_pvr_txr_ptr(texture->base) |
           (texture->mipmap ? PVR_TA_PM3_MIPMAP : 0);
}

/* For both kinds of context. */
#define COMPILE_COMMON(header, context)                                       \
    do {                                                                      \
        (header)->m0.list_type = (context)->list_type;                        \
        (header)->m0.clip_mode = (context)->gen.clip_mode;                    \
        (header)->m0.oargb_en = (context)->gen.specular;                      \
        (header)->m0.txr_en = (header)->m1.txr_en = (context)->txr.enable;    \
        (header)->m1.culling = (context)->gen.culling;                        \
        (header)->m1.depth_cmp = (context)->depth.comparison;                 \
        (header)->m1.depth_write_dis = (context)->depth.write;                \
        compile_shading(SHADING(context, ), &(header)->m2, &(header)->mode3); \
    } while (0)

static void start_header(pvr_poly_hdr_t *header, uint32_t pcw)
{
    memset(header, 0, sizeof *header);
    header->cmd = pcw;
}

static void compile_polygon(pvr_poly_hdr_t *header, const pvr_poly_cxt_t *context)
{
    start_header(header, PVR_CMD_POLYHDR);
    COMPILE_COMMON(header, context);
    header->m0.gouraud = context->gen.shading;
    header->m0.color_fmt = context->fmt.color;
    header->m0.uvfmt_f16 = context->fmt.uv;
    header->m0.modifier_en = context->fmt.modifier;
    header->m0.mod_normal = context->gen.modifier_mode;
}

/* Programs keep headers in memory from malloc, which the type's alignment must not fault on. */
static void deliver(void *destination, const pvr_poly_hdr_t *header)
{
    memcpy(destination, header, sizeof *header);
}

void pvr_poly_compile(pvr_poly_hdr_t *dst, const pvr_poly_cxt_t *src)
{
    NATIVE_CALL();
    pvr_poly_hdr_t header;
    compile_polygon(&header, src);
    if (header.m0.modifier_en && header.m0.mod_normal) {
        header.mode2_1 = header.mode2;
        header.mode3_1 = header.mode3;
    }
    deliver(dst, &header);
}

void pvr_poly_mod_compile(pvr_poly_mod_hdr_t *dst, const pvr_poly_cxt_t *src)
{
    NATIVE_CALL();
    pvr_poly_hdr_t header;
    compile_polygon(&header, src);
    compile_shading(SHADING(src, 2), &header.modifier.m2, &header.mode3_1);
    deliver(dst, &header);
}

void pvr_sprite_compile(pvr_sprite_hdr_t *dst, const pvr_sprite_cxt_t *src)
{
    NATIVE_CALL();
    pvr_sprite_hdr_t header;
    start_header(&header, PVR_CMD_SPRITE | PVR_TA_CMD_UVFMT);
    COMPILE_COMMON(&header, src);
    header.argb = 0xFFFFFFFF;
    deliver(dst, &header);
}

void pvr_mod_compile(pvr_mod_hdr_t *dst, pvr_list_t list, uint32_t mode, uint32_t cull)
{
    pvr_mod_hdr_t header;
    start_header(&header, PVR_CMD_MODIFIER);
    header.m0.list_type = list;
    header.m0.mod_normal =
        mode == PVR_MODIFIER_INCLUDE_LAST_POLY || mode == PVR_MODIFIER_EXCLUDE_LAST_POLY;
    header.mode1 = FIELD_PREP(PVR_TA_PM1_MODIFIERINST, mode);
    header.m1.culling = cull;
    deliver(dst, &header);
}

int pvrsim_kos_palette_bank(int bank, int bits)
{
    NATIVE_CALL();
    if ((uint32_t)bank >= (bits == 4 ? 64U : 4U))
        SEND_EVENT(EVENT_PALETTE_BANK, .bank = { bank, bits });
    return (int)((uint32_t)bank << (bits == 4 ? 21 : 25));
}
