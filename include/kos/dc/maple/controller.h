/* A controller's buttons, triggers and sticks. */
#ifndef __DC_MAPLE_CONTROLLER_H
#define __DC_MAPLE_CONTROLLER_H

#include <kos/cdefs.h>
#include <kos/regfield.h>

#include <stdint.h>

PVRSIM_KOS_BEGIN

#define CONT_C 0x0001U
#define CONT_B 0x0002U
#define CONT_A 0x0004U
#define CONT_START 0x0008U
#define CONT_DPAD_UP 0x0010U
#define CONT_DPAD_DOWN 0x0020U
#define CONT_DPAD_LEFT 0x0040U
#define CONT_DPAD_RIGHT 0x0080U
#define CONT_Z 0x0100U
#define CONT_Y 0x0200U
#define CONT_X 0x0400U
#define CONT_D 0x0800U
#define CONT_DPAD2_UP 0x1000U
#define CONT_DPAD2_DOWN 0x2000U
#define CONT_DPAD2_LEFT 0x4000U
#define CONT_DPAD2_RIGHT 0x8000U
#define CONT_RESET_BUTTONS (CONT_START | CONT_A | CONT_B | CONT_X | CONT_Y)

typedef struct cont_state {
    __extension__ union {
        uint32_t buttons;
        __extension__ struct {
            uint32_t c : 1, b : 1, a : 1, start : 1;
            uint32_t dpad_up : 1, dpad_down : 1, dpad_left : 1, dpad_right : 1;
            uint32_t z : 1, y : 1, x : 1, d : 1;
            uint32_t dpad2_up : 1, dpad2_down : 1, dpad2_left : 1, dpad2_right : 1;
        };
    };
    int ltrig, rtrig;             /* 0 to 255 */
    int joyx, joyy, joy2x, joy2y; /* -128 to 127 */
} cont_state_t;

typedef void (*cont_btn_callback_t)(uint8_t address, uint32_t buttons);

/*
 * Calls back once a frame while all of `buttons` are held on the controller at `address`, or on any
 * for 0. It gets the two values given here. It runs in a thread of its own, so it may wait.
 * NULL removes those registered with the same values. Returns 0, or -1 beyond 32 callbacks.
 */
int cont_btn_callback(uint8_t address, uint32_t buttons, cont_btn_callback_t callback);

#define CONT_CAPABILITY_RTRIG 0x00000100U
#define CONT_CAPABILITY_LTRIG 0x00000200U
#define CONT_CAPABILITY_ANALOG_X 0x00000400U
#define CONT_CAPABILITY_ANALOG_Y 0x00000800U
#define CONT_CAPABILITY_ANALOG2_X 0x00001000U
#define CONT_CAPABILITY_ANALOG2_Y 0x00002000U
#define CONT_CAPABILITY_Z 0x00010000U
#define CONT_CAPABILITY_Y 0x00020000U
#define CONT_CAPABILITY_X 0x00040000U
#define CONT_CAPABILITY_D 0x00080000U
#define CONT_CAPABILITY_DPAD2_UP 0x00100000U
#define CONT_CAPABILITY_DPAD2_DOWN 0x00200000U
#define CONT_CAPABILITY_DPAD2_LEFT 0x00400000U
#define CONT_CAPABILITY_DPAD2_RIGHT 0x00800000U
#define CONT_CAPABILITY_C 0x01000000U
#define CONT_CAPABILITY_B 0x02000000U
#define CONT_CAPABILITY_A 0x04000000U
#define CONT_CAPABILITY_START 0x08000000U
#define CONT_CAPABILITY_DPAD_UP 0x10000000U
#define CONT_CAPABILITY_DPAD_DOWN 0x20000000U
#define CONT_CAPABILITY_DPAD_LEFT 0x40000000U
#define CONT_CAPABILITY_DPAD_RIGHT 0x80000000U

#define CONT_CAPABILITIES_STANDARD_BUTTONS 0x0e060000U
#define CONT_CAPABILITIES_EXTENDED_BUTTONS 0x01010000U
#define CONT_CAPABILITIES_DPAD 0xf0000000U
#define CONT_CAPABILITIES_SECONDARY_DPAD 0x00f00000U
#define CONT_CAPABILITIES_DUAL_DPAD 0xf0f00000U
#define CONT_CAPABILITIES_TRIGGERS 0x00000300U
#define CONT_CAPABILITIES_ANALOG 0x00000c00U
#define CONT_CAPABILITIES_SECONDARY_ANALOG 0x00003000U
#define CONT_CAPABILITIES_DUAL_ANALOG 0x00003c00U

#define CONT_TYPE_STANDARD_CONTROLLER 0xfe060f00U
#define CONT_TYPE_DUAL_ANALOG_CONTROLLER 0xfe063f00U
#define CONT_TYPE_ARCADE_STICK 0xff070000U
#define CONT_TYPE_ASCII_PAD 0xff070000U
#define CONT_TYPE_TWIN_STICK 0xffff0000U
#define CONT_TYPE_ASCII_MISSION_STICK 0xfef60f00U
#define CONT_TYPE_RACING_CONTROLLER 0x3e003700U
#define CONT_TYPE_MARACAS 0x0f093c00U
#define CONT_TYPE_DANCE_MAT 0xfe000000U
#define CONT_TYPE_FISHING_ROD 0xfe063f00U
#define CONT_TYPE_POP_N_MUSIC 0xff060000U
#define CONT_TYPE_DENSHA_DE_GO 0xff0f0000U
#define CONT_TYPE_PANTHERDC 0xff0f3f00U
#define CONT_TYPE_DREAMEYE 0x00080000U

struct maple_device;

/* 1 or 0; -1 for NULL. */
int cont_has_capabilities(const struct maple_device *controller, uint32_t capabilities);
int cont_is_type(const struct maple_device *controller, uint32_t type);

PVRSIM_KOS_END

#endif
