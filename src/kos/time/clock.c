/* Every clock that a program can read, in virtual time. */
#include "kos/export.h"
#include "kos/thread/posix.h"
#include "kos/thread/scheduler.h"
#include "kos/time/time.h"
#include "kos/video/video.h"
#include "machine/bus.h"
#include "native/idle.h"
#include "native/native.h"

#include <kos/rtc.h>
#include <kos/thread.h>
#include <kos/timer.h>

#include <errno.h>
#include <sys/time.h>
#include <threads.h>
#include <unistd.h>

#define BOOT_TIME 946684800ULL /* 2000-01-01 */

/* The link options in meson.build send the program's calls here. */
time_t virtual_time(time_t *copy) EXPORTED_AS("__wrap_time");
clock_t virtual_clock(void) EXPORTED_AS("__wrap_clock");
int virtual_gettimeofday(struct timeval *now, void *zone) EXPORTED_AS("__wrap_gettimeofday");
int virtual_clock_gettime(clockid_t id, struct timespec *now) EXPORTED_AS("__wrap_clock_gettime");
int virtual_timespec_get(struct timespec *now, int base) EXPORTED_AS("__wrap_timespec_get");
unsigned int virtual_sleep(unsigned int seconds) EXPORTED_AS("__wrap_sleep");
int virtual_usleep(useconds_t microseconds) EXPORTED_AS("__wrap_usleep");
int virtual_nanosleep(const struct timespec *span, struct timespec *left)
    EXPORTED_AS("__wrap_nanosleep");
int virtual_clock_nanosleep(clockid_t id, int flags, const struct timespec *time,
                            struct timespec *left) EXPORTED_AS("__wrap_clock_nanosleep");
int virtual_thrd_sleep(const struct timespec *span, struct timespec *left)
    EXPORTED_AS("__wrap_thrd_sleep");
int64_t virtual_steady_clock(void) EXPORTED_AS("__wrap__ZNSt6chrono3_V212steady_clock3nowEv");
int64_t virtual_system_clock(void) EXPORTED_AS("__wrap__ZNSt6chrono3_V212system_clock3nowEv");

void clock_reset(void)
{
    posix_boot_time = BOOT_TIME;
}

static uint64_t since_boot(void)
{
    NATIVE_CALL();
    thread_spend(MICROSECOND);
    return thread_now();
}

static uint64_t since_1970(void)
{
    return posix_boot_time * SECOND + since_boot();
}

static struct timespec as_timespec(uint64_t ns)
{
    return (struct timespec){ (time_t)(ns / SECOND), (long)(ns % SECOND) };
}

static void split(uint32_t *seconds, uint32_t *rest, uint64_t unit)
{
    uint64_t now = since_boot();
    if (seconds)
        *seconds = (uint32_t)(now / SECOND);
    if (rest)
        *rest = (uint32_t)(now % SECOND / unit);
}

timespec_t timer_gettime(void)
{
    return as_timespec(since_boot());
}

uint64_t timer_ms_gettime64(void)
{
    return since_boot() / MILLISECOND;
}

uint64_t timer_us_gettime64(void)
{
    return since_boot() / MICROSECOND;
}

uint64_t timer_ns_gettime64(void)
{
    return since_boot();
}

void timer_ms_gettime(uint32_t *seconds, uint32_t *milliseconds)
{
    split(seconds, milliseconds, MILLISECOND);
}

void timer_us_gettime(uint32_t *seconds, uint32_t *microseconds)
{
    split(seconds, microseconds, MICROSECOND);
}

void timer_ns_gettime(uint32_t *seconds, uint32_t *nanoseconds)
{
    split(seconds, nanoseconds, 1);
}

time_t rtc_boot_time(void)
{
    return (time_t)posix_boot_time;
}

time_t rtc_unix_secs(void)
{
    return (time_t)(since_1970() / SECOND);
}

