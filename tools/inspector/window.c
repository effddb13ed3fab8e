/* Pacing and redrawing: when the inspector draws, and when the program may go on. */
#include "inspector/module.h"

#include "inspector/chrome.h"
#include "inspector/display.h"
#include "inspector/events.h"
#include "run/backlog.h"
#include "support/clock.h"
#include "support/file.h"

#include <math.h>
#include <strings.h>

/* Times are milliseconds. */
#define FRAME_TIME (1000.0 / 60)
#define MAX_LAG 50.0       /* a run that falls further behind does not hurry to catch up */
#define QUIET_REDRAW 100.0 /* how often changes show while no frame comes */
#define RELOAD_INTERVAL 400.0
#define NOTICE_TIME 6000.0
#define SCAN_SLICE 12.0
#define AUDIT_SLICE 40.0

/* Beyond this, records are played even while paused. */
#define MAX_BACKLOG_BYTES (64U << 20)

struct window {
    const struct window_calls *calls; /* first, for window_calls_of() */
    struct app app;
    struct display display;
    struct backlog backlog;
    const char *transcript_path;

    bool dirty;   /* draw at once */
    bool changed; /* draw soon */
    double drawn_at, frame_due, reload_due, notice_due;
    uint32_t notice_serial;
};

static double now(void)
{
    return 1e3 * clock_seconds();
}

static bool choose_page(struct app *app, const char *name, struct failure *failure)
{
    for (enum page page = 0; page < PAGE_COUNT; page++)
        if (!strcasecmp(name, page_name(page))) {
            app_go(app, page);
            return true;
        }
    return FAIL(failure,
                "no page is called \"%s\"; there are frame, textures, vram, palette, findings, "
                "cost and audit",
                name);
}

static void close_window(struct window *window)
{
    app_free(&window->app);
    text_cache_destroy(window->app.ui.text);
    picture_free(&window->app.ui.canvas.picture);
    display_close(&window->display);
    free(window->backlog.records.items);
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
    chrome_draw(app);
    if (!app_game_has_keys(app))
        live_input_let_go(&app->live);
    if (*app->ui.copied) {
        SDL_SetClipboardText(app->ui.copied);
        app_notify(app, "Copied %.200s", app->ui.copied);
        app->ui.copied[0] = '\0';
    }
    struct phrase title = app_title(app);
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
    if (event->type == SDL_DROPFILE)
        take_drop(app, event->drop.file);
    if (event->type == SDL_MOUSEBUTTONUP && app->ui.input.dragged && window->dirty)
        redraw(window); /* the last of the drag */
    enum event_effect effect = event_take(app, event, window->display.density / app->ui.scale);
    window->dirty |= effect == EVENT_REDRAW_SOON || event->type == SDL_DROPFILE;
    if (effect == EVENT_REDRAW_NOW)
        redraw(window);
}

static bool behind(const struct app *app)
{
    return app->subject.run && app_frame(app)->number < inspect_run_last_frame(app->subject.run);
}

static bool free_to_go(const struct app *app)
{
    return app->playing && !behind(app);
}

/* Feeds the run up to the end of the next frame, or else all that there is. */
static bool play_frame(struct backlog *backlog, struct inspect_run *run, struct failure *failure)
{
    for (struct record record = { 0 }; backlog_bytes(backlog) && record.type != RECORD_PRESENT;)
        if (!backlog_take(backlog, &record, failure) || !inspect_run_feed(run, &record, failure)) {
            backlog_drop(backlog);
            return false;
        }
    return true;
}

/*
 * Holding records back lets the program build its next frame while the window renders this one, and
 * lets a pause stop on the very frame that is in view.
 */
static void play_backlog(struct window *window, bool all)
{
    struct app *app = &window->app;
    struct backlog *backlog = &window->backlog;
    while (backlog_bytes(backlog) && (all || app->step || free_to_go(app))) {
        struct failure failure;
        if (backlog->frames) {
            app->step = false;
            window->drawn_at = 0;
        }
        if (!play_frame(backlog, app->subject.run, &failure))
            app_complain(app, &failure);
        window->changed = true;
    }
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
    if (reloaded)
        app_forget_run(&window->app);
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

static void advance_audit(struct window *window)
{
    for (double end = now() + AUDIT_SLICE; app_auditing(&window->app) && now() < end;)
        app_audit_step(&window->app);
    window->changed = true;
}

/* Does what is due, and returns when it next has something to do. */
static double tick(struct window *window)
{
    struct app *app = &window->app;
    play_backlog(window, false);
    bool watching = app->subject.main.path || app->subject.files.count;
    if (watching && now() >= window->reload_due)
        reload_files(window);
    bool scanning = app->subject.run && inspect_run_scanning(app->subject.run);
    if (scanning)
        scan_capture(window);
    bool auditing = app_auditing(app);
    if (auditing)
        advance_audit(window);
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
    double wait = !window->dirty                        ? QUIET_REDRAW
                  : app_running(app) && free_to_go(app) ? 1.5 * FRAME_TIME
                                                        : 0;
    if ((window->dirty || window->changed) && now() >= window->drawn_at + wait)
        redraw(window);
    double due = scanning || auditing ? 0 : watching ? window->reload_due : INFINITY;
    due = fmin(due, window->dirty || window->changed ? window->drawn_at + wait : INFINITY);
    due = fmin(due, app->playing && behind(app) ? window->frame_due : INFINITY);
    return fmin(due, app->notice.shown ? window->notice_due : INFINITY);
}

static void update(struct window *window, uint32_t timeout_ms)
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

static void feed(struct window *window, const struct record *record)
{
    struct app *app = &window->app;
    struct failure failure;
    if (record->type == RECORD_IDLE || record->type == RECORD_UNKNOWN)
        return;
    if (record->type == RECORD_BEGIN)
        app_forget_run(app);
    if (!app->subject.live) {
        app->playing = true;
        if (window->display.window) /* if this fails, there is still the keyboard */
            SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER);
    }
    if (!inspect_subject_go_live(&app->subject, &failure) ||
        !backlog_add(&window->backlog, record, &failure))
        app_complain(app, &failure);
    if (record->type == RECORD_BEGIN || backlog_bytes(&window->backlog) > MAX_BACKLOG_BYTES)
        play_backlog(window, true);
}

