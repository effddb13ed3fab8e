/* Events, pacing and redrawing: when the inspector draws, and when the program may go on. */
#include "inspector/window.h"

#include "inspector/chrome.h"
#include "inspector/display.h"
#include "inspector/pads.h"
#include "support/file.h"

#include <ctype.h>
#include <math.h>
#include <strings.h>
#include <time.h>

/* Times are milliseconds. */
#define FRAME_TIME (1000.0 / 60)
#define MAX_LAG 50.0       /* a run that falls further behind does not hurry to catch up */
#define QUIET_REDRAW 100.0 /* how often changes show while no frame comes */
#define RELOAD_INTERVAL 400.0
#define NOTICE_TIME 6000.0
#define SCAN_SLICE 12.0
#define DRAG_DISTANCE 4.0F

struct window {
    struct app app;
    struct display display;
    struct pads *pads;
    const char *transcript_path;

    bool dirty;   /* draw at once */
    bool changed; /* draw soon */
    double drawn_at, frame_due, reload_due, notice_due;
    uint32_t notice_serial;
};

static double now(void)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return time.tv_sec * 1e3 + time.tv_nsec / 1e6;
}

static bool choose_page(struct app *app, const char *name, struct failure *failure)
{
    for (enum page page = 0; page < PAGE_COUNT; page++)
        if (!strcasecmp(name, page_name(page))) {
            app_go(app, page);
            return true;
        }
    return FAIL(failure,
                "no page is called \"%s\"; there are frame, textures, vram, palette and findings",
                name);
}

struct window *window_open(const struct window_options *options, struct failure *failure)
{
    struct window *window = calloc(1, sizeof *window);
    if (!window || !(window->pads = calloc(1, sizeof *window->pads))) {
        failure_format(failure, "out of memory");
        free(window);
        return NULL;
    }
    struct app *app = &window->app;
    app_init(app);
    app->title = phrase_format("%s", options->title ? options->title : "");
    app->subject.palette_path = options->palette;
    app->ui.input.pointer = app->ui.input.pressed_at = (struct point){ -1, -1 };
    window->transcript_path = getenv("PVRSIM_TRANSCRIPT");
    window->changed = true;
    window->drawn_at = now();
    if ((options->page && !choose_page(app, options->page, failure)) ||
        !display_open(&window->display, options, failure) ||
        !display_fit(&window->display, &app->ui, failure)) {
        window_close(window);
        return NULL;
    }
    return window;
}

void window_close(struct window *window)
{
    if (!window)
        return;
    app_free(&window->app);
    text_cache_destroy(window->app.ui.text);
    picture_free(&window->app.ui.canvas.picture);
    pads_close(window->pads);
    display_close(&window->display);
    free(window->pads);
    free(window);
}

static bool draw(struct window *window, struct failure *failure)
{
    struct app *app = &window->app;
    window->dirty = window->changed = false;
    window->drawn_at = now();
    if (!display_fit(&window->display, &app->ui, failure))
        return false;
    char *text = NULL;
    size_t size = 0;
    app->ui.transcript = window->transcript_path ? open_memstream(&text, &size) : NULL;
    app_draw(app);
    if (!app_game_has_keys(app))
        pads_release_keys(window->pads);
    struct phrase title = chrome_title(app);
    display_show(&window->display, &app->ui,
                 phrase_format("%.200s%spvrsim", title.text, *title.text ? " - " : "").text);
    if (!app->ui.transcript)
        return true;
    fclose(app->ui.transcript);
    bool written = file_write(window->transcript_path, text, size, failure);
    free(text);
    return written;
}

static void redraw(struct window *window)
{
    struct failure failure;
    if (!draw(window, &failure)) {
        fprintf(stderr, "pvrsim: %s\n", failure.message);
        window->app.closed = true;
    }
}

