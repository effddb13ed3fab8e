/*
 * The PowerVR2 as an object: VRAM bytes, register words and 32-byte TA blocks go in, and a write to
 * STARTRENDER leaves the console's pixels in VRAM.
 *
 * A device has no global state and does no I/O. Use one from one thread at a time; separate devices
 * are independent. No input crashes or hangs it: where a console would, it does something defined
 * and reports a fault. The caller's floating-point mode is left as it was.
 */
#ifndef PVRSIM_DEVICE_H
#define PVRSIM_DEVICE_H

#include <pvrsim/registers.h>
#include <pvrsim/result.h>

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define PVRSIM_VRAM_SIZE 0x800000U

/* An address is in the 32-bit view, or with this bit in the 64-bit view, as in FB_W_SOF1. */
#define PVRSIM_VIEW_64 0x1000000U

typedef struct pvrsim_device pvrsim_device;

/* `name` is stable, such as "vertex-buffer-full". Both strings last only for the call. */
typedef void pvrsim_fault_handler(void *user, const char *name, const char *message);

/*
 * `vram` is PVRSIM_VRAM_SIZE bytes in the order of the 64-bit view, aligned to 8. It stays the
 * caller's, must outlive the device, and may be read and written freely between calls. Registers
 * start as the boot ROM leaves them.
 */
PVRSIM_API pvrsim_result pvrsim_device_create(void *vram, pvrsim_device **device);

/* Accepts NULL. */
PVRSIM_API void pvrsim_device_destroy(pvrsim_device *device);

/* Render threads, 1 (the default) to 64. The picture does not depend on it. */
PVRSIM_API pvrsim_result pvrsim_device_set_threads(pvrsim_device *device, uint32_t count);

/* The handler runs on the calling thread, inside the call that met the fault. NULL removes it. */
PVRSIM_API void pvrsim_device_on_fault(pvrsim_device *device, pvrsim_fault_handler *handler,
                                       void *user);

/*
 * `offset` is a multiple of 4 below PVRSIM_REGISTER_SPACE. Writing STARTRENDER renders before it
 * returns; if the host runs out of memory it fails and VRAM is untouched.
 */
PVRSIM_API pvrsim_result pvrsim_device_write_register(pvrsim_device *device, uint32_t offset,
                                                      uint32_t value);

/* An offset out of range reads as 0. */
PVRSIM_API uint32_t pvrsim_device_read_register(const pvrsim_device *device, uint32_t offset);

/*
 * Feeds the tile accelerator. `size` is a multiple of 32; `blocks` needs no alignment. If the host
 * runs out of memory, the primitive that needed it is dropped and the rest are still taken.
 */
PVRSIM_API pvrsim_result pvrsim_device_write_ta(pvrsim_device *device, const void *blocks,
                                                size_t size);

/* Feeds the YUV converter. `size` is a multiple of 32. */
PVRSIM_API pvrsim_result pvrsim_device_write_yuv(pvrsim_device *device, const void *blocks,
                                                 size_t size);

/* Copies to or from either view. The range must lie inside VRAM. */
PVRSIM_API pvrsim_result pvrsim_device_write_vram(pvrsim_device *device, uint32_t address,
                                                  const void *bytes, size_t size);
PVRSIM_API pvrsim_result pvrsim_device_read_vram(const pvrsim_device *device, uint32_t address,
                                                 void *bytes, size_t size);

/* The interrupt bits raised since the last call: SB_ISTNRM in the low half, SB_ISTERR above it. */
PVRSIM_API uint64_t pvrsim_device_take_interrupts(pvrsim_device *device);

/* The values of FB_W_CTRL's pack mode. */
typedef enum pvrsim_pack_mode {
    PVRSIM_PACK_KRGB0555 = 0,
    PVRSIM_PACK_RGB565 = 1,
    PVRSIM_PACK_ARGB4444 = 2,
    PVRSIM_PACK_ARGB1555 = 3,
    PVRSIM_PACK_RGB888 = 4,
    PVRSIM_PACK_KRGB0888 = 5,
    PVRSIM_PACK_ARGB8888 = 6,
} pvrsim_pack_mode;

/* A frame buffer or render target. */
typedef struct pvrsim_surface {
    uint32_t address;
    uint32_t width, height; /* at most 2048 each */
    uint32_t pitch;         /* bytes from one row to the next */
    pvrsim_pack_mode pack_mode;
} pvrsim_surface;

/* Where the next render writes, from FB_W_* and the far corner of the clip registers. */
PVRSIM_API pvrsim_surface pvrsim_device_render_target(const pvrsim_device *device);

/*
 * Fills width x height ARGB8888 words. Narrow channels widen by repeating their top bits, and modes
 * without alpha give 255. Addresses wrap at the end of VRAM.
 */
PVRSIM_API pvrsim_result pvrsim_device_read_surface(const pvrsim_device *device,
                                                    const pvrsim_surface *surface, uint32_t *argb);

#ifdef __cplusplus
}
#endif

#endif
