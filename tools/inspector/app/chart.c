#include "inspector/app/chart.h"

#include <math.h>

/* A column shows the highest of the samples that fall in it, so that no spike is lost. */
static void draw_columns(struct ui *ui, struct rect rect, const struct inspect_summary *summary,
                         const struct chart *chart, uint32_t ceiling)
{
    uint32_t columns = (uint32_t)rect.w;
    for (uint32_t x = 0; x < columns; x++) {
        uint32_t first = x * summary->sample_count / columns;
        float most = 0;
        for (uint32_t i = first; i == first || i < (x + 1) * summary->sample_count / columns; i++)
            most = fmaxf(most, chart->value(&summary->samples[i]));
        float height = fmaxf(1, rect.h * most / ceiling);
        ui_fill(ui, (struct rect){ rect.x + x, rect.y + rect.h - height, 1, height }, 0xFF1D3350);
        ui_fill(ui, (struct rect){ rect.x + x, rect.y + rect.h - height, 1, 1 }, COLOR_LINK);
    }
    if (chart->mark)
        ui_fill(
            ui,
            (struct rect){ rect.x, rect.y + rect.h - rect.h * chart->mark / ceiling, rect.w, 1 },
            color_alpha(COLOR_WARNING, 150));
}

static void follow_pointer(struct app *app, struct rect rect, const struct inspect_summary *summary,
                           const struct chart *chart)
{
    struct ui *ui = &app->ui;
    uint32_t frames = summary->last_frame - summary->first_frame + 1;
    float shown = fminf(1, (app_frame(app)->number - summary->first_frame + 0.5F) / frames);
    ui_fill(ui, (struct rect){ rect.x + shown * (rect.w - 2), rect.y, 2, rect.h }, COLOR_ACCENT);
    if (!ui_clicked(ui, rect) && !ui_hovered(ui, rect))
        return;
    uint32_t offset = (uint32_t)fminf(frames - 1, (ui->input.pointer.x - rect.x) / rect.w * frames);
    ui->pointing = true;
    ui_hint(ui, "Frame %u · %s", summary->first_frame + offset,
            chart->hint(&summary->samples[offset / summary->stride]).text);
    if (ui->input.pressed)
        app_seek(app, summary->first_frame + offset);
}

void chart_draw(struct app *app, struct rect rect, const struct chart *chart)
{
    struct ui *ui = &app->ui;
    const struct inspect_summary *summary = inspect_run_summary(app->subject.run);
    rect = rect_inset(rect, PAD, 8);
    struct rect axis = cut_left(&rect, 72), heading = cut_top(&rect, 18);
    cut_top(&rect, 3);
    ui_text(ui, heading, FONT_HEADING, COLOR_FAINT, "%s", chart->title);
    if (!summary->sample_count)
        return;
    ui_text_right(ui, heading, FONT_SMALL, COLOR_FAINT, "Frames %u to %u", summary->first_frame,
                  summary->last_frame);
    uint32_t ceiling = chart->least_ceiling;
    for (uint32_t i = 0; i < summary->sample_count; i++)
        while (ceiling / 8 * 7 <= chart->value(&summary->samples[i]))
            ceiling *= 2;
    ui_text_right(ui, (struct rect){ axis.x, rect.y, axis.w - 14, 12 }, FONT_SMALL, COLOR_FAINT,
                  "%s", chart->describe(ceiling).text);
    ui_text_right(ui, (struct rect){ axis.x, rect.y + rect.h - 12, axis.w - 14, 12 }, FONT_SMALL,
                  COLOR_FAINT, "0");
    ui_fill(ui, rect, COLOR_WELL);
    ui_transcribe(ui, rect, "picture", "chart");
    draw_columns(ui, rect, summary, chart, ceiling);
    follow_pointer(app, rect, summary, chart);
}
