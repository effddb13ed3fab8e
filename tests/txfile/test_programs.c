/* `pvrsim info` against real runs: its loading code is compiled and drawn, and captures read. */
#include "fixtures.h"
#include "shell.h"

#include <jansson.h>

static const struct {
    const char *file, *palette, *options;
} textures[] = {
    { "mip.pvr", "", "--mipmap" },
    { "small.pvr", "", "--codebook small" },
    { "indexed.pvr", "indexed.pvp", "-f pal4 --palette-format rgb565 --mipmap" },
    { "short.dt", "", "--codebook 100 --mipmap" },
    { "indexed.dt", "indexed.dt.pal", "-f pal8 --vq" },
    { "stride.tex", "", "-f yuv422 --linear --resize 96x20" },
    { "wide.kmg", "", "-f argb1555 --resize 64x16" },
};

/* Draws the texture that its first argument numbers at the top left, a texel to a pixel. */
static const char program[] =
    "#include <kos.h>\n"
    "#include <stdlib.h>\n"
    "static uint32_t file_words[4096], palette_words[512];\n"
    "static const uint8_t *read_all(const char *path, uint32_t *words, size_t size) {\n"
    "    FILE *stream = fopen(path, \"rb\");\n"
    "    if (stream && fread(words, 1, size, stream)) fclose(stream);\n"
    "    return (const uint8_t *)words;\n"
    "}\n"
    "int main(int argc, char **argv) {\n"
    "    const uint8_t *file = read_all(argv[2], file_words, sizeof file_words);\n"
    "    const uint8_t *palette = read_all(argv[3], palette_words, sizeof palette_words);\n"
    "    pvr_poly_cxt_t cxt;\n"
    "    pvr_poly_hdr_t header;\n"
    "    vid_set_mode(DM_640x480, PM_RGB0888);\n"
    "    pvr_init_defaults();\n"
    "    switch (atoi(argv[1])) {\n"
    "#include \"cases.inc\"\n"
    "    }\n"
    "    cxt.txr.filter = PVR_FILTER_NEAREST;\n"
    "    cxt.txr.env = PVR_TXRENV_REPLACE;\n"
    "    pvr_poly_compile(&header, &cxt);\n"
    "    float width = atoi(argv[4]), height = atoi(argv[5]);\n"
    "    for (int frame = 0; frame < 2; frame++) {\n"
    "        pvr_wait_ready();\n"
    "        pvr_scene_begin();\n"
    "        pvr_list_begin(cxt.list_type);\n"
    "        pvr_prim(&header, sizeof header);\n"
    "        for (int i = 0; i < 4; i++) {\n"
    "            float x = i % 2 * width, y = i / 2 * height;\n"
    "            pvr_vertex_t vertex = { .flags = i == 3 ? PVR_CMD_VERTEX_EOL : PVR_CMD_VERTEX,\n"
    "                .x = x, .y = y, .z = 1, .u = x / cxt.txr.width, .v = y / cxt.txr.height,\n"
    "                .argb = 0xFFFFFFFF };\n"
    "            pvr_prim(&vertex, sizeof vertex);\n"
    "        }\n"
    "        pvr_list_finish();\n"
    "        pvr_scene_finish();\n"
    "    }\n"
    "    return 0;\n"
    "}\n";

static void write_case(FILE *cases, size_t number)
{
    assert_shell(0, "pvrsim encode in.png -o %s %s && pvrsim info --json %s > info.json",
                 textures[number].file, textures[number].options, textures[number].file);
    json_t *report = json_load_file("info.json", 0, NULL), *lines;
    REQUIRE(json_unpack(report, "{s[{s[{so}]}]}", "files", "textures", "load", &lines) == 0);
    fprintf(cases, "case %zu: {\n", number);
    for (size_t i = 0; i < json_array_size(lines); i++)
        fprintf(cases, "%s\n", json_string_value(json_array_get(lines, i)));
    fputs("} break;\n", cases);
    json_decref(report);
}

static int build_program(void **state)
{
    shell_enter_scratch(state);
    save_scene("in.png", 32, 32);
    FILE *cases = fopen("cases.inc", "w");
    REQUIRE(cases);
    for (size_t i = 0; i < COUNT_OF(textures); i++)
        write_case(cases, i);
    fclose(cases);
    shell_write_file("draw.c", program);
    assert_shell(0, "pvrsim cc draw.c -o draw");
    return 0;
}

TEST(the_loading_code_draws_what_decode_shows)
{
    for (size_t i = 0; i < COUNT_OF(textures); i++) {
        assert_shell(0, "pvrsim decode %s --chip-yuv -o expected.png", textures[i].file);
        struct picture expected = load_or_fail("expected.png");
        assert_shell(
            0,
            "pvrsim run --headless --pc . --screenshot screen.png ./draw %zu /pc/%s /pc/%s %u %u",
            i, textures[i].file, *textures[i].palette ? textures[i].palette : "in.png",
            expected.width, expected.height);
        struct picture screen = load_or_fail("screen.png");
        screen.height = expected.height;
        double error = mean_squared_error(&expected, &screen);
        if (error > 0)
            fail_msg("%s: %g", textures[i].file, error);
        picture_free(&expected);
        picture_free(&screen);
    }
}

TEST(a_capture_is_summed_up_whatever_its_name)
{
    assert_shell(
        0, "pvrsim run --headless --pc . --capture run.bin ./draw 0 /pc/mip.pvr /pc/in.png 32 32");
    assert_shell(0, "pvrsim info run.bin");
    assert_output_has("Program  draw");
    assert_output_has("Frames   2 (1 to 2), 640x480");
    assert_output_has("0 errors");
    assert_output_has("exited with status 0");
    assert_output_lacks("cut short");
    assert_shell(0, "head -c -1 run.bin > cut.bin && pvrsim info --json cut.bin");
    assert_output_has("\"kind\": \"capture\"");
    assert_output_has("\"cut_short\": true");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_loading_code_draws_what_decode_shows),
        cmocka_unit_test(a_capture_is_summed_up_whatever_its_name),
    };
    return cmocka_run_group_tests(tests, build_program, shell_leave_scratch);
}
