/* Seeded scenes that use every mode, for comparing one way of rendering with another. */
#ifndef TESTS_RANDOM_SCENE_H
#define TESTS_RANDOM_SCENE_H

#include "rig.h"

#define RANDOM_TILES_ACROSS 4U
#define RANDOM_TILES_DOWN 3U

/* From RIG_TEXTURE on. Each scene changes some of them. */
#define RANDOM_TEXTURE_BYTES 0x60000U

/* Fills texture memory, the palette and the fog table. */
void random_scene_prepare(struct rig *rig, uint64_t seed);

/* Sets registers and sends a whole pass, to a rig with volumes. Rendering is left to the caller. */
void random_scene_send(struct rig *rig, uint64_t seed);

#endif
