#include "neighbours.h"

#include "support/file.h"
#include "support/path.h"

#include <stdlib.h>
#include <sys/stat.h>

#define MAKEFILE_LIMIT (16U << 20)
#define SEPARATORS " \t\r\n,;:=|<>\"'\\"

struct search {
    struct copy *copy;
    struct words names, values; /* variables that hold a path with ".." */
    struct words seen;          /* the makefiles read, and the places copied */
    struct failure *failure;
};

static bool is_new(struct search *search, const char *kind, const char *path)
{
    words_format(&search->seen, "%s %s", kind, path);
    const char *key = search->seen.items[search->seen.count - 1];
    for (size_t i = 0; i + 1 < search->seen.count; i++) {
        if (!strcmp(search->seen.items[i], key)) {
            free(search->seen.items[--search->seen.count]);
            search->seen.items[search->seen.count] = NULL;
            return false;
        }
    }
    return true;
}

/* The path with ".." in a word, up to the first part that only make knows; or NULL. */
static char *path_in(const struct search *search, const char *word)
{
    const char *prefix = "", *rest = strstr(word, "..");
    for (const char *name = word; (name = strchr(name, '$')) && name[1] && !*prefix; name++) {
        size_t length = strcspn(name + 2, ")}");
        for (size_t i = 0; name[2 + length] && i < search->names.count; i++) {
            if (!strncmp(search->names.items[i], name + 2, length) &&
                !search->names.items[i][length]) {
                prefix = search->values.items[i];
                rest = name + 3 + length;
            }
        }
    }
    if (!rest || strstr(word, "KOS_"))
        return NULL;
    return word_format("%s%.*s", prefix, (int)strcspn(rest, "$)}"), rest);
}

/*
 * A folder is copied whole unless it holds the project, or is only searched. For something yet to
 * be built, or a pattern, the files beside it are.
 */
static bool copy_place(struct search *search, const char *folder, const char *path, bool searched)
{
    char place[PATH_MAX];
    struct stat status;
    strcpy(place, folder);
    if (!path_follow(place, path) || path_is_within(place, search->copy->project))
        return true;
    bool whole = !searched && !word_matches(place, "*.o *.a *.elf");
    while (*place && (stat(place, &status) != 0 || (!whole && !S_ISDIR(status.st_mode)))) {
        whole &= strpbrk(place, "*%?") != NULL;
        *strrchr(place, '/') = '\0';
    }
    whole &= !path_is_within(search->copy->project, place);
    return !is_new(search, whole ? "all" : "sources", place) ||
           copy_update(search->copy, place, whole ? COPY_ALL : COPY_SOURCES, search->failure);
}

/* A path may count from the makefile's folder or, in one that is included, from the project's. */
static bool read_line(struct search *search, const char *folder, char *line)
{
    line[strcspn(line, "#")] = '\0';
    char name[128], sign[4];
    bool assigns = (sscanf(line, " export %127[A-Za-z0-9_] %3[:?=]", name, sign) == 2 ||
                    sscanf(line, " %127[A-Za-z0-9_] %3[:?=]", name, sign) == 2) &&
                   strchr(sign, '=');
    bool copied = true;
    for (const char *word; copied && (word = strtok_r(line, SEPARATORS, &line));) {
        char *path = path_in(search, word);
        if (!path)
            continue;
        bool searched = word_matches(word, "-[IL]*");
        if (assigns) {
            words_add(&search->names, name);
            words_add(&search->values, path);
            assigns = false;
        }
        copied = copy_place(search, folder, path, searched) &&
                 copy_place(search, search->copy->project, path, searched);
        free(path);
    }
    return copied;
}

static bool read_makefile(struct search *search, const char *path)
{
    uint8_t *bytes;
    size_t size;
    if (!is_new(search, "read", path) ||
        !file_read(path, MAKEFILE_LIMIT, &bytes, &size, search->failure))
        return true; /* make will say so if it needs one that cannot be read */
    char *folder = word_format("%.*s", (int)(basename(path) - path - 1), path);
    bool copied = true;
    for (char *rest = (char *)bytes, *line; copied && (line = strtok_r(rest, "\n", &rest));)
        copied = read_line(search, folder, line);
    free(folder);
    free(bytes);
    return copied;
}

bool neighbours_copy(struct copy *copy, const struct words *arguments, struct failure *failure)
{
    struct search search = { .copy = copy, .failure = failure };
    bool copied = true;
    for (size_t i = 0; copied && i < arguments->count; i++) {
        char *line = word_format("%s", arguments->items[i]);
        copied = read_line(&search, copy->project, line);
        free(line);
    }
    /* Twice, because a makefile may use a variable that a later one sets. */
    for (int pass = 0; pass < 2; pass++) {
        words_free(&search.seen);
        for (size_t i = 0; copied && i < copy->makefiles.count; i++)
            copied = read_makefile(&search, copy->makefiles.items[i]);
    }
    words_free(&search.names);
    words_free(&search.values);
    words_free(&search.seen);
    return copied;
}
