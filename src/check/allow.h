/* The findings that the user has silenced with --allow RULE[:FILE[:LINE]]. */
#ifndef CHECK_ALLOW_H
#define CHECK_ALLOW_H

#include "check/rule.h"
#include "support/array.h"
#include "support/failure.h"

struct allow_entry {
    const struct rule *rule;
    char *file;    /* NULL for any */
    uint32_t line; /* 0 for any */
};

/* Zeroed, it allows nothing. */
struct allow_list {
    ARRAY(struct allow_entry) entries;
};

/* False, with the list unchanged, for an unknown rule or a bad line number. */
bool allow_list_add(struct allow_list *list, const char *text, struct failure *failure);

/* Whether any frame of the site's stack matches. */
bool allow_list_allows(const struct allow_list *list, const char *rule, uint32_t site,
                       site_lookup *lookup, void *user);

void allow_list_release(struct allow_list *list);

#endif
