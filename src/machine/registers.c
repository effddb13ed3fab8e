/* The chip's and the system bus's registers, and the interrupts that they show. */
#include "machine/state.h"

/* SB_ISTNRM's top bit says that SB_ISTERR has one set. */
#define ISTNRM_ERROR (UINT32_C(1) << 31)

/* Writing 1 starts a transfer, and reading says whether it still runs. */
#define SB_C2DST 0x005F6808U
#define SB_PDST 0x005F7C18U

void registers_raise(struct machine *machine, uint64_t interrupts)
{
    for (enum sim_list list = 0; list < SIM_LIST_COUNT; list++)
        if (interrupts & sim_list_done_bit(list))
            machine->ta.lists_done |= 1U << list;
    machine->system.interrupts |= interrupts;
    if (machine->services.interrupt)
        machine->services.interrupt(machine->services.user);
}

void registers_collect(struct machine *machine)
{
    uint64_t interrupts = pvrsim_device_take_interrupts(machine->device);
    if (interrupts)
        registers_raise(machine, interrupts);
}

uint64_t machine_take_interrupts(struct machine *machine, uint64_t mask)
{
    uint64_t taken = machine->system.interrupts & mask;
    machine->system.interrupts &= ~mask;
    return taken;
}

uint32_t machine_lists_done(const struct machine *machine)
{
    return machine->ta.lists_done;
}

static void render(struct machine *machine, uint32_t value)
{
    /* If the threads cannot be had, one draws the same picture. */
    if (!machine->threads_started && machine->services.render_threads)
        pvrsim_device_set_threads(machine->device, machine->services.render_threads);
    machine->threads_started = true;

    machine_sync(machine);
    recorder_scene_ready(machine);
    pvrsim_surface target = pvrsim_device_render_target(machine->device);
    if (machine->checker)
        checker_render_begin(machine->checker);
    struct record_render begun = { machine->world.scenes + 1, machine_site(machine), target };
    machine_record(machine, &(struct record){ .type = RECORD_RENDER, .render = begun });
    machine_require(machine,
                    pvrsim_device_write_register(machine->device, PVRSIM_REG_STARTRENDER, value));
    if (target.address & PVRSIM_VIEW_64)
        screen_record_target(machine, &target);
    if (machine->checker)
        checker_render_end(machine->checker);
}

static bool disturbs_ta(uint32_t offset)
{
    return offset == PVRSIM_REG_SOFTRESET || offset == PVRSIM_REG_STARTRENDER ||
           offset == PVRSIM_REG_TA_LIST_CONT || offset == PVRSIM_REG_TA_NEXT_OPB_INIT ||
           (offset >= PVRSIM_REG_TA_OL_BASE && offset <= PVRSIM_REG_TA_LIST_INIT);
}

static void write_chip(struct machine *machine, uint32_t offset, uint32_t value)
{
    if (disturbs_ta(offset))
        bus_release_ta(machine);
    if (machine->checker)
        checker_register(machine->checker, offset, value);
    if (offset == PVRSIM_REG_STARTRENDER) {
        render(machine, value);
    } else {
        if (machine->playable) {
            uint32_t site = offset >= PVRSIM_REG_PALETTE_RAM ? machine_site(machine) : SITE_UNKNOWN;
            machine_record(machine, &(struct record){ .type = RECORD_REGISTER,
                                                      .reg = { offset, value, site } });
        }
        machine_require(machine, pvrsim_device_write_register(machine->device, offset, value));
    }
    registers_collect(machine);

    if (offset == PVRSIM_REG_TA_LIST_INIT)
        machine->ta.lists_done = 0;
    else if (offset == PVRSIM_REG_TA_YUV_TEX_BASE)
        machine->ta.macroblock_filled = 0;
    else if (offset == PVRSIM_REG_SPG_LOAD || offset == PVRSIM_REG_SPG_CONTROL)
        clock_plan_blank(machine);
}

static void write_system(struct machine *machine, uint32_t address, uint32_t value)
{
    if (address == BUS_ISTNRM)
        machine_take_interrupts(machine, value);
    else if (address == BUS_ISTERR)
        machine_take_interrupts(machine, (uint64_t)value << 32);
    else if ((address == SB_C2DST || address == SB_PDST) && value & 1)
        machine_event(machine, &(struct event){ .kind = EVENT_BAD_CALL,
                                                .text = "pvrsim cannot run a DMA transfer that is "
                                                        "started through registers, and copies "
                                                        "nothing; use pvr_dma_transfer()" });
    else
        machine->system.registers[(address - BUS_SYSTEM_REGISTERS) / 4] = value;
}

void machine_write_register(struct machine *machine, uint32_t address, uint32_t value)
{
    address &= BUS_ADDRESS_MASK & ~3U;
    if (address - BUS_PVR_REGISTERS < PVRSIM_REGISTER_SPACE) {
        write_chip(machine, address - BUS_PVR_REGISTERS, value);
    } else if (address >= BUS_SYSTEM_REGISTERS && address < BUS_PVR_REGISTERS) {
        write_system(machine, address, value);
    } else if (address == BUS_QACR0 || address == BUS_QACR1) {
        uint32_t area = value << 24 & BUS_ADDRESS_MASK & -PVRSIM_QUEUE_WINDOW_SIZE;
        /* The number of an area does not say where in the host's memory a buffer lies. */
        if (area == BUS_MAIN_MEMORY)
            area = BUS_NOWHERE;
        machine->queues.aims[address == BUS_QACR1] = (struct queue_aim){ area, area };
        machine->queues.by_hand = true;
    }
}

uint32_t machine_read_register(const struct machine *machine, uint32_t address)
{
    uint32_t errors = (uint32_t)(machine->system.interrupts >> 32);
    address &= BUS_ADDRESS_MASK & ~3U;
    switch (address) {
    case BUS_PVR_REGISTERS + PVRSIM_REG_SPG_STATUS:
        return clock_scan_status(machine);
    case BUS_ISTNRM:
        return (uint32_t)machine->system.interrupts | (errors ? ISTNRM_ERROR : 0);
    case BUS_ISTERR:
        return errors;
    case BUS_QACR0:
    case BUS_QACR1:
        return machine->queues.aims[address == BUS_QACR1].address >> 24 & 0x1C;
    default:
        return address >= BUS_SYSTEM_REGISTERS && address < BUS_PVR_REGISTERS
                   ? machine->system.registers[(address - BUS_SYSTEM_REGISTERS) / 4]
                   : pvrsim_device_read_register(machine->device, address - BUS_PVR_REGISTERS);
    }
}
