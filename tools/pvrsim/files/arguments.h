/* What info, decode and encode share of the command line. */
#ifndef FILES_ARGUMENTS_H
#define FILES_ARGUMENTS_H

#include "txfile/document.h"

#include <getopt.h>

/* A command numbers its own long options from OPTION_OWN. */
enum {
    OPTION_OUTPUT = 'o',
    OPTION_HELP = 'h',
    OPTION_FORMAT = 'f',
    OPTION_VQ = 256,
    OPTION_CODEBOOK,
    OPTION_MIPMAP,
    OPTION_LINEAR,
    OPTION_SIZE,
    OPTION_PALETTE,
    OPTION_OWN,
};

/* clang-format off */
#define SHAPE_OPTIONS                                         \
    { "help", no_argument, NULL, OPTION_HELP },               \
    { "format", required_argument, NULL, OPTION_FORMAT },     \
    { "vq", no_argument, NULL, OPTION_VQ },                   \
    { "codebook", required_argument, NULL, OPTION_CODEBOOK }, \
    { "mipmap", no_argument, NULL, OPTION_MIPMAP },           \
    { "linear", no_argument, NULL, OPTION_LINEAR },           \
    { "stride", no_argument, NULL, OPTION_LINEAR },           \
    { "size", required_argument, NULL, OPTION_SIZE },         \
    { "palette", required_argument, NULL, OPTION_PALETTE }
/* clang-format on */

#define READING_HELP                                                                  \
    "  --palette FILE    a .pal or .pvp, in place of the one found beside the file\n" \
    "\nFor data without a header:\n"                                                  \
    "  --format NAME     rgb565, argb1555, argb4444, yuv422, bump, pal4 or pal8\n"    \
    "  --size WxH        needed unless it is a square that fills the file exactly\n"  \
    "  --vq              compressed; --codebook N if it has fewer than 256 entries\n" \
    "  --mipmap          with mipmaps\n"                                              \
    "  --linear          in rows, not twiddled; --stride is the same\n"

/* What SHAPE_OPTIONS have said. */
struct shape_arguments {
    struct txfile_shape shape;
    bool has_format, has_layout;
    const char *palette_path;
};

/* Returns -1 after the last option, and '?' with a message for one that is wrong. */
int arguments_next(int argc, char **argv, const char *letters, const struct option *options,
                   struct failure *failure);

/* Takes one of SHAPE_OPTIONS, with `optarg`. */
bool arguments_take_shape(struct shape_arguments *arguments, int option, struct failure *failure);

/* How to open a file. The result points into the arguments. */
bool arguments_for_reading(const struct shape_arguments *arguments,
                           struct txfile_document_options *options, struct failure *failure);

/* Like txfile_document_open(), with a hint at the options when a file has no header. */
bool arguments_open(struct txfile_document *document, const char *path,
                    const struct txfile_document_options *options, struct failure *failure);

/* Each parses the value of the option called `name`. Letter case does not matter. */
bool arguments_number(const char *name, const char *text, uint32_t low, uint32_t high,
                      uint32_t *number, struct failure *failure);
bool arguments_size(const char *name, const char *text, struct txfile_shape *shape,
                    struct failure *failure);

/* Fails if writing `output` would replace `input`. */
bool arguments_distinct(const char *input, const char *output, struct failure *failure);

#endif