static void restart_run(struct window *window)
{
    app_remember_texture(&window->app);
    backlog_drop(&window->backlog);
    feed(window,
         &(struct record){ .type = RECORD_BEGIN, .begin = { .program = "", .version = "" } });
    window->app.playing = true;
    window->app.wanted_frame = 0;
}

static void end_run(struct window *window, const char *outcome, bool failed)
{
    struct app *app = &window->app;
    struct failure failure;
    app->outcome = phrase_format("%s", outcome);
    app->failed = failed;
    app->playing = app->step = false;
    window->dirty = true;
    if (app->closed)
        return;
    play_backlog(window, true);
    if (!inspect_subject_go_live(&app->subject, &failure) ||
        !inspect_run_end(app->subject.run, &failure))
        app_complain(app, &failure);
}

static bool release_frame(struct window *window, uint32_t timeout_ms)
{
    struct app *app = &window->app;
    double end = now() + timeout_ms;

    /* A run that is late goes on at once, and the next update shows the frame meanwhile. */
    bool late = free_to_go(app) && window->backlog.frames == 1 && now() >= window->frame_due;
    for (double wait = 0; !late;) {
        update(window, (uint32_t)ceil(wait));
        bool going = free_to_go(app);
        if (app->closed ||
            (!window->backlog.frames && (app->step || (going && now() >= window->frame_due))))
            break;
        if (!going && now() >= end)
            return false;
        wait = fmax(0, (going ? window->frame_due : end) - now());
    }
    schedule_frame(window);
    return true;
}

static bool is_closed(const struct window *window)
{
    return window->app.closed;
}

static struct input read_input(struct window *window)
{
    return live_input_read(&window->app.live);
}

static bool open_file(struct window *window, const char *path, struct failure *failure)
{
    struct selection *selection = &window->app.selection;
    uint64_t first = selection->texture;
    bool opened = app_open(&window->app, path, failure);
    selection->texture = first == INSPECT_NO_KEY ? selection->texture : first;
    window->dirty = true;
    return opened;
}

static bool read_everything(struct window *window, struct failure *failure)
{
    struct inspect_subject *subject = &window->app.subject;
    while (app_auditing(&window->app))
        app_audit_step(&window->app);
    return (!subject->run || inspect_run_scan(subject->run, UINT32_MAX, failure)) &&
           inspect_subject_refresh(subject, failure);
}

static bool set_focus(struct window *window, const struct window_focus *focus,
                      struct failure *failure)
{
    struct app *app = &window->app;
    if ((focus->frame || focus->pixel) && !app->subject.run)
        return FAIL(failure, "only a capture has frames and pixels to select");
    if (focus->frame && !inspect_run_show(app->subject.run, focus->frame, failure))
        return false;
    if (focus->pixel && !inspect_frame_has_pixel(app_frame(app), focus->x, focus->y, failure))
        return false;
    if (focus->pixel)
        app_select_pixel(app, (struct inspect_point){ focus->x, focus->y });
    if (!focus->texture)
        return true;
    if (!read_everything(window, failure))
        return false;
    const struct inspect_texture *texture =
        inspect_catalog_named(&app->subject.catalog, focus->texture, failure);
    if (!texture)
        return false;
    app_select_texture(app, texture->key, INSPECT_NONE);
    app_go(app, app->page_chosen ? app->page : PAGE_TEXTURES);
    return true;
}

static bool save_screenshot(struct window *window, const char *path, struct failure *failure)
{
    struct app *app = &window->app;
    if (!read_everything(window, failure) || !draw(window, failure))
        return false;
    if (app->notice.shown && app->notice.error)
        return FAIL(failure, "%s", app->notice.text.message);
    return picture_save_png(&app->ui.canvas.picture, PICTURE_RGB, path, failure);
}

static struct window *open_window(const struct window_options *options, struct failure *failure)
{
    static const struct window_calls calls = {
        .close = close_window,
        .feed = feed,
        .restart_run = restart_run,
        .end_run = end_run,
        .update = update,
        .release_frame = release_frame,
        .closed = is_closed,
        .input = read_input,
        .open_file = open_file,
        .focus = set_focus,
        .screenshot = save_screenshot,
    };
    struct window *window = calloc(1, sizeof *window);
    if (!window) {
        failure_format(failure, "out of memory");
        return NULL;
    }
    window->calls = &calls;
    struct app *app = &window->app;
    app_init(app);
    app->title = phrase_format("%s", options->title ? options->title : "");
    app->load_picture = options->load_picture ? options->load_picture : picture_load;
    app->subject.palette_path = options->palette;
    app->ui.input.pointer = app->ui.input.pressed_at = (struct point){ -1, -1 };
    window->transcript_path = getenv("PVRSIM_TRANSCRIPT");
    window->changed = true;
    window->drawn_at = now();
    if ((options->page && !choose_page(app, options->page, failure)) ||
        !display_open(&window->display, options, failure) ||
        !display_fit(&window->display, &app->ui, failure)) {
        close_window(window);
        return NULL;
    }
    return window;
}

__attribute__((visibility("default")))
const struct window_module pvrsim_window_module = { PVRSIM_VERSION, open_window };
