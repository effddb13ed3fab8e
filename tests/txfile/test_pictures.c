/* The pictures that commands take. The files are laid out by hand, from the formats' manuals. */
#include "fixtures.h"
#include "jpeg_file.h"
#include "shell.h"

#define BYTES(text) (const uint8_t *)(text), sizeof(text) - 1

#define RED 0xFFFF0000
#define GREEN 0xFF00FF00
#define BLUE 0xFF0000FF
#define WHITE 0xFFFFFFFF
#define BGRA_CORNERS \
    "\0\0\xFF\xFF"   \
    "\0\xFF\0\x88"   \
    "\xFF\0\0\0"     \
    "\xFF\xFF\xFF\xFF"
#define BGR0_CORNERS \
    "\0\0\xFF\0"     \
    "\0\xFF\0\0"     \
    "\xFF\0\0\0"     \
    "\xFF\xFF\xFF\0"

static void write_parts(const char *path, const uint8_t *header, size_t header_size,
                        const uint8_t *body, size_t size)
{
    FILE *file = fopen(path, "wb");
    REQUIRE(file && fwrite(header, header_size, 1, file) && fwrite(body, size, 1, file));
    fclose(file);
}

/* 2x2, with a map of four 32-bit colours if it is of type 1. */
static void write_tga(uint8_t type, uint8_t bits, uint8_t descriptor, const uint8_t *body,
                      size_t size)
{
    bool mapped = type % 8 == 1;
    uint8_t header[18] = { 0,        mapped,   type,        [5] = 4 * mapped, [7] = 32 * mapped,
                           [12] = 2, [14] = 2, [16] = bits, descriptor };
    write_parts("my picture.PNG", header, sizeof header, body, size);
}

/* 2x2, with a palette of four colours if it has indices. A negative height puts the top first. */
static void write_bmp(uint8_t bits, uint8_t compression, int32_t height, const uint8_t *body,
                      size_t size)
{
    uint8_t colors = bits <= 8 ? 4 : 0, start = 54 + 4 * colors, end = (uint8_t)(54 + size);
    uint8_t header[54] = {
        'B',          'M',      end,         [10] = start,       [14] = 40,
        [18] = 2,     [26] = 1, [28] = bits, [30] = compression, [34] = end - start,
        [46] = colors
    };
    memcpy(header + 22, &height, sizeof height);
    write_parts("my picture.PNG", header, sizeof header, body, size);
}

/* Through `encode`; and without its last bytes it is refused. */
static void expect_corners(uint32_t a, uint32_t b, uint32_t c, uint32_t d)
{
    assert_shell(0, "pvrsim encode 'my picture.PNG' -o a.dt --pad -f argb4444 --keep-hidden && "
                    "pvrsim decode a.dt -o a.png");
    const uint32_t expected[4] = { a, b, c, d };
    for (uint32_t i = 0; i < 4; i++)
        assert_int_equal(pixel_of("a.png", i % 2, i / 2), expected[i]);
    assert_shell(2, "head -c -5 'my picture.PNG' > cut && pvrsim encode cut -o a.dt --pad");
    assert_output_has("cut short");
}

TEST(a_tga_starts_at_the_corner_that_it_names)
{
    const uint32_t faint = 0x8800FF00, clear = 0x000000FF;
    write_tga(2, 32, 0x28, BYTES(BGRA_CORNERS));
    expect_corners(RED, faint, clear, WHITE);
    write_tga(2, 32, 0x38, BYTES(BGRA_CORNERS));
    expect_corners(faint, RED, WHITE, clear);
    write_tga(2, 32, 0x08, BYTES(BGRA_CORNERS));
    expect_corners(clear, WHITE, RED, faint);
    write_tga(2, 32, 0x18, BYTES(BGRA_CORNERS));
    expect_corners(WHITE, clear, faint, RED);
}

TEST(a_tga_has_alpha_if_it_stores_any)
{
    write_tga(2, 16, 0x21, BYTES("\x00\xFC\xE0\x03\x1F\x80\xFF\x7F"));
    expect_corners(RED, 0x0000FF00, BLUE, 0x00FFFFFF);
    write_tga(2, 16, 0x20, BYTES("\x00\x7C\xE0\x03\x1F\x00\xFF\x7F"));
    expect_corners(RED, GREEN, BLUE, WHITE);
    write_tga(2, 32, 0x20, BYTES(BGR0_CORNERS));
    expect_corners(RED, GREEN, BLUE, WHITE);
    write_tga(2, 32, 0x20, BYTES(BGRA_CORNERS));
    expect_corners(RED, 0x8800FF00, 0x000000FF, WHITE);
    write_tga(1, 8, 0x28, BYTES(BGRA_CORNERS "\3\2\1\0"));
    expect_corners(WHITE, 0x000000FF, 0x8800FF00, RED);
    write_tga(10, 24, 0x20,
              BYTES("\x82\0\0\xFF"
                    "\0\xFF\0\0"));
    expect_corners(RED, RED, RED, BLUE);
}

