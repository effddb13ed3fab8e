/* What a run came to: the one description that the summary and every report are written from. */
#ifndef RUN_RESULTS_H
#define RUN_RESULTS_H

#include "ending.h"
#include "options.h"
#include "suspects.h"

#include "support/compare.h"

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

struct png {
    uint8_t *bytes; /* NULL for none */
    size_t size;
};

struct golden_result {
    uint32_t frame;
    uint32_t target; /* 0 for the screen; or which render to a texture in the frame, from 1 */
    char name[40];   /* such as "frame-000030" */
    char *path;
    enum golden_status status;
    char *message;
    struct comparison comparison; /* for MATCHED and DIFFERS */
    suspect_list suspects;
    char *saved[GOLDEN_ROLES]; /* paths under --out, or NULL */

    /* Kept only for the HTML page. */
    struct png pictures[GOLDEN_ROLES], close_ups[GOLDEN_ROLES];
};

struct budget {
    const char *name; /* as the option spells it: "vram" or "vertex" */
    const char *what;
    uint32_t limit, peak;
};

struct results {
    const struct run_options *options;
    const char *subject; /* the program or capture, as the user named it */

    /* One for each process that ran; the last is the current one. Never empty. */
    ARRAY(struct world) worlds;
    bool latest_only; /* a debugger's second `run` is a fresh start */
    struct ending ending;
    ARRAY(struct golden_result) goldens;
    uint32_t goldens_printed;
    uint32_t pictured[2];  /* for the HTML page: of those that passed, and of those that failed */
    struct picture screen; /* the last frame, if anything needs it */

    bool replayed;
    uint32_t replay_differences, replay_first_difference; /* pictures; a frame */

    ARRAY(char *) errors; /* inputs that could not be read, outputs that could not be written */
    bool error_lost;      /* there was no memory to note one */
};

bool results_init(struct results *results, const struct run_options *options, const char *subject);
void results_free(struct results *results);
void results_free_golden(struct golden_result *golden);

/* Makes room for another process. False if memory runs out. */
bool results_begin_again(struct results *results);

/* Reuses what `picture` holds. */
bool results_copy_picture(struct picture *picture, const struct record_picture *source,
                          struct failure *failure);

struct world *results_world(const struct results *results);

/* Prints the message at once, and makes the exit status 2. */
void results_error(struct results *results, const char *message);

/* There was nothing to put in an output: an error, unless the way the run ended explains it. */
void results_miss_output(struct results *results, const char *path, const char *why);

/* Start from a zeroed cursor. */
struct finding_cursor {
    size_t world_index, next;
    const struct world *world;
    const struct finding *finding;
};

bool results_next_finding(const struct results *results, struct finding_cursor *cursor);
uint32_t results_count_findings(const struct results *results, enum finding_severity severity);
bool results_finding_fails(const struct results *results, const struct finding *finding);
void results_print_finding(FILE *stream, const struct world *world, const struct finding *finding,
                           bool color);

/* The peaks are those of the hungriest process. */
struct record_usage results_usage(const struct results *results);

#define RESULTS_MAX_BUDGETS 2U

/* Returns how many were asked for. */
size_t results_budgets(const struct results *results, struct budget budgets[RESULTS_MAX_BUDGETS]);

struct sentence {
    char text[160];
};

struct sentence results_describe_budget(const struct budget *budget);
struct sentence results_describe_replay(const struct results *results);

/* Never so in a replay, which runs no program. */
bool results_ended_badly(const struct results *results);
bool results_golden_fails(const struct golden_result *golden);
const char *results_golden_status_name(enum golden_status status);

/* "passed", "failed", "crashed" or "hung". */
const char *results_status_name(const struct results *results);
int results_exit_status(const struct results *results);

#endif
