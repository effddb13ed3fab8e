/* The microphone. None is ever plugged in, so each call gives MAPLE_EINVALID. */
#ifndef __DC_MAPLE_SIP_H
#define __DC_MAPLE_SIP_H

#include <dc/maple.h>

#include <stddef.h>

PVRSIM_KOS_BEGIN

#define SIP_MIN_GAIN 0x00
#define SIP_DEFAULT_GAIN 0x0f
#define SIP_MAX_GAIN 0x1f
#define SIP_SAMPLE_16BIT_SIGNED 0
#define SIP_SAMPLE_8BIT_ULAW 1
#define SIP_SAMPLE_11KHZ 0
#define SIP_SAMPLE_8KHZ 1

typedef void (*sip_sample_cb)(maple_device_t *device, uint8_t *samples, size_t size);

typedef struct sip_state {
    int amp_gain, sample_type, frequency;
    bool is_sampling;
    sip_sample_cb callback;
} sip_state_t;

int sip_set_gain(maple_device_t *device, unsigned int gain);
int sip_set_sample_type(maple_device_t *device, unsigned int type);
int sip_set_frequency(maple_device_t *device, unsigned int frequency);
int sip_start_sampling(maple_device_t *device, sip_sample_cb callback, bool block);
int sip_stop_sampling(maple_device_t *device, bool block);

PVRSIM_KOS_END

#endif
