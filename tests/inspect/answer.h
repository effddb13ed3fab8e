/* The JSON that a command prints. */
#ifndef TESTS_INSPECT_ANSWER_H
#define TESTS_INSPECT_ANSWER_H

#include "recording.h"

#include <jansson.h>
#include <string.h>

/* Runs `pvrsim ARGUMENTS`. The answer lasts until the next call. */
static inline json_t *answer_to(const char *arguments)
{
    static json_t *answer;
    assert_shell(0, "pvrsim %s > answer.json", arguments);
    json_decref(answer);
    answer = json_load_file("answer.json", JSON_REJECT_DUPLICATES, NULL);
    REQUIRE(answer && json_integer_value(json_object_get(answer, "version")) == 1);
    return answer;
}

static inline double number_of(const json_t *object, const char *key)
{
    REQUIRE(json_is_number(json_object_get(object, key)));
    return json_number_value(json_object_get(object, key));
}

/* "null" for null. */
static inline const char *text_of(const json_t *object, const char *key)
{
    const json_t *value = json_object_get(object, key);
    REQUIRE(json_is_string(value) || json_is_null(value));
    return json_is_null(value) ? "null" : json_string_value(value);
}

static inline json_t *nth(const json_t *object, const char *list, size_t index)
{
    json_t *item = json_array_get(json_object_get(object, list), index);
    REQUIRE(item);
    return item;
}

static inline size_t count_of(const json_t *object, const char *list)
{
    return json_array_size(json_object_get(object, list));
}

/* The first item of a list whose `key` has this text. */
static inline json_t *item_with(const json_t *object, const char *list, const char *key,
                                const char *text)
{
    json_t *item;
    for (size_t i = 0; (item = json_array_get(json_object_get(object, list), i)); i++)
        if (!strcmp(text_of(item, key), text))
            return item;
    fail_msg("none of the %s has the %s \"%s\"", list, key, text);
    abort();
}

#endif
