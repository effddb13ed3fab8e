/* Which draws are behind the pixels where two pictures differ. */
#ifndef RUN_SUSPECTS_H
#define RUN_SUSPECTS_H

#include "capture/player.h"
#include "support/picture.h"

#include <stdio.h>

/* The draws of one line and its callers, with one texture. With no draws, it is the background. */
struct suspect {
    char *file;        /* "" if unknown */
    char *caller_file; /* "" unless it tells two suspects apart */
    uint32_t line, caller_line;
    char *texture; /* a description; NULL when untextured */
    uint32_t draws;
    uint32_t pixels; /* where one of them is on top, or beneath something translucent */
};

typedef ARRAY(struct suspect) suspect_list;

/*
 * `player` is about to render `actual`, which has the size of `expected`. Those with the most
 * pixels come first. False if memory runs out.
 */
bool suspects_find(suspect_list *suspects, const struct player *player,
                   const struct picture *expected, const struct picture *actual,
                   uint32_t tolerance);

void suspects_free(suspect_list *suspects);

/* The first few, as a compiler's notes. */
void suspects_print(FILE *stream, const suspect_list *suspects);

#endif
