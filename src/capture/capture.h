/* Capture files (.pvrcap): writing, reading and summarising. Messages name the path. */
#ifndef CAPTURE_CAPTURE_H
#define CAPTURE_CAPTURE_H

#include "capture/tape.h"

#define CAPTURE_VERSION 2U
#define CAPTURE_MAGIC "\x89PVRCAP\n"
#define CAPTURE_MAGIC_BYTES 8U

struct capture_writer;

/*
 * The file is written in place, a frame at a time, so whatever stops the writer, the frames before
 * that moment open. To take checkpoints it renders every scene again, on `threads` threads.
 */
struct capture_writer *capture_writer_open(const char *path, uint32_t threads,
                                           struct failure *failure);

/*
 * Takes a playable stream as it comes, and leaves out pixels and IDLE. A second BEGIN starts the
 * file again. After a failure, only closing is allowed.
 */
bool capture_writer_add(struct capture_writer *writer, const struct record *record,
                        struct failure *failure);

/* Marks the file complete and frees the writer, whatever the result. Accepts NULL. */
bool capture_writer_close(struct capture_writer *writer, struct failure *failure);

/* Writes all that a tape holds as a capture, whole or not at all. The tape must be wound again. */
bool capture_save(struct tape *tape, const char *path, struct failure *failure);

struct capture;

/* Whether the path is a capture or a frame dump, by its first bytes or a dump's pair of names. */
bool capture_is_at(const char *path);

/* A file that was cut short opens, with the frames that are complete. A frame dump has one. */
struct capture *capture_open(const char *path, struct failure *failure);
void capture_close(struct capture *capture); /* accepts NULL */

/* It belongs to the capture. Damage is reported when the tape reaches it. */
struct tape *capture_tape(struct capture *capture);

/* Whether the file lacks the mark that a writer leaves when it closes. */
bool capture_cut_short(const struct capture *capture);

struct capture_summary {
    uint32_t version; /* 0 for a frame dump */
    uint64_t file_bytes;
    bool cut_short;
    uint32_t first_frame, last_frame, checkpoints;
    uint64_t packets, memory_bytes; /* TA blocks, and bytes of VRAM changed by the program */
    struct world world;             /* at the end; release it with world_clear() */
};

/* Reads and verifies the whole file, without rendering. */
bool capture_summarize(const char *path, struct capture_summary *summary, struct failure *failure);

#endif
