#include "inspector/display.h"

#include <math.h>

/* X11 counts in pixels, so only the monitor's size says that they are small. */
static float monitor_scale(int monitor)
{
    float dpi;
    if (strcmp(SDL_GetCurrentVideoDriver(), "x11") != 0 ||
        SDL_GetDisplayDPI(monitor, NULL, &dpi, NULL) != 0 || dpi < 130)
        return 1;
    return fminf(3, floorf(dpi / 96 * 4) / 4);
}

static bool start_video(struct failure *failure)
{
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    SDL_SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
    SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
    SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
    SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");
    if (SDL_InitSubSystem(SDL_INIT_VIDEO) != 0)
        return FAIL(failure, "cannot open a window: %s", SDL_GetError());
    const char *driver = SDL_GetCurrentVideoDriver();
    if (!getenv("SDL_VIDEODRIVER") && (!strcmp(driver, "offscreen") || !strcmp(driver, "dummy")))
        return FAIL(failure, "cannot open a window: the display does not answer");

    /* Shared memory is quicker than a texture, and needs no OpenGL. */
    if (!strcmp(driver, "x11"))
        SDL_SetHint(SDL_HINT_FRAMEBUFFER_ACCELERATION, "0");
    return true;
}

bool display_open(struct display *display, const struct window_options *options,
                  struct failure *failure)
{
    const char *asked = getenv("PVRSIM_SCALE");
    char *end = NULL;
    float scale = options->scale > 0 || !asked || !*asked ? options->scale : strtof(asked, &end);
    if (end && (*end || !(scale >= 1 && scale <= 4)))
        return FAIL(failure, "PVRSIM_SCALE is \"%s\", not a number from 1 to 4", asked);
    *display = (struct display){ .scale = scale, .density = 1 };
    scale = scale > 0 ? scale : 1;
    display->width = options->width ? options->width : (uint32_t)(1280 * scale);
    display->height = options->height ? options->height : (uint32_t)(720 * scale);
    if (options->offscreen)
        return true;
    if (!start_video(failure))
        return false;
    SDL_Rect desktop;
    if (!options->width && SDL_GetDisplayUsableBounds(0, &desktop) == 0) {
        scale = display->scale > 0 ? display->scale : monitor_scale(0);
        display->width = (uint32_t)fminf(desktop.w, fmaxf(1280 * scale, 0.75F * desktop.w));
        display->height = (uint32_t)fminf(desktop.h, fmaxf(720 * scale, 0.75F * desktop.h));
    }
    display->window = SDL_CreateWindow("pvrsim", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                                       (int)display->width, (int)display->height,
                                       SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
    if (!display->window)
        return FAIL(failure, "cannot open a window: %s", SDL_GetError());
    SDL_SetWindowMinimumSize(display->window, DISPLAY_MIN_WIDTH, DISPLAY_MIN_HEIGHT);
    display->hand = SDL_CreateSystemCursor(SDL_SYSTEM_CURSOR_HAND);
    return true;
}

void display_close(struct display *display)
{
    if (display->hand)
        SDL_FreeCursor(display->hand);
    if (display->window)
        SDL_DestroyWindow(display->window);
    SDL_Quit();
}

bool display_fit(struct display *display, struct ui *ui, struct failure *failure)
{
    uint32_t width = display->width, height = display->height;
    float scale = 1;
    if (display->window) {
        SDL_Surface *surface = SDL_GetWindowSurface(display->window);
        if (!surface)
            return FAIL(failure, "cannot draw in the window: %s", SDL_GetError());
        int points;
        SDL_GetWindowSize(display->window, &points, NULL);
        display->density = (float)surface->w / points;
        width = surface->w < CANVAS_MAX_SIDE ? surface->w : CANVAS_MAX_SIDE;
        height = surface->h < CANVAS_MAX_SIDE ? surface->h : CANVAS_MAX_SIDE;
        scale = display->density * monitor_scale(SDL_GetWindowDisplayIndex(display->window));
    }
    float fitting = fminf((float)width / DISPLAY_MIN_WIDTH, (float)height / DISPLAY_MIN_HEIGHT);
    scale =
        fminf(display->scale > 0 ? display->scale : scale, fmaxf(0.5F, floorf(fitting * 8) / 8));
    if (scale != ui->scale) {
        struct text_cache *text = text_cache_create(scale, failure);
        if (!text)
            return false;
        text_cache_destroy(ui->text);
        ui->text = text;
        ui->scale = scale;
    }
    struct picture *picture = &ui->canvas.picture;
    if (picture->argb && picture->width == width && picture->height == height)
        return true;
    picture_free(picture);
    return picture_create(picture, width, height, failure);
}

void display_show(struct display *display, const struct ui *ui, const char *title)
{
    const struct picture *picture = &ui->canvas.picture;
    SDL_Surface *surface = display->window ? SDL_GetWindowSurface(display->window) : NULL;
    if (!surface || (uint32_t)surface->w < picture->width || (uint32_t)surface->h < picture->height)
        return;
    SDL_ConvertPixels((int)picture->width, (int)picture->height, SDL_PIXELFORMAT_RGB888,
                      picture->argb, (int)(picture->width * sizeof *picture->argb),
                      surface->format->format, surface->pixels, surface->pitch);
    SDL_UpdateWindowSurface(display->window);
    if (strcmp(title, SDL_GetWindowTitle(display->window)) != 0)
        SDL_SetWindowTitle(display->window, title);
    if (display->pointing != ui->pointing && display->hand)
        SDL_SetCursor(ui->pointing ? display->hand : SDL_GetDefaultCursor());
    display->pointing = ui->pointing;
}
