#include "kos/irq/irq.h"

#include "native/idle.h"
#include "native/native.h"

#include <kos/irq.h>
#include <pvrsim/sh4.h>

#include <errno.h>

#define IRQ_MASKED 0xF0U /* the status register's priority bits */
#define CODE_STEP 0x20U

static struct {
    bool masked, inside;
    void (*requests[16])(void); /* each part of the driver has at most one or two */
    uint32_t request_count;
    int handler_count;
    irq_cb_t handlers[EXC_TRAP / CODE_STEP];
} state;

void irq_reset(void)
{
    memset(&state, 0, sizeof state);
    asic_reset();
}

void irq_request(void (*handler)(void))
{
    for (uint32_t i = 0; i < state.request_count; i++)
        if (state.requests[i] == handler)
            return;
    if (state.request_count == COUNT_OF(state.requests))
        native_panic("pvrsim has more interrupts waiting than it has room for");
    state.requests[state.request_count++] = handler;
    native_ask_resume();
}

bool irq_is_held(void)
{
    return state.masked || state.inside || native_is_ending();
}

/* KOS saves every register round a handler, the matrix included. */
void irq_dispatch(void)
{
    if (irq_is_held() || (!state.request_count && !state.handler_count))
        return;
    struct pvrsim_sh4 registers = pvrsim_sh4;
    int error = errno;
    state.inside = true;
    asic_dispatch();
    while (state.request_count) {
        void (*handler)(void) = state.requests[0];
        memmove(state.requests, state.requests + 1, --state.request_count * sizeof handler);
        handler();
        asic_dispatch();
    }
    state.inside = state.masked = false;
    errno = error;
    pvrsim_sh4 = registers;
}

bool irq_exchange_mask(bool masked)
{
    bool before = state.masked;
    state.masked = masked;
    return before;
}

void irq_count_handler(int change)
{
    state.handler_count += change;
    idle_watch();
}

bool irq_has_handlers(void)
{
    return state.handler_count > 0;
}

irq_mask_t irq_disable(void)
{
    return irq_exchange_mask(true) ? IRQ_MASKED : 0;
}

void irq_restore(irq_mask_t saved)
{
    NATIVE_CALL();
    if (irq_exchange_mask(saved & IRQ_MASKED))
        native_ask_resume();
}

void irq_enable(void)
{
    NATIVE_CALL();
    irq_restore(0);
}

bool irq_inside_int(void)
{
    return state.inside;
}

int irq_set_handler(irq_t code, irq_hdl_t handler, void *data)
{
    if (code >= EXC_TRAP || code % CODE_STEP)
        return -1;
    state.handlers[code / CODE_STEP] = (irq_cb_t){ handler, data };
    return 0;
}

irq_cb_t irq_get_handler(irq_t code)
{
    return code < EXC_TRAP ? state.handlers[code / CODE_STEP] : (irq_cb_t){ 0 };
}

static void run_handler(void *argument)
{
    irq_t code = *(unsigned int *)argument;
    irq_cb_t handler = irq_get_handler(code);
    if (handler.hdl)
        handler.hdl(code, &(irq_context_t){ 0 }, handler.data);
}

void irq_call_handler(unsigned int code)
{
    native_call_user(run_handler, &code);
}
