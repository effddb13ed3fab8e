/* Reads a script's lines into events. */
#include "run/keys.h"
#include "run/script_words.h"
#include "support/file.h"
#include "support/number.h"
#include "support/text.h"

#include <errno.h>
#include <strings.h>

#define MAX_WORDS 8U
#define BLANKS " \t\v\f"
#define GUN_TRIGGER 2U /* the bit of A */

/* KOS's names of the buttons, without their CONT_. */
static const char *const kos_buttons[SCRIPT_BUTTONS] = {
    "c", "b", "a", "start", "dpad_up",  "dpad_down",  "dpad_left",  "dpad_right",
    "z", "y", "x", "d",     "dpad2_up", "dpad2_down", "dpad2_left", "dpad2_right",
};
static const char *const ports[] = { "1", "2", "3", "4", "a", "b", "c", "d" };

struct line {
    const char *words[MAX_WORDS];
    size_t count, next;
    const char *quoted; /* from the first quote to the end of the line, or NULL */
};

/* "" past the end. */
static const char *next_word(struct line *line)
{
    return line->next < line->count ? line->words[line->next++] : "";
}

static bool skip_word(struct line *line, const char *word)
{
    bool found = line->next < line->count && !strcasecmp(line->words[line->next], word);
    line->next += found;
    return found;
}

static bool find_name(const char *const *names, size_t count, const char *word, uint8_t *index)
{
    for (size_t i = 0; i < count; i++) {
        if (names[i] && !strcasecmp(names[i], word)) {
            *index = i;
            return true;
        }
    }
    return false;
}

static bool expected(struct failure *failure, const char *what, const char *word)
{
    if (!*word)
        return FAIL(failure, "expected %s, but the line ends", what);
    return FAIL(failure, "expected %s, not \"%.40s\"", what, word);
}

/* Takes `port N` out of the words, wherever it stands. */
static bool take_port(struct line *line, uint8_t *port, struct failure *failure)
{
    for (size_t i = 0; i < line->count; i++) {
        if (strcasecmp(line->words[i], "port") != 0)
            continue;
        const char *word = i + 1 < line->count ? line->words[i + 1] : "";
        if (!find_name(ports, COUNT_OF(ports), word, port))
            return expected(failure, "a port from 1 to 4", word);
        *port %= INPUT_PORTS;
        line->count -= 2;
        memmove(line->words + i, line->words + i + 2, (line->count - i) * sizeof *line->words);
        break;
    }
    return true;
}

static void read_device(struct line *line, struct script_event *event)
{
    for (uint32_t device = SCRIPT_KEYBOARD; device < SCRIPT_DEVICES; device++) {
        if (skip_word(line, script_devices[device]) ||
            (device == SCRIPT_KEYBOARD && skip_word(line, "key"))) {
            event->device = device;
            return;
        }
    }
}

static bool read_button(struct line *line, struct script_event *event, struct failure *failure)
{
    event->control = GUN_TRIGGER;
    if (event->device == SCRIPT_GUN && skip_word(line, "trigger"))
        return true;
    const char *word = next_word(line);
    if (event->device == SCRIPT_KEYBOARD)
        return key_find(word, &event->control) ||
               expected(failure, "a key (such as a, 1, enter, space, escape, up, f1 or shift)",
                        word);
    if (event->device == SCRIPT_MOUSE)
        return find_name(script_mouse_buttons, SCRIPT_BUTTONS, word, &event->control) ||
               expected(failure, "a button of the mouse (left, right or side)", word);
    const char *name = strncasecmp(word, "cont_", 5) ? word : word + 5;
    return find_name(script_buttons, SCRIPT_BUTTONS, name, &event->control) ||
           find_name(kos_buttons, SCRIPT_BUTTONS, name, &event->control) ||
           expected(failure, "a button (a, b, c, d, x, y, z, start, up, down, left or right)",
                    word);
}

static bool read_value(struct line *line, int32_t low, int32_t high, int32_t *value,
                       struct failure *failure)
{
    int64_t number;
    const char *word = next_word(line);
    if (!number_parse(word, low, high, &number))
        return expected(failure,
                        low == INT32_MIN ? "a whole number"
                                         : phrase_format("a value from %d to %d", low, high).text,
                        word);
    *value = (int32_t)number;
    return true;
}

static bool read_axis(struct line *line, struct script_event *event, struct failure *failure)
{
    const char *word = next_word(line);
    if (!find_name(script_axes, SCRIPT_AXES, word, &event->control))
        return expected(failure, "an axis (joyx, joyy, joy2x, joy2y, ltrig or rtrig)", word);
    int32_t low = event->control < SCRIPT_TRIGGERS ? 0 : -128;
    return read_value(line, low, low + 255, event->values, failure);
}

/* Two numbers, and the mouse may add its wheel. */
static bool read_pointer(struct line *line, struct script_event *event, struct failure *failure)
{
    event->device = event->verb == SCRIPT_MOVE ? SCRIPT_MOUSE : SCRIPT_GUN;
    size_t count = event->verb == SCRIPT_MOVE && line->count - line->next > 2 ? 3 : 2;
    for (size_t i = 0; i < count; i++)
        if (!read_value(line, INT32_MIN, INT32_MAX, &event->values[i], failure))
            return false;
    return true;
}

