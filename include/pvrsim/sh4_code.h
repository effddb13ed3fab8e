/*
 * What translated SH-4 assembly is written in. `pvrsim cc` puts it before a file that has some;
 * programs do not include it. The translation comes after preprocessing, so it can use no macro.
 * This file must suit every dialect of C and C++, and include no header of the system's.
 */
#ifndef PVRSIM_SH4_CODE_H
#define PVRSIM_SH4_CODE_H
#pragma GCC system_header

#include <pvrsim/sh4.h>

#define PVRSIM_SH4_INLINE static __inline__ __attribute__((__always_inline__, __artificial__))

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

typedef __UINTPTR_TYPE__ pvrsim_sh4_reg;
typedef __UINT32_TYPE__ pvrsim_sh4_u32;
typedef __INT32_TYPE__ pvrsim_sh4_s32;
typedef __UINT64_TYPE__ pvrsim_sh4_u64;
typedef __INT64_TYPE__ pvrsim_sh4_s64;
typedef union pvrsim_sh4_word pvrsim_sh4_word;

/* Code that calls and is called */

/* A stretch of a file's code. It runs from `pc` until it leaves, and returns where to. */
struct pvrsim_sh4_routine {
    const char *begin, *end;
    pvrsim_sh4_reg (*run)(pvrsim_sh4_reg pc);
};

struct pvrsim_sh4_file {
    const struct pvrsim_sh4_routine *routines; /* the last has no `run` */
    struct pvrsim_sh4_file *next;
    int known;
};

/* A global function. Its host symbol is an entry, as sh4_entry.h makes them. */
struct pvrsim_sh4_function {
    void *host; /* where the entry jumps, once it is bound */
    const char *name, *code;
    struct pvrsim_sh4_file *file;
};

void pvrsim_sh4_bind(struct pvrsim_sh4_function *function);

/* Runs the routine or the C function at `pc`, and returns where it went next. */
pvrsim_sh4_reg pvrsim_sh4_run(pvrsim_sh4_reg pc);

/* Points r15 at this thread's stack, if it points nowhere yet. */
void pvrsim_sh4_open_stack(void);

/* Ends the program, which has reached something that is not an instruction. */
void pvrsim_sh4_illegal(void) __attribute__((__noreturn__));

void pvrsim_pref(pvrsim_sh4_reg address);

/* Integers */

PVRSIM_SH4_INLINE pvrsim_sh4_reg pvrsim_sh4_far(pvrsim_sh4_reg a)
{
    return a >> 16 >> 16 << 16 << 16;
}

PVRSIM_SH4_INLINE pvrsim_sh4_reg pvrsim_sh4_step(pvrsim_sh4_reg a, pvrsim_sh4_u32 n)
{
    return pvrsim_sh4_far(a) ? a + (pvrsim_sh4_s32)n : (pvrsim_sh4_u32)(a + n);
}

PVRSIM_SH4_INLINE pvrsim_sh4_reg pvrsim_sh4_add(pvrsim_sh4_reg a, pvrsim_sh4_reg b)
{
    return pvrsim_sh4_far(b) ? b + (pvrsim_sh4_s32)a : pvrsim_sh4_step(a, (pvrsim_sh4_u32)b);
}

PVRSIM_SH4_INLINE pvrsim_sh4_reg pvrsim_sh4_sub(pvrsim_sh4_reg a, pvrsim_sh4_reg b)
{
    return pvrsim_sh4_far(b) ? (pvrsim_sh4_u32)(a - b) : pvrsim_sh4_step(a, -(pvrsim_sh4_u32)b);
}

/* A mask with its top bit set aligns an address; any other takes a number from it. */
PVRSIM_SH4_INLINE pvrsim_sh4_reg pvrsim_sh4_mask(pvrsim_sh4_reg a, pvrsim_sh4_reg b)
{
    return (pvrsim_sh4_far(a) ? a : a | -(a >> 31) << 16 << 16) &
           (pvrsim_sh4_far(b) ? b : b | -(b >> 31) << 16 << 16) & (a | b | (pvrsim_sh4_u32)-1);
}

