#include "build.h"

#include "../commands.h"
#include "../compile/compiler.h"
#include "../compile/lacks.h"
#include "areas.h"
#include "beneath.h"
#include "history.h"
#include "objects.h"
#include "overseer.h"
#include "publish.h"
#include "support/file.h"
#include "support/path.h"

#include <dirent.h>
#include <fcntl.h>
#include <sys/file.h>

#define LACKS_FILE AREAS_SCRATCH "/lacks"
#define HISTORY_FILE ".history"
#define HISTORY_FORMAT "2"
#define HISTORY_LIMIT (1U << 31)

/* Tells the host's ports tree from the console's. */
#define PORTS_MARK ".pvrsim"

struct build {
    const struct build_request *request;
    char project[PATH_MAX];
    char path[PATH_MAX]; /* the build folder's real one */
    int folder, ports_lock;
    struct kit kit;
    struct overseer overseer;
    struct node *in_mirror; /* the project; NULL for a port */

    bool has_kit;
    bool trusts_originals; /* whatever the history says */
    bool is_surveying;     /* going on past errors, in silence, to find all that is lacking */
    struct words lacks;
};

static bool cannot(const char *verb, const char *path, struct failure *failure)
{
    return FAIL(failure, "cannot %s %s: %s", verb, path, strerror(errno));
}

/* Creates it, and waits until no other build is using it. */
static bool lock_folder(const char *path, int *folder, struct failure *failure)
{
    if (!file_make_folders(path, failure))
        return false;
    *folder = open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (*folder < 0)
        return cannot("open", path, failure);
    if (flock(*folder, LOCK_EX | LOCK_NB) == 0)
        return true;
    command_error("waiting for another build in %s", path);
    return flock(*folder, LOCK_EX) == 0 || cannot("lock", path, failure);
}

static bool exists_in(const char *folder, const char *name)
{
    char *path = word_format("%s/%s", folder, name);
    bool exists = access(path, F_OK) == 0;
    free(path);
    return exists;
}

/* Installing a port replaces files by name, so a folder with other uses will not do. */
static bool has_other_uses(const char *folder)
{
    bool has = false;
    DIR *entries = getenv("PVRSIM_PORTS") ? opendir(folder) : NULL;
    for (const struct dirent *entry; entries && (entry = readdir(entries));)
        has |= !word_matches(entry->d_name, ".* bin include lib m32 share");
    if (entries)
        closedir(entries);
    return has;
}

static bool open_ports(struct build *build, struct failure *failure)
{
    char *ports = build->kit.ports, real[PATH_MAX];
    if (realpath(ports, real) &&
        (path_is_within(build->project, real) ||
         (!exists_in(real, PORTS_MARK) &&
          (exists_in(real, "scripts/kos-ports.mk") || exists_in(real, "lib/.kos-ports") ||
           (build->request->kind != BUILD_PROJECT && has_other_uses(real))))))
        return FAIL(failure,
                    "%s holds this project, the console's ports or other files; set PVRSIM_PORTS "
                    "to a folder of its own",
                    ports);
    if (build->request->kind == BUILD_PROJECT)
        return true;
    return lock_folder(ports, &build->ports_lock, failure) &&
           ((beneath_make_folder(build->ports_lock, PORTS_MARK) &&
             beneath_make_folder(build->ports_lock, "include") &&
             beneath_make_folder(build->ports_lock, "lib")) ||
            cannot("write in", ports, failure));
}

/* It may be a link, to a faster disk for one. */
static bool open_folder(struct build *build, struct failure *failure)
{
    char *name = build->request->kind == BUILD_PORT
                     ? word_format("%s/" PORTS_MARK, build->kit.ports)
                     : word_format(MIRROR_BUILD_FOLDER);
    bool opened = lock_folder(name, &build->folder, failure) &&
                  (realpath(name, build->path) || cannot("find", name, failure));
    if (opened && path_is_within(build->project, build->path))
        opened = FAIL(failure, "%s leads to a folder that holds the project", name);
    free(name);
    int ignore =
        opened ? beneath_open(build->folder, ".gitignore", O_WRONLY | O_CREAT | O_EXCL, 0666) : -1;
    if (ignore >= 0) {
        dprintf(ignore, "*\n");
        close(ignore);
    }
    return opened;
}

