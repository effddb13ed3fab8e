/* A texture or palette file, with every member unpacked. */
#ifndef INSPECT_FILE_H
#define INSPECT_FILE_H

#include "inspect/texture.h"
#include "txfile/document.h"

#define INSPECT_FILE_MAX_UNPACKED (512U << 20)

struct inspect_file {
    struct txfile_document document;
    struct txfile_view *views; /* one for each member; zeroed for one that is not readable */
    uint32_t colors[INSPECT_PALETTE_ENTRIES]; /* of a palette file */
};

/* The arguments are those of txfile_document_open(). */
struct inspect_file *inspect_file_open(const char *path,
                                       const struct txfile_document_options *options,
                                       enum txfile_problem *problem, struct failure *failure);
void inspect_file_close(struct inspect_file *file); /* accepts NULL */

struct phrase inspect_file_member_name(const struct inspect_file *file, uint32_t member);

/* Of a readable member. Its key is left to the caller. */
struct inspect_texture inspect_file_texture(const struct inspect_file *file, uint32_t member);

#endif
