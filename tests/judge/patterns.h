/* Correct textures that do not look like photographs, and pictures to plant mistakes in. */
#ifndef TESTS_JUDGE_PATTERNS_H
#define TESTS_JUDGE_PATTERNS_H

#include <stddef.h>
#include <stdint.h>

/* `variant` picks a scale, a period or a seed. */
typedef uint32_t pattern_color(uint32_t x, uint32_t y, uint32_t side, uint32_t variant);

struct pattern {
    const char *name;
    pattern_color *color;
};

#define PATTERN_VARIANTS 6U

extern const struct pattern patterns[];
extern const size_t pattern_count;

/* Clouds of colour with some hard edges; variant 0 is smooth, and later ones are grainier. */
pattern_color landscape;

/* A blob of a dozen colours, whose radius is 6.5 texels and 2 more for each variant. */
pattern_color sprite;

/* Any variant above 1 is grey, and above 3 it is white specks on black. */
pattern_color white_noise;

/* One tile of it, two across and two down. */
pattern_color noise_laid_twice;

#endif