/* Printable keys come as text, so that they mean the same on any layout. */
static uint32_t translate_key(const SDL_Keysym *key)
{
    static const struct {
        SDL_Keycode code;
        uint32_t key;
    } named[] = {
        { SDLK_LEFT, KEY_LEFT },
        { SDLK_RIGHT, KEY_RIGHT },
        { SDLK_UP, KEY_UP },
        { SDLK_DOWN, KEY_DOWN },
        { SDLK_HOME, KEY_HOME },
        { SDLK_END, KEY_END },
        { SDLK_PAGEUP, KEY_PAGE_UP },
        { SDLK_PAGEDOWN, KEY_PAGE_DOWN },
        { SDLK_TAB, KEY_TAB },
        { SDLK_RETURN, KEY_ENTER },
        { SDLK_KP_ENTER, KEY_ENTER },
        { SDLK_ESCAPE, KEY_ESCAPE },
        { SDLK_BACKSPACE, KEY_BACKSPACE },
        { SDLK_F1, '?' },
    };
    uint32_t control = key->mod & KMOD_CTRL ? KEY_CONTROL : 0;
    if (key->mod & (KMOD_LALT | KMOD_GUI))
        return KEY_NONE;
    for (size_t i = 0; i < COUNT_OF(named); i++)
        if (named[i].code == key->sym)
            return control | named[i].key;
    return control && key->sym >= 'a' && key->sym <= 'z' ? control | (uint32_t)key->sym : KEY_NONE;
}

/* These three are true if the event needs a pass of its own. */
static bool take_key(struct window *window, const SDL_KeyboardEvent *event)
{
    struct app *app = &window->app;
    bool down = event->type == SDL_KEYDOWN;
    bool for_game = app_game_has_keys(app) && !(event->keysym.mod & KMOD_CTRL);
    if (((!down || for_game) && pads_key(window->pads, event->keysym.scancode, down)) || !down)
        return false;

    /* Repeats that queued up behind a slow seek would go on stepping after the key is let go. */
    if (event->repeat && SDL_GetTicks() - event->timestamp > MAX_LAG)
        return false;
    uint32_t key = translate_key(&event->keysym);
    app->closed |= key == (KEY_CONTROL | 'q');
    app->notice.shown &= key != KEY_ESCAPE;
    if (key == (KEY_CONTROL | 'v') && app->ui.editing) {
        char *pasted = SDL_GetClipboardText();
        SDL_utf8strlcpy(app->ui.input.typed, pasted, sizeof app->ui.input.typed);
        SDL_free(pasted);
    }
    app->ui.input.key = key;
    return key != KEY_NONE;
}

static bool take_text(struct app *app, const char *text)
{
    uint32_t key = (uint32_t)tolower((unsigned char)text[0]);
    if (app->ui.editing)
        snprintf(app->ui.input.typed, sizeof app->ui.input.typed, "%s", text);
    else if (!app_game_has_keys(app) || strchr(" ?12345", (int)key))
        app->ui.input.key = key;
    else
        return false;
    return true;
}

static void move_pointer(struct window *window, int32_t x, int32_t y)
{
    struct ui_input *input = &window->app.ui.input;
    float unit = window->display.density / window->app.ui.scale;
    struct point to = { (x + 0.5F) * unit, (y + 0.5F) * unit };
    input->motion.x += to.x - input->pointer.x;
    input->motion.y += to.y - input->pointer.y;
    input->pointer = to;
    if (input->held && !input->dragged &&
        hypotf(to.x - input->pressed_at.x, to.y - input->pressed_at.y) > DRAG_DISTANCE) {
        input->dragged = true;
        input->motion = (struct point){ to.x - input->pressed_at.x, to.y - input->pressed_at.y };
    }
    window->dirty = true;
}

static bool take_button(struct window *window, const SDL_MouseButtonEvent *event)
{
    struct ui_input *input = &window->app.ui.input;
    bool down = event->type == SDL_MOUSEBUTTONDOWN;
    move_pointer(window, event->x, event->y);
    if (!down && input->dragged)
        redraw(window); /* the last of the drag */
    if (down) {
        input->pressed_at = input->pointer;
        input->dragged = false;
    }
    input->held = input->pressed = down;
    input->released = !down && event->button == SDL_BUTTON_LEFT;
    return true;
}

static void take_drop(struct app *app, char *path)
{
    struct failure failure;
    app->page_chosen = false;
    if (!app_open(app, path, &failure))
        app_complain(app, &failure);
    SDL_free(path);
}

