/* A named mistake, as the checker makes it and as records, reports and the window carry it. */
#ifndef TRACE_FINDING_H
#define TRACE_FINDING_H

#include <stdint.h>

/*
 * A site is a line of the user's source together with the calls that led to it, so following
 * `caller` gives a stack, innermost first. Sites are numbered from 1 within a run.
 */
#define SITE_UNKNOWN 0U

struct site {
    const char *file; /* "" when unknown; relative when under the working directory */
    const char *function;
    uint32_t line;
    uint32_t caller; /* a lower number; SITE_UNKNOWN at the end of the stack */
};

/* Gives empty strings for SITE_UNKNOWN. */
typedef struct site site_lookup(void *user, uint32_t site);

enum finding_severity {
    FINDING_NOTE,
    FINDING_WARNING,
    FINDING_ERROR,
};

static inline const char *finding_severity_name(enum finding_severity severity)
{
    return severity == FINDING_ERROR ? "error" : severity == FINDING_WARNING ? "warning" : "note";
}

#define FINDING_MAX_RELATED 8U
#define FINDING_NONE UINT32_MAX

struct finding_place {
    uint32_t site;
    const char *message;
};

/* The strings belong to whoever passes the finding, and last for that call. */
struct finding {
    uint32_t id; /* from 0; a finding sent again under its id brings a higher count */
    const char *rule;
    enum finding_severity severity;
    const char *message;
    const char *help; /* may be "" */
    uint32_t site;
    uint32_t frame; /* where it first happened */
    uint32_t count;
    uint32_t related_count;
    struct finding_place related[FINDING_MAX_RELATED];

    /* What it is about, for the inspector; each may be FINDING_NONE. */
    uint32_t scene;   /* counting every render of the run from 1 */
    uint32_t draw;    /* in that scene */
    uint32_t address; /* in the 64-bit view */

    /* Each is "" or NULL for none; in a world it is never NULL. */
    const char *texture; /* the name of the texture or block that it is about */
    const char *cause;   /* what garbles that texture, such as "bytes-swapped" */
};

#endif
