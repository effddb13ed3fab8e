/*
 * The record stream: everything a run did, in order. The link, capture files and the history all
 * carry these; docs/capture-format.md gives their bytes, so every number here is fixed.
 *
 * A frame is the records up to and including a PRESENT. Offsets are in the 64-bit view of VRAM.
 */
#ifndef TRACE_RECORD_H
#define TRACE_RECORD_H

#include "support/array.h"
#include "support/failure.h"
#include "texel/layout.h"
#include "trace/finding.h"
#include "trace/input.h"

#include <pvrsim/device.h>

#define RECORD_HEADER_BYTES 8U
#define RECORD_MAX_BYTES (17U << 20) /* room for a 2048x2048 picture */
#define RECORD_MAX_TEXT 4095U        /* longer strings are cut */
#define RECORD_MAX_SITES (1U << 20)
#define RECORD_MAX_FINDINGS (1U << 16)
#define RECORD_PACKET_BYTES 36U   /* a site, then a 32-byte TA block */
#define RECORD_WRITTEN_BYTES 256U /* a bit for each 16-bit word of a 4 KB page */

enum record_type {
    RECORD_UNKNOWN = 0, /* from a later release; ignore it */
    RECORD_BEGIN = 1,   /* a process starts, from a fresh device and an empty world */
    RECORD_END = 2,
    RECORD_SITE = 3, /* always before the first record that names it */
    RECORD_FINDING = 4,
    RECORD_USAGE = 5,  /* before each PRESENT and the END */
    RECORD_LAYOUT = 6, /* pvr_init, or all zero for pvr_shutdown; the heap is empty after either */
    RECORD_ALLOC = 7,
    RECORD_FREE = 8,
    RECORD_HEAP_RESET = 9,
    RECORD_LABEL = 10,
    RECORD_UPLOAD = 11,  /* who wrote a range, and how; its bytes come as MEMORY */
    RECORD_WRITTEN = 12, /* words stored to outside an upload, even with the value they had */
    RECORD_MEMORY = 13,
    RECORD_REGISTER = 14, /* the palette and fog table too; never STARTRENDER */
    RECORD_PACKETS = 15,
    RECORD_RENDER = 16, /* playing it renders */
    RECORD_TARGET = 17, /* what the RENDER before it left in a texture */
    RECORD_PRESENT = 18,
    RECORD_RESUME = 19,         /* last in a checkpoint: the counts and the device's state */
    RECORD_IDLE = 20,           /* on the link only: the program runs but makes no frame */
    RECORD_REPLY = 21,          /* on the link only, to the program */
    RECORD_STORES_CHECKED = 22, /* the program turns out to have been built with store checks */
    RECORD_TEXTURE_FILE = 23, /* a range holds a file's texture; `upload` has its name and layout */
    RECORD_COST = 24,         /* of the RENDER before it, when checks are on */
    RECORD_STALL = 25,        /* the program waited for the render of the scene it had just sent */
    RECORD_FEEDBACK = 26,     /* before each PRESENT, once the program has given any */
    RECORD_TYPE_COUNT,
};

struct record_begin {
    const char *program; /* its name, without the folder */
    const char *version; /* of the pvrsim that ran it */
    bool checked;
    bool stores_unchecked; /* until a STORES_CHECKED, which comes before main() */
    bool lists_in_vram;    /* false only from release 0.1.0, whose TA wrote nothing there */
};

enum record_ending {
    RECORD_ENDING_EXITED = 0,   /* `code` is the exit status */
    RECORD_ENDING_STOPPED = 1,  /* a reply asked for it */
    RECORD_ENDING_SIGNALED = 2, /* `code` is the signal */
    RECORD_ENDING_PANICKED = 3, /* `message` is what a console would have printed */
    RECORD_ENDING_HUNG = 4,     /* only whoever runs the program can say this */
};

/* A killed process sends none. If there are several, the last counts. */
struct record_end {
    enum record_ending how;
    uint32_t code;
    uint32_t site; /* where it crashed, or where it was when it was stopped while idle */
    const char *message;
};

/* Bytes. All of VRAM in use is `driver_bytes` and `heap_used` together. */
struct record_usage {
    uint32_t driver_bytes, heap_size;
    uint32_t heap_used, heap_peak;
    uint32_t largest_hole, largest_hole_at_peak;
    uint32_t vertex_used, vertex_peak, vertex_capacity; /* `used` is of the latest scene */
    uint32_t pool_used, pool_peak, pool_capacity;       /* overflow object pointer blocks */
};

/* Offsets in the 32-bit view of the first set of buffers, whose vertex buffer is at 0. */
struct driver_layout {
    uint32_t bin_words[5];
    uint32_t vertex_buffer_size, overflow_count;
    uint32_t object_lists, region_array, frame_buffer, end; /* the second set is 4 MB above */
    uint32_t heap_base, heap_end;                           /* in the 64-bit view */
    uint32_t width, height, bytes_per_pixel;
};

/* FREE uses `offset`, `sub` and `site`. LABEL uses `label` too. */
struct block {
    uint32_t offset, size;
    bool sub; /* made by the program's own allocator, inside a block of the heap */
    uint32_t site, frame;
    const char *label;     /* may be "" */
    bool named_after_file; /* and not by the program */

    /* The rest is in no record. This much is kept by `struct blocks`: */
    bool live;
    bool freed_with_others; /* and not by a call of its own */
    uint32_t free_site;
    uint64_t allocated_at, freed_at; /* its count of changes */

