#include "script.h"

#include "support/file.h"

#include <ctype.h>
#include <errno.h>
#include <strings.h>

#define BUTTONS 16U
#define MAX_WORDS 8U
#define BLANKS " \t\v\f"

static const char *const verbs[] = { "press", "release", "axis", "connect", "disconnect" };

/* By bit number: the short name, and KOS's without its CONT_. */
static const char *const buttons[BUTTONS] = {
    "c", "b", "a", "start", "up",  "down",  "left",  "right",
    "z", "y", "x", "d",     "up2", "down2", "left2", "right2",
};
static const char *const kos_buttons[BUTTONS] = {
    "c", "b", "a", "start", "dpad_up",  "dpad_down",  "dpad_left",  "dpad_right",
    "z", "y", "x", "d",     "dpad2_up", "dpad2_down", "dpad2_left", "dpad2_right",
};

static const char *const axes[SCRIPT_AXES] = { "ltrig", "rtrig", "joyx", "joyy", "joy2x", "joy2y" };
static const char *const ports[] = { "1", "2", "3", "4", "a", "b", "c", "d" };

struct words {
    const char *items[MAX_WORDS];
    size_t count, next;
};

/* "" past the end. */
static const char *next_word(struct words *words)
{
    return words->next < words->count ? words->items[words->next++] : "";
}

static bool find_name(const char *const *names, size_t count, const char *word, uint8_t *index)
{
    for (size_t i = 0; i < count; i++) {
        if (!strcasecmp(names[i], word)) {
            *index = i;
            return true;
        }
    }
    return false;
}

static bool read_number(const char *word, int64_t low, int64_t high, int64_t *number)
{
    char *end;
    *number = strtoll(word, &end, 10);
    return end != word && !*end && *number >= low && *number <= high;
}

static bool expected(struct failure *failure, const char *what, const char *word)
{
    if (!*word)
        return FAIL(failure, "expected %s, but the line ends", what);
    return FAIL(failure, "expected %s, not \"%.40s\"", what, word);
}

/* Takes `port N` out of the words, wherever it stands. */
static bool take_port(struct words *words, uint8_t *port, struct failure *failure)
{
    for (size_t i = 0; i < words->count; i++) {
        if (strcasecmp(words->items[i], "port") != 0)
            continue;
        const char *word = i + 1 < words->count ? words->items[i + 1] : "";
        if (!find_name(ports, COUNT_OF(ports), word, port))
            return expected(failure, "a port from 1 to 4", word);
        *port %= SCRIPT_PORTS;
        words->count -= 2;
        memmove(words->items + i, words->items + i + 2, (words->count - i) * sizeof *words->items);
        break;
    }
    return true;
}

static bool read_button(struct words *words, struct script_event *event, struct failure *failure)
{
    const char *word = next_word(words);
    const char *name = strncasecmp(word, "cont_", 5) ? word : word + 5;
    return find_name(buttons, BUTTONS, name, &event->control) ||
           find_name(kos_buttons, BUTTONS, name, &event->control) ||
           expected(failure, "a button (a, b, c, d, x, y, z, start, up, down, left or right)",
                    word);
}

static bool read_axis(struct words *words, struct script_event *event, struct failure *failure)
{
    const char *word = next_word(words);
    if (!find_name(axes, SCRIPT_AXES, word, &event->control))
        return expected(failure, "an axis (joyx, joyy, joy2x, joy2y, ltrig or rtrig)", word);
    bool trigger = event->control <= SCRIPT_RTRIG;
    int64_t value;
    word = next_word(words);
    if (!read_number(word, trigger ? 0 : -128, trigger ? 255 : 127, &value))
        return expected(failure, trigger ? "a value from 0 to 255" : "a value from -128 to 127",
                        word);
    event->value = (int16_t)value;
    return true;
}

static bool read_event(struct words *words, struct script_event *event, struct failure *failure)
{
    if (!take_port(words, &event->port, failure))
        return false;
    int64_t frame;
    const char *word = next_word(words);
    if (!read_number(word, 1, UINT32_MAX, &frame))
        return expected(failure, "a frame number, counted from 1", word);
    event->frame = (uint32_t)frame;

    uint8_t verb;
    word = next_word(words);
    if (!find_name(verbs, COUNT_OF(verbs), word, &verb))
        return expected(failure, "press, release, axis, connect or disconnect", word);
    event->verb = verb;
    if ((verb == SCRIPT_PRESS || verb == SCRIPT_RELEASE) && !read_button(words, event, failure))
        return false;
    if (verb == SCRIPT_AXIS && !read_axis(words, event, failure))
        return false;
    word = next_word(words);
    return !*word || expected(failure, "the end of the line", word);
}

