#include "check/diagnostic.h"

#include "check/rule.h"

#include <inttypes.h>
#include <stdlib.h>

#define MAX_CALLERS 10U

#define BOLD "\033[1m"
#define PLAIN "\033[0m"

struct printer {
    FILE *stream;
    site_lookup *lookup;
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

static struct site look_up(const struct printer *printer, uint32_t site)
{
    return site == SITE_UNKNOWN ? (struct site){ .file = "", .function = "" }
                                : printer->lookup(printer->user, site);
}

static void print_place(FILE *stream, const struct site *site)
{
    if (*site->file) {
        print_text(stream, site->file);
        fprintf(stream, ":%" PRIu32, site->line);
    } else if (*site->function) {
        print_text(stream, site->function);
        fputs("()", stream);
    } else {
        fputs("pvrsim", stream);
    }
}

static void print_callers(const struct printer *printer, uint32_t caller)
{
    for (uint32_t shown = 0; caller != SITE_UNKNOWN; shown++) {
        if (shown == MAX_CALLERS) {
            fputs("    ...\n", printer->stream);
            return;
        }
        struct site site = look_up(printer, caller);
        fputs("    called from ", printer->stream);
        print_place(printer->stream, &site);
        if (*site.file && *site.function) {
            fputs(", in ", printer->stream);
            print_text(printer->stream, site.function);
        }
        fputc('\n', printer->stream);
        caller = site.caller;
    }
}

static void print_heading(const struct printer *printer, uint32_t site_number,
                          enum finding_severity severity)
{
    struct site site = look_up(printer, site_number);
    print_style(printer, BOLD);
    print_place(printer->stream, &site);
    fputs(": ", printer->stream);
    print_style(printer, severity == FINDING_ERROR     ? "\033[31m"
                         : severity == FINDING_WARNING ? "\033[35m"
                                                       : "\033[36m");
    fprintf(printer->stream, "%s: ", finding_severity_name(severity));
    print_style(printer, PLAIN);
}

static void print_finding(FILE *stream, const struct finding *finding, site_lookup *lookup,
                          void *user, bool color)
{
    const struct printer printer = { stream, lookup, user, color };

    print_heading(&printer, finding->site, finding->severity);
    print_text(stream, finding->message);
    fputs(" [", stream);
    print_text(stream, finding->rule);
    fputs("]\n", stream);
    uint32_t caller = look_up(&printer, finding->site).caller;
    print_callers(&printer, caller);

    for (uint32_t i = 0; i < finding->related_count && i < FINDING_MAX_RELATED; i++) {
        print_heading(&printer, finding->related[i].site, FINDING_NOTE);
        print_text(stream, finding->related[i].message);
        fputc('\n', stream);
        uint32_t related_caller = look_up(&printer, finding->related[i].site).caller;
        if (related_caller != caller)
            print_callers(&printer, related_caller);
    }

    if (finding->cause && *finding->cause) {
        fputs("cause: ", stream);
        print_text(stream, finding->cause);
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
void diagnostic_print(FILE *stream, const struct finding *finding, site_lookup *lookup, void *user,
                      bool color)
{
    char *text = NULL;
    size_t length = 0;
    FILE *whole = open_memstream(&text, &length);
    print_finding(whole ? whole : stream, finding, lookup, user, color);
    if (whole && fclose(whole) == 0)
        fwrite(text, 1, length, stream);
    free(text);
}
