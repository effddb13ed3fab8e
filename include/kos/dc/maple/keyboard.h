/* A US keyboard. */
#ifndef __DC_MAPLE_KEYBOARD_H
#define __DC_MAPLE_KEYBOARD_H

#include <dc/maple.h>
#include <kos/regfield.h>

PVRSIM_KOS_BEGIN

#define KBD_MOD_LCTRL 0x01U
#define KBD_MOD_LSHIFT 0x02U
#define KBD_MOD_LALT 0x04U
#define KBD_MOD_S1 0x08U
#define KBD_MOD_RCTRL 0x10U
#define KBD_MOD_RSHIFT 0x20U
#define KBD_MOD_RALT 0x40U
#define KBD_MOD_S2 0x80U
#define KBD_MOD_CTRL 0x11U
#define KBD_MOD_SHIFT 0x22U
#define KBD_MOD_ALT 0x44U

#define KBD_LED_NUMLOCK 0x01U
#define KBD_LED_CAPSLOCK 0x02U
#define KBD_LED_SCRLOCK 0x04U
#define KBD_LED_KANA 0x20U
#define KBD_LED_POWER 0x40U
#define KBD_LED_SHIFT 0x80U

#define KBD_MAX_KEYS 256
#define KBD_MAX_PRESSED_KEYS 6
#define KBD_QUEUE_SIZE 16
#define KBD_QUEUE_END (-1)

#define KEY_STATE_IS_DOWN 1
#define KEY_STATE_WAS_DOWN 2
#define KEY_STATE_MASK 3

/* Older names. */
#define MAX_KBD_KEYS KBD_MAX_KEYS
#define MAX_PRESSED_KEYS KBD_MAX_PRESSED_KEYS
#define KEY_STATE_NONE KEY_STATE_HELD_UP
#define KEY_STATE_WAS_PRESSED KEY_STATE_CHANGED_UP
#define KEY_STATE_PRESSED KEY_STATE_HELD_DOWN

/* USB's usage numbers. */
/* clang-format off */
typedef enum __packed kbd_key {
    KBD_KEY_NONE, KBD_KEY_ERROR, KBD_KEY_ERR2, KBD_KEY_ERR3, KBD_KEY_A, KBD_KEY_B, KBD_KEY_C,
    KBD_KEY_D, KBD_KEY_E, KBD_KEY_F, KBD_KEY_G, KBD_KEY_H, KBD_KEY_I, KBD_KEY_J, KBD_KEY_K,
    KBD_KEY_L, KBD_KEY_M, KBD_KEY_N, KBD_KEY_O, KBD_KEY_P, KBD_KEY_Q, KBD_KEY_R, KBD_KEY_S,
    KBD_KEY_T, KBD_KEY_U, KBD_KEY_V, KBD_KEY_W, KBD_KEY_X, KBD_KEY_Y, KBD_KEY_Z, KBD_KEY_1,
    KBD_KEY_2, KBD_KEY_3, KBD_KEY_4, KBD_KEY_5, KBD_KEY_6, KBD_KEY_7, KBD_KEY_8, KBD_KEY_9,
    KBD_KEY_0, KBD_KEY_ENTER, KBD_KEY_ESCAPE, KBD_KEY_BACKSPACE, KBD_KEY_TAB, KBD_KEY_SPACE,
    KBD_KEY_MINUS, KBD_KEY_PLUS, KBD_KEY_LBRACKET, KBD_KEY_RBRACKET, KBD_KEY_BACKSLASH,
    KBD_KEY_SEMICOLON = 0x33, KBD_KEY_QUOTE, KBD_KEY_TILDE, KBD_KEY_COMMA, KBD_KEY_PERIOD,
    KBD_KEY_SLASH, KBD_KEY_CAPSLOCK, KBD_KEY_F1, KBD_KEY_F2, KBD_KEY_F3, KBD_KEY_F4, KBD_KEY_F5,
    KBD_KEY_F6, KBD_KEY_F7, KBD_KEY_F8, KBD_KEY_F9, KBD_KEY_F10, KBD_KEY_F11, KBD_KEY_F12,
    KBD_KEY_PRINT, KBD_KEY_SCRLOCK, KBD_KEY_PAUSE, KBD_KEY_INSERT, KBD_KEY_HOME, KBD_KEY_PGUP,
    KBD_KEY_DEL, KBD_KEY_END, KBD_KEY_PGDOWN, KBD_KEY_RIGHT, KBD_KEY_LEFT, KBD_KEY_DOWN, KBD_KEY_UP,
    KBD_KEY_PAD_NUMLOCK, KBD_KEY_PAD_DIVIDE, KBD_KEY_PAD_MULTIPLY, KBD_KEY_PAD_MINUS,
    KBD_KEY_PAD_PLUS, KBD_KEY_PAD_ENTER, KBD_KEY_PAD_1, KBD_KEY_PAD_2, KBD_KEY_PAD_3, KBD_KEY_PAD_4,
    KBD_KEY_PAD_5, KBD_KEY_PAD_6, KBD_KEY_PAD_7, KBD_KEY_PAD_8, KBD_KEY_PAD_9, KBD_KEY_PAD_0,
    KBD_KEY_PAD_PERIOD, KBD_KEY_S3 = 0x65
} kbd_key_t;
/* clang-format on */

