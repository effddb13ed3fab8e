#include "areas.h"

/* A variable, if any, and the rest of the path. */
static const char *const caches[][2] = {
    { NULL, "/proc" },         { NULL, "/dev/shm" },     { "HOME", "/.cache" },
    { "HOME", "/.ccache" },    { "XDG_CACHE_HOME", "" }, { "CCACHE_DIR", "" },
    { "XDG_RUNTIME_DIR", "" },
};

/* Every program reads these, and they change for reasons of their own. */
static const char *const system_folders[] = { "/sys", "/dev", "/etc" };

static struct node *add(struct guard *guard, struct tree *tree, const char *start, const char *rest,
                        enum guard_area area)
{
    char *path = word_format("%s%s", start, rest);
    struct node *folder = guard_add(guard, tree, path, area);
    free(path);
    return folder;
}

/* A node inherits is_ignored when it is added, so a project in a cache folder still counts. */
void areas_declare(struct guard *guard, struct tree *tree, const char *project,
                   const char *build_folder, const struct kit *kit)
{
    add(guard, tree, build_folder, "/" AREAS_MIRROR, GUARD_OWN);
    add(guard, tree, build_folder, "/" KIT_FOLDER, GUARD_OWN);
    add(guard, tree, build_folder, "/" AREAS_SCRATCH, GUARD_OWN)->is_ignored = true;
    guard_add(guard, tree, kit->ports, GUARD_OWN);

    const char *const users[] = { build_folder, project, kit->console.kos, kit->console.ports };
    for (size_t i = 0; i < COUNT_OF(users); i++)
        guard_add(guard, tree, users[i], GUARD_USERS);

    for (size_t i = 0; i < COUNT_OF(caches); i++) {
        const char *start = caches[i][0] ? getenv(caches[i][0]) : "";
        if (start && (*start == '/' || !caches[i][0]))
            add(guard, tree, start, caches[i][1], GUARD_CACHE)->is_ignored = true;
    }
    for (size_t i = 0; i < COUNT_OF(system_folders); i++)
        tree_find(tree, system_folders[i])->is_ignored = true;
}
