/*
 * The console round the chip: its bus, store queues, DMA channel, interrupts, screen and clock.
 * Whatever passes through it is shown to the checks and put into records.
 *
 * A machine has no global state and makes no system call. Use one from one thread at a time. The
 * other headers here describe its parts.
 */
#ifndef MACHINE_MACHINE_H
#define MACHINE_MACHINE_H

#include "check/checker.h"
#include "trace/event.h"
#include "trace/world.h"

struct machine;

/* `address` is as pvrsim_device_write_vram() takes it. */
typedef void machine_range_visitor(void *user, uint32_t address, uint32_t size);

/* What a machine asks of its owner. Any function may be NULL. */
struct machine_services {
    void *user;

    /* PVRSIM_VRAM_SIZE zeroed bytes each, which the program may write at any time. */
    uint8_t *view64, *view32;

    /* Visits the parts of a range that the program may have touched; the rest is still zero. */
    void (*visit_touched)(uint32_t address, uint32_t size, machine_range_visitor *visit,
                          void *user);

    /* The user's line that is running now, with its callers. */
    uint32_t (*site)(void *user);

    /* Takes each record, after the machine's own world has. */
    void (*record)(void *user, const struct record *record);

    /* An interrupt was raised. */
    void (*interrupt)(void *user);

    /* A record or a picture is missing or wrong from here on, as when memory runs out. */
    void (*fail)(void *user, const char *reason);

    uint32_t render_threads; /* started at the first render, so that a fork before it is safe */
};

/* As at power-on. NULL, with the cause, if it cannot be made. */
struct machine *machine_create(const struct machine_services *services, struct failure *failure);

/* Accepts NULL. */
void machine_destroy(struct machine *machine);

/* Whether render threads are running. A forked child lacks them, and must let the machine be. */
bool machine_has_threads(const struct machine *machine);

/* The checker sees everything from now on, and is destroyed with the machine. */
void machine_set_checker(struct machine *machine, struct checker *checker);
struct checker *machine_checker(const struct machine *machine);

/* For reading. Writes go through machine/bus.h. */
pvrsim_device *machine_device(const struct machine *machine);

const struct world *machine_world(const struct machine *machine);

/* Which records to make, and the input. RECORD_WANT_PLAYABLE counts only before the first frame. */
void machine_take_reply(struct machine *machine, const struct record_reply *reply);
const struct input *machine_input(const struct machine *machine);

/* Adds a record of the owner's. */
void machine_record(struct machine *machine, const struct record *record);

/* Records the figures that come before an END. */
void machine_record_usage(struct machine *machine);

/* What the driver was asked to do. */
void machine_event(struct machine *machine, const struct event *event);

#endif
