#include "font.h"

#include <dc/fmath.h>

#include <math.h>
#include <string.h>

/* In units, with y up from the baseline. */
#define MARGIN 1.5F
#define ASCENT 13.5F
#define DESCENT 5.5F
#define WIDEST 12
#define LETTER_GAP 3.4F
#define SPACE_WIDTH 3
#define ARC_STEPS 24

/* A line from (x, y) to (a, b), or an arc round (x, y) with radii a and b between two angles. */
struct stroke {
    float x, y, a, b, from, to;
};

struct glyph {
    char letter;
    float width;
    struct stroke strokes[5];
};

/* clang-format off */
#define LINE(x0, y0, x1, y1) { x0, y0, x1, y1, 0, 0 }
#define BOWL { 4, 4, 4, 4, 0, 360 }
static const struct glyph glyphs[] = {
    { 'a', 8, { BOWL, LINE(8, 0, 8, 8) } },
    { 'b', 8, { BOWL, LINE(0, 0, 0, 12) } },
    { 'c', 6.8F, { { 4, 4, 4, 4, 45, 315 } } },
    { 'd', 8, { BOWL, LINE(8, 0, 8, 12) } },
    { 'e', 8, { { 4, 4, 4, 4, 0, 318 }, LINE(0, 4, 8, 4) } },
    { 'f', 4, { LINE(1.5F, 0, 1.5F, 9.5F), { 4, 9.5F, 2.5F, 2.5F, 75, 180 }, LINE(0, 8, 4, 8) } },
    { 'h', 7, { LINE(0, 0, 0, 12), { 3.5F, 4.5F, 3.5F, 3.5F, 0, 180 }, LINE(7, 0, 7, 4.5F) } },
    { 'i', 0, { LINE(0, 0, 0, 8), LINE(0, 11.4F, 0, 11.6F) } },
    { 'k', 6, { LINE(0, 0, 0, 12), LINE(5.7F, 8, 0, 3), LINE(2, 4.7F, 6, 0) } },
    { 'l', 0, { LINE(0, 0, 0, 12) } },
    { 'm', 12, { LINE(0, 0, 0, 8), { 3, 5, 3, 3, 0, 180 }, LINE(6, 0, 6, 5), { 9, 5, 3, 3, 0, 180 },
                 LINE(12, 0, 12, 5) } },
    { 'n', 7, { LINE(0, 0, 0, 8), { 3.5F, 4.5F, 3.5F, 3.5F, 0, 180 }, LINE(7, 0, 7, 4.5F) } },
    { 'o', 8, { BOWL } },
    { 'p', 7.4F, { BOWL, LINE(0, -4, 0, 8) } },
    { 'r', 3.8F, { LINE(0, 0, 0, 8), { 4, 4, 4, 4, 85, 180 } } },
    { 's', 5.8F, { { 2.9F, 6, 2.7F, 2, 25, 270 }, { 2.9F, 2, 2.9F, 2, -155, 90 } } },
    { 't', 4, { LINE(1.5F, 2, 1.5F, 11), { 3.5F, 2, 2, 2, 180, 290 }, LINE(0, 8, 4, 8) } },
    { 'u', 7, { LINE(7, 0, 7, 8), { 3.5F, 3.5F, 3.5F, 3.5F, 180, 360 }, LINE(0, 3.5F, 0, 8) } },
    { 'v', 7, { LINE(0, 8, 3.6F, 0), LINE(3.6F, 0, 7.2F, 8) } },
    { 'w', 11, { LINE(0, 8, 2.7F, 0), LINE(2.7F, 0, 5.5F, 8), LINE(5.5F, 8, 8.3F, 0),
                 LINE(8.3F, 0, 11, 8) } },
    { 'x', 6.5F, { LINE(0, 0, 6.5F, 8), LINE(0, 8, 6.5F, 0) } },
    { 'y', 7, { LINE(0, 8, 3.6F, 0), LINE(1.8F, -4, 7, 8) } },
    { ',', 0, { LINE(0.3F, 0.5F, -0.5F, -2) } },
    { '0', 7, { { 3.5F, 5.5F, 3.5F, 5.5F, 0, 360 } } },
    { '1', 7, { LINE(4.5F, 0, 4.5F, 11), LINE(4.5F, 11, 1.5F, 9) } },
    { '2', 7, { { 3.5F, 7.7F, 3.3F, 3.3F, -35, 165 }, LINE(6.2F, 5.8F, 0, 0), LINE(0, 0, 7, 0) } },
    { '3', 7, { { 3.4F, 8.4F, 3, 2.6F, -90, 155 }, { 3.4F, 2.9F, 3.5F, 2.9F, -155, 90 } } },
    { '4', 7, { LINE(5.5F, 0, 5.5F, 11), LINE(5.5F, 11, 0, 3), LINE(0, 3, 7, 3) } },
    { '5', 7, { LINE(6.3F, 11, 1.5F, 11), LINE(1.5F, 11, 0.9F, 6),
                { 3.4F, 3.5F, 3.6F, 3.5F, -150, 135 } } },
    { '6', 7, { { 3.5F, 3.5F, 3.5F, 3.5F, 0, 360 }, LINE(0.5F, 5.3F, 4.3F, 11) } },
    { '7', 7, { LINE(0, 11, 7, 11), LINE(7, 11, 2, 0) } },
    { '8', 7, { { 3.5F, 8.5F, 2.9F, 2.5F, 0, 360 }, { 3.5F, 3, 3.5F, 3, 0, 360 } } },
    { '9', 7, { { 3.5F, 7.5F, 3.5F, 3.5F, 0, 360 }, LINE(6.5F, 5.7F, 2.7F, 0) } },
};
/* clang-format on */

