#include "mirror.h"

#include "../compile/words.h"
#include "beneath.h"
#include "kos/fs/romfs.h"

#include <ar.h>
#include <dirent.h>
#include <elf.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <sys/sendfile.h>
#include <unistd.h>

static const char *const code_names = "*.o *.obj *.lo *.a *.elf *.gch";

void mirror_open(struct mirror *mirror, int folder, const char *root)
{
    *mirror = (struct mirror){ .folder = folder };
    struct node *node = mirror->root = tree_find(&mirror->tree, root);
    node->is_mirrored = node->is_checked = node->is_brought = true;
    node->state = NODE_COPY;
    node->original = VERSION_FOLDER;
}

void mirror_close(struct mirror *mirror)
{
    if (mirror->root)
        close(mirror->folder);
    tree_free(&mirror->tree);
    mirror->root = NULL;
}

const char *mirror_original(const struct mirror *mirror, const struct node *node)
{
    return node == mirror->root ? "/" : node->path + strlen(mirror->root->path);
}

static const char *relative(const struct mirror *mirror, const struct node *node)
{
    return mirror_original(mirror, node) + 1;
}

/* A file that a build made keeps its version when it is renamed or linked, which changes ctime. */
static uint64_t version_of(const char *path, bool by_ctime)
{
    struct stat status;
    char target[PATH_MAX];
    if (lstat(*path ? path : "/", &status) != 0)
        return VERSION_ABSENT;
    if (S_ISDIR(status.st_mode))
        return VERSION_FOLDER;
    ssize_t length = S_ISLNK(status.st_mode) ? readlink(path, target, sizeof target) : -1;
    if (length >= 0)
        return hash_bytes(0, target, (size_t)length);
    uint64_t version = hash_word(hash_word(status.st_ino, status.st_mode), status.st_size);
    version = hash_bytes(version, &status.st_mtim, sizeof status.st_mtim);
    return by_ctime ? hash_bytes(version, &status.st_ctim, sizeof status.st_ctim) : version;
}

/* A folder that a build made in place of an original hides what that holds. */
static bool shows_originals(const struct node *folder)
{
    return folder->original == VERSION_FOLDER && folder->state != NODE_MADE;
}

static void check_original(struct mirror *mirror, struct node *node)
{
    if (node->is_checked)
        return;
    node->is_checked = true;
    if (!node->is_mirrored) {
        node->original = version_of(node->path, true);
        return;
    }
    check_original(mirror, node->parent);
    const char *path = mirror_original(mirror, node);
    bool is_shown = shows_originals(node->parent) && strcmp(node->name, MIRROR_BUILD_FOLDER) != 0 &&
                    strcmp(path, mirror->root->parent->path) != 0;
    node->original = is_shown ? version_of(path, true) : VERSION_ABSENT;
}

uint64_t mirror_version(struct mirror *mirror, struct node *node)
{
    if (node->is_mirrored ? node->state == NODE_MADE : node->is_written)
        return version_of(node->path, !node->is_mirrored);
    check_original(mirror, node);
    return node->original;
}

bool mirror_is_code(const struct mirror *mirror, const struct node *node)
{
    if (word_matches(node->name, code_names))
        return true;
    char start[SARMAG] = "";
    int file = node->is_mirrored ? open(mirror_original(mirror, node),
                                        O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC)
                                 : -1;
    if (file < 0)
        return false;
    bool is_read = read(file, start, sizeof start) == sizeof start;
    close(file);
    return is_read && (!memcmp(start, ELFMAG, SELFMAG) || !memcmp(start, ARMAG, SARMAG) ||
                       !memcmp(start, ROMFS_MAGIC, sizeof start));
}

/* Gives an open file the length and times of another, and its bytes if there is a path. */
static bool imitate(int file, const struct stat *status, const char *path)
{
    if (file < 0)
        return false;
    int source = path ? open(path, O_RDONLY | O_CLOEXEC) : -1;
    ssize_t sent = !path ? ftruncate(file, status->st_size) : source < 0 ? -1 : 1;
    while (sent > 0)
        sent = sendfile(file, source, NULL, 1U << 30);
    bool done =
        sent == 0 && futimens(file, (struct timespec[]){ status->st_atim, status->st_mtim }) == 0;
    int error = errno;
    if (source >= 0)
        close(source);
    close(file);
    errno = error;
    return done;
}

static int create_file(const struct mirror *mirror, const struct node *node, mode_t mode)
{
    return beneath_open(mirror->folder, relative(mirror, node), O_WRONLY | O_CREAT | O_EXCL,
                        (mode & 0777) | 0600);
}

/* An absolute link leads to the same place in the mirror. */
static bool copy_link(const struct mirror *mirror, const struct node *node)
{
    char target[PATH_MAX] = "";
    if (readlink(mirror_original(mirror, node), target, sizeof target - 1) < 0)
        return false;
    char *inside = word_format("%s%s", *target == '/' ? mirror->root->path : "", target);
    bool linked = beneath_link(mirror->folder, relative(mirror, node), inside);
    free(inside);
    return linked;
}

