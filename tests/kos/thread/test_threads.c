#include "../pvr/draw.h"

#include <errno.h>
#include <pthread.h>
#include <threads.h>

static char story[32];

static void tell(char letter)
{
    story[strlen(story)] = letter;
}

static int set_up(void **state)
{
    memset(story, 0, sizeof story);
    return draw_reset(state);
}

/* `plan` is a letter to tell, and the milliseconds to sleep before each telling. */
static void *sleep_and_tell(void *plan)
{
    for (const char *step = (const char *)plan + 1; *step; step++) {
        thd_sleep(*step - '0');
        tell(*(const char *)plan);
    }
    return plan;
}

TEST(sleepers_wake_in_order_of_time)
{
    char a[] = "a333", b[] = "b25";
    kthread_t *first = thd_create(false, sleep_and_tell, a);
    kthread_t *second = thd_create(false, sleep_and_tell, b);
    void *result;
    assert_int_equal(thd_join(first, &result), 0);
    assert_ptr_equal(result, a);
    assert_int_equal(thd_join(second, NULL), 0);
    assert_string_equal(story, "baaba");
    assert_int_equal(timer_ms_gettime64(), 9);
}

static void *tell_once(void *letter)
{
    tell(*(const char *)letter);
    thd_exit(letter);
}

TEST(the_most_urgent_runs_first)
{
    char letters[] = "lmh";
    for (int i = 0; i < 3; i++)
        thd_create_ex(&(kthread_attr_t){ .create_detached = true, .prio = 12 - 2 * i }, tell_once,
                      letters + i);
    thd_sleep(1);
    assert_string_equal(story, "hml");
}

static mutex_t mutex;
static condvar_t condition;
static semaphore_t semaphore;
static int shared;

static void *add_slowly(void *unused)
{
    for (int i = 0; i < 5; i++) {
        mutex_lock_scoped(&mutex);
        int before = shared;
        thd_sleep(1);
        shared = before + 1;
    }
    return unused;
}

TEST(a_mutex_keeps_others_out)
{
    shared = mutex_init(&mutex, MUTEX_TYPE_NORMAL);
    kthread_t *other = thd_create(false, add_slowly, NULL);
    thd_pass();
    assert_int_equal(mutex_trylock(&mutex), -1);
    add_slowly(NULL);
    thd_join(other, NULL);
    assert_int_equal(shared, 10);

    mutex_init(&mutex, MUTEX_TYPE_RECURSIVE);
    assert_true(!mutex_lock(&mutex) && !mutex_lock(&mutex) && !mutex_unlock(&mutex));
    assert_true(mutex_is_locked(&mutex));
}

static void *unlock_later(void *unused)
{
    thd_sleep(100);
    mutex_unlock(&mutex);
    return unused;
}

TEST(a_plain_mutex_may_be_unlocked_by_another_thread)
{
    mutex_init(&mutex, MUTEX_TYPE_NORMAL);
    thd_create(true, unlock_later, NULL);
    assert_true(mutex_lock(&mutex) == 0 && mutex_lock(&mutex) == 0);
    assert_int_equal(timer_ms_gettime64(), 100);
}

TEST(timed_waits_end_in_virtual_time)
{
    mutex_init(&mutex, MUTEX_TYPE_NORMAL);
    cond_init(&condition);
    sem_init(&semaphore, 0);
    assert_int_equal(sem_wait_timed(&semaphore, 1000), -1);
    assert_int_equal(errno, ETIMEDOUT);
    assert_int_equal(sem_count(&semaphore), 0);
    mutex_lock(&mutex);
    assert_int_equal(cond_wait_timed(&condition, &mutex, 200), -1);
    assert_true(mutex_is_locked(&mutex));
    assert_int_equal(genwait_wait(&shared, "test", 30), -1);
    assert_int_equal(errno, EAGAIN);
    assert_int_equal(timer_ms_gettime64(), 1230);
}

static void *wait_three_ways(void *letter)
{
    sem_wait(&semaphore);
    tell(*(const char *)letter);
    mutex_lock(&mutex);
    cond_wait(&condition, &mutex);
    mutex_unlock(&mutex);
    tell(*(const char *)letter);
    genwait_wait(&shared, "test", 0);
    tell(*(const char *)letter);
    return NULL;
}

static void let_others_run(void)
{
    thd_sleep(1);
    tell('.');
}

TEST(each_wake_reaches_as_many_as_it_should)
{
    char letters[] = "ab";
    mutex_init(&mutex, MUTEX_TYPE_NORMAL);
    cond_init(&condition);
    sem_init(&semaphore, 0);
    thd_create(true, wait_three_ways, letters);
    thd_create(true, wait_three_ways, letters + 1);
    let_others_run();
    for (int i = 0; i < 2; i++) {
        sem_signal(&semaphore);
        let_others_run();
    }
    cond_broadcast(&condition);
    let_others_run();
    genwait_wake_one(&shared);
    let_others_run();
    genwait_wake_all(&shared);
    let_others_run();
    assert_string_equal(story, ".a.b.ab.a.b.");
}

