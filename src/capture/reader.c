/* Opening walks the chunk headers, which indexes a whole file and one that was cut short alike. */
#include "capture/capture.h"

#include "capture/chunk.h"
#include "capture/codec.h"
#include "capture/frame_dump.h"
#include "capture/tape_source.h"
#include "support/bytes.h"
#include "support/file.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zstd.h>

enum {
    ENTRY_BASE,
    ENTRY_CHECKPOINT,
    ENTRY_START,
    ENTRY_STEPS
};

/* A way into the middle of the file. */
struct entry {
    uint32_t first_played, first_served; /* frames */
    uint64_t chunks[ENTRY_STEPS];
};

struct capture {
    struct tape tape;
    char *path;
    int file;
    uint32_t version;
    uint64_t file_bytes;
    uint64_t end; /* of the last whole chunk */
    bool closed;
    ARRAY(struct entry) entries;

    const struct entry *entering; /* its chunks from `step` on come next */
    uint32_t step;
    uint64_t next_chunk, this_chunk;
    bool begun;

    ZSTD_DCtx *decompressor;
    record_buffer stored, records;
    size_t position;
};

static struct capture *capture_of(const struct tape *tape)
{
    return (struct capture *)tape;
}

static bool cannot_read(const char *path, int error, struct failure *failure)
{
    return FAIL(failure, "cannot read %s: %s", path, strerror(error));
}

static bool damaged(const struct capture *capture, uint64_t offset, const char *how,
                    struct failure *failure)
{
    return FAIL(failure, "%s is damaged at byte %" PRIu64 ": %s", capture->path, offset, how);
}

static bool read_bytes(const struct capture *capture, uint64_t offset, void *bytes, size_t size,
                       struct failure *failure)
{
    ssize_t count = TEMP_FAILURE_RETRY(pread(capture->file, bytes, size, (off_t)offset));
    if (count < 0)
        return cannot_read(capture->path, errno, failure);
    return (size_t)count == size || FAIL(failure, "%s shrank while it was read", capture->path);
}

static bool read_chunk_header(const struct capture *capture, uint64_t offset, struct chunk *chunk,
                              struct failure *failure)
{
    uint8_t header[CHUNK_HEADER_BYTES];
    return read_bytes(capture, offset, header, sizeof header, failure) &&
           (chunk_decode(header, chunk) ||
            damaged(capture, offset, "a chunk's header fails its checksum or limits", failure));
}

static bool decompress(struct capture *capture, const struct chunk *chunk, struct failure *failure)
{
    /* One byte to spare shows a chunk that holds more than it says. */
    if (!ARRAY_RESERVE(&capture->records, chunk->record_bytes + 1))
        return cannot_read(capture->path, ENOMEM, failure);
    if (chunk->kind != CHUNK_MORE)
        ZSTD_DCtx_reset(capture->decompressor, ZSTD_reset_session_only);

    ZSTD_inBuffer in = { capture->stored.items, chunk->stored_bytes, 0 };
    ZSTD_outBuffer out = { capture->records.items, chunk->record_bytes + 1, 0 };
    size_t result = ZSTD_decompressStream(capture->decompressor, &out, &in);
    if (ZSTD_isError(result))
        return damaged(capture, capture->this_chunk, ZSTD_getErrorName(result), failure);
    if (in.pos != in.size || out.pos != chunk->record_bytes)
        return damaged(capture, capture->this_chunk, "a chunk is not the size it says", failure);
    capture->records.count = out.pos;
    return true;
}

/* Checkpoints that are only passed on the way are verified all the same. */
static bool load_chunk(struct capture *capture, struct failure *failure)
{
    bool entering = capture->entering && capture->step < ENTRY_STEPS;
    uint64_t offset = entering ? capture->entering->chunks[capture->step] : capture->next_chunk;
    capture->this_chunk = offset;
    capture->records.count = capture->position = 0;

    struct chunk chunk;
    if (!read_chunk_header(capture, offset, &chunk, failure))
        return false;
    if (!ARRAY_RESERVE(&capture->stored, chunk.stored_bytes + 1))
        return cannot_read(capture->path, ENOMEM, failure);
    if (!read_bytes(capture, offset + CHUNK_HEADER_BYTES, capture->stored.items, chunk.stored_bytes,
                    failure))
        return false;
    if (chunk_checksum(capture->stored.items, chunk.stored_bytes) != chunk.checksum)
        return damaged(capture, offset, "a chunk fails its checksum", failure);
    if ((entering || chunk.kind == CHUNK_START || chunk.kind == CHUNK_MORE) &&
        !decompress(capture, &chunk, failure))
        return false;

    capture->step += entering;
    capture->next_chunk = offset + CHUNK_HEADER_BYTES + chunk.stored_bytes;
    return true;
}

