/* Telling the checker what a program did. */
#ifndef KOS_REPORT_H
#define KOS_REPORT_H

#include "host/host.h"

/* REPORT(EVENT_STRIDE, .value = 640) */
#define REPORT(...) host_event(&(const struct event){ .kind = __VA_ARGS__ })

/* For a call that KOS asserts in, where the model can go on. Takes a sentence. */
void report_bad_call(const char *format, ...) __attribute__((format(printf, 1, 2)));

#endif
