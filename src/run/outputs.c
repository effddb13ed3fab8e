#include "run/outputs.h"

#include "capture/capture.h"
#include "capture/frame_dump.h"
#include "run/script.h"
#include "support/file.h"
#include "support/path.h"
#include "support/text.h"

#include <sys/stat.h>

#define MARK_WITHIN_BYTES 256U
#define LARGEST_SCREENSHOT (32U << 20)

const struct report_form *const outputs_forms[OUTPUTS_FORMS] = { &report_html, &report_junit,
                                                                 &report_json };

static bool folder_of(const char *path, char folder[PATH_MAX])
{
    int length = (int)(basename(path) - path);
    return snprintf(folder, PATH_MAX, "%.*s.", length, path) < PATH_MAX;
}

/* 0, or why not as an errno. */
static int obstacle(const char *path)
{
    struct stat status;
    if (stat(path, &status) == 0)
        return S_ISDIR(status.st_mode) ? EISDIR : access(path, W_OK) == 0 ? 0 : errno;
    if (errno != ENOENT)
        return errno;
    char folder[PATH_MAX];
    if (!folder_of(path, folder))
        return ENAMETOOLONG;
    return access(folder, W_OK | X_OK) == 0 ? 0 : errno;
}

static bool same_inode(const struct stat *a, const struct stat *b)
{
    return a->st_dev == b->st_dev && a->st_ino == b->st_ino;
}

/* Whether two paths name one regular file, which need not exist yet. */
static bool outputs_collide(const char *a, const char *b)
{
    struct stat first, second;
    if (stat(a, &first) == 0)
        return S_ISREG(first.st_mode) && stat(b, &second) == 0 && same_inode(&first, &second);
    char folder[PATH_MAX];
    return !strcmp(basename(a), basename(b)) && folder_of(a, folder) && stat(folder, &first) == 0 &&
           folder_of(b, folder) && stat(folder, &second) == 0 && same_inode(&first, &second);
}

static bool replaces(const char *output, const char *input)
{
    struct frame_dump_pair pair;
    return outputs_collide(output, input) ||
           (frame_dump_find_pair(input, &pair) &&
            (outputs_collide(output, pair.vram) || outputs_collide(output, pair.registers)));
}

bool outputs_spare_input(const char *output, const char *input, struct failure *failure)
{
    return !output || !input || !replaces(output, input) ||
           FAIL(failure, "%s is an input, so it cannot be the output too", output);
}

/* Whether its pixels, written again, give the same bytes. No paint program's file does. */
static bool is_own_screenshot(const char *path)
{
    struct picture picture = { 0 };
    struct failure failure;
    uint8_t *bytes = NULL, *again = NULL;
    size_t size, size_again;
    bool own = file_read(path, LARGEST_SCREENSHOT, &bytes, &size, &failure) &&
               picture_load(&picture, path, &failure) &&
               picture_encode_png(&picture, PICTURE_RGB, &again, &size_again, &failure) &&
               size == size_again && !memcmp(bytes, again, size);
    picture_free(&picture);
    free(bytes);
    free(again);
    return own;
}

const char *outputs_path(const struct report_form *form, const struct run_options *options)
{
    return *(const char *const *)((const char *)options + form->field);
}

/* Whether the file is what an earlier run wrote for this option. */
static bool is_earlier_output(const struct run_options *options, const char *path)
{
    char start[MARK_WITHIN_BYTES];
    for (size_t i = 0; i < OUTPUTS_FORMS; i++)
        if (path == outputs_path(outputs_forms[i], options))
            return file_read_start(path, start, sizeof start) &&
                   strstr(start, outputs_forms[i]->mark);
    if (path == options->screenshot)
        return is_own_screenshot(path);
    if (path == options->capture)
        return file_starts_with(path, CAPTURE_MAGIC);
    if (path == options->dump)
        return file_starts_with(path, FRAME_DUMP_MAGIC);
    struct script script = { 0 };
    bool is_script = script_load(&script, path, &(struct failure){ 0 });
    script_free(&script);
    return is_script;
}

static bool lies_in(const char *path, const char *folder)
{
    char place[PATH_MAX], root[PATH_MAX], parent[PATH_MAX];
    if (!realpath(folder, root))
        return false;
    const char *within = strcmp(root, "/") ? root : "";
    return (realpath(path, place) && path_is_within(place, within)) ||
           (folder_of(path, parent) && realpath(parent, place) && path_is_within(place, within));
}

static bool is_golden(const char *path, const char *folder)
{
    struct golden_id id;
    golden_folder pictures = { 0 };
    if (golden_id_parse(&id, basename(path)) && !ARRAY_PUSH(&pictures, id))
        return true;
    if (access(path, F_OK) == 0) /* it may be a link to one, or what one links to */
        golden_folder_list(&pictures, folder, &(struct failure){ 0 });
    bool found = false;
    for (size_t i = 0; !found && i < pictures.count; i++) {
        char *golden = text_path(folder, pictures.items[i].file, "");
        found = !golden || outputs_collide(path, golden);
        free(golden);
    }
    free(pictures.items);
    return found;
}

