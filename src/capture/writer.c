/*
 * Frame buffers would be most of a checkpoint, and the next two frames usually draw over both. So a
 * checkpoint is tried without them on a second player, and written two frames late: without them if
 * the two players then agree, and with them if the program turned out to read its own pictures.
 * The TA's lists are left out too, but for any words that those two frames did not write again.
 */
#include "capture/capture.h"
#include "capture/checkpoint.h"
#include "capture/chunk.h"
#include "capture/codec.h"
#include "capture/tape_source.h"
#include "pvr_sim/state.h"
#include "support/bits.h"
#include "support/bytes.h"
#include "support/file.h"

#include <errno.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zstd.h>

#define COMPRESSION_LEVEL 6
#define CHUNK_BYTES (1U << 20) /* of records, before a chunk ends inside a frame */
#define SEEK_WORK 40000U
#define TRIAL_FRAMES 2U
#define SAVE_THREADS 4U

struct capture_writer {
    char *path;
    FILE *file;
    bool begun, failed;

    ZSTD_CCtx *compressor;
    bool compressing; /* a zstd frame is open */
    record_buffer records, stored;

    struct player *player, *trial;
    uint32_t trial_frames; /* still to be played; 0 if there is no trial */
    struct checkpoint_maker maker;
    uint8_t *image; /* VRAM without its frame buffers and lists */
    uint64_t list_words[PVRSIM_VRAM_SIZE / 4 / 64];
    record_buffer state, memory; /* of the checkpoint; `memory` has all of VRAM, in case */
};

static bool fail_to_write(const char *path, struct failure *failure)
{
    return FAIL(failure, "cannot write %s: %s", path, strerror(errno));
}

static bool out_of_memory(const struct capture_writer *writer, struct failure *failure)
{
    errno = ENOMEM;
    return fail_to_write(writer->path, failure);
}

static bool write_bytes(struct capture_writer *writer, const void *bytes, size_t size,
                        struct failure *failure)
{
    return size == 0 || (fwrite(bytes, size, 1, writer->file) == 1 && fflush(writer->file) == 0) ||
           fail_to_write(writer->path, failure);
}

static bool write_header(struct capture_writer *writer, struct failure *failure)
{
    uint8_t header[CAPTURE_HEADER_BYTES] = CAPTURE_MAGIC;
    bytes_put32(header + CAPTURE_MAGIC_BYTES, CAPTURE_VERSION);
    return write_bytes(writer, header, sizeof header, failure);
}

/* Room for a header, and after it for `size` bytes of records however badly they compress. */
static bool make_room(struct capture_writer *writer, size_t size, ZSTD_outBuffer *room,
                      struct failure *failure)
{
    size_t bound = ZSTD_compressBound(size) + ZSTD_BLOCKSIZE_MAX;
    if (bound > CHUNK_MAX_BYTES)
        return FAIL(failure, "cannot write %s: the run's findings and labels take over %u MB",
                    writer->path, CHUNK_MAX_BYTES >> 20);
    if (!ARRAY_RESERVE(&writer->stored, CHUNK_HEADER_BYTES + bound))
        return out_of_memory(writer, failure);
    *room = (ZSTD_outBuffer){ writer->stored.items + CHUNK_HEADER_BYTES, bound, 0 };
    return true;
}

static bool write_chunk(struct capture_writer *writer, struct chunk chunk, size_t stored_bytes,
                        struct failure *failure)
{
    uint8_t *bytes = writer->stored.items;
    chunk.stored_bytes = (uint32_t)stored_bytes;
    chunk.checksum = chunk_checksum(bytes + CHUNK_HEADER_BYTES, stored_bytes);
    chunk_encode(&chunk, bytes);
    return write_bytes(writer, bytes, CHUNK_HEADER_BYTES + stored_bytes, failure);
}

static bool write_records(struct capture_writer *writer, uint32_t frame, bool last_of_stretch,
                          struct failure *failure)
{
    ZSTD_inBuffer records = { writer->records.items, writer->records.count, 0 };
    ZSTD_outBuffer room;
    if (!make_room(writer, records.size, &room, failure))
        return false;
    if (ZSTD_compressStream2(writer->compressor, &room, &records,
                             last_of_stretch ? ZSTD_e_end : ZSTD_e_flush) != 0)
        return out_of_memory(writer, failure);

    struct chunk chunk = { .kind = writer->compressing ? CHUNK_MORE : CHUNK_START,
                           .frame = frame,
                           .record_bytes = (uint32_t)records.size };
    writer->compressing = !last_of_stretch;
    writer->records.count = 0;
    return write_chunk(writer, chunk, room.pos, failure);
}

static bool write_apart(struct capture_writer *writer, enum chunk_kind kind,
                        const record_buffer *records, struct failure *failure)
{
    ZSTD_outBuffer room;
    if (!make_room(writer, records->count, &room, failure))
        return false;
    size_t size =
        ZSTD_compress(room.dst, room.size, records->items, records->count, ZSTD_CLEVEL_DEFAULT);
    if (ZSTD_isError(size))
        return out_of_memory(writer, failure);
    struct chunk chunk = { .kind = kind, .record_bytes = (uint32_t)records->count };
    return write_chunk(writer, chunk, size, failure);
}

