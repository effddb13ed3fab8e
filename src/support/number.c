#include "support/number.h"

#include "support/array.h"

#include <errno.h>
#include <strings.h>

static const char *skip_blanks(const char *text)
{
    return text + strspn(text, " \t");
}

bool number_read(const char **text, int64_t low, int64_t high, int64_t *number)
{
    const char *start = skip_blanks(*text);
    char *end;
    errno = 0;
    /* Not base 0, to which 010 is eight. */
    *number = strtoll(start, &end, strncasecmp(start, "0x", 2) ? 10 : 16);
    *text = skip_blanks(end);
    return end != start && errno == 0 && *number >= low && *number <= high;
}

bool number_parse(const char *text, int64_t low, int64_t high, int64_t *number)
{
    return number_read(&text, low, high, number) && !*text;
}

bool number_parse_real(const char *text, double low, double high, double *number)
{
    char *end;
    *number = strtod(text, &end);
    return end != text && !*skip_blanks(end) && *number >= low && *number <= high;
}

bool number_parse_bytes(const char *text, uint32_t *bytes)
{
    static const struct {
        const char *suffix;
        uint32_t bytes;
    } units[] = {
        { "", 1 },           { "B", 1 },        { "K", 1U << 10 },  { "KB", 1U << 10 },
        { "KiB", 1U << 10 }, { "M", 1U << 20 }, { "MB", 1U << 20 }, { "MiB", 1U << 20 },
    };
    char *end;
    double amount = strtod(text, &end);
    const char *unit = skip_blanks(end);
    for (size_t i = 0; i < COUNT_OF(units); i++) {
        double total = amount * units[i].bytes;
        size_t length = strlen(units[i].suffix);
        if (!strncasecmp(unit, units[i].suffix, length) && !*skip_blanks(unit + length) &&
            total >= 1 && total <= UINT32_MAX) {
            *bytes = (uint32_t)total;
            return true;
        }
    }
    return false;
}
