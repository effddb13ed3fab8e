/* The tokens of C and C++, closely enough to find asm statements and includes. */
#ifndef SH4_LEXER_H
#define SH4_LEXER_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

/* Part of a text. */
struct sh4_span {
    const char *start, *end;
};

/* For "%.*s". */
#define SH4_SPAN(span) (int)((span).end - (span).start), (span).start

/* Where the preprocessor's line markers say that something was written. */
struct sh4_place {
    struct sh4_span file; /* still escaped, without its quotes */
    uint32_t line;
    bool in_system_header;
};

enum sh4_token_kind {
    SH4_END,
    SH4_WORD,
    SH4_NUMBER,
    SH4_STRING,
    SH4_OTHER, /* a character constant, or one character of punctuation */
};

struct sh4_token {
    enum sh4_token_kind kind;
    struct sh4_span text;
    struct sh4_place place;
};

/* Copy it to look ahead. It passes over comments, line markers and pragmas. */
struct sh4_lexer {
    const char *next; /* the text ends with a zero */
    struct sh4_place place;
    bool in_line;
};

struct sh4_lexer sh4_lexer_start(const char *text);
struct sh4_token sh4_lexer_next(struct sh4_lexer *lexer);

bool sh4_token_is_asm(struct sh4_token token);

/* Whether it is one of the words, which spaces separate. */
bool sh4_span_is(struct sh4_span span, const char *words);
bool sh4_span_equals(struct sh4_span a, struct sh4_span b);

/*
 * Writes what a string stands for. For each line break in that, `broke` is told the source line on
 * which the next line begins, or 0 if that is up to the next string.
 */
void sh4_string_decode(const struct sh4_token *string, FILE *out,
                       void (*broke)(void *user, uint32_t line), void *user);

/* A line marker, on a line of its own. */
void sh4_place_write(FILE *out, struct sh4_place place);

#endif
