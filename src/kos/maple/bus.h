/* The peripheral bus, as its drivers and the rest of the KOS layer see it. */
#ifndef KOS_MAPLE_BUS_H
#define KOS_MAPLE_BUS_H

#include "trace/input.h"

#include <dc/maple.h>

#define MAPLE_PLACES (MAPLE_PORT_COUNT * MAPLE_UNIT_COUNT)

void maple_reset(void);

/* Plugs devices in and out, reads them, and runs the program's callbacks. It is an interrupt. */
void maple_poll(void);

/* Whether it is plugged in, and has the function. */
bool maple_is(const maple_device_t *device, uint32_t function);

/* Each driver's part. Reading returns the device's status. */
void controller_reset(void);
void *controller_read(int port, const struct pad *pad);
bool controller_has_callbacks(void);
void controller_run_callbacks(void);

void keyboard_reset(void);
void *keyboard_read(const struct keyboard *keyboard);
bool keyboard_has_callback(void);
void keyboard_run_callbacks(maple_device_t *device);

void frames_reset(void);

#endif
