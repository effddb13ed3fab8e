/* /dev: nothing, and random bytes that are the same in every run. */
#include "file_system.h"
#include "kos/export.h"

#include <stdlib.h>
#include <sys/random.h>

#define RANDOM_BYTES (1U << 20)

static const char *const names[] = { "/null", "/random", "/urandom" };

static int device_stat(const struct place *place, struct stat *status)
{
    if (!*place->path)
        return file_status(status, FOLDER_SIZE, false);
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (!strcmp(place->path, names[i]))
            return file_status(status, 0, true);
    return fail_with(ENOENT);
}

static int device_open(const struct place *place, struct handle *handle)
{
    struct stat status;
    if (!*place->path || device_stat(place, &status) != 0)
        return fail_with(ENOENT);
    if (!strcmp(place->path, names[0]))
        return LIBC64(open)("/dev/null", handle->flags & O_ACCMODE);
    void *bytes = malloc(RANDOM_BYTES);
    if (!bytes)
        return -1;
    ssize_t size = getrandom(bytes, RANDOM_BYTES, 0); /* the console's, which repeats */
    int file = size < 0 ? -1 : memory_file_open(bytes, (size_t)size, O_RDONLY);
    free(bytes);
    return file;
}

static bool device_list(const struct place *place, listing *entries)
{
    bool listed = !*place->path;
    errno = ENOENT;
    for (size_t i = 0; listed && i < COUNT_OF(names); i++)
        listed = listing_add(entries, names[i] + 1, 0);
    return listed;
}

const struct file_system device_system = {
    .stat = device_stat,
    .open = device_open,
    .list = device_list,
};
