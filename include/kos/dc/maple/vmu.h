/* No VMU is ever plugged in. These let code that looks for one build, and fail as they would. */
#ifndef __DC_MAPLE_VMU_H
#define __DC_MAPLE_VMU_H

#include <dc/maple.h>

PVRSIM_KOS_BEGIN

#define VMU_SCREEN_WIDTH 48
#define VMU_SCREEN_HEIGHT 32

/* Each returns MAPLE_EINVALID, since `device` cannot be a VMU. */
int vmu_draw_lcd(maple_device_t *device, const void *bitmap);
int vmu_draw_lcd_rotated(maple_device_t *device, const void *bitmap);
int vmu_draw_lcd_xbm(maple_device_t *device, const char *icon);
int vmu_beep_raw(maple_device_t *device, uint32_t beep);

/* Draws on every VMU, of which there are none. */
void vmu_set_icon(const char *icon);

PVRSIM_KOS_END

#endif
