#include "times.h"

#define OUTDATED (1000ULL * TIMES_SECOND)
#define ORIGINAL (2000ULL * TIMES_SECOND)

/* Keeps a new original from looking newer than what this very build makes of it. */
#define MARGIN (TIMES_SECOND / 1000)

uint64_t times_from(struct timespec time)
{
    return time.tv_sec < 0 ? 0 : (uint64_t)time.tv_sec * TIMES_SECOND + (uint64_t)time.tv_nsec;
}

static bool is_outdated(struct tasks *tasks, const struct task *make, struct task *recipe)
{
    /* The settings of a make in another folder say nothing about this one's. */
    bool is_comparable = recipe->folder == make->folder && recipe->parent != make;
    return (is_comparable && recipe->parent->settings != make->settings) ||
           !tasks_is_valid(tasks, recipe);
}

/*
 * Make asks about a target before its prerequisites, so counting up makes it the older. That covers
 * an original that came after the first build, which must be new for the sake of its dependants.
 */
static uint64_t time_of_original(struct times *times, const struct mirror *mirror,
                                 struct node *node, uint64_t time)
{
    struct stat status;
    if (mirror_is_code(mirror, node)) {
        node->is_outdated = true;
        return OUTDATED;
    }
    if (lstat(mirror_original(mirror, node), &status) != 0)
        return time;
    times->asked++;
    if (!node->shown_time && times_from(status.st_ctim) > times->first_build)
        node->shown_time = times->this_build - MARGIN + times->asked;
    if (node->shown_time)
        return node->shown_time;
    if (times->trusts_originals)
        return times_from(status.st_mtim) +
               TIMES_STAMP * (times_from(status.st_mtim) < TIMES_STAMP);
    node->is_outdated = true;
    return ORIGINAL + times->asked;
}

uint64_t times_show(struct times *times, struct tasks *tasks, const struct task *make,
                    struct node *node, uint64_t time)
{
    bool is_original = node->is_mirrored && node->state != NODE_MADE;
    struct task *own = tasks_find_recipe(node, make->folder);
    struct task *recipe = own || is_original ? own : node->maker;
    node->is_outdated = false;
    if (is_original && (!own || times->trusts_originals))
        return time_of_original(times, tasks->mirror, node, time);

    /* A folder, or a file that merely came out of a recipe, is not made again for its own sake. */
    bool is_made_by_recipe = recipe && recipe->target && (own || !recipe->has_run);
    if (is_made_by_recipe && (own || mirror_version(tasks->mirror, node) != VERSION_FOLDER) &&
        is_outdated(tasks, make, recipe)) {
        node->is_outdated = true;
        /* Make keeps the stamp from a target that has variables of its own. */
        return own && !own->has_prerequisites && !is_original ? TIMES_MISSING : OUTDATED;
    }
    if (is_original) { /* its recipe saw no need to change it */
        if (own->has_run)
            node->shown_time = times->this_build;
        return node->shown_time ? node->shown_time : times->first_build;
    }
    return time < TIMES_STAMP ? TIMES_STAMP : time;
}
