/* Each vector kernel of the TSP alone against its reference, to and past the ends of its range. */
#include "kernel_pair.h"
#include "pvr_sim/surface.h"

#include <math.h>

#define below(limit) random_below(&pair->seed, limit)
#define between(low, high) random_between(&pair->seed, low, high)
#define any_word() random_next(&pair->seed)
#define ONE_OF(array) (array)[below(COUNT_OF(array))]

#define HEADERS 4U

static void set_registers(struct kernel_pair *pair)
{
    struct rig *rig = pair->rig;
    RIG_SET(rig, HALF_OFFSET, below(2) ? 7 : below(8));
    RIG_SET(rig, FPU_SHAD_SCALE, SIM_MASK(FPU_SHAD_SCALE_INTENSITY) | below(256));
    RIG_SET(rig, FPU_PERP_VAL, sim_bits(below(16) ? 0 : 1e6F));
    RIG_SET(rig, FOG_COL_RAM, any_word());
    RIG_SET(rig, FOG_COL_VERT, any_word());
    RIG_SET(rig, FOG_DENSITY, any_word() & 0xFF07);
    RIG_SET(rig, FOG_CLAMP_MAX, any_word());
    RIG_SET(rig, FOG_CLAMP_MIN, any_word() & 0x7F7F7F7F);
    RIG_SET(rig, TEXT_CONTROL, below(4));
    RIG_SET(rig, PAL_RAM_CTRL, below(4));
    RIG_SET(rig, PT_ALPHA_REF, below(256));
}

/* Every setting, on textures of up to 64 texels a side. */
static struct pair_header any_header(struct kernel_pair *pair)
{
    struct pair_header header = { .pcw = POLYGON(TRANSLUCENT) | TEXTURED | OFFSET };
    header.pcw |= any_word() & (GOURAUD | SHADOW);
    header.isp = any_word() & SIM_MASK(ISP_DCALC_CTRL);
    header.tsp = any_word() & ~(SIM_PUT(TSP_U_SIZE, 4) | SIM_PUT(TSP_V_SIZE, 4));
    if (below(4))
        header.tsp &= ~(SIM_MASK(TSP_SRC_SELECT) | SIM_MASK(TSP_DST_SELECT) |
                        SIM_MASK(TSP_SUPER_SAMPLE) | SIM_MASK(TSP_COLOR_CLAMP));
    if (below(2))
        header.tsp = (header.tsp & ~(SIM_MASK(TSP_SRC_INSTR) | SIM_MASK(TSP_DST_INSTR) |
                                     SIM_MASK(TSP_FOG_CTRL))) |
                     (below(2) ? REPLACE : OVER);
    header.tcw = any_word() >> TCW_PAL_SELECT_SHIFT << TCW_PAL_SELECT_SHIFT | RIG_TEXTURE >> 3;
    return header;
}

/* The corners' words were stored for both, and the core reads only those that it is told of. */
static void drop_isp_bits(struct kernel_pair *pair, uint32_t primitive, uint32_t bits)
{
    const struct sim_primitive *stored = sim_frame_primitive(&pair->frame, primitive);
    pair->frame.scene->parameters.items[stored->parameters] &= ~bits;
    struct sim_material *material = &pair->frame.materials.items[stored->materials[0]];
    material->isp &= ~bits;
    material->tcw = ISP_TEXTURE(material->isp) ? material->tcw : 0;
}

