/* All that is open: a run, a capture or a dump, and any number of texture files beside it. */
#ifndef INSPECT_SUBJECT_H
#define INSPECT_SUBJECT_H

#include "inspect/file.h"
#include "inspect/map.h"

struct inspect_source {
    char *path;
    uint64_t stamp; /* of the file, and of its palette, when they were last read */
    struct inspect_file *file;
};

/* Zeroed, it is empty. */
struct inspect_subject {
    struct inspect_run *run;
    struct inspect_dump *dump;
    bool live;
    struct inspect_source main; /* the capture's or dump's path, or NULL */
    ARRAY(struct inspect_source) files;
    const char *palette_path; /* for the files that are opened next; the caller's */

    /* As of the last inspect_subject_refresh(). */
    struct inspect_catalog catalog;
    struct inspect_map map;
    bool fresh;
    uint64_t run_revision;
    uint64_t revision; /* grows with each change */
};

void inspect_subject_clear(struct inspect_subject *subject);

/* Makes it a live run, to be fed through `run`, unless it is one. */
bool inspect_subject_go_live(struct inspect_subject *subject, struct failure *failure);

/*
 * Goes by content. A texture file joins the others; a capture or a dump replaces the one before it,
 * but not a live run. On failure nothing changes. `opened`, which may be NULL, gets the file's
 * index, or SIZE_MAX for a capture or dump.
 */
bool inspect_subject_open(struct inspect_subject *subject, const char *path, size_t *opened,
                          struct failure *failure);

/* Reads the dump again in the order of the other view. */
bool inspect_subject_swap_view(struct inspect_subject *subject, struct failure *failure);

/*
 * Reads again what changed on disk, and counts it. What cannot be read stays as it was, and is
 * tried again when it next changes.
 */
bool inspect_subject_reload(struct inspect_subject *subject, uint32_t *reloaded,
                            struct failure *failure);

/* Brings the catalogue and the map up to date. Call it after any change, before reading them. */
bool inspect_subject_refresh(struct inspect_subject *subject, struct failure *failure);

#endif
