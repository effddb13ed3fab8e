/* The program's own screenshots. Unlike pvrsim's, they leave a narrow channel's low bits zero. */
#include "kos/video/mode.h"
#include "machine/memory.h"
#include "native/native.h"

#include <dc/pvr.h>
#include <dc/video.h>
#include <errno.h>
#include <kos/dbglog.h>
#include <stdlib.h>

size_t vid_screen_shot_data(uint8_t **buffer)
{
    NATIVE_CALL();
    static const uint32_t stored_bits[] = { 0xF8F8F8, 0xF8FCF8, 0xFFFFFF, 0xFFFFFF };
    pvrsim_surface surface = { (uintptr_t)vram_l % PVR_RAM_SIZE, vid_mode->width, vid_mode->height,
                               mode_pitch(vid_mode), mode_pack_mode(vid_mode) };
    size_t count = (size_t)surface.width * surface.height;
    uint32_t *argb = malloc(count * sizeof *argb);
    machine_sync(native_machine());
    if (!argb ||
        pvrsim_device_read_surface(machine_device(native_machine()), &surface, argb) != PVRSIM_OK) {
        free(argb);
        *buffer = NULL;
        return 0;
    }
    uint8_t *rgb = (uint8_t *)argb;
    for (size_t i = 0; i < count; i++) {
        uint32_t pixel = argb[i] & stored_bits[vid_mode->pm & 3];
        memcpy(rgb + 3 * i, (const uint8_t[]){ pixel >> 16, pixel >> 8, pixel }, 3);
    }
    *buffer = rgb;
    return 3 * count;
}

int vid_screen_shot(const char *path)
{
    NATIVE_CALL();
    uint8_t *rgb;
    size_t size = vid_screen_shot_data(&rgb);
    FILE *file = size ? fopen(path, "wb") : NULL;
    bool written = file &&
                   fprintf(file, "P6\n%d %d\n255\n", vid_mode->width, vid_mode->height) > 0 &&
                   fwrite(rgb, 1, size, file) == size;
    if (file && fclose(file))
        written = false;
    if (!written)
        dbglog(DBG_ERROR, "vid_screen_shot: cannot write %s: %s\n", path, strerror(errno));
    free(rgb);
    return written ? 0 : -1;
}
