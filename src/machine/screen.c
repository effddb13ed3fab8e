#include "machine/state.h"
#include "pvr_sim/surface.h"

/* Pixels are read only if somebody wants them or their hash. */
static struct record_picture take_picture(struct machine *machine, struct sim_scan scan,
                                          pixel_array *pixels, bool pixels_wanted)
{
    struct record_picture picture = { .frame = machine->world.frames + 1,
                                      .scene = machine->world.scenes,
                                      .clock_ns = machine->clock.now,
                                      .surface = scan.surface,
                                      .effects = scan.effects };
    if (!pixels_wanted && !machine->playable)
        return picture;
    if (!ARRAY_RESERVE(pixels, (size_t)scan.surface.width * scan.surface.height + 1)) {
        machine_require(machine, PVRSIM_ERROR_HOST_MEMORY);
        return picture;
    }
    sim_scan_read(machine->device, &scan.surface, scan.effects, pixels->items);
    if (machine->playable)
        picture.hash = record_hash_picture(pixels->items, scan.surface.width, scan.surface.height);
    picture.argb = pixels_wanted ? pixels->items : NULL;
    return picture;
}

void screen_record_target(struct machine *machine, const pvrsim_surface *target)
{
    bool pixels_wanted = machine->reply.wants & RECORD_WANT_TARGETS;
    if (!pixels_wanted && !machine->playable)
        return;
    struct record_picture picture = take_picture(machine, (struct sim_scan){ *target, 0 },
                                                 &machine->screen.target_pixels, pixels_wanted);
    machine_record(machine, &(struct record){ .type = RECORD_TARGET, .picture = picture });
}

void machine_present(struct machine *machine)
{
    struct screen *screen = &machine->screen;
    machine_screen_seen(machine);
    if (machine->checker)
        checker_frame_end(machine->checker);
    machine_record_usage(machine);
    screen->latest = take_picture(machine, screen->seen, &screen->pixels,
                                  machine->reply.wants & RECORD_WANT_SCREEN);
    machine_record(machine, &(struct record){ .type = RECORD_PRESENT, .picture = screen->latest });
}

const struct record_picture *machine_screen(const struct machine *machine)
{
    return machine->screen.latest.frame ? &machine->screen.latest : NULL;
}

void machine_screen_seen(struct machine *machine)
{
    machine_sync(machine);
    machine->screen.seen = sim_scan_out(machine->device);
    machine->screen.written = false;
}

bool machine_screen_changed(struct machine *machine)
{
    machine_sync(machine);
    struct sim_scan now = sim_scan_out(machine->device);
    return machine->screen.written || memcmp(&now, &machine->screen.seen, sizeof now) != 0;
}

/* The other bank's words lie between the picture's, and usually hold the next one. */
void screen_vram_changed(struct machine *machine, const struct sim_change *change)
{
    struct screen *screen = &machine->screen;
    const pvrsim_surface *surface = &screen->seen.surface;
    uint32_t bytes = surface->pitch * surface->height;
    for (uint32_t bank = 0; bank < 8 && !screen->written; bank += 4) {
        uint32_t first = (sim_to_view32(change->offset + bank) - surface->address);
        if (!(change->banks >> bank / 4 & 1) ||
            (first % PVRSIM_VRAM_SIZE >= bytes &&
             (first + change->size / 2 - 1) % PVRSIM_VRAM_SIZE >= bytes))
            continue;
        for (uint32_t at = bank; at < change->size && !screen->written; at += 8)
            screen->written = (first + at / 8 * 4) % PVRSIM_VRAM_SIZE < bytes &&
                              memcmp(change->before + at, change->after + at, 4) != 0;
    }
}
