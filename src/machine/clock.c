#include "machine/state.h"

uint64_t machine_now(const struct machine *machine)
{
    return machine->clock.now;
}

void machine_stop_timer(struct machine *machine, struct timer *timer)
{
    if (!timer->armed)
        return;
    struct timer **link = &machine->clock.queue;
    while (*link != timer)
        link = &(*link)->next;
    *link = timer->next;
    timer->armed = false;
}

void machine_set_timer(struct machine *machine, struct timer *timer, uint64_t due)
{
    machine_stop_timer(machine, timer);
    timer->due = due > machine->clock.now ? due : machine->clock.now;
    struct timer **link = &machine->clock.queue;
    while (*link && (*link)->due <= timer->due)
        link = &(*link)->next;
    timer->next = *link;
    timer->armed = true;
    *link = timer;
}

void machine_advance(struct machine *machine, uint64_t limit)
{
    struct clock *clock = &machine->clock;
    if (limit >= clock->now)
        clock->now = limit < clock->queue->due ? limit : clock->queue->due;
    while (clock->queue->due == clock->now) {
        struct timer *timer = clock->queue;
        machine_stop_timer(machine, timer);
        timer->fire(timer->user);
    }
}

static uint64_t refresh_length(const struct machine *machine)
{
    return SECOND / sim_scan_rate(machine->device);
}

static uint64_t since_blank(const struct machine *machine)
{
    return (machine->clock.now - machine->clock.first_blank) % refresh_length(machine);
}

uint64_t machine_blank_count(const struct machine *machine)
{
    return machine->clock.blanks;
}

uint64_t machine_last_blank(const struct machine *machine)
{
    return machine->clock.now - since_blank(machine);
}

uint64_t machine_next_blank(const struct machine *machine)
{
    return machine_last_blank(machine) + refresh_length(machine);
}

static uint32_t current_line(const struct machine *machine)
{
    return since_blank(machine) * sim_scan_lines(machine->device) / refresh_length(machine);
}

uint64_t machine_next_line(const struct machine *machine)
{
    uint64_t lines = sim_scan_lines(machine->device), line = current_line(machine) + 1;
    return machine_last_blank(machine) + (line * refresh_length(machine) + lines - 1) / lines;
}

uint32_t clock_scan_status(const struct machine *machine)
{
    return sim_scan_status(machine->device, machine->clock.blanks, current_line(machine));
}

static void on_blank(void *user)
{
    struct machine *machine = user;
    machine->clock.blanks++;
    clock_plan_blank(machine);
    registers_raise(machine, INTERRUPT_BLANK_IN | INTERRUPT_BLANK_OUT);
}

void clock_plan_blank(struct machine *machine)
{
    machine->clock.blank.fire = on_blank;
    machine->clock.blank.user = machine;
    machine_set_timer(machine, &machine->clock.blank, machine_next_blank(machine));
}

void machine_restart_refresh(struct machine *machine)
{
    machine->clock.first_blank = machine->clock.now;
    clock_plan_blank(machine);
}
