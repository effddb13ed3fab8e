/* Pause, step and scrub. */
#include "inspector/app/export.h"
#include "inspector/chrome.h"

#include <math.h>

struct frame_span {
    uint32_t first, last, shown;
};

static void draw_buttons(struct app *app, struct rect *bar, struct frame_span span)
{
    struct ui *ui = &app->ui;
    struct action back = { "Step back", KEY_LEFT, "The frame before (Left)" };
    struct action forward = { "Step forward", KEY_RIGHT, "The next frame (Right)" };
    struct action play = { app->playing ? "Pause" : "Play", ' ', "Pause or play (Space)" };
    if (ui_icon_button(ui, bar, ICON_STEP_BACK, back) && span.shown > span.first)
        app_seek(app, span.shown - 1);
    if (ui_icon_button(ui, bar, app->playing ? ICON_PAUSE : ICON_PLAY, play)) {
        app->playing = !app->playing;
        if (app->playing && !app_running(app) && span.shown >= span.last)
            app->wanted_frame = span.first;
    }
    if (ui_icon_button(ui, bar, ICON_STEP_FORWARD, forward)) {
        app->step = app_running(app) && span.shown >= span.last && !app->playing;
        app->playing = false;
        if (!app->step && span.shown > 0)
            app_seek(app, span.shown + 1);
    }
    if (ui_key(ui, KEY_HOME))
        app_seek(app, span.first);
    if (ui_key(ui, KEY_END) && span.last >= span.first)
        app_seek(app, span.last);
}

static float position_of(struct rect track, struct frame_span span, uint32_t frame)
{
    if (frame >= span.last)
        return track.x + track.w;
    return track.x + track.w * (frame - span.first) / (span.last - span.first);
}

static void draw_track(struct app *app, struct rect room, struct frame_span span)
{
    struct ui *ui = &app->ui;
    struct rect track = rect_centered(room, room.w - 16, 4);
    ui_box(ui, track, 2, COLOR_HOVER);
    if (span.last < span.first)
        return;
    ui_transcribe(ui, track, "track", "frames");
    float knob = position_of(track, span, span.shown < span.first ? span.first : span.shown);
    ui_box(ui, (struct rect){ track.x, track.y, knob - track.x, track.h }, 2,
           color_mix(COLOR_ACCENT, COLOR_BAR, 110));
    const struct world *world = app_whole_world(app);
    for (enum finding_severity worse = FINDING_NOTE; worse <= FINDING_ERROR; worse++)
        for (size_t i = 0; i < world->findings.count; i++) {
            const struct finding *finding = &world->findings.items[i];
            if (finding->severity == worse && finding->frame >= span.first)
                ui_fill(ui,
                        (struct rect){ position_of(track, span, finding->frame) - 1, track.y - 11,
                                       2, 6 },
                        severity_color(finding->severity));
        }
    ui_box(ui, (struct rect){ knob - 6, track.y - 4, 12, 12 }, 6, COLOR_ACCENT);

    double share = fmax(0, fmin(1, (ui->input.pointer.x - track.x) / track.w));
    uint32_t frame = span.first + (uint32_t)llround(share * (span.last - span.first));
    if (ui_hovered(ui, room)) {
        ui->pointing = true;
        ui_hint(ui, "Frame %u. Frames %u to %u are held.", frame, span.first, span.last);
    }
    if (ui_held(ui, room) && (frame != span.shown || app->playing))
        app_seek(app, frame);
}

static void draw_devices(struct app *app, struct rect *bar)
{
    struct action action = { "Pad|Keyboard|Gun", KEY_F2,
                             "What the keys and the pointer are to the game (F2). The keyboard "
                             "comes with a mouse." };
    struct rect room = cut_right(bar, ui_text_width(&app->ui, FONT_BODY, "PadKeyboardGun") + 62);
    if (ui_choice(&app->ui, &room, action, &app->live.device))
        live_input_let_go(&app->live);
}

void timeline_draw(struct app *app, struct rect bar)
{
    struct ui *ui = &app->ui;
    const struct inspect_run *run = app->subject.run;
    struct frame_span span = { inspect_run_first_frame(run), inspect_run_last_frame(run),
                               app_frame(app)->number };
    bar = rect_inset(bar, PAD, 0);
    struct rect left = cut_left(&bar, LIST_WIDTH - PAD);
    draw_buttons(app, &left, span);
    cut_left(&left, 6);
    if (span.shown > span.last)
        ui_text(ui, left, FONT_STRONG, COLOR_TEXT, "At the end");
    else if (span.shown > 0)
        ui_text(ui, left, FONT_STRONG, COLOR_TEXT, "Frame %u", span.shown);
    struct action save = { "Save capture", KEY_CONTROL | 's',
                           "Write the frames held to a capture file (Ctrl+S)" };
    if (app->subject.live && button_at_right(ui, &bar, save))
        export_capture(app);
    if (app_running(app))
        draw_devices(app, &bar);
    if (span.last >= span.first)
        ui_text_centered(ui, cut_right(&bar, 72), FONT_SMALL, COLOR_FAINT, "of %u", span.last);
    draw_track(app, bar, span);
}
