#include "check/registers.h"

#include <pvrsim/registers.h>

#define STRIDE_UNIT 32U
#define MAX_STRIDE 992U
#define REGISTER_BLOCK 0x005F8000U
#define PHYSICAL_MASK 0x1FFFFFFFU

static uint32_t value_of(const struct registers *registers, uint32_t offset)
{
    return pvrsim_device_read_register(registers->memory->device, offset);
}

uint32_t registers_stride(const struct registers *registers)
{
    return STRIDE_UNIT * TEXT_CONTROL_STRIDE(value_of(registers, PVRSIM_REG_TEXT_CONTROL));
}

uint32_t registers_palette_format(const struct registers *registers)
{
    return PAL_RAM_CTRL_FORMAT(value_of(registers, PVRSIM_REG_PAL_RAM_CTRL));
}

static void write_entry(struct registers *registers, uint32_t entry, uint32_t value)
{
    struct memory *memory = registers->memory;
    uint32_t cell = palette_cell(entry);
    if (bits_test(memory->written.words, cell) && memory->palette[entry] == value)
        return;
    registers->entry_sites[entry] = report_site(memory->report);
    flights_palette_changes(registers->flights, entry, 1);
    watch_before_write(registers->watch, PALETTE_OFFSET(entry), sizeof value);
    bits_set_range(memory->written.words, cell, cell + 2);
}

static void write_palette_format(struct registers *registers, uint32_t format)
{
    if (format != registers_palette_format(registers)) {
        flights_palette_changes(registers->flights, 0, PALETTE_ENTRIES);
        registers->watch->changed_since_draw = true;
    }
    registers->palette_format_site = report_site(registers->memory->report);
    registers->palette_format_set = true;
    registers->palette_format_tick = registers->watch->tick;
}

void registers_write(struct registers *registers, uint32_t offset, uint32_t value)
{
    struct report *report = registers->memory->report;
    if (offset >= PVRSIM_REG_PALETTE_RAM) {
        write_entry(registers, (offset - PVRSIM_REG_PALETTE_RAM) / 4, value);
    } else if (offset == PVRSIM_REG_PAL_RAM_CTRL) {
        write_palette_format(registers, PAL_RAM_CTRL_FORMAT(value));
    } else if (offset == PVRSIM_REG_TEXT_CONTROL) {
        registers->watch->changed_since_draw |=
            STRIDE_UNIT * TEXT_CONTROL_STRIDE(value) != registers_stride(registers);
        registers->stride_site = report_site(report);
    } else if (offset == PVRSIM_REG_PT_ALPHA_REF) {
        registers->threshold_set = true;
    } else if (offset == PVRSIM_REG_FB_R_SIZE && value != value_of(registers, offset)) {
        /* It counts words, so it changes with the depth as well. */
        registers->mode_site = report_site(report) + 1;
    }
}

void registers_judge_stride(struct report *report, uint32_t stride)
{
    bool refused = !stride || stride % STRIDE_UNIT || stride > MAX_STRIDE;
    report_silence(report, SILENCE_STRIDE_REFUSED, refused);
    if (refused && REPORT(report, STRIDE_FLAG_IGNORED, ERROR, report_site(report),
                          "a stride cannot be %u texels; KallistiOS asserts", stride))
        report_help(report, "pad the rows to a multiple of 32 texels, from 32 to 992");
}

void registers_report_index(struct report *report, uint32_t index)
{
    if (REPORT(report, PALETTE_UNSET, ERROR, report_site(report),
               "there is no palette entry %d; a console would write outside the table",
               (int32_t)index))
        report_help(report, "keep to entries 0 to 1023: 4 banks of 256, or 64 of 16");
}

void registers_report_offset(struct report *report, uint32_t offset)
{
    uint32_t meant = (offset & PHYSICAL_MASK) - REGISTER_BLOCK;
    /* Published programs do this in every frame, and run. */
    if (offset % 4 == 0 && meant < PVRSIM_REGISTER_SPACE) {
        if (REPORT(report, BAD_REGISTER, NOTE, report_site(report),
                   "0x%x is a register's address and not its offset, so the access misses the chip",
                   offset))
            report_help(report, "pass 0x%x, or remove the call", meant);
    } else if (REPORT(report, BAD_REGISTER, ERROR, report_site(report),
                      "the chip has no register at offset 0x%x", offset)) {
        report_help(report, "pass a multiple of 4 below 0x2000: the offset from 0x005f8000");
    }
}
