/* The KOS layer's way to the machine: the chip's registers, and telling it what a program did. */
#ifndef KOS_REPORT_H
#define KOS_REPORT_H

#include "machine/bus.h"
#include "native/native.h"

/* SEND_EVENT(EVENT_STRIDE, .value = 640) */
#define SEND_EVENT(...) native_event(&(const struct event){ .kind = __VA_ARGS__ })

/* For a call that KOS asserts in, where the model can go on. Takes a sentence. */
void report_bad_call(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* For a path that only the host has, and for whatever else works less well on a console. */
void report_host_path(const char *format, ...) __attribute__((format(printf, 1, 2)));
void report_console_differs(const char *format, ...) __attribute__((format(printf, 1, 2)));

static inline uint32_t chip_read(uint32_t offset)
{
    return machine_read_register(native_machine(), BUS_PVR_REGISTERS + offset);
}

static inline void chip_write(uint32_t offset, uint32_t value)
{
    machine_write_register(native_machine(), BUS_PVR_REGISTERS + offset, value);
}

#endif
