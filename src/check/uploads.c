#include "check/uploads.h"

#include "check/widths.h"

#define BLOCK_BYTES 32U
#define QUEUE_PIECE_BYTES 0x100000U
#define TA_PORT 0x10000000U
#define YUV_PORT 0x10800000U

/* The flags of pvr_txr_load_ex(). */
#define LOAD_DEPTH_MASK 0x0FU
#define LOAD_16BPP 3U
#define LOAD_VQ_ENCODE 0x10U
#define LOAD_INVERT_Y 0x20U
#define LOAD_IS_VQ 0x40U
#define LOAD_IS_TWIDDLED 0x80U

/* What newlib's routines for the SH-4 do. */
#define MEMCPY_SHORTEST_BY_WORDS 11U

#define MEMSET_TAIL_BYTES 8U

struct upload_call {
    const struct memory *memory;
    const char *name;
    uint32_t site;
    const struct block *block; /* that it writes to, or NULL */
};

#define REPORT_CALL(call, rule, severity, ...)                      \
    REPORT_ON((call)->memory->report, rule, severity, (call)->site, \
              subject_of_block((call)->block), __VA_ARGS__)

static bool judge_destination(const struct upload_call *call, const struct upload *upload)
{
    bool library = upload->transfer == TRANSFER_MEMCPY || upload->transfer == TRANSFER_MEMSET;
    /* These calls take a type as well, and ignore the address of a port. */
    bool typed = upload->transfer == TRANSFER_DMA || upload->typed;
    bool null = upload->destination < POINTER_NULL_AREA && (upload->size || !typed);
    if (null && (memory_judge_null(call->memory, call->site, "the destination") || library))
        return true;

    /* The twiddler and the store queues can write main memory too. */
    bool needs_vram = upload->transfer == TRANSFER_TXR_LOAD || upload->transfer == TRANSFER_DMA;
    if (!null &&
        !(needs_vram && upload->destination != TA_PORT && upload->destination != YUV_PORT &&
          memory_is_main(call->memory, upload->destination)))
        return false;
    if (REPORT_CALL(call, RULE_NOT_A_TEXTURE_ADDRESS, FINDING_ERROR,
                    "the destination of %s is %s; a console would write to unrelated video memory",
                    call->name, null ? "NULL" : "in main memory"))
        report_help(call->memory->report,
                    "upload to a block from pvr_mem_malloc(), and check the order of the "
                    "arguments");
    return true;
}

static bool judge_alignment(const struct upload_call *call, const struct upload *upload)
{
    bool dma = upload->transfer == TRANSFER_DMA;
    uint32_t source_alignment = dma ? BLOCK_BYTES : 4;
    if (upload->destination % BLOCK_BYTES) {
        if (REPORT_CALL(
                call, RULE_MISALIGNED_TRANSFER, FINDING_ERROR,
                "the destination of %s is not a multiple of 32, so the data lands %u bytes early",
                call->name, (uint32_t)(upload->destination % BLOCK_BYTES)))
            report_help(call->memory->report, "widen the update to whole 32-byte blocks");
        return true;
    }
    if (upload->source % source_alignment &&
        REPORT_CALL(call, RULE_MISALIGNED_TRANSFER, FINDING_ERROR,
                    "the source of %s is not aligned to %u bytes, so %s", call->name,
                    source_alignment, dma ? "nothing is copied" : "a console's CPU would fault"))
        report_help(call->memory->report,
                    "use aligned_alloc(32, size) or alignas(32) for the source");
    return false;
}

static void judge_count(const struct upload_call *call, const struct upload *upload)
{
    size_t count = upload->requested, tail = count % BLOCK_BYTES;
    size_t rounded = count - tail + BLOCK_BYTES;
    if (upload->transfer == TRANSFER_DMA) {
        if (tail &&
            REPORT_CALL(call, RULE_UPLOAD_TRUNCATED, FINDING_ERROR,
                        "%s is given %zu bytes, which is not a multiple of 32, and copies nothing",
                        call->name, count))
            report_help(call->memory->report, "round the source, the block and the count up to %zu",
                        rounded);
        return;
    }
    /* pvr_txr_load() rounds up to 4 first, which saves the longest tails. */
    bool saved = upload->transfer == TRANSFER_TXR_LOAD && tail > BLOCK_BYTES - 4;
    if (tail && !saved &&
        REPORT_CALL(
            call, RULE_UPLOAD_TRUNCATED, FINDING_ERROR,
            "%s is given %zu bytes and drops the last %zu, since it moves only blocks of 32",
            call->name, count, tail))
        report_help(call->memory->report, "round the source, the block and the count up to %zu",
                    rounded);

    if (count > QUEUE_PIECE_BYTES && upload->source && upload->source % 8 == 0 &&
        REPORT_CALL(
            call, RULE_LOADER_TRAP, FINDING_WARNING,
            "%s copies %zu bytes at once; after the first MiB, KallistiOS 2.2.2 and later may "
            "read the wrong memory",
            call->name, count))
        report_help(call->memory->report, "upload at most 1 MiB in a call");
}

static uint32_t source_texel(const struct upload *upload, uint32_t number)
{
    const uint8_t *bytes = (const uint8_t *)upload->source;
    uint32_t bits = texel_format_bits(upload->layout.format);
    return bits == 16  ? bytes[2 * number] | bytes[2 * number + 1] << 8
           : bits == 8 ? bytes[number]
                       : bytes[number / 2] >> number % 2 * 4 & 15;
}

