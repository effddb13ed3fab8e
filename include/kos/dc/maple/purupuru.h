/* The rumble pack. */
#ifndef __DC_MAPLE_PURUPURU_H
#define __DC_MAPLE_PURUPURU_H

#include <dc/maple.h>

PVRSIM_KOS_BEGIN

typedef union purupuru_effect {
    uint32_t raw;
    __extension__ struct {
        uint32_t cont : 1, res : 3, motor : 4;
        uint32_t bpow : 3, div : 1, fpow : 3, conv : 1;
        uint32_t freq : 8, inc : 8;
    };
    __extension__ struct {
        uint8_t special, effect1, effect2, duration; /* older names */
    };
} purupuru_effect_t;

/* For the older fields. */
#define PURUPURU_SPECIAL_PULSE 0x01
#define PURUPURU_SPECIAL_MOTOR1 0x10
#define PURUPURU_SPECIAL_MOTOR2 0x80
#define PURUPURU_EFFECT1_POWERSAVE 0x0f
#define PURUPURU_EFFECT1_PULSE 0x80
#define PURUPURU_EFFECT1_INTENSITY(level) ((level) << 4)
#define PURUPURU_EFFECT2_PULSE 0x08
#define PURUPURU_EFFECT2_DECAY 0x80
#define PURUPURU_EFFECT2_LINTENSITY(level) (level)
#define PURUPURU_EFFECT2_UINTENSITY(level) ((level) << 4)

/* The first gives MAPLE_EINVALID for no motor, or for both `conv` and `div`. */
int purupuru_rumble(maple_device_t *device, const purupuru_effect_t *effect);
int purupuru_rumble_raw(maple_device_t *device, uint32_t effect);

PVRSIM_KOS_END

#endif
