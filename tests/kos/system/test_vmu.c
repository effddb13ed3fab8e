/* With an argument, this is a program that saves to a card which --vmu keeps. */
#include "harness.h"
#include "shell.h"

#include <kos.h>

#include <errno.h>

static char self[PATH_MAX];
static uint8_t bytes[200 * 512];

static maple_device_t *card(void)
{
    return maple_enum_type(0, MAPLE_FUNC_MEMCARD);
}

static vmu_pkg_t sample_package(void)
{
    static uint8_t icon[512] = { 0x12 };
    return (vmu_pkg_t){ .desc_short = "Short",
                        .desc_long = "Long",
                        .app_id = "APP",
                        .icon_cnt = 1,
                        .icon_data = icon,
                        .data_len = 4,
                        .data = (const uint8_t *)"data" };
}

TEST(a_package_has_the_file_managers_layout)
{
    /* The published check value of this checksum. */
    assert_int_equal(net_crc16ccitt((const uint8_t *)"123456789", 9, 0), 0x31C3);

    vmu_pkg_t package = sample_package(), parsed;
    uint8_t *built;
    int size;
    assert_int_equal(vmu_pkg_build(&package, &built, &size), 0);
    assert_int_equal(size, 0x80 + 512 + 4);
    assert_memory_equal(built, "Short           Long    ", 24);
    assert_memory_equal(built + 0x30, "APP\0", 4);
    assert_true(built[0x40] == 1 && built[0x48] == 4 && built[0x80] == 0x12);

    assert_int_equal(vmu_pkg_parse(built, &parsed), 0);
    assert_true(parsed.data == built + 0x280 && parsed.data_len == 4);
    assert_true(vmu_pkg_parse(built, (size_t)size - 1, &parsed) < 0);
    built[size - 1] ^= 1;
    assert_true(vmu_pkg_parse(built, (size_t)size, &parsed) < 0);
    free(built);
}

TEST(an_icon_comes_from_a_ico_file)
{
    uint8_t file[22 + 40 + 64 + 512 + 128] = { [2] = 1, [4] = 1, [22] = 40, [26] = 32, [36] = 4 };
    file[62 + 4 * 3 + 2] = 0xFF;     /* colour 3 is red */
    file[126 + 31 * 16] = 0x30;      /* the last row is the top one */
    file[126 + 512 + 31 * 4] = 0x20; /* whose third pixel is transparent */
    FILE *stream = fopen("/ram/icon", "wb");
    REQUIRE(stream && fwrite(file, sizeof file, 1, stream) == 1 && fclose(stream) == 0);

    vmu_pkg_t package = { .icon_cnt = 3, .icon_data = bytes };
    assert_int_equal(vmu_pkg_load_icon(&package, "/ram/icon"), 0);
    assert_int_equal(package.icon_cnt, 1);
    assert_int_equal(package.icon_pal[bytes[0] >> 4], 0xFF00);
    assert_int_equal(package.icon_pal[bytes[0] & 15], 0xF000);
    assert_int_equal(package.icon_pal[bytes[1] >> 4], 0);
}

TEST(a_file_gains_and_loses_its_header)
{
    vmu_pkg_t package = sample_package();
    file_t file = fs_open("/vmu/a1/LONGER_THAN_TWELVE", O_WRONLY);
    assert_true(fs_write(file, "level 3", 8) == 8 && fs_vmu_set_header(file, &package) == 0);
    assert_int_equal(vmufs_free_blocks(card()), 200);
    assert_int_equal(fs_close(file), 0);
    assert_int_equal(vmufs_free_blocks(card()), 197);

    char text[8];
    FILE *stream = fopen("/vmu/a1/LONGER_THAN_", "rb");
    REQUIRE(stream && fread(text, 8, 1, stream) == 1 && fclose(stream) == 0);
    assert_string_equal(text, "level 3");
    file = fs_open("/vmu/A1/LONGER_THAN_", O_RDONLY | O_META);
    assert_int_equal(fs_total(file), 3 * 512);
    assert_memory_equal(fs_mmap(file), "Short", 5);
    fs_close(file);

    file = fs_open("/vmu/a1", O_RDONLY | O_DIR);
    assert_true(fs_readdir(file) && fs_readdir(file) && fs_readdir(file)->size == 3 * 512);
    fs_close(file);
    assert_true(fs_open("/vmu/b1/SAVE", O_WRONLY) < 0 && fs_open("/vmu/a2/SAVE", O_WRONLY) < 0);
    assert_int_equal(fs_unlink("/vmu/a1/LONGER_THAN_"), 0);
    assert_int_equal(vmufs_free_blocks(card()), 200);
}

TEST(a_save_that_does_not_fit_leaves_the_old_one)
{
    assert_int_equal(vmufs_write(card(), "OTHER", bytes, 198 * 512, 0), 0);
    assert_int_equal(vmufs_write(card(), "SAVE", strcpy((char *)bytes, "old"), 4, 0), 0);
    assert_int_equal(vmufs_write(card(), "SAVE", bytes, 4, 0), -2);

    FILE *stream = fopen("/vmu/a1/SAVE", "wb");
    REQUIRE(stream && fwrite(memset(bytes, 'n', 1025), 1025, 1, stream) == 1);
    assert_true(fclose(stream) == EOF && errno == ENOSPC);
    void *kept;
    int size;
    assert_int_equal(vmufs_read(card(), "SAVE", &kept, &size), 0);
    assert_true(size == 512 && !strcmp(kept, "old"));
    free(kept);
    assert_int_equal(vmufs_write(card(), "SAVE", bytes, 1024, VMUFS_OVERWRITE), 0);
    assert_true(vmufs_delete(card(), "SAVE") == 0 && vmufs_delete(card(), "OTHER") == 0);
}