static bool open_overseer(struct build *build, struct failure *failure)
{
    int root = beneath_make_folder(build->folder, AREAS_MIRROR)
                   ? beneath_open(build->folder, AREAS_MIRROR, O_PATH | O_DIRECTORY, 0)
                   : -1;
    if (root < 0)
        return cannot("write in", build->path, failure);
    struct overseer *overseer = &build->overseer;
    char *path = word_format("%s/" AREAS_MIRROR, build->path);
    mirror_open(&overseer->mirror, root, path);
    free(path);
    overseer->tasks.mirror = &overseer->mirror;
    overseer->actors.tasks = &overseer->tasks;
    areas_declare(&overseer->guard, &overseer->mirror.tree, build->project, build->path,
                  &build->kit);
    overseer->guard.is_strict = build->request->kind != BUILD_PROJECT;
    return true;
}

static void close_overseer(struct overseer *overseer)
{
    guard_free(&overseer->guard);
    actors_free(&overseer->actors);
    tasks_free(&overseer->tasks);
    mirror_close(&overseer->mirror);
    *overseer = (struct overseer){ 0 };
}

static uint64_t identity(const struct build *build)
{
    return hash_text(hash_text(hash_text(0, PVRSIM_VERSION " " HISTORY_FORMAT), build->project),
                     build->path);
}

static bool read_history(struct build *build)
{
    char *path = word_format("%s/" HISTORY_FILE, build->path);
    uint8_t *bytes = NULL;
    size_t size;
    struct failure failure;
    bool read = file_read(path, HISTORY_LIMIT, &bytes, &size, &failure) &&
                open_overseer(build, &failure) &&
                history_decode(&build->overseer.tasks, &build->overseer.times, identity(build),
                               bytes, size);
    free(bytes);
    free(path);
    return read;
}

/* There is no history while a build runs, so the next one after a crash starts from nothing. */
static bool resume(struct build *build, struct failure *failure)
{
    struct overseer *overseer = &build->overseer;
    if (!read_history(build)) {
        close_overseer(overseer);
        if (!beneath_remove(build->folder, AREAS_MIRROR) ||
            !beneath_remove(build->folder, KIT_FOLDER))
            return cannot("clear", build->path, failure);
        if (!open_overseer(build, failure))
            return false;
    }
    struct stat scratch;
    if (!beneath_remove(build->folder, HISTORY_FILE) ||
        !beneath_remove(build->folder, AREAS_SCRATCH) ||
        !beneath_make_folder(build->folder, AREAS_SCRATCH) ||
        fstatat(build->folder, AREAS_SCRATCH, &scratch, 0) != 0)
        return cannot("write in", build->path, failure);

    /* The disk's own clock, since it is compared with the times of files. */
    overseer->times.this_build = times_from(scratch.st_mtim);
    /* Autotools' own files are made by its maintainer, with the maintainer's own versions. */
    overseer->times.trusts_originals =
        build->trusts_originals || exists_in(build->project, "Makefile.in");
    return true;
}

static void set_variable(const char *name, char *value)
{
    setenv(name, value, 1);
    free(value);
}

