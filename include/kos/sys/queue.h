/* The C library's, and newlib's loops in which the current item may be removed. */
#pragma GCC system_header
#include_next <sys/queue.h>

#ifndef LIST_FOREACH_SAFE
#define LIST_FOREACH_SAFE(item, head, link, after)                                  \
    for ((item) = LIST_FIRST(head); (item) && ((after) = LIST_NEXT(item, link), 1); \
         (item) = (after))
#define SLIST_FOREACH_SAFE(item, head, link, after)                                   \
    for ((item) = SLIST_FIRST(head); (item) && ((after) = SLIST_NEXT(item, link), 1); \
         (item) = (after))
#define STAILQ_FOREACH_SAFE(item, head, link, after)                                    \
    for ((item) = STAILQ_FIRST(head); (item) && ((after) = STAILQ_NEXT(item, link), 1); \
         (item) = (after))
#define TAILQ_FOREACH_SAFE(item, head, link, after)                                   \
    for ((item) = TAILQ_FIRST(head); (item) && ((after) = TAILQ_NEXT(item, link), 1); \
         (item) = (after))
#endif
