/*
 * The files of the card in slot a1. With --vmu they are read from a folder on first use, and each
 * change is made there before it is made here.
 */
#include "kos/maple/bus.h"
#include "native/native.h"
#include "support/array.h"
#include "support/file.h"
#include "support/text.h"
#include "vmu.h"

#include <dc/vmufs.h>

#include <ctype.h>
#include <dirent.h>
#include <errno.h>

#define DATA_FILE 0x33
#define GAME_FILE 0xCC

struct card_file {
    vmu_dir_t entry;
    uint8_t *bytes;
};

static ARRAY(struct card_file) files;
static bool loaded;

void card_reset(void)
{
    while (files.count)
        free(files.items[--files.count].bytes);
    loaded = false;
}

static bool complain(const struct failure *failure)
{
    text_print(stderr, "pvrsim: --vmu: ", failure->message, "\n");
    return false;
}

/* A byte that a host's name cannot hold, or that would hide the file, is written as %XX. */
static void name_for_host(const char *name, char host_name[3 * VMU_NAME_BYTES + 1])
{
    *host_name = '\0';
    for (size_t i = 0; i < VMU_NAME_BYTES && name[i]; i++) {
        uint8_t byte = (uint8_t)name[i];
        bool plain = byte >= ' ' && byte <= '~' && !strchr(i ? "/%" : "/%.", byte);
        host_name += sprintf(host_name, plain ? "%c" : "%%%02X", byte);
    }
}

static bool name_from_host(const char *host_name, char name[VMU_NAME_BYTES + 1])
{
    char again[3 * VMU_NAME_BYTES + 1];
    const char *next = host_name;
    memset(name, 0, VMU_NAME_BYTES + 1);
    for (size_t i = 0; i < VMU_NAME_BYTES && *next; i++) {
        bool escaped = *next == '%' && isxdigit((uint8_t)next[1]) && isxdigit((uint8_t)next[2]);
        name[i] = escaped ? (char)strtol((char[]){ next[1], next[2], 0 }, NULL, 16) : *next;
        next += escaped ? 3 : 1;
    }
    name_for_host(name, again);
    return !strcmp(again, host_name);
}

/* False if the run keeps nothing. */
static bool path_on_host(const char *name, char path[PATH_MAX])
{
    char host_name[3 * VMU_NAME_BYTES + 1];
    const char *folder = native_options()->vmu;
    name_for_host(name, host_name);
    return folder && snprintf(path, PATH_MAX, "%s/%s", folder, host_name) > 0;
}

static struct card_file *find_file(const char *name)
{
    for (size_t i = 0; i < files.count; i++)
        if (!strncmp(files.items[i].entry.filename, name, VMU_NAME_BYTES))
            return &files.items[i];
    return NULL;
}

static uint32_t free_blocks(void)
{
    uint32_t blocks = VMU_BLOCKS;
    for (size_t i = 0; i < files.count; i++)
        blocks -= files.items[i].entry.filesize;
    return blocks;
}

static size_t blocks_for(size_t size)
{
    return size ? (size + VMU_BLOCK_BYTES - 1) / VMU_BLOCK_BYTES : 1;
}

/* Every file is dated from the start of a run, so that runs repeat. `bytes` is NULL on failure. */
static struct card_file make_file(const char *name, const void *bytes, size_t size, int flags)
{
    struct card_file file = {
        .entry = { .filetype = flags & VMUFS_VMUGAME ? GAME_FILE : DATA_FILE,
                   .copyprotect = flags & VMUFS_NOCOPY ? 0xFF : 0,
                   .timestamp = { .cent = 0x20, .month = 1, .day = 1, .dow = 5 },
                   .filesize = (uint16_t)blocks_for(size),
                   .hdroff = flags & VMUFS_VMUGAME ? 1 : 0 },
    };
    memcpy(file.entry.filename, name, strnlen(name, VMU_NAME_BYTES));
    if (ARRAY_RESERVE(&files, VMU_BLOCKS))
        file.bytes = calloc(file.entry.filesize, VMU_BLOCK_BYTES);
    if (file.bytes && size)
        memcpy(file.bytes, bytes, size);
    return file;
}

