#include "words.h"

#include "../commands.h"
#include "support/array.h"

#include <ctype.h>
#include <fnmatch.h>
#include <stdarg.h>
#include <stdio.h>

__attribute__((format(printf, 1, 0))) static char *format_word(const char *format,
                                                               va_list arguments)
{
    char *word;
    if (vasprintf(&word, format, arguments) < 0)
        exit(command_error("out of memory"));
    return word;
}

char *word_format(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *word = format_word(format, arguments);
    va_end(arguments);
    return word;
}

void words_format(struct words *words, const char *format, ...)
{
    if (!ARRAY_RESERVE(words, words->count + 2))
        exit(command_error("out of memory"));
    va_list arguments;
    va_start(arguments, format);
    words->items[words->count++] = format_word(format, arguments);
    va_end(arguments);
    words->items[words->count] = NULL;
}

void words_add(struct words *words, const char *word)
{
    words_format(words, "%s", word);
}

/* Removes the quoting from the word that `text` starts with, and returns the text after it. */
static const char *unquote(const char *text, char *word)
{
    char quote = 0;
    for (; *text && (quote || !isspace((unsigned char)*text)); text++) {
        if (*text == '\\' && text[1] && quote != '\'')
            *word++ = *++text;
        else if (quote ? *text == quote : *text == '"' || *text == '\'')
            quote = quote ? 0 : *text;
        else
            *word++ = *text;
    }
    *word = '\0';
    return text;
}

void words_split(struct words *words, const char *text)
{
    while (*(text += strspn(text, " \t\r\n\v\f"))) {
        words_add(words, text);
        text = unquote(text, words->items[words->count - 1]);
    }
}

void words_free(struct words *words)
{
    for (size_t i = 0; i < words->count; i++)
        free(words->items[i]);
    free(words->items);
    *words = (struct words){ 0 };
}

bool word_matches(const char *word, const char *patterns)
{
    while (*patterns) {
        char pattern[64];
        size_t length = strcspn(patterns, " ");
        snprintf(pattern, sizeof pattern, "%.*s", (int)length, patterns);
        if (fnmatch(pattern, word, 0) == 0)
            return true;
        patterns += length + (patterns[length] == ' ');
    }
    return false;
}
