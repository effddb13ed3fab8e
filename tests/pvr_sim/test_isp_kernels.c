/* Each vector kernel of the ISP alone against its reference, to and past the ends of its range. */
#include "kernel_pair.h"
#include "pvr_sim/reference/isp.h"

#define below(limit) random_below(&pair->seed, limit)
#define between(low, high) random_between(&pair->seed, low, high)
#define ONE_OF(array) (array)[below(COUNT_OF(array))]

enum shape {
    SHAPE_ANY,
    SHAPE_ON_SAMPLES, /* whole and half pixels, for ties */
    SHAPE_SHALLOW,    /* an edge a hair from horizontal, along a row of samples */
    SHAPE_NO_AREA,
    SHAPE_LARGE,
    SHAPE_EXTREME, /* by the limits of the vector setup */
    SHAPE_COUNT
};

static void place_corners(struct kernel_pair *pair, enum shape shape, float x[4], float y[4])
{
    static const int exponents[] = { -127, -112, -110, -108, -106, -60, 33, 34, 35, 36, 127 };
    float size = shape == SHAPE_LARGE ? ldexpf(64, (int)below(12)) : 40;
    int exponent = ONE_OF(exponents);
    for (uint32_t i = 0; i < 4; i++) {
        x[i] = between(-size, size);
        y[i] = between(-size, size);
        if (shape == SHAPE_ON_SAMPLES || shape == SHAPE_SHALLOW) {
            x[i] = floorf(x[i]) / 2;
            y[i] = floorf(y[i]) / 2;
        }
        x[i] = shape == SHAPE_EXTREME ? ldexpf(x[i], exponent) : x[i] + (float)pair->region.x + 16;
        y[i] = shape == SHAPE_EXTREME ? ldexpf(y[i], exponent) : y[i] + (float)pair->region.y + 16;
    }
    uint32_t from = below(3), to = (from + 1) % 3;
    if (shape == SHAPE_SHALLOW) {
        float hair = ldexpf(1, -(int)below(12) - 4);
        y[to] = y[from] + between(-hair, hair);
        y[from] += between(-hair, hair);
    }
    for (uint32_t copies = shape == SHAPE_NO_AREA ? 1 + below(2) : 0; copies > 0; copies--) {
        x[(from + copies) % 3] = x[from];
        y[(from + copies) % 3] = y[from];
    }
}

static void shape_primitives(struct kernel_pair *pair, bool ordinary)
{
    static const float odd_depths[] = { 0,         -1,      0x1p-126F, 0x1p-104F, 0x1p-103F,
                                        0x1p-102F, 0x1p39F, 0x1p40F,   INFINITY };
    for (uint32_t primitive = 0; primitive < PAIR_PRIMITIVES; primitive++) {
        float x[4], y[4], z = ordinary || below(4) ? 1 : ONE_OF(odd_depths);
        bool level = below(2);
        place_corners(pair, below(ordinary ? SHAPE_EXTREME : SHAPE_COUNT), x, y);
        for (uint32_t i = 0; i < 3U + sim_frame_primitive(&pair->frame, primitive)->quad; i++)
            pair_set_position(pair, primitive, i, x[i], y[i], level ? z : z * between(0.1F, 2));
    }
}

static bool same_footprint(const struct sim_footprint *a, const struct sim_footprint *b)
{
    return a->primitive == b->primitive && a->isp == b->isp && a->culled == b->culled &&
           a->columns == b->columns && a->first_row == b->first_row && a->end_row == b->end_row &&
           !memcmp(a->covered.rows + a->first_row, b->covered.rows + a->first_row,
                   (a->end_row - a->first_row) * sizeof *a->covered.rows) &&
           (!a->columns || !memcmp(&a->depth, &b->depth, sizeof a->depth));
}

