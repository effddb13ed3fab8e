/* The rare cases of arithmetic, which are not worth a copy in every instruction. */
#include <pvrsim/sh4_code.h>

#include <fenv.h>
#include <math.h>
#include <stdint.h>

void pvrsim_sh4_accumulate(int64_t product, int bits)
{
    struct pvrsim_sh4 *sh4 = &pvrsim_sh4;
    uint64_t before = (uint64_t)sh4->mach << 32 | sh4->macl;
    if (!sh4->s) {
        pvrsim_sh4_set_mac(before + (uint64_t)product);
        return;
    }
    int64_t highest = (INT64_C(1) << (bits - 1)) - 1;
    int64_t sum = ((int64_t)(before << (64 - bits)) >> (64 - bits)) + product;
    int64_t limited = sum > highest ? highest : sum < -highest - 1 ? -highest - 1 : sum;
    if (bits > 32) {
        pvrsim_sh4_set_mac((uint64_t)limited);
    } else {
        sh4->macl = (uint32_t)limited;
        sh4->mach |= limited != sum;
    }
}

/* Cutting to a double and then to a float gives what cutting once would. */
double pvrsim_sh4_toward_zero(int operation, int single, double a, double b, double c)
{
    /* Being volatile keeps the arithmetic between the two changes of mode. */
    volatile double result = a;
    int mode = fegetround();
    fesetround(FE_TOWARDZERO);
    if (operation == 'f')
        result = result * b + c;
    else if (operation == 'r')
        result = sqrt(result);
    else if (operation != '=')
        result = PVRSIM_SH4_BASIC(operation, result, b);
    if (single)
        result = (float)result;
    fesetround(mode);
    return result;
}
