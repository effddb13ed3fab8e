/* A capture file. Its checksums are put right first, or nothing would get past them. */
#include "capture/capture.h"
#include "capture/chunk.h"
#include "support/file.h"

#include "fuzz.h"

void fuzz_make_seeds(void)
{
    uint8_t *bytes;
    size_t size;
    struct failure failure;
    EXPECT(file_read(VERSION_1_CAPTURE, SIZE_MAX, &bytes, &size, &failure));
    fuzz_seed(bytes, size);
    fuzz_seed(bytes, size / 8);
    free(bytes);
}

static void repair_checksums(uint8_t *bytes, size_t size)
{
    struct chunk chunk;
    for (size_t at = CAPTURE_HEADER_BYTES; at + CHUNK_HEADER_BYTES <= size;
         at += CHUNK_HEADER_BYTES + chunk.stored_bytes) {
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
    EXPECT(capture_summarize(path, &summary, &failure) || strstr(failure.message, path));
    world_clear(&summary.world);

    /* Playing is slow, and the `records` target covers it. Here it is for the checkpoints. */
    struct capture *capture = size % 16 == 0 ? capture_open(path, &failure) : NULL;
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