/* A far pointer that goes on the stack comes off it whole. */
PVRSIM_SH4_INLINE pvrsim_sh4_u32 pvrsim_sh4_keep(int stack, pvrsim_sh4_reg at, pvrsim_sh4_reg value)
{
    if (stack)
        pvrsim_sh4.pushed[at / 4 % 64] = value;
    return (pvrsim_sh4_u32)value;
}

PVRSIM_SH4_INLINE pvrsim_sh4_reg pvrsim_sh4_recall(int stack, pvrsim_sh4_reg at,
                                                   pvrsim_sh4_u32 value)
{
    pvrsim_sh4_reg whole = stack ? pvrsim_sh4.pushed[at / 4 % 64] : value;
    return (pvrsim_sh4_u32)whole == value ? whole : value;
}

PVRSIM_SH4_INLINE pvrsim_sh4_u32 pvrsim_sh4_shld(pvrsim_sh4_u32 a, pvrsim_sh4_s32 n)
{
    return n >= 0 ? a << (n & 31) : a >> (~n & 31) >> 1;
}

PVRSIM_SH4_INLINE pvrsim_sh4_u32 pvrsim_sh4_shad(pvrsim_sh4_s32 a, pvrsim_sh4_s32 n)
{
    return n >= 0 ? (pvrsim_sh4_u32)a << (n & 31) : (pvrsim_sh4_u32)(a >> (~n & 31) >> 1);
}

/* The low half of a sum, whose carry or borrow goes to T. */
PVRSIM_SH4_INLINE pvrsim_sh4_u32 pvrsim_sh4_carry(pvrsim_sh4_u64 sum)
{
    pvrsim_sh4.t = sum >> 32 & 1;
    return (pvrsim_sh4_u32)sum;
}

PVRSIM_SH4_INLINE pvrsim_sh4_u32 pvrsim_sh4_overflow(pvrsim_sh4_s64 sum)
{
    pvrsim_sh4.t = sum != (pvrsim_sh4_s32)sum;
    return (pvrsim_sh4_u32)sum;
}

PVRSIM_SH4_INLINE pvrsim_sh4_u32 pvrsim_sh4_div1(pvrsim_sh4_u32 a, pvrsim_sh4_u32 divisor)
{
    pvrsim_sh4_u64 rest = a << 1 | pvrsim_sh4.t;
    rest = pvrsim_sh4.q == pvrsim_sh4.m ? rest - divisor : rest + divisor;
    pvrsim_sh4.q = a >> 31 ^ pvrsim_sh4.m ^ (pvrsim_sh4_u32)(rest >> 32 & 1);
    pvrsim_sh4.t = pvrsim_sh4.q == pvrsim_sh4.m;
    return (pvrsim_sh4_u32)rest;
}

PVRSIM_SH4_INLINE int pvrsim_sh4_has_zero_byte(pvrsim_sh4_u32 a)
{
    return !(a & 0xFF) || !(a & 0xFF00) || !(a & 0xFF0000) || !(a & 0xFF000000);
}

PVRSIM_SH4_INLINE void pvrsim_sh4_set_mac(pvrsim_sh4_u64 value)
{
    pvrsim_sh4.mach = (pvrsim_sh4_u32)(value >> 32);
    pvrsim_sh4.macl = (pvrsim_sh4_u32)value;
}

/* With S set, the sum saturates at `bits`: 48 for mac.l and 32 for mac.w. */
void pvrsim_sh4_accumulate(pvrsim_sh4_s64 product, int bits);

/* Memory. The access itself is in the translated line, so that every tool names that line. */

typedef volatile signed char pvrsim_sh4_memory8;
typedef volatile short __attribute__((__may_alias__)) pvrsim_sh4_memory16;
typedef volatile pvrsim_sh4_u32 __attribute__((__may_alias__)) pvrsim_sh4_memory32;
typedef volatile pvrsim_sh4_u64 __attribute__((__may_alias__, __aligned__(4))) pvrsim_sh4_memory64;

