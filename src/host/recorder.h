/* Turns what the program does to memory and the heap into records, and keeps the usage figures. */
#ifndef HOST_RECORDER_H
#define HOST_RECORDER_H

#include "check/event.h"
#include "pvr_sim/vram.h"

void recorder_reset(void);

void recorder_event(const struct event *event);
void recorder_vram_changed(const struct sim_change *change);

/* A store into the 64-bit view, which counts even if it changes nothing. */
void recorder_store(uint32_t offset, uint32_t size);

/* Before a render. */
void recorder_scene_ready(void);

/* Before a PRESENT or the END. */
void recorder_frame_end(void);

#endif
