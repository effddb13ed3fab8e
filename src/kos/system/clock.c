/* Every clock that a program can read, in virtual time. */
#include "host/host.h"
#include "kos/pvr/dma.h"
#include "kos/video/video.h"
#include "parts.h"

#include <kos/rtc.h>
#include <kos/thread.h>
#include <kos/timer.h>

#include <errno.h>
#include <sys/time.h>
#include <unistd.h>

#define MICROSECOND 1000ULL
#define MILLISECOND 1000000ULL
#define SECOND 1000000000ULL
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
int64_t virtual_steady_clock(void) EXPORTED_AS("__wrap__ZNSt6chrono3_V212steady_clock3nowEv");
int64_t virtual_system_clock(void) EXPORTED_AS("__wrap__ZNSt6chrono3_V212system_clock3nowEv");

static uint64_t since_boot(void)
{
    HOST_CALL();
    host_clock_advance(MICROSECOND);
    return host_clock_ns();
}

static uint64_t since_1970(void)
{
    return BOOT_TIME * SECOND + since_boot();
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
    return BOOT_TIME;
}

time_t rtc_unix_secs(void)
{
    return (time_t)(since_1970() / SECOND);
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

void thd_sleep(unsigned int milliseconds)
{
    HOST_CALL();
    video_sleep(milliseconds * MILLISECOND);
}

void thd_pass(void)
{
    HOST_CALL();
    dma_finish();
    since_boot();
}

void timer_spin_sleep(unsigned int milliseconds)
{
    HOST_CALL();
    video_sleep(milliseconds * MILLISECOND);
}

void timer_spin_delay_us(unsigned short microseconds)
{
    HOST_CALL();
    host_clock_advance(microseconds * MICROSECOND);
}

void timer_spin_delay_ns(unsigned short nanoseconds)
{
    HOST_CALL();
    host_clock_advance(nanoseconds);
}

unsigned int virtual_sleep(unsigned int seconds)
{
    HOST_CALL();
    video_sleep(seconds * SECOND);
    return 0;
}

int virtual_usleep(useconds_t microseconds)
{
    HOST_CALL();
    video_sleep(microseconds * MICROSECOND);
    return 0;
}

int virtual_nanosleep(const struct timespec *span, struct timespec *left)
{
    HOST_CALL();
    if (span->tv_sec < 0 || (uint64_t)span->tv_nsec >= SECOND) {
        errno = EINVAL;
        return -1;
    }
    video_sleep((uint64_t)span->tv_sec * SECOND + (uint64_t)span->tv_nsec);
    if (left)
        *left = as_timespec(0);
    return 0;
}
