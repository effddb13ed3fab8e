/* The records inside a capture, with no compression in the way, through a player and a history. */
#include "capture/capture.h"
#include "capture/codec.h"
#include "capture/history.h"

#include "fuzz.h"

#define MAX_PICTURES 6U
#define SEED_RECORD_BYTES 1024U

/* Each frame of the permanent capture, without the records too large to mutate usefully. */
void fuzz_make_seeds(void)
{
    struct failure failure;
    struct capture *capture = capture_open(VERSION_1_CAPTURE, &failure);
    EXPECT(capture);
    record_buffer seed = { 0 };
    struct record record;
    for (uint32_t frames = 0;
         frames < 3 && tape_next(capture_tape(capture), &record, &failure) == TAPE_RECORD;) {
        size_t start = seed.count;
        bool table = record.type == RECORD_REGISTER && record.reg.offset >= PVRSIM_REG_FOG_TABLE;
        EXPECT(record_encode(&seed, &record));
        if (table || seed.count - start > SEED_RECORD_BYTES)
            seed.count = start;
        else if (record.type != RECORD_REGISTER)
            fuzz_seed(seed.items + start, seed.count - start);
        if (record.type == RECORD_PRESENT) {
            fuzz_seed(seed.items, seed.count);
            frames++;
        }
    }
    free(seed.items);
    capture_close(capture);
}

static void check_round_trip(const struct record *record)
{
    record_buffer first = { 0 }, second = { 0 };
    struct record copy;
    struct failure failure;
    size_t position = 0;
    EXPECT(record_encode(&first, record));
    EXPECT(record_decode(first.items, first.count, &position, &copy, &failure));
    EXPECT(record_encode(&second, &copy));
    EXPECT(first.count == second.count && memcmp(first.items, second.items, first.count) == 0);
    free(first.items);
    free(second.items);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct failure failure;
    struct player *player = player_create(1, &failure);
    struct history *history = history_create(size, &failure);
    EXPECT(player && history);

    struct record record = { .type = RECORD_BEGIN };
    size_t position = 0;
    uint32_t pictures = 0;
    do {
        check_round_trip(&record);
        if (player_apply(player, &record, &failure))
            EXPECT(history_add(history, &record, player, &failure));
        pictures += record.type == RECORD_BEGIN || record.type >= RECORD_RENDER;
    } while (pictures < MAX_PICTURES && record_decode(data, size, &position, &record, &failure));

    struct tape *tape = history_tape(history);
    uint32_t last = tape_last_frame(tape);
    if (last >= tape_first_frame(tape) && tape_first_frame(tape) > 0)
        EXPECT(tape_play(tape, player, last, 0, &failure));
    history_destroy(history);
    player_destroy(player);
    return 0;
}
