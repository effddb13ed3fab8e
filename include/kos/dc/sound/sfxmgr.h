/* Sound effects, of which at most 65,534 samples play. */
#ifndef __DC_SOUND_SFXMGR_H
#define __DC_SOUND_SFXMGR_H

#include <kos/fs.h>

PVRSIM_KOS_BEGIN

typedef uint32_t sfxhnd_t;

#define SFXHND_INVALID 0

typedef struct sfx_play_data {
    int chn; /* -1 for the next free one */
    sfxhnd_t idx;
    int vol, pan, loop;
    int freq; /* 0 for the effect's own */
    unsigned int loopstart, loopend;
} sfx_play_data_t;

/* WAV files: PCM of 8 or 16 bits, or Yamaha's ADPCM. Failure is logged, and gives SFXHND_INVALID.
 */
sfxhnd_t snd_sfx_load(const char *path);
sfxhnd_t snd_sfx_load_buf(char *bytes);

/* Bare samples of 4, 8 or 16 bits. */
sfxhnd_t snd_sfx_load_ex(const char *path, uint32_t rate, uint16_t bits, uint16_t channels);
sfxhnd_t snd_sfx_load_fd(file_t file, size_t size, uint32_t rate, uint16_t bits, uint16_t channels);
sfxhnd_t snd_sfx_load_raw_buf(char *bytes, size_t size, uint32_t rate, uint16_t bits,
                              uint16_t channels);

void snd_sfx_unload(sfxhnd_t handle);
void snd_sfx_unload_all(void);

/* These return the channel, or -1. A stereo effect takes the next one too. */
int snd_sfx_play(sfxhnd_t effect, int volume, int pan);
int snd_sfx_play_chn(int channel, sfxhnd_t effect, int volume, int pan);
int snd_sfx_play_ex(sfx_play_data_t *request);

/* Changes the pitch of what a request is playing. Several games add this to their KOS. */
void snd_sfx_update_ex(sfx_play_data_t *request);

/* The second leaves reserved channels alone. */
void snd_sfx_stop(int channel);
void snd_sfx_stop_all(void);

/* Reserves a channel, or gives -1. */
int snd_sfx_chn_alloc(void);
void snd_sfx_chn_free(int channel);

PVRSIM_KOS_END

#endif
