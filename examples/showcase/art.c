#include "art.h"

#include <dc/fmath.h>
#include <png/png.h>

#include <math.h>
#include <stdlib.h>

#define TURN (2 * F_PI)

/* The window's palettes: fixed entries, then a ring of glass colours at each of three strengths. */
#define RIM_STEPS 16U
#define LEAD_STEPS 16U
#define GLASS_FIRST (RIM_STEPS + LEAD_STEPS)
#define GLASS_HUES 56U
#define GLASS_SHADES 4U

/* Channels run from 0 to 255. An index texture has its index in `r` and its coverage in `g`. */
struct color {
    float r, g, b, a;
};

struct recipe {
    const char *label;
    dctex_format format;
    uint32_t width, height;
    struct color (*paint)(float x, float y);
};

static float clamp(float value, float low, float high)
{
    return value < low ? low : value > high ? high : value;
}

static float smooth(float from, float to, float value)
{
    float t = clamp((value - from) / (to - from), 0, 1);
    return t * t * (3 - 2 * t);
}

static struct color rgb(uint32_t word)
{
    return (struct color){ (float)(word >> 16 & 255), (float)(word >> 8 & 255), (float)(word & 255),
                           255 };
}

static struct color mix(struct color from, struct color to, float t)
{
    return (struct color){ from.r + (to.r - from.r) * t, from.g + (to.g - from.g) * t,
                           from.b + (to.b - from.b) * t, from.a + (to.a - from.a) * t };
}

static struct color add(struct color base, uint32_t light, float strength)
{
    struct color extra = rgb(light);
    return (struct color){ base.r + extra.r * strength, base.g + extra.g * strength,
                           base.b + extra.b * strength, base.a };
}

static struct color gradient(const uint32_t *stops, uint32_t count, float t)
{
    float at = clamp(t, 0, 0.9999F) * (float)(count - 1);
    uint32_t stop = (uint32_t)at;
    return mix(rgb(stops[stop]), rgb(stops[stop + 1]), at - (float)stop);
}

#define GRADIENT(stops, t) gradient(stops, sizeof(stops) / sizeof(stops)[0], t)

float art_random(int x, int y)
{
    uint32_t hash = (uint32_t)x * 0x9E3779B1U ^ (uint32_t)y * 0x85EBCA77U;
    hash = (hash ^ hash >> 15) * 0x2C1B3C6DU;
    hash = (hash ^ hash >> 13) * 0x297A2D39U;
    return (float)(hash >> 8) / (1 << 24);
}

/* It repeats along x every `period`, a power of two. */
static float noise(float x, float y, int period)
{
    int left = (int)floorf(x) & (period - 1);
    int right = (left + 1) & (period - 1);
    int top = (int)floorf(y);
    float across = smooth(0, 1, x - floorf(x));
    float down = smooth(0, 1, y - floorf(y));
    float upper = art_random(left, top) * (1 - across) + art_random(right, top) * across;
    float lower = art_random(left, top + 1) * (1 - across) + art_random(right, top + 1) * across;
    return upper * (1 - down) + lower * down;
}

static float clouds(float x, float y, int period)
{
    float sum = 0;
    for (int octave = 0; octave < 5; octave++) {
        float scale = (float)(1 << octave);
        sum += noise(x * scale, y * scale + 31.0F * (float)octave, period << octave) / scale;
    }
    return sum * 16 / 31;
}

static struct color paint_sky(float x, float y)
{
    static const uint32_t dusk[] = { 0x060820, 0x0B1036, 0x161A52, 0x2C2470,
                                     0x58308A, 0xA4448E, 0xF0707A, 0xFFB878 };
    float height = y / HORIZON;
    float dx = (x - 235) / 330, dy = (y - HORIZON + 20) / 130;
    float sun = 1 / (1 + 5 * (dx * dx + dy * dy));
    struct color color = GRADIENT(dusk, height * (0.80F + 0.14F * height) + 0.20F * sun);
    color = add(color, 0xFFC890, 0.42F * sun * sun);

    float band = (y - 190 + 0.30F * x) / 62;
    float dust = clouds(x / 110, y / 80, 64);
    float galaxy = smooth(0.36F, 0.85F, dust) / (1 + band * band) * smooth(0.85F, 0.3F, height);
    color = add(color, 0x3868C8, 0.55F * galaxy);
    color = add(color, 0xD878D0, 0.42F * galaxy * galaxy);

