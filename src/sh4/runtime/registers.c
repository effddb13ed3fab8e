#include <pvrsim/sh4.h>

#include <math.h>
#include <stdint.h>
#include <string.h>

#define QUARTER_TURN 0x4000U
#define FPSCR_BITS 0x003FFFFFU

__thread struct pvrsim_sh4 pvrsim_sh4 = {
    .xf = { [0] = { 1 }, [5] = { 1 }, [10] = { 1 }, [15] = { 1 } },
    .fpscr = PVRSIM_SH4_FPSCR_DN,
};

static float sines[QUARTER_TURN + 1];

/* Before the program's own constructors. Doubles round to the same floats with any C library. */
__attribute__((constructor(101))) static void fill_sines(void)
{
    for (uint32_t i = 0; i <= QUARTER_TURN; i++)
        sines[i] = (float)sin(i * (M_PI_2 / QUARTER_TURN));
}

float pvrsim_sh4_sine(uint32_t angle)
{
    uint32_t step = angle % QUARTER_TURN;
    float size = sines[angle & QUARTER_TURN ? QUARTER_TURN - step : step];
    return angle & 2 * QUARTER_TURN ? -size : size;
}

uint32_t pvrsim_sh4_get_fpscr(void)
{
    return pvrsim_sh4.fpscr;
}

void pvrsim_sh4_set_fpscr(uint32_t value)
{
    struct pvrsim_sh4 *sh4 = &pvrsim_sh4;
    if ((sh4->fpscr ^ value) & PVRSIM_SH4_FPSCR_FR) {
        union pvrsim_sh4_word front[16];
        memcpy(front, sh4->fr, sizeof front);
        memcpy(sh4->fr, sh4->xf, sizeof front);
        memcpy(sh4->xf, front, sizeof front);
    }
    sh4->fpscr = value & FPSCR_BITS;
}
