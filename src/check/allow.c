#include "check/allow.h"

#include <errno.h>

static bool is_number(const char *text)
{
    return *text && text[strspn(text, "0123456789")] == '\0';
}

static bool parse_rule(const char *name, struct allow_entry *entry, struct failure *failure)
{
    entry->rule = rule_find(name);
    if (entry->rule)
        return true;
    const struct rule *nearest = rule_nearest(name);
    if (nearest)
        return FAIL(failure, "no rule is named '%s'; did you mean '%s'?", name, nearest->name);
    return FAIL(failure, "no rule is named '%s'; `pvrsim explain` lists them", name);
}

static bool parse_place(char *place, struct allow_entry *entry, struct failure *failure)
{
    char *colon = strrchr(place, ':');
    if (colon) {
        errno = 0;
        unsigned long line = is_number(colon + 1) ? strtoul(colon + 1, NULL, 10) : 0;
        if (errno || line == 0 || line > UINT32_MAX)
            return FAIL(failure, "'%s' is not a line number", colon + 1);
        entry->line = (uint32_t)line;
        *colon = '\0';
    }
    while (strncmp(place, "./", 2) == 0)
        place += 2;
    if (!*place)
        return FAIL(failure, "the file is missing; write RULE, RULE:FILE or RULE:FILE:LINE");
    entry->file = strdup(place);
    return entry->file || FAIL(failure, "out of memory");
}

bool allow_list_add(struct allow_list *list, const char *text, struct failure *failure)
{
    char *name = strdup(text);
    if (!name || !ARRAY_RESERVE(&list->entries, list->entries.count + 1)) {
        free(name);
        return FAIL(failure, "out of memory");
    }
    char *place = strchr(name, ':');
    if (place)
        *place++ = '\0';

    struct allow_entry entry = { 0 };
    bool ok = parse_rule(name, &entry, failure) && (!place || parse_place(place, &entry, failure));
    if (ok)
        list->entries.items[list->entries.count++] = entry;
    free(name);
    return ok;
}

static bool path_ends_with(const char *path, const char *tail)
{
    size_t length = strlen(path), tail_length = strlen(tail);
    if (tail_length > length || strcmp(path + length - tail_length, tail) != 0)
        return false;
    return tail_length == length || path[length - tail_length - 1] == '/';
}

/* FILE matches a whole path or its last components: "game.c" matches "src/game.c". */
static bool allow_list_matches(const struct allow_list *list, const char *rule,
                               const struct site *site)
{
    for (size_t i = 0; i < list->entries.count; i++) {
        const struct allow_entry *entry = &list->entries.items[i];
        if (strcmp(entry->rule->name, rule) == 0 &&
            (!entry->file || path_ends_with(site->file, entry->file)) &&
            (!entry->line || entry->line == site->line))
            return true;
    }
    return false;
}

bool allow_list_allows(const struct allow_list *list, const char *rule, uint32_t site,
                       site_lookup *lookup, void *user)
{
    do {
        struct site frame = lookup(user, site);
        if (allow_list_matches(list, rule, &frame))
            return true;
        site = frame.caller;
    } while (site != SITE_UNKNOWN);
    return false;
}

void allow_list_release(struct allow_list *list)
{
    for (size_t i = 0; i < list->entries.count; i++)
        free(list->entries.items[i].file);
    free(list->entries.items);
    *list = (struct allow_list){ 0 };
}
