/*
 * The processor's two performance counters. PMCR_ELAPSED_TIME_MODE counts virtual time, and PRFC0
 * does so from the start. Every other event counts 0, since no SH-4 runs the program.
 */
#ifndef __DC_PERFCTR_H
#define __DC_PERFCTR_H

#include <kos/cdefs.h>

#include <stdbool.h>
#include <stdint.h>

PVRSIM_KOS_BEGIN

typedef enum perf_cntr {
    PRFC0,
    PRFC1
} perf_cntr_t;

typedef enum perf_cntr_clock {
    PMCR_COUNT_CPU_CYCLES,  /* one every 5 ns */
    PMCR_COUNT_RATIO_CYCLES /* twelve every 5 ns */
} perf_cntr_clock_t;

typedef enum perf_cntr_event {
    PMCR_INIT_NO_MODE,
    PMCR_OPERAND_READ_ACCESS_MODE,
    PMCR_OPERAND_WRITE_ACCESS_MODE,
    PMCR_UTLB_MISS_MODE,
    PMCR_OPERAND_CACHE_READ_MISS_MODE,
    PMCR_OPERAND_CACHE_WRITE_MISS_MODE,
    PMCR_INSTRUCTION_FETCH_MODE,
    PMCR_INSTRUCTION_TLB_MISS_MODE,
    PMCR_INSTRUCTION_CACHE_MISS_MODE,
    PMCR_ALL_OPERAND_ACCESS_MODE,
    PMCR_ALL_INSTRUCTION_FETCH_MODE,
    PMCR_ON_CHIP_RAM_OPERAND_ACCESS_MODE,
    PMCR_ON_CHIP_IO_ACCESS_MODE = 0x0d,
    PMCR_OPERAND_ACCESS_MODE,
    PMCR_OPERAND_CACHE_MISS_MODE,
    PMCR_BRANCH_ISSUED_MODE,
    PMCR_BRANCH_TAKEN_MODE,
    PMCR_SUBROUTINE_ISSUED_MODE,
    PMCR_INSTRUCTION_ISSUED_MODE,
    PMCR_PARALLEL_INSTRUCTION_ISSUED_MODE,
    PMCR_FPU_INSTRUCTION_ISSUED_MODE,
    PMCR_INTERRUPT_COUNTER_MODE,
    PMCR_NMI_COUNTER_MODE,
    PMCR_TRAPA_INSTRUCTION_COUNTER_MODE,
    PMCR_UBC_A_MATCH_MODE,
    PMCR_UBC_B_MATCH_MODE,
    PMCR_INSTRUCTION_CACHE_FILL_MODE = 0x21,
    PMCR_OPERAND_CACHE_FILL_MODE,
    PMCR_ELAPSED_TIME_MODE,
    PMCR_PIPELINE_FREEZE_BY_ICACHE_MISS_MODE,
    PMCR_PIPELINE_FREEZE_BY_DCACHE_MISS_MODE,
    PMCR_PIPELINE_FREEZE_BY_BRANCH_MODE = 0x27,
    PMCR_PIPELINE_FREEZE_BY_CPU_REGISTER_MODE,
    PMCR_PIPELINE_FREEZE_BY_FPU_MODE
} perf_cntr_event_t;

/* Starting clears the count, and clearing stops it. */
void perf_cntr_start(perf_cntr_t number, perf_cntr_event_t event, perf_cntr_clock_t clock);
void perf_cntr_stop(perf_cntr_t number);
void perf_cntr_resume(perf_cntr_t number);
void perf_cntr_clear(perf_cntr_t number);
uint64_t perf_cntr_count(perf_cntr_t number);

/* Returns whether it is running. */
bool perf_cntr_config(perf_cntr_t number, perf_cntr_event_t *event, perf_cntr_clock_t *clock);

/* PRFC0 as a clock. While it is not one, the time is timer_ns_gettime64(). */
void perf_cntr_timer_enable(void);
void perf_cntr_timer_disable(void);
bool perf_cntr_timer_enabled(void);
uint64_t perf_cntr_timer_ns(void);

PVRSIM_KOS_END

#endif
