/* Bytes read as the chip would read them, or with a loader's mistake undone first. */
#ifndef JUDGE_READING_H
#define JUDGE_READING_H

#include "texel/image.h"

/* Mistakes that no header can make up for, so that the data has to change. Each is a bit. */
enum judge_undo {
    JUDGE_UNDO_SECOND_TWIDDLE = 1 << 0,  /* twiddled data went through a twiddler */
    JUDGE_UNDO_INVERSE_TWIDDLE = 1 << 1, /* a twiddler read where it should have written */
    JUDGE_UNDO_BYTE_SWAP = 1 << 2,
    JUDGE_UNDO_NIBBLE_SWAP = 1 << 3,
    JUDGE_UNDO_NO_MIP_PADDING = 1 << 4,
    JUDGE_UNDO_LARGEST_FIRST = 1 << 5,
    JUDGE_UNDO_TRANSPOSE = 1 << 6,
    JUDGE_UNDO_FLIP_X = 1 << 7,
    JUDGE_UNDO_FLIP_Y = 1 << 8,
    JUDGE_UNDO_RED_BLUE_SWAP = 1 << 9,
    JUDGE_UNDO_ALPHA_LAST = 1 << 10, /* RGBA5551 or RGBA4444, as OpenGL packs them */
};

/* Unlike the chip's, its layout may be linear while paletted or mipmapped, and have any pitch. */
struct judge_reading {
    struct texel_image image;
    uint32_t undo;
};

/* Which of the image's texels belongs at a place in the picture. */
uint32_t judge_number(const struct judge_reading *reading, uint32_t level, uint32_t x, uint32_t y);

/* ARGB8888, by number and by place. */
uint32_t judge_decode(const struct judge_reading *reading, uint32_t number);
uint32_t judge_color(const struct judge_reading *reading, uint32_t level, uint32_t x, uint32_t y);

#define JUDGE_MAX_LINES 16U

/* judge_color() wherever some columns cross some rows of the largest level, but quicker. */
void judge_colors(const struct judge_reading *reading, const uint32_t *columns, uint32_t width,
                  const uint32_t *rows, uint32_t height, uint32_t *argb);

#endif
