#include "harness.h"

#include <kos.h>
#include <pvrsim/test.h>

#include <sys/time.h>

#define YEAR_2000 946684800

TEST(rand_gives_the_numbers_of_newlib)
{
    static const int first[] = { 1481765933, 1085377743, 1270216262, 1191391529, 812669700 };
    srand(99);
    pvrsim_test_reset();
    for (size_t i = 0; i < COUNT_OF(first); i++)
        assert_int_equal(rand(), first[i]);
    srand(1);
    assert_int_equal(random(), first[0]);
}

TEST(every_clock_shows_the_time_slept)
{
    pvrsim_test_reset();
    assert_int_equal(time(NULL), YEAR_2000);
    sleep(3600);
    usleep(200000);
    thd_sleep(30);
    nanosleep(&(struct timespec){ 0, 4000000 }, NULL);

    assert_int_equal(timer_ms_gettime64(), 3600234);
    assert_int_equal(timer_us_gettime64() / 1000, 3600234);
    assert_int_equal(timer_ns_gettime64() / 1000000, 3600234);
    assert_int_equal(clock() / (CLOCKS_PER_SEC / 1000), 3600234);
    assert_int_equal(time(NULL), YEAR_2000 + 3600);
    assert_int_equal(rtc_unix_secs() - rtc_boot_time(), 3600);

    uint32_t seconds, rest;
    timer_ms_gettime(&seconds, &rest);
    assert_true(seconds == 3600 && rest == 234);
    struct timeval day;
    gettimeofday(&day, NULL);
    assert_true(day.tv_sec == YEAR_2000 + 3600 && day.tv_usec / 1000 == 234);
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    assert_int_equal(now.tv_sec, 3600);
    clock_gettime(CLOCK_REALTIME, &now);
    assert_int_equal(now.tv_sec, YEAR_2000 + 3600);
}

TEST(a_loop_that_watches_the_clock_ends)
{
    pvrsim_test_reset();
    uint32_t turns = 0;
    while (timer_ms_gettime64() < 5 && turns < 100000)
        turns++;
    assert_in_range(turns, 4990, 5000);
}

TEST(thirty_frames_are_half_a_second)
{
    pvrsim_test_reset();
    pvr_init_defaults();
    uint64_t start = timer_ms_gettime64();
    for (int frame = 0; frame < 30; frame++) {
        pvr_scene_begin();
        pvr_scene_finish();
    }
    pvr_wait_ready();
    assert_in_range(timer_ms_gettime64() - start, 483, 517);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rand_gives_the_numbers_of_newlib),
        cmocka_unit_test(every_clock_shows_the_time_slept),
        cmocka_unit_test(a_loop_that_watches_the_clock_ends),
        cmocka_unit_test(thirty_frames_are_half_a_second),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
