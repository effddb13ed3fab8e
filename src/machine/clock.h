/*
 * Virtual time, in nanoseconds from power-on, and the one queue of what is due. Time passes only in
 * machine_advance(), so nothing depends on how fast the host is.
 */
#ifndef MACHINE_CLOCK_H
#define MACHINE_CLOCK_H

#include <stdbool.h>
#include <stdint.h>

#define MICROSECOND UINT64_C(1000)
#define MILLISECOND UINT64_C(1000000)
#define SECOND UINT64_C(1000000000)
#define NEVER UINT64_MAX

struct machine;

/* Its owner fills in the first two members. `fire` may set timers, but lets no time pass. */
struct timer {
    void (*fire)(void *user);
    void *user;
    bool armed;
    uint64_t due;
    struct timer *next;
};

uint64_t machine_now(const struct machine *machine);

/* Moves it if it is armed. Timers that are due together fire in the order they were set. */
void machine_set_timer(struct machine *machine, struct timer *timer, uint64_t due);
void machine_stop_timer(struct machine *machine, struct timer *timer);

/* Goes to `limit`, or only to the next time at which timers are due, and fires those. */
void machine_advance(struct machine *machine, uint64_t limit);

/* The vertical blank. It begins line 0, and is always in the queue. */
uint64_t machine_blank_count(const struct machine *machine);
uint64_t machine_last_blank(const struct machine *machine);
uint64_t machine_next_blank(const struct machine *machine);

/* When the line counter next changes. */
uint64_t machine_next_line(const struct machine *machine);

/* Puts the beam at the start of line 0, without counting a blank. */
void machine_restart_refresh(struct machine *machine);

#endif
