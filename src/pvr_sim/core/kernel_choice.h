/* Which kernels a device renders with. */
#ifndef PVR_SIM_CORE_KERNEL_CHOICE_H
#define PVR_SIM_CORE_KERNEL_CHOICE_H

#include "pvr_sim/kernels/kernels.h"

/* Those that this processor can run, from the reference to the best; NULL past the last. */
const struct sim_kernels *sim_kernels_at(uint32_t index);

/* The ones that $PVRSIM_KERNELS names, or else the best. NULL if it names none that can run. */
const struct sim_kernels *sim_kernels_choose(void);

#endif
