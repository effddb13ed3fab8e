/* Sprites: padded pictures that keep their size, and many pictures with one palette. */
#include "fixtures.h"
#include "shell.h"

/* Pixel n has colour n % colors of a ramp in one channel, and the first is transparent. */
static void save_ramp(const char *path, uint32_t width, uint32_t height, uint32_t colors,
                      uint32_t shift)
{
    struct indexed_picture source = plain_source(width, height, 0);
    for (uint32_t at = 1; at < width * height; at++)
        source.picture.argb[at] = 0xFF000000 | (255 - at % colors * 3) << shift;
    struct failure failure;
    REQUIRE(picture_save_png(&source.picture, PICTURE_RGBA, path, &failure));
    picture_free_indexed(&source);
}

static void expect_same_visible(const char *picture, const char *texture)
{
    assert_shell(0, "pvrsim decode '%s' -o back.png", texture);
    struct picture wanted = load_or_fail(picture), got = load_or_fail("back.png");
    for (uint32_t y = 0; y < wanted.height; y++) {
        for (uint32_t x = 0; x < wanted.width; x++) {
            uint32_t argb = wanted.argb[y * wanted.width + x];
            assert_int_equal(got.argb[y * got.width + x] & (argb >> 24 ? ~0U : 0xFF000000), argb);
        }
    }
    picture_free(&wanted);
    picture_free(&got);
}

/* Other loaders see the file of the padded picture: only bytes that are unused differ. */
TEST(padding_is_recorded_where_other_loaders_do_not_look)
{
    static const char *const cases[][2] = {
        { "dt", "cmp -n 20 a.dt b.dt && cmp -i 24 a.dt b.dt" },
        { "pvr", "cmp -n 12 a.pvr b.pvr && cmp -i 16 a.pvr b.pvr" },
        { "kmg", "cmp -n 28 a.kmg b.kmg && cmp -i 64 a.kmg b.kmg" },
        { "tex", "head -c -4 a.tex | cmp - b.tex" },
    };
    save_scene("in.png", 24, 40);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_shell(0,
                     "e=%s; pvrsim encode in.png -o a.$e --pad && pvrsim decode a.$e -o big.png && "
                     "pvrsim encode big.png -o b.$e && %s && pvrsim info b.$e",
                     cases[i][0], cases[i][1]);
        assert_output_lacks("Picture");
        assert_shell(0, "pvrsim info a.%s", cases[i][0]);
        assert_output_has("32x64 RGB565");
        assert_output_has("Picture  24x40");
        assert_output_has("u = 24 / 32.0f, v = 40 / 64.0f");
        assert_output_lacks("Odd");
    }
    assert_shell(0, "pvrsim encode a.tex -o c.dt && cmp a.dt c.dt");
    assert_shell(0, "pvrsim encode in.png -o c.pvr --pad --gbix none");
    assert_output_has("cannot record");
}

TEST(few_colours_are_shared_exactly)
{
    assert_shell(0, "mkdir art");
    save_ramp("art/my hero.v2.png", 24, 40, 80, 16);
    save_ramp("coin.PNG", 9, 9, 70, 8);
    save_ramp("sky.png", 512, 512, 85, 0);
    assert_shell(0, "pvrsim encode art/*.png coin.PNG sky.png -o out/deep -f pal8 --shared-palette "
                    "--pad --quiet && ls out/deep | tr '\\n' ,");
    assert_string_equal(shell_output(), "coin.dt,my hero.v2.dt,palette.pal,sky.dt,");
    expect_same_visible("art/my hero.v2.png", "out/deep/my hero.v2.dt");
    expect_same_visible("coin.PNG", "out/deep/coin.dt");
    expect_same_visible("sky.png", "out/deep/sky.dt");
}

TEST(a_backdrop_leaves_a_sprite_its_colours)
{
    save_scene("backdrop.png", 256, 256);
    save_ramp("sprite.png", 8, 8, 1, 8);
    assert_shell(0, "pvrsim encode backdrop.png sprite.png -o . -f pal4 --shared-palette "
                    "--palette-format argb1555 && pvrsim decode sprite.dt -o back.png");
    assert_int_equal(pixel_of("back.png", 0, 0) >> 24, 0);
    uint32_t green = pixel_of("back.png", 4, 4);
    assert_true(channel(green, 1) > 200 && channel(green, 0) < 56 && channel(green, 2) < 56);
}

