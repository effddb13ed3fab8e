#include "actors.h"

#include "support/file.h"

#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>

#define PROC_FILE_LIMIT (64U << 20)

/* What differs between terminals, or between one make and the next, and sets no flag. */
static const char *const passing_variables =
    "_ PWD OLDPWD SHLVL TERM TERM_* COLORTERM COLUMNS LINES LS_COLORS DISPLAY WAYLAND_DISPLAY "
    "WINDOWID XAUTHORITY STY TMUX TMUX_* SSH_* GPG_* DBUS_* XDG_SESSION_* SESSION_MANAGER "
    "INVOCATION_ID JOURNAL_STREAM SYSTEMD_* GNOME_* KONSOLE_* KITTY_* ALACRITTY_* VSCODE_* WT_* "
    "WSL_INTEROP MAKEFLAGS MFLAGS MAKELEVEL MAKEOVERRIDES MAKE_RESTARTS "
    "MAKE_TERM* " ACTORS_TARGET_VARIABLE;

/* The text of /proc/THREAD/NAME. It is empty if the process has gone. */
struct proc_file {
    char *text;
    size_t size;
};

static struct proc_file read_proc(pid_t thread, const char *name)
{
    char path[64];
    snprintf(path, sizeof path, "/proc/%d/%s", (int)thread, name);
    uint8_t *bytes;
    size_t size;
    struct failure failure;
    if (!file_read(path, PROC_FILE_LIMIT, &bytes, &size, &failure))
        return (struct proc_file){ word_format("%s", ""), 0 };
    return (struct proc_file){ (char *)bytes, size };
}

/* Steps through a file of words that end in zeros, starting from NULL. */
static char *next_word(const struct proc_file *file, char *word)
{
    word = word ? word + strlen(word) + 1 : file->text;
    return word < file->text + file->size ? word : NULL;
}

static pid_t status_field(const struct proc_file *status, const char *label)
{
    const char *at = strstr(status->text, label);
    return at ? (pid_t)strtol(at + strlen(label), NULL, 10) : 0;
}

struct node *actors_place(struct tree *tree, pid_t thread, int descriptor)
{
    char link[64], path[PATH_MAX];
    if (descriptor == AT_FDCWD)
        snprintf(link, sizeof link, "/proc/%d/cwd", (int)thread);
    else
        snprintf(link, sizeof link, "/proc/%d/fd/%d", (int)thread, descriptor);
    ssize_t length = readlink(link, path, sizeof path - 1);
    if (length <= 0 || *path != '/')
        return NULL;
    path[length] = '\0';
    return tree_find(tree, path);
}

static uint64_t hash_target(pid_t thread)
{
    static const char prefix[] = ACTORS_TARGET_VARIABLE "=";
    struct proc_file environment = read_proc(thread, "environ");
    uint64_t hash = 0;
    for (char *word = NULL; (word = next_word(&environment, word));)
        if (!strncmp(word, prefix, strlen(prefix)))
            hash = hash_text(0, word + strlen(prefix));
    free(environment.text);
    return hash;
}

/* Leaves out this process's number, which is part of a folder's alias: see kit.c. */
static uint64_t hash_setting(const char *text)
{
    char alias[32];
    size_t length = (size_t)snprintf(alias, sizeof alias, "/proc/%d/", (int)getpid());
    uint64_t hash = 0;
    for (const char *at; (at = strstr(text, alias)); text = at + length)
        hash = hash_bytes(hash, text, (size_t)(at - text));
    return hash_text(hash, text);
}

/* A sum, so that the order does not matter. */
static uint64_t hash_variables(pid_t thread, const char *file_name)
{
    struct proc_file file = read_proc(thread, file_name);
    uint64_t sum = 0;
    for (char *word = NULL; (word = next_word(&file, word));) {
        char *sign = strchr(word, '=');
        if (!sign || *word == '-')
            continue;
        *sign = '\0';
        bool passes = word_matches(word, passing_variables);
        *sign = '=';
        sum += passes ? 0 : hash_setting(word);
    }
    free(file.text);
    return sum;
}

static bool is_tool(const struct actor *actor)
{
    if (strcmp(actor->name, "pvrsim") != 0)
        return word_matches(actor->name, "kos-* sh-elf-* bin2c bin2o genromfs") &&
               !word_matches(actor->name, "kos-loader kos-make kos-cmake");
    struct proc_file command = read_proc(actor->key, "cmdline");
    const char *subcommand = next_word(&command, command.text);
    bool is = subcommand && word_matches(subcommand, "cc c++ make encode decode");
    free(command.text);
    return is;
}