/* One triangle well round the tile. */
static void set_triangle(struct kernel_pair *pair, uint32_t primitive, bool ordinary)
{
    static const float odd_depths[] = { 0,       -1,      0x1p-100F, 0x1p-31F, 0x1p-30F, 0x1p-29F,
                                        0x1p29F, 0x1p30F, 0x1p31F,   0x1p39F,  0x1p40F };
    static const float odd_sizes[] = { 0,       0x1p-60F, 0x1p-20F, 0x1p4F,  0x1p6F, 0x1p10F,
                                       0x1p15F, 0x1p18F,  0x1p30F,  0x1p39F, 0x1p40F };
    static const float around[3][2] = { { -40, -40 }, { 160, -40 }, { -40, 160 } };
    float z = ordinary || below(3) ? between(0.01F, 2) : ONE_OF(odd_depths);
    float size = ordinary || below(3) ? 2 : ONE_OF(odd_sizes), least = below(2) ? 0 : -size;
    float shrink = ordinary || below(4) ? 1 : between(0, 0.2F);
    bool level = below(2), plain = below(2), mirrored = below(2);
    uint32_t argb = below(2) ? UINT32_MAX : any_word();
    for (uint32_t i = 0; i < 3; i++) {
        struct rig_vertex corner = { .x = (float)pair->region.x + shrink * around[i][mirrored],
                                     .y = (float)pair->region.y + shrink * around[i][!mirrored] };
        corner.x += level ? 0 : between(-8, 8);
        corner.z = level ? z : z * between(0.3F, 1);
        corner.u = between(least, size);
        corner.v = between(least, size);
        corner.argb = plain ? argb : any_word();
        corner.offset = plain ? argb >> 2 : any_word();
        pair_set_corner(pair, primitive, i, corner);
    }
}

/* Cuts every row into runs of any primitives, with gaps, and some that began further left. */
static uint32_t cut_runs(struct kernel_pair *pair, struct sim_run *runs)
{
    uint32_t count = 0, longest = below(2) ? SIM_TILE : 6, sides = 1 + below(2 * PAIR_PRIMITIVES);
    for (uint32_t row = below(4); row < SIM_TILE; row += 1 + below(4))
        for (uint32_t column = 0, length; column < SIM_TILE; column += length) {
            length = 1 + below(longest);
            length = length < SIM_TILE - column ? length : SIM_TILE - column;
            struct sim_run run = { below(sides), (uint8_t)row, (uint8_t)column, (uint8_t)length,
                                   (uint8_t)column };
            run.origin -= below(4) ? 0 : below(column + 1);
            if (!count || below(8))
                runs[count++] = run;
        }
    return count;
}

static void compare_shading(struct kernel_pair *pair, uint32_t round)
{
    static struct sim_run runs[SIM_TILE_PIXELS];
    uint32_t count = cut_runs(pair, runs), light = any_word();
    uint32_t flags = any_word() & (SIM_PASS_ALPHA_TEST | SIM_PASS_DISJOINT);
    bool stuck = !below(16);
    struct sim_tile *tiles[] = { pair->reference, pair->vector };
    for (size_t i = 0; i < COUNT_OF(tiles); i++) {
        tiles[i]->passed = (struct sim_mask){ 0 };
        tiles[i]->bump_light = light;
        tiles[i]->alpha_stuck = stuck;
        tiles[i]->kernels->shade(tiles[i], runs, count, flags);
        tiles[i]->alpha_stuck = false;
    }
    PAIR_ASSERT_SAME(pair, round, colors);
    PAIR_ASSERT_SAME(pair, round, passed.rows);
}

static void shade_any_frame(struct kernel_pair *pair, uint32_t round, bool ordinary)
{
    set_registers(pair);
    struct pair_header headers[HEADERS];
    for (uint32_t i = 0; i < HEADERS; i++) {
        headers[i] = any_header(pair);
        headers[i].tcw += i; /* so that no two are one material */
    }
    pair_build_frame(pair, headers, HEADERS);
    if (below(8))
        sim_texture_cache_fill(&pair->cache, pair->rig->device, &pair->frame, false);
    static const uint32_t droppable[] = { 0, SIM_MASK(ISP_OFFSET), SIM_MASK(ISP_OFFSET),
                                          SIM_MASK(ISP_OFFSET) | SIM_MASK(ISP_TEXTURE) };
    for (uint32_t primitive = 0, dropped = 0; primitive < PAIR_PRIMITIVES; primitive++) {
        dropped = primitive % (PAIR_PRIMITIVES / HEADERS) ? dropped : ONE_OF(droppable);
        set_triangle(pair, primitive, ordinary);
        drop_isp_bits(pair, primitive, dropped);
    }
    /* The second finds planes that are set up already. */
    compare_shading(pair, round);
    compare_shading(pair, round);
}