TEST(a_bmp_may_be_run_length_coded_or_top_down)
{
    write_bmp(8, 1, 2,
              BYTES(BGR0_CORNERS "\1\0\1\1\0\0"
                                 "\2\3\0\1"));
    expect_corners(WHITE, WHITE, RED, GREEN);
    write_bmp(4, 2, 2,
              BYTES(BGR0_CORNERS "\2\x01\0\0"
                                 "\2\x23\0\1"));
    expect_corners(BLUE, WHITE, RED, GREEN);
    write_bmp(32, 0, -2, BYTES(BGR0_CORNERS));
    expect_corners(RED, GREEN, BLUE, WHITE);
}

TEST(a_pnm_may_be_of_bits_or_have_alpha)
{
    write_parts("my picture.PNG", BYTES("P1\r\n# typed\r\n2 2\r\n"), BYTES("1 0\r\n0 1\r\n"));
    expect_corners(0xFF000000, WHITE, WHITE, 0xFF000000);
    write_parts("my picture.PNG",
                BYTES("P7\nWIDTH 2\nHEIGHT 2\nDEPTH 4\nMAXVAL 255\nTUPLTYPE RGB_ALPHA\nENDHDR\n"),
                BYTES(BGRA_CORNERS));
    expect_corners(BLUE, 0x8800FF00, 0x00FF0000, WHITE);
}

TEST(a_jpeg_may_be_of_light_or_of_inks)
{
    uint8_t rgb[256][3], inks[256][4];
    for (uint32_t at = 0; at < 256; at++) {
        memcpy(rgb[at], at < 128 ? "\xFF\0\0" : "\0\0\xFF", 3);
        memcpy(inks[at], at < 128 ? "\xFF\0\0\xFF" : "\0\0\xFF\xFF", 4);
    }
    save_jpeg("0", 16, 16, JCS_RGB, &rgb[0][0]);
    save_jpeg("1", 16, 16, JCS_CMYK, &inks[0][0]);
    for (int i = 0; i < 2; i++) {
        assert_shell(0, "pvrsim encode %d -o a.kmg && pvrsim decode a.kmg -o a.png", i);
        assert_int_equal(pixel_of("a.png", 3, 2), RED);
        assert_int_equal(pixel_of("a.png", 3, 13), BLUE);
        assert_shell(2, "head -c -5 %d > cut && pvrsim encode cut -o a.dt", i);
        assert_output_has("cut: the JPEG cannot be read: it is cut short");
    }
}

TEST(every_command_takes_the_same_formats)
{
    write_tga(2, 32, 0x20, BYTES(BGR0_CORNERS));
    assert_shell(0, "mv my* a.tga && pvrsim encode a.tga -o a.dt --pad");
    write_bmp(32, 0, -2, BYTES(BGR0_CORNERS));
    assert_shell(0, "mv my* a.bmp && pvrsim diff a.tga a.bmp && pvrsim diff a.bmp a.dt");
    assert_shell(
        0, "export TMPDIR=$PWD/tmp; mkdir tmp; for name in a.tga a.dt; do pvrsim demo --image "
           "$name --headless --strict --frames 1 --screenshot $name.png || exit; done; "
           "cmp a.tga.png a.dt.png && rmdir tmp");
    assert_shell(2, "pvrsim demo --image a.tga.png --headless --frames 1 --screenshot a.tga.png");
}

TEST(a_refusal_names_what_the_file_is)
{
    static const char *const cases[][2] = {
        { "printf 'version https://git-lfs.github.com/spec/v1\\n'", "a Git LFS pointer" },
        { "printf '<svg>\\n</svg>\\n'", "a text file, not a PNG, JPEG, TGA, BMP" },
        { "true", "the file is empty" },
        { "head -c 100 in.png", "the PNG is damaged: it is cut short" },
        { "tr -d '\\r' < in.png", "the PNG is damaged: PNG file corrupted by ASCII conversion" },
        { "head -c 40 in.dt", "bytes of texel data are missing" },
        { "printf 'P5 20000 1 255 '; head -c 20000 /dev/zero", "exceeds limit" },
    };
    save_scene("in.png", 16, 16);
    assert_shell(0, "pvrsim encode in.png -o in.dt");
    shell_write_file("leaks", "leak:AcquireString\n"); /* ImageMagick's, as it refuses a PNM */
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_shell(
            2, "(%s) > bad.png; LSAN_OPTIONS=suppressions=leaks pvrsim encode bad.png -o a.dt",
            cases[i][0]);
        assert_output_has(cases[i][1]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        IN_SCRATCH(a_tga_starts_at_the_corner_that_it_names),
        IN_SCRATCH(a_tga_has_alpha_if_it_stores_any),
        IN_SCRATCH(a_bmp_may_be_run_length_coded_or_top_down),
        IN_SCRATCH(a_pnm_may_be_of_bits_or_have_alpha),
        IN_SCRATCH(a_jpeg_may_be_of_light_or_of_inks),
        IN_SCRATCH(every_command_takes_the_same_formats),
        IN_SCRATCH(a_refusal_names_what_the_file_is),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
