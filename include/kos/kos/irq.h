/* Interrupts. While the mask is set, handlers, callbacks and other threads wait. */
#ifndef __KOS_IRQ_H
#define __KOS_IRQ_H

#include <kos/cdefs.h>
#include <stdalign.h>
#include <stdbool.h>
#include <stdint.h>

PVRSIM_KOS_BEGIN

typedef uint32_t irq_mask_t;

/* Returns the state before the call, for irq_restore(). */
irq_mask_t irq_disable(void);
void irq_restore(irq_mask_t saved);
void irq_enable(void);

bool irq_inside_int(void);

/* Declares a variable whose address `leave` is given at the end of the scope. */
#define PVRSIM_SCOPED(type, leave)                      \
    type const PVRSIM_JOIN(pvrsim_scoped_, __COUNTER__) \
        __attribute__((__cleanup__(leave), __unused__))
#define PVRSIM_JOIN(left, right) __CONCAT(left, right)

static __inline__ void pvrsim_irq_leave_scope(const irq_mask_t *state)
{
    irq_restore(*state);
}

#define irq_disable_scoped() PVRSIM_SCOPED(irq_mask_t, pvrsim_irq_leave_scope) = irq_disable()

/* Only the timers' events are ever raised. A crash ends the run, and reaches no handler. */
typedef enum irq_exception {
    EXC_DATA_ADDRESS_READ = 0x0E0,
    EXC_DATA_ADDRESS_WRITE = 0x100,
    EXC_FPU = 0x120,
    EXC_ILLEGAL_INSTR = 0x180,
    EXC_SLOT_ILLEGAL_INSTR = 0x1A0,
    EXC_TMU0_TUNI0 = 0x400,
    EXC_TMU1_TUNI1 = 0x420,
    EXC_TMU2_TUNI2 = 0x440,
    EXC_UNHANDLED_EXC = 0x7E0,
    EXC_TRAP = 0x800
} irq_t;

/* A handler is given one that is all zeros. */
typedef struct irq_context {
    uint32_t pc, pr, gbr, vbr, mach, macl, sr, fpul;
    uint32_t fr[16], frbank[16], r[16];
    uint32_t fpscr;
} irq_context_t;

#define CONTEXT_PC(context) ((context).pc)
#define CONTEXT_FP(context) ((context).r[14])
#define CONTEXT_SP(context) ((context).r[15])
#define CONTEXT_RET(context) ((context).r[0])

typedef void (*irq_hdl_t)(irq_t code, irq_context_t *context, void *data);
typedef irq_hdl_t irq_handler;

typedef struct irq_cb {
    irq_hdl_t hdl;
    void *data;
} irq_cb_t;

int irq_set_handler(irq_t code, irq_hdl_t handler, void *data);
irq_cb_t irq_get_handler(irq_t code);

PVRSIM_KOS_END

#endif
