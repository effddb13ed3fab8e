#include "overseer.h"

#include "../commands.h"
#include "beneath.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>

#define LINK_LIMIT 40U /* the kernel's */

/* data/Makefile.first has make ask for these. A recipe's goes on with - or +, and its name. */
#define STAMP_PATH "/.pvrsim/stamp"
#define RECIPE_PATH "/.pvrsim/recipe/"

/* What a console build leaves for a program that would carry on from it. */
static const struct {
    const char *program, *names;
} carried_over[] = {
    { "ar", "lib*.a" },
    { "cmake", "CMakeCache.txt CMakeFiles" },
    { "configure", "config.cache config.status" },
};

/* The way along one path. */
struct walk {
    struct overseer *overseer;
    const struct actor *actor; /* NULL for pvrsim itself */
    uint32_t links;
    struct node *named; /* the path's last part, before any link there was followed */
    int error;          /* if the mirror failed */
};

static struct task *task_of(const struct walk *walk)
{
    const struct actor *actor = walk->actor;
    return actor && !actor->is_makes_child ? actor->task : NULL;
}

static bool is_original(const struct node *node)
{
    return node->state == NODE_STAND_IN || node->state == NODE_COPY;
}

static int mirror_failed(const struct overseer *overseer, const struct node *node)
{
    int error = errno;
    /* For a file that the user may not read, the program's own message is the right one. */
    if (error != EACCES && error != ENOENT)
        command_error("cannot mirror %s: %s", mirror_original(&overseer->mirror, node),
                      strerror(error));
    return error;
}

static struct node *step(struct walk *walk, struct node *folder, const char *name)
{
    struct mirror *mirror = &walk->overseer->mirror;
    if (!strcmp(name, "."))
        return folder;
    if (!strcmp(name, ".."))
        return folder->parent ? folder->parent : folder;
    char own[16];
    if (walk->actor && !strcmp(folder->path, "/proc") && word_matches(name, "self thread-self")) {
        snprintf(own, sizeof own, "%d", (int)walk->actor->key);
        name = own;
    }
    struct node *node = tree_child(&mirror->tree, folder, name);
    if (!mirror_bring(mirror, node))
        walk->error = mirror_failed(walk->overseer, node);
    for (size_t i = 0; walk->actor && is_original(node) && i < COUNT_OF(carried_over); i++)
        if (!strcmp(walk->actor->name, carried_over[i].program) &&
            word_matches(name, carried_over[i].names))
            mirror_drop(mirror, node);
    return node;
}

static struct node *follow(struct walk *walk, struct node *from, const char *path, bool follows);

static struct node *follow_link(struct walk *walk, struct node *link, bool is_last)
{
    char target[PATH_MAX] = "";
    /* /dev/stdout and the like lead to what the caller has open already. */
    if (is_last && !strncmp(link->path, "/proc/", strlen("/proc/")) &&
        !strcmp(link->parent->name, "fd") && !strstr(link->path, "/cwd"))
        return link;
    if (++walk->links > LINK_LIMIT || readlink(link->path, target, sizeof target - 1) < 0)
        return NULL;
    tasks_note(&walk->overseer->tasks, task_of(walk), link, USE_CONTENT);
    struct node *named = walk->named, *node = follow(walk, link->parent, target, true);
    walk->named = named;
    if (node && !node->is_mirrored && guard_covers(&walk->overseer->guard, link))
        node->is_linked = true;
    return node;
}

/* The node that the kernel will reach, which may not exist. NULL if the kernel will fail. */
static struct node *follow(struct walk *walk, struct node *from, const char *path, bool follows)
{
    struct node *node = *path == '/' ? tree_find(&walk->overseer->mirror.tree, "") : from;
    walk->named = node;
    for (size_t length; node && *(path += strspn(path, "/")); path += length) {
        char name[NAME_MAX + 1];
        length = strcspn(path, "/");
        if (length > NAME_MAX)
            return NULL;
        memcpy(name, path, length);
        name[length] = '\0';
        bool is_last = !path[length + strspn(path + length, "/")];
        walk->named = node = step(walk, node, name);
        if (node->is_folder || (!path[length] && !follows))
            continue;

        struct stat status;
        bool exists = node_status(node, &status);
        node->is_folder = exists && S_ISDIR(status.st_mode);
        if (exists && S_ISLNK(status.st_mode)) {
            node = follow_link(walk, node, !path[length]);
        } else if (!node->is_folder && !is_last) {
            if (!walk->actor || !walk->actor->is_make)
                tasks_note(&walk->overseer->tasks, task_of(walk), node, USE_PRESENCE);
            return NULL;
        }
    }
    return node;
}

