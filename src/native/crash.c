#include "native/crash.h"

#include "native/address_map.h"
#include "native/ending.h"
#include "native/inside.h"
#include "native/processor.h"
#include "native/register_window.h"
#include "native/site.h"

#include <setjmp.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <unistd.h>

#define STEP_SECONDS 5U
#define SANITIZER_SHADOW 0x7FFF8000U
#define NEAR_STACK_BYTES 0x10000U

static const int signals[] = { SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGABRT, SIGTRAP };
static struct sigaction earlier_actions[COUNT_OF(signals)];
static atomic_int reporter; /* the thread that crashed first, or 0 */

static char handler_stack[CRASH_STACK_BYTES];

static sigjmp_buf next_step;
static struct record_end end;

static void abandon_step(int signal)
{
    if (gettid() == reporter)
        siglongjmp(next_step, 1);
    if (signal == SIGALRM)
        tgkill(getpid(), reporter, signal);
    else
        pause(); /* the report comes first */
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
    end.site = native_call_name() ? native_site() : site_interrupted();
}

static void flush_output(void)
{
    fflush(NULL);
}

static void send_end(void)
{
    ending_send(&end);
}

static bool is_window(uintptr_t pointer)
{
    uint32_t address;
    return address_in_vram(pointer, &address) || address_in_queues(pointer) ||
           register_window_holds(pointer);
}

static const char *address_hint(uintptr_t address, uintptr_t stack)
{
    if (address < POINTER_NULL_AREA)
        return ", through a null pointer (a console would read its boot ROM there, and go on)";
    if (address - stack + NEAR_STACK_BYTES < 2 * NEAR_STACK_BYTES)
        return ", which looks like a stack overflow";
    if ((uintptr_t)(int32_t)address == address && address > UINT32_MAX)
        return ", which looks like a pointer that went through an int";

    /* AddressSanitizer's own check comes first, and crashes on the address's shadow byte. */
    uintptr_t checked = (address - SANITIZER_SHADOW) * 8;
    if (!address_map_has_console() && (is_window(address) || is_window(checked)))
        return ", a console address that the sanitizer has taken (build without it, or use KOS's "
               "macros, PVR_GET and PVR_SET)";
    if (address >= 0x80000000U && address <= UINT32_MAX)
        return ", a console address that pvrsim does not map";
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
    if (signal == SIGFPE && info->si_code == FPE_INTDIV)
        length +=
            (size_t)snprintf(text + length, size - length,
                             ", from an integer division (a console does not trap, and goes on "
                             "with a wrong result)");
    if (native_call_name() && *native_call_name() && signal != SIGTRAP)
        snprintf(text + length, size - length, ", in %.64s", native_call_name());
}

static void report(int signal, const siginfo_t *info, const void *context)
{
    static char message[256];
    describe(signal, info, processor_read(context).stack, message, sizeof message);
    end = (struct record_end){ RECORD_ENDING_SIGNALED, (uint32_t)signal, SITE_UNKNOWN, message };
    native_begin_ending();

    struct sigaction abandon = { .sa_handler = abandon_step, .sa_flags = SA_ONSTACK };
    for (size_t i = 0; i < COUNT_OF(signals); i++)
        sigaction(signals[i], &abandon, NULL);
    sigaction(SIGALRM, &abandon, NULL);

    attempt(find_site);
    if (!native_is_forked())
        attempt(native_flush);
    attempt(flush_output);
    attempt(send_end);
}

static void on_crash(int signal, siginfo_t *info, void *context)
{
    if (atomic_compare_exchange_strong(&reporter, &(int){ 0 }, gettid()))
        report(signal, info, context);
    else if (reporter != gettid())
        pause();
    crash_unwatch();

    /* A faulting instruction runs again, so a sanitizer or a core file sees the real thing. */
    if (info->si_code <= 0 || signal == SIGTRAP)
        raise(signal);
}

void crash_watch(void)
{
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
