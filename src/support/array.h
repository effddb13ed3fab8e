/* Growing arrays. Header-only, so that every layer can use it. */
#ifndef SUPPORT_ARRAY_H
#define SUPPORT_ARRAY_H

#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/* Zeroed, it is empty. Release it with free(array.items). */
#define ARRAY(type)                                                                           \
    struct {                                                                                  \
        type *items; /* NOLINT(bugprone-macro-parentheses): a type cannot be parenthesised */ \
        size_t count, capacity;                                                               \
    }

/* Makes room for `needed` items in all. False, with the array unchanged, if memory runs out. */
#define ARRAY_RESERVE(array, needed)                           \
    ((size_t)(needed) <= (array)->capacity ||                  \
     array_grow(&(array)->items, &(array)->capacity, (needed), \
                sizeof(__typeof__(*(array)->items))))

/* Appends a value. False, with the array unchanged, if memory runs out. */
#define ARRAY_PUSH(array, ...)                                                      \
    (ARRAY_RESERVE(array, (array)->count + 1)                                       \
         ? ((array)->items[(array)->count] = (__VA_ARGS__), (array)->count++, true) \
         : false)

static inline bool array_grow(void *items_pointer, size_t *capacity, size_t needed,
                              size_t item_size)
{
    size_t grown = 2 * *capacity > needed ? 2 * *capacity : needed < 8 ? 8 : needed;
    if (grown > SIZE_MAX / item_size)
        return false;
    void *items;
    memcpy(&items, items_pointer, sizeof items);
    items = realloc(items, grown * item_size);
    if (!items)
        return false;
    memcpy(items_pointer, &items, sizeof items);
    *capacity = grown;
    return true;
}

#endif
