#include "copy.h"

#include "support/file.h"
#include "support/path.h"

#include <elf.h>
#include <fcntl.h>
#include <fts.h>
#include <stdlib.h>
#include <sys/sendfile.h>
#include <sys/stat.h>

#define LIST_LIMIT (1U << 30)

static const char *const skipped_folders = ".git .hg .svn " COPY_BUILD_FOLDER;
static const char *const product_names = "*.o *.a *.elf *.d *.gch *.cdi *.iso *.chd";
static const char *const makefile_names = "*[Mm]akefile* *.mk *.mak *.make *.rules *.cfg";
static const char *const source_names = "*.[chsS] *.cc *.cpp *.cxx *.hh *.hpp *.inc *.inl";

static bool cannot(const char *verb, const char *path, struct failure *failure)
{
    return FAIL(failure, "cannot %s %s: %s", verb, path, strerror(errno));
}

bool copy_open(struct copy *copy, struct failure *failure)
{
    *copy = (struct copy){ 0 };
    if (!path_absolute(".", copy->project))
        return cannot("find", "the working folder", failure);
    copy->build = word_format("%s/" COPY_BUILD_FOLDER, copy->project);
    copy->root = word_format("%s/.copy", copy->build);
    return file_make_folders(copy->root, failure) &&
           file_write(COPY_BUILD_FOLDER "/.gitignore", "*\n", 2, failure);
}

void copy_close(struct copy *copy)
{
    free(copy->build);
    free(copy->root);
    words_free(&copy->files);
    words_free(&copy->makefiles);
}

bool copy_clear(const struct copy *copy, struct failure *failure)
{
    FTS *walk = fts_open((char *[]){ copy->root, NULL }, FTS_PHYSICAL | FTS_NOCHDIR, NULL);
    if (!walk)
        return cannot("read", copy->root, failure);
    bool cleared = true;
    for (const FTSENT *entry; cleared && (entry = fts_read(walk));)
        if (entry->fts_info != FTS_D && remove(entry->fts_path) != 0)
            cleared = cannot("remove", entry->fts_path, failure);
    fts_close(walk);
    return cleared;
}

static bool make_parents(const char *path, struct failure *failure)
{
    char *parent = word_format("%.*s", (int)(basename(path) - path), path);
    bool made = file_make_folders(parent, failure);
    free(parent);
    return made;
}

/* All zero unless it is an ELF file. */
static Elf32_Ehdr elf_header(const char *path)
{
    Elf32_Ehdr header = { 0 };
    int file = open(path, O_RDONLY | O_CLOEXEC);
    bool is_elf = file >= 0 && read(file, &header, sizeof header) == (ssize_t)sizeof header &&
                  !memcmp(header.e_ident, ELFMAG, SELFMAG);
    if (file >= 0)
        close(file);
    return is_elf ? header : (Elf32_Ehdr){ 0 };
}

static bool is_console_product(const FTSENT *entry)
{
    for (const FTSENT *up = entry->fts_parent; up->fts_level > FTS_ROOTLEVEL; up = up->fts_parent)
        if (word_matches(up->fts_name, "*romdisk*"))
            return false;
    return word_matches(entry->fts_name, product_names) ||
           (entry->fts_statp->st_mode & S_IXUSR && elf_header(entry->fts_path).e_machine == EM_SH);
}

static bool is_up_to_date(const char *path, const struct stat *original)
{
    struct stat status;
    return stat(path, &status) == 0 && status.st_size == original->st_size &&
           !((status.st_mode ^ original->st_mode) & S_IXUSR) &&
           !memcmp(&status.st_mtim, &original->st_mtim, sizeof status.st_mtim);
}

/* The time stamp comes last, so a copy that was cut short is made again. */
static bool copy_file(const char *from, const char *to, const struct stat *status,
                      struct failure *failure)
{
    int source = open(from, O_RDONLY | O_CLOEXEC);
    if (source < 0)
        return errno == EACCES || cannot("read", from, failure); /* make will say if it matters */
    unlink(to);
    int target = open(to, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, (status->st_mode & 0777) | 0600);
    ssize_t sent = target < 0 ? -1 : 1;
    while (sent > 0)
        sent = sendfile(target, source, NULL, 1U << 30);
    bool copied = (sent == 0 && futimens(target, (struct timespec[]){ status->st_atim,
                                                                      status->st_mtim }) == 0) ||
                  cannot("write", to, failure);
    if (target >= 0)
        close(target);
    close(source);
    return copied;
}

static bool is_wanted(const struct copy *copy, const FTSENT *entry, enum copy_extent extent)
{
    char real[PATH_MAX];
    if (entry->fts_info == FTS_F)
        return !is_console_product(entry) &&
               (extent == COPY_ALL || word_matches(entry->fts_name, source_names) ||
                word_matches(entry->fts_name, makefile_names));
    if (entry->fts_info != FTS_D)
        return false;
    /* A link may lead to a folder that holds the project. */
    return entry->fts_level == FTS_ROOTLEVEL ||
           (extent == COPY_ALL && !word_matches(entry->fts_name, skipped_folders) &&
            realpath(entry->fts_path, real) && real[1] && !path_is_within(copy->project, real));
}

