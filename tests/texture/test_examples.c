/* `pvrsim demo`, the examples, and dctex as a user builds with it. */
#include "harness.h"
#include "shell.h"
#include "support/picture.h"

static struct picture load(const char *path)
{
    struct picture picture = { 0 };
    struct failure failure;
    REQUIRE(picture_load(&picture, path, &failure));
    return picture;
}

static void save_pattern(const char *path, uint32_t width, uint32_t height, uint32_t alpha)
{
    struct picture picture;
    struct failure failure;
    REQUIRE(picture_create(&picture, width, height, &failure));
    for (uint32_t i = 0; i < width * height; i++)
        picture.argb[i] = i % width < width / 2 ? 0xFFFF00FF : alpha << 24 | 0x00FF00;
    REQUIRE(picture_save_png(&picture, PICTURE_RGBA, path, &failure));
    picture_free(&picture);
}

static uint32_t count_pixels(const char *path, uint32_t argb)
{
    struct picture picture = load(path);
    uint32_t count = 0;
    for (uint32_t i = 0; i < picture.width * picture.height; i++)
        count += picture.argb[i] == argb;
    picture_free(&picture);
    return count;
}

TEST(each_example_is_clean_and_the_same_early_and_late)
{
    const char *const names[] = { "showcase", "palettes", "video", "readback" };
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        assert_shell(0, "pvrsim demo --list | grep '^%s '", names[i]);
        assert_shell(0,
                     "pvrsim demo %s --headless --strict --frames 6 --golden %s --at 2,6 --update",
                     names[i], names[i]);
        assert_shell(0,
                     "pvrsim demo %s --headless --strict --frames 6 --golden %s --at 2,6 "
                     "--render late",
                     names[i], names[i]);
        assert_shell(1, "pvrsim diff %s/frame-000002.png %s/frame-000006.png", names[i], names[i]);
    }
}

TEST(the_examples_do_what_they_say_and_end_on_start)
{
    const char *const lines[][2] = {
        { "palettes", "4 bank loads, 2 bakes" },
        { "video", "0 stalls" },
        { "readback", "20 frames, the ball found where it was in 17, 0 stalls" },
    };
    shell_write_file("pad.txt", "21 press start\n");
    for (size_t i = 0; i < COUNT_OF(lines); i++) {
        assert_shell(0, "pvrsim demo %s --headless --strict --input pad.txt >out.txt", lines[i][0]);
        assert_shell(0, "grep -Fx '%s' out.txt", lines[i][1]);
    }
    shell_write_file("pad.txt", "3 press start\n");
    assert_shell(0, "pvrsim demo --headless --strict --input pad.txt");
}

TEST(the_example_of_mistakes_fails)
{
    assert_shell(1, "pvrsim demo mistakes --headless --frames 2");
    assert_output_has("mistakes.c:");
}

TEST(the_users_image_is_shown)
{
    save_pattern("my picture.png", 200, 120, 255);
    assert_shell(0, "pvrsim demo --image 'my picture.png' --headless --strict --frames 1 "
                    "--screenshot shot.png");
    assert_int_equal(count_pixels("shot.png", 0xFFFF00FF), 100 * 120);
    assert_int_equal(count_pixels("shot.png", 0xFF00FF00), 100 * 120);

    save_pattern("large.png", 1024, 1024, 0);
    assert_shell(
        0, "pvrsim demo --image large.png --headless --strict --frames 1 --screenshot shot.png");
    assert_in_range(count_pixels("shot.png", 0xFFFF00FF), 103 * 208, 104 * 208);
    assert_int_equal(count_pixels("shot.png", 0xFF00FF00), 0);
}

TEST(bad_usage_is_named)
{
    save_pattern("wide.png", 1025, 8, 255);
    assert_shell(2, "pvrsim demo --image wide.png");
    assert_output_has("wide.png is too large: it is 1025x8");
    shell_write_file("text.png", "not a picture\n");
    assert_shell(2, "pvrsim demo --image text.png");
    assert_output_has("text.png");
    assert_shell(2, "pvrsim demo --image missing.png");
    assert_output_has("No such file");
    assert_shell(2, "pvrsim demo nonesuch");
    assert_output_has("--list");
    assert_shell(2, "pvrsim demo video --image wide.png");
    assert_shell(2, "pvrsim demo video palettes");
}

TEST(the_manuals_first_program_builds_and_passes)
{
    assert_shell(0, "awk '/^```c$/ { on = 1; next } on && /^```/ { exit } on' "
                    "\"$SOURCE/docs/dctex.md\" >hero.c");
    assert_shell(
        0,
        "pvrsim cc -Wall -Wextra -Werror hero.c -o hero && pvrsim run --headless --strict ./hero");
    assert_output_has("index 42");
}

