/* The registers that a scene has one value of, and where the program set them. */
#ifndef CHECK_REGISTERS_H
#define CHECK_REGISTERS_H

#include "check/flight.h"
#include "check/watch.h"

struct registers {
    struct memory *memory;
    struct watch *watch;
    struct flights *flights;

    uint32_t entry_sites[PALETTE_ENTRIES];
    uint32_t palette_format_site, stride_site;
    uint64_t palette_format_tick;
    bool palette_format_set, threshold_set;
    uint32_t mode_site; /* plus 1, if the video mode has changed since pvr_init */
};

uint32_t registers_stride(const struct registers *registers);
uint32_t registers_palette_format(const struct registers *registers);

/* Before the device takes the write. */
void registers_write(struct registers *registers, uint32_t offset, uint32_t value);

/* What KOS refused. */
void registers_judge_stride(struct report *report, uint32_t stride);
void registers_report_index(struct report *report, uint32_t index);
void registers_report_offset(struct report *report, uint32_t offset);

#endif
