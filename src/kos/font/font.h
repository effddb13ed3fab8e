/* pvrsim's own letters, drawn as strokes so that one design serves both of KOS's fonts. */
#ifndef KOS_FONT_FONT_H
#define KOS_FONT_FONT_H

#include <stdint.h>

#define FONT_MAX_ROWS 24U

enum font_size {
    FONT_12_BY_24,
    FONT_8_BY_16,
};

/* Bit x of a row is its pixel x from the left. Controls are blank. */
void font_draw(enum font_size size, uint8_t latin1, uint16_t rows[FONT_MAX_ROWS]);

#endif