static void take_event(struct window *window, const SDL_Event *event)
{
    struct app *app = &window->app;
    bool needs_pass = false;
    switch (event->type) {
    case SDL_QUIT:
        app->closed = true;
        break;
    case SDL_WINDOWEVENT:
        if (event->window.event == SDL_WINDOWEVENT_LEAVE && !app->ui.input.held)
            app->ui.input.pointer = (struct point){ -1, -1 };
        window->dirty = true;
        break;
    case SDL_KEYDOWN:
    case SDL_KEYUP:
        needs_pass = take_key(window, &event->key);
        break;
    case SDL_TEXTINPUT:
        needs_pass = take_text(app, event->text.text);
        break;
    case SDL_MOUSEMOTION:
        move_pointer(window, event->motion.x, event->motion.y);
        break;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
        needs_pass = take_button(window, &event->button);
        break;
    case SDL_MOUSEWHEEL:
        app->ui.input.wheel += event->wheel.preciseY;
        window->dirty = true;
        break;
    case SDL_DROPFILE:
        take_drop(app, event->drop.file);
        window->dirty = true;
        break;
    case SDL_DROPTEXT:
        SDL_free(event->drop.file);
        break;
    default:
        window->dirty |= pads_event(window->pads, event);
        app->controllers = pads_controller_count(window->pads);
    }
    if (needs_pass)
        redraw(window);
}

static bool behind(const struct app *app)
{
    return app->subject.run && app_frame(app)->number < inspect_run_last_frame(app->subject.run);
}

static void schedule_frame(struct window *window)
{
    window->frame_due =
        (now() - window->frame_due > MAX_LAG ? now() : window->frame_due) + FRAME_TIME;
}

static void reload_files(struct window *window)
{
    struct failure failure;
    uint32_t reloaded;
    bool done = inspect_subject_reload(&window->app.subject, &reloaded, &failure);
    if (!done)
        app_complain(&window->app, &failure);
    else if (reloaded)
        app_notify(&window->app, "Reloaded %s", describe_count(reloaded, "file").text);
    window->dirty |= !done || reloaded;
    window->reload_due = now() + RELOAD_INTERVAL;
}

static void scan_capture(struct window *window)
{
    struct inspect_run *run = window->app.subject.run;
    struct failure failure;
    for (double end = now() + SCAN_SLICE; inspect_run_scanning(run) && now() < end;)
        if (!inspect_run_scan(run, 1, &failure))
            app_complain(&window->app, &failure);
    window->changed = true;
}

/* Does what is due, and returns when it next has something to do. */
static double tick(struct window *window)
{
    struct app *app = &window->app;
    bool watching = app->subject.main.path || app->subject.files.count;
    if (watching && now() >= window->reload_due)
        reload_files(window);
    bool scanning = app->subject.run && inspect_run_scanning(app->subject.run);
    if (scanning)
        scan_capture(window);
    if (app->playing && behind(app) && now() >= window->frame_due) {
        app->wanted_frame = app_frame(app)->number + 1;
        schedule_frame(window);
        window->dirty = true;
    } else if (app->playing && !behind(app) && !app_running(app)) {
        app->playing = false;
        window->dirty = true;
    }
    if (app->notice.serial != window->notice_serial) {
        window->notice_serial = app->notice.serial;
        window->notice_due = now() + NOTICE_TIME;
        window->dirty = true;
    } else if (app->notice.shown && now() >= window->notice_due) {
        app->notice.shown = false;
        window->dirty = true;
    }

    /* While frames are coming, the next one shows the pointer's moves soon enough. */
    double wait = !window->dirty                                     ? QUIET_REDRAW
                  : app->playing && app_running(app) && !behind(app) ? 1.5 * FRAME_TIME
                                                                     : 0;
    if ((window->dirty || window->changed) && now() >= window->drawn_at + wait)
        redraw(window);
    double due = scanning ? 0 : watching ? window->reload_due : INFINITY;
    due = fmin(due, window->dirty || window->changed ? window->drawn_at + wait : INFINITY);
    due = fmin(due, app->playing && behind(app) ? window->frame_due : INFINITY);
    return fmin(due, app->notice.shown ? window->notice_due : INFINITY);
}

void window_update(struct window *window, uint32_t timeout_ms)
{
    uint32_t wait = (uint32_t)ceil(fmax(0, fmin(timeout_ms, tick(window) - now())));
    if (!window->display.window) {
        SDL_Delay(wait);
        return;
    }
    SDL_Event event;
    bool any = wait ? SDL_WaitEventTimeout(&event, (int)wait) : SDL_PollEvent(&event);
    for (; any; any = SDL_PollEvent(&event))
        take_event(window, &event);
    if (window->dirty)
        tick(window);
}

