/* What the files of this folder share. */
#ifndef KOS_SOUND_SOUND_H
#define KOS_SOUND_SOUND_H

#include <dc/sound/sound.h>

#define SOUND_RAM_BYTES 0x200000U
#define SOUND_CHANNELS 64U

/* What a channel plays, in samples. */
struct voice {
    uint32_t rate, end;
    bool loops;
    uint32_t loop_start;
};

/* A channel that does not exist is passed over. */
void aica_play(uint32_t channel, struct voice voice);
void aica_set_rate(uint32_t number, uint32_t rate);
void aica_stop(uint32_t channel);

void sound_reset(void);

/* Each part's share of that. */
void aica_reset(void);
void effects_reset(void);
void streams_reset(void);

#endif