int rtc_set_unix_secs(time_t seconds)
{
    NATIVE_CALL();
    if (seconds < 0 || (uint64_t)seconds < thread_now() / SECOND ||
        (uint64_t)seconds > UINT32_MAX) {
        errno = EINVAL;
        return -1;
    }
    posix_boot_time = (uint64_t)seconds - thread_now() / SECOND;
    return 0;
}

time_t virtual_time(time_t *copy)
{
    time_t now = rtc_unix_secs();
    if (copy)
        *copy = now;
    return now;
}

clock_t virtual_clock(void)
{
    return (clock_t)timer_us_gettime64();
}

int virtual_gettimeofday(struct timeval *now, void *zone)
{
    (void)zone;
    struct timespec exact = as_timespec(since_1970());
    if (now)
        *now = (struct timeval){ exact.tv_sec, exact.tv_nsec / (long)MICROSECOND };
    return 0;
}

int virtual_clock_gettime(clockid_t id, struct timespec *now)
{
    *now = as_timespec(id == CLOCK_REALTIME ? since_1970() : since_boot());
    return 0;
}

int virtual_timespec_get(struct timespec *now, int base)
{
    if (base != TIME_UTC)
        return 0;
    *now = as_timespec(since_1970());
    return base;
}

int64_t virtual_steady_clock(void)
{
    return (int64_t)since_boot();
}

int64_t virtual_system_clock(void)
{
    return (int64_t)since_1970();
}

/* A sleep is long enough for any transfer, and for the frame buffer to be seen. */
static void sleep_until(uint64_t deadline)
{
    machine_finish_dma(native_machine());
    if (deadline <= thread_now())
        native_poll();
    thread_wait(NULL, deadline);
    if (thread_sets_pace())
        video_waited();
}

static void sleep_for(uint64_t ns)
{
    sleep_until(thread_now() + ns);
}

void thd_sleep(unsigned int milliseconds)
{
    NATIVE_CALL();
    sleep_for(milliseconds * MILLISECOND);
}

void timer_spin_sleep(unsigned int milliseconds)
{
    NATIVE_CALL();
    machine_finish_dma(native_machine());
    thread_spend_until(thread_now() + milliseconds * MILLISECOND);
    if (thread_sets_pace())
        video_waited();
}

void timer_spin_delay_us(unsigned short microseconds)
{
    NATIVE_CALL();
    thread_spend(microseconds * MICROSECOND);
}

void timer_spin_delay_ns(unsigned short nanoseconds)
{
    NATIVE_CALL();
    thread_spend(nanoseconds);
}

unsigned int virtual_sleep(unsigned int seconds)
{
    NATIVE_CALL();
    sleep_for(seconds * SECOND);
    return 0;
}

int virtual_usleep(useconds_t microseconds)
{
    NATIVE_CALL();
    sleep_for(microseconds * MICROSECOND);
    return 0;
}

int virtual_clock_nanosleep(clockid_t id, int flags, const struct timespec *time,
                            struct timespec *left)
{
    NATIVE_CALL();
    if (time->tv_sec < 0 || (uint64_t)time->tv_nsec >= SECOND)
        return EINVAL;
    uint64_t span = posix_deadline(CLOCK_MONOTONIC, time);
    sleep_until(flags & TIMER_ABSTIME ? posix_deadline(id, time)
                : span == NEVER       ? NEVER
                                      : thread_now() + span);
    if (left)
        *left = as_timespec(0);
    return 0;
}

int virtual_nanosleep(const struct timespec *span, struct timespec *left)
{
    NATIVE_CALL();
    int error = virtual_clock_nanosleep(CLOCK_MONOTONIC, 0, span, left);
    if (error)
        errno = error;
    return error ? -1 : 0;
}

int virtual_thrd_sleep(const struct timespec *span, struct timespec *left)
{
    NATIVE_CALL();
    return virtual_nanosleep(span, left) ? -2 : 0;
}
