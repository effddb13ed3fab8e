/* The machine alone, with no KOS above it. Register values are the hardware's, spelt out. */
#include "machine/bus.h"
#include "machine/clock.h"
#include "machine/machine.h"
#include "machine/memory.h"
#include "machine/screen.h"

#include "harness.h"

#include <pthread.h>

#define REFRESH UINT64_C(16666666)
#define BLANK_IN (1U << 3)
#define DMA_DONE (1U << 19)

struct console {
    struct machine *machine;
    uint8_t *view64, *view32;
    uint32_t presents;
    uint64_t digest;
};

static void count_record(void *user, const struct record *record)
{
    struct console *console = user;
    console->presents += record->type == RECORD_PRESENT;
    if (record->type == RECORD_PRESENT)
        console->digest = console->digest * 31 + record->picture.hash + record->picture.clock_ns;
}

static void power_on(struct console *console)
{
    *console = (struct console){ .view64 = calloc(1, PVRSIM_VRAM_SIZE),
                                 .view32 = calloc(1, PVRSIM_VRAM_SIZE) };
    struct failure failure;
    console->machine = machine_create(&(struct machine_services){ .user = console,
                                                                  .view64 = console->view64,
                                                                  .view32 = console->view32,
                                                                  .record = count_record },
                                      &failure);
    REQUIRE(console->machine);
    machine_take_reply(console->machine, &(struct record_reply){ .wants = RECORD_WANT_PLAYABLE |
                                                                          RECORD_WANT_SCREEN });
}

static void power_off(struct console *console)
{
    machine_destroy(console->machine);
    free(console->view64);
    free(console->view32);
}

static struct console a, b;

static int set_up(void **state __attribute__((unused)))
{
    power_on(&a);
    power_on(&b);
    return 0;
}

static int tear_down(void **state __attribute__((unused)))
{
    power_off(&a);
    power_off(&b);
    return 0;
}

static void set(struct console *console, uint32_t offset, uint32_t value)
{
    machine_write_register(console->machine, 0xA05F8000 + offset, value);
}

static void send(struct console *console, uint32_t address, uint32_t word)
{
    machine_fill(console->machine, &(struct upload){ .requested = 32 }, address, word, 32);
}

static uint32_t word_at(const uint8_t *view, uint32_t offset)
{
    uint32_t word;
    memcpy(&word, view + offset, sizeof word);
    return word;
}

/* 320 words by `rows`, in RGB565, from the start of VRAM. */
static void show_rgb565(struct console *console, uint32_t rows)
{
    set(console, 0x44, 1 << 2 | 1);
    set(console, 0x50, 0);
    set(console, 0x5C, 1 << 20 | (rows - 1) << 10 | 319);
    set(console, 0xD8, 524 << 16 | 857);
    set(console, 0xE8, 0);
}

static const struct record_picture *present(struct console *console)
{
    machine_present(console->machine);
    return machine_screen(console->machine);
}

static char fired[8];

static void note_firing(void *letter)
{
    fired[strlen(fired)] = *(const char *)letter;
}

TEST(timers_fire_by_time_and_then_in_the_order_they_were_set)
{
    static char letters[] = "wxyz";
    static const uint64_t due[] = { 300, 100, 300, 200 };
    struct timer timers[4];
    for (size_t i = 0; i < COUNT_OF(timers); i++) {
        timers[i] = (struct timer){ .fire = note_firing, .user = letters + i };
        machine_set_timer(a.machine, &timers[i], due[i]);
    }
    machine_stop_timer(a.machine, &timers[3]);

    machine_advance(a.machine, 99);
    assert_string_equal(fired, "");
    machine_advance(a.machine, NEVER);
    assert_int_equal(machine_now(a.machine), 100);
    machine_advance(a.machine, NEVER);
    assert_string_equal(fired, "xwy");
    assert_int_equal(machine_now(b.machine), 0);
}

TEST(the_blank_the_line_counter_and_the_interrupt_go_together)
{
    show_rgb565(&a, 480);
    machine_advance(a.machine, REFRESH / 2);
    assert_int_equal(machine_read_register(a.machine, 0xA05F810C) & 0x3FF, 262);
    machine_advance(a.machine, REFRESH - 1);
    assert_int_equal(machine_read_register(a.machine, 0xA05F810C) & 0x3FF, 524);
    assert_false(machine_read_register(a.machine, 0xA05F6900) & BLANK_IN);

    machine_advance(a.machine, NEVER);
    assert_int_equal(machine_now(a.machine), REFRESH);
    assert_int_equal(machine_blank_count(a.machine), 1);
    assert_int_equal(machine_read_register(a.machine, 0xA05F810C) & 0x3FF, 0);
    assert_true(machine_read_register(a.machine, 0xA05F6900) & BLANK_IN);
    assert_false(machine_read_register(b.machine, 0xA05F6900) & BLANK_IN);
    machine_write_register(a.machine, 0xA05F6900, BLANK_IN);
    assert_false(machine_read_register(a.machine, 0xA05F6900) & BLANK_IN);
}

TEST(pal_has_fifty_blanks_in_a_second)
{
    set(&a, 0xD8, 624 << 16 | 863);
    while (machine_now(a.machine) < SECOND)
        machine_advance(a.machine, SECOND);
    assert_int_equal(machine_blank_count(a.machine), 50);
}

TEST(lmmode_chooses_the_view_behind_a_texture_path)
{
    send(&a, 0x11000020, 0x11111111);
    machine_write_register(a.machine, 0xA05F6884, 1);
    send(&a, 0x11001000, 0x22222222);
    assert_int_equal(word_at(a.view64, 0x24), 0x11111111);
    assert_int_equal(word_at(a.view32, 0x1004), 0x22222222);
    assert_int_equal(word_at(a.view64, 0x2008), 0x22222222);
    assert_int_equal(word_at(a.view64, 0x2004), 0);
    assert_int_equal(word_at(b.view64, 0x24), 0);
}

