/* pvrsim demo: runs one of the bundled examples. */
#include "../commands.h"
#include "../compile/paths.h"
#include "../run/run.h"
#include "support/picture.h"

#include <stdio.h>

#define LARGEST_TEXTURE_SIDE 1024U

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

static const char usage[] = "Usage: pvrsim demo [NAME] [--image FILE] [OPTIONS]\n"
                            "       pvrsim demo --list\n\n"
                            "Runs a bundled example. START (the Enter key) ends it.\n\n"
                            "  --list         name the examples\n"
                            "  --image FILE   show a PNG of up to 1024x1024 in the default one\n";

static const struct demo *find_demo(const char *name)
{
    for (size_t i = 0; i < COUNT_OF(demos); i++)
        if (!strcmp(demos[i].name, name))
            return &demos[i];
    return NULL;
}

/* The program would refuse it too, but that would be reported as its failure. */
static bool check_image(const char *path, struct failure *failure)
{
    struct picture picture = { 0 };
    if (!picture_load(&picture, path, failure))
        return false;
    uint32_t width = picture.width, height = picture.height;
    picture_free(&picture);
    if (width > LARGEST_TEXTURE_SIDE || height > LARGEST_TEXTURE_SIDE)
        return FAIL(failure,
                    "%s is too large: it is %ux%u, and the PowerVR2's textures stop at %ux%u", path,
                    width, height, LARGEST_TEXTURE_SIDE, LARGEST_TEXTURE_SIDE);
    return true;
}

static int run_demo(const struct run_options *options, const char *image)
{
    if (options->operands.count > 1)
        return command_error("demo runs one example, but \"%s\" follows \"%s\"",
                             options->operands.items[1], options->operands.items[0]);
    const struct demo *demo =
        options->operands.count ? find_demo(options->operands.items[0]) : demos;
    if (!demo)
        return command_error("no example is called \"%s\"; `pvrsim demo --list` names them",
                             options->operands.items[0]);
    if (image && demo != demos)
        return command_error("only the example \"%s\" takes --image", demos->name);

    struct failure failure;
    char folder[PATH_MAX];
    if ((image && !check_image(image, &failure)) || !paths_find(PATHS_DEMOS, folder, &failure))
        return command_error("%s", failure.message);
    char program[PATH_MAX + NAME_MAX];
    snprintf(program, sizeof program, "%s/%s", folder, demo->name);
    return run_program(options, (char *const[]){ program, (char *)image, NULL });
}

static int list_demos(void)
{
    for (size_t i = 0; i < COUNT_OF(demos); i++)
        printf("%-9s %s\n", demos[i].name, demos[i].summary);
    return EXIT_PASSED;
}

int command_demo(int argc, char **argv)
{
    const char *image = NULL;
    bool list = false;
    const struct run_extra_option extras[] = { { .name = "image", .value = &image },
                                               { .name = "list", .given = &list } };
    const struct run_command command = { .usage = usage,
                                         .extras = extras,
                                         .extra_count = COUNT_OF(extras) };
    struct run_options options;
    int status = run_options_parse(&options, &command, argc, argv);
    if (status == RUN_CONTINUE)
        status = list ? list_demos() : run_demo(&options, image);
    run_options_free(&options);
    return status;
}
