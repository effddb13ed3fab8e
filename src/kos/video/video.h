/* What is on the screen, and when. */
#ifndef KOS_VIDEO_VIDEO_H
#define KOS_VIDEO_VIDEO_H

#include <pvrsim/device.h>

/* The mode that KOS boots in. */
void video_reset(void);

/* The video mode's picture, starting at an offset in the 32-bit view. */
pvrsim_surface video_surface(uint32_t offset);

uint64_t video_refresh_ns(void);

/* Makes the frame buffer on show a frame. */
void video_present(void);

/* While the PVR is not initialised, presents a picture that has changed since it was shown. */
void video_flush(void);

/* The driver has cleared the screen, which is not a picture of the program's. */
void video_mark_blank(void);

/* The program sleeps: transfers land, and the frame buffer is seen unless the PVR owns it. */
void video_sleep(uint64_t ns);

/* Each read of the status register takes a line's time, so that a loop on it ends. */
uint32_t video_next_scanline(void);

#endif
