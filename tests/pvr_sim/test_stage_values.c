/*
 * Values of single pipeline stages that were measured on a Dreamcast, each brought out by a small
 * scene through the public interface. Skipped without the reference data.
 */
#include "csv.h"
#include "pvr_sim/core/kernel_choice.h"
#include "rig.h"

struct row {
    const char *input, *console;
};

/* The number after `name` in the row's input. */
static uint32_t given(const struct row *row, const char *name, int base)
{
    const char *found = strstr(row->input, name);
    REQUIRE(found);
    return (uint32_t)strtoul(found + strlen(name), NULL, base);
}

static uint32_t measured(const struct row *row, int base)
{
    return (uint32_t)strtoul(row->console, NULL, base);
}

static uint32_t finish(struct rig *rig)
{
    rig_render(rig);
    rig_begin(rig);
    return rig_pixel(rig, 8, 8);
}

/* Samples an 8x8 linear texture everywhere at `fraction` 256ths past the centre of texel (1, 0). */
static uint32_t sample(struct rig *rig, uint32_t tsp, uint32_t tcw, const uint16_t texels[4],
                       uint32_t fraction, uint32_t base, uint32_t offset)
{
    for (uint32_t row = 0; row < 2; row++)
        rig_poke(rig, PVRSIM_VIEW_64 | (RIG_TEXTURE + 16 * row), texels, 8);
    rig_header(rig, POLYGON(TRANSLUCENT) | TEXTURED | (offset ? OFFSET : 0), DEPTH(ALWAYS),
               REPLACE | tsp, tcw | LINEAR);
    float u = (384.5F + (float)fraction) / 2048, v = 128.5F / 2048;
    RIG_QUAD(rig, 0, 0, 32, 32, 1, base, offset, u, v, u, v);
    return finish(rig);
}

static void modulate(struct rig *rig, const struct row *row)
{
    assert_int_equal(given(row, "texel=", 10) % 17, 0);
    const uint16_t texels[4] = { 0, given(row, "texel=", 10) / 17 };
    assert_int_equal(
        sample(rig, ENV(MODULATE), TEXTURE(ARGB4444), texels, 0, given(row, "base=", 10), 0) & 255,
        measured(row, 10));
}

static void intensity_shadow(struct rig *rig, const struct row *row)
{
    RIG_SET(rig, FPU_SHAD_SCALE, given(row, "FPU_SHAD_SCALE=", 16));
    rig_header(rig, POLYGON(OPAQUE) | SHADOW, DEPTH(GREATER), REPLACE, 0);
    RIG_QUAD(rig, 0, 0, 32, 32, 1, .argb = given(row, "rgb=", 16));
    rig_volume_sheet(rig, SIM_LIST_OPAQUE_MODIFIER, 1, (struct rig_quad){ 0, 0, 32, 32, .z = 2 });
    assert_int_equal(finish(rig), measured(row, 16));
}

static void blend_one_one(struct rig *rig, const struct row *row)
{
    rig_header(rig, POLYGON(TRANSLUCENT), DEPTH(ALWAYS), REPLACE, 0);
    RIG_QUAD(rig, 0, 0, 32, 32, 1, .argb = given(row, "dst=", 16));
    rig_header(rig, POLYGON(TRANSLUCENT), DEPTH(ALWAYS), ADD, 0);
    RIG_QUAD(rig, 0, 0, 32, 32, 1, .argb = given(row, "src=", 16));
    assert_int_equal(finish(rig), measured(row, 16));
}

static void bump_intensity(struct rig *rig, const struct row *row)
{
    const uint16_t texels[4] = { 0, given(row, "S=", 10) << 8 | given(row, "R=", 10) };
    uint32_t light = texel_argb(given(row, "K1=", 10), given(row, "K2=", 10), given(row, "K3=", 10),
                                given(row, "Q=", 10));
    assert_int_equal(sample(rig, 0, TEXTURE(BUMP), texels, 0, 0, light) >> 24, measured(row, 10));
}

static void yuv_bilinear_red(struct rig *rig, const struct row *row)
{
    const struct row second = { strstr(row->input, "second="), NULL };
    REQUIRE(second.input);
    const uint16_t texels[4] = { given(row, ",U", 10),
                                 given(row, "=Y", 10) << 8 | given(row, ",V", 10),
                                 given(&second, "=Y", 10) << 8 | given(&second, ",U", 10),
                                 given(&second, ",V", 10) };
    assert_int_equal(sample(rig, FILTER(BILINEAR), TEXTURE(YUV422), texels,
                            8 * given(row, "weight=", 10), 0, 0) >>
                             16 &
                         255,
                     measured(row, 10));
}