static kthread_key_t key;
static _Thread_local int own;

static void tell_value(void *letter)
{
    tell(*(const char *)letter);
}

static void *keep_own_state(void *letter)
{
    own = errno = *(const uint8_t *)letter;
    kthread_setspecific(key, letter);
    mat_identity();
    mat_translate((float)own, 0, 0);
    thd_sleep(1);
    matrix_t matrix __attribute__((aligned(32)));
    mat_store(&matrix);
    bool kept = own == *(const uint8_t *)letter && errno == own &&
                kthread_getspecific(key) == letter && matrix[3][0] == (float)own;
    return kept ? letter : NULL;
}

TEST(a_thread_has_its_own_variables_and_matrix)
{
    char letters[] = "xy";
    void *results[2];
    assert_int_equal(kthread_key_create(&key, tell_value), 0);
    kthread_t *threads[] = { thd_create(false, keep_own_state, letters),
                             thd_create(false, keep_own_state, letters + 1) };
    for (int i = 0; i < 2; i++) {
        thd_join(threads[i], &results[i]);
        assert_ptr_equal(results[i], letters + i);
    }
    assert_string_equal(story, "xy");
    assert_int_equal(kthread_key_delete(key), 0);
}

static void *draw_frames(void *unused)
{
    for (int i = 0; i < 3; i++)
        square_scene(square_colored(PVR_LIST_OP_POLY, 0, GREEN));
    return unused;
}

TEST(any_thread_may_draw)
{
    char plan[] = "s99";
    pvr_init_defaults();
    thd_create(true, sleep_and_tell, plan);
    thd_join(thd_create(false, draw_frames, NULL), NULL);
    assert_int_equal(frames_shown(), 3);
    assert_int_equal(pvrsim_test_pixel(16, 16), GREEN);
    assert_string_equal(story, "ss");
    assert_findings(NULL, 0);
}

static volatile bool flag;

static void *raise_flag_later(void *unused)
{
    thd_sleep(40);
    flag = true;
    return unused;
}

TEST(a_loop_that_spins_on_a_flag_lets_others_run)
{
    flag = false;
    kthread_t *other = thd_create(false, raise_flag_later, NULL);
    while (!flag)
        continue;
    /* A slice of 10 ms passes before the other thread starts to sleep. */
    assert_int_equal(timer_ms_gettime64(), 50);
    thd_join(other, NULL);
}

static pthread_mutex_t posix_mutex = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t posix_condition = PTHREAD_COND_INITIALIZER;

static int signal_later(void *unused __attribute__((unused)))
{
    thrd_sleep(&(struct timespec){ .tv_sec = 20 }, NULL);
    pthread_mutex_lock(&posix_mutex);
    shared = 1;
    pthread_cond_signal(&posix_condition);
    pthread_mutex_unlock(&posix_mutex);
    return 7;
}

TEST(posix_and_c11_threads_share_the_clock)
{
    thrd_t other;
    shared = 0;
    assert_int_equal(thrd_create(&other, signal_later, NULL), thrd_success);
    pthread_mutex_lock(&posix_mutex);
    struct timespec limit = { .tv_sec = time(NULL) + 5 };
    assert_int_equal(pthread_cond_timedwait(&posix_condition, &posix_mutex, &limit), ETIMEDOUT);
    assert_int_equal(timer_ms_gettime64(), 5000);
    while (!shared)
        pthread_cond_wait(&posix_condition, &posix_mutex);
    pthread_mutex_unlock(&posix_mutex);
    int result;
    assert_int_equal(thrd_join(other, &result), thrd_success);
    assert_int_equal(result, 7);
    assert_int_equal(timer_ms_gettime64(), 20000);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup(sleepers_wake_in_order_of_time, set_up),
        cmocka_unit_test_setup(the_most_urgent_runs_first, set_up),
        cmocka_unit_test_setup(a_mutex_keeps_others_out, set_up),
        cmocka_unit_test_setup(a_plain_mutex_may_be_unlocked_by_another_thread, set_up),
        cmocka_unit_test_setup(timed_waits_end_in_virtual_time, set_up),
        cmocka_unit_test_setup(each_wake_reaches_as_many_as_it_should, set_up),
        cmocka_unit_test_setup(a_thread_has_its_own_variables_and_matrix, set_up),
        cmocka_unit_test_setup(any_thread_may_draw, set_up),
        cmocka_unit_test_setup(a_loop_that_spins_on_a_flag_lets_others_run, set_up),
        cmocka_unit_test_setup(posix_and_c11_threads_share_the_clock, set_up),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
