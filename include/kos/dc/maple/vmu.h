/* A VMU's screen and buzzer. Its files are under /vmu, and in <dc/vmufs.h>. */
#ifndef __DC_MAPLE_VMU_H
#define __DC_MAPLE_VMU_H

#include <dc/maple.h>
#include <kos/regfield.h>

#include <time.h>

PVRSIM_KOS_BEGIN

#define VMU_SCREEN_WIDTH 48
#define VMU_SCREEN_HEIGHT 32

/*
 * A bitmap has a bit for each pixel, leftmost in the top bit. A VMU sits upside down in a pad, so
 * it is the second call that shows one upright. Each gives MAPLE_EINVALID for another kind of
 * device.
 */
int vmu_draw_lcd(maple_device_t *device, const void *bitmap);
int vmu_draw_lcd_rotated(maple_device_t *device, const void *bitmap);

/* An icon has a character for each pixel, '.' where it is dark. The second draws on every VMU. */
int vmu_draw_lcd_xbm(maple_device_t *device, const char *icon);
void vmu_set_icon(const char *icon);

/* Silent, like all sound. */
int vmu_beep_raw(maple_device_t *device, uint32_t beep);

PVRSIM_KOS_END

#endif
