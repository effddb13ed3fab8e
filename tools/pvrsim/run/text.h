/* Users' labels and paths, which may hold any bytes, as text that a report can carry. */
#ifndef RUN_TEXT_H
#define RUN_TEXT_H

#include <stdint.h>
#include <stdio.h>

enum text_use {
    TEXT_JSON,     /* valid UTF-8 */
    TEXT_TERMINAL, /* and no control character */
    TEXT_MARKUP,   /* and escaped for XML or HTML, in elements and attributes alike */
};

/* What does not suit becomes U+FFFD. */
void text_write(FILE *stream, const char *text, enum text_use use);

struct text_size {
    char text[24];
};

/* Such as "96 bytes", "1.5 KB" and "2.25 MB". */
struct text_size text_size(uint32_t bytes);

/* FOLDER/NAME and the ending, which the caller frees. NULL if memory runs out. */
char *text_path(const char *folder, const char *name, const char *ending);

/* "s" unless the count is 1. */
const char *text_plural(uint64_t count);

#endif
