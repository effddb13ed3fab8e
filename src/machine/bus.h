/*
 * The machine's bus. An `address` here is the console's, of which the low 29 bits count. Main
 * memory is the program's own, so what is sent there lands at the upload's `destination`.
 */
#ifndef MACHINE_BUS_H
#define MACHINE_BUS_H

#include "trace/event.h"

#define BUS_BLOCK 32U /* bytes in a burst */
#define BUS_ADDRESS_MASK 0x1FFFFFFFU
#define BUS_AREA_BYTES 0x1000000U

enum bus_address {
    BUS_NOWHERE = 0, /* the boot ROM, which ignores writes */
    BUS_SYSTEM_REGISTERS = 0x005F6800,
    BUS_LMMODE0 = 0x005F6884, /* 1 makes BUS_TEXTURE_PATH0 lead to the 32-bit view */
    BUS_LMMODE1 = 0x005F6888,
    BUS_ISTNRM = 0x005F6900, /* writing 1 clears a bit */
    BUS_ISTERR = 0x005F6908,
    BUS_PVR_REGISTERS = 0x005F8000,
    BUS_VRAM64 = 0x04000000,
    BUS_VRAM32 = 0x05000000,
    BUS_MAIN_MEMORY = 0x0C000000,
    BUS_TA = 0x10000000,
    BUS_YUV = 0x10800000,
    BUS_TEXTURE_PATH0 = 0x11000000,
    BUS_TEXTURE_PATH1 = 0x13000000,
    BUS_QACR0 = 0x1F000038, /* the area that a store queue is flushed to */
    BUS_QACR1 = 0x1F00003C,
};

struct machine;

/* Registers. An address that has none reads 0 and ignores writes. Reading has no effect. */
uint32_t machine_read_register(const struct machine *machine, uint32_t address);
void machine_write_register(struct machine *machine, uint32_t address, uint32_t value);

/* SB_ISTNRM, and SB_ISTERR above it. Clears and returns those of `mask` that are set. */
uint64_t machine_take_interrupts(struct machine *machine, uint64_t mask);

/* A bit for each list that the TA has finished since its pass began. */
uint32_t machine_lists_done(const struct machine *machine);

/* The TA holds one pass. `finish` is called once, before anything disturbs it; NULL for nothing. */
void machine_guard_ta(struct machine *machine, void (*finish)(void));

/* Whole blocks, from the line that is running or from another. */
void machine_write_ta(struct machine *machine, const void *blocks, size_t size);
void machine_write_ta_from(struct machine *machine, uint32_t site, const void *blocks, size_t size);

/* These complete `upload` and report it round the write. Only VRAM takes part of a block. */
void machine_copy(struct machine *machine, struct upload *upload, uint32_t address,
                  const void *bytes, size_t size);
void machine_fill(struct machine *machine, struct upload *upload, uint32_t address, uint32_t word,
                  size_t size);

/* Fills in what would land of `size` bytes, and returns where; NULL if that is not memory. */
uint8_t *machine_aim(const struct machine *machine, struct upload *upload, uint32_t address,
                     size_t size);

/*
 * The two store queues. Bit 5 of an address in their window chooses one, and bits 2 to 4 a word.
 * The window's other bits count only in a flush, as the low 26 of the destination.
 */
#define QUEUE_WORDS 16U
uint32_t *machine_queues(struct machine *machine);

/* Sets both QACRs for `address`, which the program calls `pointer`. */
void machine_aim_queues(struct machine *machine, uint32_t address, uintptr_t pointer);

/* Whether the program has written a QACR itself since then. */
bool machine_queues_aimed_by_hand(const struct machine *machine);

/* Sends blocks where a flush at this offset in the window would, as if through the queues. */
void machine_flush_queue(struct machine *machine, uint32_t offset, const void *blocks, size_t size);

/*
 * The DMA channel to the chip. A transfer runs beside the program, and ends when its time has
 * passed or when it is finished early. Stopping it loses what has not landed.
 */
void machine_start_dma(struct machine *machine, struct upload *upload, uint32_t address);
bool machine_dma_running(const struct machine *machine);
void machine_finish_dma(struct machine *machine);
void machine_stop_dma(struct machine *machine);

/* The same, for a transfer that is over on return. */
void machine_run_dma(struct machine *machine, struct upload *upload, uint32_t address);

#endif