/* How many bits differ between neighbours, in the top left of the source read in one order. */
static uint32_t roughness(const struct upload *upload, bool linear)
{
    struct texel_layout layout = upload->layout;
    layout.linear = linear;
    layout.pitch = upload->width;
    uint32_t sum = 0;
    for (uint32_t y = 1; y < upload->height && y < 64; y++) {
        for (uint32_t x = 1; x < upload->width && x < 64; x++) {
            uint32_t texel = source_texel(upload, texel_number(&layout, 0, x, y));
            uint32_t left = source_texel(upload, texel_number(&layout, 0, x - 1, y));
            uint32_t above = source_texel(upload, texel_number(&layout, 0, x, y - 1));
            sum += __builtin_popcount(texel ^ left) + __builtin_popcount(texel ^ above);
        }
    }
    return sum;
}

static bool judge_twiddler(const struct upload_call *call, const struct upload *upload)
{
    if (!texel_is_legal_side(upload->width) || !texel_is_legal_side(upload->height)) {
        if (REPORT_CALL(
                call, RULE_BAD_TEXTURE_SIZE, FINDING_ERROR,
                "%s is given a %ux%u image, but each side must be a power of two from 8 to 1024",
                call->name, upload->width, upload->height))
            report_help(call->memory->report,
                        "pad the image and scale the texture coordinates, or copy it with "
                        "pvr_txr_load() and draw it as a stride texture");
        return true;
    }
    if (upload->flags & (LOAD_VQ_ENCODE | LOAD_IS_VQ)) {
        if (REPORT_CALL(call, RULE_VQ_MISMATCH, FINDING_ERROR, "%s %s", call->name,
                        upload->flags & LOAD_VQ_ENCODE
                            ? "is asked to compress, which KallistiOS cannot do; it asserts"
                            : "twiddles VQ data as if it were plain texels"))
            report_help(call->memory->report,
                        "compress beforehand, as `pvrsim encode --vq` does, and copy the "
                        "data with pvr_txr_load()");
        return true;
    }
    if (upload->flags & LOAD_INVERT_Y && (upload->flags & LOAD_DEPTH_MASK) != LOAD_16BPP &&
        REPORT_CALL(
            call, RULE_LOADER_TRAP, FINDING_WARNING,
            "below 16 bits, PVR_TXRLOAD_INVERT_Y reverses pairs of rows but not the rows of a "
            "pair"))
        report_help(call->memory->report, "flip the image or its V coordinates yourself");

    /* Programs also pass this flag to mean "twiddle it", so the data has to bear it out. */
    if (!(upload->flags & LOAD_IS_TWIDDLED) || !upload->size ||
        3 * roughness(upload, false) >= 2 * roughness(upload, true))
        return false;
    if (REPORT_CALL(
            call, RULE_TWIDDLE_MISMATCH, FINDING_ERROR,
            "%s twiddles data that is twiddled already; it ignores PVR_TXRLOAD_FMT_TWIDDLED",
            call->name))
        report_help(call->memory->report, "copy the data as it is, with pvr_txr_load()");
    return true;
}

static void judge_memcpy(const struct upload_call *call, const struct upload *upload)
{
    uintptr_t ends = upload->destination | upload->source;
    size_t count = upload->requested;
    const char *reason = count < MEMCPY_SHORTEST_BY_WORDS ? "it is so short"
                         : ends % 2                       ? "one end is at an odd address"
                         : count % (ends % 4 ? 2 : 4)     ? "its length is not a multiple of 4"
                                                          : NULL;
    if ((reason || ends % 4) &&
        REPORT_CALL(call, RULE_NARROW_VRAM_ACCESS, reason ? FINDING_ERROR : FINDING_WARNING,
                    "on a console, this %s of %zu bytes %s single bytes to video memory, as %s",
                    call->name, count, reason ? "stores" : "may store",
                    reason ? reason : "one end is not aligned to 4"))
        report_help(call->memory->report,
                    "align both ends and the length to 4 and copy at least 12 bytes, or "
                    "use pvr_txr_load()");
}

static void judge_memset(const struct upload_call *call, const struct upload *upload)
{
    uint8_t tail[MEMSET_SHORTEST_BY_WORDS];
    uint32_t count = upload->size < sizeof tail ? upload->size : MEMSET_TAIL_BYTES;
    pvrsim_device_read_vram(call->memory->device, upload_address(upload) + upload->size - count,
                            tail, count);
    bool changes = false;
    for (uint32_t i = 0; i < count; i++)
        changes |= tail[i] != upload->fill;
    if (REPORT_CALL(call, RULE_NARROW_VRAM_ACCESS, changes ? FINDING_WARNING : FINDING_NOTE,
                    "on a console, memset ends by storing single bytes to video memory%s",
                    changes ? ", which may be lost" : ", though here they hold the value already"))
        report_help(call->memory->report,
                    "fill with pvr_sq_set32(), or through a volatile 32-bit pointer");
}

bool uploads_judge(const struct memory *memory, const struct upload *upload, uint32_t site)
{
    const struct upload_call call = { memory, report_call(memory->report), site,
                                      upload_lands_in_view64(upload)
                                          ? memory_live_block_at(memory, upload->offset)
                                          : NULL };
    if (upload->transfer == TRANSFER_YUV)
        return false;
    if (upload->requested && judge_destination(&call, upload))
        return true;
    switch (upload->transfer) {
    case TRANSFER_TWIDDLER:
        return judge_twiddler(&call, upload);
    case TRANSFER_MEMCPY:
        if (upload->size)
            judge_memcpy(&call, upload);
        return false;
    case TRANSFER_MEMSET:
        if (upload->size)
            judge_memset(&call, upload);
        return false;
    default:
        judge_count(&call, upload);
        return judge_alignment(&call, upload);
    }
}