static bool decode(struct capture *capture, struct record *record, struct failure *failure)
{
    struct failure cause;
    if (!record_decode(capture->records.items, capture->records.count, &capture->position, record,
                       &cause))
        return damaged(capture, capture->this_chunk, cause.message, failure);
    if (capture->begun == (record->type == RECORD_BEGIN))
        return damaged(capture, capture->this_chunk, "the run does not begin exactly once",
                       failure);
    capture->begun = true;
    return true;
}

static enum tape_status next_record(struct tape *tape, struct record *record,
                                    struct failure *failure)
{
    struct capture *capture = capture_of(tape);
    while (capture->position == capture->records.count) {
        if (capture->next_chunk >= capture->end)
            return TAPE_END;
        if (!load_chunk(capture, failure))
            return TAPE_ERROR;
    }
    return decode(capture, record, failure) ? TAPE_RECORD : TAPE_ERROR;
}

static const struct entry *entry_for(const struct capture *capture, uint32_t frame)
{
    size_t low = 0, high = capture->entries.count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (capture->entries.items[middle].first_served > frame)
            high = middle;
        else
            low = middle + 1;
    }
    return low ? &capture->entries.items[low - 1] : NULL;
}

static uint32_t entry_frame(const struct tape *tape, uint32_t frame)
{
    const struct entry *entry = entry_for(capture_of(tape), frame);
    return entry ? entry->first_played : tape->first_frame;
}

static void rewind_for(struct tape *tape, uint32_t frame)
{
    struct capture *capture = capture_of(tape);
    capture->entering = entry_for(capture, frame);
    capture->step = 0;
    capture->next_chunk = CAPTURE_HEADER_BYTES;
    capture->records.count = capture->position = 0;
    capture->begun = false;
}

static bool read_file_header(struct capture *capture, struct failure *failure)
{
    uint8_t header[CAPTURE_HEADER_BYTES] = { 0 };
    size_t size = capture->file_bytes < sizeof header ? capture->file_bytes : sizeof header;
    if (size == 0)
        return FAIL(failure, "%s is empty", capture->path);
    if (!read_bytes(capture, 0, header, size, failure))
        return false;
    if (memcmp(header, CAPTURE_MAGIC, size < CAPTURE_MAGIC_BYTES ? size : CAPTURE_MAGIC_BYTES) != 0)
        return FAIL(failure,
                    "%s is not a pvrsim capture, a .pvrdmp, or one of a dump's two files named "
                    "alike with vram and pvr_regs",
                    capture->path);
    if (size < sizeof header)
        return FAIL(failure, "%s was cut short inside its header", capture->path);

    capture->version = bytes_get32(header + CAPTURE_MAGIC_BYTES);
    if (capture->version > CAPTURE_VERSION)
        return FAIL(failure,
                    "%s is a version %u capture, from a newer pvrsim: this one reads up to "
                    "version %u",
                    capture->path, capture->version, CAPTURE_VERSION);
    return capture->version || damaged(capture, CAPTURE_MAGIC_BYTES, "its version is 0", failure);
}

/* `entry` gathers what the next checkpoint will refer to. */
static bool index_chunk(struct capture *capture, const struct chunk *chunk, struct entry *entry,
                        struct failure *failure)
{
    struct tape *tape = &capture->tape;
    uint64_t offset = capture->end;
    bool has_records = chunk->kind == CHUNK_START || chunk->kind == CHUNK_MORE;
    if (chunk->kind == CHUNK_START) {
        entry->chunks[ENTRY_START] = offset;
        entry->first_played = tape->last_frame + 1;
    }
    if ((has_records && !entry->chunks[ENTRY_START]) ||
        (chunk->kind == CHUNK_CHECKPOINT &&
         (!entry->chunks[ENTRY_BASE] || !entry->chunks[ENTRY_START] || !tape->last_frame)))
        return damaged(capture, offset, "a chunk is out of order", failure);

    if (has_records && chunk->frame) {
        if (chunk->frame == UINT32_MAX ||
            (tape->last_frame && chunk->frame != tape->last_frame + 1))
            return damaged(capture, offset, "frames are missing", failure);
        if (!tape->last_frame)
            tape->first_frame = chunk->frame;
        tape->last_frame = chunk->frame;
    } else if (chunk->kind == CHUNK_BASE) {
        entry->chunks[ENTRY_BASE] = offset;
    } else if (chunk->kind == CHUNK_CHECKPOINT) {
        entry->chunks[ENTRY_CHECKPOINT] = offset;
        entry->first_served = tape->last_frame + 1;
        if (!ARRAY_PUSH(&capture->entries, *entry))
            return cannot_read(capture->path, ENOMEM, failure);
    }
    capture->closed = chunk->kind == CHUNK_CLOSE;
    return true;
}

