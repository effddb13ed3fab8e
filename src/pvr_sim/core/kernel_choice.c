#include "pvr_sim/core/kernel_choice.h"

#include <strings.h>

extern const struct sim_kernels sim_kernels_sse2, sim_kernels_avx2, sim_kernels_neon;

const struct sim_kernels *sim_kernels_at(uint32_t index)
{
#if defined(__SSE2__)
    bool has_avx2 = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") &&
                    __builtin_cpu_supports("bmi2");
    const struct sim_kernels *const usable[] = { &sim_kernels_reference, &sim_kernels_sse2,
                                                 has_avx2 ? &sim_kernels_avx2 : NULL };
#else
    const struct sim_kernels *const usable[] = { &sim_kernels_reference, &sim_kernels_neon };
#endif
    return index < COUNT_OF(usable) ? usable[index] : NULL;
}

const struct sim_kernels *sim_kernels_choose(void)
{
    const char *name = getenv("PVRSIM_KERNELS");
    const struct sim_kernels *chosen = NULL;
    for (uint32_t i = 0; sim_kernels_at(i); i++)
        if (!name || !*name || !strcasecmp(name, sim_kernels_at(i)->name))
            chosen = sim_kernels_at(i);
    return chosen;
}
