/* A file system of the program's own, which has one file of up to 16 bytes. */
#include "harness.h"

#include <kos.h>

#include <errno.h>

static char stored[16];
static size_t stored_size, position;
static int open_files;

static void *own_open(vfs_handler_t *system __unused, const char *path, int mode)
{
    errno = ENOENT;
    if (strcmp(path, mode & O_DIR ? "" : "/one") != 0)
        return NULL;
    stored_size = mode & O_TRUNC ? 0 : stored_size;
    position = 0;
    open_files++;
    return stored;
}

static int own_close(void *file __unused)
{
    open_files--;
    return 0;
}

/* A byte at a time, as a handler may. */
static ssize_t own_read(void *file __unused, void *bytes, size_t size __unused)
{
    if (position == stored_size)
        return 0;
    *(char *)bytes = stored[position++];
    return 1;
}

static ssize_t own_write(void *file __unused, const void *bytes, size_t size __unused)
{
    if (position == sizeof stored)
        return -1;
    stored[position++] = *(const char *)bytes;
    stored_size = position > stored_size ? position : stored_size;
    return 1;
}

static const dirent_t *own_readdir(void *folder __unused)
{
    static const dirent_t entry = { .size = 5, .name = "one" };
    return position++ ? NULL : &entry;
}

static vfs_handler_t own = {
    .nmmgr = { "/pack", 0, 0x10000, 0, NMMGR_TYPE_VFS, NMMGR_LIST_INIT },
    .open = own_open,
    .close = own_close,
    .read = own_read,
    .write = own_write,
    .readdir = own_readdir,
};

static int write_text(const char *mode, long offset, const char *text)
{
    FILE *stream = fopen("/pack/one", mode);
    REQUIRE(stream && fseek(stream, offset, SEEK_SET) == 0 && fputs(text, stream) >= 0);
    return fclose(stream);
}

TEST(its_files_are_written_read_and_listed)
{
    assert_int_equal(nmmgr_handler_add(&own.nmmgr), 0);
    assert_int_equal(write_text("w", 0, "abc"), 0);
    assert_int_equal(write_text("a", 0, "de"), 0);
    assert_int_equal(write_text("r+", 1, "B"), 0);
    assert_string_equal(stored, "aBcde");

    void *bytes;
    assert_int_equal(fs_load("/pack/one", &bytes), 5);
    assert_memory_equal(bytes, "aBcde", 5);
    free(bytes);
    assert_true(fs_open("/pack/two", O_RDONLY) < 0 && errno == ENOENT);

    file_t folder = fs_open("/pack", O_RDONLY | O_DIR);
    assert_true(fs_readdir(folder) && fs_readdir(folder));
    assert_string_equal(fs_readdir(folder)->name, "one");
    fs_close(folder);

    assert_int_equal(write_text("w", 0, "more than it has room for"), EOF);
    assert_int_equal(nmmgr_handler_remove(&own.nmmgr), 0);
    assert_int_equal(nmmgr_handler_remove(&own.nmmgr), -1);
    assert_true(fs_open("/pack/one", O_RDONLY) < 0);
    assert_int_equal(open_files, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(its_files_are_written_read_and_listed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
