/* Handlers that run at every vertical blank, in the order they were added. */
#ifndef __DC_VBLANK_H
#define __DC_VBLANK_H

#include <dc/asic.h>

PVRSIM_KOS_BEGIN

/* Returns a handle, or -1. */
int vblank_handler_add(asic_evt_handler handler, void *data);
int vblank_handler_remove(int handle);

PVRSIM_KOS_END

#endif
