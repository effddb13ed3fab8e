#include "run/keys.h"

#include "support/array.h"
#include "support/number.h"
#include "trace/input.h"

#include <ctype.h>
#include <strings.h>

/* Neighbouring keys from `first` on, by KOS's names; and then other spellings. */
static const struct key_row {
    uint8_t first;
    const char *names;
} rows[] = {
    { 0x28, "enter escape backspace tab space minus plus lbracket rbracket backslash" },
    { 0x33,
      "semicolon quote tilde comma period slash capslock f1 f2 f3 f4 f5 f6 f7 f8 f9 f10 f11 "
      "f12 print scrlock pause insert home pgup del end pgdown right left down up pad_numlock "
      "pad_divide pad_multiply pad_minus pad_plus pad_enter pad_1 pad_2 pad_3 pad_4 pad_5 "
      "pad_6 pad_7 pad_8 pad_9 pad_0 pad_period" },
    { INPUT_KEY_FIRST_MODIFIER, "ctrl shift alt s1 rctrl rshift ralt s2" },
    { INPUT_KEY_FIRST_MODIFIER, "lctrl lshift lalt" },
    { 0x28, "return esc" },
    { 0x4B, "pageup delete end pagedown" },
};

/* Finds the first key that has this name or, with no name, this number. */
static bool search(struct phrase *name, uint8_t *key)
{
    for (const struct key_row *row = rows; row < rows + COUNT_OF(rows); row++) {
        uint8_t number = row->first;
        for (const char *word = row->names; *word; number++) {
            int length = (int)strcspn(word, " ");
            struct phrase known = phrase_format("%.*s", length, word);
            if (*name->text ? !strcasecmp(known.text, name->text) : number == *key) {
                *name = known;
                *key = number;
                return true;
            }
            word += length + (word[length] == ' ');
        }
    }
    return false;
}

bool key_find(const char *word, uint8_t *key)
{
    struct phrase name = phrase_format("%s", strncasecmp(word, "kbd_key_", 8) ? word : word + 8);
    int64_t number;
    bool shift;
    if (strlen(name.text) == 1)
        return (*key = input_character_key(*name.text, &shift)) != 0;
    if (strncasecmp(word, "0x", 2) != 0 || !number_parse(word, 0, INPUT_KEYS - 1, &number))
        return *name.text && search(&name, key);
    *key = (uint8_t)number;
    return true;
}

struct phrase key_name(uint8_t key)
{
    struct phrase name = { "" };
    char character = input_key_character(key, false);
    if (isalnum(character))
        return phrase_format("%c", character);
    return search(&name, &key) ? name : phrase_format("0x%02x", key);
}