static void set_environment(const struct build *build)
{
    kit_export(&build->kit);
    char *alias = kit_alias(build->path);
    set_variable("TMPDIR", word_format("%s/" AREAS_SCRATCH, alias));
    set_variable(LACKS_VARIABLE, word_format("%s/" LACKS_FILE, build->path));
    free(alias);
    set_variable(COMPILER_COPY_VARIABLE, word_format("%s/" AREAS_MIRROR, build->path));

    /* Like any variable, it counts among the settings of every make. */
    uint64_t settings = 0;
    for (size_t i = 0; i < build->request->settings.count; i++)
        settings = hash_text(settings, build->request->settings.items[i]);
    set_variable("PVRSIM_ARGUMENTS", word_format("%llx", (unsigned long long)settings));
    if (build->request->kind != BUILD_PORT) {
        const char *users = getenv("MAKEFILES");
        set_variable("MAKEFILES",
                     word_format("%s/Makefile.first %s", getenv("KOS_BASE"), users ? users : ""));
    }
    /* These would try to write beside files that they only read. */
    setenv("GIT_OPTIONAL_LOCKS", "0", 1);
    setenv("PYTHONDONTWRITEBYTECODE", "1", 1);
    /* Its direct mode overlooks a new header that hides an older one. */
    setenv("CCACHE_NODIRECT", "1", 1);
}

static bool enter_project(struct build *build, struct failure *failure)
{
    if (build->request->kind == BUILD_PORT)
        return true;
    char *path = word_format("%s%s", build->overseer.mirror.root->path, build->project);
    build->in_mirror = overseer_reach(&build->overseer, path);
    bool entered = (build->in_mirror && chdir(path) == 0) || cannot("enter", path, failure);
    set_variable("PWD", path);
    return entered;
}

static bool run_command(struct build *build, int *status, struct failure *failure)
{
    const struct build_request *request = build->request;
    struct words command = { 0 };
    if (request->kind == BUILD_PROJECT)
        words_add(&command, "make");
    else
        words_format(&command, "%s/tools/install-%s", build->kit.data,
                     request->kind == BUILD_PORT ? "port" : "library");
    for (size_t i = 0; i < request->arguments.count; i++)
        words_add(&command, request->arguments.items[i]);
    if (build->is_surveying)
        words_add(&command, "--keep-going");
    mirror_refresh(&build->overseer.mirror);
    times_resume(&build->overseer.times, &build->overseer.tasks);
    tasks_refresh(&build->overseer.tasks);
    bool ran = enter_project(build, failure) &&
               calls_run(&command, overseer_answer, &build->overseer, status, failure);
    words_free(&command);
    return ran;
}

/*
 * A project may come with a file that it has a recipe for, but which cannot be made here: game
 * data, or a texture whose converter is missing. The user's files then count as they do for plain
 * make, until that recipe has cause to do better. One that has worked here before is simply broken.
 */
static bool begins_to_trust(struct overseer *overseer)
{
    bool trusted = overseer->times.trusts_originals;
    for (size_t i = 0; !trusted && i < overseer->tasks.all.count; i++) {
        struct task *task = overseer->tasks.all.items[i];
        struct node *target = task->target;
        if (!target || !task->has_run || !task->has_failed || task->has_worked ||
            !task->was_outdated || !target->is_mirrored || target->original == VERSION_ABSENT ||
            mirror_is_code(&overseer->mirror, target))
            continue;
        command_error("%s could not be made again here; starting over, with your own such files "
                      "wherever they are up to date",
                      mirror_original(&overseer->mirror, target));
        if (target->state == NODE_MADE)
            mirror_drop(&overseer->mirror, target);
        task->is_excused = overseer->times.trusts_originals = true;
    }
    return !trusted && overseer->times.trusts_originals;
}

static bool finish(struct build *build, struct failure *failure)
{
    struct overseer *overseer = &build->overseer;
    size_t size;
    uint8_t *history = history_encode(&overseer->tasks, &overseer->times, identity(build), &size);
    bool finished = (beneath_remove(build->folder, AREAS_SCRATCH) &&
                     beneath_write(build->folder, HISTORY_FILE, history, size)) ||
                    cannot("write in", build->path, failure);
    free(history);
    return finished && (build->request->kind == BUILD_PORT ||
                        publish(&overseer->mirror, build->folder, build->project, failure));
}

