/*
 * The values that contexts and headers hold. Older C++ passes plain integers where KOS now has
 * enums, so each type here is an integer with its enum beside it.
 */
#ifndef __DC_PVR_PVR_MODES_H
#define __DC_PVR_PVR_MODES_H

#include <kos/cdefs.h>

#include <stdint.h>

typedef int32_t pvr_list_t;
enum pvr_list_type {
    PVR_LIST_NONE = -1,
    PVR_LIST_OP_POLY,
    PVR_LIST_OP_MOD,
    PVR_LIST_TR_POLY,
    PVR_LIST_TR_MOD,
    PVR_LIST_PT_POLY
};

typedef pvr_list_t pvr_list_type_t;

typedef int32_t pvr_hdr_type_t;
enum pvr_hdr_type {
    PVR_HDR_EOL,
    PVR_HDR_USERCLIP,
    PVR_HDR_OBJECT_LIST_SET,
    PVR_HDR_POLY = 4,
    PVR_HDR_SPRITE
};

typedef int32_t pvr_color_fmts_t;
enum pvr_color_fmts {
    PVR_CLRFMT_ARGBPACKED,
    PVR_CLRFMT_4FLOATS,
    PVR_CLRFMT_INTENSITY,
    PVR_CLRFMT_INTENSITY_PREV
};

typedef int32_t pvr_clip_mode_t;
enum pvr_clip_mode {
    PVR_USERCLIP_DISABLE,
    PVR_USERCLIP_INSIDE = 2,
    PVR_USERCLIP_OUTSIDE
};

/* Triangles in each stored piece of a strip. */
typedef int32_t pvr_strip_len_t;
enum pvr_strip_len {
    PVR_STRIP_LEN_1,
    PVR_STRIP_LEN_2,
    PVR_STRIP_LEN_4,
    PVR_STRIP_LEN_6
};

/* All but NONE also drop triangles of half a pixel or less. */
typedef int32_t pvr_cull_mode_t;
enum pvr_cull_mode {
    PVR_CULLING_NONE,
    PVR_CULLING_SMALL,
    PVR_CULLING_CCW,
    PVR_CULLING_CW
};

/* Depth is 1/w, so greater is nearer. */
typedef int32_t pvr_depthcmp_mode_t;
enum pvr_depthcmp_mode {
    PVR_DEPTHCMP_NEVER,
    PVR_DEPTHCMP_LESS,
    PVR_DEPTHCMP_EQUAL,
    PVR_DEPTHCMP_LEQUAL,
    PVR_DEPTHCMP_GREATER,
    PVR_DEPTHCMP_NOTEQUAL,
    PVR_DEPTHCMP_GEQUAL,
    PVR_DEPTHCMP_ALWAYS
};

typedef int32_t pvr_blend_mode_t;
enum pvr_blend_mode {
    PVR_BLEND_ZERO,
    PVR_BLEND_ONE,
    PVR_BLEND_DESTCOLOR,
    PVR_BLEND_INVDESTCOLOR,
    PVR_BLEND_SRCALPHA,
    PVR_BLEND_INVSRCALPHA,
    PVR_BLEND_DESTALPHA,
    PVR_BLEND_INVDESTALPHA
};

typedef int32_t pvr_fog_type_t;
enum pvr_fog_type {
    PVR_FOG_TABLE,
    PVR_FOG_VERTEX,
    PVR_FOG_DISABLE,
    PVR_FOG_TABLE2
};

typedef int32_t pvr_txr_shading_mode_t;
enum pvr_txr_shading_mode {
    PVR_TXRENV_REPLACE,
    PVR_TXRENV_MODULATE,
    PVR_TXRENV_DECAL,
    PVR_TXRENV_MODULATEALPHA
};

/* Before KOS 2.2 these were twice as large, so a literal 2 meant bilinear. */
typedef int32_t pvr_filter_mode_t;
enum pvr_filter_mode {
    PVR_FILTER_NEAREST,
    PVR_FILTER_BILINEAR,
    PVR_FILTER_TRILINEAR1,
    PVR_FILTER_TRILINEAR2,
    PVR_FILTER_NONE = PVR_FILTER_NEAREST
};

