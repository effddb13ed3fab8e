#include "run/watch.h"

#include "support/clock.h"
#include "support/file.h"
#include "support/path.h"
#include "support/phrase.h"

#include <fcntl.h>
#include <fts.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/syscall.h>

#define IGNORED_VARIABLE "PVRSIM_WATCH_IGNORED" /* a file of paths, each between two zeros */
#define POLL_SECONDS 0.15
#define REST_PER_SCAN 10 /* so that a large folder takes a tenth of the time at most */

struct entry {
    char *path;
    struct stamp {
        int64_t inode, size, seconds, nanoseconds;
    } stamp;
};

typedef ARRAY(struct entry) snapshot; /* by path */

struct file_watch {
    const struct run_options *options;
    ARRAY(char *) roots; /* absolute */
    snapshot files;
    int ignored;
    double next_scan;
    char changed[PATH_MAX]; /* "" while nothing has */
    bool told;
};

static int by_path(const void *left, const void *right)
{
    return strcmp(((const struct entry *)left)->path, ((const struct entry *)right)->path);
}

/* Editors and version control keep files of their own beside the user's. */
static bool is_hidden(const FTSENT *found)
{
    return found->fts_level > 0 &&
           (strchr(".#", *found->fts_name) || found->fts_name[found->fts_namelen - 1] == '~');
}

static void scan(snapshot *files, char *root)
{
    FTS *tree = fts_open((char *const[]){ root, NULL }, FTS_LOGICAL | FTS_NOCHDIR, NULL);
    for (FTSENT *found; tree && (found = fts_read(tree));) {
        const struct stat *status = found->fts_statp;
        if (is_hidden(found)) {
            fts_set(tree, found, FTS_SKIP);
        } else if (found->fts_info == FTS_F) {
            struct entry entry = { strdup(found->fts_path),
                                   { (int64_t)status->st_ino, status->st_size,
                                     status->st_ctim.tv_sec, status->st_ctim.tv_nsec } };
            if (!entry.path || !ARRAY_PUSH(files, entry))
                free(entry.path);
        }
    }
    if (tree)
        fts_close(tree);
}

static void sort(snapshot *files)
{
    if (files->count > 0)
        qsort(files->items, files->count, sizeof *files->items, by_path);
}

static void free_snapshot(snapshot *files)
{
    for (size_t i = 0; i < files->count; i++)
        free(files->items[i].path);
    free(files->items);
}

void watch_add(struct file_watch *watch, const char *path)
{
    char place[PATH_MAX];
    if (!path_absolute(path, place))
        return;
    for (size_t i = 0; i < watch->roots.count; i++)
        if (!strcmp(watch->roots.items[i], place))
            return;
    char *root = strdup(place);
    if (root && ARRAY_PUSH(&watch->roots, root))
        scan(&watch->files, root);
    else
        free(root);
    sort(&watch->files);
}

struct file_watch *watch_create(const struct run_options *options, char *const *words,
                                struct failure *failure)
{
    struct file_watch *watch = calloc(1, sizeof *watch);
    if (watch)
        *watch = (struct file_watch){ .options = options,
                                      .ignored = memfd_create("ignored", MFD_CLOEXEC) };
    if (!watch || watch->ignored < 0 ||
        setenv(IGNORED_VARIABLE, phrase_format("/proc/%d/fd/%d", getpid(), watch->ignored).text,
               1) != 0) {
        failure_format(failure, "cannot watch files: %s", strerror(errno));
        watch_destroy(watch);
        return NULL;
    }
    for (char *const *word = words; *word; word++)
        if (word == words || file_holds_data(*word))
            watch_add(watch, *word);
    if (options->input)
        watch_add(watch, options->input);
    char place[PATH_MAX];
    const struct option_row *row = NULL;
    for (const char *folder; (folder = run_next_path(options, RUN_MOUNT, &row));)
        if (folder != options->vmu && realpath(folder, place))
            watch_add(watch, place);
    return watch;
}

void watch_destroy(struct file_watch *watch)
{
    if (!watch)
        return;
    for (size_t i = 0; i < watch->roots.count; i++)
        free(watch->roots.items[i]);
    free(watch->roots.items);
    free_snapshot(&watch->files);
    if (watch->ignored >= 0)
        close(watch->ignored);
    free(watch);
}

struct list_item {
    char bytes[1 + PATH_MAX];
    size_t size;
};

static struct list_item list_item(const char *path)
{
    struct list_item item = { .size = strnlen(path, PATH_MAX - 1) + 2 };
    memcpy(item.bytes + 1, path, item.size - 2);
    return item;
}

/* By system call, because in a program open() and write() are the console's. */
void watch_ignore(const char *path)
{
    const char *list = getenv(IGNORED_VARIABLE);
    long file = list ? syscall(SYS_openat, AT_FDCWD, list, O_WRONLY | O_APPEND | O_CLOEXEC) : -1;
    if (file >= 0) {
        struct list_item item = list_item(path);
        syscall(SYS_write, file, item.bytes, item.size);
        syscall(SYS_close, file);
    }
}

static bool program_wrote(const struct file_watch *watch, const char *path)
{
    struct list_item item = list_item(path);
    size_t size = (size_t)lseek(watch->ignored, 0, SEEK_END);
    void *list = mmap(NULL, size, PROT_READ, MAP_SHARED, watch->ignored, 0);
    if (list == MAP_FAILED)
        return false;
    bool found = memmem(list, size, item.bytes, item.size);
    munmap(list, size);
    return found;
}

static bool lies_at(const char *path, const char *own)
{
    char place[PATH_MAX];
    return own && realpath(own, place) && path_is_within(path, place);
}

/* What the run itself writes may lie in a mounted folder. */
static bool is_own_doing(const struct file_watch *watch, const char *path)
{
    const struct run_options *options = watch->options;
    const struct option_row *row = NULL;
    for (const char *output; (output = run_next_path(options, RUN_OUTPUT, &row));)
        if (lies_at(path, output))
            return true;
    return lies_at(path, options->out) || lies_at(path, options->golden) ||
           lies_at(path, options->vmu) || lies_at(path, "/dev/stdout") ||
           lies_at(path, "/dev/stderr") || program_wrote(watch, path);
}

/* A file of `files` that `others` lacks, or has in another state. */
static const char *find_change(const struct file_watch *watch, const snapshot *files,
                               const snapshot *others)
{
    for (size_t i = 0; i < files->count; i++) {
        const struct entry *entry = &files->items[i];
        const struct entry *other =
            others->count > 0 ? bsearch(entry, others->items, others->count, sizeof *entry, by_path)
                              : NULL;
        if ((!other || memcmp(&entry->stamp, &other->stamp, sizeof entry->stamp) != 0) &&
            !is_own_doing(watch, entry->path))
            return entry->path;
    }
    return NULL;
}

const char *watch_poll(struct file_watch *watch)
{
    double start = clock_seconds();
    if (watch->told)
        *watch->changed = '\0';
    watch->told = false;
    if (start < watch->next_scan)
        return NULL;
    snapshot files = { 0 };
    for (size_t i = 0; i < watch->roots.count; i++)
        scan(&files, watch->roots.items[i]);
    sort(&files);
    const char *change = find_change(watch, &files, &watch->files);
    if (change || (change = find_change(watch, &watch->files, &files)))
        snprintf(watch->changed, sizeof watch->changed, "%s", change);
    watch->told = !change && *watch->changed;
    free_snapshot(&watch->files);
    watch->files = files;
    watch->next_scan = start + POLL_SECONDS + REST_PER_SCAN * (clock_seconds() - start);
    return watch->told ? watch->changed : NULL;
}
