/* Events into input, and changes of input back into lines. */
#include "run/keys.h"
#include "run/script_words.h"

static bool *connection(struct input *input, uint32_t device)
{
    switch (device) {
    case SCRIPT_KEYBOARD:
        return &input->keyboard.connected;
    case SCRIPT_MOUSE:
        return &input->mouse.connected;
    case SCRIPT_GUN:
        return &input->gun.connected;
    default:
        return &input->pads[device].connected;
    }
}

static uint32_t *buttons(struct input *input, uint32_t device)
{
    if (device < INPUT_PORTS)
        return &input->pads[device].buttons;
    return device == SCRIPT_MOUSE ? &input->mouse.buttons : &input->gun.buttons;
}

static int32_t *axis(struct pad *pad, uint32_t number)
{
    int32_t *axes[SCRIPT_AXES] = {
        &pad->ltrig, &pad->rtrig, &pad->joyx, &pad->joyy, &pad->joy2x, &pad->joy2y,
    };
    return axes[number];
}

void script_rewind(struct script *script)
{
    script->next = 0;
    script->input = SCRIPT_IDLE;
    /* Programs look for devices at start-up, so one is there unless its first event plugs it in. */
    for (size_t i = script->events.count; i-- > 0;) {
        const struct script_event *event = &script->events.items[i];
        *connection(&script->input, event->device) = event->verb != SCRIPT_CONNECT;
    }
}

static void hold(struct input *input, const struct script_event *event, bool held)
{
    if (event->device == SCRIPT_KEYBOARD)
        input->keyboard.held[event->control] = held;
    else if (held)
        *buttons(input, event->device) |= 1U << event->control;
    else
        *buttons(input, event->device) &= ~(1U << event->control);
}

static void apply(struct input *input, const struct script_event *event)
{
    switch (event->verb) {
    case SCRIPT_PRESS:
    case SCRIPT_RELEASE:
        hold(input, event, event->verb == SCRIPT_PRESS);
        break;
    case SCRIPT_AXIS:
        *axis(&input->pads[event->device], event->control) = event->values[0];
        break;
    case SCRIPT_MOVE: /* the totals wrap round */
        __builtin_add_overflow(input->mouse.x, event->values[0], &input->mouse.x);
        __builtin_add_overflow(input->mouse.y, event->values[1], &input->mouse.y);
        __builtin_add_overflow(input->mouse.wheel, event->values[2], &input->mouse.wheel);
        break;
    case SCRIPT_AIM:
        input->gun.x = event->values[0];
        input->gun.y = event->values[1];
        break;
    default:
        *connection(input, event->device) = event->verb == SCRIPT_CONNECT;
    }
}

const struct input *script_play(struct script *script, uint32_t frame)
{
    while (script->next < script->events.count && script->events.items[script->next].frame <= frame)
        apply(&script->input, &script->events.items[script->next++]);
    return &script->input;
}

struct change {
    FILE *stream;
    uint32_t frame;
    struct input before, after;
};

/* `what` may be "". */
static void write_line(const struct change *change, enum script_verb verb, uint32_t device,
                       const char *what)
{
    fprintf(change->stream, "%u %s", change->frame, script_verbs[verb]);
    if (device >= INPUT_PORTS && verb <= SCRIPT_DISCONNECT)
        fprintf(change->stream, " %s",
                device == SCRIPT_KEYBOARD && *what ? "key" : script_devices[device]);
    fprintf(change->stream, "%s%s", *what ? " " : "", what);
    if (device > 0 && device < INPUT_PORTS)
        fprintf(change->stream, " port %u", device + 1);
    fputc('\n', change->stream);
}

static void write_keys(const struct change *change)
{
    const bool *was = change->before.keyboard.held, *held = change->after.keyboard.held;
    for (uint32_t key = 0; key < INPUT_KEYS; key++)
        if (was[key] != held[key])
            write_line(change, held[key] ? SCRIPT_PRESS : SCRIPT_RELEASE, SCRIPT_KEYBOARD,
                       key_name(key).text);
}

static void write_buttons(struct change *change, uint32_t device)
{
    const char *const *names = device == SCRIPT_MOUSE ? script_mouse_buttons : script_buttons;
    uint32_t was = *buttons(&change->before, device), held = *buttons(&change->after, device);
    for (uint32_t bit = 0; bit < SCRIPT_BUTTONS; bit++)
        if ((was ^ held) >> bit & 1 && names[bit])
            write_line(change, held >> bit & 1 ? SCRIPT_PRESS : SCRIPT_RELEASE, device, names[bit]);
}

static void write_axes(struct change *change, uint32_t port)
{
    for (uint32_t i = 0; i < SCRIPT_AXES; i++) {
        int32_t value = *axis(&change->after.pads[port], i);
        if (*axis(&change->before.pads[port], i) != value)
            write_line(change, SCRIPT_AXIS, port,
                       phrase_format("%s %d", script_axes[i], value).text);
    }
}

static void write_pointers(const struct change *change)
{
    const struct mouse *was = &change->before.mouse, *mouse = &change->after.mouse;
    int32_t x = (int32_t)((int64_t)mouse->x - was->x), y = (int32_t)((int64_t)mouse->y - was->y);
    int32_t wheel = (int32_t)((int64_t)mouse->wheel - was->wheel);
    if (x || y || wheel)
        write_line(change, SCRIPT_MOVE, SCRIPT_MOUSE,
                   phrase_format(wheel ? "%d %d %d" : "%d %d", x, y, wheel).text);
    const struct gun *gun = &change->after.gun;
    if (gun->x != change->before.gun.x || gun->y != change->before.gun.y)
        write_line(change, SCRIPT_AIM, SCRIPT_GUN, phrase_format("%d %d", gun->x, gun->y).text);
}

void script_write_changes(FILE *stream, uint32_t frame, const struct input *before,
                          const struct input *after)
{
    struct change change = { stream, frame, *before, *after };
    for (uint32_t device = 0; device < SCRIPT_DEVICES; device++) {
        bool connected = *connection(&change.after, device);
        if (*connection(&change.before, device) != connected)
            write_line(&change, connected ? SCRIPT_CONNECT : SCRIPT_DISCONNECT, device, "");
        if (device == SCRIPT_KEYBOARD)
            write_keys(&change);
        else
            write_buttons(&change, device);
        if (device < INPUT_PORTS)
            write_axes(&change, device);
    }
    write_pointers(&change);
}
