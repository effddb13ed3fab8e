/* The camera. None is ever plugged in, so each call gives MAPLE_EINVALID. */
#ifndef __DC_MAPLE_DREAMEYE_H
#define __DC_MAPLE_DREAMEYE_H

#include <dc/maple.h>

PVRSIM_KOS_BEGIN

typedef struct dreameye_state {
    int image_count, image_count_valid, transfer_count, img_transferring;
    uint8_t *img_buf;
    int img_size;
    uint8_t img_number;
} dreameye_state_t;

int dreameye_get_image_count(maple_device_t *device, int block);
int dreameye_get_image(maple_device_t *device, uint8_t image, uint8_t **bytes, int *size);
int dreameye_erase_image(maple_device_t *device, uint8_t image, int block);

PVRSIM_KOS_END

#endif
