/* cmocka, and what most suites need beside it. */
#ifndef TESTS_HARNESS_H
#define TESTS_HARNESS_H

#include "support/array.h"
#include "support/failure.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

/* cmocka 2 warns of assert_in_range, whose successors cmocka 1 lacks. The spelling is its own. */
#define CMOCKA_DISABLE_DEPRECTATION_WARNINGS
#include <cmocka.h>

#define TEST(name) static void name(void **state __attribute__((unused)))

/* Like assert_true, and the static analyser knows that it does not return on failure. */
#define REQUIRE(condition)              \
    do {                                \
        if (!(condition)) {             \
            fail_msg("%s", #condition); \
            abort();                    \
        }                               \
    } while (0)

/* For calls that fill in the caller's `failure`. */
#define assert_succeeds(call)                           \
    do {                                                \
        if (!(call)) {                                  \
            fail_msg("%s: %s", #call, failure.message); \
            abort();                                    \
        }                                               \
    } while (0)

#define assert_fails_with(call, text)                                 \
    do {                                                              \
        failure.message[0] = '\0';                                    \
        assert_false(call);                                           \
        if (!strstr(failure.message, text))                           \
            fail_msg("\"%s\" lacks \"%s\"", failure.message, (text)); \
    } while (0)

/*
 * The path of a file in the reference data (console results, sample textures), which is not part of
 * the repository: $PVRSIM_TEST_DATA, or the folder `shared` beside the checkout. Skips the test,
 * saying so, if the file is not there. The string lasts until the next call.
 */
const char *reference_data(const char *relative_path);

/* A seeded generator, the same on every machine. */
uint32_t random_next(uint64_t *seed);
uint32_t random_below(uint64_t *seed, uint32_t limit);
float random_between(uint64_t *seed, float low, float high);
void random_fill(uint64_t *seed, void *bytes, size_t size);

#endif
