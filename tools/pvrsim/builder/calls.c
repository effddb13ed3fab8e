#include "calls.h"

#include "../compile/process.h"
#include "support/table.h"

#include <errno.h>
#include <fcntl.h>
#include <linux/seccomp.h>
#include <poll.h>
#include <pthread.h>
#include <seccomp.h>
#include <sys/ioctl.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/uio.h>
#include <unistd.h>

/* From Linux 6.6: a call and its answer stay on one processor, which is several times faster. */
#ifndef SECCOMP_IOCTL_NOTIF_SET_FLAGS
#define SECCOMP_IOCTL_NOTIF_SET_FLAGS SECCOMP_IOW(4, uint64_t)
#define SECCOMP_USER_NOTIF_FD_SYNC_WAKE_UP 1UL
#endif

#define PAGE_BYTES 4096U

/*
 * A letter for each argument: d a descriptor, p a path whose last link is followed, n one whose is
 * not, a AT_ flags, o open's flags, h openat2's, r rename's, s a struct stat, x a struct statx, e a
 * status.
 */
static const struct row {
    const char *names;
    enum call_kind kind;
    const char *arguments;
} rows[] = {
    { "open", CALL_READ, "po" },
    { "openat", CALL_READ, "dpo" },
    { "openat2", CALL_READ, "dph" },
    { "stat", CALL_STATUS, "ps" },
    { "lstat", CALL_STATUS, "ns" },
    { "newfstatat", CALL_STATUS, "dpsa" },
    { "statx", CALL_STATUS, "dpa-x" },
    { "access chdir statfs stat64", CALL_LOOK, "p" },
    { "readlink lstat64", CALL_LOOK, "n" },
    { "faccessat", CALL_LOOK, "dp" },
    { "faccessat2 fstatat64", CALL_LOOK, "dp-a" },
    { "readlinkat", CALL_LOOK, "dn" },
    { "getdents getdents64", CALL_LIST, "d" },
    { "execve", CALL_RUN, "p" },
    { "execveat", CALL_RUN, "dp--a" },
    { "exit_group", CALL_EXIT, "e" },
    { "creat", CALL_WRITE, "p" },
    { "truncate truncate64 chmod chown chown32 utime utimes setxattr removexattr", CALL_ADJUST,
      "p" },
    { "lchown lchown32 lsetxattr lremovexattr", CALL_ADJUST, "n" },
    { "fchmod fchown fchown32 fsetxattr fremovexattr", CALL_ADJUST, "d" },
    { "fchmodat futimesat", CALL_ADJUST, "dp" },
    { "fchmodat2 utimensat utimensat_time64", CALL_ADJUST, "dp-a" },
    { "fchownat", CALL_ADJUST, "dp--a" },
    { "mkdir", CALL_MAKE_FOLDER, "n" },
    { "mkdirat", CALL_MAKE_FOLDER, "dn" },
    { "symlink", CALL_MAKE_LINK, "-n" },
    { "symlinkat", CALL_MAKE_LINK, "-dn" },
    { "mknod", CALL_MAKE_LINK, "n" },
    { "mknodat", CALL_MAKE_LINK, "dn" },
    { "unlink rmdir", CALL_REMOVE, "n" },
    { "unlinkat", CALL_REMOVE, "dn" },
    { "rename", CALL_RENAME, "nn" },
    { "renameat", CALL_RENAME, "dndn" },
    { "renameat2", CALL_RENAME, "dndnr" },
    { "link", CALL_HARD_LINK, "nn" },
    { "linkat", CALL_HARD_LINK, "dndna" },
};

static const uint32_t architectures[] = {
    SCMP_ARCH_NATIVE,
#ifdef __x86_64__
    SCMP_ARCH_X86,
#endif
};

struct numbered_row {
    uint32_t key[2]; /* the architecture, and the call's number on it */
    const struct row *row;
};

struct server {
    TABLE(struct numbered_row) rows;
    scmp_filter_ctx filter;
    int listener;
    int news[2]; /* a pipe: one byte once the listener exists, another once the command is over */

    const struct words *command;
    bool has_run;
    int status;
    struct failure *failure;
};