static void blank_frame_buffer(uint8_t *image, const pvrsim_surface *surface)
{
    for (uint32_t at = 0; at < surface->pitch * surface->height; at += 4)
        bytes_put32(image + sim_to_view64(surface->address + at), 0);
}

static void blank_lists(struct capture_writer *writer, const struct sim_extents *lists)
{
    for (size_t i = 0; i < COUNT_OF(lists->parts); i++)
        for (uint32_t at = lists->parts[i].start; at < lists->parts[i].end; at += 4) {
            bytes_put32(writer->image + sim_to_view64(at), 0);
            bits_set(writer->list_words, sim_to_view64(at) / 4);
        }
}

static bool prime_trial(struct capture_writer *writer, struct failure *failure)
{
    struct record record = { .type = RECORD_BEGIN, .begin = player_world(writer->player)->begin };
    struct record image = { .type = RECORD_MEMORY,
                            .memory = { 0, PVRSIM_VRAM_SIZE, writer->image } };
    bool ok = player_apply(writer->trial, &record, failure) &&
              player_apply(writer->trial, &image, failure);
    for (size_t at = 0; ok && at < writer->state.count;)
        ok = record_decode(writer->state.items, writer->state.count, &at, &record, failure) &&
             player_apply(writer->trial, &record, failure);
    return ok;
}

static bool begin_trial(struct capture_writer *writer, struct failure *failure)
{
    const struct player *player = writer->player;
    memcpy(writer->image, player_vram(player), PVRSIM_VRAM_SIZE);
    blank_frame_buffer(writer->image, &player_progress(player)->frame_buffers[0]);
    blank_frame_buffer(writer->image, &player_progress(player)->frame_buffers[1]);
    memset(writer->list_words, 0, sizeof writer->list_words);
    blank_lists(writer, &player_progress(player)->lists[0]);
    blank_lists(writer, &player_progress(player)->lists[1]);

    record_buffer *base = &writer->memory;
    base->count = 0;
    if (!checkpoint_begin(&writer->maker, player, writer->image, base))
        return out_of_memory(writer, failure);
    if (base->count && !write_apart(writer, CHUNK_BASE, base, failure))
        return false;

    writer->state.count = writer->memory.count = 0;
    if (!checkpoint_encode_state(player, &writer->state) ||
        !checkpoint_encode_memory(&writer->maker, player_vram(player), &writer->memory))
        return out_of_memory(writer, failure);
    writer->trial_frames = TRIAL_FRAMES;
    return prime_trial(writer, failure);
}

static bool states_agree(const struct player *a, const struct player *b)
{
    uint32_t states[2][SIM_STATE_WORDS];
    sim_state_save(player_device(a), states[0]);
    sim_state_save(player_device(b), states[1]);
    return memcmp(states[0], states[1], sizeof states[0]) == 0;
}

/* Puts back the list words that are still blank in the trial. False if anything else differs. */
static bool mend_image(struct capture_writer *writer)
{
    const uint8_t *real = player_vram(writer->player), *tried = player_vram(writer->trial);
    for (uint32_t page = 0; page < PVRSIM_VRAM_SIZE; page += SIM_PAGE_BYTES) {
        if (memcmp(real + page, tried + page, SIM_PAGE_BYTES) == 0)
            continue;
        for (uint32_t at = page; at < page + SIM_PAGE_BYTES; at += 4) {
            if (bytes_get32(real + at) == bytes_get32(tried + at))
                continue;
            if (bytes_get32(tried + at) || !bits_test(writer->list_words, at / 4))
                return false;
            bytes_put32(writer->image + at, bytes_get32(real + at));
        }
    }
    return true;
}

static bool end_trial(struct capture_writer *writer, struct failure *failure)
{
    record_buffer *records = &writer->memory;
    if (states_agree(writer->player, writer->trial) && mend_image(writer)) {
        records->count = 0;
        if (!checkpoint_encode_memory(&writer->maker, writer->image, records))
            return out_of_memory(writer, failure);
    } else if (!player_progress(writer->player)->settled) {
        /* Geometry that outlives its render may be in no checkpoint, so none would be right. */
        return true;
    }
    if (!ARRAY_RESERVE(records, records->count + writer->state.count))
        return out_of_memory(writer, failure);
    memcpy(records->items + records->count, writer->state.items, writer->state.count);
    records->count += writer->state.count;
    return write_apart(writer, CHUNK_CHECKPOINT, records, failure);
}

static bool end_frame(struct capture_writer *writer, uint32_t frame, struct failure *failure)
{
    bool due = !writer->trial_frames && checkpoint_due(&writer->maker, writer->player, SEEK_WORK);
    if (!write_records(writer, frame, due, failure))
        return false;
    if (due)
        return begin_trial(writer, failure);
    return !writer->trial_frames || --writer->trial_frames || end_trial(writer, failure);
}

