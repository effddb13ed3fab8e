/*
 * What a program asked of KOS, in the terms that the rules judge. The KOS layer describes each call
 * as it was made, mistakes included, and decides nothing about findings.
 *
 * A `pointer` is the program's own value. An `offset` is in the 64-bit view of VRAM.
 */
#ifndef CHECK_EVENT_H
#define CHECK_EVENT_H

#include "pvr_sim/words.h"
#include "texel/layout.h"

#include <pvrsim/device.h>
#include <pvrsim/heap.h>

/* The host's address map. */
#define EVENT_QUEUE_BASE 0x60000000U
#define EVENT_VRAM64_BASE 0x64000000U
#define EVENT_VRAM32_BASE 0x65000000U

/* Offsets in the 32-bit view of the first set of buffers; the second is 4 MB above. */
struct event_init {
    uint32_t bin_words[SIM_LIST_COUNT];
    uint32_t vertex_buffer_size, overflow_count;
    uint32_t object_lists, region_array, frame_buffer, end;
    uint32_t heap_base; /* in the 64-bit view */
    uint32_t width, height, bytes_per_pixel;
};

enum event_transfer {
    EVENT_TRANSFER_TXR_LOAD,    /* pvr_txr_load */
    EVENT_TRANSFER_STORE_QUEUE, /* sq_cpy, sq_set, sq_flush, pvr_sq_* */
    EVENT_TRANSFER_DMA,
    EVENT_TRANSFER_TWIDDLER, /* pvr_txr_load_ex and the loaders that use it */
    EVENT_TRANSFER_MEMCPY,   /* memmove, fread, read and fs_read too */
    EVENT_TRANSFER_MEMSET,
    EVENT_TRANSFER_YUV,
    EVENT_TRANSFER_DRIVER, /* KOS's own housekeeping, such as vid_clear */
};

struct event_upload {
    enum event_transfer transfer;
    uintptr_t destination, source; /* source is 0 for fills and files */
    size_t requested;              /* bytes */

    /* What lands: `size` is 0 if KOS refuses, or if the destination is not VRAM. */
    uint32_t address; /* as in pvrsim_device_write_vram */
    uint32_t size;

    uint32_t width, height, flags; /* as given to the twiddler */
    uint8_t fill;                  /* memset's value */

    /* The layout of what lands, when a loader knows it. The twiddler knows only a depth. */
    bool layout_known, format_known;
    struct texel_layout layout;
};

enum event_kind {
    EVENT_INIT,     /* after VRAM was cleared */
    EVENT_SHUTDOWN, /* before the heap goes */
    EVENT_HEAP_RESET,
    EVENT_ALLOC,
    EVENT_FREE,
    EVENT_LABEL,
    EVENT_SUB_ALLOC, /* a block of the program's own allocator */
    EVENT_SUB_FREE,
    EVENT_MAY_FAIL, /* the program expects that its next allocation may fail */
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
};

struct event {
    enum event_kind kind;
    union {
        struct event_init init;
        struct event_upload upload; /* also for the DMA events */
        struct {
            uintptr_t pointer; /* 0 for an allocation that failed */
            size_t size;
            const pvrsim_heap *heap; /* after the call; NULL before pvr_init */
            bool ok;                 /* the heap accepted it */
            bool injected;           /* it failed because the run asked for that */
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
        uint32_t value;
        const char *text;
    };
};

#endif