static struct node *resolve(struct walk *walk, const struct call *call, size_t which)
{
    const struct call_path *path = &call->paths[which];
    struct node *from =
        *path->text == '/' ? NULL
                           : actors_place(&walk->overseer->mirror.tree, call->thread, path->folder);
    return from || *path->text == '/' ? follow(walk, from, path->text, path->follows) : NULL;
}

struct node *overseer_reach(struct overseer *overseer, const char *absolute_path)
{
    struct walk walk = { .overseer = overseer };
    return follow(&walk, NULL, absolute_path, true);
}

/* Make's own questions */

static int begin_recipe(struct walk *walk, const char *message)
{
    struct overseer *overseer = walk->overseer;
    struct task *make = walk->actor->task;
    const char *value = message + 1, *name = strchr(value, ':');
    struct walk aside = { .overseer = overseer };
    if (!name || !name[1])
        return ENOENT;
    struct node *target = follow(&aside, make->folder, name + 1, false);
    /* Its folder is yet to be made. */
    char *path = word_format("%s", name + 1);
    if (!target) {
        target = *path == '/' ? tree_find(&overseer->mirror.tree, "") : make->folder;
        for (char *rest = path, *part; (part = strtok_r(rest, "/", &rest));) {
            struct node *next = follow(&aside, target, part, *rest);
            target = next ? next : tree_child(&overseer->mirror.tree, target, part);
        }
    }
    free(path);
    struct task *recipe = tasks_begin_recipe(&overseer->tasks, make, target);
    recipe->has_prerequisites = *message == '+';
    actors_expect(&overseer->actors, make, value, recipe);
    return ENOENT;
}

static int tell_time(struct walk *walk, const struct call *call, struct node *node)
{
    struct overseer *overseer = walk->overseer;
    struct task *make = walk->actor->task;
    struct stat status;
    tasks_note_question(make, node);
    if (make->parent)
        tasks_note(&overseer->tasks, make->parent, node, USE_CONTENT);
    if (!call->result || !node_status(node, &status))
        return CALL_PROCEED;

    /* A link is a target in its own right, unless it is the user's and has no recipe. */
    struct node *asked = walk->named->recipes ? walk->named : node;
    uint64_t time = times_from(status.st_mtim);
    if (asked->is_mirrored || guard_is_own(&overseer->guard, asked))
        time = times_show(&overseer->times, &overseer->tasks, make, asked, time);
    else if (mirror_is_code(&overseer->mirror, asked))
        time = TIMES_STAMP - 1; /* its recipe will then be refused, which is better than silence */
    if (time == TIMES_MISSING)
        return ENOENT;
    return calls_answer_status(call, node->parent ? node->path : "/", time);
}

/* The console's lists name its own headers, which this host may lack. Tasks make them needless. */
static void blank_header_list(struct walk *walk, struct node *node)
{
    struct mirror *mirror = &walk->overseer->mirror;
    if (is_original(node) && tasks_is_header_list(&walk->overseer->tasks, node) &&
        beneath_write(mirror->folder, mirror_original(mirror, node) + 1, "", 0)) {
        node->state = NODE_MADE;
        node->maker = walk->actor->task;
    }
}

/* Calls that change nothing */

static int look(struct walk *walk, const struct call *call, struct node *node)
{
    struct task *task = task_of(walk);
    if (walk->actor->is_make && call->paths[0].follows)
        return call->kind == CALL_STATUS ? tell_time(walk, call, node) : CALL_PROCEED;
    /* $(shell ls *.c) must not make every edit a change of flags. */
    bool is_by_recipe = task && task->target && call->kind == CALL_STATUS;
    tasks_note(&walk->overseer->tasks, task, node, is_by_recipe ? USE_CONTENT : USE_PRESENCE);
    return CALL_PROCEED;
}

