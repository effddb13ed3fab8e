#include "machine/state.h"

static void on_vram_changed(void *user, const struct sim_change *change)
{
    struct machine *machine = user;
    if (machine->checker)
        checker_vram_changed(machine->checker, change);
    recorder_vram_changed(machine, change);
    screen_vram_changed(machine, change);
}

struct machine *machine_create(const struct machine_services *services, struct failure *failure)
{
    struct machine *machine = calloc(1, sizeof *machine);
    pvrsim_result result = machine ? pvrsim_device_create(services->view64, &machine->device)
                                   : PVRSIM_ERROR_HOST_MEMORY;
    if (result != PVRSIM_OK) {
        failure_format(failure, "%s", pvrsim_result_message(result));
        free(machine);
        return NULL;
    }
    machine->services = *services;
    sim_vram_attach_view32(machine->device, services->view32);
    sim_vram_listen(machine->device, on_vram_changed, machine);
    machine_write_register(machine, BUS_LMMODE1, 1);
    clock_plan_blank(machine);
    recorder_start(machine);
    return machine;
}

void machine_destroy(struct machine *machine)
{
    if (!machine)
        return;
    if (machine->checker)
        checker_destroy(machine->checker);
    pvrsim_device_destroy(machine->device);
    world_clear(&machine->world);
    free(machine->dma.bytes);
    free(machine->screen.pixels.items);
    free(machine->screen.target_pixels.items);
    free(machine);
}

bool machine_has_threads(const struct machine *machine)
{
    return machine->threads_started && machine->services.render_threads > 1;
}

void machine_set_checker(struct machine *machine, struct checker *checker)
{
    machine->checker = checker;
}

struct checker *machine_checker(const struct machine *machine)
{
    return machine->checker;
}

pvrsim_device *machine_device(const struct machine *machine)
{
    return machine->device;
}

const struct world *machine_world(const struct machine *machine)
{
    return &machine->world;
}

void machine_take_reply(struct machine *machine, const struct record_reply *reply)
{
    machine->reply = *reply;
    machine->playable =
        reply->wants & RECORD_WANT_PLAYABLE && (machine->playable || !machine->world.frames);
}

const struct input *machine_input(const struct machine *machine)
{
    return &machine->reply.input;
}

uint32_t machine_site(struct machine *machine)
{
    return machine->services.site ? machine->services.site(machine->services.user) : SITE_UNKNOWN;
}

void machine_fail(struct machine *machine, const char *reason)
{
    if (machine->services.fail)
        machine->services.fail(machine->services.user, reason);
}

void machine_require(struct machine *machine, pvrsim_result result)
{
    if (result == PVRSIM_ERROR_HOST_MEMORY)
        machine_fail(machine, "pvrsim ran out of memory");
}

/* Stores that came before a block changed hands must not pass for its next owner's. */
static void sync_block(struct machine *machine, const struct event *event)
{
    uint32_t address;
    if (!address_in_vram(event->block.pointer, &address))
        return;
    size_t size = event->block.size;
    if (event->kind == EVENT_FREE || event->kind == EVENT_SUB_FREE) {
        const struct block *block = world_block_at(&machine->world, address & ~PVRSIM_VIEW_64);
        size = block ? block->size : 0;
    }
    memory_sync_range(machine, address, size);
}

void machine_pass_event(struct machine *machine, const struct event *event)
{
    recorder_event(machine, event);
    if (machine->checker)
        checker_event(machine->checker, event);
}

void machine_event(struct machine *machine, const struct event *event)
{
    switch (event->kind) {
    case EVENT_UPLOAD_BEGIN:
    case EVENT_UPLOAD_END:
        memory_sync_range(machine, upload_address(&event->upload), event->upload.size);
        break;
    case EVENT_ALLOC:
    case EVENT_FREE:
    case EVENT_SUB_ALLOC:
    case EVENT_SUB_FREE:
        sync_block(machine, event);
        break;
    case EVENT_INIT:
    case EVENT_SCENE_FINISH:
        machine_sync(machine);
        break;
    default:
        break;
    }
    machine_pass_event(machine, event);
}
