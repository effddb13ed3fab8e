#include "native/call.h"

#include "machine/memory.h"
#include "native/idle.h"
#include "native/inside.h"
#include "native/register_window.h"
#include "native/site.h"

#include <errno.h>
#include <signal.h>

/* So many calls without a frame can only be a loop that waits for something. */
#define CALLS_PER_SPIN (UINT64_C(1) << 24)

struct running_call {
    const char *volatile name; /* while it is set, no signal handler touches the simulator */
    uintptr_t return_address;
    bool site_known;
    uint32_t site;
};

static _Thread_local struct running_call running __attribute__((tls_model("initial-exec")));
static _Thread_local bool adopted __attribute__((tls_model("initial-exec")));
static volatile uint64_t calls;
static volatile sig_atomic_t resume_asked;

struct native_call native_hook_enter(const void *return_address)
{
    if (running.name)
        return (struct native_call){ .outermost = false };
    running.name = "";
    running.return_address = (uintptr_t)return_address;
    running.site_known = false;
    return (struct native_call){ .outermost = true };
}

void native_hook_leave(const struct native_call *call)
{
    if (call->outermost)
        running.name = NULL;
}

static void catch_up(void)
{
    machine_program_ran(native_machine());
    register_window_close();
}

struct native_call native_call_enter(const char *name, const void *return_address)
{
    struct native_call call = native_hook_enter(return_address);
    if (call.outermost) {
        running.name = name;
        catch_up();
        if (++calls % CALLS_PER_SPIN == 0)
            idle_count_calls();
    }
    return call;
}

void native_call_leave(const struct native_call *call)
{
    while (resume_asked && call->outermost && !native_is_ending()) {
        int error = errno;
        resume_asked = false;
        idle_resume();
        native_driver()->resume();
        errno = error;
    }
    native_hook_leave(call);
}

void native_ask_resume(void)
{
    resume_asked = true;
}

void native_call_user(void (*callback)(void *argument), void *argument)
{
    struct running_call outer = running;
    running.name = NULL;
    callback(argument);
    running = outer;
    catch_up();
}

const char *native_call_name(void)
{
    return running.name;
}

uint64_t native_call_count(void)
{
    return calls;
}

bool native_in_program(void)
{
    return adopted && !running.name && !native_is_ending();
}

void native_adopt_thread(void)
{
    adopted = true;
    running.name = NULL;
}

static uint32_t running_site(void)
{
    if (!running.site_known)
        running.site = site_on_stack(running.return_address);
    running.site_known = true;
    return running.site;
}

uint32_t native_site(void)
{
    /* Each vertex comes this way, inside its call. */
    if (running.name)
        return running_site();
    NATIVE_CALL();
    return running_site();
}