typedef enum kbd_region {
    KBD_REGION_JP = 1,
    KBD_REGION_US,
    KBD_REGION_UK,
    KBD_REGION_DE,
    KBD_REGION_FR,
    KBD_REGION_IT,
    KBD_REGION_ES
} kbd_region_t;

typedef enum __packed key_state_value {
    KEY_STATE_HELD_UP,
    KEY_STATE_CHANGED_DOWN,
    KEY_STATE_CHANGED_UP,
    KEY_STATE_HELD_DOWN
} key_state_value_t;

typedef union kbd_mods {
    __extension__ struct {
        uint8_t lctrl : 1, lshift : 1, lalt : 1, s1 : 1, rctrl : 1, rshift : 1, ralt : 1, s2 : 1;
    };
    uint8_t raw;
} kbd_mods_t;

typedef union kbd_leds {
    __extension__ struct {
        uint8_t num_lock : 1, caps_lock : 1, scroll_lock : 1, : 2, kana : 1, power : 1, shift : 1;
    };
    uint8_t raw;
} kbd_leds_t;

typedef union key_state {
    __extension__ struct {
        bool is_down : 1, was_down : 1;
    };
    key_state_value_t value;
    uint8_t raw;
} key_state_t;

typedef struct kbd_cond {
    kbd_mods_t modifiers;
    kbd_leds_t leds;
    kbd_key_t keys[KBD_MAX_PRESSED_KEYS];
} kbd_cond_t;

/* `matrix` and `shift_keys` are older names. */
typedef struct kbd_state {
    kbd_cond_t cond;
    __extension__ union {
        uint8_t matrix[KBD_MAX_KEYS];
        key_state_t key_states[KBD_MAX_KEYS];
    };
    __extension__ union {
        int shift_keys;
        kbd_mods_t last_modifiers;
    };
    kbd_region_t region;
} kbd_state_t;

/* NULL unless it is a keyboard. */
kbd_state_t *kbd_get_state(maple_device_t *device);

/* 0 for a key that types nothing. Every region has the US layout. */
char kbd_key_to_ascii(kbd_key_t key, kbd_region_t region, kbd_mods_t modifiers, kbd_leds_t leds);

/* The oldest press, or KBD_QUEUE_END: its character if asked, else key | mods << 8 | leds << 16. */
int kbd_queue_pop(maple_device_t *device, bool translate);

/* The older queue, which gives a character or else key << 8. */
int kbd_get_key(void);
void kbd_set_queue(int active);

/* In milliseconds; 600 and 20 at first. */
void kbd_set_repeat_timing(uint16_t start, uint16_t interval);

/* Hears of each press and release. */
typedef void (*kbd_event_handler_t)(maple_device_t *device, kbd_key_t key, key_state_t state,
                                    kbd_mods_t modifiers, kbd_leds_t leds, void *user);
void kbd_set_event_handler(kbd_event_handler_t handler, void *user);
void kbd_get_event_handler(kbd_event_handler_t *handler, void **user);

PVRSIM_KOS_END

#endif
