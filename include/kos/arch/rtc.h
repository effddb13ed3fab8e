/* The older name of <kos/rtc.h>. */
#ifndef __ARCH_RTC_H
#define __ARCH_RTC_H

#include <kos/rtc.h>

#endif
