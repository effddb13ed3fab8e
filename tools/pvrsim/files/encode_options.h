/* The command line of pvrsim encode. */
#ifndef FILES_ENCODE_OPTIONS_H
#define FILES_ENCODE_OPTIONS_H

#include "txfile/encode/encode.h"

struct encode_request {
    bool help;
    const char *input, *output, *palette_path;
    bool has_format, has_palette_format, has_global_index, quiet;
    struct encode_options options;
};

extern const char encode_usage[];

/* Unless it asks for help, the request is complete and its options agree with each other. */
bool encode_request_parse(struct encode_request *request, int argc, char **argv,
                          struct failure *failure);

#endif