/* What else the output's file is to that run, or "". */
static struct phrase other_role(const struct run_options *writer, const char *path,
                                const struct run_options *reader, char *const *words)
{
    bool exists = access(path, F_OK) == 0;
    for (char *const *word = words; *word; word++) {
        const char *value = strchr(*word, '=');
        if (word == words && replaces(path, *word))
            return phrase_format("what is being run");
        if (exists && (outputs_collide(path, *word) || (value && outputs_collide(path, value + 1))))
            return phrase_format("an argument of the program");
    }
    if (file_starts_with(path, "\177ELF") || file_starts_with(path, "#!/"))
        return phrase_format("a program");
    if (reader->input && outputs_collide(path, reader->input))
        return phrase_format("the --input");
    if (reader->golden && is_golden(path, reader->golden))
        return phrase_format("a golden picture");
    const struct option_row *row = NULL;
    for (const char *folder; (folder = run_next_path(reader, RUN_MOUNT, &row));)
        if (file_holds_data(path) && lies_in(path, folder) && !is_earlier_output(writer, path))
            return phrase_format("a file of the --%s folder", row->name);
    return (struct phrase){ "" };
}

bool outputs_spare(const struct run_options *writer, const struct run_options *reader,
                   char *const *words, struct failure *failure)
{
    const struct option_row *row = NULL;
    for (const char *path; (path = run_next_path(writer, RUN_OUTPUT, &row));) {
        struct phrase role = other_role(writer, path, reader, words);
        const struct option_row *other = NULL;
        for (const char *taken; (taken = run_next_path(reader, RUN_OUTPUT, &other));)
            if ((reader != writer || other < row) && outputs_collide(path, taken))
                role = phrase_format("the --%s", other->name);
        if (*role.text)
            return FAIL(failure, "%s cannot be both %s and the --%s", path, role.text, row->name);
    }
    return true;
}

bool outputs_check(const struct run_options *options, char *const *words, struct failure *failure)
{
    const struct option_row *row = NULL;
    for (const char *path; (path = run_next_path(options, RUN_OUTPUT, &row));) {
        int error = obstacle(path);
        if (error)
            return FAIL(failure, "cannot write %s: %s", path, strerror(error));
    }
    return outputs_spare(options, options, words, failure);
}

char *outputs_part(const struct report_form *form, const struct results *results)
{
    char *text = NULL;
    size_t size;
    FILE *stream = open_memstream(&text, &size);
    bool made = stream && form->write_part(stream, results) && !ferror(stream);
    if (stream && fclose(stream) == 0 && made)
        return text;
    free(text);
    return NULL;
}

bool outputs_write_whole(const struct report_form *form, const struct run_options *options,
                         const struct report_whole *whole, struct failure *failure)
{
    const char *path = outputs_path(form, options);
    if (!path)
        return true;
    char *text = NULL;
    size_t size;
    bool made = true;
    for (size_t i = 0; i < whole->count; i++)
        made &= whole->parts[i].text != NULL;
    FILE *stream = made ? open_memstream(&text, &size) : NULL;
    made = stream && form->write_whole(stream, whole) && !ferror(stream);
    made &= stream && fclose(stream) == 0;
    bool written = made ? file_write(path, text, size, failure)
                        : FAIL(failure, "cannot write %s: %s", path, strerror(ENOMEM));
    free(text);
    return written;
}

static bool write_report(const struct report_form *form, const struct results *results,
                         struct failure *failure)
{
    if (!outputs_path(form, results->options))
        return true;
    char *text = outputs_part(form, results);
    const struct report_part part = { results->subject, results_status_name(results), text };
    bool written = outputs_write_whole(
        form, results->options, &(struct report_whole){ &part, 1, false, part.status }, failure);
    free(text);
    return written;
}

void outputs_write(struct results *results)
{
    const char *screenshot = results->options->screenshot;
    struct failure failure;
    if (screenshot && !results->screen.argb)
        results_miss_output(results, screenshot, "there was no frame");
    else if (screenshot && !picture_save_png(&results->screen, PICTURE_RGB, screenshot, &failure))
        results_error(results, failure.message);

    /* When one fails, those before it are written again: they must not say that the run passed. */
    bool failed[OUTPUTS_FORMS] = { false };
    for (size_t i = 0; i < OUTPUTS_FORMS;) {
        if (failed[i] || write_report(outputs_forms[i], results, &failure)) {
            i++;
        } else {
            results_error(results, failure.message);
            failed[i] = true;
            i = 0;
        }
    }
}

void outputs_retract(const struct run_options *options, char *const *words, const char *why)
{
    struct results results;
    struct failure failure;
    results_init(&results, options, *words ? *words : "");
    results_note_error(&results, why);
    results_end(&results, 0);
    for (size_t i = 0; i < OUTPUTS_FORMS; i++) {
        const char *path = outputs_path(outputs_forms[i], options);
        if (path && file_holds_data(path) && is_earlier_output(options, path) &&
            !*other_role(options, path, options, words).text)
            write_report(outputs_forms[i], &results, &failure);
    }
    results_free(&results);
}
