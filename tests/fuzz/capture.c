/* A capture file. Its checksums are put right first, or nothing would get past them. */
#include "capture/capture.h"
#include "capture/chunk.h"
#include "support/file.h"

#include "fuzz.h"

#include <limits.h>

#define SEED_FRAMES 123U /* enough for a checkpoint */

static void seed_from(const char *path)
{
    uint8_t *bytes;
    size_t size;
    struct failure failure;
    EXPECT(file_read(path, SIZE_MAX, &bytes, &size, &failure));
    fuzz_seed(bytes, size);
    fuzz_seed(bytes, size / 8);
    free(bytes);
}

void fuzz_make_seeds(void)
{
    seed_from(VERSION_1_CAPTURE);

    char path[PATH_MAX];
    struct failure failure;
    snprintf(path, sizeof path, "%s/no-scenes", getenv("FUZZ_SEEDS"));
    struct capture_writer *writer = capture_writer_open(path, 1, &failure);
    EXPECT(writer);
    for (uint32_t frame = 0; frame <= SEED_FRAMES; frame++) {
        struct record record = { .type = frame ? RECORD_PRESENT : RECORD_BEGIN };
        record.picture.frame = frame;
        EXPECT(capture_writer_add(writer, &record, &failure));
    }
    EXPECT(capture_writer_close(writer, &failure));
}

static void repair_checksums(uint8_t *bytes, size_t size)
{
    struct chunk chunk;
    for (size_t at = CAPTURE_HEADER_BYTES; at + CHUNK_HEADER_BYTES <= size;
         at += CHUNK_HEADER_BYTES + (size_t)chunk.stored_bytes) {
        chunk_decode(bytes + at, &chunk);
        if (chunk.stored_bytes <= size - at - CHUNK_HEADER_BYTES)
            chunk.checksum = chunk_checksum(bytes + at + CHUNK_HEADER_BYTES, chunk.stored_bytes);
        chunk_encode(&chunk, bytes + at);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    uint8_t *bytes = malloc(size + 1);
    EXPECT(bytes);
    memcpy(bytes, data, size);
    repair_checksums(bytes, size);
    const char *path = fuzz_file(bytes, size);
    free(bytes);

    struct failure failure = { "" };
    struct capture_summary summary;
    bool whole = capture_summarize(path, &summary, &failure);
    EXPECT(whole || strstr(failure.message, path));
    bool quick = whole && summary.world.scenes == 0;
    world_clear(&summary.world);

    /* Rendering is slow, and the `records` target covers it. Seeking is for the checkpoints. */
    struct capture *capture = quick ? capture_open(path, &failure) : NULL;
    if (capture) {
        struct player *player = player_create(1, &failure);
        struct tape *tape = capture_tape(capture);
        if (tape_seek(tape, player, tape_last_frame(tape) + 1, &failure))
            EXPECT(player_world(player)->frames == tape_last_frame(tape));
        player_destroy(player);
        capture_close(capture);
    }
    return 0;
}
