/* Opening and reloading texture files, palettes and dumps. */
#include "recording.h"

#include "inspect/subject.h"
#include "pvr_sim/vram.h"
#include "support/file.h"
#include "texel/twiddle.h"

static struct inspect_subject subject;
static struct failure failure;

static int clear(void **state)
{
    (void)state;
    inspect_subject_clear(&subject);
    return 0;
}

/* An 8x8 twiddled RGB565 texture of one colour, as Sega's tools write it. */
static void write_pvr(const char *path, uint16_t texel, size_t size)
{
    uint8_t bytes[16 + 128] = { 'P', 'V', 'R', 'T', 136, 0, 0, 0, 1, 1, 0, 0, 8, 0, 8, 0 };
    for (size_t i = 16; i < sizeof bytes; i += 2)
        memcpy(bytes + i, &texel, 2);
    assert_succeeds(file_write(path, bytes, size ? size : sizeof bytes, &failure));
}

static uint32_t first_color(size_t index)
{
    assert_succeeds(inspect_subject_refresh(&subject, &failure));
    REQUIRE(index < subject.catalog.textures.count);
    return inspect_texel_at(&subject.catalog.textures.items[index], 0, 0, 0).argb;
}

TEST(files_join_each_other_and_reload_when_they_change)
{
    uint32_t reloaded;
    write_pvr("red one.PVR", 0xF800, 0);
    write_pvr("blue", 0x001F, 0);
    for (uint32_t i = 0; i < 3; i++)
        assert_succeeds(
            inspect_subject_open(&subject, i == 1 ? "blue" : "red one.PVR", NULL, &failure));
    assert_int_equal(first_color(1), 0xFF0000FF);
    assert_int_equal(subject.catalog.textures.count, 2);
    assert_non_null(inspect_catalog_named(&subject.catalog, "RED ONE.pvr", NULL));
    assert_true(inspect_subject_reload(&subject, &reloaded, &failure) && reloaded == 0);

    write_pvr("blue", 0x07E0, 40);
    assert_false(inspect_subject_reload(&subject, &reloaded, &failure));
    assert_non_null(strstr(failure.message, "blue"));
    assert_int_equal(first_color(1), 0xFF0000FF);
    assert_true(inspect_subject_reload(&subject, &reloaded, &failure) && reloaded == 0);

    write_pvr("blue", 0x07E0, 0);
    assert_true(inspect_subject_reload(&subject, &reloaded, &failure) && reloaded == 1);
    assert_int_equal(first_color(1), 0xFF00FF00);
}

TEST(a_padded_file_has_its_pictures_size_at_every_level)
{
    assert_shell(0, "(printf 'P5 20 3 255 '; head -c 60 /dev/zero) > in.pgm && "
                    "pvrsim encode in.pgm -o a.dt --pad --mipmap");
    assert_succeeds(inspect_subject_open(&subject, "a.dt", NULL, &failure));
    assert_int_equal(first_color(0), 0xFF000000);
    static const uint32_t sizes[][2] = { { 20, 3 }, { 10, 2 }, { 5, 1 },
                                         { 3, 1 },  { 2, 1 },  { 1, 1 } };
    for (uint32_t level = 0; level < COUNT_OF(sizes); level++) {
        struct picture picture;
        assert_succeeds(
            inspect_texture_picture(&subject.catalog.textures.items[0], level, &picture, &failure));
        assert_int_equal(picture.width, sizes[level][0]);
        assert_int_equal(picture.height, sizes[level][1]);
        picture_free(&picture);
    }
}

TEST(what_cannot_be_opened_is_named_and_changes_nothing)
{
    static const char *const cases[][2] = {
        { "absent", "No such file" },     { "folder", "a folder" },
        { "pipe", "not a regular file" }, { "short.bin", "not a capture, a texture file" },
        { "cut.pvrcap", "cut.pvrcap" },
    };
    write_pvr("good.pvr", 0xF800, 0);
    assert_shell(0, "mkdir folder; mkfifo pipe; head -c 8388000 /dev/zero > short.bin; printf "
                    "'\\211PVRCAP\\nxx' > cut.pvrcap");
    assert_succeeds(inspect_subject_open(&subject, "good.pvr", NULL, &failure));
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_false(inspect_subject_open(&subject, cases[i][0], NULL, &failure));
        if (!strstr(failure.message, cases[i][1]))
            fail_msg("%s", failure.message);
        assert_int_equal(first_color(0), 0xFFFF0000);
        assert_int_equal(subject.files.count, 1);
    }
}

TEST(a_texture_in_a_dump_is_found_in_either_order)
{
    static uint8_t vram[PVRSIM_VRAM_SIZE];
    for (uint32_t view32 = 0; view32 < 2; view32++) {
        memset(vram, 0, sizeof vram);
        for (uint32_t i = 0; i < 128 * 128; i++) {
            uint32_t x = i % 128, y = i / 128, address = 0x300020 + 2 * texel_twiddle(x, y, 7);
            uint16_t texel = texel_pack(TEXEL_RGB565, texel_argb(255, 2 * x, 2 * y, 255 - x - y));
            memcpy(vram + (view32 ? sim_to_view32(address) : address), &texel, 2);
        }
        assert_succeeds(file_write("vram.bin", vram, sizeof vram, &failure) &&
                        inspect_subject_open(&subject, "vram.bin", NULL, &failure) &&
                        (!view32 || inspect_subject_swap_view(&subject, &failure)));
        assert_int_equal(first_color(0), 0xFF0000FF);
        const struct inspect_texture *texture = subject.catalog.textures.items;
        assert_int_equal(subject.catalog.textures.count, 1);
        assert_int_equal(texture->address, 0x300020);
        assert_int_equal(texture->width, 128);
        assert_string_equal(describe_layout(&texture->image.layout).text, "RGB565 twiddled");
        assert_int_equal(inspect_map_at(&subject.map, 0x300020)->size, 128 * 128 * 2);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_teardown(files_join_each_other_and_reload_when_they_change, clear),
        cmocka_unit_test_teardown(a_padded_file_has_its_pictures_size_at_every_level, clear),
        cmocka_unit_test_teardown(what_cannot_be_opened_is_named_and_changes_nothing, clear),
        cmocka_unit_test_teardown(a_texture_in_a_dump_is_found_in_either_order, clear),
    };
    return cmocka_run_group_tests(tests, shell_enter_scratch, shell_leave_scratch);
}
