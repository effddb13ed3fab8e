/* KOS's two ways to draw text. */
#include "font.h"
#include "kos/font/text.h"
#include "kos/memory/units.h"
#include "kos/report.h"
#include "texel/color.h"

#include <dc/biosfont.h>
#include <dc/minifont.h>
#include <dc/video.h>

#include <stdio.h>
#include <string.h>

/* As in the BIOS: ASCII from the space on, the top of ISO 8859-1, half-width kana, wide glyphs. */
#define FIRST_KANA 192U
#define THIN_GLYPHS 288U
#define BLANK_GLYPH 96U /* the no-break space */
#define MINIFONT_WIDTH 8
#define MINIFONT_HEIGHT 16U

/* One for each of the BIOS's icons. The last, an empty box, stands for all other wide glyphs. */
static const char icon_letters[] = "CRT^v<>/\\/\\ABCDXYZLRSV";
#define ICONS (sizeof icon_letters - 1)

static uint8_t glyphs[(THIN_GLYPHS + 1) * BFONT_BYTES_PER_CHAR];
static uint8_t wide_glyphs[ICONS + 1][BFONT_BYTES_PER_WIDE_CHAR];
static uint8_t vmu_icons[BFONT_ICON_EMBROIDERY + 1][BFONT_ICON_DIMEN * BFONT_ICON_DIMEN / 8];

#define DEFAULT_STYLE                                      \
    {                                                      \
        .foreground = 0xFFFFFFFF, .minifont_color = 0xFFFF \
    }

static struct style {
    int encoding;
    uint32_t foreground, background;
    uint16_t minifont_color;
} style = DEFAULT_STYLE;

struct pen {
    uint32_t pitch, depth;
    uint32_t foreground, background;
    bool opaque;
    const void *caller;
};

#define PEN(pitch, depth, foreground, background, opaque) \
    (&(struct pen){ pitch, depth, foreground, background, opaque, __builtin_return_address(0) })
#define SCREEN_PEN(pitch, opaque) \
    PEN(pitch, screen_depth(), style.foreground, style.background, opaque)

void bfont_reset(void)
{
    style = (struct style)DEFAULT_STYLE;
}

static void set_bit(uint8_t *glyph, uint32_t index)
{
    glyph[index / 8] |= (uint8_t)(0x80 >> index % 8);
}

static void add_box(uint8_t *glyph, uint32_t width)
{
    for (uint32_t y = 1; y <= BFONT_HEIGHT - 2; y++)
        for (uint32_t x = 1; x <= width - 2; x++)
            if (y == 1 || y == BFONT_HEIGHT - 2 || x == 1 || x == width - 2)
                set_bit(glyph, y * width + x);
}

static void add_letter(uint8_t *glyph, uint32_t width, uint32_t latin1)
{
    uint16_t rows[FONT_MAX_ROWS];
    font_draw(FONT_12_BY_24, (uint8_t)latin1, rows);
    for (uint32_t y = 0; y < BFONT_HEIGHT; y++)
        for (uint32_t x = 0; x < BFONT_THIN_WIDTH; x++)
            if (rows[y] >> x & 1)
                set_bit(glyph, y * width + (width - BFONT_THIN_WIDTH) / 2 + x);
}

__attribute__((constructor(101))) static void make_glyphs(void)
{
    for (uint32_t index = 0; index < THIN_GLYPHS; index++) {
        uint8_t *glyph = glyphs + index * BFONT_BYTES_PER_CHAR;
        if (index < FIRST_KANA)
            add_letter(glyph, BFONT_THIN_WIDTH, index < BLANK_GLYPH ? index + 32 : index + 64);
        else if (index > FIRST_KANA)
            add_box(glyph, BFONT_THIN_WIDTH);
    }
    for (uint32_t icon = 0; icon <= ICONS; icon++) {
        add_box(wide_glyphs[icon], BFONT_WIDE_WIDTH);
        add_letter(wide_glyphs[icon], BFONT_WIDE_WIDTH, (uint8_t)icon_letters[icon]);
    }
}

void bfont_set_encoding(int encoding)
{
    NATIVE_CALL();
    if (encoding < 0 || encoding > BFONT_CODE_RAW)
        native_panic("bfont_set_encoding() was given %d, which is no encoding", encoding);
    style.encoding = encoding;
}

uint32_t bfont_set_foreground_color(uint32_t color)
{
    uint32_t before = style.foreground;
    style.foreground = color;
    return before;
}

uint32_t bfont_set_background_color(uint32_t color)
{
    uint32_t before = style.background;
    style.background = color;
    return before;
}

uint8_t *bfont_find_char(uint32_t character)
{
    uint32_t index = character - 32 < 96    ? character - 32
                     : character - 160 < 96 ? character - 64
                                            : BLANK_GLYPH;
    return glyphs + index * BFONT_BYTES_PER_CHAR;
}

