#include "native/segv.h"

#include "native/call.h"
#include "native/libc.h"
#include "native/load_watch.h"
#include "native/processor.h"
#include "native/register_window.h"

#include <pvrsim/result.h>

#include <errno.h>
#include <signal.h>

static struct sigaction next_action;

static void on_fault(int signal, siginfo_t *info, void *context)
{
    int error = errno;
    uintptr_t instruction = processor_read(context).address, pointer = (uintptr_t)info->si_addr;
    bool handled = info->si_code > 0 && (load_watch_take_fault(instruction, pointer) ||
                                         register_window_take_fault(context, instruction, pointer));
    errno = error;
    if (handled)
        return;
    if (next_action.sa_flags & SA_SIGINFO)
        next_action.sa_sigaction(signal, info, context);
    else if (next_action.sa_handler != SIG_DFL && next_action.sa_handler != SIG_IGN)
        next_action.sa_handler(signal);
    else if (LIBC(sigaction)(signal, &next_action, NULL) == 0 && info->si_code <= 0)
        raise(signal);
}

void segv_watch(void)
{
    struct sigaction earlier;
    struct sigaction action = { .sa_sigaction = on_fault,
                                .sa_flags = SA_SIGINFO | SA_ONSTACK | SA_NODEFER };
    sigaddset(&action.sa_mask, SIGVTALRM);
    if (LIBC(sigaction)(SIGSEGV, &action, &earlier) == 0 && earlier.sa_sigaction != on_fault)
        next_action = earlier;
}

/* A handler of the program's, such as a test framework's, goes behind ours. */
PVRSIM_API int sigaction(int sig, const struct sigaction *act, struct sigaction *oact)
{
    if (sig != SIGSEGV || !native_in_program())
        return LIBC(sigaction)(sig, act, oact);
    struct sigaction before = next_action;
    if (act)
        next_action = *act;
    if (oact)
        *oact = before;
    return 0;
}

PVRSIM_API sighandler_t signal(int sig, sighandler_t handler)
{
    if (sig != SIGSEGV || !native_in_program())
        return LIBC(signal)(sig, handler);
    sighandler_t before = next_action.sa_handler;
    next_action = (struct sigaction){ .sa_handler = handler };
    return before;
}
