/* The chip's registers under KOS's names, and where its memory lies. */
#ifndef __DC_PVR_PVR_REGS_H
#define __DC_PVR_PVR_REGS_H

#include <kos/regfield.h>
#include <pvrsim/addresses.h>

#include <stdint.h>

PVRSIM_KOS_BEGIN

/*
 * Registers are calls here, because reading and writing them has effects; so PVR_GET cannot be
 * assigned to. An offset outside the register block is reported, reads 0 and is not written.
 */
#define PVR_GET(offset) pvrsim_kos_get_register((uint32_t)(offset))
#define PVR_SET(offset, value) pvrsim_kos_set_register((uint32_t)(offset), (uint32_t)(value))

uint32_t pvrsim_kos_get_register(uint32_t offset);
void pvrsim_kos_set_register(uint32_t offset, uint32_t value);

#define PVR_ID 0x000
#define PVR_REVISION 0x004
#define PVR_RESET 0x008
#define PVR_ISP_START 0x014
#define PVR_UNK_0018 0x018
#define PVR_ISP_VERTBUF_ADDR 0x020
#define PVR_ISP_TILEMAT_ADDR 0x02C
#define PVR_SPANSORT_CFG 0x030
#define PVR_BORDER_COLOR 0x040
#define PVR_FB_CFG_1 0x044
#define PVR_FB_CFG_2 0x048
#define PVR_RENDER_MODULO 0x04C
#define PVR_FB_ADDR 0x050
#define PVR_FB_IL_ADDR 0x054
#define PVR_FB_SIZE 0x05C
#define PVR_RENDER_ADDR 0x060
#define PVR_RENDER_ADDR_2 0x064
#define PVR_PCLIP_X 0x068
#define PVR_PCLIP_Y 0x06C
#define PVR_CHEAP_SHADOW 0x074
#define PVR_OBJECT_CLIP 0x078
#define PVR_UNK_007C 0x07C
#define PVR_UNK_0080 0x080
#define PVR_TEXTURE_CLIP 0x084
#define PVR_BGPLANE_Z 0x088
#define PVR_BGPLANE_CFG 0x08C
#define PVR_UNK_0098 0x098
#define PVR_UNK_00A0 0x0A0
#define PVR_UNK_00A8 0x0A8
#define PVR_FOG_TABLE_COLOR 0x0B0
#define PVR_FOG_VERTEX_COLOR 0x0B4
#define PVR_FOG_DENSITY 0x0B8
#define PVR_COLOR_CLAMP_MAX 0x0BC
#define PVR_COLOR_CLAMP_MIN 0x0C0
#define PVR_GUN_POS 0x0C4
#define PVR_HPOS_IRQ 0x0C8
#define PVR_VPOS_IRQ 0x0CC
#define PVR_IL_CFG 0x0D0
#define PVR_BORDER_X 0x0D4
#define PVR_SCAN_CLK 0x0D8
#define PVR_BORDER_Y 0x0DC
#define PVR_TEXTURE_MODULO 0x0E4
#define PVR_VIDEO_CFG 0x0E8
#define PVR_BITMAP_X 0x0EC
#define PVR_BITMAP_Y 0x0F0
#define PVR_SCALER_CFG 0x0F4
#define PVR_PALETTE_CFG 0x108
#define PVR_SYNC_STATUS 0x10C
#define PVR_UNK_0110 0x110
#define PVR_UNK_0114 0x114
#define PVR_UNK_0118 0x118
#define PVR_TA_OPB_START 0x124
#define PVR_TA_VERTBUF_START 0x128
#define PVR_TA_OPB_END 0x12C
#define PVR_TA_VERTBUF_END 0x130
#define PVR_TA_OPB_POS 0x134
#define PVR_TA_VERTBUF_POS 0x138
#define PVR_TILEMAT_CFG 0x13C
#define PVR_OPB_CFG 0x140
#define PVR_TA_INIT 0x144
#define PVR_YUV_ADDR 0x148
#define PVR_YUV_CFG 0x14C
#define PVR_YUV_STAT 0x150
#define PVR_UNK_0160 0x160
#define PVR_TA_OPB_INIT 0x164
#define PVR_FOG_TABLE_BASE 0x200
#define PVR_PALETTE_TABLE_BASE 0x1000

/* Values and fields of those registers. */
#define PVR_RESET_NONE 0
#define PVR_RESET_TA 1
#define PVR_RESET_ISPTSP 2
#define PVR_RESET_ALL 0xFFFFFFFF
#define PVR_ISP_START_GO 0xFFFFFFFF
#define PVR_TA_INIT_GO 0x80000000
#define PVR_TXR_STRIDE_MULT GENMASK(4, 0)
#define PVR_SCALER_CFG_VSCALE_FACTOR GENMASK(15, 0)
#define PVR_SCALER_CFG_FSAA BIT(16)

/* Destinations for the store queues and DMA. They cannot be dereferenced. */
#define PVR_RAM_BASE_64_P0 0x04000000
#define PVR_RAM_BASE_32_P0 0x05000000
#define PVR_TA_INPUT 0x10000000
#define PVR_TA_YUV_CONV 0x10800000
#define PVR_TA_TEX_MEM 0x11000000
#define PVR_TA_TEX_MEM_32 0x13000000

/* The 64-bit and the 32-bit view of VRAM. Their low 29 bits are the console's. */
#define PVR_RAM_INT_BASE PVRSIM_VRAM64_WINDOW
#define PVR_RAM_BASE PVRSIM_VRAM32_WINDOW
#define PVR_RAM_SIZE_MB 8
#define PVR_RAM_SIZE (PVR_RAM_SIZE_MB << 20)
#define PVR_RAM_INT_TOP (PVR_RAM_INT_BASE + PVR_RAM_SIZE)
#define PVR_RAM_TOP (PVR_RAM_BASE + PVR_RAM_SIZE)

PVRSIM_KOS_END

#endif