TEST(each_store_queue_has_its_own_area)
{
    const uint32_t block[8] = { 7 };
    machine_write_register(a.machine, 0xFF000038, 0x04);
    machine_write_register(a.machine, 0xFF00003C, 0x00);
    machine_flush_queue(a.machine, 0x40, block, sizeof block);
    machine_flush_queue(a.machine, 0x60, block, sizeof block);
    assert_int_equal(word_at(a.view64, 0x40), 7);
    assert_int_equal(word_at(a.view64, 0x60), 0);
}

TEST(a_store_reaches_the_other_view_when_the_program_next_calls)
{
    machine_store(a.machine, 0x400010, 4, SITE_UNKNOWN);
    memcpy(a.view32 + 0x400010, "bank", 4);
    machine_program_ran(a.machine);
    assert_memory_equal(a.view64 + 0x24, "bank", 4);
}

TEST(dma_lands_when_its_time_has_passed)
{
    const uint32_t source[8] = { 9 };
    struct upload upload = { .source = (uintptr_t)source, .requested = sizeof source };
    machine_start_dma(a.machine, &upload, 0x11000000);
    assert_true(machine_dma_running(a.machine) && !machine_dma_running(b.machine));
    assert_int_equal(word_at(a.view64, 0), 0);
    machine_advance(a.machine, NEVER);
    assert_in_range(machine_now(a.machine), 1, MILLISECOND);
    assert_int_equal(word_at(a.view64, 0), 9);
    assert_true(machine_read_register(a.machine, 0xA05F6900) & DMA_DONE);
}

TEST(the_picture_follows_depth_size_and_stride)
{
    show_rgb565(&a, 240);
    send(&a, 0x05000000 + 2560, 0x001FF800);
    const struct record_picture *picture = present(&a);
    assert_true(picture->surface.width == 640 && picture->surface.height == 240);
    assert_int_equal(picture->argb[2 * 640], 0xFFFF0000);
    assert_int_equal(picture->argb[2 * 640 + 1], 0xFF0000FF);

    set(&a, 0x5C, 321 << 20 | 99 << 10 | 319); /* every other row */
    picture = present(&a);
    assert_int_equal(picture->surface.height, 100);
    assert_int_equal(picture->argb[640], 0xFFFF0000);

    set(&a, 0x44, 3 << 2 | 1);
    picture = present(&a);
    assert_int_equal(picture->surface.width, 320);
    assert_int_equal(picture->argb[320], 0xFF1FF800);
}

TEST(blanking_shows_the_border_and_doubling_widens)
{
    show_rgb565(&a, 480);
    send(&a, 0x05000000, 0x001FF800);
    set(&a, 0xE8, 1 << 8);
    const uint32_t doubled[] = { 0xFFFF0000, 0xFFFF0000, 0xFF0000FF, 0xFF0000FF };
    assert_memory_equal(present(&a)->argb, doubled, sizeof doubled);

    set(&a, 0x40, 0x123456);
    set(&a, 0xE8, 1 << 3);
    assert_int_equal(present(&a)->argb[0], 0xFF123456);
    set(&a, 0xE8, 0);
    set(&a, 0x44, 1 << 2);
    assert_int_equal(present(&a)->argb[0], 0xFF123456);
}

TEST(only_a_write_to_the_picture_changes_the_screen)
{
    show_rgb565(&a, 480);
    present(&a);
    send(&a, 0x05400000, 1);
    send(&a, 0x05000000 + 640 * 480 * 2, 1);
    assert_false(machine_screen_changed(a.machine));
    send(&a, 0x05000000 + 640 * 480 * 2 - 32, 1);
    assert_true(machine_screen_changed(a.machine));
}

static void *play(void *user)
{
    struct console *console = user;
    uint64_t seed = 5;
    show_rgb565(console, 64);
    for (uint32_t frame = 0; frame < 20; frame++) {
        send(console, 0x05000000 + 32 * random_below(&seed, 2000), random_next(&seed));
        machine_advance(console->machine, NEVER);
        machine_present(console->machine);
    }
    return NULL;
}

TEST(two_at_once_do_as_one_alone)
{
    struct console alone;
    power_on(&alone);
    play(&alone);
    power_off(&alone);

    pthread_t other;
    REQUIRE(pthread_create(&other, NULL, play, &b) == 0);
    play(&a);
    pthread_join(other, NULL);
    assert_true(a.presents == 20 && b.presents == 20);
    assert_true(a.digest == alone.digest && b.digest == alone.digest);
}

#define TWO_MACHINES(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void)
{
    const struct CMUnitTest tests[] = {
        TWO_MACHINES(timers_fire_by_time_and_then_in_the_order_they_were_set),
        TWO_MACHINES(the_blank_the_line_counter_and_the_interrupt_go_together),
        TWO_MACHINES(pal_has_fifty_blanks_in_a_second),
        TWO_MACHINES(lmmode_chooses_the_view_behind_a_texture_path),
        TWO_MACHINES(each_store_queue_has_its_own_area),
        TWO_MACHINES(a_store_reaches_the_other_view_when_the_program_next_calls),
        TWO_MACHINES(dma_lands_when_its_time_has_passed),
        TWO_MACHINES(the_picture_follows_depth_size_and_stride),
        TWO_MACHINES(blanking_shows_the_border_and_doubling_widens),
        TWO_MACHINES(only_a_write_to_the_picture_changes_the_screen),
        TWO_MACHINES(two_at_once_do_as_one_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
