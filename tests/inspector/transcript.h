/* What the window says it drew: the file that PVRSIM_TRANSCRIPT names. */
#ifndef TESTS_INSPECTOR_TRANSCRIPT_H
#define TESTS_INSPECTOR_TRANSCRIPT_H

#include "../inspect/recording.h"

#define TRANSCRIPT_PATH "window.txt"

struct item {
    int x, y, width, height;
    char kind[16], text[600];
};

struct transcript {
    size_t count;
    struct item items[1500];
};

/* Keeps the window off the user's own desktop: its display, its density and its message buses. */
void transcript_set_environment(void);

/* Empty if there is no file yet. It lasts until the next call. */
const struct transcript *transcript_read(void);

/* The first whose kind and text, with a space between, match a shell pattern. NULL for none. */
const struct item *transcript_find(const char *pattern);

/* Lists what it does say, and fails the test. */
_Noreturn void transcript_fail(const char *complaint, const char *pattern);

const struct item *transcript_expect(const char *pattern);

#endif
