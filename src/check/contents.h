/* Has the bytes of each texture judged, once for each content and less often while they stream. */
#ifndef CHECK_CONTENTS_H
#define CHECK_CONTENTS_H

#include "check/files.h"
#include "check/sample.h"
#include "judge/judge.h"

/* One way of reading one address. */
struct content_view {
    struct content_view_key {
        uint32_t tcw, shape;
    } key;
    uint64_t generation;                      /* of its pages and palette, when it was last drawn */
    uint32_t changes, last_change, next_look; /* the last two are scenes */
    uint32_t verdict;                         /* an index plus 1, or 0 while it waits */
};

struct content_verdict {
    uint64_t key;
    struct judge_verdict verdict;
};

struct contents {
    struct files *files;
    TABLE(struct content_view) views;
    TABLE(struct content_verdict) verdicts;
};

/* Finds the file that the sample's bytes came from, or else sets its `verdict`. */
void contents_examine(struct contents *contents, struct sample *sample);

void contents_release(struct contents *contents);

#endif
