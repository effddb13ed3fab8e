/*
 * The vector kernels get the chip's truncating arithmetic from the processor's rounding mode. Tiles
 * are rendered rounding toward zero, with denormals flushed and every exception masked.
 */
#ifndef PVR_SIM_KERNELS_FLOAT_MODE_H
#define PVR_SIM_KERNELS_FLOAT_MODE_H

#include <stdint.h>

struct sim_float_mode {
    uint64_t control, status;
};

#if defined(__SSE2__)

#define SIM_ROUND_TOWARD_ZERO 0xFFC0U
#define SIM_ROUND_DOWN 0xBFC0U

static inline void sim_set_rounding(uint64_t control)
{
    uint32_t mxcsr = (uint32_t)control;
    __asm__ volatile("ldmxcsr %0" : : "m"(mxcsr) : "memory");
}

static inline struct sim_float_mode sim_float_mode_save(void)
{
    uint32_t mxcsr;
    __asm__ volatile("stmxcsr %0" : "=m"(mxcsr) : : "memory");
    return (struct sim_float_mode){ .control = mxcsr };
}

static inline void sim_float_mode_restore(struct sim_float_mode mode)
{
    sim_set_rounding(mode.control);
}

#elif defined(__aarch64__)

#define SIM_ROUND_TOWARD_ZERO 0x1C00000U
#define SIM_ROUND_DOWN 0x1800000U

static inline void sim_set_rounding(uint64_t control)
{
    __asm__ volatile("msr fpcr, %0" : : "r"(control) : "memory");
}

static inline struct sim_float_mode sim_float_mode_save(void)
{
    struct sim_float_mode mode;
    __asm__ volatile("mrs %0, fpcr; mrs %1, fpsr"
                     : "=r"(mode.control), "=r"(mode.status)
                     :
                     : "memory");
    return mode;
}

static inline void sim_float_mode_restore(struct sim_float_mode mode)
{
    sim_set_rounding(mode.control);
    __asm__ volatile("msr fpsr, %0" : : "r"(mode.status) : "memory");
}

#else
#error "pvrsim runs on x86-64 and AArch64"
#endif

#endif
