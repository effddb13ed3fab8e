/*
 * Text in the cells of the BIOS font, with pvrsim's own glyphs for ISO 8859-1. Japanese characters
 * are drawn as boxes. `buffer` is the top left pixel, and `pitch` the width of a row in pixels.
 */
#ifndef __DC_BIOSFONT_H
#define __DC_BIOSFONT_H

#include <kos/cdefs.h>

#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

PVRSIM_KOS_BEGIN

#define BFONT_THIN_WIDTH 12
#define BFONT_WIDE_WIDTH 24
#define BFONT_HEIGHT 24
#define BFONT_BYTES_PER_CHAR 36
#define BFONT_BYTES_PER_WIDE_CHAR 72

typedef enum bfont_code {
    BFONT_CODE_ISO8859_1,
    BFONT_CODE_EUC,
    BFONT_CODE_SJIS,
    BFONT_CODE_RAW /* a character is a byte offset into the font */
} bfont_code_t;

void bfont_set_encoding(int encoding);

/* Raw pixel values, for the calls that take none. Each returns the one it replaces. */
uint32_t bfont_set_foreground_color(uint32_t color);
uint32_t bfont_set_background_color(uint32_t color);

/* A glyph: rows without gaps at one bit a pixel, leftmost in the top bit. */
uint8_t *bfont_find_char(uint32_t character);
uint8_t *bfont_find_char_jp(uint32_t character);
uint8_t *bfont_find_char_jp_half(uint32_t character);

/* These return the bytes to advance. `depth` is 4, 8, 16 or 32, by default the video mode's. */
size_t bfont_draw(void *buffer, uint32_t pitch, bool opaque, uint32_t character);
size_t bfont_draw_thin(void *buffer, uint32_t pitch, bool opaque, uint32_t character, bool kana);
size_t bfont_draw_wide(void *buffer, uint32_t pitch, bool opaque, uint32_t character);
size_t bfont_draw_ex(void *buffer, uint32_t pitch, uint32_t foreground, uint32_t background,
                     uint8_t depth, bool opaque, uint32_t character, bool wide, bool kana);

/* A newline starts a row, and a tab is four cells. Formatted text is cut at 1087 bytes. */
void bfont_draw_str(void *buffer, uint32_t pitch, bool opaque, const char *text);
void bfont_draw_str_fmt(void *buffer, uint32_t pitch, bool opaque, const char *format, ...)
    __printflike(4, 5);
void bfont_draw_str_ex(void *buffer, uint32_t pitch, uint32_t foreground, uint32_t background,
                       uint8_t depth, bool opaque, const char *text);
void bfont_draw_str_ex_fmt(void *buffer, uint32_t pitch, uint32_t foreground, uint32_t background,
                           uint8_t depth, bool opaque, const char *format, ...) __printflike(7, 8);
void bfont_draw_str_ex_vfmt(void *buffer, uint32_t pitch, uint32_t foreground, uint32_t background,
                            uint8_t depth, bool opaque, const char *format, va_list *arguments);

/* The same, at a place in the frame buffer. */
void bfont_draw_str_vram_fmt(uint32_t x, uint32_t y, bool opaque, const char *format, ...)
    __printflike(4, 5);
void bfont_draw_str_vram_vfmt(uint32_t x, uint32_t y, uint32_t foreground, uint32_t background,
                              bool opaque, const char *format, va_list *arguments);

PVRSIM_KOS_END

#endif