    float wisp = smooth(0.52F, 0.78F, clouds(x / 170 + 9, y / 13 + x / 260, 64));
    color = mix(color, add(rgb(0xC8588C), 0x70A040, sun), 0.6F * wisp * smooth(0.5F, 0.8F, height));

    float star = smooth(0.9945F - 0.012F * galaxy, 1.0005F, art_random((int)x, (int)y + 999));
    return add(color, 0xD0DCFF, star * star * smooth(0.8F, 0.2F, height) * (1 - wisp));
}

static struct color paint_planet(float x, float y)
{
    static const uint32_t bands[] = { 0x28407C, 0x3C78B0, 0x78C8D8, 0x4890C0, 0xE8F0E0,
                                      0xF8C898, 0xE08870, 0xFFE8C0, 0xF0B088, 0xB86888,
                                      0xF8E0C8, 0x80C8D0, 0x4078B8, 0x68A8D0, 0x384888 };
    /* A storm turns the bands around itself. */
    float dx = (x - 120) / 34, dy = (y - 104) / 17;
    float storm = smooth(1.5F, 0, sqrtf(dx * dx + dy * dy));
    float twist = 4.5F * storm * storm;
    x = 120 + 34 * (dx * fcos(twist) - dy * fsin(twist));
    y = 104 + 17 * (dx * fsin(twist) + dy * fcos(twist));

    float swirl = clouds(x / 32, y / 14, 16) - 0.5F;
    struct color color = GRADIENT(bands, y / 256 + 0.085F * swirl);
    color = mix(color, rgb(0xD85848), 0.7F * smooth(0.55F, 1, storm));
    return mix(color, rgb(0x303060), 0.30F * noise(x / 128, y / 2.6F + 7 * swirl, 4));
}

static struct color paint_rings(float x, float y)
{
    static const uint32_t ice[] = { 0x8878B8, 0xF0C0A8, 0xFFF0D8, 0xD8A8B8, 0x98C0E8 };
    (void)y;
    float t = x / 64;
    struct color color = GRADIENT(ice, t);
    color.a = 235 * smooth(0.01F, 0.22F, t) * smooth(0.99F, 0.90F, t) *
              (0.55F + 0.45F * noise(x / 3.5F, 4, 64)) * smooth(0.012F, 0.06F, fabsf(t - 0.66F));
    return color;
}

static float ridges(float x, float y)
{
    float sum = 0;
    for (int octave = 0; octave < 5; octave++) {
        float scale = (float)(1 << octave);
        float at = x * scale + 0.37F * (float)octave;
        float left = art_random((int)floorf(at), octave + (int)y);
        float right = art_random((int)floorf(at) + 1, octave + (int)y);
        sum += (left + (right - left) * (at - floorf(at))) / (scale * (1 + 0.12F * (float)octave));
    }
    return sum / 1.8F;
}

static struct color paint_mountains(float x, float y)
{
    float valley = (x - 245) / 150;
    float top = 96 - 100 * ridges(x / 58, 23) * (1.06F - 0.72F / (1 + valley * valley));
    float depth = y - top;
    /* Faces turned to the sunset are lit, and the foot is lost in mist. */
    float along = x + depth * (1.6F * clouds(x / 40, y / 16, 64) - 0.8F) * 1.6F;
    float slope = (ridges((along + 2) / 58, 23) - ridges((along - 2) / 58, 23)) * 26;
    float lit = clamp(valley > 0 ? slope : -slope, -0.4F, 1) * smooth(46, 0, depth);
    float shade = 0.24F + 0.50F * lit + 0.42F * smooth(52, 100, y);
    shade += (art_random((int)x, (int)y) - 0.5F) / 14;
    return (struct color){ .r = 255 * clamp(shade, 0, 1), .g = 255 * clamp(depth, 0, 1) };
}

/* In turns, from -0.5 to 0.5. Unlike atan2f, it gives the same bits with any C library. */
static float bearing(float x, float y)
{
    float t = fminf(fabsf(x), fabsf(y)) / fmaxf(fabsf(x), fabsf(y));
    float turns = t * (0.125F + (1 - t) * (0.03895F + 0.01055F * t));
    turns = fabsf(y) > fabsf(x) ? 0.25F - turns : turns;
    turns = x < 0 ? 0.5F - turns : turns;
    return y < 0 ? -turns : turns;
}

/* How far a point is from a circle on each of `count` spokes; negative inside. */
static float to_circles(float radius, float angle, float count, float centre, float size)
{
    float off = (angle * count - floorf(angle * count) - 0.5F) * TURN / count;
    float dx = radius * fcos(off) - centre, dy = radius * fsin(off);
    return sqrtf(dx * dx + dy * dy) - size;
}

