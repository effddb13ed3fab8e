/*
 * The SH-4's registers, which translated assembly and KOS's matrix calls share. Each thread has its
 * own, and they last from one statement to the next. In gdb: `print pvrsim_sh4`.
 *
 * It includes nothing, because it comes before a program's own feature-test macros.
 */
#ifndef PVRSIM_SH4_H
#define PVRSIM_SH4_H

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

union pvrsim_sh4_word {
    float value;
    __UINT32_TYPE__ bits;
};

enum {
    PVRSIM_SH4_FPSCR_RM = 1 << 0, /* round toward zero */
    PVRSIM_SH4_FPSCR_DN = 1 << 18,
    PVRSIM_SH4_FPSCR_PR = 1 << 19, /* arithmetic is on doubles */
    PVRSIM_SH4_FPSCR_SZ = 1 << 20, /* fmov moves pairs */
    PVRSIM_SH4_FPSCR_FR = 1 << 21
};

/*
 * An integer register's value is its low 32 bits. A pointer that needs more is called far, and
 * keeps the rest of its bits through the instructions that make one address from another.
 */
struct pvrsim_sh4 {
    /* frchg exchanges their contents, so `xf` is always XMTRX, in the order of a matrix_t. */
    __attribute__((aligned(16))) union pvrsim_sh4_word fr[16], xf[16];
    union pvrsim_sh4_word fpul;
    __UINT32_TYPE__ fpscr, mach, macl;
    __UINT32_TYPE__ t, s, q, m; /* bits of SR */
    __UINTPTR_TYPE__ r[16], gbr, pr;
    __UINTPTR_TYPE__ pushed[64]; /* registers as they went on the stack, by address */
};

extern __thread struct pvrsim_sh4 pvrsim_sh4;

/* Half of fsca: a turn is 65,536. */
float pvrsim_sh4_sine(__UINT32_TYPE__ angle) __attribute__((const));

__UINT32_TYPE__ pvrsim_sh4_get_fpscr(void);
void pvrsim_sh4_set_fpscr(__UINT32_TYPE__ value);

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif

#endif
