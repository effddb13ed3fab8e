/*
 * What a program asked of KOS, in the terms that the rules judge. The KOS layer describes each call
 * as it was made, mistakes included, and decides nothing about findings.
 *
 * A `pointer` is the program's own value. An `offset` is in the 64-bit view of VRAM.
 */
#ifndef TRACE_EVENT_H
#define TRACE_EVENT_H

#include "pvr_sim/words.h"
#include "trace/address.h"
#include "trace/record.h"

#include <pvrsim/device.h>
#include <pvrsim/heap.h>

enum event_kind {
    EVENT_INIT,     /* after VRAM was cleared */
    EVENT_SHUTDOWN, /* before the heap goes */
    EVENT_HEAP_RESET,
    EVENT_ALLOC,
    EVENT_FREE,
    EVENT_LABEL,
    EVENT_SUB_ALLOC, /* a block of the program's own allocator */
    EVENT_SUB_FREE,

    EVENT_UPLOAD_BEGIN,
    EVENT_UPLOAD_END,
    EVENT_DMA_START, /* one that does not block; its bytes land, as an upload, just before DONE */
    EVENT_DMA_DONE,
    EVENT_DMA_BUSY,       /* a transfer was refused because one is running */
    EVENT_QUEUE_UNLOCKED, /* sq_flush with no lock held */
    EVENT_COMPILE,        /* a textured context became a header; once for each texture */
    EVENT_STRIDE,         /* pvr_txr_set_stride */
    EVENT_PALETTE_INDEX,  /* pvr_set_pal_entry was given an index out of range */
    EVENT_PALETTE_BANK,   /* a bank macro was given a number out of range */
    EVENT_BAD_REGISTER,   /* PVR_SET or PVR_GET outside the register block */
    EVENT_SCENE_BEGIN,
    EVENT_LIST_BEGIN,
    EVENT_LIST_FINISH,
    EVENT_BAD_PRIM,        /* pvr_prim or pvr_list_prim refused its data, or dropped some */
    EVENT_BUFFERED_HEADER, /* a header went into a buffered list */
    EVENT_BUFFERED_SEND,   /* the blocks of buffered list `value` go to the TA next */
    EVENT_SCENE_FINISH,    /* after the scene's last block, and before its render */
    EVENT_SCENE_STALLED,   /* KOS starts no render; `value` has a bit for each list it waits for */
    EVENT_SCENE_OVER,      /* the program has proved that renders up to `value` are over */
    EVENT_BAD_CALL,        /* `text` says what KOS asserts on or a console faults on */
    EVENT_HOST_PATH,       /* `text` is a sentence about a path that only the host has */
    EVENT_HOST_LAYOUT,     /* and about a file read into a type that a console lays out otherwise */
    EVENT_CONSOLE_DIFFERS, /* and about something that works here, and not on a console */
    EVENT_DCTEX_FAILED,    /* and about a dctex call that has failed */
    EVENT_DCTEX_HANDLED,   /* `value` is the `age` given to pvrsim_dctex_handled() */
    EVENT_FILE_OPENED,     /* for reading; `file` has all of it */
    EVENT_VRAM_READ,       /* the CPU is about to read `range` */
    EVENT_FUTILE_WAIT,     /* pvr_wait_ready is called while the open scene holds the TA */
};

struct event {
    enum event_kind kind;
    union {
        struct driver_layout init;
        struct upload upload; /* also for the DMA events */
        struct {
            uintptr_t pointer; /* 0 for an allocation that failed */
            size_t size;
            const pvrsim_heap *heap; /* after the call; NULL before pvr_init */
            bool ok;                 /* the heap accepted it */
            bool injected;           /* it failed because the run asked for that */
            bool may_fail;           /* the program expects that it might */
            const char *label;
        } block;
        struct {
            uintptr_t base;
            int32_t width, height;
            uint32_t format; /* the context's format word, unmasked */
            bool mipmap;
        } compile;
        struct {
            uint32_t number; /* counting every scene of the run from 1 */
            bool to_texture;
            bool refused;     /* KOS began no scene */
            bool screen_size; /* pvr_scene_begin_txr, which ignores the height it is given */
            uintptr_t target;
            uint32_t width, height, stride; /* in pixels */
        } scene;
        struct {
            uint32_t list;
            bool buffered;
            bool refused; /* the scene had closed it */
        } list;
        struct {
            uintptr_t data;
            size_t size;
            bool no_list;
            uint32_t list;
            size_t buffer_needed, buffer_capacity; /* when a buffered list outgrew its half */
        } prim;
        struct {
            uint32_t number, bits; /* 4 or 8 */
        } bank;
        struct {
            uint32_t list;
            uint32_t words[4];
        } header;
        struct {
            const char *path;
            const void *bytes;
            size_t size;
        } file;
        struct {
            uint32_t address, size; /* as in pvrsim_device_read_vram */
        } range;
        uint32_t value;
        const char *text;
    };
};

#endif
