#include "options.h"

#include "commands.h"

#include "support/phrase.h"

#include <getopt.h>
#include <stdio.h>

#define MAX_ROWS 96U
#define FIRST_CODE 256 /* a long option's code is this plus its place among the entries */
#define WIDEST_TERM 27

/* The rows of all a command's tables, in order. */
struct entries {
    struct entry {
        const struct option_row *row;
        const struct options_table *table;
    } items[MAX_ROWS];
    size_t count;
};

static bool is_left_out(const struct entry *entry)
{
    return entry->row->tags & entry->table->without;
}

static struct entries list_entries(const struct syntax *syntax, bool all)
{
    struct entries entries = { 0 };
    for (size_t i = 0; i < OPTIONS_MAX_TABLES && syntax->tables[i].rows; i++) {
        struct entry entry = { syntax->tables[i].rows, &syntax->tables[i] };
        for (; entry.row->help && entries.count < MAX_ROWS; entry.row++)
            if (all || !is_left_out(&entry))
                entries.items[entries.count++] = entry;
    }
    return entries;
}

/* Such as "-o, --output FILE", "--linear, --stride" or "--dither[=N]". */
static struct phrase term(const struct option_row *row)
{
    struct phrase said = phrase_format("--%s", row->name);
    if (row->letter)
        said = phrase_format("-%c, %s", row->letter, said.text);
    if (row->alias)
        said = phrase_format("%s, --%s", said.text, row->alias);
    if (row->value)
        said = phrase_format(row->implied ? "%s[=%s]" : "%s %s", said.text, row->value);
    return said;
}

/* Each line after the first starts with `lead`. */
static void print_lines(const char *text, const char *lead)
{
    for (; *text; text++) {
        putchar(*text);
        if (*text == '\n')
            fputs(lead, stdout);
    }
    putchar('\n');
}

static void print_help(const struct syntax *syntax, const struct entries *entries)
{
    int width = 0;
    for (const struct entry *at = entries->items; at < entries->items + entries->count; at++) {
        int length = at->row->name ? (int)strlen(term(at->row).text) : 0;
        width = length > width && length <= WIDEST_TERM ? length : width;
    }
    struct phrase margin = phrase_format("%*s", width + 4, "");

    fputs("Usage: pvrsim ", stdout);
    print_lines(syntax->usage, "       pvrsim ");
    printf("\n%s\n", syntax->about);
    for (const struct entry *at = entries->items; at < entries->items + entries->count; at++) {
        if (!at->row->name) {
            printf("\n%s:\n", at->row->help);
            continue;
        }
        if (at == entries->items)
            putchar('\n');
        if (printf("  %-*s", width, term(at->row).text) > width + 2)
            printf("\n%s", margin.text);
        else
            fputs("  ", stdout);
        print_lines(at->row->help, margin.text);
    }
    if (syntax->notes)
        printf("\n%s\n", syntax->notes);
}

/* `Quoted` words become bold, and an empty line a new paragraph. */
static void print_roff(const char *before, const char *text, const char *newline)
{
    bool bold = false;
    printf("%s\\&", before);
    for (; *text; text++) {
        if (*text == '`')
            fputs((bold = !bold) ? "\\fB" : "\\fR", stdout);
        else if (*text == '-' || *text == '\\')
            fputs(*text == '-' ? "\\-" : "\\e", stdout);
        else if (*text == '\n')
            printf("%s\\&", text[1] == '\n' && *++text ? "\n.PP\n" : newline);
        else
            putchar(*text);
    }
    puts("\\fR");
}

static void print_man(const struct syntax *syntax, const struct entries *entries)
{
    print_roff("\\fBpvrsim ", syntax->usage, "\n.br\npvrsim ");
    print_roff(".PP\n", syntax->about, "\n");
    const char *home = NULL;
    for (const struct entry *at = entries->items; at < entries->items + entries->count; at++) {
        if (at->table->home && at->table->home != home)
            printf(".PP\nAs under \\fBpvrsim %s\\fR:\n", at->table->home);
        home = at->table->home;
        if (home && at->row->name) {
            print_roff("\\-\\-", at->row->name, "\n");
        } else if (at->row->name) {
            print_roff(".TP\n\\fB", term(at->row).text, "\n");
            print_roff("", at->row->help, "\n");
        } else if (!home) {
            print_roff(".PP\n\\fI", at->row->help, "\n");
        }
    }
    if (syntax->notes)
        print_roff(".PP\n", syntax->notes, "\n");
}

