#include "inspector/ui/canvas.h"

#include "inspector/ui/theme.h"

#include <math.h>
#include <string.h>

static int32_t smaller(int32_t a, int32_t b)
{
    return a < b ? a : b;
}

static int32_t larger(int32_t a, int32_t b)
{
    return a > b ? a : b;
}

struct area area_intersect(struct area a, struct area b)
{
    return (struct area){ larger(a.left, b.left), larger(a.top, b.top), smaller(a.right, b.right),
                          smaller(a.bottom, b.bottom) };
}

static uint32_t *row_of(struct canvas *canvas, int32_t y)
{
    return canvas->picture.argb + (size_t)y * canvas->picture.width;
}

static void cover(uint32_t *pixel, uint32_t color, float coverage)
{
    if (coverage <= 0)
        return;
    uint32_t alpha = coverage >= 1 ? color >> 24 : (uint32_t)(coverage * (color >> 24));
    *pixel = color_over(*pixel, color_alpha(color, alpha));
}

void canvas_fill(struct canvas *canvas, struct area area, uint32_t color)
{
    area = area_intersect(area, canvas->clip);
    int32_t width = area.right - area.left;
    for (int32_t y = area.top; y < area.bottom && width > 0; y++) {
        uint32_t *row = row_of(canvas, y) + area.left;
        if (color >> 24 == 255 && y > area.top)
            memcpy(row, row - canvas->picture.width, (size_t)width * sizeof *row);
        else
            for (int32_t x = 0; x < width; x++)
                row[x] = color_over(row[x], color);
    }
}

static void round_corner(struct canvas *canvas, struct area corner, struct point center,
                         float radius, float thickness, uint32_t color)
{
    corner = area_intersect(corner, canvas->clip);
    for (int32_t y = corner.top; y < corner.bottom; y++)
        for (int32_t x = corner.left; x < corner.right; x++) {
            float dx = x + 0.5F - center.x, dy = y + 0.5F - center.y;
            float depth = radius - sqrtf(dx * dx + dy * dy) + 0.5F;
            if (thickness > 0 && thickness + 1 - depth < depth)
                depth = thickness + 1 - depth;
            cover(row_of(canvas, y) + x, color, depth);
        }
}

void canvas_box(struct canvas *canvas, struct area area, float radius, float thickness,
                uint32_t color)
{
    int32_t half = smaller(area.right - area.left, area.bottom - area.top) / 2;
    int32_t r = larger(0, smaller((int32_t)lroundf(radius), half));
    int32_t edge = smaller((int32_t)lroundf(thickness), half);
    struct area in = { area.left + r, area.top + r, area.right - r, area.bottom - r };
    for (int32_t i = 0; i < 4; i++) {
        int32_t x = i & 1 ? in.right : area.left, y = i & 2 ? in.bottom : area.top;
        struct point center = { i & 1 ? in.right : in.left, i & 2 ? in.bottom : in.top };
        round_corner(canvas, (struct area){ x, y, x + r, y + r }, center, r, edge, color);
    }
    int32_t cap = edge > 0 ? edge : r;
    canvas_fill(canvas, (struct area){ in.left, area.top, in.right, area.top + cap }, color);
    canvas_fill(canvas, (struct area){ in.left, area.bottom - cap, in.right, area.bottom }, color);
    if (edge > 0) {
        canvas_fill(canvas, (struct area){ area.left, in.top, area.left + edge, in.bottom }, color);
        canvas_fill(canvas, (struct area){ area.right - edge, in.top, area.right, in.bottom },
                    color);
    } else {
        canvas_fill(canvas, (struct area){ area.left, in.top, area.right, in.bottom }, color);
    }
}

static int32_t clamp_to(double value, int32_t low, int32_t high)
{
    return value < low ? low : value > high ? high : (int32_t)value;
}

