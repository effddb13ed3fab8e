/* Mounts are options of a run, so most of these tests run in a second process, under pvrsim. */
#include "harness.h"
#include "shell.h"

#include <kos.h>
#include <zlib/zlib.h>

#include <dirent.h>
#include <errno.h>

static char self[PATH_MAX];

/* The same files: as a romdisk folder, as a CD and as an image. */
static const char *const read_only[] = { "/rd", "/cd", "/image" };

static const char *in(const char *mount, const char *name)
{
    static char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/%s", mount, name);
    return path;
}

/* Or the name of the error. */
static const char *text_of(const char *path)
{
    static char text[64];
    FILE *file = fopen(path, "r");
    if (!file)
        return strerrorname_np(errno);
    text[fread(text, 1, sizeof text - 1, file)] = '\0';
    fclose(file);
    return text;
}

static const char *names_in(const char *path)
{
    static char names[256];
    DIR *folder = opendir(path);
    if (!folder)
        return strerrorname_np(errno);
    size_t length = 0;
    names[0] = '\0';
    for (const struct dirent *entry; (entry = readdir(folder));)
        length += (size_t)snprintf(names + length, sizeof names - length, "%s%s", entry->d_name,
                                   entry->d_type == DT_DIR ? "/" : ",");
    closedir(folder);
    return names;
}

TEST(read_only_mounts_ignore_letter_case)
{
    for (size_t i = 0; i < COUNT_OF(read_only); i++) {
        const char *mount = read_only[i];
        assert_string_equal(text_of(in(mount, "Level One/Map.TXT")), "north");
        assert_string_equal(text_of(in(mount, "LEVEL ONE//./map.txt")), "north");
        assert_string_equal(text_of(in(mount + 1, "level one/../twin")), "small");
        assert_string_equal(text_of(in(mount, "TWIN")), "capital");
        assert_string_equal(text_of(in(mount, "empty")), "");
        assert_string_equal(text_of(in(mount, "absent")), "ENOENT");
        assert_string_equal(text_of(in(mount, "twin/below")), "ENOENT");
        assert_string_equal(text_of(in(mount, "level one")), "ENOENT");
    }
    assert_string_equal(text_of("/RD/twin"), "small");
    assert_string_equal(text_of("/pc/Saved"), "game");
    assert_string_equal(text_of("/pc/saved"), "ENOENT");
}

TEST(every_door_leads_to_the_same_file)
{
    for (size_t i = 0; i < COUNT_OF(read_only); i++) {
        const char *path = in(read_only[i], "level one/map.txt");
        char text[8] = "";
        struct stat status;
        assert_true(stat(path, &status) == 0 && S_ISREG(status.st_mode) && status.st_size == 5);
        assert_true(access(path, R_OK) == 0 && access(path, W_OK) != 0);

        file_t file = fs_open(path, O_RDONLY);
        assert_true(fs_total(file) == 5 && fs_seek(file, -3, SEEK_END) == 2);
        assert_true(fs_read(file, text, 7) == 3 && fs_tell(file) == 5 && !strcmp(text, "rth"));
        assert_int_equal(fs_seek(file, 1000, SEEK_SET), 5);
        const char *mapped = fs_mmap(file);
        assert_int_equal(fs_close(file), 0);
        if (!strcmp(read_only[i], "/cd"))
            assert_null(mapped);
        else
            assert_memory_equal(mapped, "north", 5);

        int descriptor = open(path, O_RDONLY);
        assert_true(read(descriptor, text, 7) == 5 && write(descriptor, "x", 1) < 0);
        close(descriptor);
        void *loaded;
        assert_true(fs_load(path, &loaded) == 5 && !memcmp(loaded, "north", 5));
        free(loaded);

        gzFile packed = gzopen(in(read_only[i], "level one/A-VERY-LONG-NAME.gz"), "rb");
        assert_true(gzread(packed, text, 7) == 6 && !memcmp(text, "packed", 6));
        gzclose(packed);

        FILE *stream = fopen(in(read_only[i], "twin"), "rb");
        REQUIRE(stream && fseek(stream, 9, SEEK_CUR) == 0 && ftell(stream) == 5);
        fclose(stream);
        assert_true(stat(in(read_only[i], "level one"), &status) == 0 && status.st_size == -1);
    }
}

TEST(folders_are_listed_in_order)
{
    assert_string_equal(names_in("/rd"), "./../!first,Level One/TWIN,empty,twin,");
    assert_string_equal(names_in("/image/"), "./../!first,Level One/TWIN,empty,twin,");
    assert_string_equal(names_in("/cd/level one"), "./../Map.TXT,a-very-long-name.gz,");
    assert_string_equal(names_in("/"), "cd/dev/image/pc/ram/rd/vmu/");
    assert_string_equal(names_in("/image/twin"), "ENOENT");

    file_t folder = fs_open("/cd", O_RDONLY | O_DIR);
    assert_string_equal(fs_readdir(folder)->name, ".");
    assert_string_equal(fs_readdir(folder)->name, "..");
    assert_string_equal(fs_readdir(folder)->name, "!first");
    const dirent_t *entry = fs_readdir(folder);
    assert_true(!strcmp(entry->name, "Level One") && entry->size == -1 && entry->attr == O_DIR);
    assert_int_equal(fs_readdir(folder)->size, 7);
    assert_int_equal(fs_rewinddir(folder), 0);
    assert_string_equal(fs_readdir(folder)->name, ".");
    fs_close(folder);
    assert_null(fs_readdir(folder));

    struct dirent **entries;
    assert_int_equal(scandir("/cd/level one", &entries, NULL, alphasort), 4);
    assert_string_equal(entries[3]->d_name, "a-very-long-name.gz");
    for (int i = 0; i < 4; i++)
        free(entries[i]);
    free(entries);
}

