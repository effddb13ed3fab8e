/*
 * What writers of JSON need beside jansson. A value that is NULL, for want of memory, spoils the
 * array or object that it goes into, so that only the last step has to be checked.
 */
#ifndef SUPPORT_JSON_H
#define SUPPORT_JSON_H

#include "support/text.h"

#include <jansson.h>
#include <stdbool.h>
#include <stdlib.h>

/* A user's text, which may hold any bytes; null for NULL. */
static inline json_t *json_text(const char *bytes)
{
    if (!bytes)
        return json_null();
    char *valid = NULL;
    size_t size;
    FILE *stream = open_memstream(&valid, &size);
    if (!stream)
        return NULL;
    text_write(stream, bytes, TEXT_JSON);
    json_t *value = fclose(stream) == 0 ? json_stringn(valid, size) : NULL;
    free(valid);
    return value;
}

static inline json_t *json_number_if(bool present, json_int_t value)
{
    return present ? json_integer(value) : json_null();
}

/* These two take over their second argument. */
static inline void json_append(json_t **array, json_t *value)
{
    if (json_array_append_new(*array, value) != 0) {
        json_decref(*array);
        *array = NULL;
    }
}

static inline json_t *json_merge(json_t *object, json_t *more)
{
    if (json_object_update_new(object, more) == 0)
        return object;
    json_decref(object);
    return NULL;
}

#endif
