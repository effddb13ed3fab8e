/* What a player does. Scripts and the window make it, and the machine's devices show it. */
#ifndef TRACE_INPUT_H
#define TRACE_INPUT_H

#include <stdbool.h>
#include <stdint.h>

#define INPUT_PORTS 4U

/* A key is its USB usage number, which is also KOS's KBD_KEY_ value and SDL's scancode. */
#define INPUT_KEYS 256U
#define INPUT_KEY_FIRST_MODIFIER 0xE0U /* control, shift, alt and S1; then the right-hand four */
#define INPUT_KEY_SHIFT 0xE1U

#define INPUT_MOUSE_RIGHT 2U
#define INPUT_MOUSE_LEFT 4U
#define INPUT_MOUSE_SIDE 8U

/* KOS's CONT_ bits, of those buttons that a standard pad has. */
enum pad_button {
    PAD_B = 0x2,
    PAD_A = 0x4,
    PAD_START = 0x8,
    PAD_UP = 0x10,
    PAD_DOWN = 0x20,
    PAD_LEFT = 0x40,
    PAD_RIGHT = 0x80,
    PAD_Y = 0x200,
    PAD_X = 0x400,
};

struct pad {
    bool connected;
    uint32_t buttons; /* KOS's CONT_ bits */
    int32_t ltrig, rtrig, joyx, joyy, joy2x, joy2y;
};

/* A key counts if it is held when a frame ends. Typing one twice needs a frame without it. */
struct keyboard {
    bool connected;
    bool held[INPUT_KEYS];
};

struct mouse {
    bool connected;
    uint32_t buttons;
    int32_t x, y, wheel; /* all its movement so far */
};

struct gun {
    bool connected;
    uint32_t buttons; /* KOS's CONT_ bits; the trigger is A */
    int32_t x, y;     /* the pixel that it points at */
};

/* The keyboard, mouse and gun go in ports D, C and B, or in another if a pad is there. */
struct input {
    struct pad pads[INPUT_PORTS];
    struct keyboard keyboard;
    struct mouse mouse;
    struct gun gun;
};

#define FEEDBACK_SCREEN_WIDTH 48U
#define FEEDBACK_SCREEN_HEIGHT 32U

/* What comes back to the player through the first pad. */
struct feedback {
    uint64_t screen[FEEDBACK_SCREEN_HEIGHT]; /* the VMU's; bit x is set if pixel x is dark */
    uint32_t rumble_frame;                   /* the latest that turned the motor on, or 0 */
};

/* What a key types on a US keyboard, or 0. Enter gives '\n'. */
static inline char input_key_character(uint32_t key, bool shift)
{
    static const char rows[2][54] = {
        "abcdefghijklmnopqrstuvwxyz1234567890\n\033\b\t -=[]\\\0;'`,./",
        "ABCDEFGHIJKLMNOPQRSTUVWXYZ!@#$%^&*()\n\033\b\t _+{}|\0:\"~<>?",
    };
    return key - 4 < sizeof rows[0] ? rows[shift][key - 4] : '\0';
}

/* The key that types a character, or 0. */
static inline uint32_t input_character_key(char character, bool *shift)
{
    for (uint32_t i = 0; character && i < 2 * INPUT_KEYS; i++) {
        *shift = i >= INPUT_KEYS;
        if (input_key_character(i % INPUT_KEYS, *shift) == character)
            return i % INPUT_KEYS;
    }
    return 0;
}

#endif
