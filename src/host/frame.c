#include "host/frame.h"

#include "host/ending.h"
#include "host/idle.h"
#include "host/recorder.h"
#include "host/state.h"
#include "host/stream.h"

typedef ARRAY(uint32_t) pixel_buffer;

static uint64_t clock_ns;
static struct record_picture screen;
static pixel_buffer screen_pixels, target_pixels;

void frame_reset(void)
{
    clock_ns = 0;
    screen = (struct record_picture){ 0 };
}

/* Pixels are read only if somebody wants them or their hash. */
static struct record_picture take_picture(const pvrsim_surface *surface, pixel_buffer *pixels,
                                          bool pixels_wanted)
{
    struct record_picture picture = { .frame = stream_world()->frames + 1,
                                      .scene = stream_world()->scenes,
                                      .clock_ns = clock_ns,
                                      .surface = *surface };
    if (!pixels_wanted && !stream_playable())
        return picture;
    if (!ARRAY_RESERVE(pixels, (size_t)surface->width * surface->height + 1))
        host_panic("pvrsim ran out of memory");
    if (pvrsim_device_read_surface(host.device, surface, pixels->items) != PVRSIM_OK)
        host_panic("a %ux%u picture is larger than the PVR can make", surface->width,
                   surface->height);
    if (stream_playable())
        picture.hash = record_hash_picture(pixels->items, surface->width, surface->height);
    picture.argb = pixels_wanted ? pixels->items : NULL;
    return picture;
}

void frame_send_target(const pvrsim_surface *target)
{
    bool pixels_wanted = stream_reply()->wants & RECORD_WANT_TARGETS;
    if (pixels_wanted || stream_playable())
        stream_add(&(struct record){
            .type = RECORD_TARGET,
            .picture = take_picture(target, &target_pixels, pixels_wanted),
        });
}

void host_present(const pvrsim_surface *surface)
{
    HOST_CALL();
    host_sync_vram();
    if (host.checker)
        checker_frame_end(host.checker);
    recorder_frame_end();

    screen = take_picture(surface, &screen_pixels,
                          host.testing || stream_reply()->wants & RECORD_WANT_SCREEN);
    stream_exchange(&(struct record){ .type = RECORD_PRESENT, .picture = screen });
    idle_reset();

    if (host.ending)
        return;
    if (stream_reply()->stop || (screen.frame == host.settings.frames && !host.testing))
        ending_stop(SITE_UNKNOWN);
    if (host_kos_hooks.pad_changed)
        host_kos_hooks.pad_changed();
}

const struct record_picture *host_screen(void)
{
    return screen.frame ? &screen : NULL;
}

uint64_t host_clock_ns(void)
{
    return clock_ns;
}

void host_clock_advance(uint64_t ns)
{
    HOST_CALL();
    clock_ns += ns;
    idle_count_time(ns);
}

struct host_pad host_pad(uint32_t port)
{
    HOST_CALL();
    if (port >= HOST_PORTS)
        return (struct host_pad){ 0 };
    idle_count_poll();
    const struct record_pad *pad = &stream_reply()->pads[port];
    return (struct host_pad){ pad->connected, pad->buttons, pad->ltrig, pad->rtrig,
                              pad->joyx,      pad->joyy,    pad->joy2x, pad->joy2y };
}