bool mirror_bring(struct mirror *mirror, struct node *node)
{
    if (!node->is_mirrored || node->is_brought)
        return true;
    check_original(mirror, node);
    node->is_brought = true;
    struct stat status;
    if (node->state != NODE_UNSEEN)
        return true;
    if (node_status(node, &status)) {
        node->state = NODE_MADE; /* it came inside a folder that was renamed */
        return true;
    }
    const char *original = mirror_original(mirror, node);
    if (node->original == VERSION_ABSENT || lstat(original, &status) != 0)
        return true;

    bool brought;
    if (S_ISREG(status.st_mode))
        brought = imitate(create_file(mirror, node, status.st_mode), &status, NULL);
    else if (S_ISLNK(status.st_mode))
        brought = copy_link(mirror, node);
    else if (S_ISDIR(status.st_mode) && strcmp(original, "/proc") != 0)
        brought = beneath_make_folder(mirror->folder, relative(mirror, node));
    else /* a device or the like, which cannot be copied */
        brought = beneath_link(mirror->folder, relative(mirror, node), original);
    node->state = S_ISREG(status.st_mode) ? NODE_STAND_IN : NODE_COPY;
    return brought;
}

static const char *next_name(DIR *entries)
{
    for (const struct dirent *entry; entries && (entry = readdir(entries));)
        if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0)
            return entry->d_name;
    if (entries)
        closedir(entries);
    return NULL;
}

bool mirror_list(struct mirror *mirror, struct node *folder)
{
    if (!folder->is_mirrored || folder->is_listed || folder->state != NODE_COPY ||
        !shows_originals(folder))
        return true;
    DIR *entries = opendir(mirror_original(mirror, folder));
    int error = entries ? 0 : errno;
    for (const char *name; (name = next_name(entries));)
        if (!mirror_bring(mirror, tree_child(&mirror->tree, folder, name)))
            error = errno;
    folder->is_listed = !error;
    errno = error;
    return !error;
}

/* Adds up the names in the original, or those in the node's own folder that the original lacks. */
static uint64_t sum_names(struct mirror *mirror, struct node *folder, bool of_original)
{
    uint64_t sum = 0;
    DIR *entries = opendir(of_original ? mirror_original(mirror, folder) : folder->path);
    for (const char *name; (name = next_name(entries));) {
        struct node *node = tree_child(&mirror->tree, folder, name);
        bool is_made = node->state == NODE_MADE;
        if (folder->is_mirrored)
            check_original(mirror, node);
        bool is_original = folder->is_mirrored && node->original != VERSION_ABSENT;
        if (is_original == of_original && !(is_made && word_matches(name, code_names)))
            sum += hash_text(0, name);
    }
    return sum;
}

uint64_t mirror_listing(struct mirror *mirror, struct node *folder)
{
    if (folder->listing_changes != mirror->tree.changes + 1) {
        folder->listing_changes = mirror->tree.changes + 1;
        folder->listing = sum_names(mirror, folder, false) +
                          (folder->is_mirrored ? sum_names(mirror, folder, true) : 0);
    }
    return folder->listing;
}

/* In place, because tools such as cp check that they opened the file that they had looked at. */
bool mirror_fill(struct mirror *mirror, struct node *node)
{
    struct stat status;
    if (node->state != NODE_STAND_IN || !node_status(node, &status))
        return true;
    int file = beneath_open(mirror->folder, relative(mirror, node), O_WRONLY, 0);
    if (!imitate(file, &status, mirror_original(mirror, node)))
        return false;
    node->state = NODE_COPY;
    return true;
}

bool mirror_fill_all(struct mirror *mirror, struct node *node)
{
    struct stat status;
    if (!node->is_mirrored || !node_status(node, &status))
        return true;
    bool filled = mirror_fill(mirror, node) && mirror_list(mirror, node);
    for (struct node *child = node->first_child; filled && S_ISDIR(status.st_mode) && child;
         child = child->next_sibling)
        filled = mirror_bring(mirror, child) && mirror_fill_all(mirror, child);
    return filled;
}

bool mirror_import(struct mirror *mirror, const struct node *from, const struct node *to)
{
    struct stat status;
    return node_status(from, &status) &&
           imitate(create_file(mirror, to, status.st_mode), &status, from->path);
}

static void forget(struct node *node)
{
    node->state = NODE_UNSEEN;
    node->maker = NULL;
    node->is_folder = node->is_listed = false;
    for (struct node *child = node->first_child; child; child = child->next_sibling)
        forget(child);
}

void mirror_drop(struct mirror *mirror, struct node *node)
{
    if (node->is_mirrored && node != mirror->root &&
        beneath_remove(mirror->folder, relative(mirror, node)))
        forget(node);
    mirror->tree.changes++;
}

