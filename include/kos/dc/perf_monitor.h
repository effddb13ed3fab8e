/* Calls, virtual time and counted events, for blocks of code that the program marks. */
#ifndef __DC_PERF_MONITOR_H
#define __DC_PERF_MONITOR_H

#include <dc/perfctr.h>

#include <stdio.h>

PVRSIM_KOS_BEGIN

struct perf_monitor {
    const char *function;
    unsigned int line;
    uint64_t calls, totals[3]; /* nanoseconds, PRFC0 and PRFC1 */
    int open;                  /* calls that have yet to leave */
    struct perf_monitor *next;
};

struct perf_monitor *pvrsim_monitor_enter(struct perf_monitor *monitor);
void pvrsim_monitor_leave(struct perf_monitor **monitor);
int pvrsim_monitor_branch(struct perf_monitor *monitor, int taken);

#define PVRSIM_MONITOR_HERE                                                                 \
    __extension__({                                                                         \
        static struct perf_monitor pvrsim_monitor = { __func__, __LINE__, 0, { 0 }, 0, 0 }; \
        &pvrsim_monitor;                                                                    \
    })
#define PVRSIM_MONITOR_NAME(line) __CONCAT(pvrsim_monitor_, line)

/* Measures from here to the end of the enclosing block. */
#define perf_monitor()                                           \
    struct perf_monitor *PVRSIM_MONITOR_NAME(__LINE__)           \
        __attribute__((cleanup(pvrsim_monitor_leave), unused)) = \
            pvrsim_monitor_enter(PVRSIM_MONITOR_HERE)

/* Gives the condition's truth. It counts false as the first event, and true as the second. */
#define perf_monitor_if(condition) pvrsim_monitor_branch(PVRSIM_MONITOR_HERE, !!(condition))

void perf_monitor_init(perf_cntr_event_t first, perf_cntr_event_t second);
void perf_monitor_exit(void);

/* A line for each mark that has been reached. */
void perf_monitor_print(FILE *stream);

PVRSIM_KOS_END

#endif