static void compare_coverage(struct kernel_pair *pair, uint32_t round, bool ordinary)
{
    RIG_SET(pair->rig, HALF_OFFSET, below(8));
    RIG_SET(pair->rig, FPU_PERP_VAL, sim_bits(below(4) ? 0 : 200));
    struct pair_header headers[4];
    for (size_t i = 0; i < COUNT_OF(headers); i++) {
        headers[i] = (struct pair_header){ .pcw = below(3) ? POLYGON(OPAQUE) : SPRITE(OPAQUE) };
        headers[i].isp = SIM_PUT(ISP_CULL_MODE, below(2) ? SIM_CULL_NONE : below(4));
    }
    pair_build_frame(pair, headers, COUNT_OF(headers));
    shape_primitives(pair, ordinary);
    /* A volume's triangles have no range of rows. */
    pair->frame.scene->primitives.items[below(PAIR_PRIMITIVES)].list = SIM_LIST_OPAQUE_MODIFIER;

    uint32_t primitives[PAIR_PRIMITIVES], count = 1 + below(PAIR_PRIMITIVES);
    for (uint32_t i = 0; i < count; i++)
        primitives[i] = (i + round) % PAIR_PRIMITIVES;
    struct sim_footprint expected[PAIR_PRIMITIVES], actual[PAIR_PRIMITIVES];
    pair->reference->kernels->cover(pair->reference, primitives, count, expected);
    pair->vector->kernels->cover(pair->vector, primitives, count, actual);
    for (uint32_t i = 0; i < count; i++)
        if (!same_footprint(&expected[i], &actual[i]))
            fail_msg("%s: footprint %u of round %u", pair->vector->kernels->name, i, round);
}

static void check_cover(struct kernel_pair *pair)
{
    for (uint32_t round = 0; round < 1500; round++)
        compare_coverage(pair, round, true);
    pair_assert_reached(pair, SIM_PATH_COVER, SIM_PATH_COVER_SHALLOW_EDGE);
    assert_int_equal(pair->vector->paths[SIM_PATH_COVER_HANDED_BACK], 0);
    for (uint32_t round = 1500; round < 3000; round++)
        compare_coverage(pair, round, false);
    pair_assert_reached(pair, SIM_PATH_COVER_HANDED_BACK, SIM_PATH_COVER_HANDED_BACK);
}

/* Of either sign and under 2^bits, and often at an end of that. */
static int32_t any_number(struct kernel_pair *pair, uint32_t bits)
{
    const int32_t most = (1 << bits) - 1, ends[] = { 0, 1, -1, most, -most };
    return below(2) ? ONE_OF(ends) : (int32_t)below(2U * most + 1) - most;
}

static struct sim_depth_plane any_plane(struct kernel_pair *pair)
{
    static const int32_t exponents[] = { -160, -127, -126, -26, -26, -26, 100, 101, 107 };
    struct sim_depth_plane plane = { .exponent = ONE_OF(exponents) };
    plane.start = any_number(pair, SIM_DEPTH_GRID_BITS);
    if (below(3)) {
        plane.per_column = any_number(pair, SIM_DEPTH_GRID_BITS - SIM_LOG2_TILE);
        plane.per_row = any_number(pair, SIM_DEPTH_GRID_BITS - SIM_LOG2_TILE);
    }
    return plane;
}

/* The rows outside its range are junk, as they may be from any kernel. */
static struct sim_footprint any_footprint(struct kernel_pair *pair, struct sim_depth_plane plane)
{
    struct sim_footprint footprint = { .depth = plane, .primitive = below(PAIR_PRIMITIVES) };
    random_fill(&pair->seed, &footprint.covered, sizeof footprint.covered);
    footprint.first_row = below(2) ? 0 : below(SIM_TILE);
    footprint.end_row = SIM_TILE - below(SIM_TILE - footprint.first_row);
    uint32_t allowed = UINT32_MAX >> below(SIM_TILE);
    allowed <<= below(SIM_TILE);
    for (uint32_t row = footprint.first_row; row < footprint.end_row; row++)
        footprint.columns |= footprint.covered.rows[row] &= allowed;
    return footprint;
}

/* Each pixel holds the plane's own depth, or one a step to either side, or one far behind. */
static void fill_depths(struct kernel_pair *pair, const struct sim_depth_plane *plane)
{
    for (uint32_t pixel = 0; pixel < SIM_TILE_PIXELS; pixel++) {
        int32_t depth = sim_depth_key(plane, pixel % SIM_TILE, pixel / SIM_TILE);
        depth = below(2) ? INT32_MIN : depth - 1 + (int32_t)below(3);
        pair->reference->depth[pixel] = pair->vector->depth[pixel] = depth;
        pair->reference->owners[pixel] = pair->vector->owners[pixel] = below(PAIR_PRIMITIVES);
    }
}

static void build_plain_frame(struct kernel_pair *pair)
{
    pair_build_frame(pair, &(struct pair_header){ .pcw = POLYGON(TRANSLUCENT) }, 1);
}