static bool load_file(const char *name, struct failure *failure)
{
    char path[PATH_MAX];
    struct stat status;
    uint8_t *bytes;
    size_t size;
    if (!path_on_host(name, path) || stat(path, &status) != 0 || !S_ISREG(status.st_mode))
        return true;
    if (blocks_for((size_t)status.st_size) > free_blocks())
        return FAIL(failure, "%s is left out, because the card has no room for it", path);
    if (!file_read(path, free_blocks() * VMU_BLOCK_BYTES, &bytes, &size, failure))
        return false;
    struct card_file file = make_file(name, bytes, size, 0);
    free(bytes);
    if (!file.bytes)
        return FAIL(failure, "out of memory");
    files.items[files.count++] = file;
    return true;
}

static int in_byte_order(const struct dirent **a, const struct dirent **b)
{
    return strcmp((*a)->d_name, (*b)->d_name);
}

static bool is_card(const maple_device_t *device)
{
    struct dirent **entries = NULL;
    const char *folder = loaded ? NULL : native_options()->vmu;
    int count = folder ? scandir(folder, &entries, NULL, in_byte_order) : 0;
    for (int i = 0; i < count; i++) {
        char name[VMU_NAME_BYTES + 1];
        struct failure failure;
        if (name_from_host(entries[i]->d_name, name) && !load_file(name, &failure))
            complain(&failure);
        free(entries[i]);
    }
    free(entries);
    loaded = true;
    return maple_is(device, MAPLE_FUNC_MEMCARD);
}

/* What the folder has and the card lacks is not the program's to replace. */
static bool keep_on_host(const char *name, const struct card_file *file, bool replaces)
{
    char path[PATH_MAX];
    struct stat status;
    struct failure failure;
    if (!path_on_host(name, path))
        return true;
    if (!replaces && lstat(path, &status) == 0)
        failure_format(&failure, "%s is not on the card, and so is not replaced", path);
    else if (file_write(path, file->bytes, file->entry.filesize * VMU_BLOCK_BYTES, &failure))
        return true;
    return complain(&failure);
}

int vmufs_write(maple_device_t *device, const char *name, void *bytes, int size, int flags)
{
    NATIVE_CALL();
    if (!is_card(device) || !*name || size < 0)
        return -1;
    struct card_file file = make_file(
        name, bytes, size <= (int)(VMU_BLOCKS * VMU_BLOCK_BYTES) ? (size_t)size : 0, flags);
    struct card_file *old = find_file(name);
    int result = 0;
    if (old && !(flags & VMUFS_OVERWRITE))
        result = -2;
    else if (blocks_for((size_t)size) > free_blocks() + (old ? old->entry.filesize : 0))
        result = VMU_NO_ROOM;
    else if (!file.bytes || !keep_on_host(name, &file, old != NULL))
        result = -4;
    free(result ? file.bytes : old ? old->bytes : NULL);
    if (!result)
        files.items[old ? (size_t)(old - files.items) : files.count++] = file;
    return result;
}

int vmufs_read(maple_device_t *device, const char *name, void **bytes, int *size)
{
    NATIVE_CALL();
    *bytes = NULL;
    *size = 0;
    if (!is_card(device))
        return -1;
    const struct card_file *file = find_file(name);
    if (!file || !(*bytes = malloc(file->entry.filesize * VMU_BLOCK_BYTES)))
        return file ? -3 : -2;
    *size = (int)(file->entry.filesize * VMU_BLOCK_BYTES);
    memcpy(*bytes, file->bytes, (size_t)*size);
    return 0;
}

int vmufs_delete(maple_device_t *device, const char *name)
{
    NATIVE_CALL();
    char path[PATH_MAX];
    if (!is_card(device))
        return -2;
    struct card_file *file = find_file(name);
    if (!file)
        return -1;
    if (path_on_host(name, path) && unlink(path) != 0 && errno != ENOENT)
        return -2;
    free(file->bytes);
    *file = files.items[--files.count];
    return 0;
}

int vmufs_readdir(maple_device_t *device, vmu_dir_t **entries, int *count)
{
    NATIVE_CALL();
    *count = 0;
    *entries = is_card(device) ? calloc(files.count + 1, sizeof **entries) : NULL;
    if (!*entries)
        return -1;
    for (; (size_t)*count < files.count; ++*count)
        (*entries)[*count] = files.items[*count].entry;
    return 0;
}

int vmufs_free_blocks(maple_device_t *device)
{
    NATIVE_CALL();
    return is_card(device) ? (int)free_blocks() : -1;
}

int vmufs_init(void)
{
    return 0;
}

int vmufs_shutdown(void)
{
    return 0;
}
