#include "host/crash.h"

#include "host/ending.h"
#include "host/processor.h"
#include "host/site.h"
#include "host/state.h"

#include <pthread.h>
#include <setjmp.h>
#include <stdio.h>
#include <unistd.h>

#define STEP_SECONDS 5U
#define NULL_PAGE_BYTES 0x10000U
#define NEAR_STACK_BYTES 0x10000U

static const int signals[] = { SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGABRT, SIGTRAP };
static struct sigaction earlier_actions[COUNT_OF(signals)];
static pthread_t watched_thread;

/* A stack overflow leaves none to run on, and libdw needs a deep one. */
static char handler_stack[2U << 20];

static sigjmp_buf next_step;
static struct record_end end;

static void abandon_step(int signal)
{
    (void)signal;
    siglongjmp(next_step, 1);
}

/* The program may have wrecked the heap or died holding a lock, so any step may crash or hang. */
static void attempt(void (*step)(void))
{
    if (sigsetjmp(next_step, 1) == 0) {
        alarm(STEP_SECONDS);
        step();
    }
    alarm(0);
}

static void find_site(void)
{
    end.site = host.active ? host_site() : site_interrupted();
}

static void flush_output(void)
{
    fflush(NULL);
}

static void send_end(void)
{
    ending_send(&end);
}

static const char *address_hint(uintptr_t address, uintptr_t stack)
{
    uint32_t unused;
    if (address < NULL_PAGE_BYTES)
        return ", through a null pointer";
    if (address - stack + NEAR_STACK_BYTES < 2 * NEAR_STACK_BYTES)
        return ", which looks like a stack overflow";
    if ((uintptr_t)(int32_t)address == address && address > UINT32_MAX)
        return ", which looks like a pointer that went through an int";
    if (address >= 0x80000000U && address <= UINT32_MAX && !host_vram_address(address, &unused))
        return ", a console address that pvrsim does not map here";
    return "";
}

static void describe(int signal, const siginfo_t *info, uintptr_t stack, char *text, size_t size)
{
    uintptr_t address = (uintptr_t)info->si_addr;
    bool has_address =
        (signal == SIGSEGV || signal == SIGBUS) && info->si_code > 0 && info->si_code != SI_KERNEL;
    size_t length = (size_t)snprintf(text, size, "%s", strsignal(signal));
    if (has_address)
        length += (size_t)snprintf(text + length, size - length, " at address 0x%zx%s",
                                   (size_t)address, address_hint(address, stack));
    if (host.active && *host.call.name && signal != SIGTRAP)
        snprintf(text + length, size - length, ", in %.64s", host.call.name);
}

static void report(int signal, const siginfo_t *info, const void *context)
{
    static char message[256];
    describe(signal, info, processor_read(context).stack, message, sizeof message);
    end = (struct record_end){ RECORD_ENDING_SIGNALED, (uint32_t)signal, SITE_UNKNOWN, message };
    host.ending = true;

    struct sigaction abandon = { .sa_handler = abandon_step, .sa_flags = SA_ONSTACK };
    for (size_t i = 0; i < COUNT_OF(signals); i++)
        sigaction(signals[i], &abandon, NULL);
    sigaction(SIGALRM, &abandon, NULL);

    attempt(find_site);
    attempt(host_flush);
    attempt(flush_output);
    attempt(send_end);
}

static void on_crash(int signal, siginfo_t *info, void *context)
{
    if (pthread_equal(pthread_self(), watched_thread) && !host.forked)
        report(signal, info, context);
    crash_unwatch();

    /* A faulting instruction runs again, so a sanitizer or a core file sees the real thing. */
    if (info->si_code <= 0 || signal == SIGTRAP)
        raise(signal);
}

void crash_watch(void)
{
    watched_thread = pthread_self();
    sigaltstack(&(stack_t){ .ss_sp = handler_stack, .ss_size = sizeof handler_stack }, NULL);
    struct sigaction action = { .sa_sigaction = on_crash,
                                .sa_flags = SA_SIGINFO | SA_ONSTACK | SA_NODEFER };
    sigaddset(&action.sa_mask, SIGVTALRM);
    for (size_t i = 0; i < COUNT_OF(signals); i++)
        sigaction(signals[i], &action, &earlier_actions[i]);
}

void crash_unwatch(void)
{
    for (size_t i = 0; i < COUNT_OF(signals); i++)
        sigaction(signals[i], &earlier_actions[i], NULL);
}
