/* Handlers for the events of the chip. The driver's own work goes on beside them. */
#ifndef __DC_ASIC_H
#define __DC_ASIC_H

#include <kos/cdefs.h>
#include <stdint.h>

PVRSIM_KOS_BEGIN

/* A bit of SB_ISTNRM, or from 0x200 one of SB_ISTERR. */
#define ASIC_EVT_PVR_RENDERDONE_VIDEO 0x000
#define ASIC_EVT_PVR_RENDERDONE_ISP 0x001
#define ASIC_EVT_PVR_RENDERDONE_TSP 0x002
#define ASIC_EVT_PVR_VBLANK_BEGIN 0x003
#define ASIC_EVT_PVR_VBLANK_END 0x004
#define ASIC_EVT_PVR_YUV_DONE 0x006
#define ASIC_EVT_PVR_OPAQUEDONE 0x007
#define ASIC_EVT_PVR_OPAQUEMODDONE 0x008
#define ASIC_EVT_PVR_TRANSDONE 0x009
#define ASIC_EVT_PVR_TRANSMODDONE 0x00A
#define ASIC_EVT_PVR_DMA 0x013
#define ASIC_EVT_PVR_PTDONE 0x015
#define ASIC_EVT_PVR_ISP_OUTOFMEM 0x200
#define ASIC_EVT_PVR_STRIP_HALT 0x201
#define ASIC_EVT_PVR_PARAM_OUTOFMEM 0x202
#define ASIC_EVT_PVR_OPB_OUTOFMEM 0x203
#define ASIC_EVT_PVR_TA_INPUT_ERR 0x204
#define ASIC_EVT_PVR_TA_INPUT_OVERFLOW 0x205

/* SB_ISTNRM, SB_ISTEXT and SB_ISTERR. */
#define ASIC_ACK_A 0xA05F6900
#define ASIC_ACK_B 0xA05F6904
#define ASIC_ACK_C 0xA05F6908

/* Levels, which make no difference here. */
#define ASIC_IRQ9 0
#define ASIC_IRQB 1
#define ASIC_IRQD 2
#define ASIC_IRQ_DEFAULT ASIC_IRQ9

typedef void (*asic_evt_handler)(uint32_t code, void *data);

typedef struct {
    asic_evt_handler hdl;
    void *data;
} asic_evt_handler_entry_t;

/* Returns the one that it replaces. */
asic_evt_handler_entry_t asic_evt_set_handler(uint16_t code, asic_evt_handler handler, void *data);
void asic_evt_remove_handler(uint16_t code);

/* The blank is enabled from the start, and the chip's other events by pvr_init(). */
void asic_evt_enable(uint16_t code, uint8_t level);
void asic_evt_disable(uint16_t code, uint8_t level);
void asic_evt_disable_all(void);

PVRSIM_KOS_END

#endif
