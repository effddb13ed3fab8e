/* pvrsim info, decode and encode, as typed. */
#include "fixtures.h"
#include "shell.h"

#include <jansson.h>
#include <png.h>

/* 8x8. Every sample of pixel number n is n, cut or repeated to the depth; indices are n % 16. */
static void write_png(const char *path, int color_type, int depth, int interlace)
{
    FILE *file = fopen(path, "wb");
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
    png_infop info = png_create_info_struct(png);
    REQUIRE(file && info);
    png_init_io(png, file);
    png_set_IHDR(png, info, 8, 8, depth, color_type, interlace, 0, 0);
    png_set_gAMA(png, info, 1.0); /* which must be ignored */
    bool indexed = color_type == PNG_COLOR_TYPE_PALETTE;
    if (indexed) {
        png_color colors[16];
        for (uint32_t i = 0; i < 16; i++)
            colors[i] = (png_color){ (png_byte)(250 - i / 2 * 30), 7, 9 }; /* in equal pairs */
        png_set_PLTE(png, info, colors, 16);
        png_set_tRNS(png, info, (png_byte[]){ 0, 128 }, 2, NULL);
    }
    png_write_info(png, info);
    png_set_packing(png);
    uint32_t bytes = png_get_channels(png, info) * (depth == 16 ? 2 : 1);
    png_byte samples[8][8 * 8], *rows[8];
    for (uint32_t y = 0; y < 8; y++) {
        rows[y] = samples[y];
        for (uint32_t i = 0; i < 8 * bytes; i++)
            samples[y][i] = (png_byte)((8 * y + i / bytes) % (indexed || depth < 8 ? 16 : 64));
    }
    png_write_image(png, rows);
    png_write_end(png, info);
    png_destroy_write_struct(&png, &info);
    fclose(file);
}

TEST(every_kind_of_png_is_taken)
{
    static const struct {
        int color_type, depth;
        uint32_t expected; /* at (5, 6), pixel 53 */
    } kinds[] = {
        { PNG_COLOR_TYPE_GRAY, 4, 0xFF555555 },    { PNG_COLOR_TYPE_GRAY, 8, 0xFF353535 },
        { PNG_COLOR_TYPE_GRAY, 16, 0xFF353535 },   { PNG_COLOR_TYPE_GRAY_ALPHA, 8, 0x35353535 },
        { PNG_COLOR_TYPE_RGB, 16, 0xFF353535 },    { PNG_COLOR_TYPE_RGB_ALPHA, 16, 0x35353535 },
        { PNG_COLOR_TYPE_PALETTE, 4, 0xFFBE0709 }, { PNG_COLOR_TYPE_PALETTE, 8, 0xFFBE0709 },
    };
    for (size_t i = 0; i < 2 * COUNT_OF(kinds); i++) {
        write_png("in.png", kinds[i / 2].color_type, kinds[i / 2].depth, (int)(i % 2));
        assert_shell(0,
                     "pvrsim encode in.png -o a.dt --format pal8 && pvrsim decode a.dt -o a.png");
        assert_output_has("lossless");
        assert_int_equal(pixel_of("a.png", 5, 6), kinds[i / 2].expected);
    }
}

TEST(an_indexed_png_keeps_its_indices_through_every_container)
{
    write_png("in.png", PNG_COLOR_TYPE_PALETTE, 4, PNG_INTERLACE_ADAM7);
    assert_shell(0,
                 "pvrsim encode in.png -o A.PVR -f PAL4BPP && pvrsim encode A.PVR -o b.tex -f pal4 "
                 "&& pvrsim decode b.tex -o colors.png && rm A.PVP b.tex.pal");
    assert_output_has("own indices are kept");
    assert_int_equal(pixel_of("colors.png", 1, 0), 0x80FA0709);
    assert_shell(0, "pvrsim decode b.tex -o indices.png");
    assert_output_has("No palette was found");
    for (uint32_t at = 0; at < 64; at++)
        assert_int_equal(pixel_of("indices.png", at % 8, at / 8), 0xFF000000 | at % 16 * 0x111111);

    assert_shell(0, "pvrsim encode in.png -o c.dt -f pal4 --colors 4");
    assert_output_has("could not be kept");
}

