/* What the machine's own files share. Each part has its own state, and keeps to it. */
#ifndef MACHINE_STATE_H
#define MACHINE_STATE_H

#include "machine/bus.h"
#include "machine/clock.h"
#include "machine/machine.h"
#include "machine/memory.h"
#include "machine/screen.h"
#include "pvr_sim/scan_out.h"
#include "pvr_sim/words.h"
#include "trace/address.h"
#include "trace/stores.h"

#define INTERRUPT_BLANK_IN (UINT64_C(1) << 3)
#define INTERRUPT_BLANK_OUT (UINT64_C(1) << 4)
#define INTERRUPT_DMA_DONE (UINT64_C(1) << 19)

struct clock {
    uint64_t now, first_blank, blanks;
    struct timer *queue; /* soonest first */
    struct timer blank;
};

struct system_bus {
    uint32_t registers[(BUS_PVR_REGISTERS - BUS_SYSTEM_REGISTERS) / 4];
    uint64_t interrupts;
};

struct ta_input {
    void (*guard)(void);
    uint32_t lists_done;
    uint32_t macroblock_filled; /* bytes that the YUV converter holds */
};

struct store_queues {
    uint32_t words[QUEUE_WORDS];
    struct queue_aim {
        uint32_t address;
        uintptr_t pointer;
    } aims[2];
    bool by_hand;
};

struct dma_channel {
    struct timer end;
    bool running;
    struct upload upload;
    uint32_t address;
    void *bytes; /* yet to land; a copy, since the program may wrongly free the source */
};

struct page_set {
    bool has[SIM_PAGE_COUNT];
    uint32_t count;
};

struct recorder {
    struct record_usage usage;
    uint32_t sent_scene; /* the latest that the driver finished */
    bool uploading;
    struct stores stores;

    /* Held back, so that a run of them becomes one record. */
    uint8_t packets[1024][RECORD_PACKET_BYTES];
    uint32_t packet_count;
    struct upload upload;
};

typedef ARRAY(uint32_t) pixel_array;

struct screen {
    struct record_picture latest;
    pixel_array pixels, target_pixels;
    struct sim_scan seen;
    bool written; /* since then */
};

struct machine {
    struct machine_services services;
    pvrsim_device *device;
    struct checker *checker; /* NULL with checks off */
    struct world world;
    struct record_reply reply;
    bool playable; /* the records are all that a player needs */
    bool threads_started;

    bool synced; /* all of VRAM, and the program has not run since */
    struct page_set unsynced;

    struct clock clock;
    struct system_bus system;
    struct ta_input ta;
    struct store_queues queues;
    struct dma_channel dma;
    struct recorder recorder;
    struct screen screen;
};

uint32_t machine_site(struct machine *machine);
void machine_fail(struct machine *machine, const char *reason);
void machine_require(struct machine *machine, pvrsim_result result);

/* As machine_event(), where the device has already seen whatever was written. */
void machine_pass_event(struct machine *machine, const struct event *event);

void clock_plan_blank(struct machine *machine);
uint32_t clock_scan_status(const struct machine *machine);

void registers_raise(struct machine *machine, uint64_t interrupts);

/* Takes the interrupts that the chip has raised. */
void registers_collect(struct machine *machine);

void bus_release_ta(struct machine *machine);

/* The other view of the range is synced too. */
void memory_sync_range(struct machine *machine, uint32_t address, size_t size);
uint8_t *memory_bytes(const struct machine *machine, uint32_t address);

/* As memset would, but at no cost for pages that nothing has touched. */
void memory_zero(struct machine *machine, uint32_t address, uint32_t size);

void recorder_start(struct machine *machine);
void recorder_event(struct machine *machine, const struct event *event);
void recorder_vram_changed(struct machine *machine, const struct sim_change *change);
void recorder_packet(struct machine *machine, uint32_t site, const void *block);
void recorder_scene_ready(struct machine *machine);

void screen_vram_changed(struct machine *machine, const struct sim_change *change);
void screen_record_target(struct machine *machine, const pvrsim_surface *target);

#endif
