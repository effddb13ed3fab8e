/* pvrsim view */
#include "../commands.h"
#include "../options.h"

#include "inspector/window.h"
#include "run/outputs.h"

struct request {
    struct window_options window;
    struct window_focus focus;
    const char *screenshot;
};

static bool read_pixel(const struct option_row *row, const char *text, void *field,
                       struct failure *failure)
{
    (void)row;
    struct window_focus *focus = &((struct request *)field)->focus;
    focus->pixel = true;
    return option_pair(text, ',', 0, UINT32_MAX, &focus->x, &focus->y) ||
           option_refuse("X,Y such as 320,240", text, failure);
}

static bool read_size(const struct option_row *row, const char *text, void *field,
                      struct failure *failure)
{
    (void)row;
    struct window_options *window = &((struct request *)field)->window;
    return (option_pair(text, 'x', 600, 8192, &window->width, &window->height) &&
            window->width >= 1024) ||
           option_refuse("WxH from 1024x600 to 8192x8192", text, failure);
}

static const struct option_row rows[] = {
    { "page", "NAME", "frame, textures, vram, palette, findings, cost or audit",
      OPTION_TEXT(struct request, window.page) },
    { "frame", "N", "show this frame of a capture (default: the last)",
      OPTION_NUMBER(struct request, focus.frame), 1, UINT32_MAX },
    { "pixel", "X,Y", "show this pixel's history", .read = read_pixel },
    { "texture", "NAME", "select the texture with this in its name",
      OPTION_TEXT(struct request, focus.texture) },
    { "palette", "FILE", "the palette for paletted texture files",
      OPTION_PATH(struct request, window.palette) },
    { "size", "WxH", "of the window, in pixels, from 1024x600 to 8192x8192", .read = read_size },
    { "scale", "N", "of text and controls, from 1 to 4 (default: the screen's)",
      OPTION_REAL(struct request, window.scale), 1, 4 },
    { "screenshot", "FILE.png", "write the page and exit; needs no display",
      OPTION_PATH(struct request, screenshot) },
    { 0 },
};

static const struct syntax syntax = {
    .usage = "view FILE... [OPTIONS]",
    .about = "Opens a capture, texture files, a palette or a raw 8 MB VRAM dump in the inspector.\n"
             "A picture is compared with the selected texture. Files reload when they change.\n"
             "Press ? in the window for the shortcuts.",
    .tables = { { .rows = rows } },
};

static bool show(struct window *window, const struct request *request, struct operands paths,
                 struct failure *failure)
{
    if (!outputs_spare_input(request->screenshot, request->window.palette, failure))
        return false;
    for (size_t i = 0; i < paths.count; i++)
        if (!outputs_spare_input(request->screenshot, paths.items[i], failure) ||
            !window_open_file(window, paths.items[i], failure))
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
    struct request request = { 0 };
    struct operands paths;
    int status = options_parse(&syntax, &request, argc, argv, &paths);
    if (status != OPTIONS_PARSED)
        return status;

    /* With no display the files are still opened, so that a fault in one is what gets reported. */
    request.window.offscreen = request.screenshot || !window_display_present();
    if (!paths.count && request.window.offscreen)
        return command_error(
            "view needs a capture, texture files or a VRAM dump; see `pvrsim view --help`");
    struct failure failure;
    struct window *window = window_open(&request.window, &failure);
    bool shown = window && show(window, &request, paths, &failure);
    window_close(window);
    return shown ? EXIT_PASSED : command_error("%s", failure.message);
}