TEST(the_default_format_holds_the_alpha_and_another_says_what_it_loses)
{
    write_png("soft.png", PNG_COLOR_TYPE_RGB_ALPHA, 8, 0);
    assert_shell(0, "pvrsim encode soft.png -o a.dt");
    assert_output_has("ARGB4444");
    assert_shell(
        0, "pvrsim encode soft.png -o a.dt -f argb1555 --quiet && pvrsim encode a.dt -o b.dt");
    assert_output_has("b.dt: 8x8 ARGB1555");
    assert_output_lacks("a.dt");
    assert_shell(0, "pvrsim encode soft.png -o a.dt -f rgb565");
    assert_output_has("transparency is lost");
    assert_shell(0, "pvrsim encode soft.png -o a.dt -f bump");
    assert_output_has("Read as heights");
}

TEST(palettes_are_found_named_and_shared)
{
    save_scene("in.png", 16, 16);
    assert_shell(0, "pvrsim encode in.png -o a.pvr -f pal8 && pvrsim decode a.pvr -o a.png");
    static const char *const names[] = { "a.pvp", "A.PVP", "a.pvr.pal", "a.Pal" };
    for (size_t i = 1; i < COUNT_OF(names); i++)
        assert_shell(0, "mv %s %s && pvrsim decode a.pvr -o b.png && cmp a.png b.png", names[i - 1],
                     names[i]);
    assert_shell(0, "echo JASC-PAL > a.pvr.pal && gzip a.pvr && pvrsim decode a.pvr.gz -o b.png && "
                    "cmp a.png b.png");
    assert_shell(0,
                 "mv a.Pal shared && pvrsim encode in.png -o c.dt -f pal8 --palette shared && "
                 "rm c.dt.pal && pvrsim decode c.dt --palette shared -o c.png && cmp a.png c.png");
    assert_shell(0, "pvrsim info shared && pvrsim decode shared -o swatch.png");
    assert_output_has("256 colours, ARGB8888");
    assert_int_equal(pixel_of("swatch.png", 15, 15) >> 24, 255);
}

TEST(a_damaged_palette_is_named_and_no_other_stands_in_for_it)
{
    save_scene("in.png", 16, 16);
    assert_shell(0, "mkdir art && pvrsim encode in.png -o art/a.dt -f pal8 && "
                    "cp art/a.dt.pal art/a.pal && head -c -7 art/a.pal > art/a.dt.pal");
    assert_shell(2, "pvrsim decode art/a.dt -o a.png");
    assert_output_has("art/a.dt.pal: cut short: the table of colours needs 1024 bytes, and 7 are");
    assert_shell(0, "pvrsim decode art/a.dt --palette art/a.pal -o a.png");
    assert_shell(0, "rm art/a.dt.pal && mkdir art/a.dt.pal && mv art/a.pal art/A.PAL && "
                    "gzip art/A.PAL && pvrsim decode art/a.dt -o b.png && cmp a.png b.png");
}

TEST(decode_picks_levels_and_entries)
{
    save_scene("in.png", 16, 16);
    assert_shell(
        0, "pvrsim encode in.png -o a.pvr --mipmap --gbix none && "
           "pvrsim decode a.pvr --level 2 -o 2.png && pvrsim decode a.pvr --level all -o all.png");
    assert_int_equal(pixel_of("2.png", 3, 3), pixel_of("all.png", 16 + 3, 8 + 3));
    assert_shell(2, "pvrsim decode a.pvr --level 5 -o x.png");
    assert_output_has("0 (largest) to 4");

    static const uint8_t table[12 + 90] = {
        'P', 'V', 'M', 'H', 94,         [8] = 8, [10] = 3, [14] = '.',
        '.', '/', 27,  255, [44] = 'S', 'k',     'y'
    };
    write_or_fail("table", table, sizeof table);
    assert_shell(
        0, "pvrsim encode in.png -o b.pvr -f pal4 && cat table a.pvr b.pvr b.pvp > set.pvm && "
           "pvrsim decode b.pvr -o b.png && pvrsim decode set.pvm --entry sky -o sky.png && "
           "pvrsim decode set.pvm --entry 1 -o 1.png && cmp b.png sky.png && cmp b.png 1.png");
    assert_shell(2, "pvrsim decode set.pvm --entry all -o out");
    assert_output_has("the last 1 are missing");
    assert_shell(0, "test -f out/000-_____.png && cmp b.png out/001-Sky.png");
    assert_shell(2, "pvrsim info set.pvm");
    assert_output_has("1: Sky");
    assert_output_lacks("\033");
}