void canvas_line(struct canvas *canvas, struct point from, struct point to, float thickness,
                 uint32_t color)
{
    double dx = (double)to.x - from.x, dy = (double)to.y - from.y;
    if (!isfinite(dx) || !isfinite(dy) || (dx == 0 && dy == 0))
        return;

    /* Walks the longer axis, "along", and covers a few pixels "across" it at each step. */
    bool steep = fabs(dy) > fabs(dx);
    struct area clip = canvas->clip;
    if (steep) {
        clip = (struct area){ clip.top, clip.left, clip.bottom, clip.right };
        from = (struct point){ from.y, from.x };
        to = (struct point){ to.y, to.x };
    }
    if (clip.left >= clip.right || clip.top >= clip.bottom)
        return;
    double slope = steep ? dx / dy : dy / dx;
    double reach = thickness * sqrt(1 + slope * slope) / 2 + 0.5;
    int32_t first = clamp_to(fminf(from.x, to.x) + 0.5, clip.left, clip.right);
    int32_t end = clamp_to(fmaxf(from.x, to.x) + 0.5, clip.left, clip.right);
    for (int32_t along = first; along < end; along++) {
        double middle = from.y + (along + 0.5 - from.x) * slope;
        int32_t stop = clamp_to(middle + reach + 0.5, clip.top, clip.bottom);
        for (int32_t across = clamp_to(middle - reach, clip.top, clip.bottom); across < stop;
             across++)
            cover(steep ? row_of(canvas, along) + across : row_of(canvas, across) + along, color,
                  (float)(reach - fabs(across + 0.5 - middle)));
    }
}

void canvas_triangle(struct canvas *canvas, const struct point corners[3], uint32_t color)
{
    const struct point *c = corners;
    struct area area = {
        (int32_t)fminf(c[0].x, fminf(c[1].x, c[2].x)),
        (int32_t)fminf(c[0].y, fminf(c[1].y, c[2].y)),
        (int32_t)fmaxf(c[0].x, fmaxf(c[1].x, c[2].x)) + 1,
        (int32_t)fmaxf(c[0].y, fmaxf(c[1].y, c[2].y)) + 1,
    };
    area = area_intersect(area, canvas->clip);
    float turn = (c[1].x - c[0].x) * (c[2].y - c[0].y) - (c[1].y - c[0].y) * (c[2].x - c[0].x);
    for (int32_t y = area.top; y < area.bottom; y++)
        for (int32_t x = area.left; x < area.right; x++) {
            float depth = 1;
            for (int32_t i = 0; i < 3; i++) {
                struct point a = c[i], b = c[(i + 1) % 3];
                float side = (b.x - a.x) * (y + 0.5F - a.y) - (b.y - a.y) * (x + 0.5F - a.x);
                depth = fminf(depth, side / copysignf(hypotf(b.x - a.x, b.y - a.y), turn) + 0.5F);
            }
            cover(row_of(canvas, y) + x, color, depth);
        }
}

void canvas_mask(struct canvas *canvas, const struct mask *mask, int32_t x, int32_t y,
                 uint32_t color)
{
    struct area area =
        area_intersect((struct area){ x, y, x + mask->width, y + mask->height }, canvas->clip);
    for (int32_t line = area.top; line < area.bottom; line++) {
        const uint8_t *coverage = mask->coverage + (size_t)(line - y) * mask->width;
        uint32_t *row = row_of(canvas, line);
        for (int32_t i = area.left; i < area.right; i++)
            if (coverage[i - x])
                row[i] = color_over(row[i], color_alpha(color, coverage[i - x]));
    }
}

/* The texel in which a pixel begins, and how much of the pixel, out of 256, lies beyond it. */
struct footprint {
    uint16_t texel, beyond;
};

static struct footprint footprint_of(int32_t pixel, double zoom, uint32_t size)
{
    uint32_t texel = (uint32_t)((pixel + 1e-6) / zoom);
    if (texel + 1 >= size)
        return (struct footprint){ size - 1, 0 };
    double beyond = pixel + 1 - (texel + 1) * zoom;
    return (struct footprint){ texel, beyond > 0 ? (uint16_t)(beyond * 256) : 0 };
}

/* Returns the bits that every pixel has set, which says whether the row is opaque. */
static uint32_t stretch_row(uint32_t *row, const uint32_t *texels, const struct footprint *columns,
                            int32_t width)
{
    uint32_t common = ~0U;
    for (int32_t i = 0; i < width; i++) {
        const uint32_t *texel = texels + columns[i].texel;
        row[i] = columns[i].beyond ? color_mix(texel[0], texel[1], columns[i].beyond) : texel[0];
        common &= row[i];
    }
    return common;
}

