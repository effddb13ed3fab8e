#include "genromfs.h"

#include "../commands.h"
#include "../compile/compiler.h"
#include "kos/fs/romfs.h"
#include "support/array.h"
#include "support/file.h"
#include "support/path.h"
#include "support/table.h"

#include <dirent.h>
#include <endian.h>
#include <errno.h>
#include <fnmatch.h>
#include <getopt.h>
#include <limits.h>
#include <sys/stat.h>
#include <unistd.h>

#define IMAGE_LIMIT (1U << 30)
#define IMAGE_BLOCK 1024U
#define SUMMED_BYTES 512U /* what the image's own checksum covers */

struct packed_file {
    uint64_t key[2]; /* its device and inode */
    size_t header;
};

struct packer {
    TABLE(struct packed_file) files;
    ARRAY(uint8_t) image;
    struct words excluded;
    size_t alignment; /* of a file's data */
    struct failure failure;
};

static size_t round_up(size_t size, size_t unit)
{
    return (size + unit - 1) / unit * unit;
}

/* Zeros, up to that size. */
static bool extend(struct packer *packer, size_t size)
{
    if (size > IMAGE_LIMIT)
        return FAIL(&packer->failure, "the romdisk is larger than the limit of 1 GiB");
    if (!ARRAY_RESERVE(&packer->image, size) || !packer->image.items)
        return FAIL(&packer->failure, "out of memory");
    memset(packer->image.items + packer->image.count, 0, size - packer->image.count);
    packer->image.count = size;
    return true;
}

static uint32_t get_word(const struct packer *packer, size_t offset)
{
    uint32_t word;
    memcpy(&word, packer->image.items + offset, sizeof word);
    return be32toh(word);
}

static void set_word(struct packer *packer, size_t offset, size_t value)
{
    uint32_t word = htobe32((uint32_t)value);
    memcpy(packer->image.items + offset, &word, sizeof word);
}

/* Sets a header's fourth word so that `size` bytes from its start add up to zero. */
static void seal(struct packer *packer, size_t header, size_t size)
{
    uint32_t sum = 0;
    for (size_t offset = 0; offset < size; offset += 4)
        sum += get_word(packer, header + offset);
    set_word(packer, header + 12, get_word(packer, header + 12) - sum);
}

static size_t header_size(const char *name)
{
    return 16 + round_up(strlen(name) + 1, 16);
}

/* `last` is the header before it in its folder, or 0, and becomes the new one. */
static bool add_header(struct packer *packer, size_t *last, const char *name, enum romfs_type type,
                       size_t link, size_t size)
{
    size_t alignment = type == ROMFS_FILE ? packer->alignment : 16;
    size_t end = round_up(packer->image.count + header_size(name), alignment);
    size_t header = end - header_size(name);
    if (!extend(packer, end))
        return false;
    set_word(packer, header, type);
    set_word(packer, header + 4, type != ROMFS_FOLDER ? link : link ? link : end);
    set_word(packer, header + 8, size);
    strcpy((char *)packer->image.items + header + 16, name);
    seal(packer, header, header_size(name));
    if (*last) {
        set_word(packer, *last, get_word(packer, *last) | header);
        seal(packer, *last, header_size((char *)packer->image.items + *last + 16));
    }
    *last = header;
    return true;
}

static bool add_data(struct packer *packer, size_t *last, const char *path, enum romfs_type type,
                     const void *bytes, size_t size)
{
    if (!add_header(packer, last, basename(path), type, 0, size))
        return false;
    size_t start = packer->image.count;
    if (!extend(packer, start + round_up(size, 16)))
        return false;
    memcpy(packer->image.items + start, bytes, size);
    return true;
}

/* A path in the mirror of `pvrsim make` becomes its original's. */
static const char *outside_mirror(const char *path)
{
    const char *root = getenv(COMPILER_COPY_VARIABLE);
    return root && path_is_within(path, root) ? path + strlen(root) : path;
}

/* Two names of one file are two copies in the mirror, so the original says which file this is. */
static struct stat identify(const char *path, const struct stat *status)
{
    char place[PATH_MAX];
    struct stat original;
    bool is_copy = path_absolute(path, place) && lstat(outside_mirror(place), &original) == 0 &&
                   original.st_size == status->st_size &&
                   !memcmp(&original.st_mtim, &status->st_mtim, sizeof original.st_mtim);
    return is_copy ? original : *status;
}

static bool add_file(struct packer *packer, size_t *last, const char *path,
                     const struct stat *status)
{
    struct stat identity = identify(path, status);
    const uint64_t key[2] = { identity.st_dev, identity.st_ino };
    struct packed_file *file = TABLE_ADD(&packer->files, &key);
    if (!file)
        return FAIL(&packer->failure, "out of memory");
    if (file->header)
        return add_header(packer, last, basename(path), ROMFS_HARD_LINK, file->header, 0);

    uint8_t *bytes;
    size_t size;
    if (!file_read(path, IMAGE_LIMIT, &bytes, &size, &packer->failure))
        return false;
    bool added = add_data(packer, last, path, ROMFS_FILE, bytes, size);
    file->header = *last;
    free(bytes);
    return added;
}