TEST(decode_takes_the_textures_that_a_frame_draws)
{
    shell_write_file(
        "game.c",
        "#include <dctex/dctex.h>\n"
        "int main(void) {\n"
        "    static uint16_t red[64] = { 0xF800 }, blue[64] = { 0x001F };\n"
        "    pvr_init_defaults();\n"
        "    dctex_context *ctx = dctex_context_create(0);\n"
        "    dctex_texture *t[2];\n"
        "    for (int i = 0; i < 2; i++) {\n"
        "        t[i] = dctex_texture_create(ctx, DCTEX_TARGET_2D);\n"
        "        dctex_texture_set_label(t[i], i ? \"../sky\" : \"hero\");\n"
        "        dctex_texture_image(t[i], 0, DCTEX_FORMAT_RGB565, 0, 8, 8, i ? blue : red);\n"
        "    }\n"
        "    for (int frame = 1; frame <= 2; frame++) {\n"
        "        dctex_scene_begin(ctx, 0);\n"
        "        pvr_list_begin(PVR_LIST_TR_POLY);\n"
        "        for (int i = 0; i < frame; i++)\n"
        "            dctex_draw_quad(ctx, &(dctex_quad){ .texture = t[i] });\n"
        "        dctex_scene_finish(ctx);\n"
        "    }\n"
        "    return dctex_context_destroy(ctx);\n"
        "}\n");
    assert_shell(0, "pvrsim cc game.c && pvrsim run --headless --capture a.pvrcap ./a.out && "
                    "pvrsim decode a.pvrcap --entry all -o 2 && "
                    "pvrsim decode a.pvrcap --entry all --frame 1 -o 1 && "
                    "pvrsim decode a.pvrcap --entry HERO -o hero.png && cmp hero.png 1/*");
    assert_int_equal(pixel_of("hero.png", 0, 0), 0xFFFF0000);
    assert_shell(0, "cp 2/*-___sky.png sky.png && cmp hero.png 2/*-hero.png && ls 2 | wc -l");
    assert_string_equal(shell_output(), "2\n");
    assert_int_equal(pixel_of("sky.png", 0, 0), 0xFF0000FF);
    assert_shell(2, "pvrsim decode a.pvrcap --frame 3 -o x.png");
    assert_output_has("has frames 1 to 2, not 3");
    assert_shell(2, "pvrsim decode a.pvrcap -o a.pvrcap");
    assert_output_has("is an input");
}

TEST(bare_texels_need_only_a_format)
{
    save_scene("in.png", 32, 32);
    assert_shell(
        0, "pvrsim encode in.png -o a.kmg --vq --mipmap && tail -c +65 a.kmg > a.raw && "
           "pvrsim decode a.kmg -o a.png && pvrsim decode a.raw -f rgb565 --vq -o b.png && "
           "cmp a.png b.png && cp a.raw a.vq && pvrsim decode a.vq -o c.png && cmp a.png c.png");
    assert_output_has("RGB565 is assumed");
    assert_shell(2, "pvrsim info a.raw");
    assert_output_has("give --format and --size");
    assert_shell(0, "pvrsim info a.raw -f pal4 --size 64X32");
    assert_output_has("64x32 PAL4");
    assert_output_has("[trailing-bytes]");
}

TEST(yuv_is_by_the_formula_or_as_the_chip_rounds_it)
{
    uint8_t texels[64][2];
    for (uint32_t at = 0; at < 64; at++)
        memcpy(texels[at], "\x7F\x80", 2);
    write_or_fail("a.raw", texels, sizeof texels);
    assert_shell(0, "pvrsim decode a.raw -f yuv422 -o a.png && "
                    "pvrsim decode a.raw -f yuv422 --chip-yuv -o b.png");
    assert_int_equal(pixel_of("a.png", 1, 1), texel_argb(255, 127, 129, 126));
    assert_int_equal(pixel_of("b.png", 1, 1), texel_argb(255, 125, 131, 124));
}

TEST(json_has_every_file_even_those_that_fail)
{
    save_scene("in.png", 96, 20);
    assert_shell(0,
                 "pvrsim encode in.png -o \"$(printf 'a\"\\377.pvr')\" --stride --gbix 4000000000");
    assert_shell(2, "pvrsim info --json *.pvr in.png > out.json");
    assert_output_has("a PNG picture, not a Dreamcast texture");

    json_t *report = json_load_file("out.json", 0, NULL);
    const char *path, *container, *order, *flags, *error;
    json_int_t version, width, vram, offset, index;
    REQUIRE(json_unpack(report, "{sI s[{ss ss s[{sI ss sI sI sI ss s[!]}!]} {ss}!]}", "version",
                        &version, "files", "path", &path, "container", &container, "textures",
                        "width", &width, "order", &order, "vram_bytes", &vram, "data_offset",
                        &offset, "global_index", &index, "kos_flags", &flags, "oddities", "error",
                        &error) == 0);
    assert_string_equal(path, "a\"\xEF\xBF\xBD.pvr");
    assert_string_equal(container, "pvr");
    assert_string_equal(order, "stride");
    assert_string_equal(flags,
                        "PVR_TXRFMT_RGB565 | PVR_TXRFMT_NONTWIDDLED | PVR_TXRFMT_X32_STRIDE");
    assert_true(version == 1 && width == 96 && vram == 96 * 20 * 2 && offset == 32 &&
                index == 4000000000);
    json_decref(report);
}

