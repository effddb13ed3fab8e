/*
 * Whole scenes whose pixels were measured on a Dreamcast by the dreamcast-tests project, sent
 * through the public interface, once for each set of kernels. Skipped without the reference data.
 */
#include "csv.h"
#include "pvr_sim/core/kernel_choice.h"
#include "rig.h"

static void write_registers(struct rig *rig, const char *step)
{
    struct csv csv;
    for (csv_open(&csv, "console/registers.csv"); csv_next(&csv);)
        if (!strcmp(csv_text(&csv, "step"), step))
            rig_set(rig, csv_hex(&csv, "offset"), csv_hex(&csv, "value"));
}

typedef void row_sender(struct rig *rig, const struct csv *csv);
typedef bool row_judge(const struct csv *csv, uint32_t pixel);

static void check_rows(const char *file, row_sender *send, row_judge *judge)
{
    for (uint32_t i = 0; sim_kernels_at(i); i++) {
        struct csv csv;
        csv_open(&csv, file);
        struct rig *rig = rig_open((struct rig_options){ .kernels = sim_kernels_at(i)->name });
        write_registers(rig, "setup");
        uint32_t wrong = 0;
        while (csv_next(&csv)) {
            uint32_t x = csv_decimal(&csv, "px"), y = csv_decimal(&csv, "py");
            /* A row stays inside its tile, so only the fastest kernels render all 300. */
            if (sim_kernels_at(i + 1))
                rig_write_region(rig, 1, x / 32, y / 32, REGION_PRESORT | REGION_LAST);
            write_registers(rig, "list_init");
            rig->lists_ended = 0;
            send(rig, &csv);
            rig_end_lists(rig);
            write_registers(rig, "render");
            if (!judge(&csv, rig_pixel(rig, x, y))) {
                print_error("%s row %u on %s: %08x\n", file, csv.rows_read, sim_kernels_at(i)->name,
                            rig_pixel(rig, x, y));
                wrong++;
            }
        }
        assert_true(csv.rows_read > 0);
        assert_int_equal(wrong, 0);
        assert_string_equal(rig->faults, "");
        rig_close(rig);
    }
}

static float csv_float(const struct csv *csv, const char *column)
{
    return sim_float(csv_hex(csv, column));
}

static bool is_kind(const struct csv *csv, const char *kind)
{
    return !strcmp(csv_text(csv, "kind"), kind);
}

static void send_triangle(struct rig *rig, const struct csv *csv)
{
    for (uint32_t i = 0; i < 128; i++)
        rig_set(rig, PVRSIM_REG_FOG_TABLE + 4 * i, 0x00FF);
    RIG_SET(rig, FOG_DENSITY, 0x8000);
    RIG_SET(rig, FOG_COL_RAM, 0xFFFFFF);
    rig_header(rig, is_kind(csv, "color") ? 0x82840002 : 0x82840000,
               is_kind(csv, "depth") ? 0xE0000000 : 0xE4000000,
               is_kind(csv, "fog") ? 0x20100000 : 0x20900000, 0);
    static const char *const columns[3][4] = { { "x0", "y0", "z0", "argb0" },
                                               { "x1", "y1", "z1", "argb1" },
                                               { "x2", "y2", "z2", "argb2" } };
    for (uint32_t i = 0; i < 3; i++)
        RIG_SEND(rig, i == 2 ? 0xF0000000 : 0xE0000000, csv_hex(csv, columns[i][0]),
                 csv_hex(csv, columns[i][1]), csv_hex(csv, columns[i][2]), 0, 0,
                 csv_hex(csv, columns[i][3]));
    if (is_kind(csv, "depth")) {
        uint32_t column = csv_decimal(csv, "cell") % 20, row = csv_decimal(csv, "cell") / 20;
        rig_header(rig, 0x82840000, 0x44000000, 0x20900000, 0);
        RIG_QUAD(rig, 32 * column, 32 * row, 32, 32, csv_float(csv, "probe_z"), .argb = 0xFF00FF00);
    }
}

static bool judge_triangle(const struct csv *csv, uint32_t pixel)
{
    uint32_t red = pixel >> 16 & 255, green = pixel >> 8 & 255, blue = pixel & 255;
    uint32_t ours = is_kind(csv, "depth")   ? green > 128
                    : is_kind(csv, "cover") ? red > 128 || green > 128 || blue > 128
                                            : green;
    return ours == csv_decimal(csv, "console");
}

TEST(triangles_match_in_depth_fog_colour_and_coverage)
{
    check_rows("console/triangles.csv", send_triangle, judge_triangle);
}

/* Words in hexadecimal, where 12*f800 stands for twelve of them. */
static void load_texture(struct rig *rig, const char *text)
{
    uint32_t address = PVRSIM_VIEW_64 | RIG_TEXTURE;
    while (*text) {
        char *end;
        uint32_t count = 1;
        if (text[strcspn(text, "* ")] == '*') {
            count = (uint32_t)strtoul(text, &end, 10);
            text = end + 1;
        }
        uint16_t word = (uint16_t)strtoul(text, &end, 16);
        REQUIRE(end != text);
        for (text = end + strspn(end, " "); count > 0; count--, address += 2)
            rig_poke(rig, address, &word, sizeof word);
    }
}

static void send_mip_triangle(struct rig *rig, const struct csv *csv)
{
    load_texture(rig, "3*0000 1*ffff 4*f81f 16*07ff 64*ffe0 256*001f 1024*07e0 4096*f800");
    rig_header(rig, 0x82840008, csv_hex(csv, "isp"), 0x2098241B, 0x88080000);
    float x = (float)csv_decimal(csv, "x"), y = (float)csv_decimal(csv, "y"),
          z = csv_float(csv, "z");
    const struct rig_vertex corners[3] = {
        { x, y, z, 0, 0, UINT32_MAX, 0 },
        { x + 32, y, z, csv_float(csv, "u1"), csv_float(csv, "v1"), UINT32_MAX, 0 },
        { x, y + 32, z, csv_float(csv, "u2"), csv_float(csv, "v2"), UINT32_MAX, 0 },
    };
    rig_strip(rig, corners, 3);
}

static bool judge_mip_triangle(const struct csv *csv, uint32_t pixel)
{
    return pixel == csv_hex(csv, "console_rgb");
}

TEST(mip_levels_switch_where_the_consoles_do)
{
    check_rows("console/mip_threshold.csv", send_mip_triangle, judge_mip_triangle);
}

static void send_quad(struct rig *rig, const struct csv *csv)
{
    load_texture(rig, csv_text(csv, "texture"));
    rig_header(rig, csv_hex(csv, "pcw"), csv_hex(csv, "isp"), csv_hex(csv, "tsp"),
               csv_hex(csv, "tcw"));
    RIG_QUAD(rig, csv_decimal(csv, "x"), csv_decimal(csv, "y"), csv_decimal(csv, "w"),
             csv_decimal(csv, "h"), 1, csv_hex(csv, "argb"), csv_hex(csv, "oargb"),
             csv_float(csv, "u0"), csv_float(csv, "v0"), csv_float(csv, "u1"),
             csv_float(csv, "v1"));
}

static bool judge_quad(const struct csv *csv, uint32_t pixel)
{
    return (pixel & csv_hex(csv, "mask")) == csv_hex(csv, "console_rgb");
}

TEST(textured_quads_match)
{
    check_rows("console/quads.csv", send_quad, judge_quad);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(triangles_match_in_depth_fog_colour_and_coverage),
        cmocka_unit_test(mip_levels_switch_where_the_consoles_do),
        cmocka_unit_test(textured_quads_match),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
