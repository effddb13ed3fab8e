#include "times.h"

#define OUTDATED (1000ULL * TIMES_SECOND)
#define ORIGINAL (2000ULL * TIMES_SECOND)

/* Keeps a new original from looking newer than what this very build makes of it. */
#define MARGIN (TIMES_SECOND / 1000)

uint64_t times_from(struct timespec time)
{
    return time.tv_sec < 0 ? 0 : (uint64_t)time.tv_sec * TIMES_SECOND + (uint64_t)time.tv_nsec;
}

void times_resume(struct times *times, struct tasks *tasks)
{
    bool has_products = false;
    for (size_t i = 0; i < tasks->all.count; i++) {
        const struct task *task = tasks->all.items[i];
        has_products |=
            task->target && task->target->state == NODE_MADE && tasks_is_valid(tasks, task->make);
        times->trusts_originals |= task->is_excused && tasks_would_fail_again(tasks, task);
    }
    if (has_products)
        return;
    /* Everything will be made, so no original needs to look new. */
    times->first_build = times->this_build;
    for (size_t i = 0; i < tasks->mirror->tree.nodes.count; i++)
        tasks->mirror->tree.nodes.items[i].node->shown_time = 0;
}

static bool is_outdated(struct tasks *tasks, const struct task *make, struct task *recipe)
{
    /* The settings of a make in another folder say nothing about this one's. */
    bool is_comparable = recipe->folder == make->folder && recipe->make != make;
    bool outdated = (is_comparable && recipe->make->settings != make->settings) ||
                    !tasks_is_valid(tasks, recipe);
    recipe->is_current |= !outdated;
    return outdated;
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
    uint64_t changed = times_from(status.st_ctim), written = times_from(status.st_mtim);
    if (times->trusts_originals)
        return changed > times->first_build ? changed
                                            : written + TIMES_STAMP * (written < TIMES_STAMP);
    times->asked++;
    node->is_outdated = true;
    if (!node->shown_time && changed > times->first_build)
        node->shown_time = times->this_build - MARGIN + times->asked;
    return node->shown_time ? node->shown_time : ORIGINAL + times->asked;
}

uint64_t times_show(struct times *times, struct tasks *tasks, const struct task *make,
                    struct node *node, uint64_t time)
{
    bool is_original = node->is_mirrored && node->state != NODE_MADE;
    struct task *own = tasks_find_recipe(node, make->folder);
    struct task *recipe = own || is_original ? own : node->maker;
    node->is_outdated = false;
    if (is_original && (!own || (times->trusts_originals && !own->has_worked)))
        return time_of_original(times, tasks->mirror, node, time);

    /* A folder, or a file that merely came out of a recipe, is not made again for its own sake. */
    bool is_made_by_recipe = recipe && recipe->target && (own || !recipe->has_run);
    if (is_made_by_recipe && (own || mirror_version(tasks->mirror, node) != VERSION_FOLDER) &&
        is_outdated(tasks, make, recipe)) {
        node->is_outdated = true;
        /*
         * Make keeps the stamp from a target that has variables of its own. But if an earlier make
         * has seen to it, this one may have no rule for it.
         */
        bool hides = own && !own->has_prerequisites && !own->is_current && !is_original;
        return hides ? TIMES_MISSING : OUTDATED;
    }
    if (is_original) { /* its recipe saw no need to change it */
        if (own->has_run)
            node->shown_time = times->this_build;
        return node->shown_time ? node->shown_time : times->first_build;
    }
    return time < TIMES_STAMP ? TIMES_STAMP : time;
}
