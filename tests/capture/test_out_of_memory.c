/* Whichever allocation fails, the result is an error that says so, and nothing breaks or leaks. */
#include "capture/history.h"

#include "harness.h"
#include "recording.h"
#include "shell.h"

#include <errno.h>

void *__real_malloc(size_t size);
void *__real_calloc(size_t count, size_t size);
void *__real_realloc(void *block, size_t size);
void *__wrap_malloc(size_t size);
void *__wrap_calloc(size_t count, size_t size);
void *__wrap_realloc(void *block, size_t size);

static uint32_t countdown; /* to the one that fails; 0 for none */

static bool refuse(void)
{
    if (!countdown || --countdown)
        return false;
    errno = ENOMEM;
    return true;
}

void *__wrap_malloc(size_t size)
{
    return refuse() ? NULL : __real_malloc(size);
}

void *__wrap_calloc(size_t count, size_t size)
{
    return refuse() ? NULL : __real_calloc(count, size);
}

void *__wrap_realloc(void *block, size_t size)
{
    return refuse() ? NULL : __real_realloc(block, size);
}

static const struct record run[] = {
    { RECORD_BEGIN, .begin = { "game", "1", .checked = true } },
    { RECORD_SITE, .site = { 1, { "game.c", "main", .line = 1 } } },
    { RECORD_ALLOC, .block = { 64, 64, .label = "hero" } },
    { RECORD_UPLOAD, .upload = { .offset = 64, .size = 4 } },
    { RECORD_MEMORY, .memory = { 64, 4, (const uint8_t *)"abcd" } },
    { RECORD_FINDING, .finding = { .rule = "leak" } },
};

#define FRAMES 123U /* enough for a checkpoint */

static struct record record_at(size_t index)
{
    if (index < COUNT_OF(run))
        return run[index];
    return (struct record){ RECORD_PRESENT, .picture.frame = index - COUNT_OF(run) + 1 };
}

static bool write_capture(struct failure *failure)
{
    struct capture_writer *writer = capture_writer_open("test.pvrcap", 1, failure);
    bool ok = writer;
    for (size_t i = 0; ok && i < COUNT_OF(run) + FRAMES; i++) {
        struct record record = record_at(i);
        ok = capture_writer_add(writer, &record, failure);
    }
    struct failure later;
    return capture_writer_close(writer, ok ? failure : &later) && ok;
}

static bool play_last_frame(struct tape *tape, struct failure *failure)
{
    struct player *player = player_create(1, failure);
    bool ok = player && tape_play(tape, player, FRAMES, 0, failure);
    if (ok) {
        assert_memory_equal(player_vram(player) + 64, "abcd", 4);
        assert_string_equal(world_block_at(player_world(player), 64)->label, "hero");
    }
    player_destroy(player);
    return ok;
}

static bool read_capture(struct failure *failure)
{
    struct capture *capture = capture_open("test.pvrcap", failure);
    bool ok = capture && play_last_frame(capture_tape(capture), failure);
    capture_close(capture);
    return ok;
}

static bool keep_history(struct failure *failure)
{
    struct history *history = history_create(1U << 20, failure);
    struct player *live = history ? player_create(1, failure) : NULL;
    bool ok = live;
    for (size_t i = 0; ok && i < COUNT_OF(run) + FRAMES; i++) {
        struct record record = record_at(i);
        ok = player_apply(live, &record, failure) && history_add(history, &record, live, failure);
    }
    ok = ok && play_last_frame(history_tape(history), failure);
    player_destroy(live);
    history_destroy(history);
    return ok;
}

static void fail_each_allocation(bool (*job)(struct failure *failure))
{
    uint32_t errors = 0;
    for (uint32_t victim = 1;; victim++) {
        struct failure failure = { "" };
        countdown = victim;
        bool ok = job(&failure), reached = countdown == 0;
        countdown = 0;
        if (!ok && !(reached && strstr(failure.message, "memory")))
            fail_msg("allocation %u: \"%s\"", victim, failure.message);
        errors += !ok;
        if (!reached)
            break;
    }
    assert_true(errors > 10);
}

TEST(in_writing_and_reading)
{
    fail_each_allocation(write_capture);
    fail_each_allocation(read_capture);
}

TEST(in_the_history)
{
    fail_each_allocation(keep_history);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(in_writing_and_reading),
        cmocka_unit_test(in_the_history),
    };
    return cmocka_run_group_tests(tests, shell_enter_scratch, shell_leave_scratch);
}