TEST(relative_paths_follow_the_working_folder)
{
    assert_string_equal(fs_getwd(), "/");
    assert_int_equal(fs_chdir("/image/level one"), 0);
    assert_string_equal(fs_getwd(), "/image/level one");
    assert_string_equal(text_of("map.txt"), "north");
    assert_string_equal(text_of("../../cd/twin"), "small");
    assert_string_equal(text_of("../../outside"), "ENOENT");
    assert_int_equal(fs_chdir("nowhere"), 0);
    assert_string_equal(text_of("../map.txt"), "north");
    assert_int_equal(chdir("/"), 0);
    assert_string_equal(text_of("outside"), "private");
}

TEST(only_pc_can_be_changed)
{
    for (size_t i = 0; i < COUNT_OF(read_only); i++) {
        bool disc = !strcmp(read_only[i], "/cd");
        assert_true(!fopen(in(read_only[i], "new"), "w") && errno == (disc ? EROFS : EPERM));
        assert_true(!fopen(in(read_only[i], "twin"), "r+") && errno == (disc ? EROFS : EPERM));
        assert_true(remove(in(read_only[i], "twin")) != 0 && errno == (disc ? EINVAL : EROFS));
        assert_int_equal(fs_copy("/pc/Saved", in(read_only[i], "copy")), -2);
        assert_int_not_equal(rename("/pc/Saved", in(read_only[i], "moved")), 0);
        assert_int_not_equal(mkdir(in(read_only[i], "new"), 0777), 0);
    }
    assert_int_equal(fs_mkdir("/pc/my saves"), 0);
    assert_int_equal(fs_copy("/image/twin", "/pc/my saves/1"), 5);
    FILE *file = fopen("/pc/my saves/1", "a");
    REQUIRE(file && fputs("er", file) >= 0 && fclose(file) == 0);
    assert_int_equal(fs_rename("/pc/my saves/1", "/pc/my saves/2"), 0);
    assert_string_equal(text_of("host/my saves/2"), "smaller");
    assert_true(fs_unlink("/pc/my saves/2") == 0 && fs_rmdir("/pc/my saves") == 0);
    assert_string_equal(names_in("host/my saves"), "ENOENT");
}

TEST(no_path_leaves_its_folder)
{
    assert_string_equal(text_of("/rd/../outside"), "ENOENT");
    assert_string_equal(text_of("/pc/../../outside"), "ENOENT");
    assert_string_equal(text_of("/pc/link-in"), "game");
    assert_string_equal(text_of("/pc/link-out"), "EACCES");
    assert_string_equal(text_of("/pc/link-up/outside"), "EACCES");
    assert_null(fopen("/pc/link-up/made", "w"));
    assert_null(fopen("/pc/link-to-nothing", "w"));
    assert_null(fopen("/pc/../made", "w"));
    assert_string_equal(text_of("made"), "ENOENT");
}

static int mount_image(void **state __unused)
{
    void *image;
    return fs_load("files.img", &image) < 0 || fs_romdisk_mount("/image", image, true);
}

static int run_mounted_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(read_only_mounts_ignore_letter_case),
        cmocka_unit_test(every_door_leads_to_the_same_file),
        cmocka_unit_test(folders_are_listed_in_order),
        cmocka_unit_test(relative_paths_follow_the_working_folder),
        cmocka_unit_test(only_pc_can_be_changed),
        cmocka_unit_test(no_path_leaves_its_folder),
    };
    return cmocka_run_group_tests(tests, mount_image, NULL);
}

TEST(mounted_folders_and_images)
{
    assert_shell(0, "mkdir -p host 'my files/Level One' && printf private >outside && cd host &&"
                    "printf game >Saved && ln -s Saved link-in && ln -s ../outside link-out &&"
                    "ln -s .. link-up && ln -s ../made link-to-nothing && cd '../my files' &&"
                    "printf small >twin && printf capital >TWIN && touch empty !first &&"
                    " cd Level* &&"
                    "printf north >Map.TXT && printf packed | gzip >a-very-long-name.gz");
    assert_shell(0, "pvrsim make --genromfs -f files.img -d 'my files' -a 32");
    assert_shell(0, "pvrsim run --headless --romdisk 'my files' --cd 'my files' --pc host '%s' in",
                 self);
    assert_output_has("only_pc_can_be_changed");
}

