#include "sh4/lexer.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#define RAW_DELIMITER_LIMIT 16U

bool sh4_span_equals(struct sh4_span a, struct sh4_span b)
{
    size_t length = (size_t)(a.end - a.start);
    return length == (size_t)(b.end - b.start) && (!length || !memcmp(a.start, b.start, length));
}

bool sh4_span_is(struct sh4_span span, const char *words)
{
    for (const char *end; *words; words = end + (*end == ' ')) {
        end = strchrnul(words, ' ');
        if (sh4_span_equals(span, (struct sh4_span){ words, end }))
            return true;
    }
    return false;
}

bool sh4_token_is_asm(struct sh4_token token)
{
    return token.kind == SH4_WORD && (*token.text.start == 'a' || *token.text.start == '_') &&
           sh4_span_is(token.text, "asm __asm __asm__");
}

struct sh4_lexer sh4_lexer_start(const char *text)
{
    return (struct sh4_lexer){ .next = text, .place = { .file = { text, text }, .line = 1 } };
}

static bool is_word_character(char c)
{
    return isalnum((unsigned char)c) || c == '_' || c == '$' || (unsigned char)c >= 0x80;
}

/* One that is not closed ends with its line. */
static const char *skip_quoted(const char *text)
{
    char quote = *text++;
    while (*text && *text != quote && *text != '\n')
        text += text[0] == '\\' && text[1] ? 2 : 1;
    return text + (*text == quote);
}

static bool is_line_marker(const char *text)
{
    return text[0] == '#' && text[1] == ' ' && isdigit((unsigned char)text[2]);
}

static const char *read_line_marker(struct sh4_place *place, const char *text)
{
    char *after;
    place->line = (uint32_t)strtoul(text + 2, &after, 10) - 1; /* its own line break counts one */
    const char *end = strchrnul(after, '\n');
    if (after[0] == ' ' && after[1] == '"' && after + 2 < end) {
        const char *flags = skip_quoted(after + 1);
        place->file = (struct sh4_span){ after + 2, flags - 1 };
        place->in_system_header = flags < end && memchr(flags, '3', (size_t)(end - flags));
    }
    return end;
}

static void advance(struct sh4_lexer *lexer, const char *to)
{
    for (; lexer->next < to; lexer->next++)
        lexer->place.line += *lexer->next == '\n';
}

static const char *skip_past(const char *text, const char *ending)
{
    const char *found = strstr(text, ending);
    return found ? found + strlen(ending) : text + strlen(text);
}

static void skip_space(struct sh4_lexer *lexer)
{
    for (;;) {
        const char *text = lexer->next;
        if (isspace((unsigned char)*text)) {
            lexer->in_line &= *text != '\n';
            advance(lexer, text + 1);
        } else if (*text == '/' && text[1] == '*') {
            advance(lexer, skip_past(text + 2, "*/"));
        } else if (*text == '#' && !lexer->in_line && is_line_marker(text)) {
            lexer->next = read_line_marker(&lexer->place, text);
        } else if ((*text == '/' && text[1] == '/') ||
                   (*text == '#' && !lexer->in_line && !strncmp(text, "#pragma", 7))) {
            lexer->next = strchrnul(text, '\n');
        } else {
            return;
        }
    }
}

/* From the quote of R"x( ... )x". NULL if no bracket follows in time. */
static const char *skip_raw(const char *text)
{
    size_t length = strcspn(text + 1, "(\n\" ");
    if (length > RAW_DELIMITER_LIMIT || text[1 + length] != '(')
        return NULL;
    char ending[RAW_DELIMITER_LIMIT + 3];
    snprintf(ending, sizeof ending, ")%.*s\"", (int)length, text + 1);
    const char *found = strstr(text + length + 2, ending);
    return found ? found + length + 2 : NULL;
}

struct sh4_token sh4_lexer_next(struct sh4_lexer *lexer)
{
    skip_space(lexer);
    const char *start = lexer->next, *end = start, *raw;
    struct sh4_token token = { .kind = SH4_OTHER, .place = lexer->place };
    if (!*start) {
        token.kind = SH4_END;
    } else if (isdigit((unsigned char)*start)) {
        token.kind = SH4_NUMBER;
        while (is_word_character(*end) || *end == '.' ||
               (*end == '\'' && is_word_character(end[1])))
            end++;
    } else if (is_word_character(*start)) {
        token.kind = SH4_WORD;
        while (is_word_character(*end))
            end++;
        if (*end == '"' && sh4_span_is((struct sh4_span){ start, end }, "R u8R uR UR LR") &&
            (raw = skip_raw(end))) {
            token.kind = SH4_STRING;
            end = raw;
        }
    } else if (*start == '"' || *start == '\'') {
        token.kind = *start == '"' ? SH4_STRING : SH4_OTHER;
        end = skip_quoted(start);
    } else {
        end++;
    }
    token.text = (struct sh4_span){ start, end };
    advance(lexer, end);
    lexer->in_line = true;
    return token;
}

static char read_escape(const char **text)
{
    static const char letters[] = "abefnrtv", meanings[] = "\a\b\033\f\n\r\t\v";
    char first = *(*text)++, digits[4] = { first };
    if (first == 'x' && isxdigit((unsigned char)**text)) {
        char *end;
        unsigned long value = strtoul(*text, &end, 16);
        *text = end;
        return (char)value;
    }
    if (first < '0' || first > '7')
        return first && strchr(letters, first) ? meanings[strchr(letters, first) - letters] : first;
    for (size_t i = 1; i < 3 && **text >= '0' && **text <= '7'; i++)
        digits[i] = *(*text)++;
    return (char)strtoul(digits, NULL, 8);
}

/* A preprocessor that has no raw strings in C may have put line markers inside one. */
static void decode_raw(const struct sh4_token *string, FILE *out,
                       void (*broke)(void *user, uint32_t line), void *user)
{
    const char *quote = strchr(string->text.start, '"'), *text = strchr(quote, '(') + 1;
    const char *end = string->text.end - (text - quote);
    for (struct sh4_place place = string->place; text < end;) {
        char next = *text++;
        fputc(next, out);
        if (next != '\n')
            continue;
        broke(user, ++place.line);
        if (is_line_marker(text))
            text = read_line_marker(&place, text);
    }
}

void sh4_string_decode(const struct sh4_token *string, FILE *out,
                       void (*broke)(void *user, uint32_t line), void *user)
{
    if (*string->text.start != '"') {
        decode_raw(string, out, broke, user);
        return;
    }
    const char *end = string->text.end - 1;
    for (const char *text = string->text.start + 1; text < end;) {
        char next = *text++;
        if (next == '\\')
            next = read_escape(&text);
        fputc(next ? next : ' ', out);
        if (next == '\n')
            broke(user, 0);
    }
}

void sh4_place_write(FILE *out, struct sh4_place place)
{
    fprintf(out, "\n# %u \"%.*s\"%s\n", place.line, SH4_SPAN(place.file),
            place.in_system_header ? " 3" : "");
}
