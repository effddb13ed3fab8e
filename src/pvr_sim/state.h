/* Everything but VRAM that one scene leaves to the next, for checkpoints. */
#ifndef PVR_SIM_STATE_H
#define PVR_SIM_STATE_H

#include <pvrsim/device.h>

/* Captures store these words, so their meaning is fixed. */
enum {
    SIM_STATE_REGISTERS = 0,      /* 2,048 words, with the fog table and palette */
    SIM_STATE_PRIMARY = 2048,     /* 32x32 ARGB8888 */
    SIM_STATE_SECONDARY = 3072,   /* the same */
    SIM_STATE_BUMP_LIGHT = 4096,  /* the last offset colour shaded */
    SIM_STATE_STRIP_LEN = 4097,   /* as in a PCW */
    SIM_STATE_USER_CLIP = 4098,   /* first x, first y, last x, last y, in tiles */
    SIM_STATE_VOLUME_OPEN = 4102, /* 1 if the next four words hold a box */
    SIM_STATE_VOLUME_BOX = 4103,  /* as the user clip */
    SIM_STATE_FACE_COLORS = 4107, /* two ARGB8888 */
    SIM_STATE_WORDS = 4109,
};

/* Geometry is not state: save after a render and before the next scene's first packet. */
void sim_state_save(const pvrsim_device *device, uint32_t words[SIM_STATE_WORDS]);

/* Accepts any words. The TA is left at the start of a pass, as the saved registers describe it. */
void sim_state_restore(pvrsim_device *device, const uint32_t words[SIM_STATE_WORDS]);

/*
 * For the captures of release 0.1.0. Its TA wrote nothing to VRAM, and their records of VRAM count
 * on that. From here on a render draws the TA's lists whatever VRAM holds, and a bump map obeys
 * IgnoreTexA, so that those captures keep their pictures.
 */
void sim_device_act_as_first_release(pvrsim_device *device);

#endif