static uint64_t recipe_key(const struct task *make, uint64_t target)
{
    return hash_word(hash_word(0, (uintptr_t)make), target);
}

void actors_expect(struct actors *actors, const struct task *make, const char *value,
                   struct task *recipe)
{
    uint64_t key = recipe_key(make, hash_text(0, value));
    struct actor_recipe *entry = tree_need(TABLE_ADD(&actors->recipes, &key));
    entry->task = recipe;
}

static void become_make(struct actors *actors, struct actor *actor, bool restarts)
{
    struct task *recipe = actor->task;
    if (restarts) {
        actor->task->has_restarted = true;
        actor->task->has_failed = false;
        recipe = actor->task->parent;
    }
    uint64_t settings =
        hash_word(hash_variables(actor->key, "environ"), hash_variables(actor->key, "cmdline"));
    actor->task = tasks_begin_make(actors->tasks, recipe, NULL, settings);
}

/* A child of make runs a line of a recipe, or else a $(shell). */
static void look_at_program(struct actors *actors, struct actor *actor, bool is_ending)
{
    struct proc_file name = read_proc(actor->key, "comm");
    snprintf(actor->name, sizeof actor->name, "%.*s", (int)strcspn(name.text, "\n"), name.text);
    free(name.text);

    if (actor->is_makes_child) {
        uint64_t key = recipe_key(actor->task, hash_target(actor->key));
        const struct actor_recipe *recipe = TABLE_FIND(&actors->recipes, &key);
        if (recipe) {
            actor->task = recipe->task;
            actor->task->has_failed = actor->is_recipe_line = true;
        }
    }
    if (actor->program)
        tasks_note(actors->tasks, actor->task, actor->program, USE_CONTENT);

    bool was_make = actor->is_make;
    actor->is_make = !is_ending && word_matches(actor->name, "make gmake");
    if (actor->is_make)
        become_make(actors, actor, was_make);
    actor->is_tool |= is_tool(actor);
    actor->is_new_program = actor->is_makes_child = false;
}

static struct actor *meet(struct actors *actors, pid_t thread)
{
    struct actor *actor = TABLE_FIND(&actors->all, &thread);
    if (actor && actor->is_known)
        return actor->leader ? meet(actors, actor->leader) : actor;

    struct proc_file status = read_proc(thread, "status");
    pid_t leader = status_field(&status, "\nTgid:"), parent = status_field(&status, "\nPPid:");
    free(status.text);
    struct actor met = { .key = thread, .is_known = true };
    if (leader && leader != thread) {
        met.leader = leader;
    } else if (parent && thread != getpid()) {
        struct actor *elder = meet(actors, parent);
        if (elder->is_new_program)
            look_at_program(actors, elder, false);
        memcpy(met.name, elder->name, sizeof met.name);
        met.task = elder->task;
        met.is_tool = elder->is_tool;
        met.is_makes_child = elder->is_make;
    }
    *(struct actor *)tree_need(TABLE_ADD(&actors->all, &thread)) = met;
    return meet(actors, thread);
}

struct actor *actors_find(struct actors *actors, const struct call *call)
{
    struct actor *actor = meet(actors, call->thread);
    /* An exec that follows another means that the first failed. */
    if (actor->is_new_program && call->kind != CALL_RUN)
        look_at_program(actors, actor, call->kind == CALL_EXIT);
    /* Make obeys -C before it reads a makefile, and so before any question about a target. */
    if (actor->is_make && (!actor->task->folder || call->kind == CALL_READ))
        actor->task->folder = actors_place(&actors->tasks->mirror->tree, call->thread, AT_FDCWD);
    if (actor->is_make && !actor->task->folder)
        actor->task->folder = actors->tasks->mirror->root;
    return actor;
}

void actors_exit(struct actor *actor, int status)
{
    if (actor->is_make)
        actor->task->has_failed = status != 0;
    if (actor->is_recipe_line) {
        struct task *recipe = actor->is_make ? actor->task->parent : actor->task;
        recipe->has_failed = status != 0;
        recipe->make->latest = recipe;
    }
    actor->is_known = false; /* its number may be used again */
}

void actors_free(struct actors *actors)
{
    TABLE_RELEASE(&actors->all);
    TABLE_RELEASE(&actors->recipes);
}