TEST(a_finding_names_the_texture_by_its_label)
{
    shell_write_file("spoil.c",
                     "#include <dctex/dctex.h>\n"
                     "int main(void) {\n"
                     "    pvr_init_defaults();\n"
                     "    dctex_context *ctx = dctex_context_create(NULL);\n"
                     "    dctex_texture *t = dctex_texture_create(ctx, DCTEX_TARGET_2D);\n"
                     "    dctex_texture_set_label(t, \"brick wall\");\n"
                     "    dctex_texture_storage(t, 1, DCTEX_FORMAT_RGB565, 8, 8);\n"
                     "    dctex_scene_begin(ctx, NULL);\n"
                     "    pvr_list_begin(PVR_LIST_TR_POLY);\n"
                     "    dctex_draw_quad(ctx, &(dctex_quad){ .texture = t });\n"
                     "    sq_set16(dctex_texture_vram_pointer(t, 0), 1, 128);\n"
                     "    return dctex_context_destroy(ctx);\n"
                     "}\n");
    assert_shell(1, "pvrsim cc spoil.c -o spoil && pvrsim run --headless ./spoil");
    assert_output_has("brick wall");
    assert_output_has("spoil.c:10");
}

TEST(the_headers_compile_as_c_and_cxx)
{
    assert_shell(
        0, "for h in \"$SOURCE\"/include/dctex/*.h; do echo \"#include <dctex/${h##*/}>\" "
           ">\"${h##*/}.c\"; done; flags='-fsyntax-only -Wall -Wextra -Werror'; "
           "pvrsim cc -std=c11 -Wpedantic $flags *.h.c && pvrsim c++ -x c++ $flags dctex.h.c");
}

TEST(sprites_go_from_pngs_to_the_screen_at_their_true_size)
{
    shell_write_file("pad.txt", "4 press start\n");
    assert_shell(0,
                 "cp -R \"$SOURCE\"/examples/sprites game && cd game && pvrsim make >/dev/null && "
                 "pvrsim run --headless --strict --input ../pad.txt --screenshot ../shot.png "
                 "build-pvrsim/sprites.elf");
    assert_output_has("bank loads: 1, stalls: 0");

    /* It has walked for three frames, and its feet are on the ground. The screen is dithered. */
    struct picture robot = load("game/art/robot.png"), shot = load("shot.png");
    for (uint32_t i = 0; i < robot.width * robot.height; i++) {
        uint32_t wanted = robot.argb[i];
        uint32_t shown =
            shot.argb[(360 - robot.height + i / robot.width) * 640 + 58 + i % robot.width];
        for (uint32_t shift = 0; wanted >> 24 && shift < 24; shift += 8)
            assert_true(abs((int)(wanted >> shift & 255) - (int)(shown >> shift & 255)) <= 8);
    }
    assert_int_equal(shot.argb[360 * 640 + 58], shot.argb[360 * 640 + 2]);
    picture_free(&robot);
    picture_free(&shot);
}

TEST(a_path_gives_a_texture_its_size_name_and_palette_or_says_why_not)
{
    shell_write_file(
        "load.c",
        "#include <dctex/dctex.h>\n"
        "#include <stdio.h>\n"
        "int main(int argc, char **argv) {\n"
        "    pvr_init_defaults();\n"
        "    dctex_context *ctx = dctex_context_create(NULL);\n"
        "    dctex_scene_begin(ctx, NULL);\n"
        "    pvr_list_begin(PVR_LIST_TR_POLY);\n"
        "    for (int i = 1; i < argc; i++) {\n"
        "        dctex_texture *t;\n"
        "        if (dctex_texture_load(ctx, argv[i], &t) ||\n"
        "            dctex_draw_quad(ctx, &(dctex_quad){ .texture = t, .x = 64 * i }))\n"
        "            puts(dctex_error_detail(ctx));\n"
        "        else\n"
        "            printf(\"%s %d;\\n\", dctex_texture_label(t), (int)dctex_texture_height(t));\n"
        "    }\n"
        "    return dctex_context_destroy(ctx);\n"
        "}\n");
    save_pattern("in.png", 24, 10, 0);
    assert_shell(
        0, "mkdir cd && for name in a.pvr b.tex c.kmg d.dt bare.dt; do "
           "pvrsim encode in.png -o cd/$name --pad -f pal4 --quiet; done && gzip cd/c.kmg && "
           "rm cd/bare.dt.pal && echo JASC-PAL > cd/bare.pal && "
           "printf 'PVRT\\210\\0\\0\\0\\1\\1\\0\\0\\10\\0\\10\\0\\r\\n%%0127d' 0 > cd/text.pvr && "
           "pvrsim cc load.c && pvrsim run --headless --strict --cd cd --screenshot shot.png "
           "./a.out /cd/a.pvr /cd/b.tex /cd/c.kmg.gz /cd/d.dt /cd/bare.dt /cd/none /cd/text.pvr");
    assert_output_has("a.pvr 10;\nb.tex 10;\nc.kmg.gz 10;\nd.dt 10;\nindices need a palette");
    assert_output_has("/cd/none: there is no such file");
    assert_output_has("/cd/text.pvr: damaged by text-mode writing");
    assert_int_equal(count_pixels("shot.png", 0xFFFF00FF), 4 * 12 * 10);
}

