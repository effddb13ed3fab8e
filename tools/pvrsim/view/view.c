#include "../commands.h"

#include "inspector/window.h"

#include <ctype.h>
#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char usage[] =
    "Usage: pvrsim view FILE... [OPTIONS]\n\n"
    "Opens a capture, texture files, a palette or a raw 8 MB VRAM dump in the inspector.\n"
    "Files reload when they change. Press ? in the window for the shortcuts.\n\n"
    "  --page NAME            frame, textures, vram, palette or findings\n"
    "  --frame N              show this frame of a capture (default: the last)\n"
    "  --pixel X,Y            show this pixel's history\n"
    "  --texture NAME         select the texture with this in its name\n"
    "  --palette FILE         the palette for paletted texture files\n"
    "  --size WxH             of the window, in pixels, from 1024x600 to 8192x8192\n"
    "  --scale N              of text and controls, from 1 to 4 (default: the screen's)\n"
    "  --screenshot FILE.png  write the page and exit; needs no display\n";

struct request {
    struct window_options window;
    struct window_focus focus;
    const char *screenshot;
    bool help;
};

static bool take_number(const char **text, uint32_t low, uint32_t high, uint32_t *number)
{
    char *end;
    unsigned long long value = strtoull(*text, &end, 10);
    bool valid = isdigit((unsigned char)**text) && value >= low && value <= high;
    *number = (uint32_t)value;
    *text = end;
    return valid;
}

static bool take_separator(const char **text, char separator)
{
    return tolower((unsigned char)*(*text)++) == separator;
}

static bool take_option(struct request *request, int option, const char *value,
                        struct failure *failure)
{
    const char *next = value;
    char *end;
    switch (option) {
    case 'p':
        request->window.page = value;
        return true;
    case 'f':
        return (take_number(&next, 1, UINT32_MAX, &request->focus.frame) && !*next) ||
               FAIL(failure, "--frame needs a frame number, counted from 1, not \"%s\"", value);
    case 'x':
        request->focus.pixel = true;
        return (take_number(&next, 0, UINT32_MAX, &request->focus.x) &&
                take_separator(&next, ',') &&
                take_number(&next, 0, UINT32_MAX, &request->focus.y) && !*next) ||
               FAIL(failure, "--pixel needs X,Y such as 320,240, not \"%s\"", value);
    case 't':
        request->focus.texture = value;
        return true;
    case 'c':
        request->window.palette = value;
        return true;
    case 'z':
        return (take_number(&next, 1024, 8192, &request->window.width) &&
                take_separator(&next, 'x') &&
                take_number(&next, 600, 8192, &request->window.height) && !*next) ||
               FAIL(failure, "--size needs WxH from 1024x600 to 8192x8192, not \"%s\"", value);
    case 'k':
        request->window.scale = strtof(value, &end);
        return (!*end && request->window.scale >= 1 && request->window.scale <= 4) ||
               FAIL(failure, "--scale needs a number from 1 to 4, not \"%s\"", value);
    case 's':
        request->screenshot = value;
        request->window.offscreen = true;
        return true;
    default:
        request->help = true;
        return true;
    }
}

static bool parse(struct request *request, int argc, char **argv, struct failure *failure)
{
    static const struct option options[] = {
        { "page", required_argument, NULL, 'p' },    { "frame", required_argument, NULL, 'f' },
        { "pixel", required_argument, NULL, 'x' },   { "texture", required_argument, NULL, 't' },
        { "palette", required_argument, NULL, 'c' }, { "size", required_argument, NULL, 'z' },
        { "scale", required_argument, NULL, 'k' },   { "screenshot", required_argument, NULL, 's' },
        { "help", no_argument, NULL, 'h' },          { 0 },
    };
    for (int option; (option = getopt_long(argc, argv, ":h", options, NULL)) != -1;) {
        if (option == ':')
            return FAIL(failure, "%s needs a value", argv[optind - 1]);
        if (option == '?')
            return FAIL(failure, "view has no option %s; `pvrsim view --help` lists them",
                        argv[optind - 1]);
        if (!take_option(request, option, optarg, failure))
            return false;
    }
    if (request->help)
        return true;
    if (optind == argc && (request->screenshot || !window_display_present()))
        return FAIL(failure,
                    "view needs a capture, texture files or a VRAM dump; see `pvrsim view --help`");
    return true;
}

static bool show(struct window *window, const struct request *request, char **paths, int count,
                 struct failure *failure)
{
    for (int i = 0; i < count; i++)
        if (!window_open_file(window, paths[i], failure))
            return false;
    if (!window_focus(window, &request->focus, failure))
        return false;
    if (request->screenshot)
        return window_screenshot(window, request->screenshot, failure);
    if (request->window.offscreen)
        return FAIL(failure,
                    "there is no display; --screenshot FILE.png writes a page without one");
    while (!window_closed(window))
        window_update(window, 1000);
    return true;
}

int command_view(int argc, char **argv)
{
    /* With no display the files are still opened, so that a fault in one is what gets reported. */
    struct request request = { .window.offscreen = !window_display_present() };
    struct failure failure;
    if (!parse(&request, argc, argv, &failure))
        return command_error("%s", failure.message);
    if (request.help) {
        fputs(usage, stdout);
        return EXIT_PASSED;
    }
    struct window *window = window_open(&request.window, &failure);
    bool shown = window && show(window, &request, argv + optind, argc - optind, &failure);
    window_close(window);
    return shown ? EXIT_PASSED : command_error("%s", failure.message);
}
