/* Reading a texture's bytes any other way, by hand. */
#include "inspector/pages/pages.h"

#include <math.h>

#define MAX_SKIP 256

static struct rect control_row(struct sheet *sheet, const char *name)
{
    struct rect room = sheet_named(sheet, name, CONTROL_HEIGHT + 4);
    return rect_inset(room, 0, 2);
}

static bool edit_address(struct app *app, struct rect room, const struct inspect_texture *shown,
                         struct inspect_reading *reading)
{
    char *text = app->textures.address, *end;
    if (app->ui.editing != text)
        snprintf(text, sizeof app->textures.address, "0x%06X", reading->base);
    struct action action = { "Address", KEY_NONE,
                             "Hexadecimal. A KOS pointer such as 0xA4200000 works too." };
    if (!ui_field(&app->ui, room, action, text, sizeof app->textures.address))
        return false;
    uint32_t address = (uint32_t)strtoull(text, &end, 16);
    reading->base = shown->file ? address : address % PVRSIM_VRAM_SIZE;
    return !*end;
}

static bool edit_size(struct ui *ui, struct rect room, struct texel_layout *layout)
{
    struct rect left = cut_left(&room, floorf(room.w / 2 - 2));
    cut_left(&room, 4);
    bool wider = ui_stepper(ui, left, "Width", phrase_format("%u", 1U << layout->log2_width).text,
                            &layout->log2_width, 3, 10);
    bool taller =
        ui_stepper(ui, room, "Height", phrase_format("%u", 1U << layout->log2_height).text,
                   &layout->log2_height, 3, 10);
    if (wider)
        layout->pitch = 1U << layout->log2_width;
    if (taller && layout->mipmapped)
        layout->log2_width = layout->log2_height;
    return wider || taller;
}

static bool edit_layout(struct ui *ui, struct sheet *sheet, struct texel_layout *layout)
{
    uint32_t format = layout->format, linear = layout->linear, stride = layout->pitch / 32;
    bool changed = ui_stepper(ui, control_row(sheet, "Format"), "Format", texel_format_name(format),
                              &format, 0, TEXEL_PAL8);
    changed |= edit_size(ui, control_row(sheet, "Size"), layout);
    struct rect room = control_row(sheet, "Order");
    if (ui_choice(ui, &room, (struct action){ "Twiddled|Linear", KEY_NONE, NULL }, &linear)) {
        layout->pitch = 1U << layout->log2_width;
        changed = true;
    }
    room = control_row(sheet, "");
    changed |= ui_toggle(ui, &room, (struct action){ "VQ", KEY_NONE, NULL }, &layout->vq);
    changed |=
        ui_toggle(ui, &room, (struct action){ "Mipmaps", KEY_NONE, NULL }, &layout->mipmapped);
    if (layout->linear && !layout->mipmapped &&
        ui_stepper(ui, control_row(sheet, "Stride"), "Stride",
                   phrase_format("%u", layout->pitch).text, &stride, 1, 32)) {
        layout->pitch = 32 * stride;
        changed = true;
    }
    layout->format = format;
    layout->linear = linear;
    if (layout->mipmapped) {
        layout->log2_height = layout->log2_width;
        layout->pitch = 1U << layout->log2_width;
    }
    return changed;
}

static bool edit_palette(struct ui *ui, struct sheet *sheet, const struct inspect_texture *shown,
                         struct inspect_reading *reading)
{
    uint32_t format = reading->palette_format;
    if (!texel_is_paletted(shown->image.layout.format) || !shown->palette)
        return false;
    reading->palette_first = bank_stepper(ui, control_row(sheet, "Palette"), shown);
    bool changed = !shown->file && ui_stepper(ui, control_row(sheet, ""), "Palette format",
                                              texel_palette_format_name(format), &format, 0,
                                              TEXEL_PALETTE_ARGB8888);
    reading->palette_format = format;
    return changed || reading->palette_first != shown->palette_first;
}

/* In steps of a 16-bit word from the texture's own address. */
static bool edit_offset(struct ui *ui, struct sheet *sheet, const struct inspect_texture *listed,
                        struct inspect_reading *reading)
{
    int32_t offset = (int32_t)(reading->base - listed->image.base);
    uint32_t way = 1; /* 0 is back, and 2 is on */
    if (!ui_stepper(ui, control_row(sheet, "Skip"), "Skip", phrase_format("%d bytes", offset).text,
                    &way, offset <= -MAX_SKIP, 1 + (offset < MAX_SKIP)))
        return false;
    reading->base += 2 * (way - 1);
    if (!listed->file)
        reading->base %= PVRSIM_VRAM_SIZE;
    return true;
}