static void check_depth(struct kernel_pair *pair)
{
    build_plain_frame(pair);
    for (uint32_t round = 0; round < 2048; round++) {
        struct sim_footprint expected = any_footprint(pair, any_plane(pair)), actual = expected;
        fill_depths(pair, &expected.depth);
        pair->reference->kernels->test_depth(pair->reference, &expected, round % 8, round / 8 % 8);
        pair->vector->kernels->test_depth(pair->vector, &actual, round % 8, round / 8 % 8);
        assert_true(same_footprint(&expected, &actual));
        PAIR_ASSERT_SAME(pair, round, depth);
        PAIR_ASSERT_SAME(pair, round, owners);
    }
    pair_assert_reached(pair, SIM_PATH_DEPTH_LEVEL, SIM_PATH_DEPTH_HANDED_BACK);
}

/* Through the other two kernels of the layers, since only counted fragments have a meaning. */
static void compare_layers(struct kernel_pair *pair, uint32_t round)
{
    struct sim_tile *tiles[] = { pair->reference, pair->vector };
    PAIR_ASSERT_SAME(pair, round, layers.counts);
    for (uint32_t nearer = 0; nearer < pair->reference->layers.capacity; nearer++) {
        struct sim_mask pixels;
        sim_kernels_reference.find_above(pair->reference->layers.counts, nearer, &pixels);
        for (size_t i = 0; i < COUNT_OF(tiles); i++) {
            tiles[i]->kernels->peel(&tiles[i]->layers, nearer, &pixels);
            tiles[i]->kernels->take_layer(tiles[i], &tiles[i]->layers.peeled, &pixels);
        }
        PAIR_ASSERT_SAME(pair, round, layers.peeled.depths);
        PAIR_ASSERT_SAME(pair, round, layers.peeled.owners);
        PAIR_ASSERT_SAME(pair, round, depth);
        PAIR_ASSERT_SAME(pair, round, owners);
    }
}

static void check_layers(struct kernel_pair *pair)
{
    build_plain_frame(pair);
    uint32_t lost = 0;
    for (uint32_t round = 0; round < 300; round++) {
        /* With few planes, there are many ties. */
        struct sim_depth_plane planes[4];
        for (size_t i = 0; i < COUNT_OF(planes); i++)
            planes[i] = any_plane(pair);
        fill_depths(pair, planes);
        pair->reference->layers.capacity = pair->vector->layers.capacity = 1 + below(8);
        sim_empty_layers(pair->reference);
        sim_empty_layers(pair->vector);
        for (uint32_t i = 0; i < 16; i++) {
            struct sim_footprint footprint = any_footprint(pair, ONE_OF(planes));
            bool fits = pair->reference->kernels->insert(pair->reference, &footprint);
            assert_int_equal(pair->vector->kernels->insert(pair->vector, &footprint), fits);
            lost += !fits;
        }
        compare_layers(pair, round);
    }
    assert_true(lost > 0);
    pair_assert_reached(pair, SIM_PATH_INSERT, SIM_PATH_INSERT_FULL_HANDED_BACK);
}

static void check_searches(struct kernel_pair *pair)
{
    static const uint32_t few[] = { 0, 1, 2, INT32_MAX - 1, INT32_MAX };
    uint32_t words[1 + SIM_TILE_PIXELS];
    for (uint32_t round = 0; round < 20; round++) {
        for (size_t i = 0; i < COUNT_OF(words); i++)
            words[i] = i > 0 && below(2) ? words[i - 1] : ONE_OF(few);
        struct sim_mask expected, actual;
        pair->reference->kernels->find_changes(words + 1, &expected);
        pair->vector->kernels->find_changes(words + 1, &actual);
        assert_memory_equal(&expected, &actual, sizeof expected);
        pair->reference->kernels->find_above(words + 1, few[round % COUNT_OF(few)], &expected);
        pair->vector->kernels->find_above(words + 1, few[round % COUNT_OF(few)], &actual);
        assert_memory_equal(&expected, &actual, sizeof expected);
    }
}

TEST(coverage_is_the_references_and_only_extreme_values_are_handed_back)
{
    pair_for_each_set(check_cover);
}

TEST(the_depth_test_is_the_references_in_every_mode)
{
    pair_for_each_set(check_depth);
}

TEST(fragments_are_sorted_peeled_and_taken_as_by_the_reference)
{
    pair_for_each_set(check_layers);
}

TEST(searches_of_a_tile_are_the_references)
{
    pair_for_each_set(check_searches);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(coverage_is_the_references_and_only_extreme_values_are_handed_back),
        cmocka_unit_test(the_depth_test_is_the_references_in_every_mode),
        cmocka_unit_test(fragments_are_sorted_peeled_and_taken_as_by_the_reference),
        cmocka_unit_test(searches_of_a_tile_are_the_references),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
