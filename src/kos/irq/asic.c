/* Handlers for the system bus's events, and the list of them that KOS keeps for the blank. */
#include "kos/irq/irq.h"
#include "kos/report.h"

#include <dc/vblank.h>

#include <errno.h>

#define ERROR_EVENTS 0x200U
#define CHIP_EVENTS UINT64_C(0x3F002807CC)
#define RENDER_EVENTS 7U

struct handler_call {
    asic_evt_handler_entry_t entry;
    uint32_t code;
};

struct blank_handler {
    int handle;
    asic_evt_handler_entry_t entry;
};

/* Bits are as in machine_take_interrupts(). */
static struct {
    asic_evt_handler_entry_t handlers[64];
    uint64_t handled, enabled;
    ARRAY(struct blank_handler) blank_handlers;
    int last_handle;
} state;

void asic_reset(void)
{
    free(state.blank_handlers.items);
    memset(&state, 0, sizeof state);
    state.enabled = 1U << ASIC_EVT_PVR_VBLANK_BEGIN;
}

/* 0 for an event that the machine never raises. */
static uint64_t bit_of(uint16_t code)
{
    return code & ~(ERROR_EVENTS | 31) ? 0 : UINT64_C(1) << (code % 32 + (code >= 32 ? 32 : 0));
}

static void run_handler(void *argument)
{
    const struct handler_call *call = argument;
    call->entry.hdl(call->code, call->entry.data);
}

/* A handler may add or remove any of them, so each is looked up afresh. */
static void run_blank_handlers(void)
{
    for (size_t i = 0; i < state.blank_handlers.count;) {
        struct blank_handler handler = state.blank_handlers.items[i];
        native_call_user(run_handler,
                         &(struct handler_call){ handler.entry, ASIC_EVT_PVR_VBLANK_BEGIN });
        for (i = 0; i < state.blank_handlers.count &&
                    state.blank_handlers.items[i].handle <= handler.handle;)
            i++;
    }
}

static uint64_t wanted(void)
{
    uint64_t blank = state.blank_handlers.count ? bit_of(ASIC_EVT_PVR_VBLANK_BEGIN) : 0;
    return (state.handled | blank) & state.enabled;
}

void asic_dispatch(void)
{
    for (uint64_t bits; (bits = machine_take_interrupts(native_machine(), wanted()));) {
        for (uint32_t bit = 0; bit < COUNT_OF(state.handlers); bit++) {
            if (!(bits >> bit & 1))
                continue;
            struct handler_call call = { state.handlers[bit],
                                         bit < 32 ? bit : ERROR_EVENTS | bit % 32 };
            if (call.code == ASIC_EVT_PVR_VBLANK_BEGIN)
                run_blank_handlers();
            if (call.entry.hdl)
                native_call_user(run_handler, &call);
        }
    }
}

bool asic_awaits_render(void)
{
    return wanted() & RENDER_EVENTS;
}

void asic_enable_chip_events(void)
{
    state.enabled |= CHIP_EVENTS;
}

/* The driver's own work goes on whatever the program installs, so chaining to it does nothing. */
static void driver_handler(uint32_t code __unused, void *data __unused)
{
}

asic_evt_handler_entry_t asic_evt_set_handler(uint16_t code, asic_evt_handler handler, void *data)
{
    NATIVE_CALL();
    uint64_t bit = bit_of(code);
    if (!bit)
        return (asic_evt_handler_entry_t){ 0 };
    asic_evt_handler_entry_t *entry = &state.handlers[__builtin_ctzll(bit)], before = *entry;
    *entry = (asic_evt_handler_entry_t){ handler == driver_handler ? NULL : handler, data };
    irq_count_handler(!!entry->hdl - !!before.hdl);

    /* KOS has acknowledged whatever came before. */
    machine_take_interrupts(native_machine(), bit & state.enabled & ~wanted());
    state.handled = entry->hdl ? state.handled | bit : state.handled & ~bit;
    if (!before.hdl && bit & CHIP_EVENTS)
        before.hdl = driver_handler;
    return before;
}

void asic_evt_remove_handler(uint16_t code)
{
    NATIVE_CALL();
    asic_evt_set_handler(code, NULL, NULL);
}

void asic_evt_enable(uint16_t code, uint8_t level __unused)
{
    NATIVE_CALL();
    state.enabled |= bit_of(code);
    native_ask_resume();
}

void asic_evt_disable(uint16_t code, uint8_t level __unused)
{
    state.enabled &= ~bit_of(code);
}

void asic_evt_disable_all(void)
{
    state.enabled = 0;
}

int vblank_handler_add(asic_evt_handler handler, void *data)
{
    NATIVE_CALL();
    machine_take_interrupts(native_machine(), bit_of(ASIC_EVT_PVR_VBLANK_BEGIN) & ~wanted());
    struct blank_handler added = { state.last_handle + 1, { handler, data } };
    if (!ARRAY_PUSH(&state.blank_handlers, added)) {
        errno = ENOMEM;
        return -1;
    }
    irq_count_handler(1);
    return ++state.last_handle;
}

int vblank_handler_remove(int handle)
{
    NATIVE_CALL();
    struct blank_handler *items = state.blank_handlers.items;
    for (size_t i = 0; i < state.blank_handlers.count; i++) {
        if (items[i].handle != handle)
            continue;
        memmove(items + i, items + i + 1, (--state.blank_handlers.count - i) * sizeof *items);
        irq_count_handler(-1);
        return 0;
    }
    return -1;
}