static bool start_again(struct capture_writer *writer, struct failure *failure)
{
    ZSTD_CCtx_reset(writer->compressor, ZSTD_reset_session_only);
    checkpoint_maker_clear(&writer->maker);
    writer->compressing = false;
    writer->records.count = writer->trial_frames = 0;
    return (fseek(writer->file, CAPTURE_HEADER_BYTES, SEEK_SET) == 0 &&
            ftruncate(fileno(writer->file), CAPTURE_HEADER_BYTES) == 0) ||
           fail_to_write(writer->path, failure);
}

static bool add(struct capture_writer *writer, const struct record *record, struct failure *failure)
{
    if (record->type == RECORD_BEGIN && writer->begun && !start_again(writer, failure))
        return false;
    writer->begun |= record->type == RECORD_BEGIN;
    if (!writer->begun)
        return FAIL(failure, "cannot write %s: the run has not begun", writer->path);

    struct failure cause;
    if (!player_apply(writer->player, record, &cause) ||
        (writer->trial_frames && !player_apply(writer->trial, record, &cause)))
        return FAIL(failure, "cannot write %s: %s", writer->path, cause.message);
    if (!record_encode(&writer->records, record))
        return out_of_memory(writer, failure);

    if (record->type == RECORD_RESUME)
        writer->maker.frames = record->resume.frames;
    if (record->type == RECORD_PRESENT)
        return end_frame(writer, record->picture.frame, failure);
    if (record->type == RECORD_END || writer->records.count >= CHUNK_BYTES)
        return write_records(writer, 0, false, failure);
    return true;
}

bool capture_writer_add(struct capture_writer *writer, const struct record *record,
                        struct failure *failure)
{
    if (record->type == RECORD_IDLE || record->type == RECORD_UNKNOWN)
        return true;
    struct record bare = record_without_pixels(record);
    writer->failed = !add(writer, &bare, failure);
    return !writer->failed;
}

static bool write_close(struct capture_writer *writer, struct failure *failure)
{
    ZSTD_outBuffer room;
    if ((writer->records.count || writer->compressing) && !write_records(writer, 0, true, failure))
        return false;
    return make_room(writer, 0, &room, failure) &&
           write_chunk(writer, (struct chunk){ .kind = CHUNK_CLOSE }, 0, failure);
}

static void destroy(struct capture_writer *writer)
{
    ZSTD_freeCCtx(writer->compressor);
    player_destroy(writer->player);
    player_destroy(writer->trial);
    checkpoint_maker_clear(&writer->maker);
    free(writer->records.items);
    free(writer->stored.items);
    free(writer->state.items);
    free(writer->memory.items);
    free(writer->image);
    free(writer->path);
    free(writer);
}

bool capture_writer_close(struct capture_writer *writer, struct failure *failure)
{
    if (!writer)
        return true;
    bool ok = writer->failed ? FAIL(failure, "%s is incomplete", writer->path)
                             : write_close(writer, failure);
    if (fclose(writer->file) != 0 && ok)
        ok = fail_to_write(writer->path, failure);
    destroy(writer);
    return ok;
}

/* It closes the file if it fails. */
static struct capture_writer *create(FILE *file, const char *path, uint32_t threads,
                                     struct failure *failure)
{
    if (!file) {
        fail_to_write(path, failure);
        return NULL;
    }
    struct capture_writer *writer = calloc(1, sizeof *writer);
    if (writer) {
        writer->file = file;
        writer->path = strdup(path);
        writer->compressor = ZSTD_createCCtx();
        writer->player = player_create(threads, failure);
        writer->trial = player_create(threads, failure);
        writer->image = malloc(PVRSIM_VRAM_SIZE);
    }
    if (!writer || !writer->path || !writer->compressor || !writer->player || !writer->trial ||
        !writer->image) {
        errno = ENOMEM;
        fail_to_write(path, failure);
    } else if (write_header(writer, failure)) {
        ZSTD_CCtx_setParameter(writer->compressor, ZSTD_c_compressionLevel, COMPRESSION_LEVEL);
        return writer;
    }
    fclose(file);
    if (writer)
        destroy(writer);
    return NULL;
}

struct capture_writer *capture_writer_open(const char *path, uint32_t threads,
                                           struct failure *failure)
{
    /* Whoever is reading an earlier capture of this name keeps it whole. */
    struct stat status;
    if (stat(path, &status) == 0 && S_ISREG(status.st_mode) && !file_write(path, "", 0, failure))
        return NULL;
    return create(fopen(path, "wbe"), path, threads, failure);
}

bool capture_save(struct tape *tape, const char *path, struct failure *failure)
{
    char *bytes = NULL;
    size_t size = 0;
    struct capture_writer *writer =
        create(open_memstream(&bytes, &size), path, SAVE_THREADS, failure);

    tape_rewind(tape);
    struct record record;
    enum tape_status status = TAPE_ERROR;
    while (writer && (status = tape_next(tape, &record, failure)) == TAPE_RECORD &&
           capture_writer_add(writer, &record, failure))
        continue;

    struct failure later;
    bool ok = capture_writer_close(writer, status == TAPE_END ? failure : &later) &&
              status == TAPE_END && file_write(path, bytes, size, failure);
    free(bytes);
    return ok;
}
