/* What is on the screen, and when it counts as a frame. */
#ifndef KOS_VIDEO_VIDEO_H
#define KOS_VIDEO_VIDEO_H

#include <stdbool.h>
#include <stdint.h>

/* The mode that KOS boots in. */
void video_reset(void);

/* While the PVR owns the screen its scenes are the frames, unless the program draws there itself.
 */
void video_give_to_pvr(bool given);

/* Waits for the blank at which a scene that is ready now is shown, and returns its time. */
uint64_t video_await_flip(void);

/* Makes the scene on show a frame. */
void video_present_scene(void);

/* The program has slept or waited, so its frame buffer has been seen. */
void video_waited(void);

/* Presents a picture that has changed since it was shown. */
void video_flush(void);

/* A poll of the beam takes a line's time, so that a loop on it ends. */
void video_await_line(void);

/* How often vid_empty() has run. */
uint32_t video_times_emptied(void);

#endif
