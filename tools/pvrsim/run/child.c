#include "child.h"

#include "support/file.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <signal.h>
#include <stdio.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

/* Of ours, running or not. With P_ALL, whether we have any. */
static bool is_child(idtype_t type, pid_t pid)
{
    return waitid(type, (id_t)pid, &(siginfo_t){ 0 }, WEXITED | WNOHANG | WNOWAIT) == 0;
}

/* The kernel vouches for each, since /proc may number the processes of another namespace. */
static void list_children(pid_list *children)
{
    children->count = 0;
    DIR *processes = is_child(P_ALL, 0) ? opendir("/proc") : NULL;
    if (!processes)
        return;
    for (const struct dirent *entry; (entry = readdir(processes));) {
        pid_t pid = (pid_t)strtol(entry->d_name, NULL, 10);
        if (pid > 0 && is_child(P_PID, pid) && !ARRAY_PUSH(children, pid))
            break;
    }
    closedir(processes);
}

/* It is tied to us before it runs, so that no moment is left in which killing us would spare it. */
static _Noreturn void become_program(char *const *argv, const struct link *link, int errors)
{
    link_adopt(link, getpid());
    bool bare = !strchr(argv[0], '/');
    if (bare)
        execvp(argv[0], argv);
    if (!bare || errno == ENOENT) /* `game` may mean `./game` */
        execv(argv[0], argv);
    _exit(write(errors, &errno, sizeof errno) < 0);
}

/* Returns 0, or why it could not be started. */
static int spawn(pid_t *pid, char *const *argv, const struct link *link)
{
    int errors[2];
    if (pipe2(errors, O_CLOEXEC) != 0)
        return errno;
    *pid = fork();
    if (*pid == 0)
        become_program(argv, link, errors[1]);
    int error = *pid < 0 ? errno : 0;
    close(errors[1]);
    if (TEMP_FAILURE_RETRY(read(errors[0], &error, sizeof error)) > 0)
        TEMP_FAILURE_RETRY(waitpid(*pid, NULL, 0));
    close(errors[0]);
    return error;
}

bool child_start(struct child *child, char *const *argv, const struct link *link,
                 struct failure *failure)
{
    list_children(&child->inherited);
    prctl(PR_SET_CHILD_SUBREAPER, 1); /* orphans become ours, so that child_kill() finds them */

    int error = spawn(&child->pid, argv, link);
    if (!error)
        return true;
    child->pid = 0;
    if (error == ENOEXEC)
        return FAIL(failure,
                    "cannot run %s: it is not a program for this machine; build one with "
                    "`pvrsim make` or `pvrsim cc`",
                    argv[0]);
    return FAIL(failure, "cannot run %s: %s", argv[0], strerror(error));
}

bool child_has_ended(struct child *child)
{
    int status;
    for (pid_t pid; !child->ended && (pid = waitpid(-1, &status, WNOHANG)) > 0;) {
        child->ended = pid == child->pid;
        child->status = status;
    }
    return child->ended;
}

static bool is_inherited(const struct child *child, pid_t pid)
{
    for (size_t i = 0; i < child->inherited.count; i++)
        if (child->inherited.items[i] == pid)
            return true;
    return false;
}

static bool end_process(pid_t pid, int *status)
{
    return kill(pid, SIGKILL) == 0 && TEMP_FAILURE_RETRY(waitpid(pid, status, 0)) == pid;
}

void child_kill(struct child *child)
{
    if (child->pid == 0)
        return;
    if (!child_has_ended(child)) {
        end_process(child->pid, &child->status);
        child->ended = child->killed = true;
    }
    /* Each generation that dies hands us the next. */
    pid_list orphans = { 0 };
    for (bool more = true; more;) {
        more = false;
        list_children(&orphans);
        for (size_t i = 0; i < orphans.count; i++)
            more |= !is_inherited(child, orphans.items[i]) && end_process(orphans.items[i], NULL);
    }
    free(orphans.items);
}

void child_free(struct child *child)
{
    free(child->inherited.items);
}

bool child_is_debugger(const char *command)
{
    static const char *const patterns[] = {
        "gdb", "gdb-*", "*-gdb", "gdbserver", "gdbtui", "cgdb", "ddd", "lldb", "lldb-*",
    };
    for (size_t i = 0; i < COUNT_OF(patterns); i++)
        if (fnmatch(patterns[i], basename(command), 0) == 0)
            return true;
    return false;
}

bool child_is_interactive(char *const *argv)
{
    bool lldb = !strncmp(basename(*argv), "lldb", 4);
    for (; *argv && strcmp(*argv, "--args") != 0 && strcmp(*argv, "--") != 0; argv++)
        if (fnmatch("-batch*", *argv + !strncmp(*argv, "--", 2), 0) == 0 ||
            (lldb && !strcmp(*argv, "-b")))
            return false;
    return isatty(STDIN_FILENO);
}

bool child_is_traced(pid_t pid)
{
    char path[32], status[1024];
    snprintf(path, sizeof path, "/proc/%d/status", (int)pid);
    return file_read_start(path, status, sizeof status) && !strstr(status, "\nTracerPid:\t0\n");
}
