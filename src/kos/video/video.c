#include "kos/video/video.h"

#include "host/host.h"
#include "kos/pvr/bus.h"
#include "kos/pvr/dma.h"
#include "kos/pvr/driver.h"
#include "kos/video/mode.h"

#include <kos/dbglog.h>
#include <zlib.h>

#define NS_PER_SECOND 1000000000U

uint16_t *vram_s = (uint16_t *)PVR_RAM_BASE;
uint32_t *vram_l = (uint32_t *)PVR_RAM_BASE;

static struct picture {
    pvrsim_surface surface;
    uint32_t checksum; /* 0 for black */
} shown;

pvrsim_surface video_surface(uint32_t offset)
{
    return (pvrsim_surface){
        .address = offset % PVR_RAM_SIZE,
        .width = vid_mode->width,
        .height = vid_mode->height,
        .pitch = mode_pitch(vid_mode),
        .pack_mode = mode_pack_mode(vid_mode),
    };
}

static pvrsim_surface screen(void)
{
    return video_surface(PVR_GET(PVR_FB_ADDR));
}

static struct picture current_picture(void)
{
    host_sync_vram();
    struct picture picture = { .surface = screen() };
    size_t size = (size_t)picture.surface.pitch * picture.surface.height;
    size_t room = PVR_RAM_SIZE - picture.surface.address;
    const uint8_t *bytes = (const uint8_t *)(PVR_RAM_BASE + picture.surface.address);
    picture.checksum = ~crc32(UINT32_MAX, bytes, size < room ? size : room);
    return picture;
}

void video_reset(void)
{
    mode_reset();
    video_mark_blank();
}

void video_mark_blank(void)
{
    shown = (struct picture){ .surface = screen() };
}

void video_present(void)
{
    pvrsim_surface surface = screen();
    host_present(&surface);
}

static void present_frame_buffer(void)
{
    shown = current_picture();
    video_present();
}

void video_flush(void)
{
    if (driver()->running)
        return;
    struct picture now = current_picture();
    if (memcmp(&now, &shown, sizeof now) != 0)
        present_frame_buffer();
}

void video_sleep(uint64_t ns)
{
    dma_finish();
    host_clock_advance(ns);
    if (!driver()->running)
        present_frame_buffer();
}

uint64_t video_refresh_ns(void)
{
    return NS_PER_SECOND / (vid_mode->flags & VID_PAL ? 50 : 60);
}

static uint64_t until_vertical_blank(void)
{
    return video_refresh_ns() - host_clock_ns() % video_refresh_ns();
}

uint32_t video_next_scanline(void)
{
    uint64_t refresh = video_refresh_ns(), lines = vid_mode->scanlines + 1U;
    uint64_t phase = host_clock_ns() % refresh;
    uint64_t line = phase * lines / refresh + 1;
    if (line == lines) {
        video_sleep(until_vertical_blank());
        return 0;
    }
    host_clock_advance((line * refresh + lines - 1) / lines - phase);
    return line;
}

void vid_waitvbl(void)
{
    HOST_CALL();
    video_sleep(until_vertical_blank());
}

void vid_set_vram(uint32_t base)
{
    vram_s = (uint16_t *)(PVR_RAM_BASE | base);
    vram_l = (uint32_t *)(PVR_RAM_BASE | base);
}

void vid_set_start(uint32_t base)
{
    HOST_CALL();
    base %= PVR_RAM_SIZE;
    vid_set_vram(base);
    host_write_register(PVRSIM_REG_FB_R_SOF1, base);
    if (vid_mode->flags & VID_INTERLACE)
        host_write_register(PVRSIM_REG_FB_R_SOF2, base + mode_pitch(vid_mode));
}

uint32_t vid_get_start(int32_t fb)
{
    return vid_mode->fb_size * (fb >= 0 && fb < vid_mode->fb_count ? fb : vid_mode->fb_curr);
}

void vid_set_fb(int32_t fb)
{
    HOST_CALL();
    uint16_t next = fb >= 0 && fb < vid_mode->fb_count ? fb : mode_next_buffer(vid_mode);
    if (next == vid_mode->fb_curr)
        return;
    vid_mode->fb_curr = next;
    vid_set_start(vid_get_start(next));
}

void vid_flip(int32_t fb)
{
    HOST_CALL();
    vid_set_fb(fb);
    vid_set_vram(vid_get_start(mode_next_buffer(vid_mode)));
    if (!driver()->running)
        present_frame_buffer();
}

static void fill(void *start, uint32_t word, size_t size)
{
    uintptr_t destination = (uintptr_t)start / BUS_BLOCK * BUS_BLOCK;
    struct event_upload upload = {
        .transfer = EVENT_TRANSFER_DRIVER,
        .destination = destination,
        .requested = size / BUS_BLOCK * BUS_BLOCK,
    };
    bus_fill(&upload, bus_locate(destination), word, upload.requested);
}

void vid_clear(uint8_t r, uint8_t g, uint8_t b)
{
    HOST_CALL();
    uint32_t word = texel_argb(0, r, g, b);
    if (vid_mode->pm == PM_RGB555 || vid_mode->pm == PM_RGB565) {
        word =
            0x10001U * texel_pack(vid_mode->pm == PM_RGB555 ? TEXEL_ARGB1555 : TEXEL_RGB565, word);
    } else if (vid_mode->pm == PM_RGB888P) {
        dbglog(DBG_WARNING, "vid_clear: in PM_RGB888P, KOS clears to black\n");
        word = 0;
    }
    fill(vram_l, word, (size_t)mode_pitch(vid_mode) * vid_mode->height);
}

void vid_empty(void)
{
    HOST_CALL();
    fill((void *)PVR_RAM_INT_BASE, 0, PVR_RAM_SIZE);
}