static bool update_entry(struct copy *copy, const FTSENT *entry, struct failure *failure)
{
    char *twin = word_format("%s%s", copy->root, entry->fts_path);
    bool updated = entry->fts_level != FTS_ROOTLEVEL || make_parents(twin, failure);
    if (entry->fts_info == FTS_D) {
        /* A file of that name may have become a folder. */
        unlink(twin);
        updated = updated &&
                  (mkdir(twin, 0777) == 0 || errno == EEXIST || cannot("create", twin, failure));
    } else {
        updated = updated && (is_up_to_date(twin, entry->fts_statp) ||
                              copy_file(entry->fts_path, twin, entry->fts_statp, failure));
        if (word_matches(entry->fts_name, makefile_names))
            words_add(&copy->makefiles, entry->fts_path);
    }
    words_add(&copy->files, entry->fts_path);
    free(twin);
    return updated;
}

bool copy_update(struct copy *copy, const char *path, enum copy_extent extent,
                 struct failure *failure)
{
    FTS *walk = fts_open((char *[]){ (char *)(*path ? path : "/"), NULL }, FTS_LOGICAL, NULL);
    if (!walk)
        return cannot("read", path, failure);
    bool updated = true;
    for (FTSENT *entry; updated && (entry = fts_read(walk));) {
        if (is_wanted(copy, entry, extent))
            updated = update_entry(copy, entry, failure);
        else if (entry->fts_info == FTS_D)
            fts_set(walk, entry, FTS_SKIP);
    }
    fts_close(walk);
    return updated;
}

static int by_text(const void *a, const void *b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

static bool was_copied(const struct copy *copy, const char *path)
{
    return bsearch(&path, copy->files.items, copy->files.count, sizeof path, by_text) != NULL;
}

/* The list holds sorted paths that end in a zero. Backwards, a folder's files come before it. */
static void remove_stale(const struct copy *copy, const char *list, size_t size)
{
    while (size > 0) {
        for (size--; size > 0 && list[size - 1];)
            size--;
        char original[PATH_MAX] = "";
        if (!was_copied(copy, list + size) && path_follow(original, list + size)) {
            char *twin = word_format("%s%s", copy->root, original);
            remove(twin);
            free(twin);
        }
    }
}

bool copy_finish(struct copy *copy, struct failure *failure)
{
    qsort(copy->files.items, copy->files.count, sizeof *copy->files.items, by_text);
    char *path = word_format("%s/.copied", copy->build), *list = NULL;
    uint8_t *old;
    size_t size;
    if (file_read(path, LIST_LIMIT, &old, &size, failure)) {
        remove_stale(copy, (const char *)old, size);
        free(old);
    }

    FILE *stream = open_memstream(&list, &size);
    for (size_t i = 0; stream && i < copy->files.count; i++)
        fwrite(copy->files.items[i], strlen(copy->files.items[i]) + 1, 1, stream);
    bool finished = stream && fclose(stream) == 0 ? file_write(path, list, size, failure)
                                                  : cannot("write", path, failure);
    free(list);
    free(path);
    return finished;
}

bool copy_link(const char *target, const char *link, struct failure *failure)
{
    if (!make_parents(link, failure))
        return false;
    unlink(link);
    return symlink(target, link) == 0 || cannot("create", link, failure);
}

static bool publish(const struct copy *copy, const char *original, struct failure *failure)
{
    const char *name = path_is_within(original, copy->project)
                           ? original + strlen(copy->project) + 1
                           : basename(original);
    char *link = word_format("%s/%s", copy->build, name);
    char *target = word_format("%s%s", basename(copy->root), original);
    for (; (name = strchr(name, '/')); name++) {
        char *higher = word_format("../%s", target);
        free(target);
        target = higher;
    }
    bool linked = copy_link(target, link, failure);
    free(target);
    free(link);
    return linked;
}

static bool is_program_or_library(const FTSENT *entry)
{
    return entry->fts_info == FTS_F &&
           (word_matches(entry->fts_name, "lib*.a") ||
            (entry->fts_statp->st_mode & S_IXUSR && elf_header(entry->fts_path).e_machine));
}

bool copy_publish(const struct copy *copy, struct failure *failure)
{
    FTS *walk = fts_open((char *[]){ copy->build, NULL }, FTS_PHYSICAL | FTS_NOCHDIR, NULL);
    if (!walk)
        return cannot("read", copy->build, failure);
    struct words programs = { 0 };
    for (const FTSENT *entry; (entry = fts_read(walk));) {
        const char *path = entry->fts_path;
        if (!path_is_within(path, copy->root)) {
            if (entry->fts_info == FTS_SL && access(path, F_OK) != 0)
                unlink(path); /* its program was cleaned away, or failed to build */
        } else if (is_program_or_library(entry) && !was_copied(copy, path + strlen(copy->root))) {
            words_add(&programs, path + strlen(copy->root));
        }
    }
    fts_close(walk);

    char *tree = word_format("%s/.tree", copy->build);
    char *target = word_format("%s%s", basename(copy->root), copy->project);
    bool published = copy_link(target, tree, failure);
    free(target);
    free(tree);
    for (size_t i = 0; published && i < programs.count; i++)
        published = publish(copy, programs.items[i], failure);
    words_free(&programs);
    return published;
}
