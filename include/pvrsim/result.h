/* Results shared by the pvrsim libraries. */
#ifndef PVRSIM_RESULT_H
#define PVRSIM_RESULT_H

#define PVRSIM_API __attribute__((visibility("default")))

#ifdef __cplusplus
extern "C" {
#endif

/* A call that fails leaves its object usable. Later releases may add values. */
typedef enum pvrsim_result {
    PVRSIM_OK = 0,
    PVRSIM_ERROR_ARGUMENT = 1,    /* a null pointer, or a size or offset out of range */
    PVRSIM_ERROR_HOST_MEMORY = 2, /* the host's allocator failed */
    PVRSIM_ERROR_VRAM_FULL = 3,   /* the simulated heap has no hole large enough */
    PVRSIM_ERROR_NOT_A_BLOCK = 4, /* the offset is not the start of a live block */
    PVRSIM_ERROR_KERNELS = 5,     /* $PVRSIM_KERNELS names none that this processor can run */
} pvrsim_result;

/* A static sentence for any value. Safe on any thread. */
PVRSIM_API const char *pvrsim_result_message(pvrsim_result result);

/* The library's release, such as "1.2.0". Safe on any thread. */
PVRSIM_API const char *pvrsim_version(void);

#ifdef __cplusplus
}
#endif

#endif
