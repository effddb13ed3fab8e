#include "options.h"

#include "../commands.h"

#include <ctype.h>
#include <errno.h>
#include <getopt.h>
#include <sched.h>
#include <stddef.h>
#include <stdio.h>
#include <strings.h>

#define DEFAULT_TIMEOUT 10.0
#define MOST_DEFAULT_THREADS 8U
#define MAX_EXTRAS 4U
#define MAX_AT_FRAMES 1000000U
#define FIRST_CODE 256

enum kind {
    KIND_HEADING,
    KIND_FLAG,
    KIND_PATH,
    KIND_NUMBER,
    KIND_SIZE,
    KIND_TIMEOUT,
    KIND_AT,
    KIND_ALLOW,
    KIND_CHOICE,
};

#define FIELD(name) offsetof(struct run_options, name)
#define HEADING(text) .help = (text), .kind = KIND_HEADING
#define LIVE .live_only = true

/* The one list of run options, for parsing and for --help. */
static const struct row {
    const char *name, *argument, *help;
    enum kind kind;
    uint32_t field; /* an offset in struct run_options */
    uint32_t low, high;
    bool live_only;
} rows[] = {
    /* clang-format off */
    { HEADING("Running") },
    { "headless", NULL, "no window and no frame pacing; implied with no display", KIND_FLAG,
      .field = FIELD(headless) },
    { "frames", "N", "end the run, successfully, as soon as frame N exists", KIND_NUMBER,
      .field = FIELD(frames), 1, UINT32_MAX },
    { "timeout", "SECONDS", "how long a headless run may go without a frame (10; 0 for ever)",
      .kind = KIND_TIMEOUT },
    { "threads", "N", "render threads; the picture does not depend on it", KIND_NUMBER,
      .field = FIELD(threads), 1, 64 },
    { "render", "early|late", "late renders a scene only when a wait forces it", KIND_CHOICE,
      FIELD(render), LIVE },
    { "cable", "vga|rgb|composite", "what the console is plugged into (vga)", KIND_CHOICE,
      FIELD(cable), LIVE },
    { "romdisk", "DIR", "what /rd/ means", KIND_PATH, FIELD(romdisk), LIVE },
    { "cd", "DIR", "what /cd/ means", KIND_PATH, FIELD(cd), LIVE },
    { "pc", "DIR", "what /pc/ means", KIND_PATH, FIELD(pc), LIVE },
    { "input", "FILE", "play pad events, one a line, such as `30 press a`", KIND_PATH,
      FIELD(input), LIVE },
    { "record-input", "FILE", "write the run's pad events in that form", KIND_PATH,
      FIELD(record_input), LIVE },

    { HEADING("Checking") },
    { "strict", NULL, "fail on warnings too", KIND_FLAG, .field = FIELD(strict) },
    { "allow", "RULE[:FILE[:LINE]]", "silence a finding; may be repeated", .kind = KIND_ALLOW },
    { "no-check", NULL, "turn checking off", KIND_FLAG, .field = FIELD(no_check) },
    { "trap", NULL, "stop in the debugger at each finding that fails", KIND_FLAG, FIELD(trap), LIVE },
    { "heap-limit", "SIZE", "shrink the texture heap, such as 512K or 2M", KIND_SIZE,
      FIELD(heap_limit), LIVE },
    { "fail-allocation", "N", "make the Nth pvr_mem_malloc fail", KIND_NUMBER,
      FIELD(fail_allocation), 1, UINT32_MAX, LIVE },
    { "vram-budget", "SIZE", "fail if the texture heap ever holds more", KIND_SIZE,
      .field = FIELD(vram_budget) },
    { "vertex-budget", "SIZE", "fail if a scene needs more of the vertex buffer", KIND_SIZE,
      .field = FIELD(vertex_budget) },

    { HEADING("Golden pictures") },
    { "golden", "DIR", "compare frames with DIR/frame-000030.png", KIND_PATH,
      .field = FIELD(golden) },
    { "at", "1,30,40-45", "which frames (the last)", .kind = KIND_AT },
    { "targets", NULL, "also compare what those frames render to textures", KIND_FLAG,
      .field = FIELD(targets) },
    { "tolerance", "N", "levels of 255 that a channel may differ by (0)", KIND_NUMBER,
      .field = FIELD(tolerance), 0, 255 },
    { "update", NULL, "write the golden pictures instead", KIND_FLAG, .field = FIELD(update) },
    { "out", "DIR", "where mismatch pictures go (pvrsim-out)", KIND_PATH, .field = FIELD(out) },

    { HEADING("Results") },
    { "screenshot", "FILE.png", "the last frame, however the run ended", KIND_PATH,
      .field = FIELD(screenshot) },
    { "capture", "FILE.pvrcap", "record the run", KIND_PATH, .field = FIELD(capture) },
    { "report", "FILE.json", "results as JSON", KIND_PATH, .field = FIELD(report) },
    { "junit", "FILE.xml", "results as JUnit XML", KIND_PATH, .field = FIELD(junit) },
    { "html", "FILE.html", "results as one self-contained page", KIND_PATH, .field = FIELD(html) },
    /* clang-format on */
};