typedef int32_t pvr_mip_bias_t;
enum pvr_mip_bias {
    PVR_MIPBIAS_0_25 = 1,
    PVR_MIPBIAS_0_50,
    PVR_MIPBIAS_0_75,
    PVR_MIPBIAS_1_00,
    PVR_MIPBIAS_1_25,
    PVR_MIPBIAS_1_50,
    PVR_MIPBIAS_1_75,
    PVR_MIPBIAS_2_00,
    PVR_MIPBIAS_2_25,
    PVR_MIPBIAS_2_50,
    PVR_MIPBIAS_2_75,
    PVR_MIPBIAS_3_00,
    PVR_MIPBIAS_3_25,
    PVR_MIPBIAS_3_50,
    PVR_MIPBIAS_3_75,
    PVR_MIPBIAS_NORMAL = PVR_MIPBIAS_1_00
};

typedef int32_t pvr_uv_flip_t;
enum pvr_uv_flip {
    PVR_UVFLIP_NONE,
    PVR_UVFLIP_V,
    PVR_UVFLIP_U,
    PVR_UVFLIP_UV
};

typedef int32_t pvr_uv_clamp_t;
enum pvr_uv_clamp {
    PVR_UVCLAMP_NONE,
    PVR_UVCLAMP_V,
    PVR_UVCLAMP_U,
    PVR_UVCLAMP_UV
};

typedef int32_t pvr_uv_size_t;
enum pvr_uv_size {
    PVR_UV_SIZE_8,
    PVR_UV_SIZE_16,
    PVR_UV_SIZE_32,
    PVR_UV_SIZE_64,
    PVR_UV_SIZE_128,
    PVR_UV_SIZE_256,
    PVR_UV_SIZE_512,
    PVR_UV_SIZE_1024
};

typedef int32_t pvr_pixel_mode_t;
enum pvr_pixel_mode {
    PVR_PIXEL_MODE_ARGB1555,
    PVR_PIXEL_MODE_RGB565,
    PVR_PIXEL_MODE_ARGB4444,
    PVR_PIXEL_MODE_YUV422,
    PVR_PIXEL_MODE_BUMP,
    PVR_PIXEL_MODE_PAL_4BPP,
    PVR_PIXEL_MODE_PAL_8BPP
};

/* A context's texture format is these, ORed: bits 21 to 30 of the texture control word. */
#define PVR_TXRFMT_NONE 0
#define PVR_TXRFMT_ARGB1555 0x00000000
#define PVR_TXRFMT_RGB565 0x08000000
#define PVR_TXRFMT_ARGB4444 0x10000000
#define PVR_TXRFMT_YUV422 0x18000000
#define PVR_TXRFMT_BUMP 0x20000000
#define PVR_TXRFMT_PAL4BPP 0x28000000
#define PVR_TXRFMT_PAL8BPP 0x30000000
#define PVR_TXRFMT_VQ_DISABLE 0
#define PVR_TXRFMT_VQ_ENABLE 0x40000000
#define PVR_TXRFMT_TWIDDLED 0
#define PVR_TXRFMT_NONTWIDDLED 0x04000000
#define PVR_TXRFMT_POW2_STRIDE 0
#define PVR_TXRFMT_X32_STRIDE 0x02000000

/* Palette banks share their bits with the two flags above, so paletted textures take neither. */
#define PVR_TXRFMT_4BPP_PAL(bank) PVRSIM_KOS_BANK(bank, 4, 21)
#define PVR_TXRFMT_8BPP_PAL(bank) PVRSIM_KOS_BANK(bank, 8, 25)

/* A constant in range stays a constant. Any other number is checked when the program runs. */
#define PVRSIM_KOS_BANK(bank, bits, shift)                                         \
    (__builtin_constant_p(bank) ? (uint32_t)(bank) < 1024U >> (bits)               \
                                      ? (int)(bank) << (shift)                     \
                                      : pvrsim_kos_palette_bank((int)(bank), bits) \
                                : pvrsim_kos_palette_bank((int)(bank), bits))

PVRSIM_KOS_BEGIN
int pvrsim_kos_palette_bank(int bank, int bits);
PVRSIM_KOS_END

/* What a modifier triangle does to its volume. */
#define PVR_MODIFIER_OTHER_POLY 0
#define PVR_MODIFIER_INCLUDE_LAST_POLY 1
#define PVR_MODIFIER_EXCLUDE_LAST_POLY 2

#endif
