#include "support/option.h"

#include "support/number.h"
#include "support/phrase.h"

#include <ctype.h>
#include <strings.h>

bool option_refuse(const char *wanted, const char *text, struct failure *failure)
{
    return FAIL(failure, "takes %s, not \"%s\"", wanted, text);
}

/* `words` is such as "early|late". */
static bool find_word(const char *words, const char *text, uint32_t *place)
{
    for (uint32_t i = 0; *words; i++) {
        size_t length = strcspn(words, "|");
        if (strlen(text) == length && !strncasecmp(text, words, length)) {
            *place = i;
            return true;
        }
        words += length + (words[length] == '|');
    }
    return false;
}

bool option_flag(const struct option_row *row, const char *text, void *field,
                 struct failure *failure)
{
    (void)row;
    uint32_t place;
    if (!find_word("false|true|no|yes|off|on|0|1", text, &place))
        return option_refuse("true or false", text, failure);
    *(bool *)field = place % 2;
    return true;
}

bool option_text(const struct option_row *row, const char *text, void *field,
                 struct failure *failure)
{
    (void)row, (void)failure;
    *(const char **)field = text;
    return true;
}

bool option_path(const struct option_row *row, const char *text, void *field,
                 struct failure *failure)
{
    return *text ? option_text(row, text, field, failure) : option_refuse("a path", text, failure);
}

bool option_append(const struct option_row *row, const char *text, void *field,
                   struct failure *failure)
{
    (void)row;
    return ARRAY_PUSH((option_list *)field, text) || FAIL(failure, "ran out of memory");
}

bool option_number(const struct option_row *row, const char *text, void *field,
                   struct failure *failure)
{
    int64_t number;
    if (!number_parse(text, (int64_t)row->low, (int64_t)row->high, &number))
        return option_refuse(
            phrase_format("a whole number from %.0f to %.0f", row->low, row->high).text, text,
            failure);
    *(uint32_t *)field = (uint32_t)number;
    return true;
}

bool option_real(const struct option_row *row, const char *text, void *field,
                 struct failure *failure)
{
    double number;
    if (!number_parse_real(text, row->low, row->high, &number))
        return option_refuse(
            phrase_format("a number from %.10g to %.10g", row->low, row->high).text, text, failure);
    *(float *)field = (float)number;
    return true;
}

bool option_bytes(const struct option_row *row, const char *text, void *field,
                  struct failure *failure)
{
    (void)row;
    return number_parse_bytes(text, field) ||
           option_refuse("a size such as 65536, 512K or 1.5M", text, failure);
}

bool option_choice(const struct option_row *row, const char *text, void *field,
                   struct failure *failure)
{
    return find_word(row->value, text, field) || option_refuse(row->value, text, failure);
}

bool option_pair(const char *text, char separator, uint32_t low, uint32_t high, uint32_t *first,
                 uint32_t *second)
{
    int64_t a, b;
    if (!number_read(&text, low, high, &a) || tolower((uint8_t)*text) != separator ||
        !number_parse(text + 1, low, high, &b))
        return false;
    *first = (uint32_t)a;
    *second = (uint32_t)b;
    return true;
}

bool option_set(const struct option_row *row, const char *text, void *values,
                struct failure *failure)
{
    return row->read(row, text, (char *)values + row->field, failure);
}

const struct option_row *option_find(const struct option_row *rows, const char *name)
{
    for (const struct option_row *row = rows; row->help; row++)
        if ((row->name && !strcmp(row->name, name)) || (row->alias && !strcmp(row->alias, name)))
            return row;
    return NULL;
}
