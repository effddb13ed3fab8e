#include "../pvr/draw.h"

#include <kos/oneshot_timer.h>

static volatile uint32_t calls;
static uint64_t called_at;
static bool inside;

static void count(void *unused __attribute__((unused)))
{
    calls++;
    called_at = timer_us_gettime64();
    inside = irq_inside_int();
}

static void count_event(uint32_t code __attribute__((unused)), void *data)
{
    count(data);
}

static void count_interrupt(irq_t code __attribute__((unused)),
                            irq_context_t *context __attribute__((unused)), void *data)
{
    count(data);
}

static int set_up(void **state)
{
    calls = 0;
    return draw_reset(state);
}

TEST(a_blank_handler_runs_sixty_times_a_second_until_removed)
{
    int handle = vblank_handler_add(count_event, NULL);
    thd_sleep(1001);
    assert_int_equal(calls, 60);
    assert_in_range(called_at, 999999, 1000002);
    assert_true(inside && !irq_inside_int());
    assert_int_equal(vblank_handler_remove(handle), 0);
    thd_sleep(100);
    assert_int_equal(calls, 60);
}

TEST(the_mask_holds_a_handler_off_and_it_then_runs_once)
{
    vblank_handler_add(count_event, NULL);
    irq_mask_t outer = irq_disable(), inner = irq_disable();
    timer_spin_sleep(40);
    irq_restore(inner);
    assert_int_equal(calls, 0);
    irq_restore(outer);
    assert_int_equal(calls, 1);
}

TEST(a_loop_may_spin_until_a_handler_has_run)
{
    vblank_handler_add(count_event, NULL);
    while (calls < 3)
        continue;
    assert_in_range(timer_us_gettime64(), 49999, 50010);
}

TEST(the_chips_events_reach_their_handlers)
{
    pvr_init_defaults();
    asic_evt_set_handler(ASIC_EVT_PVR_RENDERDONE_TSP, count_event, NULL);
    for (int i = 0; i < 2; i++)
        square_scene(square_colored(PVR_LIST_OP_POLY, 0, RED));
    assert_int_equal(calls, 2);
    asic_evt_disable(ASIC_EVT_PVR_RENDERDONE_TSP, ASIC_IRQ_DEFAULT);
    square_scene(square_colored(PVR_LIST_OP_POLY, 0, RED));
    assert_int_equal(calls, 2);
}

TEST(a_timer_interrupts_at_its_rate)
{
    irq_set_handler(EXC_TMU1_TUNI1, count_interrupt, NULL);
    timer_prime(TMU1, 200, 1);
    timer_start(TMU1);
    thd_sleep(502);
    assert_int_equal(calls, 100);
    timer_stop(TMU1);
    thd_sleep(100);
    assert_int_equal(calls, 100);
}

TEST(a_oneshot_runs_once_after_its_latest_reset)
{
    oneshot_timer_t *timer = oneshot_timer_create(count, NULL, 30);
    oneshot_timer_start(timer);
    thd_sleep(20);
    oneshot_timer_reset(timer);
    thd_sleep(200);
    oneshot_timer_destroy(timer);
    assert_int_equal(calls, 1);
    assert_int_equal(called_at / 1000, 50);
}

static void count_when_free(void *mutex)
{
    mutex_lock_scoped(mutex);
    count(NULL);
}

TEST(a_oneshots_callback_may_wait)
{
    mutex_t mutex = MUTEX_INITIALIZER;
    oneshot_timer_t *timer = oneshot_timer_create(count_when_free, &mutex, 10);
    mutex_lock(&mutex);
    oneshot_timer_start(timer);
    thd_sleep(40);
    mutex_unlock(&mutex);
    thd_sleep(1);
    oneshot_timer_destroy(timer);
    assert_true(calls == 1 && !inside);
    assert_int_equal(called_at / 1000, 40);
}

static void signal_semaphore(uint32_t code __attribute__((unused)), void *semaphore)
{
    sem_signal(semaphore);
}

TEST(a_handler_can_wake_the_only_thread)
{
    semaphore_t blank = SEM_INITIALIZER(0);
    int handle = vblank_handler_add(signal_semaphore, &blank);
    for (int i = 0; i < 6; i++)
        sem_wait(&blank);
    vblank_handler_remove(handle);
    assert_in_range(timer_us_gettime64(), 99999, 100010);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup(a_blank_handler_runs_sixty_times_a_second_until_removed, set_up),
        cmocka_unit_test_setup(the_mask_holds_a_handler_off_and_it_then_runs_once, set_up),
        cmocka_unit_test_setup(a_loop_may_spin_until_a_handler_has_run, set_up),
        cmocka_unit_test_setup(a_timer_interrupts_at_its_rate, set_up),
        cmocka_unit_test_setup(a_oneshot_runs_once_after_its_latest_reset, set_up),
        cmocka_unit_test_setup(a_oneshots_callback_may_wait, set_up),
        cmocka_unit_test_setup(the_chips_events_reach_their_handlers, set_up),
        cmocka_unit_test_setup(a_handler_can_wake_the_only_thread, set_up),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
