/* What a run came to: the one description that the summary and every report are written from. */
#ifndef RUN_RESULTS_H
#define RUN_RESULTS_H

#include "run/ending.h"
#include "run/golden.h"
#include "run/golden_folder.h"
#include "run/options.h"
#include "run/status.h"
#include "run/suspects.h"
#include "support/phrase.h"

#include <sys/types.h>

#define RESULTS_HOW_TO_UPDATE "--update"
#define RESULTS_STORES_UNCHECKED                                                                   \
    "built without store checks, so its own writes to video memory were not checked; `pvrsim cc` " \
    "and `pvrsim make` add them"

struct png {
    uint8_t *bytes; /* NULL for none */
    size_t size;
};

struct golden_result {
    struct golden_id id;
    struct golden golden;
    suspect_list suspects;
    struct png pictures[GOLDEN_ROLES], close_ups[GOLDEN_ROLES]; /* only for the HTML page */
};

enum process_role {
    PROCESS_MAIN,  /* while it runs, its frames are the run's */
    PROCESS_SIDE,  /* it began while another was main: only its findings and its ending count */
    PROCESS_ASIDE, /* the same, but it sends no stream, and an END only if that is bad */
};

struct frame_cost {
    uint32_t frame; /* 0 if no render was estimated */
    uint64_t clocks;
};

/* A KOS program of the run. */
struct process {
    enum process_role role;
    struct world world;
    struct frame_cost slowest;
    pid_t pid;
    bool open;       /* more records may come */
    bool is_subject; /* its ending is that of what the user named, which may be a shell round it */
    struct process *next;
};

/* Start with results_init(), and do not move it. */
struct results {
    const struct run_options *options;
    const char *subject;  /* the program or capture, as the user named it */
    const char *scenario; /* its name, under `pvrsim test` */

    struct process first; /* and the rest follow it; it is there before it has begun */
    struct process *main, *last;

    /* The first that is bad, or else the main process's. */
    struct ending ending;
    const struct process *ended;

    struct picture screen; /* the last frame, if anything needs it */

    ARRAY(struct golden_result) goldens;
    uint64_t goldens_unlisted; /* more that were never rendered */
    size_t goldens_beyond;     /* pictures in the folder of frames after the last */
    uint32_t pictured[2];      /* on the page: of those that passed, and of those that failed */

    uint32_t replay_differences, replay_first_difference; /* pictures; a frame */

    ARRAY(char *) errors; /* inputs that could not be read, outputs that could not be written */
    bool error_lost;      /* there was no memory to note one */

    bool presented; /* there was a frame */
    bool replayed;
    bool latest_only; /* a debugger's second `run` is a fresh start */
    bool on_page;     /* an HTML page will be written, so pictures are kept */
};

void results_init(struct results *results, const struct run_options *options, const char *subject);
void results_free(struct results *results);
void results_forget_goldens(struct results *results);

/* It is then open. NULL if memory runs out. */
struct process *results_add_process(struct results *results, enum process_role role);

/* Applies a record to the process's world. */
bool results_apply(struct process *process, const struct record *record, struct failure *failure);

/* The main process's. */
const struct world *results_world(const struct results *results);

/* Reuses what `picture` holds. */
bool results_copy_picture(struct picture *picture, const struct record_picture *source,
                          struct failure *failure);

/* Each makes the exit status 2. The first prints the message at once. */
void results_error(struct results *results, const char *message);
void results_note_error(struct results *results, const char *message);

/* There was nothing to put in an output: an error, unless the way the run ended explains it. */
void results_miss_output(struct results *results, const char *path, const char *why);

/* Sets the ending, when no more records will come. `interrupt` is a signal that we got, or 0. */
void results_end(struct results *results, int interrupt);

/* Never so in a replay, which runs no program. */
bool results_process_failed(const struct results *results, const struct process *process);
bool results_ended_badly(const struct results *results);

/* It ended badly, or was interrupted. */
bool results_broke_off(const struct results *results);

/* What to call a process, before the message of its ending. */
const char *results_process_name(const struct results *results, const struct process *process);

/* Whether the rules were applied; and whether, even so, a program could not show them its stores.
 */
bool results_checked(const struct results *results);
bool results_stores_unchecked(const struct results *results);

/* Start from a zeroed cursor. */
struct finding_cursor {
    const struct process *process;
    size_t next;
    const struct world *world;
    const struct finding *finding;
};

bool results_next_finding(const struct results *results, struct finding_cursor *cursor);
uint32_t results_count_findings(const struct results *results, enum finding_severity severity);
bool results_finding_fails(const struct results *results, const struct finding *finding);
site_lookup results_look_up_site; /* its `user` is a world */
void results_print_finding(FILE *stream, const struct world *world, const struct finding *finding,
                           bool color);

/* The peaks are those of the hungriest process. */
struct record_usage results_usage(const struct results *results);

/* Of any process. */
struct frame_cost results_slowest_frame(const struct results *results);

/* "slowest render: frame 12, about 3.4 ms (2.9 to 6.1)", and the caveat. "" if there is none. */
struct phrase results_describe_slowest(const struct results *results);

/* What the run had to do, apart from its findings, its pictures and its ending. */
struct requirement {
    const char *name; /* "start", "frames", "replay", or an option such as "vram-budget" */
    bool met;
    struct phrase message;
    const char *budget; /* for those, such as "vram"; or NULL */
    double limit, peak;
};

struct requirements {
    struct requirement items[6];
    size_t count;
};

/* "start" and "frames" are there only if they were not met. */
struct requirements results_requirements(const struct results *results);

/* "passed", "failed", "crashed" or "hung". */
const char *results_status_name(const struct results *results);
enum exit_status results_exit_status(const struct results *results);

#endif
