/* What a run is asked to do, on both sides of the link. options.inc lists the options. */
#ifndef RUN_OPTIONS_H
#define RUN_OPTIONS_H

#include "support/option.h"

#define RUN_DEFAULT_OUT "pvrsim-out"

enum run_tag {
    RUN_LIVE = 1,      /* only a running program can obey it */
    RUN_VARIABLE = 2,  /* it reaches the program */
    RUN_INHERITED = 4, /* and if it is not given, the user's own variable does */
    RUN_MOUNT = 8,     /* a folder that the program sees */
    RUN_OUTPUT = 16,   /* a file that the run writes */
    RUN_BY_HAND = 32,  /* not for a scenario, which nobody attends */
};

/* In the order of their options' words. */
enum run_render {
    RUN_RENDER_EARLY,
    RUN_RENDER_LATE,
};

enum cable {
    CABLE_VGA,
    CABLE_RGB,
    CABLE_COMPOSITE,
};

struct frame_range {
    uint32_t first, last;
};

typedef ARRAY(struct frame_range) frame_ranges; /* once settled, ascending and apart */

#define RUN_MEMBER_FLAG bool
#define RUN_MEMBER_PATH const char *
#define RUN_MEMBER_LIST option_list
#define RUN_MEMBER_NUMBER uint32_t
#define RUN_MEMBER_BYTES uint32_t
#define RUN_MEMBER_CHOICE uint32_t
#define RUN_MEMBER_REAL float
#define RUN_MEMBER_FRAMES frame_ranges

/* Strings are not copied. Start from RUN_OPTIONS_NONE; what it does not name is NULL or 0. */
/* NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): the order is that of the help */
struct run_options {
#define HEADING(text)
#define OPTION(kind, member, ...) RUN_MEMBER_##kind member;
#include "run/options.inc"
#undef HEADING
#undef OPTION
    bool quiet; /* findings stay off stderr; only a unit test sets it */
};

#define RUN_OPTIONS_NONE ((struct run_options){ .timeout = -1, .out = RUN_DEFAULT_OUT })

extern const struct option_row run_option_rows[];

/* After the last option: fails if they disagree. Messages here name options with their dashes. */
bool run_options_settle(struct run_options *options, struct failure *failure);
void run_options_free(struct run_options *options);

/* Sets this process's variables, for the program to inherit. Fails if a folder is not there. */
bool run_options_export(const struct run_options *options, struct failure *failure);

/* The program's side of that. What it allocates is meant to last as long as the process. */
bool run_options_import(struct run_options *options, struct failure *failure);

/* The path of the next option with this tag that was given, or NULL. Start with `*row` NULL. */
const char *run_next_path(const struct run_options *options, enum run_tag tag,
                          const struct option_row **row);

/* In seconds; 0 for none. */
float run_timeout(const struct run_options *options);

/* The frame that ends the run, or 0. */
uint32_t run_frame_limit(const struct run_options *options);

/* What --threads says, or else a count that suits this machine. */
uint32_t run_threads(const struct run_options *options);

#endif
