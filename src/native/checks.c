/* What the checker needs of the process, and where its findings go. */
#include "check/diagnostic.h"
#include "native/address_map.h"
#include "native/inside.h"
#include "native/load_watch.h"
#include "native/store_hooks.h"
#include "native/stream.h"

#include <errno.h>
#include <signal.h>
#include <sys/uio.h>
#include <unistd.h>

static uint32_t current_site(void *user __attribute__((unused)))
{
    return native_site();
}

static struct site describe_site(void *user, uint32_t site)
{
    return world_site(machine_world(user), site);
}

static const char *current_call(void *user __attribute__((unused)))
{
    return native_call_name() ? native_call_name() : "";
}

static bool stores_hooked(void *user __attribute__((unused)))
{
    return store_hooks_in_use();
}

static void sync_vram(void *user, uint32_t offset, uint32_t size)
{
    sim_vram_sync_range(machine_device(user), offset, size);
}

static void watch_loads(void *user __attribute__((unused)), uint32_t offset, uint32_t size,
                        bool watched)
{
    load_watch_set(offset, size, watched);
}

static bool is_main_memory(void *user __attribute__((unused)), uintptr_t pointer)
{
    return address_map_is_main_memory(pointer);
}

/* The kernel does the reading, since the program may have unmapped it. */
static bool memory_differs(void *user __attribute__((unused)), uintptr_t pointer,
                           const uint8_t *bytes, size_t size)
{
    int program_errno = errno;
    bool differs = false;
    uint8_t copy[16384];
    for (size_t done = 0; !differs && done < size; done += sizeof copy) {
        size_t count = size - done < sizeof copy ? size - done : sizeof copy;
        struct iovec to = { copy, count }, from = { (void *)(pointer + done), count };
        ssize_t copied = process_vm_readv(getpid(), &to, 1, &from, 1, 0);
        differs = copied < 0 ? errno == EFAULT
                             : (size_t)copied < count || memcmp(copy, bytes + done, count) != 0;
    }
    errno = program_errno;
    return differs;
}

static void add_record(void *user, const struct record *record)
{
    machine_record(user, record);
}

static void report_finding(void *user, const struct finding *finding)
{
    const struct settings *settings = native_settings();
    bool repeated = world_finding(machine_world(user), finding->id);
    machine_record(user, &(struct record){ .type = RECORD_FINDING, .finding = *finding });
    if (repeated)
        return;

    /* At once, since the mistake may be about to kill the program. */
    stream_flush();
    if (!stream_linked() && !settings->options.quiet) {
        const char *no_color = getenv("NO_COLOR");
        diagnostic_print(stderr, finding, describe_site, user,
                         isatty(STDERR_FILENO) && !(no_color && *no_color));
    }
    if (settings->options.trap &&
        finding->severity >= (settings->options.strict ? FINDING_WARNING : FINDING_ERROR))
        raise(SIGTRAP);
}

bool checks_start(struct machine *machine)
{
    const struct checker_host services = {
        .user = machine,
        .current_site = current_site,
        .describe_site = describe_site,
        .current_call = current_call,
        .stores_hooked = stores_hooked,
        .sync = sync_vram,
        .watch_loads = watch_loads,
        .is_main_memory = is_main_memory,
        .memory_differs = memory_differs,
        .record = add_record,
        .allow = &native_settings()->allow,
        .finding = report_finding,
    };
    machine_set_checker(machine, checker_create(machine_device(machine), &services));
    return machine_checker(machine);
}