static bool add_link(struct packer *packer, size_t *last, const char *path)
{
    char target[PATH_MAX] = "";
    if (readlink(path, target, sizeof target - 1) < 0)
        return FAIL(&packer->failure, "cannot read %s: %s", path, strerror(errno));
    const char *text = outside_mirror(target);
    return add_data(packer, last, path, ROMFS_SYMBOLIC_LINK, text, strlen(text));
}

static bool is_excluded(const struct packer *packer, const char *path)
{
    for (size_t i = 0; i < packer->excluded.count; i++)
        if (fnmatch(packer->excluded.items[i], basename(path), 0) == 0 ||
            fnmatch(packer->excluded.items[i], path, 0) == 0)
            return true;
    return word_matches(basename(path), ". ..");
}

/* `self` is the folder's header; the root has none but its ".". */
static bool add_folder(struct packer *packer, const char *folder, size_t self, size_t parent)
{
    struct dirent **entries;
    int count = scandir(folder, &entries, NULL, alphasort);
    if (count < 0)
        return FAIL(&packer->failure, "cannot read %s: %s", folder, strerror(errno));

    size_t last = 0;
    enum romfs_type dot = self ? ROMFS_HARD_LINK : ROMFS_FOLDER;
    if (!self)
        self = parent = packer->image.count;
    bool added = add_header(packer, &last, ".", dot, self, 0) &&
                 add_header(packer, &last, "..", ROMFS_HARD_LINK, parent, 0);
    struct words paths = { 0 };
    for (int i = 0; i < count; i++) {
        words_format(&paths, "%s/%s", folder, entries[i]->d_name);
        free(entries[i]);
    }
    free(entries);

    for (size_t i = 0; added && i < paths.count; i++) {
        const char *path = paths.items[i];
        struct stat status;
        if (is_excluded(packer, path))
            continue;
        if (lstat(path, &status) != 0)
            added = FAIL(&packer->failure, "cannot read %s: %s", path, strerror(errno));
        else if (S_ISREG(status.st_mode))
            added = add_file(packer, &last, path, &status);
        else if (S_ISLNK(status.st_mode))
            added = add_link(packer, &last, path);
        else if (S_ISDIR(status.st_mode))
            added = add_header(packer, &last, basename(path), ROMFS_FOLDER, 0, 0) &&
                    add_folder(packer, path, last, self);
    }
    words_free(&paths);
    return added;
}

static bool pack(struct packer *packer, const char *folder, const char *volume)
{
    if (!extend(packer, header_size(volume)))
        return false;
    memcpy(packer->image.items, ROMFS_MAGIC, strlen(ROMFS_MAGIC));
    strcpy((char *)packer->image.items + 16, volume);
    if (!add_folder(packer, folder, 0, 0))
        return false;
    size_t size = packer->image.count;
    set_word(packer, 8, size);
    seal(packer, 0, size < SUMMED_BYTES ? size : SUMMED_BYTES);
    return extend(packer, round_up(size, IMAGE_BLOCK));
}

static bool save(struct packer *packer, const char *path)
{
    uint8_t *old = NULL;
    size_t size;
    struct stat status;
    bool same = stat(path, &status) == 0 && S_ISREG(status.st_mode) &&
                file_read(path, packer->image.count, &old, &size, &packer->failure) &&
                size == packer->image.count && !memcmp(old, packer->image.items, size);
    free(old);
    return same || file_write(path, packer->image.items, packer->image.count, &packer->failure);
}

int genromfs_main(int argc, char **argv)
{
    struct packer packer = { .alignment = 16 };
    const char *output = NULL, *folder = ".", *volume = "romdisk";
    bool usable = true;
    for (int option; (option = getopt(argc, argv, "f:d:V:a:A:x:v")) != -1;) {
        if (option == 'f') {
            output = optarg;
        } else if (option == 'd') {
            folder = optarg;
        } else if (option == 'V') {
            volume = optarg;
        } else if (option == 'x') {
            words_add(&packer.excluded, optarg);
        } else if (option == 'a' || option == 'A') {
            /* -A names some files, and aligning all of them does as well. */
            size_t alignment = strtoul(optarg, NULL, 0);
            usable &= alignment >= 16 && alignment <= 65536 && !(alignment & (alignment - 1));
            packer.alignment = alignment > packer.alignment ? alignment : packer.alignment;
        } else {
            usable &= option == 'v';
        }
    }

    int status = EXIT_PASSED;
    if (!usable || !output || optind < argc)
        status = command_error("usage: genromfs -f IMAGE [-d FOLDER] [-x PATTERN]... [-V VOLUME] "
                               "[-a 16|32|...|65536]");
    else if (!pack(&packer, folder, volume) || !save(&packer, output))
        status = command_error("%s", packer.failure.message);
    free(packer.image.items);
    TABLE_RELEASE(&packer.files);
    words_free(&packer.excluded);
    return status;
}
