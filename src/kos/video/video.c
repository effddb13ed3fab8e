#include "kos/video/video.h"

#include "kos/report.h"
#include "kos/thread/wait.h"
#include "kos/video/mode.h"
#include "machine/screen.h"
#include "native/address_map.h"

#include <dc/pvr.h>
#include <kos/dbglog.h>

/* The lines above the picture. A flip within them is in time for this refresh. */
#define BLANK_NS (1400 * MICROSECOND)

uint16_t *vram_s = (uint16_t *)PVR_RAM_BASE;
uint32_t *vram_l = (uint32_t *)PVR_RAM_BASE;

static struct {
    bool pvr_owns;
    bool program_draws; /* since the PVR's last scene */
    uint32_t times_emptied;

    /* Counts of blanks. */
    uint64_t flipped, awaited, looked;
} state;

static uint64_t blanks(void)
{
    return machine_blank_count(native_machine());
}

void video_reset(void)
{
    memset(&state, 0, sizeof state);
    mode_reset();
    machine_screen_seen(native_machine());
}

/* KOS leaves the beam alone. Restarting it keeps scenes' times apart from how long loading took. */
void video_give_to_pvr(bool given)
{
    state.pvr_owns = given;
    state.program_draws = false;
    state.flipped = blanks();
    if (given)
        machine_restart_refresh(native_machine());
    machine_screen_seen(native_machine());
}

/*
 * A console's program runs on while its scene waits for the blank. Drawing takes no time here, so
 * the program waits instead; unless it has just waited for a blank itself, and would then lose one.
 */
uint64_t video_await_flip(void)
{
    uint64_t blank = machine_last_blank(native_machine());
    if (state.flipped == blanks() ||
        (state.awaited != blanks() && thread_now() - blank > BLANK_NS)) {
        blank = machine_next_blank(native_machine());
        thread_spend_until(blank);
    }
    state.flipped = blanks();
    return blank;
}

void video_present_scene(void)
{
    state.program_draws = false;
    native_present();
}

void video_flush(void)
{
    if (machine_screen_changed(native_machine())) {
        state.program_draws = true;
        native_present();
    }
}

static void show_frame_buffer(void)
{
    state.looked = blanks();
    if (!state.pvr_owns || state.program_draws)
        native_present();
    else
        video_flush();
}

void video_waited(void)
{
    if (!state.pvr_owns || state.program_draws || state.looked != blanks())
        show_frame_buffer();
}

void video_await_line(void)
{
    uint64_t line = machine_next_line(native_machine());
    if (line == machine_next_blank(native_machine()))
        vid_waitvbl();
    else
        thread_spend(line - thread_now());
}

void vid_waitvbl(void)
{
    NATIVE_CALL();
    machine_finish_dma(native_machine());
    thread_spend_until(machine_next_blank(native_machine()));
    state.awaited = blanks();
    video_waited();
}

void vid_set_vram(uint32_t base)
{
    vram_s = (uint16_t *)(PVR_RAM_BASE | base);
    vram_l = (uint32_t *)(PVR_RAM_BASE | base);
}

void vid_set_start(uint32_t base)
{
    NATIVE_CALL();
    base %= PVR_RAM_SIZE;
    vid_set_vram(base);
    chip_write(PVRSIM_REG_FB_R_SOF1, base);
    if (vid_mode->flags & VID_INTERLACE)
        chip_write(PVRSIM_REG_FB_R_SOF2, base + mode_pitch(vid_mode));
}

uint32_t vid_get_start(int32_t fb)
{
    return vid_mode->fb_size * (fb >= 0 && fb < vid_mode->fb_count ? fb : vid_mode->fb_curr);
}

void vid_set_fb(int32_t fb)
{
    NATIVE_CALL();
    uint16_t next = fb >= 0 && fb < vid_mode->fb_count ? fb : mode_next_buffer(vid_mode);
    if (next == vid_mode->fb_curr)
        return;
    vid_mode->fb_curr = next;
    vid_set_start(vid_get_start(next));
}

void vid_flip(int32_t fb)
{
    NATIVE_CALL();
    vid_set_fb(fb);
    vid_set_vram(vid_get_start(mode_next_buffer(vid_mode)));
    show_frame_buffer();
}

static void fill(void *start, uint32_t word, size_t size)
{
    uintptr_t destination = (uintptr_t)start / BUS_BLOCK * BUS_BLOCK;
    struct upload upload = {
        .transfer = TRANSFER_DRIVER,
        .destination = destination,
        .requested = size / BUS_BLOCK * BUS_BLOCK,
    };
    machine_fill(native_machine(), &upload, address_map_to_bus(destination), word,
                 upload.requested);
}

void vid_clear(uint8_t r, uint8_t g, uint8_t b)
{
    NATIVE_CALL();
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
    NATIVE_CALL();
    fill((void *)PVR_RAM_INT_BASE, 0, PVR_RAM_SIZE);
    state.times_emptied++;
    if (state.pvr_owns)
        machine_screen_seen(native_machine());
}

uint32_t video_times_emptied(void)
{
    return state.times_emptied;
}
