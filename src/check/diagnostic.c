#include "check/diagnostic.h"

#include "check/rule.h"

#include <inttypes.h>
#include <stdlib.h>

#define BOLD "\033[1m"
#define PLAIN "\033[0m"

struct printer {
    FILE *stream;
    diagnostic_site_lookup *lookup;
    void *user;
    bool color;
};

static void print_text(FILE *stream, const char *text)
{
    for (const uint8_t *c = (const uint8_t *)text; *c; c++) {
        /* U+0080 to U+009F are control characters too. */
        if (c[0] == 0xC2 && c[1] >= 0x80 && c[1] <= 0x9F)
            fprintf(stream, "\\u%04x", *++c);
        else if (*c < 0x20 || *c == 0x7F)
            fprintf(stream, "\\x%02x", *c);
        else
            fputc(*c, stream);
    }
}

static void print_style(const struct printer *printer, const char *style)
{
    if (printer->color)
        fputs(style, printer->stream);
}

static void print_heading(const struct printer *printer, uint32_t site_number,
                          enum finding_severity severity)
{
    struct site site = { .file = "" };
    if (site_number != SITE_UNKNOWN)
        site = printer->lookup(printer->user, site_number);

    print_style(printer, BOLD);
    if (*site.file) {
        print_text(printer->stream, site.file);
        fprintf(printer->stream, ":%" PRIu32, site.line);
    } else if (site.function && *site.function) {
        print_text(printer->stream, site.function);
        fputs("()", printer->stream);
    } else {
        fputs("pvrsim", printer->stream);
    }
    fputs(": ", printer->stream);
    print_style(printer, severity == FINDING_ERROR     ? "\033[31m"
                         : severity == FINDING_WARNING ? "\033[35m"
                                                       : "\033[36m");
    fprintf(printer->stream, "%s: ", rule_severity_name(severity));
    print_style(printer, PLAIN);
}

static void print_finding(FILE *stream, const struct finding *finding,
                          diagnostic_site_lookup *lookup, void *user, bool color)
{
    const struct printer printer = { stream, lookup, user, color };

    print_heading(&printer, finding->site, finding->severity);
    print_text(stream, finding->message);
    fputs(" [", stream);
    print_text(stream, finding->rule);
    fputs("]\n", stream);

    for (uint32_t i = 0; i < finding->related_count && i < FINDING_MAX_RELATED; i++) {
        print_heading(&printer, finding->related[i].site, FINDING_NOTE);
        print_text(stream, finding->related[i].message);
        fputc('\n', stream);
    }

    if (*finding->help) {
        print_style(&printer, BOLD "\033[32m");
        fputs("help: ", stream);
        print_style(&printer, PLAIN);
        print_text(stream, finding->help);
        fputc('\n', stream);
    }
}

/* In one write, because the program shares stderr and may be printing too. */
void diagnostic_print(FILE *stream, const struct finding *finding, diagnostic_site_lookup *lookup,
                      void *user, bool color)
{
    char *text = NULL;
    size_t length = 0;
    FILE *whole = open_memstream(&text, &length);
    print_finding(whole ? whole : stream, finding, lookup, user, color);
    if (whole && fclose(whole) == 0)
        fwrite(text, 1, length, stream);
    free(text);
}