static bool read_operands(struct line *line, struct script_event *event, struct failure *failure)
{
    switch (event->verb) {
    case SCRIPT_AXIS:
        return read_axis(line, event, failure);
    case SCRIPT_MOVE:
    case SCRIPT_AIM:
        return read_pointer(line, event, failure);
    case SCRIPT_TYPE:
        event->device = SCRIPT_KEYBOARD;
        return line->quoted || expected(failure, "text in double quotes", next_word(line));
    default:
        read_device(line, event);
        return event->verb > SCRIPT_RELEASE || read_button(line, event, failure);
    }
}

static bool read_event(struct line *line, struct script_event *event, struct failure *failure)
{
    size_t words = line->count;
    if (!take_port(line, &event->device, failure))
        return false;
    int64_t frame;
    const char *word = next_word(line);
    if (!number_parse(word, 1, UINT32_MAX, &frame))
        return expected(failure, "a frame number, counted from 1", word);
    event->frame = (uint32_t)frame;

    word = next_word(line);
    if (!find_name(script_verbs, SCRIPT_VERBS, word, &event->verb))
        return expected(failure, "press, release, axis, type, mouse, gun, connect or disconnect",
                        word);
    if (!read_operands(line, event, failure))
        return false;
    if (event->device >= INPUT_PORTS && line->count < words)
        return FAIL(failure, "only a pad has a port; the %s takes a free one",
                    script_devices[event->device]);
    word = line->quoted && event->verb != SCRIPT_TYPE ? line->quoted : next_word(line);
    return !*word || expected(failure, "the end of the line", word);
}

static bool add(struct script *script, struct script_event event, struct failure *failure)
{
    event.order = (uint32_t)script->events.count;
    if (event.order == SCRIPT_MAX_EVENTS)
        return FAIL(failure, "more than the limit of %u events", SCRIPT_MAX_EVENTS);
    return ARRAY_PUSH(&script->events, event) || FAIL(failure, "%s", strerror(ENOMEM));
}

/* Holds a key for one frame. */
static bool add_tap(struct script *script, uint64_t frame, uint32_t key, struct failure *failure)
{
    if (frame >= UINT32_MAX)
        return FAIL(failure, "the text goes on past the last frame there can be");
    struct script_event press = { frame, .verb = SCRIPT_PRESS, SCRIPT_KEYBOARD, key };
    struct script_event release = { frame + 1, .verb = SCRIPT_RELEASE, SCRIPT_KEYBOARD, key };
    return add(script, press, failure) && add(script, release, failure);
}

static char next_character(const char **text)
{
    static const char escapes[] = "nteb\\\"", meanings[] = "\n\t\033\b\\\"";
    char character = *(*text)++;
    const char *escape = character == '\\' && **text ? strchr(escapes, **text) : NULL;
    *text += escape != NULL;
    return escape ? meanings[escape - escapes] : character;
}

/* A character a frame. A key that comes twice running has to be seen to rise in between. */
static bool add_typing(struct script *script, uint64_t frame, const char *text,
                       struct failure *failure)
{
    text++;
    for (uint32_t previous = 0; *text != '"'; frame++) {
        const char *start = text;
        bool shift = false;
        uint32_t key = input_character_key(next_character(&text), &shift);
        if (!key)
            return expected(failure, *start ? "what a US keyboard can type" : "a closing quote",
                            start);
        frame += key == previous;
        previous = key;
        if ((shift && !add_tap(script, frame, INPUT_KEY_SHIFT, failure)) ||
            !add_tap(script, frame, key, failure))
            return false;
    }
    text += 1 + strspn(text + 1, BLANKS);
    return !*text || *text == '#' || expected(failure, "the end of the line", text);
}

static bool parse_line(struct script *script, char *text, struct failure *failure)
{
    struct line line = { 0 };
    for (text += strspn(text, BLANKS); *text && !strchr("#\"", *text);
         text += strspn(text, BLANKS)) {
        if (line.count < MAX_WORDS)
            line.words[line.count++] = text;
        text += strcspn(text, BLANKS "#");
        bool more = *text && *text != '#';
        *text = '\0';
        text += more;
    }
    line.quoted = *text == '"' ? text : NULL;
    struct script_event event = { 0 };
    if (line.count == 0 && !line.quoted)
        return true;
    return read_event(&line, &event, failure) &&
           (line.quoted ? add_typing(script, event.frame, line.quoted, failure)
                        : add(script, event, failure));
}

static int in_order(const void *left, const void *right)
{
    const struct script_event *a = left, *b = right;
    if (a->frame != b->frame)
        return a->frame < b->frame ? -1 : 1;
    return a->order < b->order ? -1 : a->order > b->order;
}

bool script_parse(struct script *script, const char *name, const void *bytes, size_t size,
                  struct failure *failure)
{
    *script = (struct script){ 0 };
    if (memchr(bytes, 0, size))
        return FAIL(failure, "%s has a zero byte; save the script as UTF-8 text", name);
    char *text = strndup(bytes, size);
    if (!text)
        return FAIL(failure, "%s: %s", name, strerror(ENOMEM));
    struct text_lines lines = { text, text + size, 0 };
    bool parsed = true;
    for (char *line; parsed && (line = text_next_line(&lines));)
        parsed = parse_line(script, line, failure);
    free(text);
    if (!parsed) {
        script_free(script);
        return FAIL(failure, "%s:%u: %s", name, lines.number, failure->message);
    }
    if (script->events.count > 0)
        qsort(script->events.items, script->events.count, sizeof *script->events.items, in_order);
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
