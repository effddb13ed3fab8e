#include "run/scenarios.h"

#include "support/file.h"
#include "support/phrase.h"
#include "support/text.h"

#include <ctype.h>
#include <errno.h>
#include <ini.h>
#include <strings.h>

#define BLANKS " \t\v\f"

/* The two keys that are not run options. */
struct launch {
    const char *program, *args;
};

static const struct option_row launch_rows[] = {
    { "program", "FILE", "what to run", OPTION_PATH(struct launch, program) },
    { "args", "WORDS", "its arguments", OPTION_TEXT(struct launch, args) },
    { 0 },
};

struct setting {
    const struct option_row *row;
    bool launches; /* the row is one of launch_rows */
    const char *value;
    uint32_t line;
};

typedef ARRAY(struct setting) setting_list;

struct reader {
    struct scenarios *scenarios;
    struct text_lines lines;
    setting_list common, own; /* before the first section; of the latest */
    struct failure *failure;  /* the latest */
    struct failure first_failure;
    uint32_t failed_line;
};

/*
 * Always false. The message is in the failure already. Reading goes on, to find the reports that an
 * earlier test left, which must not go on saying that it passed.
 */
static bool fail_at(struct reader *reader, uint32_t line)
{
    if (!reader->failed_line) {
        reader->failed_line = line;
        reader->first_failure = *reader->failure;
    }
    return false;
}

#define FAIL_AT(reader, line, ...) \
    (failure_format((reader)->failure, __VA_ARGS__), fail_at(reader, line))

/* The scenarios free it. NULL if memory ran out, for the string or here. */
static char *keep(struct reader *reader, char *string)
{
    if (string && ARRAY_PUSH(&reader->scenarios->strings, string))
        return string;
    free(string);
    FAIL_AT(reader, reader->lines.number, "%s", strerror(ENOMEM));
    return NULL;
}

/* As a shell splits words, with quotes and backslashes, but with nothing expanded. */
static bool split_args(struct scenario *scenario, char *text, struct failure *failure)
{
    while (*(text += strspn(text, BLANKS))) {
        char *word = text, *end = text, quote = '\0';
        for (; *text && (quote || !strchr(BLANKS, *text)); text++) {
            if (*text == '\\' && quote != '\'' && text[1] && (!quote || strchr("\\\"", text[1])))
                *end++ = *++text;
            else if (quote ? *text == quote : *text == '"' || *text == '\'')
                quote = quote ? '\0' : *text;
            else
                *end++ = *text;
        }
        text += *text != '\0';
        *end = '\0';
        if (quote)
            return FAIL(failure, "its args have a quote that is not closed");
        if (!ARRAY_PUSH(&scenario->words, word))
            return FAIL(failure, "%s", strerror(ENOMEM));
    }
    return true;
}

static const struct setting *find_setting(const setting_list *list, const struct option_row *row)
{
    for (size_t i = 0; i < list->count; i++)
        if (list->items[i].row == row && row->read != option_append)
            return &list->items[i];
    return NULL;
}

static bool apply(struct reader *reader, const struct setting *setting, struct run_options *options,
                  struct launch *launch)
{
    return option_set(setting->row, setting->value, setting->launches ? (void *)launch : options,
                      reader->failure) ||
           FAIL_AT(reader, setting->line, "%s %s", setting->row->name, reader->failure->message);
}

/* Pictures are named by frame alone, so each scenario has a folder under the common one. */
static void give_own_out(struct reader *reader, struct scenario *scenario)
{
    char *out = keep(reader, text_path(scenario->options.out, scenario->name, ""));
    if (!out)
        return;
    char *name = out + strlen(out) - strlen(scenario->name);
    for (char *c = name; *c; c++)
        if (*c == '/' || (c == name && *c == '.'))
            *c = '_';
    scenario->options.out = out;
}

static bool set_words(struct reader *reader, struct scenario *scenario, const struct launch *launch)
{
    struct failure *failure = reader->failure;
    char *args = keep(reader, strdup(launch->args));
    if (!launch->program)
        return FAIL(failure, "it has no program, such as `program = build-pvrsim/game.elf`");
    if (!args || !ARRAY_PUSH(&scenario->words, (char *)launch->program))
        return FAIL(failure, "%s", strerror(ENOMEM));
    return split_args(scenario, args, failure) &&
           (ARRAY_PUSH(&scenario->words, NULL) || FAIL(failure, "%s", strerror(ENOMEM)));
}

