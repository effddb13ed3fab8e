#include "publish.h"

#include "../compile/words.h"
#include "beneath.h"
#include "support/path.h"

#include <elf.h>
#include <fcntl.h>
#include <fts.h>
#include <stdio.h>

static bool is_program_or_library(struct mirror *mirror, const char *path)
{
    struct stat status;
    enum node_state state = tree_find(&mirror->tree, path)->state;
    if (state == NODE_COPY || lstat(path, &status) != 0 || !S_ISREG(status.st_mode))
        return false;
    if (word_matches(basename(path), "lib*.a"))
        return true;
    char start[SELFMAG] = "";
    int file = status.st_mode & S_IXUSR ? open(path, O_RDONLY | O_CLOEXEC) : -1;
    bool is_elf = file >= 0 && read(file, start, SELFMAG) > 0 && !memcmp(start, ELFMAG, SELFMAG);
    if (file >= 0)
        close(file);
    return is_elf;
}

/* The link is relative, so that the project can be moved. */
static bool add_link(const struct mirror *mirror, int build_folder, const char *name,
                     const char *original, struct failure *failure)
{
    char *target = word_format("%s%s", mirror->root->name, original);
    for (const char *slash = name; (slash = strchr(slash, '/')); slash++) {
        char *higher = word_format("../%s", target);
        free(target);
        target = higher;
    }
    /* A folder that held only older links may be in the way. */
    beneath_prune(build_folder, name);
    bool linked =
        beneath_link(build_folder, name, target) ||
        FAIL(failure, "cannot create %s/%s: %s", mirror->root->parent->path, name, strerror(errno));
    free(target);
    return linked;
}

static bool is_outdated_link(struct mirror *mirror, const FTSENT *entry)
{
    char target[PATH_MAX] = "", place[PATH_MAX];
    snprintf(place, sizeof place, "%s", entry->fts_path);
    return readlink(entry->fts_path, target, sizeof target - 1) > 0 && path_follow(place, "..") &&
           path_follow(place, target) && path_is_within(place, mirror->root->path) &&
           !is_program_or_library(mirror, place);
}

/* Hidden names at the top are pvrsim's own. */
static void remove_outdated_links(struct mirror *mirror, int build_folder)
{
    char *build = mirror->root->parent->path;
    FTS *walk = fts_open((char *[]){ build, NULL }, FTS_PHYSICAL | FTS_NOCHDIR, NULL);
    for (FTSENT *entry; walk && (entry = fts_read(walk));) {
        if (entry->fts_level == 1 && *entry->fts_name == '.')
            fts_set(walk, entry, FTS_SKIP);
        else if (entry->fts_info == FTS_SL && is_outdated_link(mirror, entry))
            beneath_remove(build_folder, entry->fts_path + strlen(build) + 1);
    }
    if (walk)
        fts_close(walk);
}

/* A program from another folder must not take the name of one of the project's. */
static bool is_taken(struct mirror *mirror, const char *project, const char *name)
{
    char *path = word_format("%s%s/%s", mirror->root->path, project, name);
    bool taken = is_program_or_library(mirror, path);
    free(path);
    return taken;
}

bool publish(struct mirror *mirror, int build_folder, const char *project, struct failure *failure)
{
    remove_outdated_links(mirror, build_folder);
    bool published = add_link(mirror, build_folder, ".tree", project, failure);
    FTS *walk = fts_open((char *[]){ mirror->root->path, NULL }, FTS_PHYSICAL | FTS_NOCHDIR, NULL);
    for (FTSENT *entry; published && walk && (entry = fts_read(walk));) {
        const char *original = entry->fts_path + strlen(mirror->root->path);
        bool is_inside = path_is_within(original, project) && strlen(original) > strlen(project);
        const char *name = is_inside ? original + strlen(project) + 1 : entry->fts_name;
        if (!strcmp(entry->fts_name, "CMakeFiles"))
            fts_set(walk, entry, FTS_SKIP);
        else if (entry->fts_info == FTS_F && *name != '.' &&
                 is_program_or_library(mirror, entry->fts_path) &&
                 (is_inside || !is_taken(mirror, project, name)))
            published = add_link(mirror, build_folder, name, original, failure);
    }
    if (walk)
        fts_close(walk);
    return published;
}