uint8_t *bfont_find_char_jp(uint32_t character)
{
    (void)character;
    return style.encoding == BFONT_CODE_ISO8859_1 ? NULL : wide_glyphs[ICONS];
}

uint8_t *bfont_find_char_jp_half(uint32_t character)
{
    return glyphs + (character < 256 ? character + 32 : BLANK_GLYPH) * BFONT_BYTES_PER_CHAR;
}

uint8_t *bfont_find_icon(bfont_vmu_icon_t icon)
{
    if ((uint32_t)icon >= COUNT_OF(vmu_icons))
        return NULL;
    uint8_t *glyph = vmu_icons[icon] + (BFONT_ICON_DIMEN - BFONT_HEIGHT) / 2 * BFONT_ICON_DIMEN / 8;
    add_box(glyph, BFONT_ICON_DIMEN);
    if (icon >= BFONT_ICON_0 && icon <= BFONT_ICON_Z)
        add_letter(glyph, BFONT_ICON_DIMEN,
                   icon < BFONT_ICON_A ? '0' + icon - BFONT_ICON_0 : 'A' + icon - BFONT_ICON_A);
    return vmu_icons[icon];
}

static const uint8_t *find_glyph(uint32_t character, bool wide, bool kana)
{
    uint32_t icon = (character - BFONT_DREAMCAST_SPECIFIC) / BFONT_BYTES_PER_WIDE_CHAR;
    if (wide)
        return wide_glyphs[style.encoding == BFONT_CODE_RAW && icon < ICONS ? icon : ICONS];
    if (style.encoding != BFONT_CODE_RAW)
        return kana ? bfont_find_char_jp_half(character) : bfont_find_char(character);
    return character < THIN_GLYPHS * BFONT_BYTES_PER_CHAR ? glyphs + character
                                                          : bfont_find_char_jp_half(0xA1);
}

/* Narrow pixels change inside a 16-bit store, which VRAM needs. */
static void put_pixel(const struct pen *pen, uint8_t *corner, uint32_t x, uint32_t y, bool ink)
{
    if (!ink && !pen->opaque)
        return;
    uint32_t color = ink ? pen->foreground : pen->background;
    uint8_t *word = corner + (size_t)y * pen->pitch * pen->depth / 8 + x * pen->depth / 16 * 2;
    if (pen->depth < 16) {
        uint32_t shift = x * pen->depth % 16, mask = ((1U << pen->depth) - 1) << shift;
        uint16_t before;
        memcpy(&before, word, sizeof before);
        color = (before & ~mask) | (color << shift & mask);
    }
    store_checked(word, color, pen->depth == 32 ? 4 : 2, pen->caller);
}

static size_t draw_character(const struct pen *pen, uint8_t *corner, uint32_t character, bool wide,
                             bool kana)
{
    uint32_t width = wide ? BFONT_WIDE_WIDTH : BFONT_THIN_WIDTH;
    const char *problem = NULL;
    if (wide && style.encoding == BFONT_CODE_ISO8859_1)
        problem = "ISO 8859-1 has no wide characters";
    else if (pen->pitch < width)
        problem = "the buffer is narrower than a character";
    else if (pen->depth != 4 && pen->depth != 8 && pen->depth != 16 && pen->depth != 32)
        problem = "the depth is not 4, 8, 16 or 32";
    if (problem) {
        const struct native_call call = native_call_enter("bfont_draw", pen->caller);
        report_bad_call("bfont draws nothing, because %s", problem);
        native_call_leave(&call);
        return 0;
    }
    const uint8_t *glyph = find_glyph(character, wide, kana);
    for (uint32_t bit = 0; bit < width * BFONT_HEIGHT; bit++)
        put_pixel(pen, corner, bit % width, bit / width, glyph[bit / 8] & 0x80 >> bit % 8);
    return width * pen->depth / 8;
}

static void draw_text(const struct pen *pen, uint8_t *row, const char *text)
{
    uint8_t *place = row;
    for (const uint8_t *next = (const uint8_t *)text; *next;) {
        uint32_t code = *next++;
        bool euc = style.encoding == BFONT_CODE_EUC, sjis = style.encoding == BFONT_CODE_SJIS;
        if (code == '\n') {
            place = row += (size_t)pen->pitch * BFONT_HEIGHT * pen->depth / 8;
        } else if (code == '\t') {
            for (uint32_t i = 0; i < 4; i++)
                place += draw_character(pen, place, ' ', false, false);
        } else if (code < 0x80 || !(euc || sjis)) {
            place += draw_character(pen, place, code, false, false);
        } else {
            bool kana = euc ? code == 0x8E : code >= 0xA0 && code < 0xE0;
            if ((euc || !kana) && *next)
                code = *next++;
            place += draw_character(pen, place, code, !kana, kana);
        }
    }
}