/* From the format's description: a volume "v" whose root holds the file "a", and a link to it. */
static const char small_image[128] = "-rom1fs-\0\0\0\x70\0\0\0\0"
                                     "v\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
                                     "\0\0\0\x52\0\0\0\0\0\0\0\x02\0\0\0\0"
                                     "a\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
                                     "hi\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
                                     "\0\0\0\0\0\0\0\x20\0\0\0\0\0\0\0\0"
                                     "b";

TEST(an_image_is_mounted_and_unmounted)
{
    assert_int_equal(fs_romdisk_mount("/disk", (const uint8_t *)"no image at all", false), -2);
    assert_int_equal(fs_romdisk_mount("/disk", (const uint8_t *)small_image, false), 0);
    assert_int_equal(fs_romdisk_mount("/disk", (const uint8_t *)small_image, false), 0);
    assert_int_equal(fs_romdisk_unmount("/disk"), 0);
    assert_string_equal(text_of("/disk/A"), "hi");
    assert_string_equal(text_of("/disk/b"), "ENOENT");
    assert_int_equal(fs_romdisk_unmount("/disk"), 0);
    assert_string_equal(text_of("/disk/a"), "ENOENT");
    assert_string_equal(text_of("/cd/a"), "ENOENT");
}

TEST(a_damaged_image_never_gives_bytes_from_beyond_it)
{
    uint64_t seed = 5;
    for (int round = 0; round < 2000; round++) {
        uint8_t *image = malloc(0x70);
        REQUIRE(image);
        memcpy(image, small_image, 0x70);
        for (int i = 0; i < 2; i++)
            image[32 + random_below(&seed, 0x50)] = (uint8_t)random_next(&seed);
        assert_int_equal(fs_romdisk_mount("/disk", image, true), 0);
        names_in("/disk");
        file_t file = fs_open("/disk/a", O_RDONLY);
        if (file != FILEHND_INVALID) {
            assert_true((uint8_t *)fs_mmap(file) + fs_total(file) <= image + 0x70);
            fs_close(file);
        }
        fs_romdisk_unmount("/disk");
    }
}

static void write_text(const char *path, const char *mode, const char *text)
{
    FILE *file = fopen(path, mode);
    REQUIRE(file && fputs(text, file) >= 0 && fclose(file) == 0);
}

TEST(ram_keeps_what_is_written)
{
    write_text("/ram/Notes", "w", "one");
    write_text("/RAM/notes", "a", " two");
    write_text("/ram/NOTES", "r+", "O");
    assert_string_equal(text_of("/ram/notes"), "One two");
    assert_string_equal(names_in("/ram"), "./../Notes,");
    assert_true(mkdir("/ram/folder", 0777) != 0 && errno == EINVAL);

    void *bytes;
    size_t size;
    assert_int_equal(fs_ramdisk_detach("notes", &bytes, &size), 0);
    assert_string_equal(text_of("/ram/notes"), "ENOENT");
    assert_int_equal(fs_ramdisk_attach("moved", bytes, size), 0);
    file_t file = fs_open("/ram/moved", O_RDONLY);
    assert_ptr_equal(fs_mmap(file), bytes);
    assert_true(fs_total(file) == 7 && fs_close(file) == 0 && fs_unlink("/ram/moved") == 0);
}

TEST(a_ram_file_has_one_writer_or_many_readers)
{
    file_t writer = fs_open("/ram/locked", O_WRONLY), copy = fs_dup(writer);
    assert_true(fs_write(writer, "ab", 2) == 2 && fs_close(writer) == 0);
    assert_true(fs_open("/ram/locked", O_RDONLY) < 0);
    assert_true(fs_write(copy, "c", 1) == 1 && fs_close(copy) == 0);

    file_t reader = fs_open("/ram/locked", O_RDONLY);
    assert_string_equal(text_of("/ram/locked"), "abc");
    assert_true(fs_open("/ram/locked", O_WRONLY | O_TRUNC) < 0);
    assert_true(fs_unlink("/ram/locked") != 0 && errno == EBUSY);
    assert_true(fs_close(reader) == 0 && fs_unlink("/ram/locked") == 0);
}

TEST(paths_are_joined_and_normalised)
{
    char path[PATH_MAX] = "/rd/";
    assert_int_equal(fs_path_append(path, "/a", sizeof path), 6);
    assert_int_equal(fs_path_append(path, "b", sizeof path), 8);
    assert_string_equal(path, "/rd/a/b");
    assert_true(fs_path_append(path, "c", 9) == -1 && errno == ENAMETOOLONG);
    assert_string_equal(fs_normalize_path("rd//a/./../../..", path), "/");
}

int main(int argc, char **argv)
{
    if (argc > 1)
        return run_mounted_tests();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(mounted_folders_and_images),
        cmocka_unit_test(an_image_is_mounted_and_unmounted),
        cmocka_unit_test(ram_keeps_what_is_written),
        cmocka_unit_test(a_ram_file_has_one_writer_or_many_readers),
        cmocka_unit_test(paths_are_joined_and_normalised),
        cmocka_unit_test(a_damaged_image_never_gives_bytes_from_beyond_it),
    };
    return !realpath(argv[0], self) ||
           cmocka_run_group_tests(tests, shell_enter_scratch, shell_leave_scratch);
}
