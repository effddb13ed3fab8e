/* The 32-byte headers that set the tile accelerator's state: as words, fields and masks. */
#ifndef __DC_PVR_PVR_HEADER_H
#define __DC_PVR_PVR_HEADER_H

#include <dc/pvr/pvr_mem.h>
#include <dc/pvr/pvr_modes.h>
#include <dc/pvr/pvr_regs.h>

#include <stdbool.h>

/* The first word of each kind of packet. */
#define PVR_CMD_USERCLIP 0x20000000
#define PVR_CMD_MODIFIER 0x80000000
#define PVR_CMD_POLYHDR 0x80840000
#define PVR_CMD_SPRITE 0xA0000000
#define PVR_CMD_VERTEX 0xE0000000
#define PVR_CMD_VERTEX_EOL 0xF0000000

/* Fields of the parameter control word. */
#define PVR_TA_CMD_TYPE GENMASK(26, 24)
#define PVR_TA_CMD_USERCLIP GENMASK(17, 16)
#define PVR_TA_CMD_MODIFIER BIT(7)
#define PVR_TA_CMD_MODIFIERMODE BIT(6)
#define PVR_TA_CMD_CLRFMT GENMASK(5, 4)
#define PVR_TA_CMD_TXRENABLE BIT(3)
#define PVR_TA_CMD_SPECULAR BIT(2)
#define PVR_TA_CMD_SHADE BIT(1)
#define PVR_TA_CMD_UVFMT BIT(0)

/* Fields of the ISP word. */
#define PVR_TA_PM1_DEPTHCMP GENMASK(31, 29)
#define PVR_TA_PM1_MODIFIERINST GENMASK(30, 29)
#define PVR_TA_PM1_CULLING GENMASK(28, 27)
#define PVR_TA_PM1_DEPTHWRITE BIT(26)
#define PVR_TA_PM1_TXRENABLE BIT(25)

/* Fields of the TSP word. */
#define PVR_TA_PM2_SRCBLEND GENMASK(31, 29)
#define PVR_TA_PM2_DSTBLEND GENMASK(28, 26)
#define PVR_TA_PM2_SRCENABLE BIT(25)
#define PVR_TA_PM2_DSTENABLE BIT(24)
#define PVR_TA_PM2_FOG GENMASK(23, 22)
#define PVR_TA_PM2_CLAMP BIT(21)
#define PVR_TA_PM2_ALPHA BIT(20)
#define PVR_TA_PM2_TXRALPHA BIT(19)
#define PVR_TA_PM2_UVFLIP GENMASK(18, 17)
#define PVR_TA_PM2_UVCLAMP GENMASK(16, 15)
#define PVR_TA_PM2_FILTER GENMASK(14, 13)
#define PVR_TA_PM2_MIPBIAS GENMASK(11, 8)
#define PVR_TA_PM2_TXRENV GENMASK(7, 6)
#define PVR_TA_PM2_USIZE GENMASK(5, 3)
#define PVR_TA_PM2_VSIZE GENMASK(2, 0)

/* Fields of the texture control word. */
#define PVR_TA_PM3_MIPMAP BIT(31)
#define PVR_TA_PM3_TXRFMT GENMASK(30, 21)

/* A texture's address as a header holds it: its offset in VRAM, in units of 8 bytes. */
typedef uint32_t pvr_txr_ptr_t;

static inline pvr_txr_ptr_t to_pvr_txr_ptr(pvr_ptr_t address)
{
    return (pvr_txr_ptr_t)((uintptr_t)address % PVR_RAM_SIZE / 8);
}

#define pvr_to_pvr_txr_ptr(address) to_pvr_txr_ptr(address)

__extension__ typedef struct pvr_poly_hdr_cmd {
    bool uvfmt_f16 : 1, gouraud : 1, oargb_en : 1, txr_en : 1;
    uint32_t color_fmt : 2;
    bool mod_normal : 1, modifier_en : 1;
    uint32_t : 8, clip_mode : 2, strip_len : 2, : 3;
    bool auto_strip_len : 1;
    uint32_t list_type : 3, : 1;
    bool strip_end : 1;
    uint32_t hdr_type : 3;
} pvr_poly_hdr_cmd_t;

__extension__ typedef struct pvr_poly_hdr_mode1 {
    uint32_t : 25;
    bool txr_en : 1, depth_write_dis : 1;
    uint32_t culling : 2, depth_cmp : 3;
} pvr_poly_hdr_mode1_t;

__extension__ typedef struct pvr_poly_hdr_mode2 {
    uint32_t v_size : 3, u_size : 3, shading : 2, mip_bias : 4;
    bool supersampling : 1;
    uint32_t filter_mode : 2;
    bool v_clamp : 1, u_clamp : 1, v_flip : 1, u_flip : 1;
    bool txralpha_dis : 1, alpha : 1, fog_clamp : 1;
    uint32_t fog_type : 2;
    bool blend_dst_acc2 : 1, blend_src_acc2 : 1;
    uint32_t blend_dst : 3, blend_src : 3;
} pvr_poly_hdr_mode2_t;

__extension__ typedef struct pvr_poly_hdr_mode3 {
    pvr_txr_ptr_t txr_base : 25;
    bool x32stride : 1, nontwiddled : 1;
    uint32_t pixel_mode : 3;
    bool vq_en : 1, mipmap_en : 1;
} pvr_poly_hdr_mode3_t;

/* One type serves every kind of header. The kind decides what the last four words mean. */
__extension__ typedef struct __aligned(32) pvr_poly_hdr
{
    union {
        uint32_t cmd;
        pvr_poly_hdr_cmd_t m0;
    };
    union {
        uint32_t mode1;
        pvr_poly_hdr_mode1_t m1;
    };
    union {
        uint32_t mode2, mode2_0;
        pvr_poly_hdr_mode2_t m2;
    };
    union {
        uint32_t mode3, mode3_0;
        pvr_poly_hdr_mode3_t m3;
    };
    union {
        struct { /* the face colour for intensities */
            float a, r, g, b;
        };
        struct { /* the words that apply inside a modifier volume */
            uint32_t mode2_1, mode3_1;
        };
        struct {
            pvr_poly_hdr_mode2_t m2;
            pvr_poly_hdr_mode3_t m3;
        } modifier;
        struct { /* a sprite's colours */
            uint32_t argb, oargb;
        };
        struct { /* a clip rectangle, in tiles */
            uint32_t start_x, start_y, end_x, end_y;
        };
        struct { /* a polygon header's padding, before KOS 2.2 */
            uint32_t d1, d2;
            union {
                uint32_t d3, d5;
            };
            union {
                uint32_t d4, d6;
            };
        };
    };
}
pvr_poly_hdr_t;

typedef pvr_poly_hdr_t pvr_poly_ic_hdr_t, pvr_poly_mod_hdr_t, pvr_sprite_hdr_t, pvr_mod_hdr_t;

/* Their struct tags. */
#define pvr_poly_ic_hdr pvr_poly_hdr
#define pvr_poly_mod_hdr pvr_poly_hdr
#define pvr_sprite_hdr pvr_poly_hdr
#define pvr_mod_hdr pvr_poly_hdr

#endif
