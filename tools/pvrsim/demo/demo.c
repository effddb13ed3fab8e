/* pvrsim demo: runs one of the bundled examples. */
#include "../commands.h"
#include "../files/artwork.h"
#include "../paths.h"
#include "../run/run.h"
#include "run/outputs.h"
#include "texel/layout.h"

#include <errno.h>
#include <stdio.h>
#include <unistd.h>

#define STAGED_NAME "/image.png"

/* The first is the default, and the one that shows an image. */
static const struct demo {
    const char *name;
    const char *summary;
} demos[] = {
    { "showcase",
      "true colour, cycling palettes, and a reflection that is read back (the default)" },
    { "palettes", "one sprite in six palettes: four banks and two bakes" },
    { "video", "a picture decoded straight into video memory every frame" },
    { "readback", "a render target read back three frames deep, in C++" },
    { "mistakes", "plain KOS code with four planted mistakes, for the checks to name" },
};

struct request {
    struct run_options options;
    const char *image;
    bool list;
};

static const struct demo *find_demo(const char *name)
{
    for (size_t i = 0; i < COUNT_OF(demos); i++)
        if (!strcmp(demos[i].name, name))
            return &demos[i];
    return NULL;
}

/* The example reads a PNG from /pc, so the user's picture is put in a folder as one. */
struct staged_image {
    char folder[PATH_MAX], path[PATH_MAX + sizeof STAGED_NAME];
};

static bool stage_picture(struct staged_image *stage, const struct picture *picture,
                          const char *name, struct failure *failure)
{
    /* The program would refuse it too, but that would be reported as its failure. */
    if (picture->width > TEXEL_MAX_SIDE || picture->height > TEXEL_MAX_SIDE)
        return FAIL(failure,
                    "%s is too large: it is %ux%u, and the PowerVR2's textures stop at %ux%u", name,
                    picture->width, picture->height, TEXEL_MAX_SIDE, TEXEL_MAX_SIDE);
    const char *temporary = getenv("TMPDIR");
    snprintf(stage->folder, sizeof stage->folder, "%s/pvrsim-demo-XXXXXX",
             temporary && *temporary ? temporary : "/tmp");
    if (!mkdtemp(stage->folder))
        return FAIL(failure, "cannot make %s: %s", stage->folder, strerror(errno));
    snprintf(stage->path, sizeof stage->path, "%s" STAGED_NAME, stage->folder);
    return picture_save_png(picture, PICTURE_RGBA, stage->path, failure);
}

static int run_with_image(const struct run_options *given, char *const *words)
{
    struct picture picture = { 0 };
    struct staged_image stage = { 0 };
    struct failure failure;
    bool staged = outputs_check(given, words, &failure) &&
                  artwork_load(&picture, words[1], &failure) &&
                  stage_picture(&stage, &picture, words[1], &failure);
    picture_free(&picture);
    struct run_options options = *given;
    options.pc = stage.folder;
    char argument[] = "/pc" STAGED_NAME;
    int status = staged ? run_program(&options, (char *const[]){ words[0], argument, NULL })
                        : run_refuse(given, words, failure.message);
    if (stage.path[0]) {
        unlink(stage.path);
        rmdir(stage.folder);
    }
    return status;
}

static bool find_program(const struct request *request, const struct operands *names,
                         char program[PATH_MAX + NAME_MAX], struct failure *failure)
{
    if (names->count > 1)
        return FAIL(failure, "demo runs one example, but \"%s\" follows \"%s\"", names->items[1],
                    names->items[0]);
    const struct demo *demo = names->count ? find_demo(names->items[0]) : demos;
    if (!demo)
        return FAIL(failure, "no example is called \"%s\"; `pvrsim demo --list` names them",
                    names->items[0]);
    if (request->image && demo != demos)
        return FAIL(failure, "only the example \"%s\" takes --image", demos->name);

    char folder[PATH_MAX];
    if (!paths_find(PATHS_DEMOS, folder, failure))
        return false;
    snprintf(program, PATH_MAX + NAME_MAX, "%s/%s", folder, demo->name);
    return true;
}

static int run_demo(const struct request *request, const struct operands *names)
{
    char program[PATH_MAX + NAME_MAX] = "demo";
    char *const words[] = { program, (char *)request->image, NULL };
    struct failure failure;
    if (!find_program(request, names, program, &failure))
        return run_refuse(&request->options, words, failure.message);
    return (request->image ? run_with_image : run_program)(&request->options, words);
}

static int list_demos(void)
{
    for (size_t i = 0; i < COUNT_OF(demos); i++)
        printf("%-9s %s\n", demos[i].name, demos[i].summary);
    return EXIT_PASSED;
}

int command_demo(int argc, char **argv)
{
    static const struct option_row rows[] = {
        { "list", NULL, "name the examples", OPTION_FLAG(struct request, list) },
        { "image", "FILE", "show a picture of up to 1024x1024 in the default one",
          OPTION_PATH(struct request, image) },
        { 0 },
    };
    static const struct syntax syntax = {
        .usage = "demo [NAME] [--image FILE] [OPTIONS]\ndemo --list",
        .about = "Runs a bundled example. START (the Enter key) ends it.",
        .tables = { { .rows = rows }, { .rows = run_option_rows, .home = "run" } },
        .notes = RUN_NOTES,
    };
    struct request request = { 0 };
    struct operands names;
    int status = run_parse(&syntax, &request.options, argc, argv, &names);
    if (status == OPTIONS_PARSED)
        status = request.list ? list_demos() : run_demo(&request, &names);
    run_options_free(&request.options);
    return status;
}
