#include "support/text.h"

#include <locale.h>
#include <stdbool.h>
#include <string.h>
#include <wchar.h>

#define REPLACEMENT "\xEF\xBF\xBD"

static bool suits(uint32_t character, enum text_use use)
{
    bool control = character < 0x20 || (character >= 0x7F && character < 0xA0);
    bool spacing = character == '\t' || character == '\n' || character == '\r';
    if (character > 0x10FFFF)
        return false;
    if (use == TEXT_MARKUP)
        return (!control || spacing) && character != 0xFFFE && character != 0xFFFF;
    return use == TEXT_JSON || !control;
}

void text_write(FILE *stream, const char *text, enum text_use use)
{
    static locale_t utf8;
    if (!utf8)
        utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", (locale_t)0);
    locale_t before = uselocale(utf8);
    for (const char *end = text + strlen(text); text < end;) {
        wchar_t character;
        size_t length = mbrtowc(&character, text, (size_t)(end - text), &(mbstate_t){ 0 });
        bool valid = length <= (size_t)(end - text);
        if (!valid || !suits((uint32_t)character, use))
            fputs(REPLACEMENT, stream);
        else if (use == TEXT_MARKUP && strchr("<>&\"'\t\n\r", *text))
            fprintf(stream, "&#%d;", *text);
        else
            fwrite(text, length, 1, stream);
        text += valid ? length : 1;
    }
    uselocale(before);
}

void text_print(FILE *stream, const char *before, const char *text, const char *after)
{
    fputs(before, stream);
    text_write(stream, text, TEXT_TERMINAL);
    fputs(after, stream);
}

/* Text that is copied from a web page or a chat has no-break spaces, which look like any other. */
static void make_spaces_plain(char *line)
{
    char *end = line;
    for (bool quoted = false; *line; line++) {
        bool no_break = !quoted && !strncmp(line, "\xC2\xA0", 2);
        quoted ^= *line == '"';
        line += no_break;
        *end++ = no_break ? ' ' : *line;
    }
    *end = '\0';
}

char *text_next_line(struct text_lines *lines)
{
    char *line = lines->next;
    if (line >= lines->end)
        return NULL;
    if (!strncmp(line, "\xEF\xBB\xBF", 3))
        line += 3; /* on any line, because files get joined with cat */
    char *stop = line + strcspn(line, "\r\n");
    lines->next = stop + (stop[0] == '\r' && stop[1] == '\n' ? 2 : 1);
    lines->number++;
    *stop = '\0';
    make_spaces_plain(line);
    return line;
}

struct phrase text_size(uint32_t bytes)
{
    if (bytes < 1024)
        return phrase_format("%u byte%s", bytes, text_plural(bytes));
    return bytes < 1024 * 1024 ? phrase_format("%.1f KB", bytes / 1024.0)
                               : phrase_format("%.2f MB", bytes / 1048576.0);
}

char *text_path(const char *folder, const char *name, const char *ending)
{
    char *path;
    const char *slash = folder[strlen(folder) - 1] == '/' ? "" : "/";
    return asprintf(&path, "%s%s%s%s", folder, slash, name, ending) < 0 ? NULL : path;
}

const char *text_plural(uint64_t count)
{
    return count == 1 ? "" : "s";
}
