/* dctex calls that have failed. The program has until the end of the next frame to notice. */
#ifndef CHECK_FAILED_CALLS_H
#define CHECK_FAILED_CALLS_H

#include "check/report.h"
#include "support/table.h"

struct failed_call {
    uint64_t key;
    uint32_t site, count;
    char *sentence;
};

/* Zeroed, it has none. */
struct failed_calls {
    TABLE(struct failed_call) frames[2]; /* this one's, then the last one's */
    uint64_t recent[256];                /* keys, in a ring; 0 once handled */
    uint32_t total;
};

void failed_calls_add(struct failed_calls *calls, struct report *report, const char *sentence);

/* The program has used the result of the one `age` before the latest, or if negative of all. */
void failed_calls_handle(struct failed_calls *calls, int32_t age);

/* Reports those that are overdue. Twice in a row, it reports them all. */
void failed_calls_end_frame(struct failed_calls *calls, struct report *report);

void failed_calls_release(struct failed_calls *calls);

#endif
