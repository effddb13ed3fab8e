#include "inspector/app/export.h"

#include <sys/stat.h>

static struct phrase free_path(const char *name, const char *extension)
{
    struct phrase stem = describe_file_stem(name);
    struct phrase path = phrase_format("%s.%s", stem.text, extension);
    struct stat status;
    for (uint32_t copy = 2; lstat(path.text, &status) == 0; copy++)
        path = phrase_format("%s-%u.%s", stem.text, copy, extension);
    return path;
}

void export_capture(struct app *app)
{
    struct inspect_run *run = app->subject.run;
    uint32_t first = inspect_run_first_frame(run), last = inspect_run_last_frame(run);
    struct phrase path =
        free_path(phrase_format("%.64s-%06u", app_title(app).text, last).text, "pvrcap");
    struct failure failure;
    if (inspect_run_save(run, path.text, &failure))
        app_notify(app, "Saved %s as %s", describe_count(last + 1 - first, "frame").text,
                   path.text);
    else
        app_complain(app, &failure);
}

void export_picture(struct app *app, const struct picture *picture, enum picture_channels channels,
                    const char *name)
{
    struct phrase path = free_path(name, "png");
    struct failure failure;
    if (picture_save_png(picture, channels, path.text, &failure))
        app_notify(app, "Saved %s", path.text);
    else
        app_complain(app, &failure);
}