/* Floats */

/* `operation` is one of + - * /, f for a * b + c, r for a's root, or = to round a. */
double pvrsim_sh4_toward_zero(int operation, int single, double a, double b, double c)
    __attribute__((__const__));

PVRSIM_SH4_INLINE int pvrsim_sh4_chops(void)
{
    return __builtin_expect(pvrsim_sh4.fpscr & PVRSIM_SH4_FPSCR_RM, 0);
}

#define PVRSIM_SH4_BASIC(o, a, b) (o == '+' ? a + b : o == '-' ? a - b : o == '*' ? a * b : a / b)

PVRSIM_SH4_INLINE float pvrsim_sh4_single(float a, int operation, float b)
{
    if (pvrsim_sh4_chops())
        return (float)pvrsim_sh4_toward_zero(operation, 1, a, b, 0);
    a = operation == 'r' ? __builtin_sqrtf(a) : PVRSIM_SH4_BASIC(operation, a, b);
    return a;
}

PVRSIM_SH4_INLINE double pvrsim_sh4_double(double a, int operation, double b)
{
    if (pvrsim_sh4_chops())
        return pvrsim_sh4_toward_zero(operation, 0, a, b, 0);
    return operation == 'r' ? __builtin_sqrt(a) : PVRSIM_SH4_BASIC(operation, a, b);
}

PVRSIM_SH4_INLINE float pvrsim_sh4_narrow(double a)
{
    return (float)(pvrsim_sh4_chops() ? pvrsim_sh4_toward_zero('=', 1, a, 0, 0) : a);
}

PVRSIM_SH4_INLINE float pvrsim_sh4_fmac(float a, float b, float c)
{
    return pvrsim_sh4_chops() ? (float)pvrsim_sh4_toward_zero('f', 1, a, b, c)
                              : __builtin_fmaf(a, b, c);
}

PVRSIM_SH4_INLINE float pvrsim_sh4_fsrra(float a)
{
    return (float)(1 / __builtin_sqrt(a));
}

PVRSIM_SH4_INLINE pvrsim_sh4_u32 pvrsim_sh4_ftrc(double a)
{
    return a >= 2147483648U      ? 0x7FFFFFFFU
           : a > -2147483647 - 1 ? (pvrsim_sh4_u32)(pvrsim_sh4_s32)a
                                 : 0x80000000U;
}

/* In memory, the even register of a pair comes first. In a double, it is the high half. */
PVRSIM_SH4_INLINE pvrsim_sh4_u64 pvrsim_sh4_pair(const pvrsim_sh4_word *pair)
{
    return pair[0].bits | (pvrsim_sh4_u64)pair[1].bits << 32;
}

PVRSIM_SH4_INLINE void pvrsim_sh4_set_pair(pvrsim_sh4_word *pair, pvrsim_sh4_u64 bits)
{
    pair[0].bits = (pvrsim_sh4_u32)bits;
    pair[1].bits = (pvrsim_sh4_u32)(bits >> 32);
}

union pvrsim_sh4_double_bits {
    double value;
    pvrsim_sh4_u64 bits;
};

PVRSIM_SH4_INLINE double pvrsim_sh4_get(const pvrsim_sh4_word *pair)
{
    union pvrsim_sh4_double_bits whole;
    whole.bits = (pvrsim_sh4_u64)pair[0].bits << 32 | pair[1].bits;
    return whole.value;
}

PVRSIM_SH4_INLINE void pvrsim_sh4_set(pvrsim_sh4_word *pair, double value)
{
    union pvrsim_sh4_double_bits whole;
    whole.value = value;
    pvrsim_sh4_set_pair(pair, whole.bits << 32 | whole.bits >> 32);
}

/* The products are exact, and the sum is rounded once. */
PVRSIM_SH4_INLINE float pvrsim_sh4_fipr(const pvrsim_sh4_word *a, const pvrsim_sh4_word *b)
{
    return (float)((double)a[0].value * b[0].value + (double)a[1].value * b[1].value +
                   (double)a[2].value * b[2].value + (double)a[3].value * b[3].value);
}

