/* Users' labels and paths, which may hold any bytes, as text that a report can carry. */
#ifndef SUPPORT_TEXT_H
#define SUPPORT_TEXT_H

#include "support/phrase.h"

#include <stdint.h>
#include <stdio.h>

enum text_use {
    TEXT_JSON,     /* valid UTF-8 */
    TEXT_TERMINAL, /* and no control character */
    TEXT_MARKUP,   /* and escaped for XML or HTML, in elements and attributes alike */
};

/* What does not suit becomes U+FFFD. */
void text_write(FILE *stream, const char *text, enum text_use use);

/* For a terminal: `before` and `after` as they are, and the user's text between them. */
void text_print(FILE *stream, const char *before, const char *text, const char *after);

/* The lines of a text as any editor saves it. Start with its first byte and its final zero. */
struct text_lines {
    char *next, *end;
    uint32_t number; /* of the latest line, from 1 */
};

/* The next line, made in place, with plain spaces outside double quotes. NULL after the last. */
char *text_next_line(struct text_lines *lines);

/* Such as "96 bytes", "1.5 KB" and "2.25 MB". */
struct phrase text_size(uint32_t bytes);

/* FOLDER/NAME and the ending, which the caller frees. NULL if memory runs out. */
char *text_path(const char *folder, const char *name, const char *ending);

/* "s" unless the count is 1. */
const char *text_plural(uint64_t count);

#endif
