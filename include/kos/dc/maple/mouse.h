/* A mouse. */
#ifndef __DC_MAPLE_MOUSE_H
#define __DC_MAPLE_MOUSE_H

#include <kos/cdefs.h>
#include <kos/regfield.h>

#include <stdint.h>

PVRSIM_KOS_BEGIN

#define MOUSE_RIGHTBUTTON 0x02U
#define MOUSE_LEFTBUTTON 0x04U
#define MOUSE_SIDEBUTTON 0x08U

typedef struct mouse_state {
    uint32_t buttons;
    int dx, dy, dz; /* since the frame before */
} mouse_state_t;

PVRSIM_KOS_END

#endif
