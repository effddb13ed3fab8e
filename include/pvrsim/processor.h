/* What the SH-4's instructions do to the machine round them. */
#ifndef PVRSIM_PROCESSOR_H
#define PVRSIM_PROCESSOR_H

#include <pvrsim/result.h>

#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* `pref`: flushes a store queue if `address` is in their window, and otherwise does nothing. */
PVRSIM_API void pvrsim_pref(uintptr_t address);

#ifdef __cplusplus
}
#endif

#endif