/* Only the mistakes that this layout can have are offered. */
static uint32_t possible_mistakes(const struct texel_layout *layout)
{
    uint32_t undo = JUDGE_UNDO_BYTE_SWAP | JUDGE_UNDO_RED_BLUE_SWAP | JUDGE_UNDO_TRANSPOSE |
                    JUDGE_UNDO_FLIP_X | JUDGE_UNDO_FLIP_Y;
    if (!layout->linear)
        undo |= JUDGE_UNDO_SECOND_TWIDDLE | JUDGE_UNDO_INVERSE_TWIDDLE;
    if (layout->mipmapped)
        undo |= JUDGE_UNDO_NO_MIP_PADDING | JUDGE_UNDO_LARGEST_FIRST;
    if (layout->format == TEXEL_PAL4)
        undo |= JUDGE_UNDO_NIBBLE_SWAP;
    if (layout->format == TEXEL_ARGB1555 || layout->format == TEXEL_ARGB4444)
        undo |= JUDGE_UNDO_ALPHA_LAST;
    return undo;
}

static bool edit_mistakes(struct ui *ui, struct sheet *sheet, struct inspect_reading *reading)
{
    static const struct {
        enum judge_undo undo;
        const char *label, *hint;
    } mistakes[] = {
        { JUDGE_UNDO_BYTE_SWAP, "Byte swap", "The high byte of each 16-bit word comes first" },
        { JUDGE_UNDO_NIBBLE_SWAP, "Nibble swap", "The first texel is in the high four bits" },
        { JUDGE_UNDO_RED_BLUE_SWAP, "BGR", "Red and blue are exchanged" },
        { JUDGE_UNDO_ALPHA_LAST, "Alpha last", "Alpha is in the lowest bits, as OpenGL packs it" },
        { JUDGE_UNDO_TRANSPOSE, "Transpose", "Rows and columns are exchanged" },
        { JUDGE_UNDO_FLIP_X, "Mirror", "Rows run from the right" },
        { JUDGE_UNDO_FLIP_Y, "Flip", "The bottom row comes first" },
        { JUDGE_UNDO_SECOND_TWIDDLE, "Second twiddle", "Twiddled data was twiddled again" },
        { JUDGE_UNDO_INVERSE_TWIDDLE, "Inverse twiddle", "The loader untwiddled it instead" },
        { JUDGE_UNDO_NO_MIP_PADDING, "No padding", "Nothing comes before the 1×1 level" },
        { JUDGE_UNDO_LARGEST_FIRST, "Largest first", "The levels run from large to small" },
    };
    uint32_t before = reading->undo, possible = possible_mistakes(&reading->layout);
    struct rect room = control_row(sheet, "Undo");
    for (size_t i = 0; i < COUNT_OF(mistakes); i++) {
        bool on = reading->undo & mistakes[i].undo;
        if (!(possible & mistakes[i].undo))
            continue;
        if (ui_button_width(ui, mistakes[i].label) > room.w)
            room = control_row(sheet, "");
        if (ui_toggle(ui, &room, (struct action){ mistakes[i].label, KEY_NONE, mistakes[i].hint },
                      &on))
            reading->undo ^= mistakes[i].undo;
    }
    reading->undo &= possible;
    return reading->undo != before;
}

void read_as_draw(struct app *app, struct sheet *sheet, const struct inspect_texture *shown,
                  const struct inspect_texture *listed)
{
    struct ui *ui = &app->ui;
    struct inspect_reading reading = inspect_texture_reading(shown);
    float name_width = sheet->name_width;
    sheet->name_width = 64;
    struct rect heading = sheet_heading(sheet, "Read as");
    if (app->selection.rereading &&
        button_at_right(ui, &heading,
                        (struct action){ "Reset", 'r', "Back to the texture's own reading (R)" }))
        app->selection.rereading = false;
    bool changed = edit_layout(ui, sheet, &reading.layout);
    changed |= edit_palette(ui, sheet, shown, &reading);
    changed |=
        edit_address(app, control_row(sheet, shown->file ? "Offset" : "Address"), shown, &reading);
    changed |= listed && edit_offset(ui, sheet, listed, &reading);
    changed |= edit_mistakes(ui, sheet, &reading);
    sheet->name_width = name_width;
    if (changed)
        app_select_reading(app, &reading);
}
