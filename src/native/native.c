/* Starting the machine, and its frames' way to the runner. */
#include "machine/screen.h"
#include "native/address_map.h"
#include "native/crash.h"
#include "native/ending.h"
#include "native/idle.h"
#include "native/inside.h"
#include "native/queue_window.h"
#include "native/segv.h"
#include "native/site.h"
#include "native/store_hooks.h"
#include "native/stream.h"
#include "run/status.h"

#include <errno.h>
#include <pthread.h>
#include <stdio.h>
#include <unistd.h>

/* <pvrsim/test.h> defines it. */
extern int pvrsim_test_program __attribute__((weak, visibility("default")));

static struct machine *machine;
static const struct native_driver *driver;
static struct settings settings;
static struct feedback feedback;
static bool has_feedback, testing, forked, ending;

static _Noreturn void refuse_to_start(const char *reason)
{
    fprintf(stderr, "pvrsim: %s\n", reason);
    _exit(EXIT_USAGE);
}

static uint32_t find_site(void *user __attribute__((unused)))
{
    return native_site();
}

static void send_record(void *user __attribute__((unused)), const struct record *record)
{
    stream_send(record);
}

static void on_interrupt(void *user __attribute__((unused)))
{
    native_ask_resume();
}

/* No KOS call can say that the host is out of memory, and going on would give a wrong picture. */
static void on_failure(void *user __attribute__((unused)), const char *reason)
{
    native_panic("%s", reason);
}

/* All but the padding after `connected`. */
#define SAME_DEVICE(type, a, b)        \
    ((a).connected == (b).connected && \
     !memcmp(&(a).buttons, &(b).buttons, sizeof(type) - offsetof(type, buttons)))

static bool same_input(const struct input *a, const struct input *b)
{
    bool same = !memcmp(&a->keyboard, &b->keyboard, sizeof a->keyboard) &&
                SAME_DEVICE(struct mouse, a->mouse, b->mouse) &&
                SAME_DEVICE(struct gun, a->gun, b->gun);
    for (uint32_t port = 0; port < INPUT_PORTS; port++)
        same &= SAME_DEVICE(struct pad, a->pads[port], b->pads[port]);
    return same;
}

bool native_exchange(const struct record *record)
{
    if (record)
        machine_record(machine, record);
    struct input before = *machine_input(machine);
    struct record_reply reply = *stream_await_reply();
    if (testing)
        reply.wants |= RECORD_WANT_SCREEN;
    machine_take_reply(machine, &reply);
    return !same_input(&before, machine_input(machine));
}

static void begin_run(const char *link)
{
    const struct machine_services services = {
        .view64 = (uint8_t *)PVRSIM_VRAM64_WINDOW + PVRSIM_VRAM_SIZE, /* see load_watch.h */
        .view32 = (uint8_t *)PVRSIM_VRAM32_WINDOW,
        .visit_touched = address_map_visit_touched,
        .site = find_site,
        .record = send_record,
        .interrupt = on_interrupt,
        .fail = on_failure,
        .render_threads = settings.options.threads,
    };
    struct failure failure;
    machine = machine_create(&services, &failure);
    if (!machine)
        refuse_to_start(failure.message);
    site_reset();
    idle_reset();
    queue_window_reset();
    if (link)
        stream_connect(link);
    native_exchange(&(struct record){ .type = RECORD_BEGIN,
                                      .begin = { .program = program_invocation_short_name,
                                                 .version = PVRSIM_VERSION,
                                                 .checked = !settings.options.no_check,
                                                 .stores_unchecked = !store_hooks_in_use(),
                                                 .lists_in_vram = true } });
    if (!settings.options.no_check && !checks_start(machine))
        refuse_to_start("out of memory");
}

static void leave_run_to_parent(void)
{
    forked = true;
    stream_forked();
    machine_take_reply(machine, stream_reply());
    idle_forked();
    driver->forked();
}

static void start(void)
{
    const struct native_call call = native_hook_enter(NULL);
    struct failure failure;
    if (!settings_read(&settings, &failure) || !address_map_create(&failure))
        refuse_to_start(failure.message);
    begin_run(settings.link);

    pthread_atfork(NULL, NULL, leave_run_to_parent);
    ending_watch_exit();
    crash_watch();
    segv_watch();
    idle_watch();
    if (stream_reply()->stop)
        ending_stop(SITE_UNKNOWN);
    if (call.outermost)
        native_adopt_thread();
}

void native_reset(void)
{
    native_adopt_thread();
    NATIVE_CALL();
    idle_unwatch();
    stream_begin_test();
    segv_watch();
    if (!forked || !machine_has_threads(machine))
        machine_destroy(machine);
    struct failure failure;
    if (!address_map_renew(&failure))
        refuse_to_start(failure.message);

    struct run_options *options = &settings.options;
    options->render = RUN_RENDER_EARLY;
    options->quiet = has_feedback = forked = ending = false;
    options->heap_limit = options->fail_allocation = 0;
    feedback = (struct feedback){ 0 };
    testing = true;
    begin_run(NULL);
    driver->reset();
    driver->input();
}

void native_present(void)
{
    if (has_feedback)
        machine_record(machine, &(struct record){ RECORD_FEEDBACK, .feedback = feedback });
    machine_present(machine);
    native_exchange(NULL);
    idle_reset();
    if (ending)
        return;
    if (stream_reply()->stop ||
        (machine_world(machine)->frames == run_frame_limit(&settings.options) && !testing))
        ending_stop(SITE_UNKNOWN);
    driver->input();
}

void native_event(const struct event *event)
{
    NATIVE_CALL();
    machine_event(machine, event);
}

const struct input *native_input(void)
{
    NATIVE_CALL();
    native_poll();
    return machine_input(machine);
}

struct feedback *native_feedback(void)
{
    has_feedback = true;
    return &feedback;
}

void native_set_driver(const struct native_driver *new_driver)
{
    driver = new_driver;
}

const struct native_driver *native_driver(void)
{
    return driver;
}

struct machine *native_machine(void)
{
    if (!machine)
        start();
    return machine;
}

struct settings *native_settings(void)
{
    native_machine();
    return &settings;
}

const struct run_options *native_options(void)
{
    return &native_settings()->options;
}

bool native_program_is_test(void)
{
    return &pvrsim_test_program;
}

bool native_is_testing(void)
{
    return testing;
}

bool native_is_forked(void)
{
    return forked;
}

bool native_is_ending(void)
{
    return ending;
}

void native_begin_ending(void)
{
    ending = true;
}