static bool add_call(struct server *server, const struct row *row, const char *name)
{
    int number = seccomp_syscall_resolve_name(name);
    if (number == __NR_SCMP_ERROR)
        return true; /* newer than libseccomp */
    for (size_t i = 0; i < COUNT_OF(architectures); i++) {
        uint32_t architecture = i ? architectures[i] : seccomp_arch_native();
        const uint32_t key[2] = { architecture,
                                  seccomp_syscall_resolve_name_arch(architecture, name) };
        struct numbered_row *numbered = TABLE_ADD(&server->rows, &key);
        if (!numbered)
            return false;
        numbered->row = row;
    }
    return seccomp_rule_add(server->filter, SCMP_ACT_NOTIFY, number, 0) == 0;
}

static bool make_filter(struct server *server)
{
    server->filter = seccomp_init(SCMP_ACT_ALLOW);
    bool made =
        server->filter && seccomp_attr_set(server->filter, SCMP_FLTATR_API_SYSRAWRC, 1) == 0;
    for (size_t i = 1; made && i < COUNT_OF(architectures); i++)
        made = seccomp_arch_add(server->filter, architectures[i]) == 0;
    for (size_t i = 0; made && i < COUNT_OF(rows); i++) {
        struct words names = { 0 };
        words_split(&names, rows[i].names);
        for (size_t j = 0; made && j < names.count; j++)
            made = add_call(server, &rows[i], names.items[j]);
        words_free(&names);
    }
    /* Files opened through a ring would go unseen. Its users all manage without. */
    return made && seccomp_rule_add(server->filter, SCMP_ACT_ERRNO(ENOSYS),
                                    SCMP_SYS(io_uring_setup), 0) == 0;
}

static ssize_t peek(pid_t thread, uint64_t address, void *into, size_t size)
{
    return process_vm_readv(thread, &(struct iovec){ into, size }, 1,
                            &(struct iovec){ (void *)(uintptr_t)address, size }, 1, 0);
}

/* A page at a time, since the next may not exist. Returns an errno, or 0. */
static int read_path(pid_t thread, uint64_t address, char text[PATH_MAX])
{
    for (size_t done = 0; address && done < PATH_MAX;) {
        size_t size = PAGE_BYTES - (address + done) % PAGE_BYTES;
        size = size < PATH_MAX - done ? size : PATH_MAX - done;
        if (peek(thread, address + done, text + done, size) <= 0)
            return errno;
        if (memchr(text + done, '\0', size))
            return 0;
        done += size;
    }
    return address ? ENAMETOOLONG : 0;
}

static void apply_open_flags(struct call *call, uint64_t flags)
{
    call->flags = (int)flags;
    if (flags & O_NOFOLLOW || (flags & O_CREAT && flags & O_EXCL))
        call->paths[0].follows = false;
    if ((flags & O_TMPFILE) == O_TMPFILE)
        call->kind = CALL_LOOK; /* the file has no name until it is linked */
    else if (!(flags & O_PATH) && flags & (O_ACCMODE | O_CREAT | O_TRUNC))
        call->kind = CALL_WRITE;
}

/* Returns an errno, or 0. */
static int decode(const struct row *row, const struct seccomp_notif *request, struct call *call)
{
    call->kind = row->kind;
    call->thread = (pid_t)request->pid;
    call->flags = row->kind == CALL_WRITE ? O_WRONLY | O_CREAT | O_TRUNC : 0;
    call->result = 0;
    for (size_t i = 0; i < COUNT_OF(call->paths); i++) {
        call->paths[i].text[0] = '\0';
        call->paths[i].folder = AT_FDCWD;
        call->paths[i].follows = false;
    }
    struct call_path *path = call->paths;
    int error = 0;
    for (size_t i = 0; !error && row->arguments[i]; i++) {
        char letter = row->arguments[i];
        uint64_t value = request->data.args[i];
        if (letter == 'd') {
            path->folder = (int)value;
        } else if (letter == 'p' || letter == 'n') {
            path->follows = letter == 'p';
            error = read_path(call->thread, value, (path++)->text);
        } else if (letter == 'a' && value & (AT_SYMLINK_NOFOLLOW | AT_SYMLINK_FOLLOW)) {
            call->paths[0].follows = value & AT_SYMLINK_FOLLOW;
        } else if (letter == 'o' || letter == 'h') {
            if (letter == 'h' && peek(call->thread, value, &value, sizeof value) <= 0)
                error = errno;
            apply_open_flags(call, value);
        } else if (letter == 's' || letter == 'x') {
            call->result = request->data.arch == seccomp_arch_native() ? value : 0;
            call->is_statx = letter == 'x';
        } else if (letter == 'e' || letter == 'r') {
            call->flags = (int)(value & 0xFF);
        }
    }
    return error;
}