void window_feed(struct window *window, const struct record *record)
{
    struct app *app = &window->app;
    struct failure failure;
    if (!app->subject.live) {
        app->playing = true;
        if (window->display.window)
            SDL_InitSubSystem(
                SDL_INIT_GAMECONTROLLER); /* without it, there is still the keyboard */
    }
    if (!inspect_subject_go_live(&app->subject, &failure) ||
        !inspect_run_feed(app->subject.run, record, &failure)) {
        app_complain(app, &failure);
        window->dirty = true;
    }
    window->changed |= record->type != RECORD_IDLE;
}

void window_restart_run(struct window *window)
{
    window_feed(window, &(struct record){ .type = RECORD_BEGIN, .begin = { "", "", false } });
    window->app.playing = true;
    window->app.wanted_frame = 0;
}

void window_end_run(struct window *window, const char *outcome, bool failed)
{
    struct app *app = &window->app;
    struct failure failure;
    app->outcome = phrase_format("%s", outcome);
    app->failed = failed;
    app->playing = false;
    if (!app->closed && (!inspect_subject_go_live(&app->subject, &failure) ||
                         !inspect_run_end(app->subject.run, &failure)))
        app_complain(app, &failure);
    window->dirty = true;
}

bool window_release_frame(struct window *window, uint32_t timeout_ms)
{
    struct app *app = &window->app;
    double end = now() + timeout_ms;
    if (window->changed && !app->closed)
        redraw(window);
    for (double wait = 0;;) {
        window_update(window, (uint32_t)ceil(wait));
        bool free_to_go = app->playing && !behind(app);
        if (app->closed || app->step || (free_to_go && now() >= window->frame_due)) {
            app->step = false;
            schedule_frame(window);
            return true;
        }
        if (!free_to_go && now() >= end)
            return false;
        wait = fmax(0, (free_to_go ? window->frame_due : end) - now());
    }
}

bool window_closed(const struct window *window)
{
    return window->app.closed;
}

struct window_pad window_pad(const struct window *window, uint32_t port)
{
    return pads_read(window->pads, port);
}

bool window_open_file(struct window *window, const char *path, struct failure *failure)
{
    window->dirty = true;
    return app_open(&window->app, path, failure);
}

static bool read_everything(struct window *window, struct failure *failure)
{
    struct inspect_subject *subject = &window->app.subject;
    return (!subject->run || inspect_run_scan(subject->run, UINT32_MAX, failure)) &&
           inspect_subject_refresh(subject, failure);
}

bool window_focus(struct window *window, const struct window_focus *focus, struct failure *failure)
{
    struct app *app = &window->app;
    if ((focus->frame || focus->pixel) && !app->subject.run)
        return FAIL(failure, "only a capture has frames and pixels to select");
    if (focus->frame && !inspect_run_show(app->subject.run, focus->frame, failure))
        return false;
    const struct picture *screen = &app_frame(app)->screen;
    if (focus->pixel && (focus->x >= screen->width || focus->y >= screen->height))
        return FAIL(failure, "pixel %u,%u is outside the %ux%u screen", focus->x, focus->y,
                    screen->width, screen->height);
    if (focus->pixel) {
        app->selection.has_pixel = true;
        app->selection.pixel = (struct inspect_point){ focus->x, focus->y };
        app->frame.tab = TAB_PIXEL;
    }
    if (!focus->texture)
        return true;
    if (!read_everything(window, failure))
        return false;
    const struct inspect_texture *texture =
        inspect_catalog_named(&app->subject.catalog, focus->texture);
    if (!texture)
        return FAIL(failure, "no texture's name has \"%s\" in it", focus->texture);
    app_select_texture(app, texture->key, INSPECT_NONE);
    app_go(app, app->page_chosen ? app->page : PAGE_TEXTURES);
    return true;
}

bool window_screenshot(struct window *window, const char *path, struct failure *failure)
{
    struct app *app = &window->app;
    if (!read_everything(window, failure) || !draw(window, failure))
        return false;
    if (app->notice.shown && app->notice.error)
        return FAIL(failure, "%s", app->notice.text.message);
    return picture_save_png(&app->ui.canvas.picture, PICTURE_RGB, path, failure);
}