/* As color_mix(), four pixels at a time. */
static void mix_rows(uint32_t *row, const uint32_t *upper, const uint32_t *lower, int32_t width,
                     uint16_t weight)
{
    typedef uint16_t lanes __attribute__((vector_size(16)));
    uint16_t rest = 256 - weight;
    int32_t i = 0;
    for (; i + 4 <= width; i += 4) {
        lanes a, b;
        memcpy(&a, upper + i, sizeof a);
        memcpy(&b, lower + i, sizeof b);
        a = ((a & 255) * rest + (b & 255) * weight) >> 8 |
            (((a >> 8) * rest + (b >> 8) * weight) & 0xFF00);
        memcpy(row + i, &a, sizeof a);
    }
    for (; i < width; i++)
        row[i] = color_mix(upper[i], lower[i], weight);
}

static void lay_on_checkerboard(uint32_t *row, struct area area, int32_t y, int32_t checker)
{
    for (int32_t x = area.left; x < area.right;) {
        uint32_t square =
            (x / checker ^ y / checker) & 1 ? COLOR_CHECKER_LIGHT : COLOR_CHECKER_DARK;
        for (int32_t end = smaller(area.right, (x / checker + 1) * checker); x < end; x++)
            row[x] = color_over(square, row[x]);
    }
}

/* Each pixel averages four of the texels under it, no two from one row or column. */
static void shrink_picture(struct canvas *canvas, const struct picture *picture, struct area area,
                           int32_t x, int32_t y, double zoom, int32_t checker)
{
    uint64_t step = (uint64_t)(65536 / zoom);
    for (int32_t line = area.top; line < area.bottom; line++) {
        const uint32_t *sources[4];
        for (uint32_t i = 0; i < 4; i++)
            sources[i] = picture->argb +
                         (size_t)smaller((int32_t)((8 * (line - y) + 2 * i + 1) * step >> 19),
                                         (int32_t)picture->height - 1) *
                             picture->width;
        uint32_t *row = row_of(canvas, line), common = ~0U;
        for (int32_t column = area.left; column < area.right; column++) {
            uint32_t even = 0, odd = 0;
            for (uint32_t i = 0; i < 4; i++) {
                uint32_t texel =
                    sources[(2 * i + 1 - i / 2) % 4]
                           [smaller((int32_t)((8 * (column - x) + 2 * i + 1) * step >> 19),
                                    (int32_t)picture->width - 1)];
                even += texel & 0xFF00FF;
                odd += texel >> 8 & 0xFF00FF;
            }
            common &= row[column] = (even >> 2 & 0xFF00FF) | (odd << 6 & 0xFF00FF00);
        }
        if (checker && common >> 24 != 255)
            lay_on_checkerboard(row, area, line, checker);
    }
}

void canvas_picture(struct canvas *canvas, const struct picture *picture, int32_t x, int32_t y,
                    double zoom, int32_t checker)
{
    struct area area = { x, y, x + (int32_t)ceil(picture->width * zoom - 0.01),
                         y + (int32_t)ceil(picture->height * zoom - 0.01) };
    area = area_intersect(area, canvas->clip);
    int32_t width = area.right - area.left;
    if (width <= 0)
        return;
    if (zoom < 0.7) {
        shrink_picture(canvas, picture, area, x, y, zoom, checker);
        return;
    }
    struct footprint columns[CANVAS_MAX_SIDE];
    for (int32_t i = 0; i < width; i++)
        columns[i] = footprint_of(area.left + i - x, zoom, picture->width);

    /* The two source rows in use, stretched: an even one and an odd one. */
    uint32_t stretched[2][CANVAS_MAX_SIDE], held[2] = { UINT32_MAX, UINT32_MAX }, common = ~0U;
    for (int32_t line = area.top; line < area.bottom; line++) {
        struct footprint source = footprint_of(line - y, zoom, picture->height);
        for (uint32_t i = source.texel; i <= source.texel + (source.beyond ? 1U : 0U); i++)
            if (held[i & 1] != i) {
                held[i & 1] = i;
                common &= stretch_row(stretched[i & 1], picture->argb + (size_t)i * picture->width,
                                      columns, width);
            }
        const uint32_t *upper = stretched[source.texel & 1], *lower = stretched[~source.texel & 1];
        uint32_t *row = row_of(canvas, line) + area.left;
        if (source.beyond)
            mix_rows(row, upper, lower, width, source.beyond);
        else
            memcpy(row, upper, (size_t)width * sizeof *row);
        if (checker && common >> 24 != 255)
            lay_on_checkerboard(row - area.left, area, line, checker);
    }
}
