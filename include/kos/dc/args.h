/* For assembly: the register that holds a function's float argument, counting from 0. */
#ifndef __DC_ARGS_H
#define __DC_ARGS_H

#define KOS_FPARG(number) PVRSIM_FPARG(number)
#define PVRSIM_FPARG(number) PVRSIM_FPARG_##number

/* Little-endian code that has doubles swaps the registers of each pair. */
#ifdef __SH4_SINGLE_ONLY__
#define KOS_SH4_SINGLE_ONLY 1
#define PVRSIM_FPARG_FROM(own, other) "fr" #own
#else
#define KOS_SH4_SINGLE_ONLY 0
#define PVRSIM_FPARG_FROM(own, other) "fr" #other
#endif

#define PVRSIM_FPARG_0 PVRSIM_FPARG_FROM(4, 5)
#define PVRSIM_FPARG_1 PVRSIM_FPARG_FROM(5, 4)
#define PVRSIM_FPARG_2 PVRSIM_FPARG_FROM(6, 7)
#define PVRSIM_FPARG_3 PVRSIM_FPARG_FROM(7, 6)
#define PVRSIM_FPARG_4 PVRSIM_FPARG_FROM(8, 9)
#define PVRSIM_FPARG_5 PVRSIM_FPARG_FROM(9, 8)
#define PVRSIM_FPARG_6 PVRSIM_FPARG_FROM(10, 11)
#define PVRSIM_FPARG_7 PVRSIM_FPARG_FROM(11, 10)

#endif