/* Its own keys replace the common ones, except that `allow` adds. */
static void close_section(struct reader *reader)
{
    struct scenarios *scenarios = reader->scenarios;
    if (scenarios->list.count == 0)
        return;
    struct scenario *scenario = &scenarios->list.items[scenarios->list.count - 1];
    struct run_options *options = &scenario->options;
    struct launch launch = { .args = "" };
    for (size_t i = 0; i < reader->common.count; i++) {
        const struct setting *common = &reader->common.items[i];
        if (!find_setting(&reader->own, common->row))
            apply(reader, common, options, &launch);
    }
    options->report = options->junit = options->html = NULL;
    give_own_out(reader, scenario);
    for (size_t i = 0; i < reader->own.count; i++)
        apply(reader, &reader->own.items[i], options, &launch);
    reader->own.count = 0;
    options->headless = true;
    if (!set_words(reader, scenario, &launch) || !run_options_settle(options, reader->failure))
        FAIL_AT(reader, scenario->line, "[%s]: %s", scenario->name, reader->failure->message);
}

static char *trim(char *text)
{
    text += strspn(text, BLANKS);
    for (size_t length = strlen(text); length > 0 && strchr(BLANKS, text[length - 1]);)
        text[--length] = '\0';
    return text;
}

static void open_section(struct reader *reader, char *line)
{
    uint32_t number = reader->lines.number;
    char *last = line + strlen(line) - 1;
    close_section(reader);
    if (*last == ']')
        *last = '\0';
    else
        FAIL_AT(reader, number, "expected a scenario's [name], alone on its line");
    struct scenario scenario = { .name = trim(line + 1),
                                 .line = number,
                                 .options = RUN_OPTIONS_NONE };
    const struct scenario *earlier = scenarios_find(reader->scenarios, scenario.name);
    if (!*scenario.name)
        FAIL_AT(reader, number, "a scenario needs a name");
    if (earlier)
        FAIL_AT(reader, number, "[%s] is on line %u already", scenario.name, earlier->line);
    if (!ARRAY_PUSH(&reader->scenarios->list, scenario))
        FAIL_AT(reader, number, "%s", strerror(ENOMEM));
}

/* NULL if the text starts with no quote, or with one that stays open, as in "Bob's". */
static char *find_closing_quote(char *text)
{
    if (*text != '"' && *text != '\'')
        return NULL;
    char *c = text + 1;
    while (*c && *c != *text)
        c += *text == '"' && *c == '\\' && c[1] ? 2 : 1;
    return *c ? c : NULL;
}

/* From a # or ; that starts a word outside quotes. */
static char *cut_comment(char *line)
{
    for (char *c = line; *c; c++) {
        char *closing = find_closing_quote(c);
        if (closing) {
            c = closing;
        } else if (*c == '\\' && c[1]) {
            c++;
        } else if (strchr("#;", *c) && (c == line || strchr(BLANKS, c[-1]))) {
            *c = '\0';
            break;
        }
    }
    return trim(line);
}

/* inih is not shown the sections: it would drop one that has no key, and cut a long name. */
static char *read_line(char *buffer, int size, void *user)
{
    struct reader *reader = user;
    char *line = text_next_line(&reader->lines);
    if (!line)
        return NULL;
    line = cut_comment(line);
    if (*line == '[') {
        open_section(reader, line);
        *line = '\0';
    }
    if (snprintf(buffer, (size_t)size, "%s", line) > (int)SCENARIOS_MAX_LINE) {
        FAIL_AT(reader, reader->lines.number, "the line is longer than the limit of %u bytes",
                SCENARIOS_MAX_LINE);
        *buffer = '\0';
    }
    return buffer;
}

/* Also as --max-frames or MAX_FRAMES. */
static struct setting find_key(const char *key)
{
    struct phrase name = phrase_format("%s", key + strspn(key, "-"));
    for (char *c = name.text; *c; c++)
        *c = *c == '_' ? '-' : (char)tolower((uint8_t)*c);
    const struct option_row *row = option_find(launch_rows, name.text);
    return (struct setting){ row ? row : option_find(run_option_rows, name.text), .launches = row };
}

