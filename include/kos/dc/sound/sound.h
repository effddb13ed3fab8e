/* Sound. It is silent by design, but it keeps time and takes sound memory as on a console. */
#ifndef __DC_SOUND_SOUND_H
#define __DC_SOUND_SOUND_H

#include <arch/types.h>
#include <kos/cdefs.h>

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

PVRSIM_KOS_BEGIN

/* The first takes 10 ms, and returns 0. */
int snd_init(void);
void snd_shutdown(void);

/* An offset in sound memory, or 0 if no hole is large enough. */
uint32_t snd_mem_malloc(size_t size);
void snd_mem_free(uint32_t offset);

/* As in KOS, the size of the largest piece, even one in use. */
uint32_t snd_mem_available(void);

/* The sample that one of the 64 channels has reached. */
uint16_t snd_get_pos(unsigned int channel);
bool snd_is_playing(unsigned int channel);

PVRSIM_KOS_END

#endif
