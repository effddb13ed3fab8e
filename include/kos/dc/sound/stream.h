/*
 * Streams of sound. Each plays round a buffer at its true rate, and polling it asks the program for
 * half a buffer whenever that much has been played.
 */
#ifndef __DC_SOUND_STREAM_H
#define __DC_SOUND_STREAM_H

#include <kos/cdefs.h>

#include <stddef.h>
#include <stdint.h>

PVRSIM_KOS_BEGIN

#define SND_STREAM_MAX 4
#define SND_STREAM_INVALID (-1)

/* Bytes for each channel. */
#define SND_STREAM_BUFFER_MAX 0x10000
#define SND_STREAM_BUFFER_MAX_PCM16 0x20000
#define SND_STREAM_BUFFER_MAX_PCM8 0x10000
#define SND_STREAM_BUFFER_MAX_ADPCM 0x7FC0

typedef int snd_stream_hnd_t;

/* Sizes are in bytes, of all channels together. The second kind writes to sound memory itself. */
typedef void *(*snd_stream_callback_t)(snd_stream_hnd_t handle, int wanted, int *given);
typedef size_t (*snd_stream_callback_direct_t)(snd_stream_hnd_t handle, uintptr_t left,
                                               uintptr_t right, size_t wanted);
typedef void (*snd_stream_filter_t)(snd_stream_hnd_t handle, void *user, int rate, int channels,
                                    void **bytes, int *size);

/* They start sound too, and return 0; or -1 if an earlier call allowed for less. */
int snd_stream_init(void);
int snd_stream_init_ex(int channels, size_t buffer_bytes);
void snd_stream_shutdown(void);

snd_stream_hnd_t snd_stream_alloc(snd_stream_callback_t callback, int buffer_bytes);
int snd_stream_reinit(snd_stream_hnd_t handle, snd_stream_callback_t callback);
void snd_stream_destroy(snd_stream_hnd_t handle);

void snd_stream_set_callback(snd_stream_hnd_t handle, snd_stream_callback_t callback);
void snd_stream_set_callback_direct(snd_stream_hnd_t handle, snd_stream_callback_direct_t callback);
void snd_stream_set_userdata(snd_stream_hnd_t handle, void *user);
void *snd_stream_get_userdata(snd_stream_hnd_t handle);
void snd_stream_filter_add(snd_stream_hnd_t handle, snd_stream_filter_t filter, void *user);
void snd_stream_filter_remove(snd_stream_hnd_t handle, snd_stream_filter_t filter, void *user);

/* Each first fills the whole buffer. */
void snd_stream_start(snd_stream_hnd_t handle, uint32_t rate, int stereo);
void snd_stream_start_pcm8(snd_stream_hnd_t handle, uint32_t rate, int stereo);
void snd_stream_start_adpcm(snd_stream_hnd_t handle, uint32_t rate, int stereo);
void snd_stream_stop(snd_stream_hnd_t handle);
#define snd_stream_prefill(stream) ((void)(stream))

/* While queueing is enabled, a stream that is started waits for the last of these. */
void snd_stream_queue_enable(snd_stream_hnd_t handle);
void snd_stream_queue_disable(snd_stream_hnd_t handle);
void snd_stream_queue_go(snd_stream_hnd_t handle);

/* 0; -1 for a stream with no callback; -3 if the callback had nothing. */
int snd_stream_poll(snd_stream_hnd_t handle);

void snd_stream_volume(snd_stream_hnd_t handle, int volume);
void snd_stream_pan(snd_stream_hnd_t handle, int left, int right);

PVRSIM_KOS_END

#endif
