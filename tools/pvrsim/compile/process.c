#include "process.h"

#include "support/array.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

static volatile pid_t running;

static void pass_on(int signal_number)
{
    kill(running, signal_number);
}

static bool spawn_and_wait(const struct words *command, const posix_spawn_file_actions_t *actions,
                           int *status, struct failure *failure)
{
    static const int interrupts[] = { SIGINT, SIGTERM, SIGHUP };
    signal(SIGCHLD, SIG_DFL); /* if our parent ignored it, every status would be lost */
    pid_t child;
    int error = posix_spawnp(&child, command->items[0], actions, NULL, command->items, environ);
    if (error)
        return FAIL(failure, "cannot run %s: %s", command->items[0], strerror(error));

    running = child;
    struct sigaction before[COUNT_OF(interrupts)];
    for (size_t i = 0; i < COUNT_OF(interrupts); i++)
        sigaction(interrupts[i], &(struct sigaction){ .sa_handler = pass_on }, &before[i]);
    int ending = 0;
    while (waitpid(child, &ending, 0) < 0 && errno == EINTR)
        ;
    for (size_t i = 0; i < COUNT_OF(interrupts); i++)
        sigaction(interrupts[i], &before[i], NULL);
    *status = WIFSIGNALED(ending) ? 128 + WTERMSIG(ending) : WEXITSTATUS(ending);
    return true;
}

bool process_run(const struct words *command, int *status, struct failure *failure)
{
    return spawn_and_wait(command, NULL, status, failure);
}

bool process_capture(const struct words *command, char **output, int *status,
                     struct failure *failure)
{
    int file = memfd_create("output", MFD_CLOEXEC);
    if (file < 0)
        return FAIL(failure, "cannot run %s: %s", command->items[0], strerror(errno));

    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    posix_spawn_file_actions_adddup2(&actions, file, STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, file, STDERR_FILENO);
    bool done = spawn_and_wait(command, &actions, status, failure);
    posix_spawn_file_actions_destroy(&actions);

    if (done && *status > 128)
        done = FAIL(failure, "%s was interrupted", command->items[0]);
    if (done) {
        off_t size = lseek(file, 0, SEEK_END);
        *output = calloc((size_t)size + 1, 1);
        if (!*output || pread(file, *output, (size_t)size, 0) != size) {
            free(*output);
            *output = NULL;
            done = FAIL(failure, "cannot read what %s wrote", command->items[0]);
        }
    }
    close(file);
    return done;
}

bool process_output(const struct words *command, char **output, struct failure *failure)
{
    int status;
    return process_capture(command, output, &status, failure);
}
