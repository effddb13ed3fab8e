#include "harness.h"

#include <limits.h>
#include <stdio.h>
#include <unistd.h>

const char *reference_data(const char *relative_path)
{
    static char path[PATH_MAX];
    const char *root = getenv("PVRSIM_TEST_DATA");
    snprintf(path, sizeof path, "%s/%s", root ? root : TEST_SOURCE_ROOT "/../shared",
             relative_path);
    if (access(path, R_OK) != 0) {
        print_message("needs the reference data %s (set PVRSIM_TEST_DATA)\n", relative_path);
        skip();
    }
    return path;
}

uint32_t random_next(uint64_t *seed)
{
    *seed = *seed * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)((*seed ^ *seed >> 29) * 0xBF58476D1CE4E5B9U >> 32);
}

uint32_t random_below(uint64_t *seed, uint32_t limit)
{
    return (uint32_t)((uint64_t)random_next(seed) * limit >> 32);
}

float random_between(uint64_t *seed, float low, float high)
{
    return low + (high - low) * (float)(random_next(seed) >> 8) / (1 << 24);
}

void random_fill(uint64_t *seed, void *bytes, size_t size)
{
    for (size_t i = 0; i < size; i += 4) {
        uint32_t word = random_next(seed);
        memcpy((uint8_t *)bytes + i, &word, size - i < 4 ? size - i : 4);
    }
}
