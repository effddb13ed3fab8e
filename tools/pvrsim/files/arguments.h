/* What info, decode and encode share of the command line. */
#ifndef FILES_ARGUMENTS_H
#define FILES_ARGUMENTS_H

#include "../options.h"
#include "txfile/document.h"

#define FORMAT_NAMES "rgb565, argb1555, argb4444, yuv422, bump, pal4 or pal8"
#define PALETTE_FORMAT_NAMES "argb8888, argb1555, rgb565 or argb4444"

struct shape_arguments {
    struct txfile_shape shape;
    bool has_format;
    const char *palette_path;
    bool has_palette_format;
    enum texel_palette_format palette_format;
};

/* How info and decode are to read a file. The rows fill a struct shape_arguments. */
extern const struct option_row reading_rows[];

/* These take one too, as their field. */
option_reader arguments_format, arguments_size, arguments_codebook, arguments_palette_format;

/* The result points into the arguments. */
bool arguments_for_reading(const struct shape_arguments *arguments,
                           struct txfile_document_options *options, struct failure *failure);

/* Like txfile_document_open(), with a hint at the options when a file has no header. */
bool arguments_open(struct txfile_document *document, const char *path,
                    const struct txfile_document_options *options, struct failure *failure);

#endif