static void dither_5bit_raised_of_16(struct rig *rig, const struct row *row)
{
    RIG_SET(rig, FB_W_CTRL, PVRSIM_PACK_RGB565 | 8);
    rig_header(rig, POLYGON(OPAQUE), DEPTH(GREATER), REPLACE, 0);
    RIG_QUAD(rig, 0, 0, 32, 32, 1, .argb = given(row, "red=", 10) << 16);
    finish(rig);
    uint32_t raised = 0;
    for (uint32_t i = 0; i < 16; i++)
        raised += rig_pixel(rig, i % 4, i / 4) >> 11;
    assert_int_equal(raised, measured(row, 10));
    RIG_SET(rig, FB_W_CTRL, PVRSIM_PACK_ARGB8888);
}

static void bilinear_alpha(struct rig *rig, const struct row *row)
{
    const uint16_t texels[4] = { 0, given(row, "first=", 10) / 17 << 12,
                                 given(row, "second=", 10) / 17 << 12 };
    assert_int_equal(sample(rig, FILTER(BILINEAR), TEXTURE(ARGB4444), texels,
                            given(row, "fraction=", 10), 0, 0) >>
                         24,
                     measured(row, 10));
}

/* The angle shows only through lighting, so it is lit from all round beside a texel with it. */
static void bump_angle_filter(struct rig *rig, const struct row *row)
{
    const uint16_t pair[4] = { 0, given(row, "first=", 10), given(row, "second=", 10) };
    const uint16_t expected[4] = { 0, measured(row, 10) }, next[4] = { 0, measured(row, 10) + 1 };
    bool told_apart = false;
    for (uint32_t light = 0xFF00; light <= 0xFFFF; light += 48) {
        uint32_t filtered = sample(rig, FILTER(BILINEAR), TEXTURE(BUMP), pair,
                                   8 * given(row, "weight=", 10), 0, light);
        assert_int_equal(filtered, sample(rig, 0, TEXTURE(BUMP), expected, 0, 0, light));
        told_apart |= filtered != sample(rig, 0, TEXTURE(BUMP), next, 0, 0, light);
    }
    assert_true(told_apart);
}

static void background_depth_stored(struct rig *rig, const struct row *row)
{
    RIG_SET(rig, ISP_BACKGND_D, given(row, "ISP_BACKGND_D=", 16));
    for (uint32_t depth = measured(row, 16) - 32; depth <= measured(row, 16) + 32; depth += 32) {
        rig_header(rig, POLYGON(OPAQUE), DEPTH(EQUAL), REPLACE, 0);
        RIG_QUAD(rig, 0, 0, 32, 32, sim_float(depth), .argb = 0xFF);
        assert_int_equal(finish(rig) & 255, depth == measured(row, 16) ? 255 : 0);
    }
}

#define STAGE(function)                        \
    {                                          \
        .name = #function, .check = (function) \
    }

static const struct {
    const char *name;
    void (*check)(struct rig *rig, const struct row *row);
} stages[] = {
    STAGE(modulate),       STAGE(intensity_shadow),  STAGE(blend_one_one),
    STAGE(bump_intensity), STAGE(yuv_bilinear_red),  STAGE(dither_5bit_raised_of_16),
    STAGE(bilinear_alpha), STAGE(bump_angle_filter), STAGE(background_depth_stored),
};

TEST(every_stage_gives_the_consoles_value)
{
    for (uint32_t i = 0; sim_kernels_at(i); i++) {
        struct csv csv;
        csv_open(&csv, "console/stage_values.csv");
        struct rig *rig = rig_open(
            (struct rig_options){ 1, 1, .volumes = true, .kernels = sim_kernels_at(i)->name });
        while (csv_next(&csv)) {
            size_t stage = 0;
            while (stage < COUNT_OF(stages) &&
                   strcmp(stages[stage].name, csv_text(&csv, "stage")) != 0)
                stage++;
            REQUIRE(stage < COUNT_OF(stages));
            stages[stage].check(
                rig, &(struct row){ csv_text(&csv, "input"), csv_text(&csv, "console") });
        }
        assert_true(csv.rows_read > 0);
        rig_close(rig);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_stage_gives_the_consoles_value),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
