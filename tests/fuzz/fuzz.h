/* What every libFuzzer target here defines, and may use. */
#ifndef TESTS_FUZZ_H
#define TESTS_FUZZ_H

#include "support/array.h"

#include <stdio.h>

int LLVMFuzzerInitialize(int *argc, char ***argv);
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* Each target gives its starting inputs to fuzz_seed(), which puts them in $FUZZ_SEEDS. */
void fuzz_make_seeds(void);
void fuzz_seed(const void *bytes, size_t size);

/* The path of a file, in memory, that holds these bytes until the next call. */
const char *fuzz_file(const void *bytes, size_t size);

#define EXPECT(condition)                                                           \
    do {                                                                            \
        if (!(condition)) {                                                         \
            fprintf(stderr, "%s:%d: not so: %s\n", __FILE__, __LINE__, #condition); \
            abort();                                                                \
        }                                                                           \
    } while (0)

#endif