static bool index_chunks(struct capture *capture, struct failure *failure)
{
    struct entry entry = { 0 };
    capture->end = CAPTURE_HEADER_BYTES;
    while (!capture->closed && capture->file_bytes - capture->end >= CHUNK_HEADER_BYTES) {
        struct chunk chunk;
        if (!read_chunk_header(capture, capture->end, &chunk, failure))
            return false;
        uint64_t end = capture->end + CHUNK_HEADER_BYTES + chunk.stored_bytes;
        if (end > capture->file_bytes)
            break;
        if (!index_chunk(capture, &chunk, &entry, failure))
            return false;
        capture->end = end;
    }
    return !capture->closed || capture->end == capture->file_bytes ||
           damaged(capture, capture->end, "there are bytes after its end", failure);
}

static bool open_file(struct capture *capture, struct failure *failure)
{
    const char *path = capture->path;
    static const struct tape_source source = { next_record, entry_frame, rewind_for };
    capture->file = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    struct stat status;
    if (capture->file < 0 || fstat(capture->file, &status) != 0)
        return cannot_read(path, errno, failure);
    if (!S_ISREG(status.st_mode))
        return FAIL(failure, "cannot read %s: a capture must be a regular file", path);
    capture->file_bytes = (uint64_t)status.st_size;

    capture->decompressor = ZSTD_createDCtx();
    if (!capture->decompressor)
        return cannot_read(path, ENOMEM, failure);
    ZSTD_DCtx_setParameter(capture->decompressor, ZSTD_d_windowLogMax, CHUNK_MAX_WINDOW_LOG);

    capture->tape.source = &source;
    return read_file_header(capture, failure) && index_chunks(capture, failure);
}

static void rewind_dump(struct tape *tape, uint32_t frame)
{
    (void)frame;
    capture_of(tape)->position = 0;
    capture_of(tape)->begun = false;
}

/* All its records are in memory, as if they were one chunk that is never left. */
static bool open_dump(struct capture *capture, struct failure *failure)
{
    static const struct tape_source source = { next_record, entry_frame, rewind_dump };
    capture->tape.source = &source;
    capture->tape.last_frame = 1;
    capture->closed = true;
    struct frame_dump *dump = malloc(sizeof *dump);
    if (!dump)
        return cannot_read(capture->path, ENOMEM, failure);
    bool opened = frame_dump_load(dump, capture->path, failure) &&
                  frame_dump_encode(dump, capture->path, &capture->records, failure);
    free(dump);
    return opened;
}

bool capture_is_at(const char *path)
{
    return file_starts_with(path, CAPTURE_MAGIC) || frame_dump_is_at(path);
}

struct capture *capture_open(const char *path, struct failure *failure)
{
    struct capture *capture = calloc(1, sizeof *capture);
    if (!capture || !(capture->path = strdup(path))) {
        free(capture);
        cannot_read(path, ENOMEM, failure);
        return NULL;
    }
    capture->file = -1;
    capture->tape = (struct tape){ .name = capture->path, .first_frame = 1 };
    bool is_dump = !file_starts_with(path, CAPTURE_MAGIC) && frame_dump_is_at(path);
    if (!(is_dump ? open_dump : open_file)(capture, failure)) {
        capture_close(capture);
        return NULL;
    }
    tape_rewind(&capture->tape);
    return capture;
}

void capture_close(struct capture *capture)
{
    if (!capture)
        return;
    if (capture->file >= 0)
        close(capture->file);
    ZSTD_freeDCtx(capture->decompressor);
    free(capture->entries.items);
    free(capture->stored.items);
    free(capture->records.items);
    free(capture->path);
    free(capture);
}

struct tape *capture_tape(struct capture *capture)
{
    return &capture->tape;
}

bool capture_cut_short(const struct capture *capture)
{
    return !capture->closed;
}

static bool summarize_records(struct capture *capture, struct capture_summary *summary,
                              struct failure *failure)
{
    struct record record;
    enum tape_status status;
    while ((status = tape_next(&capture->tape, &record, failure)) == TAPE_RECORD) {
        struct failure cause;
        if (!world_apply(&summary->world, &record, &cause))
            return damaged(capture, capture->this_chunk, cause.message, failure);
        if (record.type == RECORD_PACKETS)
            summary->packets += record.packets.count;
        else if (record.type == RECORD_MEMORY)
            summary->memory_bytes += record.memory.size;
    }
    return status == TAPE_END;
}

bool capture_summarize(const char *path, struct capture_summary *summary, struct failure *failure)
{
    *summary = (struct capture_summary){ 0 };
    struct capture *capture = capture_open(path, failure);
    if (!capture)
        return false;
    *summary = (struct capture_summary){ .version = capture->version,
                                         .file_bytes = capture->file_bytes,
                                         .cut_short = !capture->closed,
                                         .first_frame = capture->tape.first_frame,
                                         .last_frame = capture->tape.last_frame,
                                         .checkpoints = (uint32_t)capture->entries.count };
    bool ok = summarize_records(capture, summary, failure);
    if (!ok)
        world_clear(&summary->world);
    capture_close(capture);
    return ok;
}
