/*
 * Random scenes that draw the tiles of an atlas while they rewrite them. The right verdict is known
 * by simple bookkeeping: an error exactly when a drawn tile ends the scene with another value.
 */
#include "stage.h"

#include "texel/twiddle.h"

#define SIDE 64U
#define TILE 8U
#define TILES 64U
#define SCENES 120U

enum medium {
    LINEAR_TEXELS,
    TWIDDLED_TEXELS,
    PALETTE_ENTRIES,
};

struct trial {
    enum medium medium;
    bool late, buffered;

    uint64_t seed;
    volatile uint16_t *atlas;
    uint16_t values[TILES];
};

static void write_texels(const struct trial *trial, uint32_t tile, uint16_t value)
{
    uint32_t left = tile % 8 * TILE, top = tile / 8 * TILE;
    if (trial->medium == LINEAR_TEXELS) {
        for (uint32_t i = 0; i < TILE * TILE; i++)
            trial->atlas[(top + i / TILE) * SIDE + left + i % TILE] = value;
    } else {
        uint32_t bytes = trial->medium == TWIDDLED_TEXELS ? 2 : 1;
        pvr_txr_load(words_of(value, 128),
                     (uint8_t *)trial->atlas + bytes * texel_twiddle(left, top, 6),
                     bytes * TILE * TILE);
    }
}

static void write_tile(struct trial *trial, uint32_t tile, uint16_t value)
{
    trial->values[tile] = value;
    if (trial->medium == PALETTE_ENTRIES)
        pvr_set_pal_entry(tile, value);
    else
        write_texels(trial, tile, value);
}

static uint32_t count_reports(const char *rule)
{
    uint32_t sum = 0;
    pvrsim_test_screen();
    for (size_t i = 0; i < pvrsim_test_count_findings(rule); i++) {
        assert_int_equal(pvrsim_test_finding(rule, i)->severity, PVRSIM_ERROR);
        sum += pvrsim_test_finding(rule, i)->count;
    }
    return sum;
}

/* Returns whether it is mistaken. Most writes avoid the tiles drawn so far, or none would be sound.
 */
static bool send_scene(struct trial *trial)
{
    static const int formats[] = { LINEAR_565, PVR_TXRFMT_RGB565, PVR_TXRFMT_PAL8BPP };
    uint32_t seen[TILES] = { 0 }; /* a bit for each value that a polygon was sent with */
    uint32_t steps = 2 + random_below(&trial->seed, 60), quads = 0;
    begin(OP);
    for (uint32_t step = 0; step < steps; step++) {
        uint32_t tile = random_below(&trial->seed, TILES);
        if (random_below(&trial->seed, 2)) {
            if (!seen[tile] || random_below(&trial->seed, 3) == 0)
                write_tile(trial, tile, random_below(&trial->seed, 3));
            continue;
        }
        if (!quads || trial->buffered || random_below(&trial->seed, 2))
            SEND(textured(OP, formats[trial->medium], SIDE, SIDE, (pvr_ptr_t)trial->atlas));
        uint32_t column = tile % 8, row = tile / 8, line = quads / 16;
        QUAD(.x = (float)(quads % 16 * TILE), .y = (float)(line * TILE), .width = TILE,
             .height = TILE, .u0 = column / 8.0F, .u1 = (column + 1) / 8.0F, .v0 = row / 8.0F,
             .v1 = (row + 1) / 8.0F);
        quads++;
        seen[tile] |= 1U << trial->values[tile];
    }
    pvr_scene_finish();
    wait_for_render();

    bool mistaken = false;
    for (uint32_t tile = 0; tile < TILES; tile++)
        mistaken |= seen[tile] & ~(1U << trial->values[tile]);
    return mistaken;
}

static void run_trial(struct trial trial)
{
    static alignas(32) uint8_t buffer[32768];
    pvr_init_params_t params = stage_params();
    params.dma_enabled = trial.buffered;
    stage_reset(trial.late);
    stage_init(&params);
    if (trial.buffered)
        pvr_set_vertbuf(OP, buffer, sizeof buffer);
    pvr_set_pal_format(PVR_PAL_RGB565);
    trial.atlas = pvr_mem_malloc(2 * SIDE * SIDE);
    for (uint32_t tile = 0; tile < TILES; tile++) {
        write_texels(&trial, tile, 0x0101 * tile);
        write_tile(&trial, tile, 0);
    }

    const char *rule = trial.medium == PALETTE_ENTRIES ? "palette-in-flight" : "texture-in-flight";
    uint32_t mistakes = 0;
    for (uint32_t scene = 0; scene < SCENES; scene++) {
        uint32_t before = count_reports(rule);
        bool mistaken = send_scene(&trial);
        if ((count_reports(rule) > before) != mistaken)
            fail_msg("scene %u was %s", scene, mistaken ? "missed" : "a false alarm");
        mistakes += mistaken;
    }
    assert_in_range(mistakes, SCENES / 10, SCENES - SCENES / 10);
    assert_int_equal(pvrsim_test_count_findings(NULL), pvrsim_test_count_findings(rule));
}

static void run_trials(enum medium medium)
{
    for (uint32_t mode = 0; mode < 4; mode++)
        run_trial((struct trial){ medium, mode & 1, mode & 2, .seed = 1 + 4 * medium + mode });
}

TEST(stores_to_a_linear_atlas)
{
    run_trials(LINEAR_TEXELS);
}

TEST(uploads_to_a_twiddled_atlas)
{
    run_trials(TWIDDLED_TEXELS);
}

TEST(writes_to_the_palette)
{
    run_trials(PALETTE_ENTRIES);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(stores_to_a_linear_atlas),
        cmocka_unit_test(uploads_to_a_twiddled_atlas),
        cmocka_unit_test(writes_to_the_palette),
    };
    return cmocka_run_group_tests_name("random scenes", tests, NULL, NULL);
}