static void check_shading(struct kernel_pair *pair)
{
    /* The numbers of sides run out on the way. */
    pair->vector->first_number = UINT32_MAX - 100 * SIM_MAX_RUNS;
    for (uint32_t round = 0; round < 500; round++)
        shade_any_frame(pair, round, true);
    assert_true(pair->vector->first_number < 500 * SIM_MAX_RUNS);
    pair_assert_reached(pair, SIM_PATH_SHADE_FLAT_COLOR, SIM_PATH_SHADE_SUPERSAMPLED);
    pair_assert_reached(pair, SIM_PATH_SAMPLE_COLORS, SIM_PATH_SAMPLE_VRAM);
    /*
     * An accumulator can outgrow a float if its three terms are all near their limits. That is far
     * rarer than any setting is here.
     */
    const uint64_t *paths = pair->vector->paths;
    assert_in_range(paths[SIM_PATH_SHADE_SETUP_HANDED_BACK], 0,
                    paths[SIM_PATH_SHADE_VARYING_COLOR] / 500);
    assert_int_equal(paths[SIM_PATH_SHADE_W_HANDED_BACK] + paths[SIM_PATH_SHADE_UV_HANDED_BACK], 0);

    for (uint32_t round = 500; round < 1000; round++)
        shade_any_frame(pair, round, false);
    pair_assert_reached(pair, SIM_PATH_SHADE_SETUP_HANDED_BACK, SIM_PATH_SHADE_UV_HANDED_BACK);
}

/* Quads with a texel to a pixel, whose samples are anywhere in a texel, and often by its edge. */
static void build_pictures(struct kernel_pair *pair)
{
    set_registers(pair);
    struct pair_header headers[2];
    for (size_t i = 0; i < COUNT_OF(headers); i++) {
        headers[i] = any_header(pair);
        headers[i].pcw &= ~(uint32_t)SHADOW;
        headers[i].tsp &= ~(SIM_MASK(TSP_FILTER) | SIM_MASK(TSP_FOG_CTRL));
        headers[i].tsp |= FOG(OFF) | SIZE(6, 6);
        headers[i].tcw = (headers[i].tcw & ~MIPMAPPED) + (uint32_t)i;
    }
    pair_build_frame(pair, headers, COUNT_OF(headers));
    sim_texture_cache_fill(&pair->cache, pair->rig->device, &pair->frame, false);
    for (uint32_t first = 0; first < PAIR_PRIMITIVES; first += 2) {
        float size = (float)(1 + below(40)), near_edge = ldexpf(1, -(int)below(10));
        float x = (float)(pair->region.x + below(48)) - 20 + between(-near_edge, near_edge);
        float y = (float)(pair->region.y + below(48)) - 20 + between(0, 1);
        x += (float)below(2) / 2;
        float u = (float)below(48) - 2, v = (float)below(48) - 2, z = between(0.1F, 4);
        uint32_t tint = below(2) ? UINT32_MAX : any_word();
        for (uint32_t i = 0; i < 6; i++) {
            uint32_t corner = i < 3 ? i : i - 2;
            float right = (float)(corner % 2) * size, down = (float)(corner >> 1) * size;
            pair_set_corner(pair, first + i / 3, i % 3,
                            (struct rig_vertex){ x + right, y + down, z, (u + right) / 64,
                                                 (v + down) / 64, tint, 0 });
            drop_isp_bits(pair, first + i / 3, SIM_MASK(ISP_OFFSET));
        }
    }
}

static void shade_in_runs(struct sim_tile *tile, const struct sim_footprint *footprint)
{
    struct sim_run runs[SIM_TILE];
    uint32_t count = 0;
    for (uint32_t row = footprint->first_row; row < footprint->end_row; row++)
        for (uint64_t bits = footprint->covered.rows[row]; bits && count < COUNT_OF(runs);)
            runs[count++] = sim_take_run(&bits, 2 * footprint->primitive, row);
    if (count)
        tile->kernels->shade(tile, runs, count, 0);
}