typedef float pvrsim_sh4_floats __attribute__((__vector_size__(16), __may_alias__));

#define PVRSIM_SH4_FR(i) ((pvrsim_sh4_floats *)pvrsim_sh4.fr)[i]
#define PVRSIM_SH4_XF(i) ((pvrsim_sh4_floats *)pvrsim_sh4.xf)[i]
#define PVRSIM_SH4_TERM(i) PVRSIM_SH4_XF(i) * vector[i].value

/* In floats, as C would add it up: doubles take more than twice as long. */
PVRSIM_SH4_INLINE void pvrsim_sh4_ftrv(pvrsim_sh4_word *vector)
{
    *(pvrsim_sh4_floats *)vector =
        PVRSIM_SH4_TERM(0) + PVRSIM_SH4_TERM(1) + PVRSIM_SH4_TERM(2) + PVRSIM_SH4_TERM(3);
}

PVRSIM_SH4_INLINE void pvrsim_sh4_exchange(int i)
{
    pvrsim_sh4_floats front = PVRSIM_SH4_FR(i);
    PVRSIM_SH4_FR(i) = PVRSIM_SH4_XF(i);
    PVRSIM_SH4_XF(i) = front;
}

PVRSIM_SH4_INLINE void pvrsim_sh4_frchg(void)
{
    pvrsim_sh4_exchange(0);
    pvrsim_sh4_exchange(1);
    pvrsim_sh4_exchange(2);
    pvrsim_sh4_exchange(3);
    pvrsim_sh4.fpscr ^= PVRSIM_SH4_FPSCR_FR;
}

/* The operands of an asm statement, whose types the translator does not know */

typedef pvrsim_sh4_u32 __attribute__((__may_alias__)) pvrsim_sh4_bits;

PVRSIM_SH4_INLINE pvrsim_sh4_u64 pvrsim_sh4_read(const volatile void *operand, __SIZE_TYPE__ size)
{
    pvrsim_sh4_u64 bits = 0;
    pvrsim_sh4_u32 word = 0;
    if (size >= 8)
        __builtin_memcpy(&bits, (const void *)operand, 8);
    else
        __builtin_memcpy(&word, (const void *)operand, size < 4 ? size : 4);
    return bits | word;
}

/* No pointer has bits above the 48th, and a negative long has. */
PVRSIM_SH4_INLINE pvrsim_sh4_reg pvrsim_sh4_to_register(pvrsim_sh4_u64 bits)
{
    return bits >> 48 ? (pvrsim_sh4_u32)bits : (pvrsim_sh4_reg)bits;
}

PVRSIM_SH4_INLINE pvrsim_sh4_u64 pvrsim_sh4_from_register(pvrsim_sh4_reg value, int is_long)
{
    return is_long && !pvrsim_sh4_far(value) ? (pvrsim_sh4_u64)(pvrsim_sh4_s32)value : value;
}

/* A double's halves, in the order of a pair of registers, or back. */
PVRSIM_SH4_INLINE pvrsim_sh4_u64 pvrsim_sh4_order(pvrsim_sh4_u64 bits, int type_class,
                                                  __SIZE_TYPE__ size)
{
    return type_class == __builtin_classify_type(0.0) && size == 8 ? bits << 32 | bits >> 32 : bits;
}

#pragma GCC visibility pop
#ifdef __cplusplus
}

template <class T> union pvrsim_sh4_output {
    pvrsim_sh4_u32 word;
    pvrsim_sh4_u64 whole;
    T value;
};

/* These only name a type. */
template <class T> T pvrsim_sh4_promoted(T);
int pvrsim_sh4_promoted(char);
int pvrsim_sh4_promoted(signed char);
int pvrsim_sh4_promoted(short);
char (&pvrsim_sh4_is_long(volatile long *))[2];
char (&pvrsim_sh4_is_long(volatile void *))[1];
#endif

#endif
