#include "outputs.h"

#include "report.h"

#include "support/file.h"

#include <errno.h>
#include <limits.h>
#include <sys/stat.h>
#include <unistd.h>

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

bool outputs_collide(const char *a, const char *b)
{
    struct stat first, second;
    if (stat(a, &first) == 0)
        return S_ISREG(first.st_mode) && stat(b, &second) == 0 && same_inode(&first, &second);
    char folder[PATH_MAX];
    return !strcmp(basename(a), basename(b)) && folder_of(a, folder) && stat(folder, &first) == 0 &&
           folder_of(b, folder) && stat(folder, &second) == 0 && same_inode(&first, &second);
}

bool outputs_check(const struct run_options *options, const char *subject, struct failure *failure)
{
    const size_t inputs = 2;
    const struct {
        const char *role, *path;
    } files[] = {
        { "what is being run", subject },
        { "the --input", options->input },
        { "the --screenshot", options->screenshot },
        { "the --capture", options->capture },
        { "the --report", options->report },
        { "the --junit", options->junit },
        { "the --html", options->html },
        { "the --record-input", options->record_input },
    };
    for (size_t i = inputs; i < COUNT_OF(files); i++) {
        const char *path = files[i].path;
        if (!path)
            continue;
        int error = obstacle(path);
        if (error)
            return FAIL(failure, "cannot write %s: %s", path, strerror(error));
        for (size_t j = 0; j < i; j++)
            if (files[j].path && outputs_collide(path, files[j].path))
                return FAIL(failure, "%s cannot be both %s and %s", path, files[j].role,
                            files[i].role);
    }
    return true;
}

static bool write_report(struct results *results, const char *path, report_writer *writer)
{
    char *text = NULL;
    size_t size;
    struct failure failure;
    FILE *stream = open_memstream(&text, &size);
    bool made = stream && writer(stream, results) && !ferror(stream);
    made &= stream && fclose(stream) == 0;
    bool written = made ? file_write(path, text, size, &failure)
                        : FAIL(&failure, "cannot write %s: %s", path, strerror(ENOMEM));
    free(text);
    if (!written)
        results_error(results, failure.message);
    return written;
}

static void write_reports(struct results *results)
{
    const struct run_options *options = results->options;
    struct {
        const char *path;
        report_writer *writer;
    } reports[] = {
        { options->html, report_html },
        { options->junit, report_junit },
        { options->report, report_json },
    };
    /* When one fails, those before it are written again: they must not say that the run passed. */
    for (size_t i = 0; i < COUNT_OF(reports);) {
        if (!reports[i].path || write_report(results, reports[i].path, reports[i].writer)) {
            i++;
        } else {
            reports[i].path = NULL;
            i = 0;
        }
    }
}

void outputs_write(struct results *results)
{
    const char *screenshot = results->options->screenshot;
    struct failure failure;
    if (screenshot && !results->screen.argb)
        results_miss_output(results, screenshot, "there was no frame");
    else if (screenshot && !picture_save_png(&results->screen, PICTURE_RGB, screenshot, &failure))
        results_error(results, failure.message);
    write_reports(results);
}