static void print_help(const struct run_command *command)
{
    fputs(command->usage, stdout);
    for (const struct row *row = rows; row < rows + COUNT_OF(rows); row++) {
        if (row->kind == KIND_HEADING) {
            printf("\n%s:\n", row->help);
        } else if (!(row->live_only && command->replays)) {
            char spelled[64];
            snprintf(spelled, sizeof spelled, "--%s %s", row->name,
                     row->argument ? row->argument : "");
            printf("  %-27s %s\n", spelled, row->help);
        }
    }
    puts("\nExit status, the first that applies: 2 bad usage, input or output; 3 the program\n"
         "crashed, hung or exited non-zero; 1 an error-level finding or a picture that differs;\n"
         "0 passed.");
}

/* Digits only: strtoull alone would take "-1" for a huge number. */
static bool read_number(const char **text, uint32_t low, uint32_t high, uint32_t *number)
{
    *text += strspn(*text, " ");
    if (!isdigit((uint8_t)(*text)[0]))
        return false;
    char *end;
    unsigned long long value = strtoull(*text, &end, 10);
    *text = end + strspn(end, " ");
    *number = (uint32_t)value;
    return value >= low && value <= high;
}

static bool read_size(const char *text, uint32_t *size)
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
    end += strspn(end, " ");
    for (size_t i = 0; i < COUNT_OF(units); i++) {
        double bytes = amount * units[i].bytes;
        if (!strcasecmp(end, units[i].suffix) && bytes >= 1 && bytes <= UINT32_MAX) {
            *size = (uint32_t)bytes;
            return true;
        }
    }
    return false;
}

static int refuse(const struct row *row, const char *wanted, const char *text)
{
    return command_error("--%s takes %s, not \"%s\"", row->name, wanted, text);
}

static int read_frame_list(struct run_options *options, const struct row *row, const char *list)
{
    const char *text = list;
    do {
        uint32_t first = 0;
        bool valid = read_number(&text, 1, UINT32_MAX, &first);
        uint32_t last = first;
        if (valid && *text == '-') {
            text++;
            valid = read_number(&text, first, UINT32_MAX, &last);
        }
        if (!valid || (*text && *text != ','))
            return refuse(row, "frames counted from 1, such as 1,30,40-45", list);
        if (options->at.count + (last - first) >= MAX_AT_FRAMES)
            return command_error("--at names more than the limit of %u frames", MAX_AT_FRAMES);
        for (uint64_t frame = first; frame <= last; frame++)
            if (!ARRAY_PUSH(&options->at, (uint32_t)frame))
                return command_error("%s", strerror(ENOMEM));
    } while (*text++ == ',');
    return RUN_CONTINUE;
}

static int read_timeout(struct run_options *options, const struct row *row, const char *text)
{
    char *end;
    options->timeout = strtod(text, &end);
    options->timeout_given = true;
    bool valid = end != text && !*end && options->timeout >= 0 && options->timeout <= 1e9;
    return valid ? RUN_CONTINUE : refuse(row, "a number of seconds", text);
}

static int read_choice(const char **field, const struct row *row, const char *text)
{
    static const struct {
        const char *option, *word;
    } choices[] = {
        { "render", "early" }, { "render", "late" },     { "cable", "vga" },
        { "cable", "rgb" },    { "cable", "composite" },
    };
    for (size_t i = 0; i < COUNT_OF(choices); i++) {
        if (!strcmp(row->name, choices[i].option) && !strcasecmp(text, choices[i].word)) {
            *field = choices[i].word;
            return RUN_CONTINUE;
        }
    }
    return refuse(row, row->argument, text);
}

bool run_read_number(const char *option, const char *text, uint32_t low, uint32_t high,
                     uint32_t *number)
{
    const char *rest = text;
    if (read_number(&rest, low, high, number) && !*rest)
        return true;
    command_error("--%s takes a whole number from %u to %u, not \"%s\"", option, low, high, text);
    return false;
}

static int take_option(struct run_options *options, const struct row *row, const char *text)
{
    void *field = (char *)options + row->field;
    switch (row->kind) {
    case KIND_PATH:
        *(const char **)field = text;
        return *text ? RUN_CONTINUE : refuse(row, "a path", text);
    case KIND_NUMBER:
        return run_read_number(row->name, text, row->low, row->high, field) ? RUN_CONTINUE
                                                                            : EXIT_USAGE;
    case KIND_SIZE:
        return read_size(text, field) ? RUN_CONTINUE
                                      : refuse(row, "a size such as 65536, 512K or 1.5M", text);
    case KIND_TIMEOUT:
        return read_timeout(options, row, text);
    case KIND_AT:
        return read_frame_list(options, row, text);
    case KIND_ALLOW:
        return ARRAY_PUSH(&options->allow, text) ? RUN_CONTINUE
                                                 : command_error("%s", strerror(ENOMEM));
    case KIND_CHOICE:
        return read_choice(field, row, text);
    default:
        *(bool *)field = true;
        return RUN_CONTINUE;
    }
}

