#include "bus.h"
#include "kos/thread/wait.h"
#include "native/native.h"

#include <dc/maple/keyboard.h>

#include <string.h>

/* Each press is key | modifiers << 8 | lights << 16. */
struct queue {
    uint32_t presses[KBD_QUEUE_SIZE];
    uint32_t added, taken;
};

static struct keyboard_driver {
    kbd_state_t state;
    struct queue queue, older_queue;
    bool older_queue_off;
    kbd_key_t repeating;
    uint64_t repeat_at_ms;
    uint16_t repeat_start_ms, repeat_interval_ms;
    kbd_event_handler_t handler;
    void *user;
} driver = { .repeat_start_ms = 600, .repeat_interval_ms = 20 };

void keyboard_reset(void)
{
    driver = (struct keyboard_driver){ .repeat_start_ms = 600, .repeat_interval_ms = 20 };
}

static void add_press(struct queue *queue, uint32_t press)
{
    if (queue->added - queue->taken < KBD_QUEUE_SIZE)
        queue->presses[queue->added++ % KBD_QUEUE_SIZE] = press;
}

static int take_press(struct queue *queue)
{
    native_input(); /* a program that keeps asking is waiting */
    return queue->added == queue->taken ? KBD_QUEUE_END
                                        : (int)queue->presses[queue->taken++ % KBD_QUEUE_SIZE];
}

static bool is_keypad_digit(kbd_key_t key)
{
    return key >= KBD_KEY_PAD_1 && key <= KBD_KEY_PAD_PERIOD;
}

static void type_key(kbd_key_t key)
{
    static const kbd_key_t without_num_lock[] = {
        KBD_KEY_END,  KBD_KEY_DOWN, KBD_KEY_PGDOWN, KBD_KEY_LEFT,   KBD_KEY_NONE, KBD_KEY_RIGHT,
        KBD_KEY_HOME, KBD_KEY_UP,   KBD_KEY_PGUP,   KBD_KEY_INSERT, KBD_KEY_DEL,
    };
    const kbd_cond_t *now = &driver.state.cond;
    if (is_keypad_digit(key) && !now->leds.num_lock)
        key = without_num_lock[key - KBD_KEY_PAD_1];
    if (key == KBD_KEY_NONE)
        return;
    uint32_t press = key | (uint32_t)now->modifiers.raw << 8 | (uint32_t)now->leds.raw << 16;
    add_press(&driver.queue, press);
    if (!driver.older_queue_off)
        add_press(&driver.older_queue, press);
}

static void hold_key(kbd_key_t key, uint64_t now_ms)
{
    key_state_t *state = &driver.state.key_states[key];
    state->is_down = true;
    if (!state->was_down) {
        driver.state.cond.leds.raw ^= (key == KBD_KEY_PAD_NUMLOCK ? KBD_LED_NUMLOCK : 0) |
                                      (key == KBD_KEY_CAPSLOCK ? KBD_LED_CAPSLOCK : 0) |
                                      (key == KBD_KEY_SCRLOCK ? KBD_LED_SCRLOCK : 0);
        driver.repeating = key;
        driver.repeat_at_ms = now_ms + driver.repeat_start_ms;
        type_key(key);
    } else if (key == driver.repeating && now_ms >= driver.repeat_at_ms) {
        /* In KOS a start of 0 repeats at every poll. */
        driver.repeat_at_ms = driver.repeat_start_ms ? now_ms + driver.repeat_interval_ms : 0;
        type_key(key);
    }
}

