#include "kos/font/text.h"
#include "native/native.h"
#include "native/store_hooks.h"

#include <dc/biosfont.h>
#include <dc/fb_console.h>
#include <dc/video.h>
#include <kos/string.h>

#define MARGIN 32

static struct text_screen {
    uint16_t *pixels; /* NULL for the frame buffer */
    int width, height, margin_x, margin_y;
    int x, y;
} console;

void dbgio_fb_set_target(uint16_t *pixels, int width, int height, int margin_x, int margin_y)
{
    console = (struct text_screen){ pixels, width, height, margin_x, margin_y, margin_x, margin_y };
}

static int start(void)
{
    bfont_set_encoding(BFONT_CODE_ISO8859_1);
    dbgio_fb_set_target(NULL, vid_mode->width, vid_mode->height, MARGIN, MARGIN);
    return 0;
}

static uint16_t *row(int y)
{
    return (console.pixels ? console.pixels : vram_s) + (ptrdiff_t)y * console.width;
}

static void begin_line(void)
{
    console.x = console.margin_x;
    if (console.y + 2 * BFONT_HEIGHT <= console.height - console.margin_y) {
        console.y += BFONT_HEIGHT;
        return;
    }
    size_t row_bytes = 2 * (size_t)console.width;
    pvrsim_hook_memmove(row(console.margin_y), row(console.margin_y + BFONT_HEIGHT),
                        (size_t)(console.y - console.margin_y) * row_bytes);
    memset2(row(console.y), 0, BFONT_HEIGHT * row_bytes);
}

static int show(const uint8_t *text, int size, int add_returns __unused)
{
    NATIVE_CALL();
    for (int i = 0; i < size; i++) {
        if (text[i] != '\n') {
            bfont_draw(row(console.y) + console.x, (uint32_t)console.width, true, text[i]);
            console.x += BFONT_THIN_WIDTH;
        }
        if (text[i] == '\n' || console.x + BFONT_THIN_WIDTH > console.width - console.margin_x)
            begin_line();
    }
    return size;
}

dbgio_handler_t screen_console = { .name = "fb", .init = start, .write_buffer = show };