    /* and this by the checker: */
    bool may_fail;        /* it belongs to a cache */
    bool fresh;           /* it has had no owner since pvr_init cleared it */
    bool unseen_stores;   /* code without hooks has written to it */
    uint32_t view32_site; /* of a write at the same offset of the other view, plus 1 */
    uint32_t drawn_frame; /* 0 if it never was */
};

enum transfer {
    TRANSFER_TXR_LOAD = 0,    /* pvr_txr_load */
    TRANSFER_STORE_QUEUE = 1, /* sq_cpy, sq_set, sq_flush, pvr_sq_* */
    TRANSFER_DMA = 2,
    TRANSFER_TWIDDLER = 3, /* pvr_txr_load_ex and the loaders that use it */
    TRANSFER_MEMCPY = 4,   /* memmove, fread, read and fs_read too */
    TRANSFER_MEMSET = 5,
    TRANSFER_YUV = 6,
    TRANSFER_DRIVER = 7, /* KOS's own housekeeping, such as vid_clear */
    TRANSFER_STORES = 8, /* no call: what a world makes of a range that one line stored to */
};

/* A transfer of bytes, from the call that asks for it to the record of where they landed. */
struct upload {
    uint32_t offset, size; /* of what lands; empty if KOS refuses, or if it does not go to VRAM */
    enum transfer transfer;
    uint32_t site, frame;
    bool layout_known, format_known; /* without the format, only its depth is right */
    struct texel_layout layout;
    const char *name; /* of the texture file that it came from, or ""; NULL counts as "" */
    uint32_t picture_width, picture_height; /* if that file has padding round them; otherwise 0 */

    /* The rest is in no record, and describes the call. */
    bool view32;                   /* `offset` is in the 32-bit view */
    uintptr_t destination, source; /* the program's pointers; source is 0 for fills and files */
    size_t requested;              /* bytes */
    uint32_t width, height, flags; /* as given to the twiddler */
    uint8_t fill;                  /* memset's value */
    bool typed;     /* the call takes a DMA type, and ignores the address of a port: pvr_sq_* */
    bool from_kimg; /* pvr_txr_load_kimg, which has PVR_TXRLOAD_NONBLOCK backwards */
};

/* As pvrsim_device_write_vram() takes it. */
static inline uint32_t upload_address(const struct upload *upload)
{
    return upload->offset | (upload->view32 ? 0 : PVRSIM_VIEW_64);
}

static inline bool upload_lands_in_view64(const struct upload *upload)
{
    return upload->size && !upload->view32;
}

struct record_render {
    uint32_t scene; /* counting every render of the run from 1 */
    uint32_t site;
    pvrsim_surface target; /* a texture if its address has PVRSIM_VIEW_64 */
};

struct record_picture {
    uint32_t frame;
    uint32_t scene; /* the latest render */
    uint64_t clock_ns;
    pvrsim_surface surface;
    uint64_t hash;        /* record_hash_picture(); set only in a stream that can be played */
    const uint32_t *argb; /* width x height; NULL in a file, or if the reply did not want it */
    uint32_t effects;     /* of scan-out: SIM_SCAN_ bits */
};

enum {
    RECORD_WANT_SCREEN = 1,  /* pixels in PRESENT */
    RECORD_WANT_TARGETS = 2, /* TARGET records, with pixels */

    /*
     * All that a player needs: MEMORY, REGISTER, PACKETS, UPLOAD, WRITTEN, TARGET and hashes. Only
     * the reply to BEGIN decides this one.
     */
    RECORD_WANT_PLAYABLE = 4,
};

/* It holds until the next reply: for BEGIN that is frame 1, for PRESENT of frame N it is N + 1. */
struct record_reply {
    uint32_t wants;
    bool stop; /* after IDLE, what is pending is presented first */
    struct input input;
};

/* What it points to belongs to whoever passes it, and lasts until their next call. */
struct record {
    enum record_type type;
    union {
        struct record_begin begin;
        struct record_end end;
        struct {
            uint32_t id;
            struct site place;
        } site;
        struct finding finding;
        struct record_usage usage;
        struct driver_layout layout;
        struct block block;
        struct upload upload;
        struct {
            uint32_t page;
            const uint8_t *bits;
            uint32_t site; /* of the stores */
        } written;
        struct {
            uint32_t offset, size;
            const uint8_t *bytes;
        } memory;
        struct {
            uint32_t offset, value;
            uint32_t site; /* known for palette entries */
        } reg;
        struct {
            uint32_t count;
            const uint8_t *bytes;
        } packets;
        struct record_render render;
        uint64_t clocks;               /* a console's, as cost/cost.h estimates them */
        struct record_picture picture; /* TARGET and PRESENT */
        uint32_t stall_site;
        struct feedback feedback;
        struct {
            uint32_t frames, scenes;
            const uint32_t *state; /* SIM_STATE_WORDS */
        } resume;
        struct {
            /*
             * It provably waits for input, so a script may move on without losing repeatability.
             * Otherwise it may only be slow, and the pads should change only for a live player.
             */
            bool waiting;
        } idle;
        struct record_reply reply;
    };
};

/* Whether an UPLOAD may carry this layout. */
bool record_layout_valid(const struct texel_layout *layout);

/* The same record as files and the history keep it: without pixels. */
struct record record_without_pixels(const struct record *record);

uint64_t record_hash_picture(const uint32_t *argb, uint32_t width, uint32_t height);

#endif
