/* The desktop's fonts, and a cache of the strings set in them. Measures are device pixels. */
#ifndef INSPECTOR_UI_TEXT_H
#define INSPECTOR_UI_TEXT_H

#include "inspector/ui/canvas.h"

enum font {
    FONT_BODY,
    FONT_STRONG,
    FONT_SMALL,
    FONT_HEADING,
    FONT_TITLE,
    FONT_CODE,
    FONT_COUNT,
};

struct text_cache;

struct text_run {
    struct mask mask;
    int32_t middle; /* the row to centre on: half way up a capital letter */
    bool elided;
};

struct text_cache *text_cache_create(float scale, struct failure *failure);
void text_cache_destroy(struct text_cache *cache);

/* One line of UTF-8, cut short with an ellipsis to fit `width`. It lasts until the next call. */
const struct text_run *text_set(struct text_cache *cache, enum font font, const char *text,
                                int32_t width);

#endif
