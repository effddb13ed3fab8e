/* The calendar clock. Every run starts at 2000-01-01 00:00:00. */
#ifndef __KOS_RTC_H
#define __KOS_RTC_H

#include <kos/cdefs.h>

#include <time.h>

PVRSIM_KOS_BEGIN

time_t rtc_boot_time(void);
time_t rtc_unix_secs(void);
int rtc_set_unix_secs(time_t seconds);

PVRSIM_KOS_END

#endif
