#include "harness.h"

#include <dc/sound/sound.h>
#include <kos.h>
#include <pvrsim/test.h>

#define FREE_AT_FIRST (0x200000 - 0x30000)

static uint8_t samples[0x10000];
static uint64_t bytes_given;
static int largest_request;
static bool has_more;

static int start(void **state __unused)
{
    pvrsim_test_reset();
    bytes_given = largest_request = 0;
    has_more = true;
    return snd_stream_init();
}

static void *give(snd_stream_hnd_t stream __unused, int wanted, int *given)
{
    *given = has_more ? wanted : 0;
    bytes_given += (uint64_t)*given;
    largest_request = wanted > largest_request ? wanted : largest_request;
    return has_more ? samples : NULL;
}

static size_t give_directly(snd_stream_hnd_t stream __unused, uintptr_t left, uintptr_t right,
                            size_t wanted)
{
    memset((void *)left, 'L', wanted / 2);
    memset((void *)right, 'R', wanted / 2);
    bytes_given += wanted;
    return wanted;
}

static void poll_for(snd_stream_hnd_t stream, int seconds)
{
    for (int i = 0; i < 100 * seconds; i++) {
        thd_sleep(10);
        assert_int_equal(snd_stream_poll(stream), 0);
    }
}

TEST(a_stream_asks_for_data_at_its_rate)
{
    snd_stream_hnd_t stream = snd_stream_alloc(give, 0x4000);
    snd_stream_start(stream, 44100, 1);
    assert_int_equal(bytes_given, 2 * 0x4000);
    poll_for(stream, 10);

    /* What was played, and between a third of the two buffers and all of them still to play. */
    assert_in_range(bytes_given - 10 * 44100 * 4, 2 * 0x4000 / 3, 2 * 0x4000 + 500);
    assert_int_equal(largest_request, 0x4000);

    has_more = false;
    int polls = 0;
    while (snd_stream_poll(stream) == 0)
        polls++;
    assert_true(polls > 0 && snd_stream_poll(stream) == -3);
}

TEST(a_queued_stream_waits_and_a_direct_one_writes_sound_memory)
{
    snd_stream_hnd_t stream = snd_stream_alloc(NULL, 0x2000);
    assert_int_equal(snd_stream_poll(stream), -1);
    snd_stream_set_callback_direct(stream, give_directly);
    snd_stream_queue_enable(stream);
    snd_stream_start_adpcm(stream, 32000, 1);
    assert_int_equal(g2_read_32(0xA0800000 + 0x30000 + 0x1FFC), 0x4C4C4C4C);
    assert_int_equal(g2_read_32(SPU_RAM_UNCACHED_BASE + 0x30000 + 0x2000), 0x52525252);
    poll_for(stream, 1);
    assert_int_equal(bytes_given, 0x4000);

    snd_stream_queue_go(stream);
    poll_for(stream, 4);
    assert_in_range(bytes_given - 4 * 32000, 0x4000 / 3, 0x4000 + 100);
    snd_stream_destroy(stream);
    assert_int_equal(snd_mem_available(), FREE_AT_FIRST);
    assert_int_equal(pvrsim_test_count_findings(NULL), 0);
    snd_stream_volume(stream, 255);
    assert_int_equal(pvrsim_test_count_findings(NULL), 1);
}

TEST(the_timer_counts_4410_a_second)
{
    uint32_t before = g2_read_32(SPU_RAM_UNCACHED_BASE + 0x21000);
    thd_sleep(2000);
    assert_in_range(g2_read_32(SPU_RAM_UNCACHED_BASE + 0x21000) - before, 8820, 8821);
}

TEST(an_effect_takes_memory_and_time)
{
    /* Half a second of 16-bit stereo at 8000 Hz, after a chunk of another kind. */
    static uint32_t wave[14 + 4000] = { 0x46464952, 0,    0x45564157, 0x20746D66, 16,
                                        0x00020001, 8000, 32000,      0x00100004, 0x5453494C,
                                        4,          0,    0x61746164, 16000 };
    FILE *file = fopen("/ram/a.wav", "wb");
    REQUIRE(file && fwrite(wave, sizeof wave, 1, file) == 1 && fclose(file) == 0);
    sfxhnd_t effect = snd_sfx_load("/ram/a.wav");
    assert_int_equal(snd_mem_available(), FREE_AT_FIRST - 16000);

    assert_int_equal(snd_sfx_chn_alloc(), 0);
    assert_int_equal(snd_sfx_play(effect, 255, 128), 1);
    assert_int_equal(snd_sfx_play_ex(&(sfx_play_data_t){ .chn = -1, .idx = effect, .loop = 1 }), 3);
    thd_sleep(400);
    assert_true(snd_is_playing(2) && snd_get_pos(1) == 3200);
    thd_sleep(200);
    assert_true(!snd_is_playing(1) && snd_get_pos(3) == 800);
    snd_sfx_update_ex(&(sfx_play_data_t){ .chn = 3, .idx = effect, .freq = 2000 });
    thd_sleep(100);
    assert_int_equal(snd_get_pos(4), 1000);

    wave[13] = 16001;
    file = fopen("/ram/a.wav", "wb");
    REQUIRE(file && fwrite(wave, sizeof wave, 1, file) == 1 && fclose(file) == 0);
    assert_int_equal(snd_sfx_load("/ram/a.wav"), SFXHND_INVALID);
    snd_sfx_unload_all();
    assert_int_equal(snd_mem_available(), FREE_AT_FIRST);
}

TEST(memory_goes_to_the_smallest_hole_and_runs_out)
{
    uint32_t large = snd_mem_malloc(100), fence = snd_mem_malloc(1), small = snd_mem_malloc(64);
    assert_true(large == 0x30000 && fence == large + 128);
    assert_true(snd_mem_malloc(FREE_AT_FIRST - 224) != 0);
    assert_int_equal(snd_sfx_load_raw_buf((char *)samples, 2, 8000, 16, 1), SFXHND_INVALID);
    snd_mem_free(large);
    snd_mem_free(small);
    assert_int_equal(snd_mem_malloc(33), small);
    assert_int_equal(snd_mem_malloc(129), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup(a_stream_asks_for_data_at_its_rate, start),
        cmocka_unit_test_setup(a_queued_stream_waits_and_a_direct_one_writes_sound_memory, start),
        cmocka_unit_test_setup(the_timer_counts_4410_a_second, start),
        cmocka_unit_test_setup(an_effect_takes_memory_and_time, start),
        cmocka_unit_test_setup(memory_goes_to_the_smallest_hole_and_runs_out, start),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
