/* How two pictures differ. */
#ifndef SUPPORT_COMPARE_H
#define SUPPORT_COMPARE_H

#include "support/phrase.h"
#include "support/picture.h"

struct comparison {
    uint32_t expected_width, expected_height, width, height;
    uint32_t tolerance;

    /* The rest is zero unless the sizes agree. */
    uint32_t pixels;                   /* with a channel beyond the tolerance */
    uint32_t largest;                  /* difference in any channel, tolerated or not */
    uint32_t left, top, right, bottom; /* around those pixels, inclusive */
    uint32_t worst_x, worst_y;         /* the first pixel with the largest difference */
    uint32_t worst_expected, worst_actual;
};

/* The largest difference among the four channels. */
uint32_t compare_pixels(uint32_t a, uint32_t b);

struct comparison compare_pictures(const struct picture *expected, const struct picture *actual,
                                   uint32_t tolerance);

bool compare_sizes_agree(const struct comparison *comparison);
bool compare_matches(const struct comparison *comparison);

/* Such as "12 of 307200 pixels differ, by up to 8 of 255, within (3, 4) to (9, 9); ...". */
struct phrase compare_describe(const struct comparison *comparison);

/*
 * The expected picture in dim grey, and what differs from yellow (by one level) to red (by 64 or
 * more). It is large enough for both pictures; what only one of them has is magenta.
 */
bool compare_draw(struct picture *difference, const struct picture *expected,
                  const struct picture *actual, uint32_t tolerance, struct failure *failure);

/* What a PNG needs in order to compare equal to the picture. */
enum picture_channels compare_channels(const struct picture *picture);

#endif
