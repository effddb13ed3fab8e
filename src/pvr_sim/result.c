#include <pvrsim/result.h>

const char *pvrsim_result_message(pvrsim_result result)
{
    switch (result) {
    case PVRSIM_OK:
        return "success";
    case PVRSIM_ERROR_ARGUMENT:
        return "an argument is null, misaligned or out of range";
    case PVRSIM_ERROR_HOST_MEMORY:
        return "the host is out of memory";
    case PVRSIM_ERROR_VRAM_FULL:
        return "the texture heap has no hole large enough";
    case PVRSIM_ERROR_NOT_A_BLOCK:
        return "the offset is not the start of a live block";
    case PVRSIM_ERROR_KERNELS:
        return "PVRSIM_KERNELS names no kernels that this processor can run";
    }
    return "an unknown error";
}

const char *pvrsim_version(void)
{
    return PVRSIM_VERSION;
}
