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

/* Characters for BFONT_CODE_RAW. The icons are wide, and each is drawn as a letter in a box. */
#define BFONT_NARROW_START 0
#define BFONT_ISO_8859_1_33_126 36
#define BFONT_ISO_8859_1_160_255 3456
#define BFONT_WIDE_START 10368
#define BFONT_DREAMCAST_SPECIFIC 518400
#define BFONT_DC_ICON(number) (BFONT_DREAMCAST_SPECIFIC + BFONT_BYTES_PER_WIDE_CHAR * (number))

#define BFONT_CIRCLECOPYRIGHT BFONT_DC_ICON(0)
#define BFONT_CIRCLER BFONT_DC_ICON(1)
#define BFONT_TRADEMARK BFONT_DC_ICON(2)
#define BFONT_UPARROW BFONT_DC_ICON(3)
#define BFONT_DOWNARROW BFONT_DC_ICON(4)
#define BFONT_LEFTARROW BFONT_DC_ICON(5)
#define BFONT_RIGHTARROW BFONT_DC_ICON(6)
#define BFONT_UPRIGHTARROW BFONT_DC_ICON(7)
#define BFONT_DOWNRIGHTARROW BFONT_DC_ICON(8)
#define BFONT_DOWNLEFTARROW BFONT_DC_ICON(9)
#define BFONT_UPLEFTARROW BFONT_DC_ICON(10)
#define BFONT_ABUTTON BFONT_DC_ICON(11)
#define BFONT_BBUTTON BFONT_DC_ICON(12)
#define BFONT_CBUTTON BFONT_DC_ICON(13)
#define BFONT_DBUTTON BFONT_DC_ICON(14)
#define BFONT_XBUTTON BFONT_DC_ICON(15)
#define BFONT_YBUTTON BFONT_DC_ICON(16)
#define BFONT_ZBUTTON BFONT_DC_ICON(17)
#define BFONT_LTRIGGER BFONT_DC_ICON(18)
#define BFONT_RTRIGGER BFONT_DC_ICON(19)
#define BFONT_STARTBUTTON BFONT_DC_ICON(20)
#define BFONT_VMUICON BFONT_DC_ICON(21)

#define BFONT_ICON_DIMEN 32

/* clang-format off */
typedef enum bfont_vmu_icon {
    BFONT_ICON_INVALID_VMU, BFONT_ICON_HOURGLASS_ONE, BFONT_ICON_HOURGLASS_TWO,
    BFONT_ICON_HOURGLASS_THREE, BFONT_ICON_HOURGLASS_FOUR, BFONT_ICON_VMUICON, BFONT_ICON_EARTH,
    BFONT_ICON_SATURN, BFONT_ICON_QUARTER_MOON, BFONT_ICON_LAUGHING_FACE, BFONT_ICON_SMILING_FACE,
    BFONT_ICON_CASUAL_FACE, BFONT_ICON_ANGRY_FACE, BFONT_ICON_COW, BFONT_ICON_HORSE,
    BFONT_ICON_RABBIT, BFONT_ICON_CAT, BFONT_ICON_CHICK, BFONT_ICON_LION, BFONT_ICON_MONKEY,
    BFONT_ICON_PANDA, BFONT_ICON_BEAR, BFONT_ICON_PIG, BFONT_ICON_DOG, BFONT_ICON_FISH,
    BFONT_ICON_OCTOPUS, BFONT_ICON_SQUID, BFONT_ICON_WHALE, BFONT_ICON_CRAB, BFONT_ICON_BUTTERFLY,
    BFONT_ICON_LADYBUG, BFONT_ICON_ANGLER_FISH, BFONT_ICON_PENGUIN, BFONT_ICON_CHERRIES,
    BFONT_ICON_TULIP, BFONT_ICON_LEAF, BFONT_ICON_SAKURA, BFONT_ICON_APPLE, BFONT_ICON_ICECREAM,
    BFONT_ICON_CACTUS, BFONT_ICON_PIANO, BFONT_ICON_GUITAR, BFONT_ICON_EIGHTH_NOTE,
    BFONT_ICON_TREBLE_CLEF, BFONT_ICON_BOAT, BFONT_ICON_CAR, BFONT_ICON_HELMET,
    BFONT_ICON_MOTORCYCLE, BFONT_ICON_VAN, BFONT_ICON_TRUCK, BFONT_ICON_CLOCK, BFONT_ICON_TELEPHONE,
    BFONT_ICON_PENCIL, BFONT_ICON_CUP, BFONT_ICON_SILVERWARE, BFONT_ICON_HOUSE, BFONT_ICON_BELL,
    BFONT_ICON_CROWN, BFONT_ICON_SOCK, BFONT_ICON_CAKE, BFONT_ICON_KEY, BFONT_ICON_BOOK,
    BFONT_ICON_BASEBALL, BFONT_ICON_SOCCER, BFONT_ICON_BULB, BFONT_ICON_TEDDY_BEAR,
    BFONT_ICON_BOW_TIE, BFONT_ICON_BOW_ARROW, BFONT_ICON_SNOWMAN, BFONT_ICON_LIGHTNING,
    BFONT_ICON_SUN, BFONT_ICON_CLOUD, BFONT_ICON_UMBRELLA, BFONT_ICON_ONE_STAR,
    BFONT_ICON_TWO_STARS, BFONT_ICON_THREE_STARS, BFONT_ICON_FOUR_STARS, BFONT_ICON_HEART,
    BFONT_ICON_DIAMOND, BFONT_ICON_SPADE, BFONT_ICON_CLUB, BFONT_ICON_JACK, BFONT_ICON_QUEEN,
    BFONT_ICON_KING, BFONT_ICON_JOKER, BFONT_ICON_ISLAND, BFONT_ICON_0, BFONT_ICON_1, BFONT_ICON_2,
    BFONT_ICON_3, BFONT_ICON_4, BFONT_ICON_5, BFONT_ICON_6, BFONT_ICON_7, BFONT_ICON_8,
    BFONT_ICON_9, BFONT_ICON_A, BFONT_ICON_B, BFONT_ICON_C, BFONT_ICON_D, BFONT_ICON_E,
    BFONT_ICON_F, BFONT_ICON_G, BFONT_ICON_H, BFONT_ICON_I, BFONT_ICON_J, BFONT_ICON_K,
    BFONT_ICON_L, BFONT_ICON_M, BFONT_ICON_N, BFONT_ICON_O, BFONT_ICON_P, BFONT_ICON_Q,
    BFONT_ICON_R, BFONT_ICON_S, BFONT_ICON_T, BFONT_ICON_U, BFONT_ICON_V, BFONT_ICON_W,
    BFONT_ICON_X, BFONT_ICON_Y, BFONT_ICON_Z, BFONT_ICON_CHECKER_BOARD, BFONT_ICON_GRID,
    BFONT_ICON_LIGHT_GRAY, BFONT_ICON_DIAG_GRID, BFONT_ICON_PACMAN_GRID, BFONT_ICON_DARK_GRAY,
    BFONT_ICON_EMBROIDERY
} bfont_vmu_icon_t;
/* clang-format on */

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

/* The same for a 32x32 icon, or NULL. Digits and letters are drawn, and the pictures are boxes. */
uint8_t *bfont_find_icon(bfont_vmu_icon_t icon);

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
