/* A list of strings that owns them and ends in NULL, as exec wants. */
#ifndef COMPILE_WORDS_H
#define COMPILE_WORDS_H

#include <stdbool.h>
#include <stddef.h>

/* Zeroed, it is empty. */
struct words {
    char **items;
    size_t count, capacity;
};

/* If memory runs out, these end the command with a message. The caller frees a lone word. */
char *word_format(const char *format, ...) __attribute__((format(printf, 1, 2), returns_nonnull));
void words_add(struct words *words, const char *word);
void words_format(struct words *words, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

/* Splits at blanks. Quotes and backslashes work as in the shell; nothing is expanded. */
void words_split(struct words *words, const char *text);

void words_free(struct words *words);

/* Whether `word` matches one of the space-separated shell patterns. */
bool word_matches(const char *word, const char *patterns);

#endif
