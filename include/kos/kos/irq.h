/* The interrupt mask. While it is set, button callbacks wait. */
#ifndef __KOS_IRQ_H
#define __KOS_IRQ_H

#include <kos/cdefs.h>

#include <stdbool.h>
#include <stdint.h>

PVRSIM_KOS_BEGIN

typedef uint32_t irq_mask_t;

/* Returns the state before the call, for irq_restore(). */
irq_mask_t irq_disable(void);
void irq_restore(irq_mask_t state);
void irq_enable(void);

static __inline__ void pvrsim_irq_leave_scope(const irq_mask_t *state)
{
    irq_restore(*state);
}

#define irq_disable_scoped()                                        \
    const irq_mask_t __CONCAT_EXPANDED(pvrsim_irq_state_, __LINE__) \
        __attribute__((__cleanup__(pvrsim_irq_leave_scope), __unused__)) = irq_disable()
#define __CONCAT_EXPANDED(left, right) __CONCAT(left, right)

PVRSIM_KOS_END

#endif
