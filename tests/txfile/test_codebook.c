/* Built twice: with SIMD where there is any, and plain. */
#include "harness.h"
#include "txfile/encode/codebook.h"

static int32_t distance_between(const int16_t *first, const int16_t *second, uint32_t dimensions)
{
    int32_t sum = 0;
    for (uint32_t i = 0; i < dimensions; i++)
        sum += (first[i] - second[i]) * (first[i] - second[i]);
    return sum;
}

/* A fifth of the vectors are at one end of the range, where scores are largest. */
static void random_vector(uint64_t *seed, int16_t *vector, uint32_t dimensions)
{
    uint32_t kind = random_below(seed, 10);
    uint32_t spread = kind < 2 ? 1 : kind < 6 ? 40 : CODEBOOK_MAX_VALUE + 1;
    uint32_t base =
        kind < 2 ? kind * CODEBOOK_MAX_VALUE : random_below(seed, CODEBOOK_MAX_VALUE + 2 - spread);
    for (uint32_t i = 0; i < dimensions; i++)
        vector[i] = (int16_t)(base + random_below(seed, spread));
}

static void check_book(uint64_t *seed, uint32_t dimensions, uint32_t count)
{
    struct codebook *book = codebook_create(dimensions);
    REQUIRE(book);
    book->count = count;
    for (uint32_t code = 0; code < count; code++)
        random_vector(seed, codebook_code(book, code), dimensions);
    codebook_index(book);

    for (uint32_t trial = 0; trial < 200; trial++) {
        int16_t vector[CODEBOOK_MAX_DIMENSIONS];
        random_vector(seed, vector, dimensions);
        int32_t least = INT32_MAX;
        for (uint32_t code = 0; code < count; code++) {
            int32_t distance = distance_between(vector, codebook_code(book, code), dimensions);
            least = distance < least ? distance : least;
        }
        uint32_t guess = random_below(seed, count);
        uint32_t found = codebook_nearest(book, vector, guess);
        assert_in_range(found, 0, count - 1);
        assert_int_equal(distance_between(vector, codebook_code(book, found), dimensions), least);
        assert_int_equal(codebook_distance(book, vector, found), least);
        assert_int_equal(codebook_nearby(book, vector, found), found);
    }
    codebook_destroy(book);
}

TEST(the_search_finds_what_trying_every_code_finds)
{
    static const uint32_t dimensions[] = { 2, 4, 12, CODEBOOK_MAX_DIMENSIONS };
    static const uint32_t counts[] = { 1, 2, 15, 16, 17, 100, 256, CODEBOOK_MAX_CODES };
    uint64_t seed = 7;
    for (size_t d = 0; d < COUNT_OF(dimensions); d++)
        for (size_t c = 0; c < COUNT_OF(counts); c++)
            check_book(&seed, dimensions[d], counts[c]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_search_finds_what_trying_every_code_finds),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
