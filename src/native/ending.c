#include "native/ending.h"

#include "machine/memory.h"
#include "native/crash.h"
#include "native/inside.h"
#include "native/stream.h"
#include "support/text.h"

#include <pthread.h>
#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <sys/syscall.h>
#include <unistd.h>

void native_flush(void)
{
    NATIVE_CALL();
    native_driver()->flush();
    if (machine_checker(native_machine()))
        checker_flush(machine_checker(native_machine()));
}

void native_finish(void)
{
    NATIVE_CALL();
    native_flush();
    machine_sync(native_machine());
    if (machine_checker(native_machine()))
        checker_run_end(machine_checker(native_machine()));
}

void ending_print(uint32_t site, const char *severity, const char *message)
{
    struct site place = world_site(machine_world(native_machine()), site);
    text_print(stderr, "", *place.file ? place.file : "pvrsim", "");
    if (*place.file)
        fprintf(stderr, ":%u", place.line);
    fprintf(stderr, ": %s: ", severity);
    text_print(stderr, "", message, "\n");
}

static void summarize(const struct record_end *end)
{
    if (end->how == RECORD_ENDING_SIGNALED || end->how == RECORD_ENDING_PANICKED)
        ending_print(end->site, "error", end->message);

    const struct world *world = machine_world(native_machine());
    uint32_t errors = world_count_findings(world, FINDING_ERROR);
    uint32_t warnings = world_count_findings(world, FINDING_WARNING);
    if ((errors || warnings) && !native_is_testing() && !native_is_forked())
        fprintf(stderr, "pvrsim: %u error%s and %u warning%s in %u frame%s\n", errors,
                errors == 1 ? "" : "s", warnings, warnings == 1 ? "" : "s", world->frames,
                world->frames == 1 ? "" : "s");
}

void ending_send(const struct record_end *end)
{
    machine_record_usage(native_machine());
    machine_record(native_machine(), &(struct record){ .type = RECORD_END, .end = *end });
    stream_flush();
    if (!stream_linked())
        summarize(end);
    stream_disconnect();
}

void ending_stop(uint32_t site)
{
    native_begin_ending();
    if (machine_checker(native_machine()))
        checker_run_end(machine_checker(native_machine()));
    fflush(NULL);
    ending_send(&(struct record_end){ .how = RECORD_ENDING_STOPPED, .site = site });
    _exit(EXIT_SUCCESS);
}

/* What is pending in a forked child is its parent's, and a unit test has had its say. */
static void on_program_exit(int status, void *user)
{
    (void)user;
    if (native_is_ending())
        return;
    NATIVE_CALL();
    const struct record_end end = { RECORD_ENDING_EXITED, status & 0xFF, .message = "" };
    if (native_is_testing() || native_is_forked()) {
        machine_record(native_machine(), &(struct record){ .type = RECORD_END, .end = end });
        return;
    }
    native_begin_ending();
    native_finish();
    fflush(NULL);
    ending_send(&end);
}

static pid_t own_pid; /* a child of vfork() shares our memory, and has another */

static void note_pid(void)
{
    own_pid = getpid();
}

/* Behind a shell, the runner could not tell a silent exit from a kill. */
__attribute__((visibility("default"))) void _exit(int status)
{
    if (own_pid == getpid() && !native_is_ending() && !native_call_name()) {
        NATIVE_CALL();
        native_begin_ending();
        ending_send(&(struct record_end){ RECORD_ENDING_EXITED, status & 0xFF, .message = "" });
    }
    for (;;)
        syscall(SYS_exit_group, status);
}

__attribute__((visibility("default"))) void _Exit(int status)
{
    _exit(status);
}

void ending_watch_exit(void)
{
    note_pid();
    pthread_atfork(NULL, NULL, note_pid);
    on_exit(on_program_exit, NULL);
}

void native_panic(const char *format, ...)
{
    static bool panicking;
    char message[RECORD_MAX_TEXT + 1];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    for (size_t length = strlen(message); length > 0 && message[length - 1] == '\n';)
        message[--length] = '\0';

    native_call_enter(__func__, __builtin_return_address(0));
    crash_unwatch();
    native_begin_ending();
    if (panicking) {
        /* The first one ran out of memory on its way out. */
        fprintf(stderr, "pvrsim: error: %s\n", message);
        abort();
    }
    panicking = true;
    struct record_end end = { RECORD_ENDING_PANICKED, SIGABRT, native_site(), message };
    native_flush();
    fflush(NULL);
    ending_send(&end);

    /* A test may catch the abort and go on. */
    panicking = false;
    abort();
}
