/*
 * The record stream: everything a run did, in order. The link, capture files and the history all
 * carry these; docs/capture-format.md gives their bytes, so every number here is fixed.
 *
 * A frame is the records up to and including a PRESENT. Offsets are in the 64-bit view of VRAM.
 */
#ifndef CAPTURE_RECORD_H
#define CAPTURE_RECORD_H

#include "capture/finding.h"
#include "support/array.h"
#include "support/failure.h"
#include "texel/layout.h"

#include <pvrsim/device.h>

#define RECORD_HEADER_BYTES 8U
#define RECORD_MAX_BYTES (17U << 20) /* room for a 2048x2048 picture */
#define RECORD_MAX_TEXT 4095U        /* longer strings are cut */
#define RECORD_MAX_SITES (1U << 20)
#define RECORD_MAX_FINDINGS (1U << 16)
#define RECORD_PACKET_BYTES 36U   /* a site, then a 32-byte TA block */
#define RECORD_WRITTEN_BYTES 256U /* a bit for each 16-bit word of a 4 KB page */
#define RECORD_PORTS 4U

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
    RECORD_RESUME = 19, /* last in a checkpoint: the counts and the device's state */
    RECORD_IDLE = 20,   /* on the link only: the program runs but makes no frame */
    RECORD_REPLY = 21,  /* on the link only, to the program */
    RECORD_TYPE_COUNT,
};

struct record_begin {
    const char *program; /* its name, without the folder */
    const char *version; /* of the pvrsim that ran it */
    bool checked;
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
struct record_layout {
    uint32_t bin_words[5];
    uint32_t vertex_buffer_size, overflow_count;
    uint32_t object_lists, region_array, frame_buffer, end; /* the second set is 4 MB above */
    uint32_t heap_base, heap_end;                           /* in the 64-bit view */
    uint32_t width, height, bytes_per_pixel;
};

/* FREE uses `offset` and `sub`. LABEL uses `label` too. */
struct record_block {
    uint32_t offset, size;
    bool sub; /* made by the program's own allocator, inside a block of the heap */
    uint32_t site, frame;
    const char *label; /* may be "" */
};

enum record_transfer {
    RECORD_TRANSFER_TXR_LOAD = 0,
    RECORD_TRANSFER_STORE_QUEUE = 1,
    RECORD_TRANSFER_DMA = 2,
    RECORD_TRANSFER_TWIDDLER = 3,
    RECORD_TRANSFER_MEMCPY = 4,
    RECORD_TRANSFER_MEMSET = 5,
    RECORD_TRANSFER_YUV = 6,
    RECORD_TRANSFER_DRIVER = 7,
};

struct record_upload {
    uint32_t offset, size;
    enum record_transfer transfer;
    uint32_t site, frame;
    bool layout_known, format_known; /* without the format, only its depth is right */
    struct texel_layout layout;
};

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
};

struct record_pad {
    bool connected;
    uint32_t buttons; /* KOS's CONT_ bits */
    int32_t ltrig, rtrig, joyx, joyy, joy2x, joy2y;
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
    struct record_pad pads[RECORD_PORTS];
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
        struct record_layout layout;
        struct record_block block;
        struct record_upload upload;
        struct {
            uint32_t page;
            const uint8_t *bits;
        } written;
        struct {
            uint32_t offset, size;
            const uint8_t *bytes;
        } memory;
        struct {
            uint32_t offset, value;
        } reg;
        struct {
            uint32_t count;
            const uint8_t *bytes;
        } packets;
        struct record_render render;
        struct record_picture picture; /* TARGET and PRESENT */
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

/* Encoded records. Zeroed, it is empty; release it with free(buffer.items). */
typedef ARRAY(uint8_t) record_buffer;

/* Appends. False, with the buffer unchanged, if memory runs out. */
bool record_encode(record_buffer *buffer, const struct record *record);

/* A record's whole length, from its first RECORD_HEADER_BYTES. 0 if no record has that length. */
size_t record_length(const uint8_t *header);

/*
 * Decodes the record at `*position` of `bytes`, which are aligned to 4, and moves past it. What
 * passes is safe to apply: ranges lie inside VRAM, and enumerations and layouts are valid.
 */
bool record_decode(const uint8_t *bytes, size_t size, size_t *position, struct record *record,
                   struct failure *failure);

/* Whether an UPLOAD may carry this layout. */
bool record_layout_valid(const struct texel_layout *layout);

/* The same record as files and the history keep it: without pixels. */
struct record record_without_pixels(const struct record *record);

uint64_t record_hash_picture(const uint32_t *argb, uint32_t width, uint32_t height);

#endif