static char *copy_value(const struct option_row *row, const char *value)
{
    size_t length = strlen(value);
    bool quoted = length > 1 && strchr("\"'", *value) && value[length - 1] == *value;
    return quoted && strcmp(row->name, "args") != 0 ? strndup(value + 1, length - 2)
                                                    : strdup(value);
}

static int take_key(void *user, const char *section, const char *key, const char *value)
{
    (void)section;
    struct reader *reader = user;
    bool common = reader->scenarios->list.count == 0;
    setting_list *list = common ? &reader->common : &reader->own;
    struct setting setting = find_key(key);
    uint32_t line = setting.line = reader->lines.number;
    if (!setting.row || setting.row->tags & RUN_BY_HAND)
        return FAIL_AT(reader, line,
                       "\"%s\" is not a key of a scenario; those are program, args and the options "
                       "of `pvrsim run --help` except watch, as in `frames = 60`",
                       key);
    const struct setting *earlier = find_setting(list, setting.row);
    if (earlier)
        return FAIL_AT(reader, line, "%s is set on line %u already", key, earlier->line);
    setting.value = keep(reader, copy_value(setting.row, value                ? value
                                                         : setting.row->value ? ""
                                                                              : "true"));
    if (!setting.value || !ARRAY_PUSH(list, setting))
        return FAIL_AT(reader, line, "%s", strerror(ENOMEM));
    return !common || apply(reader, &setting, &reader->scenarios->reports, &(struct launch){ 0 });
}

static void keep_only_reports(struct run_options *options)
{
    run_options_free(options);
    *options = (struct run_options){ .report = options->report,
                                     .junit = options->junit,
                                     .html = options->html };
}

bool scenarios_parse(struct scenarios *scenarios, const char *name, const void *bytes, size_t size,
                     struct failure *failure)
{
    *scenarios = (struct scenarios){ 0 };
    if (memchr(bytes, 0, size))
        return FAIL(failure, "%s has a zero byte; save it as UTF-8 text", name);
    struct reader reader = { .scenarios = scenarios, .failure = failure };
    char *text = keep(&reader, strndup(bytes, size));
    if (!text)
        return false;
    reader.lines = (struct text_lines){ text, text + size, 0 };

    ini_max_line = SCENARIOS_MAX_LINE + 8;
    ini_allow_no_value = true;
    ini_allow_inline_comments = ini_stop_on_first_error = false;
    int bad_line = ini_parse_stream(read_line, &reader, take_key, &reader);
    if (bad_line != 0)
        FAIL_AT(&reader, (uint32_t)bad_line, "expected `key = value` or `[name]`");
    close_section(&reader);
    keep_only_reports(&scenarios->reports);
    free(reader.common.items);
    free(reader.own.items);
    if (reader.failed_line)
        return FAIL(failure, "%s:%u: %s", name, reader.failed_line, reader.first_failure.message);
    return scenarios->list.count > 0 ||
           FAIL(failure, "%s has no scenario; a line such as [title] starts one", name);
}

bool scenarios_load(struct scenarios *scenarios, const char *path, struct failure *failure)
{
    uint8_t *bytes;
    size_t size;
    if (!file_read(path, SCENARIOS_MAX_BYTES, &bytes, &size, failure))
        return false;
    bool parsed = scenarios_parse(scenarios, path, bytes, size, failure);
    free(bytes);
    return parsed;
}

void scenarios_free(struct scenarios *scenarios)
{
    for (size_t i = 0; i < scenarios->list.count; i++) {
        run_options_free(&scenarios->list.items[i].options);
        free(scenarios->list.items[i].words.items);
    }
    for (size_t i = 0; i < scenarios->strings.count; i++)
        free(scenarios->strings.items[i]);
    free(scenarios->list.items);
    free(scenarios->strings.items);
}

struct scenario *scenarios_find(const struct scenarios *scenarios, const char *name)
{
    for (size_t i = 0; i < scenarios->list.count; i++)
        if (!strcasecmp(scenarios->list.items[i].name, name))
            return &scenarios->list.items[i];
    return NULL;
}