int calls_answer_status(const struct call *call, const char *path, uint64_t time)
{
    struct timespec shown = { (time_t)(time / 1000000000), (long)(time % 1000000000) };
    struct stat status;
    struct statx extended;
    struct iovec from = { &status, sizeof status };
    if (call->is_statx) {
        if (statx(AT_FDCWD, path, 0, STATX_BASIC_STATS, &extended) != 0)
            return errno;
        extended.stx_mtime =
            (struct statx_timestamp){ .tv_sec = shown.tv_sec, .tv_nsec = (uint32_t)shown.tv_nsec };
        from = (struct iovec){ &extended, sizeof extended };
    } else {
        if (stat(path, &status) != 0)
            return errno;
        status.st_mtim = shown;
    }
    struct iovec to = { (void *)(uintptr_t)call->result, from.iov_len };
    return process_vm_writev(call->thread, &from, 1, &to, 1, 0) > 0 ? CALL_DONE : errno;
}

static void answer_one(struct server *server, call_handler *handler, void *context)
{
    struct seccomp_notif request = { 0 };
    if (seccomp_notify_receive(server->listener, &request) != 0)
        return; /* a signal has taken the caller away */
    const uint32_t key[2] = { request.data.arch, (uint32_t)request.data.nr };
    const struct numbered_row *numbered = TABLE_FIND(&server->rows, &key);
    struct call call;
    int answer = numbered ? decode(numbered->row, &request, &call) : ENOSYS;
    if (!answer)
        answer = handler(context, &call);
    else if (answer == EPERM && call.kind < CALL_WRITE)
        answer = CALL_PROCEED; /* one that keeps its memory private, as ssh does, may still read */

    struct seccomp_notif_resp response = { .id = request.id };
    if (answer == CALL_PROCEED)
        response.flags = SECCOMP_USER_NOTIF_FLAG_CONTINUE;
    else
        response.error = -answer;
    seccomp_notify_respond(server->listener, &response);
}

static void tell(const struct server *server)
{
    while (write(server->news[1], "", 1) < 0 && errno == EINTR)
        ;
}

/* A filter binds only the thread that loads it, and what that starts. */
static void *run_command(void *context)
{
    struct server *server = context;
    int error = -seccomp_load(server->filter);
    server->listener = error ? -1 : seccomp_notify_fd(server->filter);
    tell(server);
    if (error)
        failure_format(server->failure,
                       "cannot watch the build's files: %s. That needs the seccomp notifications "
                       "of Linux 5.6, not taken by an emulator or by WSL's mirrored networking",
                       strerror(error));
    else
        server->has_run = process_run(server->command, &server->status, server->failure);
    tell(server);
    return NULL;
}

static void serve(struct server *server, call_handler *handler, void *context)
{
    char byte;
    while (read(server->news[0], &byte, 1) < 0 && errno == EINTR)
        ;
    ioctl(server->listener, SECCOMP_IOCTL_NOTIF_SET_FLAGS, SECCOMP_USER_NOTIF_FD_SYNC_WAKE_UP);
    struct pollfd waits[] = { { .fd = server->news[0], .events = POLLIN },
                              { .fd = server->listener, .events = POLLIN } };
    while (!waits[0].revents)
        if (poll(waits, COUNT_OF(waits), -1) > 0 && waits[1].revents & POLLIN)
            answer_one(server, handler, context);
    /* For a process that the build leaves behind, these calls now fail. */
    if (server->listener >= 0)
        close(server->listener);
}

bool calls_run(const struct words *command, call_handler *handler, void *context, int *status,
               struct failure *failure)
{
    /* Only an ancestor may read a process's memory, so orphans must stay ours. */
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    struct server server = { .command = command, .failure = failure };
    pthread_t thread;
    if (!make_filter(&server) || pipe2(server.news, O_CLOEXEC) != 0) {
        failure_format(failure, "cannot watch the build's files: this system has no seccomp "
                                "notifications, which came with Linux 5.6");
    } else {
        int error = pthread_create(&thread, NULL, run_command, &server);
        if (error) {
            failure_format(failure, "cannot start a thread: %s", strerror(error));
        } else {
            serve(&server, handler, context);
            pthread_join(thread, NULL);
        }
        close(server.news[0]);
        close(server.news[1]);
    }
    seccomp_release(server.filter);
    seccomp_reset(NULL, SCMP_ACT_ALLOW); /* libseccomp would hand out the same listener again */
    TABLE_RELEASE(&server.rows);
    *status = server.status;
    return server.has_run;
}
