/* The registers that a scene has one value of: the palette, its format and the stride. */
#include "check/parts.h"

#define MAX_STRIDE 992U

uint32_t registers_stride(const struct checker *checker)
{
    return 32 * (pvrsim_device_read_register(checker->device, PVRSIM_REG_TEXT_CONTROL) & 31);
}

uint32_t registers_palette_format(const struct checker *checker)
{
    return pvrsim_device_read_register(checker->device, PVRSIM_REG_PAL_RAM_CTRL) & 3;
}

static void write_entry(struct checker *checker, uint32_t entry, uint32_t value)
{
    struct registers *registers = &checker->registers;
    uint32_t cell = palette_cell(entry);
    bool written = bits_test(checker->writes.written, cell);
    if (written && registers->palette[entry] == value)
        return;
    /* Finding the line is slow, and only these cases can come to need it. */
    bool needed =
        bits_test(checker->watch.declared, PALETTE_PAGE) ||
        (value > UINT16_MAX && registers_palette_format(checker) != TEXEL_PALETTE_ARGB8888);
    registers->entry_sites[entry] = needed ? site_now(checker) : SITE_UNKNOWN;
    flight_palette_changes(checker, entry, 1);
    watch_before_write(checker, 2 * cell, 4);
    bits_set_range(checker->writes.written, cell, cell + 2);
}

void registers_write(struct checker *checker, uint32_t offset, uint32_t value)
{
    struct registers *registers = &checker->registers;
    if (offset >= PVRSIM_REG_PALETTE_RAM) {
        write_entry(checker, (offset - PVRSIM_REG_PALETTE_RAM) / 4, value);
    } else if (offset == PVRSIM_REG_PAL_RAM_CTRL) {
        if ((value & 3) != registers_palette_format(checker)) {
            flight_palette_changes(checker, 0, PALETTE_ENTRIES);
            checker->pass.changed_since_draw = true;
        }
        registers->palette_format_site = site_now(checker);
        registers->palette_format_set = true;
        registers->palette_format_tick = checker->tick;
    } else if (offset == PVRSIM_REG_TEXT_CONTROL) {
        checker->pass.changed_since_draw |= 32 * (value & 31) != registers_stride(checker);
        registers->stride_site = site_now(checker);
    } else if (offset == PVRSIM_REG_PT_ALPHA_REF) {
        registers->threshold_set = true;
    }
}

void registers_event(struct checker *checker, const struct event *event)
{
    uint32_t value = event->value;
    if (event->kind == EVENT_STRIDE) {
        checker->registers.stride_refused = !value || value % 32 || value > MAX_STRIDE;
        if (checker->registers.stride_refused &&
            REPORT(checker, STRIDE_FLAG_IGNORED, ERROR, site_now(checker),
                   "a stride cannot be %u texels; KallistiOS asserts", value))
            report_help(checker, "pad the rows to a multiple of 32 texels, from 32 to 992");
    } else if (event->kind == EVENT_PALETTE_INDEX) {
        if (REPORT(checker, PALETTE_UNSET, ERROR, site_now(checker),
                   "there is no palette entry %d; a console would write outside the table",
                   (int32_t)value))
            report_help(checker, "keep to entries 0 to 1023: 4 banks of 256, or 64 of 16");
    } else if (REPORT(checker, BAD_REGISTER, ERROR, site_now(checker),
                      "the chip has no register at offset 0x%x", value)) {
        report_help(checker, "pass a multiple of 4 below 0x2000: the offset from 0x005f8000, not "
                             "the address");
    }
}