static int ascending(const void *left, const void *right)
{
    uint32_t a = *(const uint32_t *)left, b = *(const uint32_t *)right;
    return (a > b) - (a < b);
}

static int settle(struct run_options *options)
{
    const char *needs_golden = options->update         ? "update"
                               : options->at.count > 0 ? "at"
                               : options->targets      ? "targets"
                                                       : NULL;
    if (needs_golden && !options->golden)
        return command_error("--%s needs --golden DIR", needs_golden);
    if (options->at.count > 0) {
        uint32_t *frames = options->at.items;
        qsort(frames, options->at.count, sizeof *frames, ascending);
        size_t kept = 1;
        for (size_t i = 1; i < options->at.count; i++)
            if (frames[i] != frames[kept - 1])
                frames[kept++] = frames[i];
        options->at.count = kept;
    }
    return RUN_CONTINUE;
}

/* An option's code is FIRST_CODE plus its row; a command's own follow the rows. */
static void list_options(struct option *list, const struct run_command *command)
{
    *list++ = (struct option){ "help", no_argument, NULL, 'h' };
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        if (rows[i].name)
            *list++ = (struct option){ rows[i].name, rows[i].argument != NULL, NULL,
                                       FIRST_CODE + (int)i };
    for (size_t i = 0; i < command->extra_count && i < MAX_EXTRAS; i++)
        *list++ = (struct option){ command->extras[i].name, command->extras[i].value != NULL, NULL,
                                   FIRST_CODE + (int)(COUNT_OF(rows) + i) };
}

int run_refuse_option(int getopt_code, char *const *argv)
{
    if (getopt_code == ':')
        return command_error("%s needs a value", argv[optind - 1]);
    char letter[] = { '-', (char)optopt, '\0' };
    return command_error("%s is not an option of `pvrsim %s`; --help lists them",
                         optopt > 0 && optopt < FIRST_CODE ? letter : argv[optind - 1], argv[0]);
}

static int take_code(struct run_options *options, const struct run_command *command, int code,
                     char **argv)
{
    if (code == 'h') {
        print_help(command);
        return EXIT_PASSED;
    }
    if (code < FIRST_CODE)
        return run_refuse_option(code, argv);
    size_t index = (size_t)code - FIRST_CODE;
    if (index >= COUNT_OF(rows)) {
        const struct run_extra_option *extra = &command->extras[index - COUNT_OF(rows)];
        if (extra->value)
            *extra->value = optarg;
        else
            *extra->given = true;
        return RUN_CONTINUE;
    }
    if (rows[index].live_only && command->replays)
        return command_error("--%s needs a running program, and a capture has none",
                             rows[index].name);
    return take_option(options, &rows[index], optarg);
}

/* It is the program's by rule, but a misplaced --frames would leave a run going for ever. */
static void point_out_late_option(char *const *arguments)
{
    for (; *arguments; arguments++) {
        for (const struct row *row = rows; row < rows + COUNT_OF(rows); row++) {
            if (row->name && !strncmp(*arguments, "--", 2) && !strcmp(*arguments + 2, row->name)) {
                command_error("note: %s follows the program's name, so it goes to the program",
                              *arguments);
                return;
            }
        }
    }
}

int run_options_parse(struct run_options *options, const struct run_command *command, int argc,
                      char **argv)
{
    *options = (struct run_options){ .out = "pvrsim-out", .timeout = DEFAULT_TIMEOUT };
    struct option list[COUNT_OF(rows) + MAX_EXTRAS + 2] = { 0 };
    list_options(list, command);

    const char *letters = command->program_follows ? "+:h" : ":h";
    optind = 0;
    for (int code; (code = getopt_long(argc, argv, letters, list, NULL)) != -1;) {
        int status = take_code(options, command, code, argv);
        if (status != RUN_CONTINUE)
            return status;
    }
    if (command->program_follows && strcmp(argv[optind - 1], "--") != 0)
        point_out_late_option(argv + optind);
    for (int i = optind; i <= argc; i++)
        if (!ARRAY_PUSH(&options->operands, argv[i]))
            return command_error("%s", strerror(ENOMEM));
    options->operands.count--;
    return settle(options);
}

void run_options_free(struct run_options *options)
{
    free(options->at.items);
    free(options->allow.items);
    free(options->operands.items);
}

uint32_t run_threads(const struct run_options *options)
{
    if (options->threads)
        return options->threads;
    cpu_set_t allowed;
    uint32_t count = sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : 1;
    return count < MOST_DEFAULT_THREADS ? count : MOST_DEFAULT_THREADS;
}