void *keyboard_read(const struct keyboard *keyboard)
{
    kbd_state_t *state = &driver.state;
    state->region = KBD_REGION_US;
    state->cond = (kbd_cond_t){ .leds = state->cond.leds };
    for (uint32_t bit = 0; bit < 8; bit++)
        state->cond.modifiers.raw |= keyboard->held[INPUT_KEY_FIRST_MODIFIER + bit] << bit;
    if (state->cond.modifiers.raw != state->last_modifiers.raw)
        driver.repeating = KBD_KEY_NONE;
    state->last_modifiers = state->cond.modifiers;

    uint32_t count = 0;
    for (uint32_t key = 0; key < KBD_MAX_KEYS; key++) {
        state->key_states[key].raw = state->key_states[key].is_down ? KEY_STATE_WAS_DOWN : 0;
        if (key >= KBD_KEY_A && key < INPUT_KEY_FIRST_MODIFIER && keyboard->held[key] &&
            count < KBD_MAX_PRESSED_KEYS) {
            state->cond.keys[count++] = (kbd_key_t)key;
            hold_key((kbd_key_t)key, thread_now() / MILLISECOND);
        }
    }
    state->key_states[KBD_KEY_NONE].is_down = !count;
    return state;
}

static void tell_changes(void *device)
{
    const kbd_state_t *state = &driver.state;
    for (uint32_t key = KBD_KEY_A; key < KBD_MAX_KEYS && driver.handler; key++)
        if (state->key_states[key].is_down != state->key_states[key].was_down)
            driver.handler(device, (kbd_key_t)key, state->key_states[key], state->cond.modifiers,
                           state->cond.leds, driver.user);
}

bool keyboard_has_callback(void)
{
    return driver.handler != NULL;
}

void keyboard_run_callbacks(maple_device_t *device)
{
    if (device && driver.handler)
        native_call_user(tell_changes, device);
}

kbd_state_t *kbd_get_state(maple_device_t *device)
{
    NATIVE_CALL();
    return maple_is(device, MAPLE_FUNC_KEYBOARD) ? maple_dev_status(device) : NULL;
}

char kbd_key_to_ascii(kbd_key_t key, kbd_region_t region __unused, kbd_mods_t modifiers,
                      kbd_leds_t leds)
{
    static const char keypad[] = "/*-+\r1234567890.";
    if (is_keypad_digit(key))
        return leds.num_lock ? keypad[key - KBD_KEY_PAD_DIVIDE] : '\0';
    if (modifiers.ralt || (modifiers.lctrl && modifiers.lalt))
        return '\0';
    if (key >= KBD_KEY_PAD_DIVIDE && key <= KBD_KEY_PAD_ENTER)
        return keypad[key - KBD_KEY_PAD_DIVIDE];
    bool capitals = leds.caps_lock && key >= KBD_KEY_A && key <= KBD_KEY_Z;
    bool shift = (modifiers.lshift || modifiers.rshift) != capitals;
    return key == KBD_KEY_ENTER && !shift ? '\r' : input_key_character(key, shift);
}

static int character_of(int press)
{
    return kbd_key_to_ascii((kbd_key_t)(press & 0xFF), KBD_REGION_US,
                            (kbd_mods_t){ .raw = (uint8_t)(press >> 8) },
                            (kbd_leds_t){ .raw = (uint8_t)(press >> 16) });
}

int kbd_queue_pop(maple_device_t *device, bool translate)
{
    NATIVE_CALL();
    if (!maple_is(device, MAPLE_FUNC_KEYBOARD))
        return KBD_QUEUE_END;
    int press = take_press(&driver.queue);
    return press >= 0 && translate && character_of(press) ? character_of(press) : press;
}

int kbd_get_key(void)
{
    NATIVE_CALL();
    int press = take_press(&driver.older_queue);
    return press < 0 ? press : character_of(press) ? character_of(press) : (press & 0xFF) << 8;
}

void kbd_set_queue(int active)
{
    if (driver.older_queue_off == (active != 0))
        driver.older_queue.taken = driver.older_queue.added;
    driver.older_queue_off = !active;
}

void kbd_set_repeat_timing(uint16_t start, uint16_t interval)
{
    driver.repeat_start_ms = start;
    driver.repeat_interval_ms = interval;
}

void kbd_set_event_handler(kbd_event_handler_t handler, void *user)
{
    driver.handler = handler;
    driver.user = user;
}

void kbd_get_event_handler(kbd_event_handler_t *handler, void **user)
{
    *handler = driver.handler;
    *user = driver.user;
}
