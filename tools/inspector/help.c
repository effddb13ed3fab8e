/* The shortcuts. */
#include "inspector/chrome.h"

#define ROW_HEIGHT 23.0F

/* A row with no meaning is a heading. Each list ends with an empty row. */
static const struct shortcut {
    const char *keys, *meaning;
} columns[3][20] = {
    {
        { "EVERYWHERE", NULL },
        { "1 – 7", "Go to a page" },
        { "Space", "Pause or play" },
        { "Left, Right", "Step one frame" },
        { "Home, End", "First or last frame" },
        { "Up, Down", "Move through the list" },
        { "Wheel, +, -", "Zoom about the pointer" },
        { "Drag", "Pan" },
        { "0", "Fit to the window" },
        { "Esc", "Clear the selection" },
        { "Ctrl+C", "Copy the text pointed at" },
        { "Ctrl+S", "Save a capture" },
        { "Ctrl+E", "Export as PNG" },
        { "Ctrl+Q", "Quit" },
    },
    {
        { "FRAME", NULL },
        { "[, ]", "Step through the draws" },
        { "D", "Stop at the draw" },
        { "W, T", "Wireframe, tiles" },
        { "O", "Overdraw, mip level" },
        { "/", "Filter the draws" },
        { "TEXTURES", NULL },
        { "/", "Filter the list" },
        { "C, L", "Next channel, next level" },
        { "T, P", "Twiddle curve, padding" },
        { "W, F", "Unwritten, unfetched" },
        { "B", "Codebook" },
        { "G, R", "Offered reading, reset" },
    },
    {
        { "THE GAME'S PAD", NULL },
        { "Tab", "Keys to game or here" },
        { "F2", "Pad, keyboard or gun" },
        { "Arrows", "D-pad" },
        { "W, A, S, D", "Stick" },
        { "Z, X", "A, B" },
        { "C, V", "X, Y" },
        { "Q, E", "Left, right trigger" },
        { "Enter", "Start" },
        { "VRAM", NULL },
        { "O", "Owner, last use, contents" },
        { "Up, Down", "Select the next region" },
    },
};

static void draw_column(struct ui *ui, struct rect column, const struct shortcut *shortcut)
{
    for (const struct shortcut *first = shortcut; shortcut->keys; shortcut++) {
        cut_top(&column, !shortcut->meaning && shortcut != first ? ROW_HEIGHT : 0);
        struct rect row = cut_top(&column, ROW_HEIGHT);
        if (!shortcut->meaning) {
            ui_text(ui, row, FONT_HEADING, COLOR_ACCENT, "%s", shortcut->keys);
            continue;
        }
        ui_text(ui, cut_left(&row, 100), FONT_STRONG, COLOR_TEXT, "%s", shortcut->keys);
        ui_text(ui, row, FONT_BODY, COLOR_MUTED, "%s", shortcut->meaning);
    }
}

void help_draw(struct app *app, struct rect whole)
{
    struct ui *ui = &app->ui;
    ui_fill(ui, whole, color_alpha(COLOR_BLACK, 170));
    struct rect card = rect_centered(whole, 900, 419);
    ui_box(ui, card, 10, COLOR_PANEL);
    ui_outline(ui, card, 10, 1, COLOR_HOVER);
    card = rect_inset(card, 28, 20);
    struct rect heading = cut_top(&card, 32);
    ui_text(ui, heading, FONT_TITLE, COLOR_TEXT, "Shortcuts");
    ui_text_right(ui, heading, FONT_SMALL, COLOR_FAINT, "Esc closes");
    cut_top(&card, 12);
    float width = card.w / 3;
    for (size_t i = 0; i < COUNT_OF(columns); i++)
        draw_column(ui, cut_left(&card, width), columns[i]);
    if (ui_clicked(ui, whole) || ui_key(ui, KEY_ESCAPE) || ui_key(ui, '?'))
        app->help = false;
}