static struct color paint_window(float x, float y)
{
    float dx = x - 48, dy = y - 48;
    float radius = sqrtf(dx * dx + dy * dy);
    float angle = bearing(dx, dy) + 1;
    if (radius > 46.5F)
        return (struct color){ .r = (RIM_STEPS - 1) * clamp(47.5F - radius, 0, 1) };
    if (radius > 43)
        return (struct color){ .r = RIM_STEPS + (LEAD_STEPS - 1) * smooth(43, 46, radius) *
                                                    (0.72F - 0.28F * dy / radius) };

    const float panes[] = { radius - 8, to_circles(radius, angle, 6, 13.5F, 8),
                            to_circles(radius, angle + 1.0F / 12, 6, 23, 10),
                            to_circles(radius, angle, 12, 33, 8.6F), radius - 43.4F };
    uint32_t pane = 0;
    float lead = fabsf(panes[0]);
    while (panes[pane] > 0 && pane < 4)
        lead = fminf(lead, fabsf(panes[++pane]));
    float shade = floorf(clamp(lead * 2.3F - 0.1F, 0, GLASS_SHADES - 0.5F));
    float phase = 0.21F * (float)pane - panes[pane] / 26 + 0.05F * fsin(angle * TURN);
    float hue = floorf((phase + 1 - floorf(phase + 1)) * GLASS_HUES);
    return (struct color){ .r = GLASS_FIRST + shade * GLASS_HUES + fminf(hue, GLASS_HUES - 1) };
}

static dctex_texture *create(dctex_context *ctx, const char *label, dctex_format format,
                             uint32_t width, uint32_t height, const void *texels)
{
    dctex_texture *texture = dctex_texture_create(ctx, DCTEX_TARGET_2D);
    dctex_texture_set_label(texture, label);
    dctex_texture_set_min_filter(texture, DCTEX_FILTER_LINEAR);
    dctex_texture_set_mag_filter(texture, DCTEX_FILTER_LINEAR);
    if (format == DCTEX_FORMAT_RGB8)
        dctex_texture_set_store_format(texture, DCTEX_FORMAT_RGB565);
    bool made = dctex_texture_image(texture, 0, format, false, width, height, texels) == DCTEX_OK;
    return made ? texture : NULL;
}

static uint8_t *put_color(uint8_t *out, struct color color, uint32_t channels)
{
    const float values[4] = { color.r, color.g, color.b, color.a };
    for (uint32_t i = 0; i < channels; i++)
        *out++ = (uint8_t)clamp(values[i], 0, 255);
    return out;
}

static dctex_texture *paint(dctex_context *ctx, struct recipe recipe)
{
    uint32_t channels = dctex_bytes_per_pixel(recipe.format);
    uint8_t *texels = malloc(recipe.width * recipe.height * channels);
    if (!texels)
        return NULL;
    uint8_t *out = texels;
    for (uint32_t y = 0; y < recipe.height; y++) {
        for (uint32_t x = 0; x < recipe.width; x++) {
            struct color color = recipe.paint((float)x + 0.5F, (float)y + 0.5F);
            /* dctex narrows by truncation, so a dither is the picture's own business. */
            float dither = 0.7548777F * (float)x + 0.5698403F * (float)y;
            if (recipe.format == DCTEX_FORMAT_RGB8)
                color = add(color, 0x080408, dither - floorf(dither));
            out = put_color(out, color, channels);
        }
    }
    dctex_texture *texture =
        create(ctx, recipe.label, recipe.format, recipe.width, recipe.height, texels);
    free(texels);
    return texture;
}

dctex_texture *art_sky(dctex_context *ctx)
{
    return paint(ctx,
                 (struct recipe){ "sky", DCTEX_FORMAT_RGB8, SCREEN_WIDTH, HORIZON, paint_sky });
}

dctex_texture *art_planet(dctex_context *ctx)
{
    dctex_texture *planet =
        paint(ctx, (struct recipe){ "planet", DCTEX_FORMAT_RGB8, 512, 256, paint_planet });
    dctex_texture_set_wrap(planet, DCTEX_WRAP_REPEAT);
    return planet;
}

dctex_texture *art_rings(dctex_context *ctx)
{
    return paint(ctx, (struct recipe){ "rings", DCTEX_FORMAT_RGBA8, 64, 8, paint_rings });
}

dctex_texture *art_mountains(dctex_context *ctx)
{
    return paint(
        ctx, (struct recipe){ "mountains", DCTEX_FORMAT_RG8, SCREEN_WIDTH, 96, paint_mountains });
}