__printflike(3, 0) static void draw_formatted(const struct pen *pen, void *buffer,
                                              const char *format, va_list arguments)
{
    char text[1088];
    vsnprintf(text, sizeof text, format, arguments);
    draw_text(pen, buffer, text);
}

static uint32_t screen_depth(void)
{
    return vid_mode->pm == PM_RGB0888 ? 32 : 16;
}

static void *screen_place(uint32_t x, uint32_t y)
{
    return (uint8_t *)vram_s + ((size_t)y * vid_mode->width + x) * screen_depth() / 8;
}

size_t bfont_draw(void *buffer, uint32_t pitch, bool opaque, uint32_t character)
{
    return draw_character(SCREEN_PEN(pitch, opaque), buffer, character, false, false);
}

size_t bfont_draw_thin(void *buffer, uint32_t pitch, bool opaque, uint32_t character, bool kana)
{
    return draw_character(SCREEN_PEN(pitch, opaque), buffer, character, false, kana);
}

size_t bfont_draw_wide(void *buffer, uint32_t pitch, bool opaque, uint32_t character)
{
    return draw_character(SCREEN_PEN(pitch, opaque), buffer, character, true, false);
}

size_t bfont_draw_ex(void *buffer, uint32_t pitch, uint32_t foreground, uint32_t background,
                     uint8_t depth, bool opaque, uint32_t character, bool wide, bool kana)
{
    return draw_character(PEN(pitch, depth, foreground, background, opaque), buffer, character,
                          wide, kana);
}

void bfont_draw_str(void *buffer, uint32_t pitch, bool opaque, const char *text)
{
    draw_text(SCREEN_PEN(pitch, opaque), buffer, text);
}

void bfont_draw_str_fmt(void *buffer, uint32_t pitch, bool opaque, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    draw_formatted(SCREEN_PEN(pitch, opaque), buffer, format, arguments);
    va_end(arguments);
}

void bfont_draw_str_ex(void *buffer, uint32_t pitch, uint32_t foreground, uint32_t background,
                       uint8_t depth, bool opaque, const char *text)
{
    draw_text(PEN(pitch, depth, foreground, background, opaque), buffer, text);
}

void bfont_draw_str_ex_fmt(void *buffer, uint32_t pitch, uint32_t foreground, uint32_t background,
                           uint8_t depth, bool opaque, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    draw_formatted(PEN(pitch, depth, foreground, background, opaque), buffer, format, arguments);
    va_end(arguments);
}

void bfont_draw_str_ex_vfmt(void *buffer, uint32_t pitch, uint32_t foreground, uint32_t background,
                            uint8_t depth, bool opaque, const char *format, va_list *arguments)
{
    draw_formatted(PEN(pitch, depth, foreground, background, opaque), buffer, format, *arguments);
}

void bfont_draw_str_vram_fmt(uint32_t x, uint32_t y, bool opaque, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    draw_formatted(SCREEN_PEN(vid_mode->width, opaque), screen_place(x, y), format, arguments);
    va_end(arguments);
}

void bfont_draw_str_vram_vfmt(uint32_t x, uint32_t y, uint32_t foreground, uint32_t background,
                              bool opaque, const char *format, va_list *arguments)
{
    draw_formatted(PEN(vid_mode->width, screen_depth(), foreground, background, opaque),
                   screen_place(x, y), format, *arguments);
}

void minifont_set_color(uint8_t red, uint8_t green, uint8_t blue)
{
    style.minifont_color = texel_pack(TEXEL_RGB565, texel_argb(255, red, green, blue));
}

static int draw_small(const struct pen *pen, uint16_t *corner, uint32_t character)
{
    uint16_t rows[FONT_MAX_ROWS];
    font_draw(FONT_8_BY_16, character < 128 ? (uint8_t)character : ' ', rows);
    for (uint32_t y = 0; y < MINIFONT_HEIGHT; y++)
        for (uint32_t x = 0; x < MINIFONT_WIDTH; x++)
            put_pixel(pen, (uint8_t *)corner, x, y, rows[y] >> x & 1);
    return MINIFONT_WIDTH;
}

int minifont_draw(uint16_t *buffer, uint32_t pitch, uint32_t character)
{
    return draw_small(PEN(pitch, 16, style.minifont_color, 0, false), buffer, character);
}

int minifont_draw_str(uint16_t *buffer, uint32_t pitch, const char *text)
{
    int width = 0;
    for (; *text; text++)
        width += draw_small(PEN(pitch, 16, style.minifont_color, 0, false), buffer + width,
                            (uint8_t)*text);
    return width;
}