TEST(mistakes_are_explained_and_write_nothing)
{
    static const char *const cases[][2] = {
        { "encode odd.png -o x.dt",
          "is 96x20, but a twiddled texture's sides must be powers of two "
          "from 8 to 1024; use --resize nearest (128x16) or --pad or --linear" },
        { "encode in.png -o x.dt --mipmap", "must be square" },
        { "encode in.png -o x.dt --resize 100x100", "cannot resize to 100x100" },
        { "encode in.png -o x.dt --resize big", "nearest, up, down" },
        { "encode in.png -o x.dt --resize up --pad", "together" },
        { "encode in.png -o x.dt -f pal8 --linear", "always twiddled" },
        { "encode in.png -o x.dt -f dxt1", "not \"dxt1\"" },
        { "encode in.png -o x.dt --colors 9", "need --format pal4 or pal8" },
        { "encode in.png -o x.dt --codebook -1", "from 1 to 256" },
        { "encode in.png -o x.dt --dither=nan", "from 0 to 1" },
        { "encode in.png -o x.dt -f pal4 --palette a.dt", "a texture, not a palette" },
        { "encode in.png -o x.dt --vq=3", "--vq takes no value" },
        { "encode in.png -o x.dt -z", "-z is not an option" },
        { "encode in.png -o", "-o needs a value" },
        { "encode in.png -o x.pvr --vq", "not square; write a .dt" },
        { "encode in.png -o x.tex --codebook 9", "full codebook" },
        { "encode in.png -o x.png", "must end in .dt" },
        { "encode in.png -o x/x.dt", "cannot write x/x.dt" },
        { "encode in.png odd.png -o x.dt", "one picture" },
        { "encode none.png -o x.dt", "cannot read none.png" },
        { "encode cut.png -o x.dt", "cut.png: " },
        { "encode a.dt -o ./a.dt", "is an input" },
        { "decode a.dt -o ./a.dt", "is an input" },
        { "decode a.dt", "-o OUT.png" },
        { "decode a.dt -o x.png --level 1", "no mipmaps" },
        { "decode a.dt -o x.png --entry 1", "no entry 1" },
        { "decode a.dt -o x.png --vq", "need --format too" },
        { "decode a.dt -o x.png --palette in.png", "not a palette" },
        { "decode cut.dt -o x.png", "956 bytes of texel data are missing" },
        { "info", "needs a file" },
        { "info .", "Is a directory" },
        { "info empty", "the file is empty" },
    };
    save_scene("in.png", 32, 16);
    save_scene("odd.png", 96, 20);
    assert_shell(0, "pvrsim encode in.png -o a.dt && head -c 100 a.dt > cut.dt && "
                    "head -c 100 in.png > cut.png && touch empty");
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_shell(2, "pvrsim %s", cases[i][0]);
        assert_output_has(cases[i][1]);
    }
    assert_shell(0, "! ls x* && pvrsim info a.dt");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        IN_SCRATCH(every_kind_of_png_is_taken),
        IN_SCRATCH(an_indexed_png_keeps_its_indices_through_every_container),
        IN_SCRATCH(the_default_format_holds_the_alpha_and_another_says_what_it_loses),
        IN_SCRATCH(palettes_are_found_named_and_shared),
        IN_SCRATCH(a_damaged_palette_is_named_and_no_other_stands_in_for_it),
        IN_SCRATCH(decode_picks_levels_and_entries),
        IN_SCRATCH(decode_takes_the_textures_that_a_frame_draws),
        IN_SCRATCH(bare_texels_need_only_a_format),
        IN_SCRATCH(yuv_is_by_the_formula_or_as_the_chip_rounds_it),
        IN_SCRATCH(json_has_every_file_even_those_that_fail),
        IN_SCRATCH(mistakes_are_explained_and_write_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