static bool parse_line(struct script *script, char *text, uint32_t line, struct failure *failure)
{
    text[strcspn(text, "#")] = '\0';
    /* Words are quoted in messages, where a control character would drive the terminal. */
    for (char *c = text; *c; c++)
        if (iscntrl((uint8_t)*c) && !strchr(BLANKS, *c))
            *c = '?';

    struct words words = { 0 };
    char *rest;
    for (char *word = strtok_r(text, BLANKS, &rest); word && words.count < MAX_WORDS;
         word = strtok_r(NULL, BLANKS, &rest))
        words.items[words.count++] = word;
    if (words.count == 0)
        return true;
    struct script_event event = { .line = line };
    return read_event(&words, &event, failure) &&
           (ARRAY_PUSH(&script->events, event) || FAIL(failure, "%s", strerror(ENOMEM)));
}

static int by_frame_then_line(const void *left, const void *right)
{
    const struct script_event *a = left, *b = right;
    if (a->frame != b->frame)
        return a->frame < b->frame ? -1 : 1;
    return a->line < b->line ? -1 : a->line > b->line;
}

static bool parse_lines(struct script *script, const char *name, char *text, const char *end,
                        struct failure *failure)
{
    for (uint32_t line = 1; text < end; line++) {
        if (!strncmp(text, "\xEF\xBB\xBF", 3))
            text += 3; /* on any line, because files get joined with cat */
        char *stop = text + strcspn(text, "\r\n");
        if (!*stop && stop < end)
            return FAIL(failure, "%s:%u: a zero byte; save the script as UTF-8 text", name, line);
        char *next = stop + (stop[0] == '\r' && stop[1] == '\n' ? 2 : 1);
        *stop = '\0';
        if (!parse_line(script, text, line, failure))
            return FAIL(failure, "%s:%u: %s", name, line, failure->message);
        text = next;
    }
    return true;
}

bool script_parse(struct script *script, const char *name, const void *bytes, size_t size,
                  struct failure *failure)
{
    *script = (struct script){ 0 };
    char *text = calloc(size + 1, 1);
    if (!text)
        return FAIL(failure, "%s: %s", name, strerror(ENOMEM));
    memcpy(text, bytes, size);
    bool parsed = parse_lines(script, name, text, text + size, failure);
    free(text);
    if (!parsed) {
        script_free(script);
        return false;
    }
    if (script->events.count > 0)
        qsort(script->events.items, script->events.count, sizeof *script->events.items,
              by_frame_then_line);
    script_rewind(script);
    return true;
}

bool script_load(struct script *script, const char *path, struct failure *failure)
{
    uint8_t *bytes;
    size_t size;
    if (!file_read(path, SCRIPT_MAX_BYTES, &bytes, &size, failure))
        return false;
    bool parsed = script_parse(script, path, bytes, size, failure);
    free(bytes);
    return parsed;
}

void script_free(struct script *script)
{
    free(script->events.items);
    *script = (struct script){ 0 };
}

struct script_pads script_idle_pads(void)
{
    return (struct script_pads){ .ports[0].connected = true };
}

void script_rewind(struct script *script)
{
    script->next = 0;
    script->pads = script_idle_pads();
    /* Programs look for pads at start-up, so one is there unless its first event plugs it in. */
    for (size_t i = script->events.count; i-- > 0;) {
        const struct script_event *event = &script->events.items[i];
        script->pads.ports[event->port].connected = event->verb != SCRIPT_CONNECT;
    }
}

const struct script_pads *script_play(struct script *script, uint32_t frame)
{
    for (; script->next < script->events.count; script->next++) {
        const struct script_event *event = &script->events.items[script->next];
        if (event->frame > frame)
            break;
        struct script_pad *pad = &script->pads.ports[event->port];
        if (event->verb == SCRIPT_PRESS)
            pad->buttons |= 1U << event->control;
        else if (event->verb == SCRIPT_RELEASE)
            pad->buttons &= ~(1U << event->control);
        else if (event->verb == SCRIPT_AXIS)
            pad->axes[event->control] = event->value;
        else
            pad->connected = event->verb == SCRIPT_CONNECT;
    }
    return &script->pads;
}

void script_write_changes(FILE *stream, uint32_t frame, const struct script_pads *before,
                          const struct script_pads *after)
{
    static const char *const endings[SCRIPT_PORTS] = { "", " port 2", " port 3", " port 4" };
    for (uint32_t port = 0; port < SCRIPT_PORTS; port++) {
        const struct script_pad *was = &before->ports[port], *pad = &after->ports[port];
        if (was->connected != pad->connected)
            fprintf(stream, "%u %s%s\n", frame,
                    verbs[pad->connected ? SCRIPT_CONNECT : SCRIPT_DISCONNECT], endings[port]);
        for (uint32_t bit = 0; bit < BUTTONS; bit++)
            if ((was->buttons ^ pad->buttons) >> bit & 1)
                fprintf(stream, "%u %s %s%s\n", frame,
                        verbs[pad->buttons >> bit & 1 ? SCRIPT_PRESS : SCRIPT_RELEASE],
                        buttons[bit], endings[port]);
        for (uint32_t axis = 0; axis < SCRIPT_AXES; axis++)
            if (was->axes[axis] != pad->axes[axis])
                fprintf(stream, "%u axis %s %d%s\n", frame, axes[axis], pad->axes[axis],
                        endings[port]);
    }
}