static int read_file(struct walk *walk, const struct call *call, struct node *node)
{
    struct overseer *overseer = walk->overseer;
    if (walk->actor->is_make) {
        tasks_note_makefile(walk->actor->task, node);
        blank_header_list(walk, node);
    }
    /* Make opens a folder to see which targets exist. */
    if (!walk->actor->is_make || !(call->flags & O_DIRECTORY))
        tasks_note(&overseer->tasks, task_of(walk), node, USE_CONTENT);
    return mirror_fill(&overseer->mirror, node) ? CALL_PROCEED : mirror_failed(overseer, node);
}

static int list(struct walk *walk, struct node *folder)
{
    struct overseer *overseer = walk->overseer;
    tasks_note_listing(&overseer->tasks, task_of(walk), folder);
    return mirror_list(&overseer->mirror, folder) ? CALL_PROCEED : mirror_failed(overseer, folder);
}

/* Calls that change something */

static void note_change(struct walk *walk, struct node *node)
{
    node->is_written = true;
    node->is_folder = false;
    walk->overseer->mirror.tree.changes++;
}

static void note_output(struct walk *walk, struct node *node)
{
    struct overseer *overseer = walk->overseer;
    note_change(walk, node);
    if (node->is_ignored)
        return;
    node->state = NODE_MADE;
    if (node->is_mirrored || guard_is_own(&overseer->guard, node)) {
        node->maker = task_of(walk);
        tasks_note(&overseer->tasks, task_of(walk), node, USE_OUTPUT);
    }
}

/* What a new folder holds owes nothing to the originals that lay there. */
static void cut_off(struct walk *walk, struct node *folder, bool is_moved_in)
{
    for (struct node *node = folder->first_child; node; node = node->next_sibling) {
        if (node->is_mirrored) {
            node->original = VERSION_ABSENT;
            node->state = is_moved_in ? NODE_MADE : NODE_UNSEEN;
            node->maker = is_moved_in ? task_of(walk) : NULL;
        }
        node->is_folder = false;
        node->is_written |= is_moved_in;
        cut_off(walk, node, is_moved_in);
    }
}

static bool is_allowed(const struct walk *walk, const struct call *call, struct node *node)
{
    return guard_allows(&walk->overseer->guard, walk->actor, call, node);
}

static int write_file(struct walk *walk, const struct call *call, struct node *node)
{
    struct overseer *overseer = walk->overseer;
    struct stat status;
    bool exists = node_status(node, &status);
    bool is_exclusive = call->flags & O_CREAT && call->flags & O_EXCL;
    if (exists ? is_exclusive : !(call->flags & O_CREAT))
        return CALL_PROCEED; /* to its failure */
    if (!is_allowed(walk, call, node))
        return EACCES;
    if (exists && !S_ISREG(status.st_mode))
        return CALL_PROCEED;
    if (!(call->flags & O_TRUNC) && !mirror_fill(&overseer->mirror, node))
        return mirror_failed(overseer, node);
    note_output(walk, node);
    return CALL_PROCEED;
}

/* A recipe that runs again, or that the console has run, finds its folder or link already there. */
static int create(struct walk *walk, const struct call *call, struct node *node)
{
    struct stat status;
    bool exists = node_status(node, &status);
    bool is_from_before = exists && node->is_mirrored && !node->is_written;
    if (is_from_before && call->kind == CALL_MAKE_FOLDER && S_ISDIR(status.st_mode)) {
        node->is_written = true;
        return CALL_DONE;
    }
    if (is_from_before && call->kind == CALL_MAKE_LINK && S_ISLNK(status.st_mode))
        mirror_drop(&walk->overseer->mirror, node);
    else if (exists)
        return CALL_PROCEED;
    if (!is_allowed(walk, call, node))
        return EACCES;
    note_output(walk, node);
    cut_off(walk, node, false);
    return CALL_PROCEED;
}

static int remove_file(struct walk *walk, const struct call *call, struct node *node)
{
    struct stat status;
    if (!node_status(node, &status))
        return CALL_PROCEED;
    if (!is_allowed(walk, call, node))
        return EACCES;
    /* A folder that only seems empty must not go. */
    if (S_ISDIR(status.st_mode) && !mirror_list(&walk->overseer->mirror, node))
        return mirror_failed(walk->overseer, node);
    note_change(walk, node);
    return CALL_PROCEED;
}

