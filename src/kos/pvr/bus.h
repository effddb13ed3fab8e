/* Where an address leads, and the one way in which the KOS layer writes there. */
#ifndef KOS_PVR_BUS_H
#define KOS_PVR_BUS_H

#include "check/event.h"

#include <dc/pvr.h>

#define BUS_BLOCK 32U

enum bus_area {
    BUS_NOWHERE, /* such as NULL, which on a console is the boot ROM and ignores writes */
    BUS_MAIN_MEMORY,
    BUS_VRAM,
    BUS_TA,
    BUS_YUV,
};

struct bus_place {
    enum bus_area area;
    uint32_t address; /* in VRAM, as pvrsim_device_write_vram() takes it */
    uint8_t *bytes;   /* in VRAM and main memory */
};

/* A pointer of the program's, or an address of the console's. */
struct bus_place bus_locate(uintptr_t address);
struct bus_place bus_locate_on_console(uint32_t address);

/* Where KOS sends `destination` for a type of transfer: it keeps only the low 24 bits. */
struct bus_place bus_locate_by_type(uintptr_t destination, pvr_dma_type_t type);

/* Fills in what lands of `size` bytes, cut at the end of VRAM. */
void bus_aim(struct event_upload *upload, struct bus_place place, size_t size);

/* These complete `upload` and report it around the write. A fill is of whole, aligned blocks. */
void bus_copy(struct event_upload *upload, struct bus_place place, const void *bytes, size_t size);
void bus_fill(struct event_upload *upload, struct bus_place place, uint32_t word, size_t size);

/* A transfer that moves nothing. */
void bus_refuse(const struct event_upload *upload);

/* The driver's own data, at an offset in the 32-bit view. */
void bus_write_driver_data(uint32_t offset, const void *bytes, size_t size);

/* Forgets a macroblock that was sent in part. */
void bus_restart_yuv(void);

#endif
