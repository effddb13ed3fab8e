/*
 * The bus to the sound chip. In its memory, offset 0x21000 counts 4410 a second, and each channel's
 * position is where KOS's driver keeps it. Anything else on the bus reads as 0.
 */
#ifndef __DC_G2BUS_H
#define __DC_G2BUS_H

#include <kos/irq.h>
#include <kos/regfield.h>

#include <stddef.h>
#include <stdint.h>

PVRSIM_KOS_BEGIN

typedef struct g2_ctx {
    irq_mask_t irq_state;
} g2_ctx_t;

g2_ctx_t g2_lock(void);
void g2_unlock(g2_ctx_t context);
void g2_fifo_wait(void);

uint32_t g2_read_32(uintptr_t address);
void g2_write_32(uintptr_t address, uint32_t value);

PVRSIM_KOS_END

#endif