struct point {
    float x, y;
};

static const struct glyph *find_glyph(char letter)
{
    static const struct glyph space = { .width = SPACE_WIDTH };
    for (size_t i = 0; i < sizeof glyphs / sizeof *glyphs; i++)
        if (glyphs[i].letter == letter)
            return &glyphs[i];
    return &space;
}

static float to_segment(struct point p, struct point a, struct point b)
{
    float dx = b.x - a.x, dy = b.y - a.y;
    float t = ((p.x - a.x) * dx + (p.y - a.y) * dy) / (dx * dx + dy * dy);
    t = fminf(fmaxf(t, 0), 1);
    dx = a.x + t * dx - p.x;
    dy = a.y + t * dy - p.y;
    return sqrtf(dx * dx + dy * dy);
}

/* Returns how many points it has; a stroke that is not used has none. */
static int flatten(const struct stroke *stroke, struct point points[ARC_STEPS + 1])
{
    if (stroke->from == stroke->to) {
        points[0] = (struct point){ stroke->x, stroke->y };
        points[1] = (struct point){ stroke->a, stroke->b };
        return stroke->x == stroke->a && stroke->y == stroke->b ? 0 : 2;
    }
    for (int i = 0; i <= ARC_STEPS; i++) {
        float angle =
            (stroke->from + (stroke->to - stroke->from) * (float)i / ARC_STEPS) * F_PI / 180;
        points[i] = (struct point){ stroke->x + stroke->a * fcos(angle),
                                    stroke->y + stroke->b * fsin(angle) };
    }
    return ARC_STEPS + 1;
}

/* `alpha` is that of the cell's top left texel. */
static void draw_stroke(const struct font *font, const struct stroke *stroke, float thickness,
                        uint8_t *alpha, uint32_t pitch)
{
    struct point points[ARC_STEPS + 1];
    int count = flatten(stroke, points);
    for (uint32_t y = 0; y < font->cell_height; y++) {
        for (uint32_t x = 0; x < font->cell_width; x++) {
            struct point p = { ((float)x + 0.5F - ceilf(MARGIN * font->scale) - 0.5F) / font->scale,
                               (ceilf(ASCENT * font->scale) - (float)y) / font->scale };
            float distance = WIDEST;
            for (int i = 1; i < count; i++)
                distance = fminf(distance, to_segment(p, points[i - 1], points[i]));
            float cover = fminf(thickness / 2 + 0.5F - distance * font->scale, 1) * 255;
            if (cover > (float)alpha[y * pitch + 4 * x])
                alpha[y * pitch + 4 * x] = (uint8_t)cover;
        }
    }
}

bool font_create(struct font *font, dctex_context *ctx, const char *label, const char *letters,
                 float scale, float stroke)
{
    *font = (struct font){ .atlas = dctex_texture_create(ctx, DCTEX_TARGET_2D),
                           .letters = letters,
                           .scale = scale,
                           .cell_width = (uint32_t)((WIDEST + 2 * MARGIN) * scale) + 2,
                           .cell_height = (uint32_t)((ASCENT + DESCENT) * scale) + 2 };
    uint32_t width = font->cell_width * (uint32_t)strlen(letters);
    dctex_texture_set_label(font->atlas, label);
    if (dctex_texture_storage(font->atlas, 1, DCTEX_FORMAT_RGBA8, width, font->cell_height))
        return false;

    uint8_t *texels = dctex_texture_mutable_pixels(font->atlas, 0);
    for (uint32_t i = 0; i < width * font->cell_height; i++)
        memset(texels + 4 * i, 255, 3);
    for (uint32_t i = 0; letters[i]; i++)
        for (size_t k = 0; k < sizeof glyphs->strokes / sizeof *glyphs->strokes; k++)
            draw_stroke(font, &find_glyph(letters[i])->strokes[k], stroke,
                        texels + 4 * i * font->cell_width + 3, 4 * width);
    return dctex_texture_mark_changed(font->atlas, 0) == DCTEX_OK;
}

static float advance(const struct font *font, char letter)
{
    return roundf((find_glyph(letter)->width + LETTER_GAP) * font->scale);
}

float font_width(const struct font *font, const char *text)
{
    float width = 0;
    while (*text)
        width += advance(font, *text++);
    return width;
}

void font_draw(const struct font *font, dctex_context *ctx, float x, float y, uint32_t argb,
               const char *text)
{
    for (; *text; x += advance(font, *text++)) {
        const char *found = strchr(font->letters, *text);
        if (found)
            dctex_draw_quad(ctx, &(dctex_quad){ .texture = font->atlas,
                                                .x = x - ceilf(MARGIN * font->scale),
                                                .y = y - ceilf(ASCENT * font->scale),
                                                .source = { .x = (float)((found - font->letters) *
                                                                         font->cell_width),
                                                            .width = (float)font->cell_width },
                                                .tint = argb });
    }
}
