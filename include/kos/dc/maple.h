/* The peripheral bus. It holds standard controllers and nothing else. */
#ifndef __DC_MAPLE_H
#define __DC_MAPLE_H

#include <arch/types.h>
#include <kos/cdefs.h>
#include <kos/init.h>

#include <stdbool.h>
#include <stdint.h>

PVRSIM_KOS_BEGIN

#define MAPLE_PORT_COUNT 4
#define MAPLE_UNIT_COUNT 6

#define MAPLE_FUNC_PURUPURU 0x00010000
#define MAPLE_FUNC_MOUSE 0x00020000
#define MAPLE_FUNC_CAMERA 0x00080000
#define MAPLE_FUNC_CONTROLLER 0x01000000
#define MAPLE_FUNC_MEMCARD 0x02000000
#define MAPLE_FUNC_LCD 0x04000000
#define MAPLE_FUNC_CLOCK 0x08000000
#define MAPLE_FUNC_MICROPHONE 0x10000000
#define MAPLE_FUNC_ARGUN 0x20000000
#define MAPLE_FUNC_KEYBOARD 0x40000000
#define MAPLE_FUNC_LIGHTGUN 0x80000000
#define MAPLE_FUNC_ANY 0xffffffff

#define MAPLE_EOK 0
#define MAPLE_EFAIL (-1)
#define MAPLE_EAGAIN (-2)
#define MAPLE_EINVALID (-3)
#define MAPLE_ENOTSUPP (-4)
#define MAPLE_ETIMEOUT (-5)

typedef struct maple_devinfo {
    uint32_t functions;
    uint32_t function_data[3];
    uint8_t area_code, connector_direction;
    char product_name[30], product_license[60];
    uint16_t standby_power, max_power;
} maple_devinfo_t;

/* Belongs to the library and never moves. */
typedef struct maple_device {
    uint8_t valid;
    int port, unit;
    maple_devinfo_t info;
    void *status;
} maple_device_t;

int maple_enum_count(void);

/* NULL when there is no such device. `index` counts from 0 among those with the function. */
maple_device_t *maple_enum_dev(int port, int unit);
maple_device_t *maple_enum_type(int index, uint32_t function);
int maple_dev_valid(int port, int unit);

/* A controller's cont_state_t, which stays up to date; NULL for a NULL or unplugged device. */
void *maple_dev_status(maple_device_t *device);

uint8_t maple_addr(int port, int unit);
void maple_raddr(uint8_t address, int *port, int *unit);

/*
 * Runs the statements between the two for each device with the function. Programs use the names
 * __dev and __i, and `break` moves on to the next device.
 */
/* clang-format off */
#define MAPLE_FOREACH_BEGIN(function, type, name)                                 \
    {                                                                             \
        maple_device_t *__dev;                                                    \
        int __i;                                                                  \
        for (__i = 0; (__dev = maple_enum_type(__i, function)); __i++) {          \
            type *name = (type *)maple_dev_status(__dev); /* NOLINT: declares */  \
            switch (0) default: {
#define MAPLE_FOREACH_END() } } }
/* clang-format on */

PVRSIM_KOS_END

#endif