/* A second name for the user's own file would let a write through to it, so that is a copy. */
static int import(struct walk *walk, const struct node *from, struct node *to)
{
    struct stat status;
    if (!to->is_mirrored || !node_status(from, &status) || !S_ISREG(status.st_mode))
        return EXDEV;
    if (!mirror_import(&walk->overseer->mirror, from, to))
        return errno;
    note_output(walk, to);
    return CALL_DONE;
}

/* mv, for one, first tries to put a file in the place of the folder that it is meant for. */
static bool is_in_the_way(const struct call *call, const struct stat *from, const struct node *to)
{
    struct stat status;
    return node_status(to, &status) &&
           (call->kind != CALL_RENAME || call->flags & RENAME_NOREPLACE ||
            S_ISDIR(status.st_mode) != S_ISDIR(from->st_mode));
}

static int give_name(struct walk *walk, const struct call *call, struct node *from)
{
    struct overseer *overseer = walk->overseer;
    struct walk second = { .overseer = overseer, .actor = walk->actor };
    struct node *to = resolve(&second, call, 1);
    struct stat status;
    bool moves = call->kind == CALL_RENAME;
    if (!to || second.error || !node_status(from, &status) || is_in_the_way(call, &status, to))
        return second.error ? second.error : CALL_PROCEED;
    if ((moves && !is_allowed(walk, call, from)) || !is_allowed(&second, call, to))
        return EACCES;
    tasks_note(&overseer->tasks, task_of(walk), from, USE_CONTENT);
    if (!moves && !from->is_ignored && from->state != NODE_MADE &&
        !guard_is_own(&overseer->guard, from))
        return import(walk, from, to);
    if (!mirror_fill_all(&overseer->mirror, from) || !mirror_fill_all(&overseer->mirror, to))
        return mirror_failed(overseer, from);

    if (moves)
        note_change(walk, from);
    note_output(walk, to);
    if (S_ISDIR(status.st_mode)) {
        to->original = VERSION_ABSENT; /* so that the next build shows the user's folder again */
        cut_off(walk, from, true);
        cut_off(walk, to, true);
    }
    return CALL_PROCEED;
}

static int answer(struct walk *walk, struct actor *actor, const struct call *call,
                  struct node *node)
{
    switch (call->kind) {
    case CALL_LOOK:
    case CALL_STATUS:
        return look(walk, call, node);
    case CALL_READ:
        return read_file(walk, call, node);
    case CALL_LIST:
        return list(walk, node);
    case CALL_RUN:
        actor->program = node;
        return read_file(walk, call, node);
    case CALL_WRITE:
    case CALL_ADJUST:
        return write_file(walk, call, node);
    case CALL_MAKE_FOLDER:
    case CALL_MAKE_LINK:
        return create(walk, call, node);
    case CALL_REMOVE:
        return remove_file(walk, call, node);
    default:
        return give_name(walk, call, node);
    }
}

int overseer_answer(void *context, const struct call *call)
{
    const char *path = call->paths[0].text;
    if (!*path && call->kind <= CALL_READ)
        return CALL_PROCEED; /* fstat */
    struct overseer *overseer = context;
    struct actor *actor = actors_find(&overseer->actors, call);
    struct walk walk = { .overseer = overseer, .actor = actor };
    if (call->kind == CALL_EXIT) {
        actors_exit(actor, call->flags);
        return CALL_PROCEED;
    }
    if (actor->is_make && call->result && !strcmp(path, STAMP_PATH))
        return calls_answer_status(call, "/dev/null", TIMES_STAMP);
    if (actor->is_make && !strncmp(path, RECIPE_PATH, strlen(RECIPE_PATH)))
        return begin_recipe(&walk, path + strlen(RECIPE_PATH));

    actor->is_new_program |= call->kind == CALL_RUN;
    struct node *node = resolve(&walk, call, 0);
    if (walk.error)
        return walk.error;
    return node ? answer(&walk, actor, call, node) : CALL_PROCEED;
}
