#include "host/ending.h"

#include "host/crash.h"
#include "host/recorder.h"
#include "host/state.h"
#include "host/stream.h"

#include <stdarg.h>
#include <stdio.h>
#include <unistd.h>

void host_flush(void)
{
    HOST_CALL();
    if (host_kos_hooks.flush)
        host_kos_hooks.flush();
    if (host.checker)
        checker_flush(host.checker);
}

void host_finish(void)
{
    HOST_CALL();
    host_flush();
    host_sync_vram();
    if (host.checker)
        checker_run_end(host.checker);
}

void ending_print(uint32_t site, const char *severity, const char *message)
{
    struct site place = world_site(stream_world(), site);
    if (*place.file)
        fprintf(stderr, "%s:%u: %s: %s\n", place.file, place.line, severity, message);
    else
        fprintf(stderr, "pvrsim: %s: %s\n", severity, message);
}

static void summarize(const struct record_end *end)
{
    if (end->how == RECORD_ENDING_SIGNALED || end->how == RECORD_ENDING_PANICKED)
        ending_print(end->site, "error", end->message);

    const struct world *world = stream_world();
    uint32_t errors = world_count_findings(world, FINDING_ERROR);
    uint32_t warnings = world_count_findings(world, FINDING_WARNING);
    if ((errors || warnings) && !host.testing)
        fprintf(stderr, "pvrsim: %u error%s and %u warning%s in %u frame%s\n", errors,
                errors == 1 ? "" : "s", warnings, warnings == 1 ? "" : "s", world->frames,
                world->frames == 1 ? "" : "s");
}

void ending_send(const struct record_end *end)
{
    recorder_frame_end();
    stream_add(&(struct record){ .type = RECORD_END, .end = *end });
    stream_flush();
    if (!stream_linked())
        summarize(end);
    stream_disconnect();
}

void ending_stop(uint32_t site)
{
    host.ending = true;
    if (host.checker)
        checker_run_end(host.checker);
    fflush(NULL);
    ending_send(&(struct record_end){ .how = RECORD_ENDING_STOPPED, .site = site });
    _exit(EXIT_SUCCESS);
}

static void on_program_exit(int status, void *user)
{
    (void)user;
    if (host.testing || host.forked || host.ending)
        return;
    HOST_CALL();
    host.ending = true;
    host_finish();
    fflush(NULL);
    ending_send(&(struct record_end){ .how = RECORD_ENDING_EXITED, .code = status & 0xFF });
}

void ending_watch_exit(void)
{
    on_exit(on_program_exit, NULL);
}

void host_panic(const char *format, ...)
{
    static bool panicking;
    char message[RECORD_MAX_TEXT + 1];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);

    host_call_enter(__func__, __builtin_return_address(0));
    crash_unwatch();
    host.ending = true;
    if (panicking) {
        /* The first one ran out of memory on its way out. */
        fprintf(stderr, "pvrsim: error: %s\n", message);
        abort();
    }
    panicking = true;
    struct record_end end = { RECORD_ENDING_PANICKED, SIGABRT, host_site(), message };
    host_flush();
    fflush(NULL);
    ending_send(&end);

    /* A test may catch the abort and go on. */
    panicking = false;
    abort();
}
