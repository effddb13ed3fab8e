#include "guard.h"

#include "../commands.h"
#include "support/path.h"

#include <fcntl.h>

/* As realpath, for a path whose last parts may be missing. */
static struct node *find_real(struct tree *tree, const char *path)
{
    char place[PATH_MAX] = "", real[PATH_MAX];
    if (realpath(path, real))
        return tree_find(tree, real);
    if (!path_absolute(path, place) || !*place)
        return tree_find(tree, "/nonexistent");
    char *name = strrchr(place, '/');
    *name++ = '\0';
    return tree_child(tree, find_real(tree, *place ? place : "/"), name);
}

struct node *guard_add(struct guard *guard, struct tree *tree, const char *path,
                       enum guard_area area)
{
    struct node *folder = find_real(tree, path);
    tree_need(ARRAY_PUSH(&guard->folders, (struct guarded_folder){ folder, area }) ? guard : NULL);
    return folder;
}

void guard_free(struct guard *guard)
{
    free(guard->folders.items);
}

/* A folder of the build's own is not the build's to remove or replace. */
static const struct guarded_folder *innermost(const struct guard *guard, const struct node *node)
{
    for (const struct node *place = node; place; place = place->parent)
        for (size_t i = 0; i < guard->folders.count; i++)
            if (guard->folders.items[i].folder == place &&
                (place != node || guard->folders.items[i].area != GUARD_OWN))
                return &guard->folders.items[i];
    return NULL;
}

bool guard_is_own(const struct guard *guard, const struct node *node)
{
    const struct guarded_folder *folder = innermost(guard, node);
    return folder && folder->area == GUARD_OWN;
}

bool guard_covers(const struct guard *guard, const struct node *node)
{
    const struct guarded_folder *folder = innermost(guard, node);
    return folder && folder->area != GUARD_CACHE;
}

static bool is_behind_link(const struct node *node)
{
    while (node && !node->is_linked)
        node = node->parent;
    return node != NULL;
}

static bool is_own_folder(const struct guard *guard, const struct node *node)
{
    for (size_t i = 0; i < guard->folders.count; i++)
        if (guard->folders.items[i].folder == node)
            return guard->folders.items[i].area == GUARD_OWN;
    return false;
}

/* Whether it holds nothing that could be missed. */
static bool is_expendable(const struct call *call, const struct node *node,
                          const struct stat *status)
{
    bool appends = call->kind == CALL_WRITE && call->flags & O_APPEND;
    return node->state == NODE_MADE ||
           (S_ISREG(status->st_mode) &&
            ((appends && status->st_size == 0) || !strcmp(node->parent->path, "/tmp")));
}

bool guard_allows(const struct guard *guard, const struct actor *actor, const struct call *call,
                  struct node *node)
{
    const struct guarded_folder *folder = innermost(guard, node);
    struct stat status;
    bool only_adjusts = call->kind == CALL_ADJUST && is_own_folder(guard, node);
    if ((folder && folder->area != GUARD_USERS) || only_adjusts)
        return true;
    bool exists = node_status(node, &status);
    if (exists && call->kind == CALL_WRITE && !S_ISREG(status.st_mode))
        return true; /* a terminal, a pipe or /dev/null */
    bool is_through_link = is_behind_link(node);
    if (!folder && !guard->is_strict && !actor->is_tool && !is_through_link &&
        (!exists || is_expendable(call, node, &status)))
        return true;

    if (!node->is_refused)
        command_error("%s may not %s %s, which is outside " MIRROR_BUILD_FOLDER "/ and the ports "
                      "tree. %s",
                      actor->name,
                      !exists                     ? "create"
                      : call->kind == CALL_REMOVE ? "remove"
                                                  : "change",
                      node->path,
                      is_through_link ? "The build reaches it through a link to its absolute path"
                                      : "The build names it by an absolute path; a relative one "
                                        "would stay inside");
    node->is_refused = true;
    return false;
}
