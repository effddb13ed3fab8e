#include "run/options.h"

#include "support/file.h"
#include "support/number.h"
#include "support/phrase.h"

#include <ctype.h>
#include <errno.h>
#include <limits.h>
#include <sched.h>
#include <sys/stat.h>

#define DEFAULT_TIMEOUT 10.0F
#define MOST_DEFAULT_THREADS 8U

static bool read_frames(const struct option_row *row, const char *list, void *field,
                        struct failure *failure)
{
    (void)row;
    const char *text = list;
    do {
        int64_t first, last;
        bool valid = number_read(&text, 1, UINT32_MAX, &first);
        last = first;
        if (valid && *text == '-') {
            text++;
            valid = number_read(&text, first, UINT32_MAX, &last);
        }
        if (!valid || (*text && *text != ','))
            return option_refuse("frames counted from 1, such as 1,30,40-45", list, failure);
        if (!ARRAY_PUSH((frame_ranges *)field, (struct frame_range){ first, last }))
            return FAIL(failure, "ran out of memory");
    } while (*text++ == ',');
    return true;
}

#define OPTION_FRAMES(type, member) OPTION_OF(read_frames, frame_ranges, type, member)
#define HEADING(text) { .help = (text) },
#define OPTION(kind, member, word, placeholder, bits, ...)                          \
    { word, placeholder, OPTION_##kind(struct run_options, member), .tags = (bits), \
      .help = __VA_ARGS__ },

const struct option_row run_option_rows[] = {
#include "run/options.inc"
    { 0 },
};

static int by_first_frame(const void *left, const void *right)
{
    const struct frame_range *a = left, *b = right;
    return (a->first > b->first) - (a->first < b->first);
}

static void merge_ranges(frame_ranges *ranges)
{
    qsort(ranges->items, ranges->count, sizeof *ranges->items, by_first_frame);
    struct frame_range *kept = ranges->items;
    for (const struct frame_range *next = kept; next < ranges->items + ranges->count; next++) {
        if (next->first > kept->last)
            *++kept = *next;
        else if (next->last > kept->last)
            kept->last = next->last;
    }
    ranges->count = (size_t)(kept - ranges->items) + 1;
}

bool run_options_settle(struct run_options *options, struct failure *failure)
{
    if (!options->golden && (options->update || options->at.count > 0 || options->targets))
        return FAIL(failure, "--%s needs --golden DIR",
                    options->update    ? "update"
                    : options->targets ? "targets"
                                       : "at");
    if (options->max_frames && options->frames > options->max_frames)
        return FAIL(failure, "--frames %u cannot be reached within --max-frames %u",
                    options->frames, options->max_frames);
    if (options->at.count > 0)
        merge_ranges(&options->at);
    return true;
}

void run_options_free(struct run_options *options)
{
    free(options->at.items);
    free(options->allow.items);
}

static struct phrase variable_name(const struct option_row *row)
{
    struct phrase name = phrase_format("PVRSIM_%s", row->name);
    for (char *c = name.text; *c; c++)
        *c = *c == '-' ? '_' : (char)toupper(*c);
    return name;
}

/* Absolute, because the program or a script around it may change folder. */
static bool write_folder(FILE *text, const struct option_row *row, const char *path,
                         struct failure *failure)
{
    char absolute[PATH_MAX];
    struct stat status;
    if (!realpath(path, absolute) || stat(absolute, &status) != 0)
        return FAIL(failure, "--%s %s: %s", row->name, path, strerror(errno));
    fputs(absolute, text);
    return S_ISDIR(status.st_mode) ||
           FAIL(failure, "--%s takes a folder, and %s is a file", row->name, path);
}

/* As the row's reader takes it, or nothing for an option that was not given. */
static bool write_value(FILE *text, const struct option_row *row, const void *field,
                        struct failure *failure)
{
    if (row->read == option_path) {
        const char *path = *(const char *const *)field;
        return !path || write_folder(text, row, path, failure);
    }
    if (row->read == option_append) {
        const option_list *list = field;
        for (size_t i = 0; i < list->count; i++)
            fprintf(text, "%s\n", list->items[i]);
        return true;
    }
    uint32_t number = row->read == option_flag ? *(const bool *)field : *(const uint32_t *)field;
    if (number > 0 && row->read == option_choice) {
        const char *word = row->value;
        while (number-- > 0)
            word += strcspn(word, "|") + 1;
        fwrite(word, 1, strcspn(word, "|"), text);
    } else if (number > 0) {
        fprintf(text, "%u", number);
    }
    return true;
}

/* What was not asked for is removed, so that only the command line decides a run's result. */
static bool export_row(const struct option_row *row, const void *field, struct failure *failure)
{
    char *value = NULL;
    size_t size = 0;
    FILE *text = open_memstream(&value, &size);
    if (!text)
        return FAIL(failure, "%s", strerror(ENOMEM));
    bool written = write_value(text, row, field, failure);
    struct phrase name = variable_name(row);
    if (fclose(text) != 0 || (size > 0 && setenv(name.text, value, 1) != 0))
        written = FAIL(failure, "cannot set %s: %s", name.text, strerror(errno));
    else if (size == 0 && !(row->tags & RUN_INHERITED))
        unsetenv(name.text);
    free(value);
    return written;
}

bool run_options_export(const struct run_options *options, struct failure *failure)
{
    if (options->vmu && !file_make_folders(options->vmu, failure))
        return false;
    for (const struct option_row *row = run_option_rows; row->help; row++)
        if (row->tags & RUN_VARIABLE &&
            !export_row(row, (const char *)options + row->field, failure))
            return false;
    return true;
}

static bool import_row(const struct option_row *row, const char *value, struct run_options *options,
                       struct failure *failure)
{
    if (row->read != option_append)
        return (!(row->tags & RUN_MOUNT) && !strcmp(value, "0")) ||
               option_set(row, value, options, failure);
    for (size_t length; *(value += strspn(value, "\r\n")); value += length) {
        length = strcspn(value, "\r\n");
        char *line = strndup(value, length);
        if (!line || !option_set(row, line, options, failure)) {
            free(line);
            return FAIL(failure, "ran out of memory");
        }
    }
    return true;
}

bool run_options_import(struct run_options *options, struct failure *failure)
{
    *options = RUN_OPTIONS_NONE;
    for (const struct option_row *row = run_option_rows; row->help; row++) {
        const char *value = row->tags & RUN_VARIABLE ? getenv(variable_name(row).text) : NULL;
        if (value && *value && !import_row(row, value, options, failure))
            return FAIL(failure, "%s %s", variable_name(row).text, failure->message);
    }
    return true;
}

const char *run_next_path(const struct run_options *options, enum run_tag tag,
                          const struct option_row **row)
{
    for (*row = *row ? *row + 1 : run_option_rows; (*row)->help; ++*row) {
        const char *const *path = (const void *)((const char *)options + (*row)->field);
        if ((*row)->tags & tag && *path)
            return *path;
    }
    return NULL;
}

float run_timeout(const struct run_options *options)
{
    return options->timeout < 0 ? DEFAULT_TIMEOUT : options->timeout;
}

uint32_t run_frame_limit(const struct run_options *options)
{
    return options->frames ? options->frames : options->max_frames;
}

uint32_t run_threads(const struct run_options *options)
{
    if (options->threads)
        return options->threads;
    cpu_set_t allowed;
    uint32_t count = sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : 1;
    return count < MOST_DEFAULT_THREADS ? count : MOST_DEFAULT_THREADS;
}
