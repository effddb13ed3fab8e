/* Interrupts. They are taken where a KOS call returns or waits, and where the program spins. */
#ifndef KOS_IRQ_IRQ_H
#define KOS_IRQ_IRQ_H

#include <stdbool.h>

/*
 * Has `handler` run as an interrupt, once however often it is asked for before then. It is the
 * driver's code, and reaches the program's through native_call_user(). Timers may call this.
 */
void irq_request(void (*handler)(void));

/* Whether the program has masked interrupts, or is inside one, or the run is ending. */
bool irq_is_held(void);

/* Runs what is due, unless interrupts are held. */
void irq_dispatch(void);

/* The mask is part of a thread's state. Returns the one before. */
bool irq_exchange_mask(bool masked);

/* The program has gained or lost a handler that time alone will call. */
void irq_count_handler(int change);
bool irq_has_handlers(void);

void irq_reset(void);

/* The machine's interrupts, in asic.c. */
void asic_dispatch(void);
bool asic_awaits_render(void);
void asic_enable_chip_events(void);
void asic_reset(void);

/* Calls the program's handler for one of the processor's own events, if it has one. */
void irq_call_handler(unsigned int code);

#endif