static bool set_up_once(struct build *build, struct failure *failure)
{
    if (build->has_kit)
        return true;
    build->has_kit = kit_lay(&build->kit, build->folder, build->path, failure);
    if (build->has_kit)
        set_environment(build);
    return build->has_kit;
}

static void gather_lacks(struct build *build)
{
    char *path = word_format("%s/" LACKS_FILE, build->path);
    lacks_load(&build->lacks, path);
    free(path);
    if (build->is_surveying)
        objects_add_lacks(&build->overseer.mirror.tree, &build->lacks);
}

static bool has_failed(int status)
{
    return status != 0 && status < 128;
}

static bool attempt(struct build *build, int *status, struct failure *failure)
{
    if (!resume(build, failure) || !set_up_once(build, failure) ||
        !run_command(build, status, failure))
        return false;
    if (build->in_mirror)
        mirror_lend(&build->overseer.mirror, build->in_mirror);
    mirror_settle(&build->overseer.mirror);
    tasks_settle(&build->overseer.tasks);
    gather_lacks(build);
    bool again = has_failed(*status) && !build->is_surveying && begins_to_trust(&build->overseer);
    build->trusts_originals |= again;
    if (!finish(build, failure))
        return false;
    close_overseer(&build->overseer);
    return !again || attempt(build, status, failure);
}

/* Make stops at its first error, but the user should hear of every lack at once. */
static bool survey(struct build *build, struct failure *failure)
{
    command_error("looking for what else this build lacks");
    int nowhere = open("/dev/null", O_RDWR | O_CLOEXEC), streams[3], status;
    for (int i = 0; i < 3; i++) {
        streams[i] = fcntl(i, F_DUPFD_CLOEXEC, 3);
        dup2(nowhere, i);
    }
    build->is_surveying = true;
    bool ran = attempt(build, &status, failure);
    for (int i = 0; i < 3; i++) {
        dup2(streams[i], i);
        close(streams[i]);
    }
    close(nowhere);
    return ran;
}

static bool explain_failure(struct build *build, struct failure *failure)
{
    if (!lacks_report(&build->lacks, NULL))
        return true;
    bool surveyed = build->request->kind != BUILD_PROJECT || survey(build, failure);
    lacks_report(&build->lacks, stderr);
    return surveyed;
}

bool build_run(const struct build_request *request, int *status, struct failure *failure)
{
    struct build build = { .request = request, .folder = -1, .ports_lock = -1 };
    bool ran = (path_absolute(".", build.project) || cannot("find", "this folder", failure)) &&
               kit_find(&build.kit, failure);
    /* A port says where its collection is, whatever the environment does. */
    if (ran && request->kind == BUILD_PORT && exists_in("..", "scripts/kos-ports.mk"))
        ran = path_absolute("..", build.kit.console.ports);
    ran = ran && open_ports(&build, failure) && open_folder(&build, failure) &&
          attempt(&build, status, failure) &&
          (!has_failed(*status) || explain_failure(&build, failure));
    words_free(&build.lacks);
    close_overseer(&build.overseer);
    kit_free(&build.kit);
    close(build.folder);
    close(build.ports_lock);
    return ran;
}

bool build_lay_kit(const char *folder, struct failure *failure)
{
    struct kit kit;
    char path[PATH_MAX];
    int file = -1;
    bool laid = kit_find(&kit, failure) && file_make_folders(folder, failure) &&
                ((realpath(folder, path) && (file = open(path, O_PATH | O_CLOEXEC)) >= 0) ||
                 cannot("open", folder, failure)) &&
                kit_lay(&kit, file, path, failure);
    for (size_t i = 0; laid && i < kit.variables.count; i++)
        puts(kit.variables.items[i]);
    close(file);
    kit_free(&kit);
    return laid;
}
