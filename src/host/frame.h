/* Frames and the virtual clock. */
#ifndef HOST_FRAME_H
#define HOST_FRAME_H

#include <pvrsim/device.h>

void frame_reset(void);

/* After a render to a texture. */
void frame_send_target(const pvrsim_surface *target);

#endif