static void check_children_again(struct mirror *mirror, const struct node *folder)
{
    for (struct node *child = folder->first_child; child; child = child->next_sibling) {
        child->is_checked = false;
        check_original(mirror, child);
        check_children_again(mirror, child);
    }
}

void mirror_reveal(struct mirror *mirror, struct node *node)
{
    if (node->original == VERSION_FOLDER && mirror_version(mirror, node) == VERSION_FOLDER)
        node->state = NODE_COPY;
    else
        mirror_drop(mirror, node);
    check_children_again(mirror, node);
}

/* A copy can change unseen, through a hard link or between builds. */
static bool is_intact(const struct mirror *mirror, const struct node *node, const struct stat *copy)
{
    struct stat status;
    return node->state != NODE_COPY || !S_ISREG(copy->st_mode) ||
           (lstat(mirror_original(mirror, node), &status) == 0 && status.st_size == copy->st_size &&
            !memcmp(&status.st_mtim, &copy->st_mtim, sizeof status.st_mtim));
}

static void refresh_mirrored(struct mirror *mirror, struct node *node, bool has_changed)
{
    struct stat status;
    if (!node_status(node, &status)) {
        forget(node);
    } else if (node->state != NODE_STAND_IN && has_changed && S_ISDIR(status.st_mode) &&
               node->original <= VERSION_FOLDER) {
        node->state = NODE_COPY; /* it keeps what builds made in it */
    } else if (node->state == NODE_MADE) {
        /* A new console build changes nothing here, but the user's edit overrules a recipe's. */
        if (has_changed && node->original != VERSION_ABSENT && !mirror_is_code(mirror, node))
            mirror_drop(mirror, node);
    } else if (node->state == NODE_STAND_IN /* it was lent */ || has_changed ||
               !is_intact(mirror, node, &status)) {
        mirror_drop(mirror, node);
    }
}

void mirror_refresh(struct mirror *mirror)
{
    for (size_t i = 0; i < mirror->tree.nodes.count; i++) {
        struct node *node = mirror->tree.nodes.items[i].node;
        if (node == mirror->root || (node->state == NODE_UNSEEN && !node->shown_time))
            continue;
        uint64_t before = node->original;
        check_original(mirror, node);
        if (node->original != before)
            node->shown_time = 0;
        if (node->is_mirrored && node->state != NODE_UNSEEN)
            refresh_mirrored(mirror, node, node->original != before);
        else if (node->original != before)
            node->state = NODE_UNSEEN; /* whoever changed it owns it now */
    }
    /* Children first, so that a folder whose original has gone can go too. */
    for (size_t i = mirror->tree.nodes.count; i-- > 0;) {
        struct node *node = mirror->tree.nodes.items[i].node;
        if (node->is_mirrored && node->state == NODE_COPY && node->original == VERSION_ABSENT &&
            beneath_prune(mirror->folder, relative(mirror, node)))
            forget(node);
    }
}

static bool holds_made_data(struct mirror *mirror, struct node *node)
{
    if (node->state == NODE_MADE && !word_matches(node->name, code_names) &&
        !word_matches(node->name, "*.d") && mirror_version(mirror, node) > VERSION_FOLDER)
        return true;
    for (struct node *child = node->first_child; child; child = child->next_sibling)
        if (holds_made_data(mirror, child))
            return true;
    return false;
}

static void lend_all(struct mirror *mirror, struct node *node)
{
    struct stat status;
    if (!node_status(node, &status))
        return;
    node->is_lent = true;
    if (S_ISDIR(status.st_mode) && mirror_list(mirror, node))
        for (struct node *child = node->first_child; child; child = child->next_sibling)
            lend_all(mirror, child);
}

void mirror_lend(struct mirror *mirror, struct node *project)
{
    for (struct node *node = project->first_child; node; node = node->next_sibling)
        if (*node->name != '.' && node->state == NODE_COPY && holds_made_data(mirror, node))
            lend_all(mirror, node);
}

static void settle_stand_in(struct mirror *mirror, const struct node *node)
{
    if (beneath_remove(mirror->folder, relative(mirror, node)) && node->is_lent)
        beneath_link(mirror->folder, relative(mirror, node), mirror_original(mirror, node));
}

void mirror_settle(struct mirror *mirror)
{
    for (size_t i = mirror->tree.nodes.count; i-- > 0;) {
        struct node *node = mirror->tree.nodes.items[i].node;
        struct stat status;
        if (node->state == NODE_UNSEEN || node == mirror->root)
            continue;
        if (!node->is_mirrored)
            node->original = version_of(node->path, true);
        else if (node->state == NODE_STAND_IN)
            settle_stand_in(mirror, node);
        else if (node->state == NODE_COPY && node->original <= VERSION_FOLDER && !node->is_lent)
            beneath_prune(mirror->folder, relative(mirror, node));
        if (!node_status(node, &status))
            node->state = NODE_UNSEEN;
    }
    mirror->tree.changes++;
}
