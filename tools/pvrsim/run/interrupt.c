#include "interrupt.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <string.h>
#include <sys/eventfd.h>
#include <unistd.h>

static atomic_int caught;
static int alarm_bell = -1;

static void ring(int signal_number)
{
    (void)signal_number;
    int error = errno;
    eventfd_write(alarm_bell, 1);
    errno = error;
}

static void note(int signal_number)
{
    caught = signal_number;
    ring(signal_number);
}

/* A handler, unlike SIG_IGN or a mask, is not inherited by the program. */
static void handle(int signal_number, void (*handler)(int), int flags)
{
    sigaction(signal_number, &(struct sigaction){ .sa_handler = handler, .sa_flags = flags }, NULL);
}

bool interrupt_catch(bool debugging, struct failure *failure)
{
    if (alarm_bell >= 0)
        close(alarm_bell); /* an earlier run's, or a parent's */
    alarm_bell = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK);
    if (alarm_bell < 0)
        return FAIL(failure, "cannot watch for signals: %s", strerror(errno));
    handle(SIGCHLD, ring, SA_RESTART | SA_NOCLDSTOP);
    handle(SIGPIPE, ring, SA_RESTART);
    handle(SIGXFSZ, ring, SA_RESTART);
    handle(SIGINT, debugging ? ring : note, debugging ? SA_RESTART : 0);
    handle(SIGTERM, note, 0);

    struct sigaction hangup;
    if (sigaction(SIGHUP, NULL, &hangup) == 0 && hangup.sa_handler != SIG_IGN) /* as under nohup */
        handle(SIGHUP, note, 0);
    return true;
}

int interrupt_signal(void)
{
    return caught;
}

void interrupt_wait(int fd, uint32_t timeout_ms)
{
    struct pollfd watched[] = { { alarm_bell, POLLIN, 0 }, { fd, POLLIN, 0 } };
    eventfd_t rings;
    if (poll(watched, 2, (int)timeout_ms) > 0 && watched[0].revents)
        eventfd_read(alarm_bell, &rings);
}

void interrupt_forget(void)
{
    caught = 0;
}

void interrupt_pass_on(void)
{
    if (!caught)
        return;
    fflush(NULL);
    handle(caught, SIG_DFL, 0);
    raise(caught);
}