static int count_up(const char *name, const char *ending)
{
    char path[64], count = '0';
    snprintf(path, sizeof path, "/vmu/a1/%s", name);
    file_t file = fs_open(path, O_RDWR | O_META);
    fs_read(file, &count, 1);
    count = count ? (char)(count + 1) : '1';
    fs_seek(file, 0, SEEK_SET);
    fs_write(file, &count, 1);
    printf("count %c\n", count);
    if (ending && !strcmp(ending, "dies"))
        arch_abort();
    if (ending)
        arch_exit();
    return fs_close(file) != 0 || vmufs_write(card(), "../out", &count, 1, VMUFS_OVERWRITE) != 0;
}

static int leave_a_stream_open(const char *ending)
{
    const char *path = "/vmu/a1/OPEN";
    FILE *stream = strcmp(ending, "syncs") != 0
                       ? fopen(path, "w")
                       : fdopen(open(path, O_WRONLY | O_TRUNC | O_SYNC), "w");
    if (!stream || fputs(ending, stream) < 0)
        return 1;
    if (!strcmp(ending, "reboots"))
        arch_reboot();
    return 0;
}

TEST(exit_saves_an_open_stream_and_a_reboot_does_not)
{
    assert_shell(0, "pvrsim run --vmu card '%s' OPEN returns", self);
    assert_output_lacks("never closed");
    assert_shell(0, "pvrsim run --vmu card '%s' OPEN reboots", self);
    assert_output_has("never closed");
    assert_shell(0, "head -c 7 card/OPEN && rm -r card");
    assert_string_equal(shell_output(), "returns");

    assert_shell(0, "pvrsim run --vmu card '%s' OPEN syncs", self);
    assert_shell(0, "head -c 5 card/OPEN && rm -r card");
    assert_string_equal(shell_output(), "syncs");
}

TEST(a_folder_keeps_whole_saves_between_runs)
{
    assert_shell(0, "pvrsim run '%s' SAVE && pvrsim run '%s' SAVE && test -z \"$(ls)\"", self,
                 self);
    assert_output_lacks("count 2");

    assert_shell(0, "pvrsim run --vmu 'my card' '%s' SAVE", self);
    assert_shell(3, "pvrsim run --vmu 'my card' '%s' SAVE dies", self);
    assert_shell(0, "pvrsim run --vmu 'my card' '%s' SAVE forgets", self);
    assert_output_has("never closed");
    assert_shell(
        0, "pvrsim run --vmu 'my card' '%s' SAVE && LC_ALL=C ls . 'my card' && wc -c my*/SAVE",
        self);
    assert_output_has("count 2");
    assert_output_has(".:\nmy card\n\nmy card:\n%2E.%2Fout\nSAVE\n512 ");

    assert_shell(0, "head -c 200000 /dev/zero >'my card/HUGE'");
    assert_shell(3, "pvrsim run --vmu 'my card' '%s' HUGE", self);
    assert_output_has("is not replaced");
    assert_shell(0, "test $(wc -c <'my card/HUGE') = 200000");
}

TEST(text_wraps_in_its_area_of_the_screen)
{
    static const uint8_t glyphs[] = { ['a'] = 0x90, ['b'] = 0xF0 };
    const vmufb_font_t font = { .w = 2, .h = 2, .stride = 1, .fontdata = glyphs };
    vmufb_t buffer = { 0 };
    vmufb_print_string_into(&buffer, &font, 4, 1, 4, 5, 1, "abb\nb");
    const uint8_t *rows = (const uint8_t *)buffer.data;
    const uint8_t expected[] = { 0, 0x0B, 0x07, 0, 0x0C, 0x0C, 0, 0 };
    for (size_t y = 0; y < sizeof expected; y++)
        assert_int_equal(rows[6 * y], expected[y]);
    assert_int_equal(vmu_draw_lcd(card(), rows), MAPLE_EOK);
    assert_int_equal(vmu_draw_lcd(maple_enum_dev(0, 0), rows), MAPLE_EINVALID);
}

int main(int argc, char **argv)
{
    if (argc > 1)
        return !strcmp(argv[1], "OPEN") ? leave_a_stream_open(argv[2]) : count_up(argv[1], argv[2]);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_package_has_the_file_managers_layout),
        cmocka_unit_test(an_icon_comes_from_a_ico_file),
        cmocka_unit_test(a_file_gains_and_loses_its_header),
        cmocka_unit_test(a_save_that_does_not_fit_leaves_the_old_one),
        cmocka_unit_test(exit_saves_an_open_stream_and_a_reboot_does_not),
        cmocka_unit_test(a_folder_keeps_whole_saves_between_runs),
        cmocka_unit_test(text_wraps_in_its_area_of_the_screen),
    };
    return !realpath(argv[0], self) ||
           cmocka_run_group_tests(tests, shell_enter_scratch, shell_leave_scratch);
}
