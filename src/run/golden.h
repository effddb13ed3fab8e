/* One picture against its golden file, for `--golden` and for unit tests alike. */
#ifndef RUN_GOLDEN_H
#define RUN_GOLDEN_H

#include "support/compare.h"

#include <stdbool.h>
#include <stdio.h>

enum golden_status {
    GOLDEN_MATCHED,
    GOLDEN_UPDATED,
    GOLDEN_DIFFERS,
    GOLDEN_MISSING,
    GOLDEN_NOT_RENDERED,
    GOLDEN_ERROR, /* it could not be read or written */
};

enum golden_role {
    GOLDEN_EXPECTED,
    GOLDEN_ACTUAL,
    GOLDEN_DIFFERENCE,
    GOLDEN_ROLES,
};

struct golden_rules {
    bool update;               /* write the file instead */
    const char *how_to_update; /* for messages, such as "--update" */
    uint32_t tolerance;
    const char *out; /* the folder for the pictures of a mismatch */
};

/* Start with only `path`, which golden_free() frees. */
struct golden {
    char *path;
    enum golden_status status;
    char message[512];
    struct comparison comparison; /* for MATCHED and DIFFERS */
    char *saved[GOLDEN_ROLES];    /* paths under `out`, or NULL */
};

/*
 * Sets the status whatever happens, and is false if a file could not be read or written. `shown`
 * starts zeroed; on a mismatch it gets the expected and difference pictures, for the caller to
 * free.
 */
bool golden_judge(struct golden *golden, const struct golden_rules *rules,
                  const struct picture *actual, struct picture shown[GOLDEN_ROLES],
                  struct failure *failure);

void golden_conclude(struct golden *golden, enum golden_status status, const char *message);
bool golden_fails(const struct golden *golden);
const char *golden_status_name(enum golden_status status);

/* Lines in the form of a compiler's: the outcome, and where to look if there are pictures. */
void golden_print(FILE *stream, const struct golden *golden);
void golden_print_help(FILE *stream, const struct golden *golden, const char *how_to_update);

void golden_free(struct golden *golden);

#endif
