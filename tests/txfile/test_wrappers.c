/* Files that are packed with PRS, damaged by text mode, or bare colours. */
#include "fixtures.h"
#include "shell.h"

#include "support/file.h"

#define LINEAR_8X8_HEADER "PVRT\x88\0\0\0\1\x09\0\0\x08\0\x08\0"

/* Each kind of copy, with its flags worked out by hand. */
static const uint8_t packed[] = "\xFF"
                                "PVRT\x88\0\0\0"
                                "\xFF\1\x09\0\0\x08\0\x08\0"
                                "\xB3"
                                "ab" /* 1, 1; 0 0 1 1: five bytes from */ "\xFE"
                                /* 0 1: three bytes from 23 back */ "\x49\xFF"
                                "\x0A" /* 0 1: 118 bytes from 1 back */ "\xF8\xFF\x75"
                                /* 0 1: the end */ "\0\0";

TEST(prs_has_literals_and_three_kinds_of_copy)
{
    uint8_t expected[144] = LINEAR_8X8_HEADER "abababaPVR";
    memset(expected + 26, 'R', 118);
    struct txfile_unwrapped inner;
    struct txfile_error error;
    REQUIRE(txfile_unwrap(&inner, packed, sizeof packed - 1, 144, &error));
    assert_int_equal(inner.wrapper, TXFILE_PRS);
    assert_int_equal(inner.size, sizeof expected);
    assert_memory_equal(inner.bytes, expected, sizeof expected);
    free(inner.bytes);

    assert_false(txfile_unwrap(&inner, packed, sizeof packed - 1, 143, &error));
    assert_non_null(strstr(error.message, "limit of 143"));
    assert_false(txfile_unwrap(&inner, "\x0FPVRT\xF0", 6, 144, &error));
    assert_non_null(strstr(error.message, "before its start"));

    write_or_fail("a.prs", packed, sizeof packed - 1);
    assert_shell(0, "pvrsim info a.prs && pvrsim encode a.prs -o a.dt");
    assert_output_has("packed with PRS");
    assert_shell(2, "head -c -5 a.prs > cut.prs && pvrsim info cut.prs");
    assert_output_has("118 bytes of texel data are missing");
}

/* As Windows writes a file opened with "w"; or, with `spare_pairs`, as Git and unix2dos do. */
static uint32_t damage(const char *path, bool spare_pairs)
{
    uint8_t *bytes;
    size_t size;
    struct failure failure;
    REQUIRE(file_read(path, 1 << 20, &bytes, &size, &failure));
    FILE *file = fopen(path, "wb");
    REQUIRE(file);
    uint32_t added = 0;
    for (size_t i = 0; i < size; i++) {
        if (bytes[i] == '\n' && !(spare_pairs && bytes[i - 1] == '\r'))
            added += fputc('\r', file) != EOF;
        fputc(bytes[i], file);
    }
    fclose(file);
    free(bytes);
    return added;
}

TEST(text_mode_damage_is_named_and_undone_in_every_container)
{
    static const char *const cases[][2] = {
        { "a.dt", "" },  { "a.pvr", "--mipmap" },           { "a.tex", "--vq --mipmap" },
        { "a.kmg", "" }, { "b.dt", "-f pal8 --colors 10" }, /* which puts one in a header */
    };
    save_scene("in.png", 64, 64);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *name = cases[i][0];
        assert_shell(0,
                     "pvrsim encode in.png -o %s %s && pvrsim decode %s -o a.png && pvrsim info %s",
                     name, cases[i][1], name, name);
        assert_output_lacks("text-mode");
        assert_true(damage(name[0] == 'b' ? "b.dt.pal" : name, false) > 0);
        assert_shell(0, "pvrsim info %s", name);
        assert_output_has("[text-mode]");
        assert_shell(0, "pvrsim decode %s -o b.png && cmp a.png b.png", name);
        assert_output_has("damaged by text-mode writing");
    }
}

TEST(texels_that_look_like_line_ends_are_left_alone)
{
    uint8_t file[144 + 3] = LINEAR_8X8_HEADER "\r\n\r\n";
    for (size_t size = 144; size <= sizeof file; size += 3) {
        write_or_fail("a.pvr", file, size);
        assert_shell(0, "pvrsim info a.pvr");
        assert_output_lacks("text-mode");
    }
    memcpy(file + 40, "\n\n\n", 4);
    write_or_fail("a.pvr", file, 144);
    damage("a.pvr", true);
    assert_shell(2, "pvrsim info a.pvr");
    assert_output_has("damaged by text-mode writing");
}

TEST(bare_colours_need_only_a_format)
{
    uint8_t indices[64] = { 0, 1, 2 };
    write_or_fail("a.bin", indices, sizeof indices);
    write_or_fail("colours", "\x00\xF8\xE0\x07\x1F\x00", 6);
#define READ "pvrsim decode a.bin -o a.png -f pal8 --linear --size 8x8 "
    assert_shell(2, READ "--palette colours");
    assert_output_has("give --palette-format");
    assert_shell(2, READ "--palette colours --palette-format argb8888");
    assert_output_has("6 bytes are not");
    assert_shell(0, "cp colours A.PAL && " READ "--palette-format RGB565");
    assert_int_equal(pixel_of("a.png", 1, 0), 0xFF00FF00);
    assert_shell(0, READ "--palette colours --palette-format argb4444");
    assert_int_equal(pixel_of("a.png", 0, 0), 0xFF880000);

    assert_shell(0, "pvrsim info colours --palette-format rgb565");
    assert_output_has("3 colours, RGB565");
    assert_shell(0, "pvrsim encode a.png -o a.dt -f pal4 --palette colours --palette-format rgb565 "
                    "&& pvrsim decode a.dt.pal -o swatch.png");
    assert_int_equal(pixel_of("swatch.png", 2, 0), 0xFF0000FF);
    assert_shell(2, "pvrsim info a.dt --palette-format rgb565");
    assert_output_has("a.dt.pal says that it is ARGB8888");
}

TEST(a_paint_programs_palette_is_not_taken_for_bare_colours)
{
    static const char *const cases[][2] = {
        { "JASC-PAL\\r\\n0100\\r\\n1\\r\\n255 0 0\\r\\n", "a Paint Shop Pro (JASC) palette" },
        { "GIMP Palette\\n255 0 10\\n", "a GIMP palette" },
        { "RIFF\\24\\0\\0\\0PAL data\\10\\0\\0\\0\\0\\3\\1\\0\\377\\0\\0\\0", "RIFF palette" },
    };
    uint8_t indices[64] = { 0 };
    write_or_fail("a.bin", indices, sizeof indices);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_shell(2, "printf '%s' > a.pal && " READ "--palette a.pal", cases[i][0]);
        assert_output_lacks("--palette-format");
        assert_shell(2, READ "--palette a.pal --palette-format rgb565");
        assert_output_has(cases[i][1]);
        assert_shell(2, "pvrsim info a.pal --palette-format rgb565");
        assert_output_has(cases[i][1]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        IN_SCRATCH(prs_has_literals_and_three_kinds_of_copy),
        IN_SCRATCH(text_mode_damage_is_named_and_undone_in_every_container),
        IN_SCRATCH(texels_that_look_like_line_ends_are_left_alone),
        IN_SCRATCH(bare_colours_need_only_a_format),
        IN_SCRATCH(a_paint_programs_palette_is_not_taken_for_bare_colours),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