/* An option a line, with the value that the next word must be. */
static void print_completion(const struct entries *entries)
{
    for (size_t i = 0; i < entries->count; i++) {
        const struct option_row *row = entries->items[i].row;
        if (row->name)
            printf("--%s %s\n", row->name, row->value && !row->implied ? row->value : "");
    }
}

bool options_help(const struct syntax *syntax, const char *word)
{
    struct entries entries = list_entries(syntax, false);
    if (!strcmp(word, "--help") || !strcmp(word, "-h"))
        print_help(syntax, &entries);
    else if (!strcmp(word, "--help=man"))
        print_man(syntax, &entries);
    else if (!strcmp(word, "--help=completion"))
        print_completion(&entries);
    else
        return false;
    return true;
}

/* The entries as getopt_long wants them. */
struct spellings {
    struct option names[2 * MAX_ROWS + 2];
    char letters[3 * MAX_ROWS + 4];
};

static void spell(struct spellings *spellings, const struct entries *entries, bool program_follows)
{
    struct option *name = spellings->names;
    char *letter = stpcpy(spellings->letters, program_follows ? "+:h" : ":h");
    *name++ = (struct option){ "help", optional_argument, NULL, 'h' };
    for (size_t i = 0; i < entries->count; i++) {
        const struct option_row *row = entries->items[i].row;
        int colons = !row->value    ? no_argument
                     : row->implied ? optional_argument
                                    : required_argument;
        if (row->name)
            *name++ = (struct option){ row->name, colons, NULL, FIRST_CODE + (int)i };
        if (row->alias)
            *name++ = (struct option){ row->alias, colons, NULL, FIRST_CODE + (int)i };
        if (row->letter)
            letter += sprintf(letter, "%c%.*s", row->letter, colons, "::");
    }
}

static const struct entry *find_entry(const struct entries *entries, int code)
{
    for (size_t i = 0; i < entries->count; i++)
        if (code == FIRST_CODE + (int)i || code == entries->items[i].row->letter)
            return &entries->items[i];
    return NULL;
}

static bool refuse(int code, char *const *argv, struct failure *failure)
{
    const char *word = argv[optind - 1];
    if (code == ':')
        return FAIL(failure, "%s needs a value", word);
    if (optopt >= FIRST_CODE)
        return FAIL(failure, "%.*s takes no value", (int)strcspn(word, "="), word);
    char letter[] = { '-', (char)optopt, '\0' };
    return FAIL(failure, "%s is not an option of `pvrsim %s`; --help lists them",
                optopt ? letter : word, argv[0]);
}

static bool take(const struct entry *entry, void *request, struct failure *failure)
{
    const struct option_row *row = entry->row;
    if (is_left_out(entry))
        return FAIL(failure, "--%s %s", row->name, entry->table->why_not);
    const char *text = !row->value ? "true" : optarg ? optarg : row->implied;
    return option_set(row, text, (char *)request + entry->table->offset, failure) ||
           FAIL(failure, "--%s %s", row->name, failure->message);
}

int options_parse(const struct syntax *syntax, void *request, int argc, char **argv,
                  struct operands *operands)
{
    struct entries entries = list_entries(syntax, true);
    struct spellings spellings = { 0 };
    spell(&spellings, &entries, syntax->program_follows);

    int status = OPTIONS_PARSED;
    optind = 0;
    for (int code;
         (code = getopt_long(argc, argv, spellings.letters, spellings.names, NULL)) > 0;) {
        if (code == 'h' && status == OPTIONS_PARSED) {
            if (!optarg || !options_help(syntax, argv[optind - 1]))
                options_help(syntax, "--help");
            status = EXIT_PASSED;
        }
        const struct entry *entry = find_entry(&entries, code);
        struct failure failure;
        if (!(entry ? take(entry, request, &failure) : refuse(code, argv, &failure)) &&
            status == OPTIONS_PARSED)
            status = command_error("%s", failure.message);
    }
    *operands = (struct operands){ argv + optind, (size_t)(argc - optind) };
    return status;
}