static void check_copies(struct kernel_pair *pair)
{
    struct sim_tile *tile = pair->vector;
    for (uint32_t round = 0; round < 600; round++) {
        build_pictures(pair);
        struct sim_footprint footprints[PAIR_PRIMITIVES], *list[PAIR_PRIMITIVES];
        for (uint32_t i = 0; i < PAIR_PRIMITIVES; i++) {
            list[i] = &footprints[i];
            pair->reference->kernels->cover(pair->reference, &i, 1, list[i]);
            shade_in_runs(pair->reference, list[i]);
        }
        /* In odd rounds they all go as runs, which have a copy of their own. */
        struct sim_copy copies[PAIR_PRIMITIVES];
        uint32_t copied =
            round % 2 ? 0 : tile->kernels->find_copies(tile, list, PAIR_PRIMITIVES, copies);
        for (uint32_t i = 0; i < PAIR_PRIMITIVES; i++)
            if (copied >> i & 1)
                tile->kernels->shade_copy(tile, list[i], &copies[i]);
            else
                shade_in_runs(tile, list[i]);
        PAIR_ASSERT_SAME(pair, round, colors);
    }
    pair_assert_reached(pair, SIM_PATH_COPY_COLORS, SIM_PATH_COPY_JOINED);
    pair_assert_reached(pair, SIM_PATH_SHADE_COPIED, SIM_PATH_SHADE_COPIED);
    pair_assert_reached(pair, SIM_PATH_SHADE_FLAT_COLOR, SIM_PATH_SHADE_FLAT_COLOR);
}

static void check_pack(struct kernel_pair *pair)
{
    uint32_t argb[SIM_TILE_PIXELS], expected[SIM_TILE_PIXELS], actual[SIM_TILE_PIXELS];
    for (uint32_t round = 0; round < 160; round++) {
        random_fill(&pair->seed, argb, sizeof argb);
        /* Each pack mode, with and without dither. */
        uint32_t fb_w_ctrl = any_word() << SIM_LOW_FB_W_CTRL_KVAL | round % 16;
        uint32_t rows = 1 + below(SIM_TILE), y = below(1024);
        pair->reference->kernels->pack(argb, rows, fb_w_ctrl, y, expected);
        pair->vector->kernels->pack(argb, rows, fb_w_ctrl, y, actual);
        for (uint32_t at = 0; at < rows * SIM_TILE; at += SIM_TILE)
            assert_memory_equal(expected + at, actual + at,
                                SIM_TILE * sim_pack_bytes(FB_W_CTRL_PACK_MODE(fb_w_ctrl)));
    }
}

/* Whether writing a byte makes the cache decode a texture that starts and ends within pages. */
static bool is_decoded_after_writing(struct kernel_pair *pair, int32_t offset)
{
    const uint32_t start = RIG_TEXTURE + 64, unlike_any_texel = 1;
    struct pair_header header = { POLYGON(OPAQUE) | TEXTURED, 0, SIZE(6, 6), TEXTURE(RGB565) + 8 };
    uint32_t *texels = NULL;
    for (uint32_t frame = 0; frame < 2; frame++) {
        if (frame) {
            texels[0] = unlike_any_texel;
            pair->rig->vram[start + offset]++;
        }
        pair_build_frame(pair, &header, 1);
        sim_texture_cache_fill(&pair->cache, pair->rig->device, &pair->frame, false);
        texels = (uint32_t *)sim_frame_material(&pair->frame, 0)->decoded;
        REQUIRE(texels);
    }
    return texels[0] != unlike_any_texel;
}

static void check_cache(struct kernel_pair *pair)
{
    const int32_t size = 2 * 64 * 64;
    assert_false(is_decoded_after_writing(pair, -1));
    assert_true(is_decoded_after_writing(pair, 0));
    assert_true(is_decoded_after_writing(pair, size / 2));
    assert_true(is_decoded_after_writing(pair, size - 1));
    assert_false(is_decoded_after_writing(pair, size));
}

TEST(shading_is_the_references_and_no_setting_is_handed_back)
{
    pair_for_each_set(check_shading);
}

TEST(copies_are_what_the_reference_samples)
{
    pair_for_each_set(check_copies);
}

TEST(packing_is_the_references_in_every_mode)
{
    pair_for_each_set(check_pack);
}

TEST(a_texture_is_decoded_again_for_its_own_bytes_and_not_its_neighbours)
{
    pair_for_each_set(check_cache);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(shading_is_the_references_and_no_setting_is_handed_back),
        cmocka_unit_test(copies_are_what_the_reference_samples),
        cmocka_unit_test(packing_is_the_references_in_every_mode),
        cmocka_unit_test(a_texture_is_decoded_again_for_its_own_bytes_and_not_its_neighbours),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