dctex_texture *art_window(dctex_context *ctx)
{
    return paint(ctx, (struct recipe){ "rose window", DCTEX_FORMAT_R8, 96, 96, paint_window });
}

static const uint32_t glass[WINDOW_PALETTES][6] = {
    { 0xFF5030, 0xFFA828, 0xFFF4B0, 0xFF8820, 0xB01848, 0xFF5030 },
    { 0x18C888, 0x90F060, 0xF0FFC0, 0x38E0A8, 0x087880, 0x18C888 },
    { 0x2890FF, 0x50E0FF, 0xE8FFFF, 0x58A8FF, 0x3030C0, 0x2890FF },
    { 0xE048D0, 0xFF88B8, 0xFFE8F8, 0xC078FF, 0x6020B0, 0xE048D0 },
};

uint32_t art_window_light(uint32_t palette)
{
    return glass[palette][0];
}

static struct color window_color(uint32_t palette, uint32_t index, uint32_t frame)
{
    struct color lead = rgb(0x140C28), brass = rgb(0xFFE0A8);
    if (index < RIM_STEPS) {
        struct color rim = mix(lead, brass, 0.7F);
        rim.a = 255.0F * (float)index / (RIM_STEPS - 1);
        return rim;
    }
    if (index < GLASS_FIRST)
        return mix(lead, brass, (float)(index - RIM_STEPS) / (LEAD_STEPS - 1));
    uint32_t shade = (index - GLASS_FIRST) / GLASS_HUES;
    float phase = (float)((index - GLASS_FIRST) % GLASS_HUES) / GLASS_HUES +
                  (float)((frame + 45 * palette) % 180) / 180;
    return mix(lead, GRADIENT(glass[palette], phase - floorf(phase)),
               (float)shade / (GLASS_SHADES - 1));
}

dctex_texture *art_palettes(dctex_context *ctx)
{
    static const uint32_t rock[] = { 0x282060, 0x584090, 0xA060A8, 0xF090B0, 0xFFD8C0 };
    dctex_texture *palettes =
        create(ctx, "Palettes", DCTEX_FORMAT_RGBA8, 256, WINDOW_PALETTES + 1, NULL);
    uint8_t *colors = dctex_texture_mutable_pixels(palettes, 0);
    for (uint32_t i = 0; colors && i < 256; i++)
        put_color(colors + 4 * (MOUNTAIN_PALETTE + i), GRADIENT(rock, (float)i / 255), 4);
    return palettes;
}

dctex_result art_cycle_palettes(dctex_texture *palettes, uint32_t frame)
{
    uint8_t *out = dctex_texture_mutable_pixels(palettes, 0);
    for (uint32_t palette = 0; palette < WINDOW_PALETTES; palette++)
        for (uint32_t i = 0; i < 256; i++)
            out = put_color(out, window_color(palette, i, frame), 4);
    return dctex_texture_mark_changed(palettes, 0);
}

/* KOS's loader gives 16-bit texels: RGB565 goes up as it is, and ARGB4444 by way of RGBA8. */
static dctex_texture *create_with_alpha(dctex_context *ctx, const kos_img_t *image)
{
    const uint16_t *narrow = image->data;
    uint8_t *texels = malloc(4 * image->w * image->h);
    if (!texels)
        return NULL;
    for (uint32_t i = 0; i < 4 * image->w * image->h; i++)
        texels[i] = 17 * (narrow[i / 4] >> (i % 4 == 3 ? 12 : 8 - 4 * (i % 4)) & 15);
    dctex_texture *texture = create(ctx, "image", DCTEX_FORMAT_RGBA8, image->w, image->h, texels);
    free(texels);
    return texture;
}

dctex_texture *art_load(dctex_context *ctx, const char *path)
{
    kos_img_t image;
    if (png_to_img(path, PNG_FULL_ALPHA, &image) < 0)
        return NULL;
    bool opaque = true;
    for (uint32_t i = 0; i < image.w * image.h; i++)
        opaque = opaque && ((const uint16_t *)image.data)[i] >= 0xF000;
    if (opaque) {
        kos_img_free(&image, 0);
        if (png_to_img(path, PNG_NO_ALPHA, &image) < 0)
            return NULL;
    }
    dctex_texture *texture =
        opaque ? create(ctx, "image", DCTEX_FORMAT_RGB565, image.w, image.h, image.data)
               : create_with_alpha(ctx, &image);
    kos_img_free(&image, 0);
    return texture;
}
