#ifndef KOS_VIDEO_MODE_H
#define KOS_VIDEO_MODE_H

#include <dc/video.h>
#include <pvrsim/device.h>

/* Restores vid_builtin and sets the default mode. */
void mode_reset(void);

pvrsim_pack_mode mode_pack_mode(const vid_mode_t *mode);

static inline uint32_t mode_pitch(const vid_mode_t *mode)
{
    return mode->width * vid_pmode_bpp[mode->pm & 3];
}

static inline uint16_t mode_next_buffer(const vid_mode_t *mode)
{
    return mode->fb_count ? (mode->fb_curr + 1) % mode->fb_count : 0;
}

#endif
