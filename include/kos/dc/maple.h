/*
 * The peripheral bus. Port A has a pad, with a VMU in slot 1 and a rumble pack in slot 2. Other
 * pads, a keyboard, a mouse and a light gun come with the run's input. States change once a frame.
 */
#ifndef __DC_MAPLE_H
#define __DC_MAPLE_H

#include <arch/types.h>
#include <kos/cdefs.h>
#include <kos/init.h>

#include <stdbool.h>
#include <stdint.h>
#include <sys/queue.h>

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

#define MAPLE_RESPONSE_FILEERR (-5)
#define MAPLE_RESPONSE_AGAIN (-4)
#define MAPLE_RESPONSE_BADCMD (-3)
#define MAPLE_RESPONSE_BADFUNC (-2)
#define MAPLE_RESPONSE_NONE (-1)
#define MAPLE_COMMAND_DEVINFO 1
#define MAPLE_COMMAND_ALLINFO 2
#define MAPLE_COMMAND_RESET 3
#define MAPLE_COMMAND_KILL 4
#define MAPLE_RESPONSE_DEVINFO 5
#define MAPLE_RESPONSE_ALLINFO 6
#define MAPLE_RESPONSE_OK 7
#define MAPLE_RESPONSE_DATATRF 8
#define MAPLE_COMMAND_GETCOND 9
#define MAPLE_COMMAND_GETMINFO 10
#define MAPLE_COMMAND_BREAD 11
#define MAPLE_COMMAND_BWRITE 12
#define MAPLE_COMMAND_BSYNC 13
#define MAPLE_COMMAND_SETCOND 14
#define MAPLE_COMMAND_MICCONTROL 15
#define MAPLE_COMMAND_CAMCONTROL 17

#define MAPLE_FRAME_VACANT 0
#define MAPLE_FRAME_UNSENT 1
#define MAPLE_FRAME_SENT 2
#define MAPLE_FRAME_RESPONDED 3

struct maple_state_str;

/* A command of the program's own, and its reply, which is a maple_response_t in `recv_buf`. */
typedef struct maple_frame {
    int cmd, dst_port, dst_unit;
    int length; /* of `send_buf`, in words */
    volatile int state, queued;
    uint32_t *send_buf;
    uint8_t *recv_buf;
    struct maple_device *dev;
    void (*callback)(struct maple_state_str *bus, struct maple_frame *frame);
    uint8_t recv_buf_arr[1024 + 32];
} maple_frame_t;

__extension__ typedef struct maple_response {
    int8_t response;
    uint8_t dst_addr, src_addr;
    uint8_t data_len; /* in words */
    uint8_t data[];
} maple_response_t;

typedef struct maple_devinfo {
    uint32_t functions;
    uint32_t function_data[3];
    uint8_t area_code, connector_direction;
    char product_name[30], product_license[60];
    uint16_t standby_power, max_power;
} maple_devinfo_t;

typedef struct maple_driver {
    uint32_t functions;
    const char *name;
} maple_driver_t;

/* Belongs to the library and never moves. */
typedef struct maple_device {
    uint8_t valid;
    int port, unit;
    maple_devinfo_t info;
    maple_frame_t frame;
    const maple_driver_t *drv;
    void *status;
    uint8_t status_valid; /* until release 2.2 */
} maple_device_t;

typedef struct maple_port {
    int port;
    maple_device_t *units[MAPLE_UNIT_COUNT]; /* NULL where nothing has ever been */
} maple_port_t;

typedef struct maple_state_str {
    maple_port_t ports[MAPLE_PORT_COUNT];
    int gun_port, gun_x, gun_y;
} maple_state_t;

extern maple_state_t maple_state;

int maple_enum_count(void);

/* NULL when there is no such device. `index` counts from 0 among those with the function. */
maple_device_t *maple_enum_dev(int port, int unit);
maple_device_t *maple_enum_type(int index, uint32_t function);
int maple_dev_valid(int port, int unit);

/* Among those whose data for the function has these bits, with its bytes in the other order. */
maple_device_t *maple_enum_type_ex(int index, uint32_t function, uint32_t capabilities);

/* A cont_state_t or its like, which stays up to date; NULL for a NULL or unplugged device. */
void *maple_dev_status(maple_device_t *device);

uint8_t maple_addr(int port, int unit);
void maple_raddr(uint8_t address, int *port, int *unit);

/* The names of functions, until the next call. */
const char *maple_pcaps(uint32_t functions);

typedef void (*maple_user_callback_t)(maple_device_t *device, void *user);
typedef void (*maple_attach_callback_t)(maple_device_t *device);
typedef maple_attach_callback_t maple_detach_callback_t;

/* One of each for a kind of device, or for all kinds if `functions` is 0. */
void maple_attach_callback(uint32_t functions, maple_user_callback_t callback, void *user);
void maple_detach_callback(uint32_t functions, maple_user_callback_t callback, void *user);

/* Until release 2.2 they had no `user`. */
void pvrsim_maple_on_attach(uint32_t functions, maple_attach_callback_t callback);
void pvrsim_maple_on_detach(uint32_t functions, maple_detach_callback_t callback);
#define maple_attach_callback(...) \
    PVRSIM_FOURTH(__VA_ARGS__, maple_attach_callback, pvrsim_maple_on_attach, 0)(__VA_ARGS__)
#define maple_detach_callback(...) \
    PVRSIM_FOURTH(__VA_ARGS__, maple_detach_callback, pvrsim_maple_on_detach, 0)(__VA_ARGS__)

/* The next frame latches the beam's counters where the gun in this port points. */
int maple_gun_enable(int port);
void maple_gun_disable(void);
void maple_gun_read_pos(int *x, int *y);

/*
 * Lock a device's own frame, initialise it, fill it in and queue it; the callback unlocks it.
 * At the next vertical blank, devices answer DEVINFO, ALLINFO and RESET, and any other command with
 * BADCMD. These return 0 or -1.
 */
int maple_frame_lock(maple_frame_t *frame);
int maple_frame_trylock(maple_frame_t *frame);
void maple_frame_init(maple_frame_t *frame);
int maple_queue_frame(maple_frame_t *frame);
void maple_frame_unlock(maple_frame_t *frame);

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