TEST(pictures_with_one_palette_keep_their_indices)
{
    save_scene("in.png", 16, 16);
    assert_shell(
        0, "pvrsim encode in.png -o a.dt -f pal4 && pvrsim encode a.dt -o b.dt -f pal4 --flip && "
           "pvrsim encode a.dt b.dt -o out -f pal4 --shared-palette && "
           "cmp a.dt.pal out/palette.pal && cmp -i 32 a.dt out/a.dt && cmp -i 32 b.dt out/b.dt");
}

TEST(the_palette_just_written_is_the_one_used)
{
    static const char *const cases[][2] = {
        { "-o a.pvr", "a.pvr" },
        { "-o a.PVR", "a.PVR" },
        { "-o . --shared-palette", "a.dt" },
        { "-o a.dt", "a.dt" },
    };
    save_ramp("a.png", 8, 8, 9, 16);
    save_ramp("other.png", 8, 8, 9, 0);
    assert_shell(0, "pvrsim encode other.png -o other.dt -f pal8");
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_shell(0,
                     "for stale in a.pvr.pal a.PVR.pal a.dt.pal a.pal a.pvp palette.pal; do "
                     "cp other.dt.pal $stale; done; pvrsim encode a.png -f pal8 %s",
                     cases[i][0]);
        expect_same_visible("a.png", cases[i][1]);
    }
}

TEST(a_palette_does_not_change_under_the_textures_that_share_it)
{
    save_ramp("a.png", 8, 8, 9, 16);
    save_scene("b.png", 8, 8);
    const char *encode = "pvrsim encode -o out -f pal8 --shared-palette";
    assert_shell(0, "%s a.png b.png && pvrsim encode b.png -o out/own.dt -f pal8", encode);
    assert_shell(0, "cp -r out before");
    assert_shell(2, "%s b.png", encode);
    assert_output_has("out/a.dt uses out/palette.pal, which would change");
    assert_shell(0, "diff -r before out");

    assert_shell(0, "%s b.png --palette out/palette.pal", encode);
    assert_shell(0, "%s b.png --palette before/palette.pal", encode);
    expect_same_visible("a.png", "out/a.dt");
    assert_shell(0, "rm out/a.dt && %s b.png && ! cmp before/palette.pal out/palette.pal", encode);
}

TEST(a_batch_that_cannot_be_done_writes_nothing)
{
    static const char *const cases[][2] = {
        { "a.png odd.png -o x -f pal8 --shared-palette", "odd.png: the picture is 9x9" },
        { "a.png odd.png -o x", "odd.png: the picture is 9x9" },
        { "a.png sub/A.png -o x", "would both go to x/A.dt" },
        { "a.png -o x --shared-palette", "need --format pal4 or pal8" },
        { "a.png -o x.dt -f pal8 --shared-palette", "-o names a folder" },
        { "a.png b.dt -o .", "is an input" },
    };
    save_scene("a.png", 8, 8);
    save_scene("odd.png", 9, 9);
    assert_shell(0, "mkdir sub && cp a.png sub/A.png && pvrsim encode a.png -o b.dt");
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_shell(2, "pvrsim encode %s", cases[i][0]);
        assert_output_has(cases[i][1]);
    }
    assert_shell(0, "! ls -d x* && ! ls a.dt");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        IN_SCRATCH(padding_is_recorded_where_other_loaders_do_not_look),
        IN_SCRATCH(few_colours_are_shared_exactly),
        IN_SCRATCH(a_backdrop_leaves_a_sprite_its_colours),
        IN_SCRATCH(pictures_with_one_palette_keep_their_indices),
        IN_SCRATCH(the_palette_just_written_is_the_one_used),
        IN_SCRATCH(a_palette_does_not_change_under_the_textures_that_share_it),
        IN_SCRATCH(a_batch_that_cannot_be_done_writes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
