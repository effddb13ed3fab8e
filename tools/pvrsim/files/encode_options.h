/* The command line of pvrsim encode. */
#ifndef FILES_ENCODE_OPTIONS_H
#define FILES_ENCODE_OPTIONS_H

#include "arguments.h"

#include "txfile/encode/encode.h"

/* Their weights in a shared palette must add up within 32 bits. */
#define ENCODE_MAX_PICTURES 2048U

struct encode_request {
    struct shape_arguments given; /* first, so that its readers can take the whole request */
    struct operands inputs;
    const char *output;
    bool to_folder, pad, has_global_index, quiet;
    struct encode_options options;
};

/* Returns OPTIONS_PARSED if the request is complete and agrees with itself, or an exit status. */
int encode_request_parse(struct encode_request *request, int argc, char **argv);

#endif
