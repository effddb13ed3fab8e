#include "child.h"

#include <dirent.h>
#include <errno.h>
#include <fnmatch.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

/* A number from /proc/PID/status, or 0. */
static pid_t process_field(pid_t pid, const char *name)
{
    char line[256];
    snprintf(line, sizeof line, "/proc/%d/status", (int)pid);
    FILE *file = fopen(line, "re");
    if (!file)
        return 0;
    bool found = false;
    while (!found && fgets(line, sizeof line, file))
        found = !strncmp(line, name, strlen(name));
    fclose(file);
    return found ? (pid_t)strtol(line + strlen(name), NULL, 10) : 0;
}

static void list_children(pid_list *children)
{
    children->count = 0;
    bool any = waitid(P_ALL, 0, &(siginfo_t){ 0 }, WEXITED | WNOHANG | WNOWAIT) == 0;
    DIR *processes = any ? opendir("/proc") : NULL;
    if (!processes)
        return;
    for (const struct dirent *entry; (entry = readdir(processes));) {
        pid_t pid = (pid_t)strtol(entry->d_name, NULL, 10);
        if (pid > 0 && process_field(pid, "PPid:") == getpid() && !ARRAY_PUSH(children, pid))
            break;
    }
    closedir(processes);
}

bool child_start(struct child *child, char *const *argv, struct failure *failure)
{
    list_children(&child->inherited);
    prctl(PR_SET_CHILD_SUBREAPER, 1); /* orphans become ours, so that child_kill() finds them */

    int error = posix_spawnp(&child->pid, argv[0], NULL, NULL, argv, environ);
    if (error == ENOENT && !strchr(argv[0], '/')) /* `game`, meaning `./game` */
        error = posix_spawn(&child->pid, argv[0], NULL, NULL, argv, environ);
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

bool child_peer_is_traced(int socket)
{
    struct ucred peer;
    return getsockopt(socket, SOL_SOCKET, SO_PEERCRED, &peer, &(socklen_t){ sizeof peer }) == 0 &&
           process_field(peer.pid, "TracerPid:") != 0;
}
