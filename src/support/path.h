/* Paths as text: no link is followed. Header-only, so that every layer can use it. */
#ifndef SUPPORT_PATH_H
#define SUPPORT_PATH_H

#include <errno.h>
#include <limits.h>
#include <stdbool.h>
#include <string.h>
#include <unistd.h>

/*
 * Moves along `path` from the place in `place`, which is absolute with no final slash, so that the
 * root is "". The result has the same form, without "." or "..". False if it is too long.
 */
static inline bool path_follow(char place[PATH_MAX], const char *path)
{
    size_t end = *path == '/' ? 0 : strlen(place);
    for (size_t length; *(path += strspn(path, "/")); path += length) {
        length = strcspn(path, "/");
        if (length == 2 && !memcmp(path, "..", 2)) {
            while (end > 0 && place[--end] != '/')
                ;
        } else if (length > 1 || *path != '.') {
            if (end + 1 + length >= PATH_MAX) {
                errno = ENAMETOOLONG;
                return false;
            }
            place[end] = '/';
            memcpy(place + end + 1, path, length);
            end += 1 + length;
        }
    }
    place[end] = '\0';
    return true;
}

/* The same, from the working folder. */
static inline bool path_absolute(const char *path, char place[PATH_MAX])
{
    char here[PATH_MAX];
    return getcwd(here, sizeof here) && path_follow(place, here) && path_follow(place, path);
}

/* For places in that form. A folder is within itself. */
static inline bool path_is_within(const char *place, const char *folder)
{
    size_t length = strlen(folder);
    return !strncmp(place, folder, length) && (place[length] == '/' || !place[length]);
}

#endif
