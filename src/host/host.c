/* Starting the simulator, and keeping track of which call of the program's it is serving. */
#include "capture/link.h"
#include "host/crash.h"
#include "host/ending.h"
#include "host/frame.h"
#include "host/idle.h"
#include "host/recorder.h"
#include "host/site.h"
#include "host/state.h"
#include "host/store_hooks.h"
#include "host/stream.h"

#include <pthread.h>
#include <stdio.h>
#include <unistd.h>

#define EXIT_USAGE 2

struct host_state host;

static _Noreturn void refuse_to_start(const char *reason)
{
    fprintf(stderr, "pvrsim: %s\n", reason);
    _exit(EXIT_USAGE);
}

static uint32_t current_site(void *user)
{
    (void)user;
    return host_site();
}

static struct site describe_site(void *user, uint32_t site)
{
    (void)user;
    return world_site(stream_world(), site);
}

static const char *current_call(void *user)
{
    (void)user;
    return host.active ? host.call.name : "";
}

static bool stores_hooked(void *user)
{
    (void)user;
    return store_hooks_in_use();
}

static void begin_run(const char *link)
{
    static const struct checker_host services = {
        .current_site = current_site,
        .describe_site = describe_site,
        .current_call = current_call,
        .stores_hooked = stores_hooked,
        .finding = host_report_finding,
    };
    pvrsim_result result = pvrsim_device_create((void *)(uintptr_t)EVENT_VRAM64_BASE, &host.device);
    if (result != PVRSIM_OK)
        refuse_to_start(pvrsim_result_message(result));
    sim_vram_attach_view32(host.device, (void *)(uintptr_t)EVENT_VRAM32_BASE);
    sim_vram_listen(host.device, host_vram_changed, NULL);

    site_reset();
    frame_reset();
    idle_reset();
    stream_begin(link, !host.settings.no_check);
    recorder_reset();

    if (!host.settings.no_check) {
        host.checker = checker_create(host.device, &services);
        if (!host.checker)
            refuse_to_start("out of memory");
    }
}

static void leave_run_to_parent(void)
{
    host.forked = true;
    stream_disconnect();
}

__attribute__((constructor)) static void start(void)
{
    if (host.started)
        return;
    host.started = true;

    struct failure failure;
    if (!settings_read(&host.settings, &failure) || !address_map_create(&failure))
        refuse_to_start(failure.message);
    host.options = host.settings.options;
    begin_run(host.settings.link);

    /* A program that this one starts would wait for its turn on the link for ever. */
    unsetenv(LINK_ENV_SOCKET);

    pthread_atfork(NULL, NULL, leave_run_to_parent);
    ending_watch_exit();
    crash_watch();
    idle_watch();
    if (stream_reply()->stop)
        ending_stop(SITE_UNKNOWN);
}

void host_reset(void)
{
    start();
    idle_unwatch();
    stream_disconnect();

    /* A forked child has no render threads to join, so it lets that device be. */
    if (host.checker)
        checker_destroy(host.checker);
    if (!host.forked || !host.threads_set)
        pvrsim_device_destroy(host.device);
    struct failure failure;
    if (!address_map_renew(&failure))
        refuse_to_start(failure.message);

    struct host_options options = host.settings.options;
    options.render_late = false;
    options.heap_limit = options.fail_allocation = 0;
    host = (struct host_state){
        .started = true, .testing = true, .settings = host.settings, .options = options
    };
    begin_run(NULL);
    if (host_kos_hooks.reset)
        host_kos_hooks.reset();
    if (host_kos_hooks.pad_changed)
        host_kos_hooks.pad_changed();
}

struct host_call host_call_enter(const char *name, const void *return_address)
{
    if (host.active)
        return (struct host_call){ .outermost = false };
    start();
    host.active = true;
    host.call =
        (struct host_running_call){ .name = name, .return_address = (uintptr_t)return_address };
    host.synced = false;
    return (struct host_call){ .outermost = true };
}

void host_call_leave(const struct host_call *call)
{
    if (!call->outermost)
        return;
    if (idle_due)
        idle_report();
    host.active = host.synced = false;
}

void host_call_user(void (*callback)(void *argument), void *argument)
{
    struct host_running_call call = host.call;
    sig_atomic_t active = host.active;
    host.active = false;
    callback(argument);
    host.active = active;
    host.call = call;
    host.synced = false;
}

uint32_t host_site(void)
{
    HOST_CALL();
    if (!host.call.site_known)
        host.call.site = site_on_stack(host.call.return_address);
    host.call.site_known = true;
    return host.call.site;
}

const struct host_options *host_options(void)
{
    start();
    return &host.options;
}

void host_set_options(const struct host_options *options)
{
    start();
    host.options = *options;
}

pvrsim_device *host_device(void)
{
    start();
    return host.device;
}

const struct world *host_world(void)
{
    start();
    return stream_world();
}