TEST(eviction_logs_nothing_and_leaves_the_log_as_it_was)
{
    shell_write_file(
        "evict.c", "#include <dctex/dctex.h>\n"
                   "#include <kos.h>\n"
                   "int main(void) {\n"
                   "    static uint16_t texels[128 * 128];\n"
                   "    pvr_init_defaults();\n"
                   "    dctex_context *ctx = dctex_context_create(NULL);\n"
                   "    for (int i = 0; i < 60; i++) {\n"
                   "        int side = i % 7 == 6 ? 128 : 16 << i % 3;\n"
                   "        dctex_texture_image(dctex_texture_create(ctx, DCTEX_TARGET_2D), 0,\n"
                   "                            DCTEX_FORMAT_RGB565, false, side, side, texels);\n"
                   "    }\n"
                   "    dbglog(DBG_INFO, \"done\\n\");\n"
                   "    return !dctex_context_counter(ctx, DCTEX_COUNTER_EVICTIONS);\n"
                   "}\n");
    assert_shell(0,
                 "pvrsim cc evict.c && pvrsim run --headless --heap-limit 80K ./a.out 2>/dev/null");
    assert_string_equal(shell_output(), "done\n");
}

/* An optimiser moves the use of a result to where the program needs it, past other failures. */
TEST(only_dropped_failures_are_reported_however_the_program_is_optimised)
{
    shell_write_file("drop.c",
                     "#include <dctex/dctex.h>\n"
                     "#include <stdio.h>\n"
                     "int main(int argc, char **argv) {\n"
                     "    dctex_context *ctx = dctex_context_create(NULL);\n"
                     "    dctex_result first = dctex_context_wait(ctx);\n"
                     "    dctex_result second = dctex_scene_finish(ctx);\n"
                     "    dctex_texture *t = dctex_texture_create(ctx, DCTEX_TARGET_2D);\n"
                     "    dctex_texture_unbind(t);\n"
                     "    if (argc > 1)\n"
                     "        printf(\"%s %d %d\\n\", argv[1], first, second);\n"
                     "}\n");
    for (int level = 0; level <= 2; level += 2) {
        assert_shell(1,
                     "pvrsim cc -O%d -Wall -Wextra -Werror drop.c && "
                     "pvrsim run --headless --strict ./a.out used",
                     level);
        assert_output_has("drop.c:8: warning: dctex_texture_unbind() failed: the texture is null, "
                          "after dctex_texture_create() failed: the context is null, after "
                          "dctex_context_create() failed: call pvr_init() first");
        assert_output_lacks("drop.c:5");
        assert_output_lacks("drop.c:6");
    }
}

TEST(every_call_with_a_result_is_watched)
{
    assert_shell(
        0, "cd \"$SOURCE\"/include/dctex && "
           "sed -n 's/^DCTEX_API dctex_result \\([a-z_]*\\)(.*/\\1/p' *.h | "
           "while read -r call; do grep -q \"DCTEX_WATCH($call,\" watch.h || echo $call; done");
    assert_string_equal(shell_output(),
                        "dctex_check_errors\ndctex_check_format_support\ndctex_result_used\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        IN_SCRATCH(each_example_is_clean_and_the_same_early_and_late),
        IN_SCRATCH(the_examples_do_what_they_say_and_end_on_start),
        IN_SCRATCH(the_example_of_mistakes_fails),
        IN_SCRATCH(the_users_image_is_shown),
        IN_SCRATCH(bad_usage_is_named),
        IN_SCRATCH(the_manuals_first_program_builds_and_passes),
        IN_SCRATCH(a_finding_names_the_texture_by_its_label),
        IN_SCRATCH(the_headers_compile_as_c_and_cxx),
        IN_SCRATCH(sprites_go_from_pngs_to_the_screen_at_their_true_size),
        IN_SCRATCH(a_path_gives_a_texture_its_size_name_and_palette_or_says_why_not),
        IN_SCRATCH(eviction_logs_nothing_and_leaves_the_log_as_it_was),
        IN_SCRATCH(only_dropped_failures_are_reported_however_the_program_is_optimised),
        IN_SCRATCH(every_call_with_a_result_is_watched),
    };
    return cmocka_run_group_tests_name("examples", tests, NULL, NULL);
}
