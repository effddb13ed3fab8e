/* What the judge makes of the selected texture, by itself and beside the artist's picture. */
#include "inspect/padding.h"
#include "inspector/pages/pages.h"
#include "support/hash.h"

#include <ctype.h>

static struct phrase sentence(struct phrase clause)
{
    clause.text[0] = (char)toupper((unsigned char)clause.text[0]);
    return phrase_format("%.250s.", clause.text);
}

static void form_opinion(struct opinion *opinion, const struct inspect_texture *texture,
                         const struct world *world)
{
    struct judge_texture judged = inspect_for_judge(texture, world);
    struct judge_verdict verdict = inspect_judge(texture, world);
    opinion->picture_size = inspect_guess_picture_size(texture);
    opinion->cause = verdict.cause;
    opinion->what = sentence(judge_describe(&judged, &verdict));
    opinion->fix = judge_fix(&judged, &verdict);
    opinion->readings[0] = inspect_judged_reading(texture, &verdict.reading);
    opinion->reading_count = verdict.cause != JUDGE_NONE;
    if (texture->origin != INSPECT_GUESSED)
        return;
    struct judge_guesses guesses = inspect_search(texture, world);
    for (uint32_t i = 0; i < guesses.count; i++)
        opinion->readings[opinion->reading_count++] = inspect_judged_reading(
            texture, &(struct judge_reading){ .image = guesses.best[i].image });
}

static void compare(struct original *original, const struct inspect_texture *texture,
                    const struct world *world)
{
    struct judge_texture judged = inspect_for_judge(texture, world);
    original->comparison = judge_compare(&judged, &original->picture);
    original->compared = true;
    for (uint32_t i = 0; i < original->comparison.step_count; i++) {
        const struct judge_verdict *step = &original->comparison.steps[i];
        original->what[i] = sentence(judge_describe(&judged, step));
        original->fix[i] = judge_fix(&judged, step);
        original->mended = inspect_judged_reading(texture, &step->reading);
        judged.image = step->reading.image;
    }
}

/* This takes several milliseconds, so a texture that changes as the run plays waits for a pause. */
static void update(struct app *app, const struct inspect_texture *texture)
{
    struct opinion *opinion = &app->textures.opinion;
    struct original *original = &app->textures.original;
    if (opinion->texture != texture->key ||
        (!app->playing && opinion->revision != app->subject.revision)) {
        /* A guess that a draw confirms keeps its key and bytes, and only then is judged. */
        uint64_t content =
            hash_word(inspect_texture_hash(texture), texture->origin << 1 | texture->render_target);
        if (opinion->texture != texture->key || opinion->content != content) {
            form_opinion(opinion, texture, app->subject.catalog.world);
            original->compared = false;
            app->ui.again = true;
        }
        opinion->texture = texture->key;
        opinion->content = content;
        opinion->revision = app->subject.revision;
    }
    if (original->picture.argb && !original->compared)
        compare(original, texture, app->subject.catalog.world);
}

static void draw_reading(struct app *app, struct sheet *sheet, const struct inspect_texture *listed,
                         const struct inspect_reading *reading, uint32_t key)
{
    struct ui *ui = &app->ui;
    struct inspect_texture texture = inspect_texture_reread(listed, reading);
    struct inspect_texture shown = inspect_texture_reread(listed, &app->selection.reading);
    struct rect row = rect_inset(sheet_take(sheet, TEXTURE_ROW_HEIGHT), -6, 1);
    if (ui_row(ui, row,
               app->selection.rereading &&
                   inspect_texture_identity(&shown) == inspect_texture_identity(&texture)) ||
        ui_key(ui, key))
        app_select_reading(app, reading);
    row = rect_inset(row, 6, 6);
    draw_thumbnail(app, cut_left(&row, row.h), &texture);
    cut_left(&row, 9);
    ui_text(ui, cut_top(&row, row.h / 2), FONT_BODY, COLOR_TEXT, "%s",
            describe_layout(&reading->layout).text);
    uint32_t bank_size = texture.palette && texel_is_paletted(reading->layout.format)
                             ? inspect_bank_size(reading->layout.format)
                             : 0;
    ui_text(ui, row, FONT_SMALL, COLOR_MUTED, "%u×%u%s%s", texture.width, texture.height,
            bank_size ? phrase_format(", bank %u", reading->palette_first / bank_size).text : "",
            key ? " · G shows it" : "");
}

static void draw_mistake(struct sheet *sheet, const struct phrase *what, const struct phrase *fix)
{
    sheet_callout(sheet, COLOR_WARNING, what->text);
    sheet_callout(sheet, COLOR_GOOD, fix->text);
}

static void draw_comparison(struct app *app, struct sheet *sheet,
                            const struct inspect_texture *texture)
{
    struct ui *ui = &app->ui;
    struct original *original = &app->textures.original;
    const struct judge_comparison *comparison = &original->comparison;
    struct rect row = rect_inset(sheet_take(sheet, TEXTURE_ROW_HEIGHT), 0, 7);
    ui_picture(ui, cut_left(&row, row.h), &original->picture);
    cut_left(&row, 9);
    bool dropped = button_at_right(ui, &row, (struct action){ "×", KEY_NONE, "Stop comparing" });
    ui_text(ui, cut_top(&row, row.h / 2), FONT_BODY, COLOR_TEXT, "%s", original->name.text);
    ui_text(ui, row, FONT_SMALL, COLOR_MUTED, "Off by %.1f of 255 on average", comparison->error);
    for (uint32_t i = 0; i < comparison->step_count; i++)
        draw_mistake(sheet, &original->what[i], &original->fix[i]);
    if (comparison->step_count)
        draw_reading(app, sheet, texture, &original->mended, 'g');
    else if (comparison->cause == JUDGE_NONE)
        sheet_callout(sheet, COLOR_GOOD, "The texture is this picture.");
    else
        sheet_callout(sheet, COLOR_ERROR, "No reading of the texture is this picture.");
    if (dropped)
        picture_free(&original->picture);
}

void texture_verdict_draw(struct app *app, struct sheet *sheet,
                          const struct inspect_texture *texture)
{
    const struct opinion *opinion = &app->textures.opinion;
    update(app, texture);
    if (app->textures.original.picture.argb) {
        draw_comparison(app, sheet, texture);
    } else if (opinion->cause) {
        draw_mistake(sheet, &opinion->what, &opinion->fix);
        draw_reading(app, sheet, texture, &opinion->readings[0], 'g');
    }
}

void texture_guesses_draw(struct app *app, struct sheet *sheet,
                          const struct inspect_texture *texture)
{
    const struct opinion *opinion = &app->textures.opinion;
    if (opinion->cause || !opinion->reading_count)
        return;
    sheet_heading(sheet, "Likeliest readings");
    for (uint32_t i = 0; i < opinion->reading_count; i++)
        draw_reading(app, sheet, texture, &opinion->readings[i], i ? KEY_NONE : 'g');
}
