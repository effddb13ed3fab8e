/* The VMU's screen, and drawing for it. */
#include "kos/maple/bus.h"
#include "native/native.h"
#include "vmu.h"

#include <dc/vmu_fb.h>

#include <stdio.h>
#include <string.h>

#define PIXELS (VMU_SCREEN_WIDTH * VMU_SCREEN_HEIGHT)
#define GLYPH_BYTES 3U

/* From the space to the underscore. Each octal digit is a row of three pixels, from the top. */
static const uint16_t letters[64] = {
    000000, 022202, 055000, 057575, 036236, 051245, 025253, 022000, 012221, 042224, 005250,
    002720, 000024, 000700, 000002, 011244, 075557, 026227, 061247, 061216, 055711, 074616,
    034757, 071222, 075757, 075716, 002020, 002024, 012421, 007070, 042124, 061202, 025743,
    025755, 065656, 034443, 065556, 074647, 074644, 034553, 055755, 072227, 011152, 055655,
    044447, 057755, 065555, 025552, 065644, 025563, 065655, 034216, 072222, 055557, 055552,
    055775, 055255, 055222, 071247, 032223, 044211, 062226, 025000, 000007,
};

static uint8_t glyphs[256 * GLYPH_BYTES];
static const vmufb_font_t own_font = { .w = 4, .h = 6, .stride = GLYPH_BYTES, .fontdata = glyphs };
static const vmufb_font_t *current_font = &own_font;

static bool bit_at(const void *bits, size_t index)
{
    return ((const uint8_t *)bits)[index / 8] & 0x80 >> index % 8;
}

static void set_bit(void *bits, size_t index, bool dark)
{
    uint8_t *byte = (uint8_t *)bits + index / 8, mask = 0x80 >> index % 8;
    *byte = dark ? *byte | mask : *byte & ~mask;
}

__attribute__((constructor(101))) static void make_glyphs(void)
{
    for (uint32_t character = ' '; character <= '~'; character++) {
        uint32_t letter = letters[(character > '_' ? character - 32 : character) - ' '];
        for (uint32_t i = 0; i < 15; i++)
            set_bit(glyphs + character * GLYPH_BYTES, i / 3 * 4 + i % 3, letter >> (14 - i) & 1);
    }
}

void vmu_screen_reset(void)
{
    current_font = &own_font;
}

static int show(maple_device_t *device, const void *bitmap, bool upright)
{
    NATIVE_CALL();
    if (!maple_is(device, MAPLE_FUNC_LCD))
        return MAPLE_EINVALID;
    uint64_t *rows = memset(native_feedback()->screen, 0, sizeof native_feedback()->screen);
    for (uint32_t i = 0; i < PIXELS; i++)
        rows[i / VMU_SCREEN_WIDTH] |= (uint64_t)bit_at(bitmap, upright ? i : PIXELS - 1 - i)
                                      << i % VMU_SCREEN_WIDTH;
    return MAPLE_EOK;
}

int vmu_draw_lcd(maple_device_t *device, const void *bitmap)
{
    return show(device, bitmap, false);
}

int vmu_draw_lcd_rotated(maple_device_t *device, const void *bitmap)
{
    return show(device, bitmap, true);
}

int vmu_draw_lcd_xbm(maple_device_t *device, const char *icon)
{
    vmufb_t buffer = { 0 };
    for (uint32_t i = 0; icon && i < PIXELS; i++)
        set_bit(buffer.data, i, icon[i] == '.');
    return show(device, buffer.data, true);
}

void vmu_set_icon(const char *icon)
{
    vmu_draw_lcd_xbm(maple_enum_type(0, MAPLE_FUNC_LCD), icon);
}

int vmu_beep_raw(maple_device_t *device, uint32_t beep __unused)
{
    return maple_is(device, MAPLE_FUNC_CLOCK) ? MAPLE_EOK : MAPLE_EINVALID;
}

void vmufb_present(const vmufb_t *buffer, maple_device_t *device)
{
    show(device, buffer->data, true);
}

void vmufb_paint_area(vmufb_t *buffer, unsigned int x, unsigned int y, unsigned int width,
                      unsigned int height, const uint8_t *bits)
{
    for (uint32_t row = 0; row < height && y + row < VMU_SCREEN_HEIGHT; row++)
        for (uint32_t column = 0; column < width && x + column < VMU_SCREEN_WIDTH; column++)
            set_bit(buffer->data, (y + row) * VMU_SCREEN_WIDTH + x + column,
                    bits && bit_at(bits, row * width + column));
}

void vmufb_clear_area(vmufb_t *buffer, unsigned int x, unsigned int y, unsigned int width,
                      unsigned int height)
{
    vmufb_paint_area(buffer, x, y, width, height, NULL);
}

void vmufb_clear(vmufb_t *buffer)
{
    *buffer = (vmufb_t){ 0 };
}

void vmufb_print_string_into(vmufb_t *buffer, const vmufb_font_t *font, unsigned int x,
                             unsigned int y, unsigned int width, unsigned int height,
                             unsigned int line_spacing, const char *text)
{
    font = font ? font : current_font;
    for (uint32_t across = 0, down = 0; *text; text++) {
        if (*text == '\n' || across + font->w > width) {
            across = 0;
            down += font->h + line_spacing;
        }
        if (*text == '\n' || down + font->h > height)
            continue;
        vmufb_paint_area(buffer, x + across, y + down, font->w, font->h,
                         font->fontdata + (uint8_t)*text * font->stride);
        across += font->w;
    }
}

void vmufb_print_string(vmufb_t *buffer, const vmufb_font_t *font, const char *text)
{
    vmufb_print_string_into(buffer, font, 0, 0, VMU_SCREEN_WIDTH, VMU_SCREEN_HEIGHT, 0, text);
}

const vmufb_font_t *vmu_set_font(const vmufb_font_t *font)
{
    const vmufb_font_t *before = current_font;
    current_font = font ? font : &own_font;
    return before;
}

const vmufb_font_t *vmu_get_font(void)
{
    return current_font;
}

void vmu_printf(const char *format, ...)
{
    char text[256];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    vmufb_t buffer = { 0 };
    vmufb_print_string(&buffer, NULL, text);
    vmufb_present(&buffer, maple_enum_type(0, MAPLE_FUNC_LCD));
}
